//! The accelerator of a problem whose case is only its ends, on one small board.
//!
//! Such a problem has few possible cases, so each is searched and spelt once, when it first comes.
//! After that a case costs its reading and one copy.

use super::answer_template::AnswerTemplate;
use super::case_template::CaseTemplate;
use super::plain::{PairLayout, WordReader};
use crate::board::{Landing, Size};
use crate::kernel::Level;
use crate::problem::accelerator::{Accelerator, Measured};
use crate::problem::case::Case;
use crate::problem::notation::Notation;
use crate::problem::number::CaseNumber;
use crate::problem::statement::{Stance, Statement};
use crate::search::Searcher;
use crate::text::buffer::Buffer;

/// The most possible cases of a problem that is served, and the most cases of a block.
const MOST_KEYS: usize = 1 << 15;
const MOST_CASES: usize = 512;

/// A short answer has a slot of this size: its text, and in the last byte its length. That is one
/// line of the cache, and is copied whole, with no call and no loop.
const SLOT: usize = 64;

pub(super) struct PairAccelerator {
    statement: &'static Statement,
    case_template: &'static CaseTemplate,
    answer_template: &'static AnswerTemplate,
    layout: PairLayout,
    size: Size,
    /// Each case of the block: its key, and where it ends in the text. The key is the indices of
    /// its cells, as the digits of a number whose base is the board's area.
    block: Vec<(usize, usize)>,
    /// By key, each case that has come.
    known: Vec<Option<Box<Known>>>,
    /// By key, a slot. Its length is 0 until the case has come, and stays 0 for a long answer.
    slots: Vec<u8>,
    searcher: Searcher,
}

struct Known {
    measured: Measured,
    /// The case as the statement lays it out.
    text: Vec<u8>,
    /// `None` if it has no route where one is promised.
    answer: Option<Vec<u8>>,
}

impl PairAccelerator {
    /// `None` if there are too many possible cases, or a line ends them.
    pub fn new(
        statement: &'static Statement,
        case_template: &'static CaseTemplate,
        answer_template: &'static AnswerTemplate,
        layout: PairLayout,
        level: Level,
    ) -> Option<Self> {
        let size = statement.sizes.most();
        let keys = size.area().saturating_pow(if layout.between.is_some() { 2 } else { 1 });
        (keys <= MOST_KEYS && statement.framing.end_line().is_none()).then(|| Self {
            statement,
            case_template,
            answer_template,
            layout,
            size,
            block: Vec::new(),
            known: std::iter::repeat_with(|| None).take(keys).collect(),
            slots: vec![0; keys * SLOT],
            searcher: Searcher::with_level(level),
        })
    }

    /// Adds cases to the block for as long as such a [`WordReader`] can read them.
    #[inline(never)]
    fn read_more<const SQUARES: bool, const EXACT: bool>(&mut self, text: &[u8], most: usize) {
        let Self { layout, size, .. } = *self;
        let origin = self.statement.notation.origin();
        let mut cursor = WordReader::<SQUARES, EXACT>::new(text, self.end(self.block.len()));
        let mut len = self.block.len();
        self.block.resize(most, (0, 0));
        for case in &mut self.block[len..] {
            let Some(first) = cursor.cell(origin, size) else { break };
            let mut key = size.index(first);
            if let Some(between) = layout.between {
                let Some(()) = cursor.gap(between) else { break };
                let Some(second) = cursor.cell(origin, size) else { break };
                key = key * size.area() + size.index(second);
            }
            *case = (key, cursor.at);
            let Some(()) = cursor.gap(b'\n') else { break };
            len += 1;
        }
        self.block.truncate(len);
    }

    /// Adds cases to the block for as long as each is a line break and then two squares, such
    /// as `␊e2 e4`. One subtraction turns all four characters into coordinates, and one sum tests
    /// them against the board.
    #[inline(never)]
    fn read_square_pairs(&mut self, text: &[u8], most: usize) {
        const TOP_BITS: u64 = u64::from_le_bytes([0x80; 8]) >> 8;
        let Self { size, layout, .. } = *self;
        let Some(between) = layout.between.filter(|_| size.height <= 9) else { return };
        let least = u64::from_le_bytes([b'\n', b'a', b'1', between, b'a', b'1', b'\n', 0]);
        // What takes the first value that is too large in each byte to its top bit.
        let [x, y] = [size.width, size.height].map(|side| 0x80 - side as u8);
        let margins = u64::from_le_bytes([0x7f, x, y, 0x7f, x, y, 0x7f, 0]);
        let height = usize::from(size.height);
        let mut at = self.end(self.block.len());
        let mut len = self.block.len();
        self.block.resize(most, (0, 0));
        for case in &mut self.block[len..] {
            let Some(&bytes) = text.get(at..).and_then(<[u8]>::first_chunk) else { break };
            // A byte below its least borrows from the next, but has its own top bit set by that.
            let values = u64::from_le_bytes(bytes).wrapping_sub(least);
            if (values | values.wrapping_add(margins)) & TOP_BITS != 0 {
                break;
            }
            let [_, x1, y1, _, x2, y2, ..] = values.to_le_bytes().map(usize::from);
            at += 6;
            *case = ((x1 * height + y1) * size.area() + x2 * height + y2, at);
            len += 1;
        }
        self.block.truncate(len);
    }

    /// What is known of the block's case at `index`.
    fn recall(&mut self, index: usize) -> &Known {
        let key = self.block[index].0;
        if self.known[key].is_none() {
            self.learn(key);
        }
        self.known[key].as_ref().expect("it was just learnt")
    }

    #[cold]
    fn learn(&mut self, key: usize) {
        let statement = self.statement;
        let case = self.case(key);
        let found = &self.searcher.search(std::slice::from_ref(&case), statement.asks)[0];
        let mut text = Vec::new();
        self.case_template.write(statement.notation, &case, &mut text);
        let answer = statement.allows(found).then(|| {
            let mut answer = Vec::new();
            self.answer_template.write(&case, CaseNumber::UNUSED, found, &mut answer);
            answer
        });
        if let Some(short) = answer.as_ref().filter(|answer| answer.len() < SLOT) {
            let slot = &mut self.slots[key * SLOT..][..SLOT];
            slot[..short.len()].copy_from_slice(short);
            slot[SLOT - 1] = short.len() as u8;
        }
        let measured = Measured { from: case.from, to: case.to, moves: found.moves };
        self.known[key] = Some(Box::new(Known { measured, text, answer }));
    }

    fn case(&self, key: usize) -> Case {
        let last = self.size.cell(key % self.size.area());
        let first = self.layout.between.map_or(last, |_| self.size.cell(key / self.size.area()));
        let mut case = self.statement.blank_case();
        [case.query.from, case.query.to] =
            if self.layout.starts_with_from { [first, last] } else { [last, first] };
        self.statement.pin_ends(&mut case);
        case
    }
}

impl Accelerator for PairAccelerator {
    fn read(&mut self, text: &[u8], most: usize) -> usize {
        let most = most.min(MOST_CASES);
        self.block.clear();
        if self.statement.notation == Notation::Squares {
            self.read_square_pairs(text, most);
            self.read_more::<true, true>(text, most);
            self.read_more::<true, false>(text, most);
        } else {
            self.read_more::<false, true>(text, most);
            self.read_more::<false, false>(text, most);
        }
        self.block.len()
    }

    fn end(&self, cases: usize) -> usize {
        cases.checked_sub(1).map_or(0, |last| self.block[last].1)
    }

    // A problem file always settles the landing rule.
    fn answer(&mut self, _: Landing, out: &mut Buffer) -> usize {
        let mut done = 0;
        loop {
            let room = out.room((self.block.len() - done) * SLOT);
            let slots = self.slots.as_chunks::<SLOT>().0;
            let mut len = 0;
            for &(key, _) in &self.block[done..] {
                let slot = &slots[key];
                if slot[SLOT - 1] == 0 {
                    break;
                }
                room[len..len + SLOT].copy_from_slice(slot);
                len += usize::from(slot[SLOT - 1]);
                done += 1;
            }
            out.advance(len);
            if done == self.block.len() {
                return done;
            }
            let Some(answer) = &self.recall(done).answer else { return done };
            out.push(answer);
            done += 1;
        }
    }

    fn measure(&mut self, _: Landing, out: &mut Vec<Measured>) {
        out.extend((0..self.block.len()).map_while(|index| {
            let known = self.recall(index);
            known.answer.is_some().then_some(known.measured)
        }));
    }

    fn is_tidy(&mut self) -> bool {
        (0..self.block.len()).all(|index| {
            let Measured { from, to, .. } = self.recall(index).measured;
            from != to
        })
    }

    fn is_exact(&mut self, text: &[u8]) -> bool {
        let is_allowed = self.statement.same_ends != Stance::Excluded || self.is_tidy();
        let mut start = 0;
        is_allowed
            && (0..self.block.len()).all(|index| {
                let given = &text[start..=self.block[index].1];
                start += given.len();
                let known = self.recall(index);
                known.answer.is_some() && known.text == given
            })
    }
}
