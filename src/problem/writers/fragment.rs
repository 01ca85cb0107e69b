//! Cutting an answer into *fragments*, each of which can have only a few texts.
//!
//! A part of an answer depends on some [`Variable`]s, each of which has a range of values. A
//! fragment is as many parts in a row as keep the product of those ranges small. Its *key* is the
//! values of its variables, as the digits of one number. On the chessboard:
//!
//! ```text
//! {from_x},{from_y},{to_x},{to_y},  {moves},  {route}
//! ╰────────── 4,096 keys ────────╯  ╰─ 65 ─╯  no key
//! ```
//!
//! Where the cases differ in nothing but their ends, those settle the whole answer, whatever it
//! tells. It is then one fragment, whose key is known before any search.

use std::ops::Range;

use crate::block::Block;
use crate::board::Size;
use crate::problem::described::{AnswerTemplate, Axis, Meaning, Part};

/// The most keys of a fragment, and the most that joining two fragments may make. So many texts
/// stay in the cache, and do not take long to spell.
const MOST_KEYS: u32 = 1 << 15;
const MOST_JOINED: u32 = 1 << 12;

/// More fragments would take more memory for their keys than the answers do.
const MOST_FRAGMENTS: usize = 16;

/// The key of a text that is spelt anew each time.
pub(super) const NO_KEY: u32 = 0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Variable {
    From(Axis),
    To(Axis),
    Side(Axis),
    Moves,
    Count,
}

/// What is the same for all the queries that a writer will be given.
#[derive(Clone, Copy)]
pub(super) struct Facts {
    pub largest: Size,
    pub has_one_size: bool,
    /// Do they differ in nothing but their ends?
    pub has_one_board: bool,
    pub has_one_start: bool,
    pub has_one_end: bool,
}

pub(super) struct Fragment {
    /// Its parts of `output`, or `None` for the whole of an answer that has several forms.
    pub parts: Option<Range<usize>>,
    /// Each variable with its range, or `None` if there are too many texts.
    digits: Option<Digits>,
    /// Does its key fail to settle its text where just one route is shortest?
    pub skips_sole_routes: bool,
    /// What is added to a key, so that no two fragments share one.
    first_key: u32,
}

/// Variables, each with its range.
#[derive(Clone, Default)]
struct Digits(Vec<(Variable, u32)>);

impl Digits {
    fn keys(&self) -> u32 {
        self.0.iter().fold(1, |keys, &(_, range)| keys.saturating_mul(range))
    }

    fn join(mut self, other: &Self) -> Self {
        for digit in &other.0 {
            if !self.0.contains(digit) {
                self.0.push(*digit);
            }
        }
        self
    }
}

impl Facts {
    /// The digits of those of `variables` that vary.
    fn digits(self, variables: &[Variable]) -> Digits {
        let side = |axis: Axis| u32::from(axis.of_size(self.largest));
        let range = |variable| match variable {
            Variable::From(axis) if !self.has_one_start => Some(side(axis)),
            Variable::To(axis) if !self.has_one_end => Some(side(axis)),
            Variable::Side(axis) if !self.has_one_size => Some(side(axis) + 1),
            Variable::Moves => Some(self.largest.area().min(1 << 14) as u32 + 1),
            Variable::Count => Some(256),
            _ => None,
        };
        Digits(variables.iter().filter_map(|&it| Some((it, range(it)?))).collect())
    }

    /// The digits that settle the whole of `template` and all that a search finds, if they have few
    /// keys.
    fn ends(self, template: &AnswerTemplate) -> Option<Digits> {
        let ends = [Variable::From, Variable::To].map(|end| Axis::BOTH.map(end));
        let digits = self.digits(ends.as_flattened());
        let varies = |part: &Part| matches!(part, Part::Table | Part::Number(Meaning::Spare(_), _));
        (self.has_one_board && digits.keys() <= MOST_KEYS && !template.has(varies))
            .then_some(digits)
    }

    /// The digits that settle the text of `parts`, if any do.
    fn of_parts(self, parts: &[Part]) -> Option<Digits> {
        let of = |variable| Some(self.digits(&[variable]));
        let of_part = |part: &Part| match part {
            Part::Text(_) | Part::Mark(_) => Some(Digits::default()),
            Part::From => Some(self.digits(&Axis::BOTH.map(Variable::From))),
            Part::To => Some(self.digits(&Axis::BOTH.map(Variable::To))),
            Part::FromCoordinate(axis) => of(Variable::From(*axis)),
            Part::ToCoordinate(axis) => of(Variable::To(*axis)),
            Part::Number(Meaning::Width | Meaning::Side, _) => of(Variable::Side(Axis::X)),
            Part::Number(Meaning::Height, _) => of(Variable::Side(Axis::Y)),
            Part::Moves(_) => of(Variable::Moves),
            Part::Routes => of(Variable::Count),
            Part::IfRoute(parts, _) => Some(self.of_parts(parts)?.join(&of(Variable::Moves)?)),
            _ => None,
        };
        let digits =
            parts.iter().try_fold(Digits::default(), |all, it| Some(all.join(&of_part(it)?)));
        digits.filter(|digits| digits.keys() <= MOST_KEYS)
    }
}

/// The fragments of an answer.
pub(super) struct Fragments {
    pub all: Vec<Fragment>,
    /// How many keys they have together.
    pub keys: usize,
    /// Is there one, whose key is the ends of its query?
    pub are_settled_by_ends: bool,
}

impl Fragments {
    pub fn new(template: &AnswerTemplate, facts: Facts) -> Self {
        let ends = facts.ends(template);
        let are_settled_by_ends = ends.is_some();
        let has_forms = template.no_route.is_some() || template.one_route.is_some();
        let mut all = if are_settled_by_ends {
            vec![Fragment::new(None, ends)]
        } else {
            let parted = (!has_forms).then(|| cut(&template.output, facts));
            parted
                .filter(|all| all.len() <= MOST_FRAGMENTS)
                .unwrap_or_else(|| vec![whole(template, facts)])
        };
        let mut keys = NO_KEY + 1;
        for fragment in &mut all {
            fragment.first_key = keys;
            keys += fragment.digits.as_ref().map_or(0, Digits::keys);
        }
        Self { all, keys: keys as usize, are_settled_by_ends }
    }
}

fn cut(parts: &[Part], facts: Facts) -> Vec<Fragment> {
    let mut fragments: Vec<Fragment> = Vec::new();
    for index in 0..parts.len() {
        let digits = facts.of_parts(&parts[index..=index]);
        if !fragments.last_mut().is_some_and(|last| last.take(digits.as_ref())) {
            fragments.push(Fragment::new(Some(index..index + 1), digits));
        }
    }
    fragments
}

/// The one fragment of an answer that has several forms.
fn whole(template: &AnswerTemplate, facts: Facts) -> Fragment {
    // What tells the forms apart. A count of 0 is no route.
    let choice = if template.wants().needs_count() { Part::Routes } else { Part::Moves(0) };
    let mut parts =
        [&template.output[..], template.no_route.as_deref().unwrap_or_default(), &[choice]]
            .concat();
    let without_sole = facts.of_parts(&parts);
    parts.extend(template.one_route.iter().flatten().cloned());
    let digits = facts.of_parts(&parts);
    let skips_sole_routes = digits.is_none();
    let has_count = |digits: &Digits| digits.0.iter().any(|digit| digit.0 == Variable::Count);
    let digits = digits.or(without_sole.filter(has_count));
    Fragment { skips_sole_routes, ..Fragment::new(None, digits) }
}

impl Fragment {
    fn new(parts: Option<Range<usize>>, digits: Option<Digits>) -> Self {
        Self { parts, digits, skips_sole_routes: false, first_key: 0 }
    }

    /// Adds the next part, which has `digits`, if that leaves few keys. A fragment that has no key
    /// takes fixed text too: that is quicker spelt with it than looked up.
    fn take(&mut self, digits: Option<&Digits>) -> bool {
        match (&mut self.digits, digits) {
            (Some(own), Some(other)) => {
                let joined = own.clone().join(other);
                if joined.keys() > MOST_JOINED.max(own.keys()).max(other.keys()) {
                    return false;
                }
                *own = joined;
            }
            (None, other) if other.is_none_or(|other| other.0.is_empty()) => {}
            _ => return false,
        }
        self.parts.iter_mut().for_each(|parts| parts.end += 1);
        true
    }

    /// Does its key need [`Block::unpack_ends`]?
    pub fn needs_ends(&self) -> bool {
        let is_end = |(variable, _): &(Variable, u32)| {
            matches!(variable, Variable::From(_) | Variable::To(_))
        };
        self.digits.iter().any(|digits| digits.0.iter().any(is_end))
    }

    /// Fills `keys` with that of each query. The compiler makes these loops a vector at a time.
    #[inline(always)]
    pub fn find_keys(&self, block: &Block, keys: &mut [u32]) {
        /// The digit of a value that is out of its range. It makes any key too large.
        const OUT: u32 = MOST_KEYS;
        #[inline(always)]
        fn append<T: Copy>(keys: &mut [u32], range: u32, values: &[T], digit: impl Fn(T) -> u32) {
            for (key, &value) in keys.iter_mut().zip(values) {
                *key = *key * range + digit(value);
            }
        }
        keys.fill(NO_KEY);
        let Some(digits) = &self.digits else { return };
        let found = &block.found;
        for &(variable, range) in &digits.0 {
            let within = |value: u32| if value < range { value } else { OUT };
            match variable {
                Variable::From(axis) => {
                    append(keys, range, axis.of(&block.from.x[0..], &block.from.y[0..]), u32::from)
                }
                Variable::To(axis) => {
                    append(keys, range, axis.of(&block.to.x[0..], &block.to.y[0..]), u32::from)
                }
                Variable::Side(axis) => {
                    append(keys, range, &block.sizes, |it| axis.of_size(it).into())
                }
                // No route wraps round to 0.
                Variable::Moves => {
                    append(keys, range, &found.moves[0..], |it| within(it.wrapping_add(1)))
                }
                Variable::Count => append(keys, range, &found.counts[0..], |count| {
                    // In halves, since a vector compares 32 bits much faster than 64.
                    within(count as u32 | (((count >> 32) as u32).min(1) * OUT))
                }),
            }
        }
        keys.iter_mut()
            .for_each(|key| *key = if *key < OUT { *key + self.first_key } else { NO_KEY });
    }
}
