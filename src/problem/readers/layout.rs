//! A case's template, boiled down to what the plain readers need.

use super::alphabet::{STARTS_LINE, is_blank};
use super::rows::GridRows;
use crate::board::Size;
use crate::input::BLOCKER_LIMIT;
use crate::problem::described::{Described, Item, Meaning};
use crate::problem::notation::Notation;
use crate::problem::statement::Statement;
use crate::text::word;

/// The longest run of blanks and line breaks in plain text.
pub(super) const LONGEST_GAP: usize = 16;

pub(crate) struct Layout {
    pub(super) statement: &'static Statement,
    /// What stands before the first field.
    pub(super) lead: String,
    /// Each field, and the gap up to the next, which after the last is the next case's first. There
    /// are two: if the case lists blockers, and if it lists none. They differ before the list,
    /// since an empty list leaves its own gap to the field before.
    pub(super) fields: Vec<(Field, [Gap; 2])>,
    pub(super) gaps: GapBytes,
    /// Can the tokeniser read every gap?
    has_token_gaps: bool,
    /// Is each one space or one line break?
    pub(super) has_single_gaps: bool,
}

#[repr(u8)] // A plain tag is quicker to match than one hidden in `meaning`.
pub(super) enum Field {
    Number { least: u64, most: u64, plus: i64, meaning: Meaning },
    From,
    To,
    Blockers { between: Gap },
    Grid(Box<GridRows>),
}

/// The text between two words, to compare with eight bytes at once.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub bytes: u64,
    mask: u64,
    pub len: u8,
    pub has_break: bool,
}

impl Gap {
    pub const BREAK: Self = Self { bytes: b'\n' as u64, mask: 0xff, len: 1, has_break: true };
    pub const SPACE: Self = Self { bytes: b' ' as u64, has_break: false, ..Self::BREAK };

    #[inline]
    pub fn new(text: &[u8]) -> Self {
        let has_break = text.iter().any(|byte| matches!(byte, b'\n' | b'\r'));
        match text.len() {
            len @ 1..=8 => {
                let mask = u64::MAX >> (64 - 8 * len);
                Self { bytes: word::padded(text), mask, len: len as u8, has_break }
            }
            // No text starts with this one.
            _ => Self { bytes: 1, mask: 0, len: 0, has_break },
        }
    }

    /// Is 0 if the text whose first eight bytes are `word` starts with it.
    #[inline(always)]
    pub fn differences(self, word: u64) -> u64 {
        (word & self.mask) ^ self.bytes
    }
}

/// The bytes that a gap may have: the ASCII blanks of the general reader, but for a grid's marks.
pub(super) struct GapBytes([bool; 256]);

impl GapBytes {
    /// The gap at the start of `text`, as far as plain text may have one.
    #[inline(always)]
    pub fn first<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        let blanks = text.iter().take(LONGEST_GAP).take_while(|&&byte| self.0[usize::from(byte)]);
        &text[..blanks.count()]
    }
}

/// The tokens of a case before any blockers, where they are all that the tokeniser can read.
#[derive(Clone, Copy)]
pub(super) struct Head {
    pub size: Size,
    pub origin: u8,
    /// How many there are, and the places of each end's `x` and of the number of blockers.
    pub len: u8,
    pub from: Option<u8>,
    pub to: Option<u8>,
    pub count: Option<u8>,
    /// A byte for each, which is [`STARTS_LINE`] if the statement starts a line with it.
    pub line_starts: u64,
    /// Does the statement part its words by one space or one line break?
    pub has_single_gaps: bool,
}

impl Head {
    /// Is it both ends and the number of blockers?
    pub fn has_list(self) -> bool {
        self.from.and(self.to).and(self.count).is_some()
    }
}

impl Layout {
    /// There is none for a template that has a fixed word, or a cell before its board's size.
    pub fn new(problem: &'static Described) -> Option<Self> {
        let Described { statement, cases: template, .. } = problem;
        let mut gaps = GapBytes([false; 256]);
        b" \t\r\n,;()[]{}".iter().for_each(|&byte| gaps.0[usize::from(byte)] = true);
        let mut lead = String::new();
        let mut fields: Vec<(Field, String)> = Vec::new();
        for item in &template.items {
            fields.push(match item {
                Item::Gap(gap) => {
                    fields.last_mut().map_or(&mut lead, |(_, after)| after).push_str(gap);
                    continue;
                }
                Item::Word(_) => return None,
                Item::From => (Field::From, String::new()),
                Item::To => (Field::To, String::new()),
                Item::Blockers { inline: true } => {
                    (Field::Blockers { between: Gap::SPACE }, String::new())
                }
                Item::Blockers { inline: false } => {
                    (Field::Blockers { between: Gap::BREAK }, "\n".into())
                }
                Item::Grid(grid) => {
                    let rows = Box::new(GridRows::new(grid));
                    let marks = (0..=u8::MAX).filter(|&byte| rows.is_mark(byte));
                    marks.for_each(|mark| gaps.0[usize::from(mark)] = false);
                    (Field::Grid(rows), "\n".into())
                }
                Item::Number(number) => {
                    let (least, most) = match number.meaning {
                        Meaning::Blockers => (0, BLOCKER_LIMIT as u64),
                        _ => number.limits.clone().into_inner(),
                    };
                    let (plus, meaning) = (number.plus.into(), number.meaning);
                    (Field::Number { least, most, plus, meaning }, String::new())
                }
            });
        }
        fields.last_mut()?.1.push_str(&lead);
        let bytes = || fields.iter().flat_map(|(_, after)| after.bytes());
        let has_token_gaps = bytes().all(is_blank);
        let has_single_gaps = fields.iter().all(|(_, after)| after == " " || after == "\n");
        // A case that starts with its list may start with no word at all.
        if matches!(fields[0].0, Field::Blockers { .. })
            || template.has_late_size
            || *statement.blockers.start() > BLOCKER_LIMIT
            || !bytes().all(|byte| gaps.0[usize::from(byte)])
        {
            return None;
        }

        let without_list =
            |(index, (_, after)): (usize, &(Field, String))| match fields.get(index + 1) {
                Some((Field::Blockers { between }, rest)) if between.has_break => {
                    format!("{after}{}", &rest[1..])
                }
                Some((Field::Blockers { .. }, rest)) => {
                    format!("{}{rest}", after.strip_suffix(' ').unwrap_or(after))
                }
                _ => after.clone(),
            };
        let empty = Vec::from_iter(fields.iter().enumerate().map(without_list));
        let fields = fields.into_iter().zip(empty);
        let fields = fields.map(|((field, after), empty)| {
            (field, [after, empty].map(|it| Gap::new(it.as_bytes())))
        });
        Some(Self {
            statement,
            lead,
            fields: fields.collect(),
            gaps,
            has_token_gaps,
            has_single_gaps,
        })
    }

    /// The head of a case, if the case is that and perhaps a list with a line for each blocker.
    pub(super) fn head(&self) -> Option<Head> {
        /// A token has two digits.
        const MOST: u16 = 99;
        let statement = self.statement;
        let size = statement.sizes.most();
        let Notation::Numbers { origin } = statement.notation else { return None };
        let serves = self.has_token_gaps
            && statement.sizes.least() == size
            && size.width.max(size.height) + origin <= MOST + 1
            && *statement.blockers.end() <= MOST.into()
            && statement.framing.end_line().is_none()
            && statement.has_end();
        let mut head = Head {
            size,
            origin: origin as u8,
            len: 0,
            from: None,
            to: None,
            count: None,
            line_starts: 0,
            has_single_gaps: self.has_single_gaps,
        };
        let mut starts_line = true;
        for (index, (field, [after, _])) in self.fields.iter().enumerate() {
            let (place, len) = match field {
                Field::From => (&mut head.from, 2),
                Field::To => (&mut head.to, 2),
                Field::Number { meaning: Meaning::Blockers, .. } => (&mut head.count, 1),
                Field::Blockers { between }
                    if between.has_break && index + 1 == self.fields.len() =>
                {
                    break;
                }
                _ => return None,
            };
            *place = Some(head.len);
            head.line_starts |= (u64::from(starts_line) * u64::from(STARTS_LINE)) << (8 * head.len);
            head.len += len;
            starts_line = after.has_break;
        }
        serves.then_some(head)
    }
}
