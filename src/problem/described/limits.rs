//! The `[limits]` of a problem file, and what the other keys make each of its names mean.

use std::ops::RangeInclusive;

use super::amount::Amount;
use super::keys::Keys;
use super::mistake::{Mistake, Placed};
use super::number::{Meaning, Number};

/// The placeholders that mean something of their own. No word may be added: a file that has it as
/// a name must go on working.
const RESERVED: [&str; 10] =
    ["from", "to", "blockers", "grid", "moves", "routes", "route", "table", "case", "cases"];

pub(super) struct Limits<'a> {
    entries: Vec<Limit<'a>>,
}

struct Limit<'a> {
    name: &'a str,
    range: Placed<RangeInclusive<u64>>,
    meaning: Option<Meaning>,
    /// See [`Number::plus`].
    plus: i32,
    /// Has `input` this name?
    is_read: bool,
}

impl<'a> Limits<'a> {
    pub fn new(keys: &Keys<'a>) -> Result<Self, Mistake> {
        let mut entries = Vec::new();
        for value in keys.limits()? {
            let numbers = value.pair().and_then(|[least, most]| least.number().zip(most.number()));
            let (least, most) = (numbers.filter(|(least, most)| least <= most))
                .ok_or_else(|| value.must_be("[least, most]: two whole numbers from 0 up"))?;
            let range = Placed { value: least..=most, span: value.span() };
            entries.push(Limit { name: value.key, range, meaning: None, plus: 0, is_read: false });
        }
        Ok(Self { entries })
    }

    /// The limits of the number of cases, which is no name of the input.
    pub fn take_cases(&mut self) -> Option<Placed<RangeInclusive<u64>>> {
        let index = self.entries.iter().position(|entry| entry.name == "cases")?;
        Some(self.entries.remove(index).range)
    }

    /// The values that `amount` of `template` may have. They must be `allowed` for `what` it is.
    pub fn range(
        &self,
        template: &Placed<&str>,
        amount: Amount<'_>,
        allowed: RangeInclusive<u64>,
        what: &str,
    ) -> Result<RangeInclusive<u64>, Mistake> {
        let (range, plus) = match amount {
            Amount::Fixed(value) => {
                (Placed { value: value..=value, span: template.span.clone() }, 0)
            }
            Amount::Named(name, plus) => {
                (self.entries[self.find(template, name)?].range.clone(), plus)
            }
        };
        let within = |limit: u64| {
            let value = i128::from(limit) + i128::from(plus);
            u64::try_from(value).ok().filter(|value| allowed.contains(value)).ok_or_else(|| {
                let sum = if plus == 0 { limit.to_string() } else { format!("{limit}{plus:+}") };
                let hint = format!("it may be from {} to {}", allowed.start(), allowed.end());
                range.mistake(format!("{sum} is out of range for {what}"), hint)
            })
        };
        Ok(within(*range.value.start())?..=within(*range.value.end())?)
    }

    /// Records what `amount` of `template` means, if it is a name.
    pub fn give_meaning(
        &mut self,
        template: &Placed<&str>,
        amount: Amount<'_>,
        meaning: Meaning,
    ) -> Result<(), Mistake> {
        let Amount::Named(name, plus) = amount else { return Ok(()) };
        let index = self.find(template, name)?;
        let entry = &mut self.entries[index];
        if *entry.meaning.get_or_insert(meaning) != meaning {
            let hint = "the board's size, each side of a jump and the number of blockers need \
                        names of their own";
            return Err(template.mistake(format!("`{name}` has two meanings"), hint).at(name));
        }
        entry.plus = plus;
        Ok(())
    }

    /// If `name` gives this `side` of the board, what is added to it to make the side.
    pub fn constant_of_side(&self, name: &str, side: Meaning) -> Option<i32> {
        let entry = self.entries.iter().find(|entry| entry.name == name)?;
        [side, Meaning::Side].contains(&entry.meaning?).then_some(entry.plus)
    }

    /// Makes what has `meaning`, if a name gives it, at least `least`.
    pub fn raise(&mut self, meaning: Meaning, least: u16) {
        for entry in self.entries.iter_mut().filter(|it| it.meaning == Some(meaning)) {
            let least = u64::from(least).saturating_sub_signed(entry.plus.into());
            let range = &mut entry.range.value;
            *range = least.max(*range.start())..=*range.end();
        }
    }

    /// The number that `{name}` of `input` reads. One that has no meaning by now is spare.
    pub fn read(&mut self, input: &Placed<&str>, name: &str) -> Result<Number, Mistake> {
        let is_spare = |entry: &&Limit<'_>| matches!(entry.meaning, Some(Meaning::Spare(_)));
        let spares = self.entries.iter().filter(is_spare).count();
        let index = self.find(input, name)?;
        let entry = &mut self.entries[index];
        entry.is_read = true;
        let meaning = *entry.meaning.get_or_insert(Meaning::Spare(spares));
        let plus = entry.plus;
        let what = match meaning {
            _ if plus != 0 => "",
            Meaning::Width => ", the first side of the board",
            Meaning::Height => ", the second side of the board",
            Meaning::Side => ", the side of the board",
            Meaning::Blockers => ", the number of blockers",
            Meaning::Jump(_) => ", a side of the jump",
            Meaning::Spare(_) => "",
        };
        let limits = entry.range.value.clone();
        Ok(Number { name: name.to_owned(), limits, meaning, plus, what: format!("{name}{what}") })
    }

    pub fn require_all_read(&self) -> Result<(), Mistake> {
        let Some(Limit { name, range, .. }) = self.entries.iter().find(|entry| !entry.is_read)
        else {
            return Ok(());
        };
        let hint = format!("put {{{name}}} in `input`, or remove `{name}` from the file");
        Err(range.mistake(format!("`input` does not read `{name}`"), hint))
    }

    fn find(&self, template: &Placed<&str>, name: &str) -> Result<usize, Mistake> {
        let mistake = |message, hint| template.mistake(message, hint).at(format!("{{{name}}}"));
        if RESERVED.contains(&name) {
            let hint = "that word has a meaning of its own; choose another name".to_owned();
            return Err(mistake(format!("`{name}` cannot name a number"), hint));
        }
        self.entries.iter().position(|entry| entry.name == name).ok_or_else(|| {
            let hint = format!("under [limits], add a line such as {name} = [1, 100]");
            mistake(format!("`{name}` has no limits"), hint)
        })
    }
}
