//! The keys of a problem file and their values, each with its place in the file.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::mistake::{Mistake, Placed};
use super::unsayable;

/// Each key above the first table, and a value that shows its form.
const TOP: &[(&str, &str)] = &[
    ("title", r#""The fastest horse""#),
    ("piece", r#""horse""#),
    ("jump_names", r#"["L", "R"]"#),
    ("landing", r#""blocked""#),
    ("board", r#""9x10""#),
    ("cells", r#""squares""#),
    ("origin", "1"),
    ("cases", r#""count""#),
    ("until", r#""0 0""#),
    ("input", r#""{from} {to}""#),
    ("from", "[1, 1]"),
    ("to", "[1, 1]"),
    ("distinct", "true"),
    ("output", r#""{moves}""#),
    ("no_route", r#""-1""#),
    ("one_route", r#""{route}""#),
    ("ties", r#""first""#),
    ("step", r#""({x},{y})""#),
    ("join", r#""-""#),
    ("column_width", "5"),
    ("limits", "{ n = [1, 100] }"),
    ("grid", r##"{ free = ".", blocker = "#" }"##),
];

/// The same for `[grid]`.
const GRID: &[(&str, &str)] = &[
    ("free", r#"".""#),
    ("blocker", r##""#""##),
    ("from", r#""S""#),
    ("to", r#""E""#),
    ("spaced", "true"),
    ("border", "true"),
];

const MOVE_UP: &str = "it belongs above the first line in brackets, such as [limits]: move it up";

pub(super) fn parse(text: &str) -> Result<DeTable<'_>, Mistake> {
    DeTable::parse(text).map(Spanned::into_inner).map_err(|error| {
        let span = error.span().unwrap_or_default();
        let line = text[..span.start].rsplit('\n').next().unwrap_or_default();
        let is_wide = |c| "“”‘’＝，［］\u{a0}\u{3000}".contains(c);
        let hint = if line.chars().chain(text[span.clone()].chars()).any(is_wide) {
            "type spaces, quotes, commas, brackets and `=` in ASCII"
        } else {
            r#"a line is `key = value`, and text stands in quotes, as in board = "8x8""#
        };
        Mistake::new(span, format!("this is not TOML: {}", error.message()), hint)
    })
}

/// A table whose keys are all known.
pub(super) struct Keys<'a> {
    table: &'a DeTable<'a>,
    known: &'static [(&'static str, &'static str)],
    /// What to mark for a key that is missing.
    span: Range<usize>,
}

/// The value of one key.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    pub key: &'a str,
    example: &'static str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Keys<'a> {
    pub fn top(table: &'a DeTable<'a>) -> Result<Self, Mistake> {
        Self::new(table, TOP, 0..0)
    }

    fn new(
        table: &'a DeTable<'a>,
        known: &'static [(&'static str, &'static str)],
        span: Range<usize>,
    ) -> Result<Self, Mistake> {
        let unknown = table.keys().filter(|key| example(known, key.get_ref()).is_none());
        let Some(key) = unknown.min_by_key(|key| key.span().start) else {
            return Ok(Self { table, known, span });
        };
        if let Some(what) = unsayable::in_key(key.get_ref()) {
            return Err(Mistake::unsayable(key.span(), what));
        }
        let hint = match example(TOP, key.get_ref()) {
            Some(_) => MOVE_UP.to_owned(),
            None => {
                format!("the keys are {}", Vec::from_iter(known.iter().map(|it| it.0)).join(", "))
            }
        };
        Err(Mistake::new(key.span(), format!("unknown key `{}`", key.get_ref()), hint))
    }

    pub fn get(&self, key: &'static str) -> Option<Value<'a>> {
        let example = example(self.known, key).expect("every key is listed");
        Some(Value { key, example, value: self.table.get(key)? })
    }

    pub fn require(&self, key: &'static str) -> Result<Value<'a>, Mistake> {
        self.get(key).ok_or_else(|| {
            let example = example(self.known, key).unwrap_or_default();
            let hint = format!("add a line such as {key} = {example}");
            Mistake::new(self.span.clone(), format!("the key `{key}` is missing"), hint)
        })
    }

    pub fn text(&self, key: &'static str) -> Result<Option<Placed<&'a str>>, Mistake> {
        self.get(key).map(Value::text).transpose()
    }

    /// `true` or `false`, which is the default.
    pub fn flag(&self, key: &'static str) -> Result<bool, Mistake> {
        let Some(value) = self.get(key) else { return Ok(false) };
        value.value.get_ref().as_bool().ok_or_else(|| value.must_be("true or false"))
    }

    /// The keys of `[grid]`.
    pub fn grid(&self) -> Result<Option<Self>, Mistake> {
        self.get("grid").map(|grid| Self::new(grid.table()?, GRID, grid.span())).transpose()
    }

    /// The entries of `[limits]`, in the file's order.
    pub fn limits(&self) -> Result<Vec<Value<'a>>, Mistake> {
        let Some(limits) = self.get("limits") else { return Ok(Vec::new()) };
        let mut entries = Vec::new();
        for (key, value) in limits.table()? {
            let entry = Value { key: key.get_ref(), example: "[1, 100]", value };
            // A number may have the name of a key.
            let is_range = !matches!(entry.key, "from" | "to")
                && entry.pair().is_some_and(|[least, _]| least.integer().is_some());
            if example(TOP, entry.key).is_some() && !is_range {
                let message = format!("`{}` stands in [limits]", entry.key);
                return Err(Mistake::new(key.span(), message, MOVE_UP));
            }
            entries.push(entry);
        }
        entries.sort_by_key(|entry| entry.span().start);
        Ok(entries)
    }
}

impl<'a> Value<'a> {
    pub fn span(self) -> Range<usize> {
        self.value.span()
    }

    pub fn mistake(self, message: impl Into<String>, hint: impl Into<String>) -> Mistake {
        Mistake::new(self.span(), message, hint)
    }

    /// The mistake of a value that has not this form.
    pub fn must_be(self, form: &str) -> Mistake {
        let Self { key, example, .. } = self;
        self.mistake(format!("`{key}` must be {form}"), format!("for example, {key} = {example}"))
    }

    pub fn text(self) -> Result<Placed<&'a str>, Mistake> {
        let value = self.as_text().ok_or_else(|| self.must_be("text in quotes"))?;
        Ok(Placed { value, span: self.span() })
    }

    pub fn as_text(self) -> Option<&'a str> {
        self.value.get_ref().as_str()
    }

    pub fn integer(self) -> Option<i64> {
        let integer = self.value.get_ref().as_integer()?;
        i64::from_str_radix(integer.as_str(), integer.radix()).ok()
    }

    /// A whole number that is not negative.
    pub fn number(self) -> Option<u64> {
        self.integer()?.try_into().ok()
    }

    /// The values in its brackets. There are none if it is no list.
    pub fn items(self) -> impl Iterator<Item = Self> {
        let list = self.value.get_ref().as_array();
        list.into_iter().flatten().map(move |value| Self { value, ..self })
    }

    /// Those values, if there are two.
    pub fn pair(self) -> Option<[Self; 2]> {
        Vec::from_iter(self.items()).try_into().ok()
    }

    fn table(self) -> Result<&'a DeTable<'a>, Mistake> {
        self.value.get_ref().as_table().ok_or_else(|| self.must_be("a table"))
    }
}

fn example(known: &[(&str, &'static str)], key: &str) -> Option<&'static str> {
    known.iter().find(|known| known.0 == key).map(|known| known.1)
}
