//! The checker's job for any thread: our answers to a stretch of the input.

use memchr::memchr_iter;
use memchr::memmem::{Finder, FinderRev};

use crate::batch::{Batch, Blocks, Job, Pause, Product, Tally, Text};
use crate::cases::rules::Rules;
use crate::kernel::Level;
use crate::text::buffer::Buffer;

/// The answers to some cases, as one text. Cases are known by their index in it.
#[derive(Default)]
pub(super) struct Answers {
    /// Under each of the [`Rules::landings`].
    pub texts: [Buffer; 2],
    /// The cases whose two answers differ.
    pub dependent: Vec<u32>,
    /// Might one of those have a blocker on an end or twice, which the statement leaves open?
    pub is_untidy: bool,
    /// The first case of each block, and where the block starts in the input's text.
    pub blocks: Vec<(usize, usize)>,
}

impl Product for Answers {
    fn clear(&mut self) {
        self.texts.iter_mut().for_each(Buffer::clear);
        self.dependent.clear();
        self.is_untidy = false;
        self.blocks.clear();
    }

    fn size(&self) -> usize {
        self.texts.iter().map(Buffer::len).sum()
    }
}

pub(super) struct Answering {
    rules: Rules,
    blocks: Blocks,
}

impl Answering {
    pub fn new(rules: Rules, level: Level) -> Self {
        Self { rules, blocks: Blocks::new(rules.format, level) }
    }
}

impl Job for Answering {
    type Product = Answers;

    fn work(
        &mut self,
        text: &mut Text<'_>,
        tally: &mut Tally,
        answers: &mut Answers,
        limit: usize,
    ) -> Pause {
        let rules = self.rules;
        let first = tally.cases;
        while answers.size() < limit {
            let index = (tally.cases - first) as usize;
            answers.blocks.push((index, text.at));
            // A block at a time, to note where each starts.
            match self.blocks.read(text, tally, |batch| (answers.add(rules, batch, index), false)) {
                Pause::Full => {}
                pause => return pause,
            }
        }
        Pause::Full
    }
}

impl Answers {
    /// Answers `batch`, whose first case has `index` here.
    fn add(&mut self, rules: Rules, batch: &mut Batch, index: usize) -> usize {
        let starts = self.texts.each_ref().map(Buffer::len);
        let mut done = 0;
        for (&landing, answers) in rules.landings().iter().zip(&mut self.texts) {
            done = batch.answer(landing, answers);
        }
        if rules.landings().len() > 1 {
            let [one, other] = [0, 1].map(|rule| &self.texts[rule].text()[starts[rule]..]);
            let known = self.dependent.len();
            differing_lines(one, other, index as u32, &mut self.dependent);
            self.is_untidy |= self.dependent.len() > known && !batch.block.is_tidy();
        }
        done
    }
}

/// Appends the numbers, from `first`, of the lines in which two texts of as many lines differ. The
/// one problem that leaves its landing rule open has a line for each answer.
fn differing_lines(one: &[u8], other: &[u8], first: u32, out: &mut Vec<u32>) {
    let mut starts = (0, 0);
    let ends = memchr_iter(b'\n', one).zip(memchr_iter(b'\n', other));
    for (number, ends) in (first..).zip(ends) {
        if one[starts.0..ends.0] != other[starts.1..ends.1] {
            out.push(number);
        }
        starts = (ends.0 + 1, ends.1 + 1);
    }
}

/// What stands where one answer meets the next: a line break, and the start of a heading
/// if answers have one.
pub(super) struct Separator {
    forward: Finder<'static>,
    backward: FinderRev<'static>,
}

impl Separator {
    pub fn new(heading: &[u8]) -> Self {
        let bytes = [b"\n", heading].concat();
        Self {
            forward: Finder::new(&bytes).into_owned(),
            backward: FinderRev::new(&bytes).into_owned(),
        }
    }

    /// How many separators are wholly in `text`.
    pub fn count(&self, text: &[u8]) -> usize {
        match *self.forward.needle() {
            // Counted a vector at a time, where a search would stop at each.
            [byte] => memchr_iter(byte, text).count(),
            _ => self.forward.find_iter(text).count(),
        }
    }

    /// Where the answer after each separator of `text` starts.
    pub fn starts<'a>(&'a self, text: &'a [u8]) -> impl Iterator<Item = usize> {
        self.forward.find_iter(text).map(|at| at + 1)
    }

    /// The same, last first.
    pub fn starts_backward<'a>(&'a self, text: &'a [u8]) -> impl Iterator<Item = usize> {
        self.backward.rfind_iter(text).map(|at| at + 1)
    }
}
