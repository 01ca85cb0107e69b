//! The accelerator of most described problems: the tight reader, a batch for the searcher, and the
//! answers' text.

use super::answer_template::AnswerTemplate;
use super::case_template::CaseTemplate;
use super::plain::{PlainReader, WordReader};
use crate::board::answer::{Answer, Wants};
use crate::board::{Cell, Landing};
use crate::input::{Reader, Word};
use crate::kernel::Level;
use crate::problem::accelerator::{Accelerator, Measured};
use crate::problem::case::Case;
use crate::problem::notation::Notation;
use crate::problem::number::CaseNumber;
use crate::problem::statement::{Stance, Statement};
use crate::search::Searcher;
use crate::text::buffer::Buffer;

/// A block ends at this many cases, or at this weight: a case weighs its blockers and, if an answer
/// may be as large as its board, its cells.
const MOST_CASES: usize = 512;
const MOST_WEIGHT: usize = 1 << 17;
/// Empty boards gain nothing from a large batch, and so many stay in the first level of cache.
const MOST_EMPTY_BOARDS: usize = 96;

pub(super) struct TemplateAccelerator {
    statement: &'static Statement,
    case_template: &'static CaseTemplate,
    answer_template: &'static AnswerTemplate,
    reader: PlainReader,
    /// The line that ends the cases, and the first byte that it would have in plain text.
    end_line: Option<(&'static str, u8)>,
    /// The block is the first `ends.len()`. The others are kept for their memory.
    cases: Vec<Case>,
    /// Where each case ends in the text.
    ends: Vec<usize>,
    searcher: Searcher,
    scratch: Vec<u8>,
}

impl TemplateAccelerator {
    pub fn new(
        statement: &'static Statement,
        case_template: &'static CaseTemplate,
        answer_template: &'static AnswerTemplate,
        reader: PlainReader,
        level: Level,
    ) -> Self {
        Self {
            statement,
            case_template,
            answer_template,
            reader,
            end_line: statement.framing.end_line().map(|line| (line, first_plain_byte(line))),
            cases: Vec::new(),
            ends: Vec::new(),
            searcher: Searcher::with_level(level),
            scratch: Vec::new(),
        }
    }

    /// Adds cases to the block for as long as such a [`WordReader`] can read them.
    #[inline(never)]
    fn read_more<const SQUARES: bool, const EXACT: bool>(
        &mut self,
        text: &[u8],
        most: usize,
        weight: &mut usize,
    ) {
        let cell_weight = usize::from(self.statement.asks != Wants::MOVES);
        let mut cursor = WordReader::<SQUARES, EXACT>::new(text, self.end(self.ends.len()));
        for index in self.ends.len()..most {
            if *weight >= MOST_WEIGHT || self.is_at_end_line(text, cursor.at) {
                break;
            }
            if self.cases.len() == index {
                self.cases.push(self.statement.blank_case());
            }
            let case = &mut self.cases[index];
            let Some(end) = self.reader.read(&mut cursor, case) else { break };
            *weight += case.blockers().len() + cell_weight * case.size().area();
            self.ends.push(end);
        }
    }

    #[inline(always)]
    fn is_at_end_line(&self, text: &[u8], at: usize) -> bool {
        self.end_line.is_some_and(|(line, first)| {
            text.get(at).is_some_and(|&byte| byte == first || byte == b'0')
                && Reader::new(text, at, false).is_at_line(line).unwrap_or(true)
        })
    }

    fn block(&self) -> &[Case] {
        &self.cases[..self.ends.len()]
    }

    /// The block's cases with their answers, as far as one that lacks a promised route.
    fn search(&mut self, wants: Wants) -> impl Iterator<Item = (&Case, &Answer)> {
        let cases = &self.cases[..self.ends.len()];
        let statement = self.statement;
        let answers = self.searcher.search(cases, wants);
        cases.iter().zip(answers).take_while(|(_, answer)| statement.allows(answer))
    }
}

impl Accelerator for TemplateAccelerator {
    fn read(&mut self, text: &[u8], most: usize) -> usize {
        let has_blockers = *self.statement.blockers.end() > 0;
        let most = most.min(if has_blockers { MOST_CASES } else { MOST_EMPTY_BOARDS });
        let mut weight = 0;
        self.ends.clear();
        if self.statement.notation == Notation::Squares {
            self.read_more::<true, true>(text, most, &mut weight);
            self.read_more::<true, false>(text, most, &mut weight);
        } else {
            self.read_more::<false, true>(text, most, &mut weight);
            self.read_more::<false, false>(text, most, &mut weight);
        }
        self.ends.len()
    }

    fn end(&self, cases: usize) -> usize {
        cases.checked_sub(1).map_or(0, |last| self.ends[last])
    }

    // A problem file always settles the landing rule.
    fn answer(&mut self, _: Landing, out: &mut Buffer) -> usize {
        let Self { statement, answer_template, .. } = *self;
        let mut text = std::mem::take(&mut self.scratch);
        text.clear();
        let mut done = 0;
        for (case, answer) in self.search(statement.asks) {
            answer_template.write(case, CaseNumber::UNUSED, answer, &mut text);
            done += 1;
        }
        out.push(&text);
        self.scratch = text;
        done
    }

    fn measure(&mut self, _: Landing, out: &mut Vec<Measured>) {
        let measured = |(case, answer): (&Case, &Answer)| Measured {
            from: case.from,
            to: case.to,
            moves: answer.moves,
        };
        out.extend(self.search(Wants::MOVES).map(measured));
    }

    fn is_tidy(&mut self) -> bool {
        let mut cells: Vec<Cell> = Vec::new();
        self.block().iter().all(|case| {
            cells.clear();
            cells.extend([case.from, case.to].iter().chain(case.blockers()));
            cells.sort_unstable();
            cells.is_sorted_by(|one, next| one < next)
        })
    }

    fn is_exact(&mut self, text: &[u8]) -> bool {
        let statement = self.statement;
        let cases = &self.cases[..self.ends.len()];
        self.scratch.clear();
        for case in cases {
            self.case_template.write(statement.notation, case, &mut self.scratch);
        }
        let is_allowed = |case: &Case| {
            statement.blockers.contains(&case.blockers().len())
                && (case.from != case.to || statement.same_ends != Stance::Excluded)
        };
        // A case that ends with a blank line is left to the general reader.
        text.get(..=self.end(cases.len())) == Some(&self.scratch[..])
            && cases.iter().all(is_allowed)
            && (statement.no_route != Stance::Excluded
                || self.search(Wants::MOVES).count() == self.ends.len())
    }
}

/// How `line` would start in plain text, leading zeros aside.
fn first_plain_byte(line: &str) -> u8 {
    let token = Reader::new(line.as_bytes(), 0, true).lexer.token().ok();
    match token.map(|token| (token.word, token.span.start)) {
        Some((Word::Number(number), _)) => number.to_string().as_bytes()[0],
        Some((Word::Square(cell), _)) => b'a' + cell.x as u8,
        Some((Word::Unknown, start)) => line.as_bytes()[start].to_ascii_lowercase(),
        _ => 0,
    }
}
