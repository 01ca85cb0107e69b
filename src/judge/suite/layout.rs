//! The files of a suite, as each judge wants them.

use std::time::Duration;

use super::written::Test;
use crate::problem::Statement;

/// The memory limit that a judge's configuration is given: ample for a search on these boards.
const MEBIBYTES: u32 = 256;
const FULL_SCORE: usize = 100;
/// The most that the time limits of all tests may add up to on Hydro, unless its owner allows more.
const HYDRO_TOTAL_TIME: Duration = Duration::from_secs(60);

/// How a judge wants its test data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// `1.in`, `1.out` and so on.
    Plain,
    /// Those, and Hydro's `config.yaml`.
    Hydro,
    /// Those, and Luogu's `config.yml`.
    Luogu,
    /// The problem package of Kattis, as DOMjudge imports it: `data/secret/1.in` and `1.ans`.
    Kattis,
}

impl Layout {
    pub const ALL: [Self; 4] = [Self::Plain, Self::Hydro, Self::Luogu, Self::Kattis];

    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Hydro => "hydro",
            Self::Luogu => "luogu",
            Self::Kattis => "kattis",
        }
    }

    /// The ways in which the judge would not treat a suite of so many `tests` as canter does.
    pub fn warnings(self, statement: &Statement, tests: usize, limit: Duration) -> Vec<String> {
        // Hydro is given a checker that compares words, and that of Kattis does so by default.
        let spacing = match self {
            Self::Plain | Self::Luogu if statement.asks.table => Some("any spacing within a line"),
            Self::Luogu if statement.ignores_blank_lines => Some("blank lines"),
            _ => None,
        };
        let spacing = spacing.map(|spacing| {
            format!(
                "this problem accepts {spacing}, but a judge that compares lines does not; give \
                 the judge a checker that compares words, such as testlib's wcmp"
            )
        });
        let total = limit.saturating_mul(tests as u32);
        let time = (self == Self::Hydro && total > HYDRO_TOTAL_TIME).then(|| {
            format!(
                "{tests} tests of {limit:?} add up to {total:?}, and Hydro refuses over \
                 {HYDRO_TOTAL_TIME:?} by default; lower --time-limit, or raise total_time_limit in \
                 the judge's settings"
            )
        });
        spacing.into_iter().chain(time).collect()
    }

    /// The path and the contents of each file.
    pub fn files(
        self,
        tests: &[Test],
        statement: &Statement,
        time_limit: Duration,
    ) -> Vec<(String, Vec<u8>)> {
        // Hydro and Luogu want one folder, and one run of digits in each test's name.
        let (folder, answer) = match self {
            Self::Plain | Self::Hydro | Self::Luogu => ("", "out"),
            Self::Kattis => ("data/secret/", "ans"),
        };
        let pair = |(number, test): (usize, &Test)| {
            [
                (format!("{folder}{number}.in"), test.input.clone()),
                (format!("{folder}{number}.{answer}"), test.answer.clone()),
            ]
        };
        let milliseconds = time_limit.as_millis().max(1);
        let configuration = match self {
            Self::Plain => vec![],
            Self::Hydro => vec![("config.yaml", hydro(statement, tests.len(), milliseconds))],
            Self::Luogu => vec![("config.yml", luogu(tests.len(), milliseconds))],
            Self::Kattis => {
                vec![
                    ("problem.yaml", kattis(statement.title)),
                    ("domjudge-problem.ini", domjudge(time_limit)),
                ]
            }
        };
        let configuration =
            configuration.into_iter().map(|(name, text)| (name.into(), text.into()));
        (1..).zip(tests).flat_map(pair).chain(configuration).collect()
    }
}

/// One subtask, whose score is that of its worst test.
fn hydro(statement: &Statement, tests: usize, milliseconds: u128) -> String {
    let time = match milliseconds % 1000 {
        0 => format!("{}s", milliseconds / 1000),
        _ => format!("{milliseconds}ms"),
    };
    // Hydro's own checker forgives only spaces at the end of a line, and blank lines at the end.
    let forgives_more = statement.asks.table || statement.ignores_blank_lines;
    let checker = if forgives_more { "checker_type: testlib\nchecker: wcmp\n" } else { "" };
    let head = format!(
        "type: default\n{checker}time: {time}\nmemory: {MEBIBYTES}m\n\
         subtasks:\n  - score: {FULL_SCORE}\n    type: min\n    cases:\n"
    );
    let entry = |number| format!("      - input: {number}.in\n        output: {number}.out\n");
    head + &(1..=tests).map(entry).collect::<String>()
}

/// An entry for each input, in milliseconds and kibibytes. The scores add up to the full one.
fn luogu(tests: usize, milliseconds: u128) -> String {
    let memory = MEBIBYTES << 10;
    let entry = |number| {
        let score = FULL_SCORE / tests + usize::from(number <= FULL_SCORE % tests);
        format!(
            "{number}.in:\n  timeLimit: {milliseconds}\n  memoryLimit: {memory}\n  score: {score}\n"
        )
    };
    (1..=tests).map(entry).collect()
}

/// The package's own file. A JSON string is a YAML string too, whatever the title holds.
fn kattis(title: &str) -> String {
    format!("name: {}\nlimits:\n  memory: {MEBIBYTES}\n", serde_json::Value::from(title))
}

/// The package has no key for a time limit, so DOMjudge reads it from a file of its own.
fn domjudge(time_limit: Duration) -> String {
    format!("timelimit = {}\n", time_limit.as_secs_f64())
}
