//! What `audit` says of its solutions: one table, and the same rows as CSV.

use std::fmt::{self, Formatter};
use std::io::{self, Write};

use tabwriter::TabWriter;

use super::report::{BOLD, CLEAN, FINDING};
use super::sections::{gathered, section};
use crate::Landing;
use crate::judge::audit::{FailedTest, Row};
use crate::run::Verdict;
use crate::text::escape_start;

/// The most marks in a row of the table. With more tests, a mark stands for several.
const MOST_MARKS: usize = 60;
/// The most bytes of a reason in the table.
const LONGEST_REASON: usize = 120;

/// The mark of each verdict that a test can get.
const MARKS: [(Verdict, char); 7] = [
    (Verdict::Passed, '.'),
    (Verdict::WrongAnswer, 'W'),
    (Verdict::Misformatted, 'F'),
    (Verdict::Crash, 'C'),
    (Verdict::Timeout, 'T'),
    (Verdict::Memory, 'M'),
    (Verdict::TooMuchOutput, 'O'),
];
const NOT_RUN: char = '-';

/// Writes the table, and then what it has no room for. The data follows the landing rule `data_rule`.
pub fn write(f: &mut Formatter<'_>, rows: &[Row], data_rule: Option<Landing>) -> fmt::Result {
    if rows.is_empty() {
        return Ok(());
    }
    // Two programs with one name are told apart by their paths.
    let name = |row: &Row| match rows.iter().filter(|other| other.student == row.student).count() {
        1 => row.student.clone(),
        _ => row.command.clone(),
    };
    table(f, rows, name)?;

    // In a class, the first failure of each program is enough.
    if let [row] = rows {
        match row.unfit() {
            Some(unfit) => section(f, FINDING, "Messages", unfit.reason.lines().skip(1))?,
            None => {
                section(f, FINDING, "Other failures", row.failures.iter().skip(1).map(on_test))?
            }
        }
    }
    let about = |say: &dyn Fn(&Row) -> Option<String>| {
        gathered(Vec::from_iter(rows.iter().filter_map(|row| Some((name(row), say(row)?)))))
    };
    let mistake = |row: &Row| Some(format!("it behaves as if {}", row.resembles?.as_if));
    section(f, BOLD, "Likely mistakes", about(&mistake))?;
    let rule = |row: &Row| match (row.landing?, data_rule) {
        (its, Some(data)) if its != data => {
            Some(format!("it follows --landing {its}, and a judge with this data would reject it"))
        }
        (its, _) => Some(format!("it follows --landing {its}")),
    };
    section(f, BOLD, "Landing rules", about(&rule))?;
    section(f, BOLD, "Hints", about(&|row| row.hint.clone()))?;
    writeln!(f)
}

fn table(f: &mut Formatter<'_>, rows: &[Row], name: impl Fn(&Row) -> String) -> fmt::Result {
    let tests = rows[0].verdicts.len() + rows[0].not_run;
    let tests_a_mark = tests.div_ceil(MOST_MARKS).max(1);
    let all_marks = |row: &Row| {
        let marks = marks(row, tests_a_mark).chain(std::iter::repeat(NOT_RUN));
        String::from_iter(marks.take(tests.div_ceil(tests_a_mark)))
    };

    let mut text = "student\tverdict\tpassed\ttests\tseconds\tMiB\treason\n".to_owned();
    for row in rows {
        let (seconds, mib) = (row.cost)
            .map(|it| (format!("{:.2}", it.elapsed.as_secs_f64()), format!("{:.1}", it.mib())))
            .unwrap_or_default();
        let passed = format!("{}/{tests}", row.passed);
        let reason = escape_start(reason(row).as_bytes(), LONGEST_REASON);
        let verdict = row.verdict.title().to_owned();
        text += &[name(row), verdict, passed, all_marks(row), seconds, mib, reason].join("\t");
        text.push('\n');
    }
    let mut aligned = Vec::new();
    let mut columns = TabWriter::new(&mut aligned);
    columns.write_all(text.as_bytes()).and_then(|()| columns.flush()).map_err(|_| fmt::Error)?;
    let styles = rows.iter().map(|row| if row.failures.is_empty() { CLEAN } else { FINDING });
    for (line, style) in
        String::from_utf8_lossy(&aligned).lines().zip([BOLD].into_iter().chain(styles))
    {
        writeln!(f, "{style}{}{style:#}", line.trim_end())?;
    }

    let shown = String::from_iter(rows.iter().map(all_marks));
    let meanings = MARKS.into_iter().map(|(verdict, mark)| (mark, verdict.title()));
    let key: Vec<_> = (meanings.chain([(NOT_RUN, "not run")]))
        .filter(|&(mark, _)| shown.contains(mark))
        .map(|(mark, meaning)| format!("{mark} {meaning}"))
        .chain((tests_a_mark > 1).then(|| format!("(a mark stands for {tests_a_mark} tests)")))
        .collect();
    if key.is_empty() { Ok(()) } else { writeln!(f, "\n{}", key.join("   ")) }
}

/// A mark for each `tests_a_mark` of the tests that were run: that of their first failure.
fn marks(row: &Row, tests_a_mark: usize) -> impl Iterator<Item = char> {
    row.verdicts.chunks(tests_a_mark).map(|verdicts| {
        let shown = verdicts.iter().find(|&&it| it != Verdict::Passed).unwrap_or(&Verdict::Passed);
        MARKS.iter().find(|(verdict, _)| verdict == shown).map_or(NOT_RUN, |&(_, mark)| mark)
    })
}

/// Why a program has its verdict, in one line.
fn reason(row: &Row) -> String {
    match (row.failures.first(), row.unfit()) {
        (None, _) => String::new(),
        (Some(first), Some(unfit)) if first.failure == *unfit => {
            first_error(&unfit.reason).to_owned()
        }
        (Some(first), _) => on_test(first),
    }
}

fn on_test(FailedTest { input, failure }: &FailedTest) -> String {
    format!("{input}: {}", failure.reason)
}

/// The line of a `reason` that says the most, where a compiler's messages follow its first.
fn first_error(reason: &str) -> &str {
    let Some((_, messages)) = reason.split_once('\n') else { return reason };
    let telling = |line| {
        // The linker starts its lines with temporary paths.
        let of_linker = ["undefined reference", "multiple definition"].into_iter();
        let found = of_linker.filter_map(|words| str::find(line, words)).next();
        let start = found.or_else(|| str::contains(line, "error").then_some(0))?;
        line[start..].split("; /").next()
    };
    messages.lines().find_map(telling).or(messages.lines().next()).unwrap_or(reason)
}

pub fn write_csv(mut out: impl Write, rows: &[Row]) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(
        "name verdict passed run seconds memory_mib resembles student tests reason".split(' '),
    )?;
    for row in rows {
        let hint = row.hint.as_ref().map(|hint| format!(" ({hint})")).unwrap_or_default();
        csv.write_record([
            as_text(&row.command).as_str(),
            row.verdict.name(),
            &row.passed.to_string(),
            &row.verdicts.len().to_string(),
            &row.cost.map(|it| format!("{:.3}", it.elapsed.as_secs_f64())).unwrap_or_default(),
            &row.cost.map(|it| format!("{:.1}", it.mib())).unwrap_or_default(),
            row.resembles.map_or("", |fault| fault.id),
            &as_text(&row.student),
            &String::from_iter(marks(row, 1)),
            &as_text(&(reason(row).replace('…', "...") + &hint)),
        ])?;
    }
    let text = csv.into_inner().map_err(|error| error.into_error())?;
    // Without a byte order mark, Excel reads names in the system's old encoding.
    if !text.is_ascii() {
        out.write_all("\u{feff}".as_bytes())?;
    }
    out.write_all(&text)
}

/// `text` with an apostrophe wherever a spreadsheet would start a formula: at its start, and after
/// a semicolon, which separates cells in some countries.
fn as_text(text: &str) -> String {
    let guard =
        |part: &str| match part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']) {
            true => format!("'{part}"),
            false => part.to_owned(),
        };
    text.split_inclusive(';').map(guard).collect()
}
