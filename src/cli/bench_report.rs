//! The report of `canter bench`, for a terminal or in Markdown.

use std::fmt::{self, Display, Formatter};

use super::report::{BOLD, FINDING};
use crate::bench::{Results, Role, Row, figure, short, verdict_name};
use crate::text::plural;

pub const BUSY: &str = "the rounds vary widely, so the machine was busy and the figures may be off";

const COLUMNS: [&str; 8] =
    ["rank", "cases/s", "MB/s", "seconds", "CPU s", "MiB", "spread", "ratio"];

/// The results for each size, of which there is one at least.
pub struct BenchTables<'a> {
    pub sizes: &'a [Results],
    pub markdown: bool,
}

impl Display for BenchTables<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for results in self.sizes {
            self.one_size(f, results)?;
            writeln!(f)?;
        }
        writeln!(f, "{}", self.plain(&self.sizes[0].machine()))?;
        // A terminal gets this as a warning. What is pasted must carry it along.
        if self.markdown && self.sizes.iter().any(|results| results.busy) {
            writeln!(f, "\nWarning: {BUSY}.")?;
        }
        Ok(())
    }
}

impl BenchTables<'_> {
    fn one_size(&self, f: &mut Formatter<'_>, results: &Results) -> fmt::Result {
        let Results { one_case_a_run, failed, cases, .. } = results;
        writeln!(f, "{}", self.bold(&results.title()))?;
        self.table(f, &results.shown(), *cases)?;
        if let Some(row) = one_case_a_run.first() {
            let cases = plural(row.cases, "case");
            writeln!(f, "\n{}: {cases}, starts included", self.bold("One case a run"))?;
            for peer in one_case_a_run.iter().filter(|row| row.label.role == Role::Peer) {
                let name = self.plain(peer.label.shown());
                writeln!(f, "{name} answers only the first case of an input.")?;
            }
            self.table(f, &Vec::from_iter(one_case_a_run), row.cases)?;
        }
        if !failed.is_empty() {
            writeln!(f, "\n{}{}", self.bold("Not ranked"), if self.markdown { "\n" } else { "" })?;
        }
        failed.iter().try_for_each(|it| {
            let verdict = verdict_name(it.verdict);
            let why = self.plain(&format!("{}: {}", it.label.shown(), it.reason));
            match self.markdown {
                true => writeln!(f, "- {}: {why}", self.plain(verdict)),
                false => writeln!(f, "{FINDING}{verdict:>7}{FINDING:#}  {why}"),
            }
        })
    }

    /// A row that read fewer than `all` cases says so.
    fn table(&self, f: &mut Formatter<'_>, rows: &[&Row], all: u64) -> fmt::Result {
        writeln!(f)?;
        self.line(f, &COLUMNS, "program")?;
        if self.markdown {
            self.line(f, &["--:"; COLUMNS.len()], "---")?;
        }
        rows.iter().zip(1..).try_for_each(|(row, rank)| {
            let mut name = self.plain(row.label.shown());
            if row.cases < all {
                name += &format!(" (on the first {})", plural(row.cases, "case"));
            }
            self.line(f, &cells(rank, row).each_ref().map(String::as_str), &name)
        })
    }

    /// The name comes last, where its length and its script disturb no column.
    fn line(
        &self,
        f: &mut Formatter<'_>,
        cells: &[&str; COLUMNS.len()],
        name: &str,
    ) -> fmt::Result {
        if self.markdown {
            return writeln!(f, "| {} | {name} |", cells.join(" | "));
        }
        let [rank, figures @ ..] = cells;
        write!(f, "{rank:>4}")?;
        figures.iter().try_for_each(|figure| write!(f, " {figure:>8}"))?;
        writeln!(f, "  {name}")
    }

    fn bold(&self, text: &str) -> String {
        let text = self.plain(text);
        if self.markdown { format!("**{text}**") } else { format!("{BOLD}{text}{BOLD:#}") }
    }

    /// `text`, so that none of it is taken for markup.
    fn plain(&self, text: &str) -> String {
        if !self.markdown {
            return text.to_owned();
        }
        let escaped = |character| match character {
            '\n' => " ".to_owned(),
            _ if r"\`*_[]<>|&~$#".contains(character) => format!("\\{character}"),
            _ => character.to_string(),
        };
        text.chars().map(escaped).collect()
    }
}

fn cells(rank: usize, row: &Row) -> [String; COLUMNS.len()] {
    let or_dash = |text: Option<String>| text.unwrap_or_else(|| "-".to_owned());
    [
        rank.to_string(),
        short(row.cases_per_second, ""),
        figure(row.megabytes_per_second),
        figure(row.seconds),
        figure(row.cpu_seconds),
        format!("{:.1}", row.memory_mib),
        or_dash(row.spread.map(|spread| format!("{:.1}%", spread * 100.0))),
        or_dash(row.ratio.map(|ratio| figure(ratio) + "×")),
    ]
}
