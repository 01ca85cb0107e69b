//! Lists in a report that stay short, however much there is to tell.

use std::collections::HashMap;
use std::fmt::{self, Display, Formatter};

use anstyle::Style;

use crate::text::some_of;

/// The most lines of one section. The report's JSON has all.
const MOST_LINES: usize = 12;

/// A title and the first of `lines`, if there are any.
pub fn section(
    f: &mut Formatter<'_>,
    style: Style,
    title: &str,
    mut lines: impl Iterator<Item = impl Display>,
) -> fmt::Result {
    for (at, line) in lines.by_ref().take(MOST_LINES).enumerate() {
        if at == 0 {
            writeln!(f, "\n{style}{title}{style:#}")?;
        }
        writeln!(f, "  {line}")?;
    }
    match lines.count() {
        0 => Ok(()),
        more => writeln!(f, "  … and {more} more, which --json lists"),
    }
}

/// A line for each remark among `remarks`, with the names that it is about.
pub fn gathered<Name: Display>(
    remarks: impl IntoIterator<Item = (Name, String)>,
) -> impl Iterator<Item = String> {
    let mut order = Vec::new();
    let mut names = HashMap::<_, Vec<_>>::new();
    for (name, remark) in remarks {
        if !names.contains_key(&remark) {
            order.push(remark.clone());
        }
        names.entry(remark).or_default().push(name);
    }
    order.into_iter().map(move |remark| format!("{}: {remark}", some_of(&names[&remark])))
}
