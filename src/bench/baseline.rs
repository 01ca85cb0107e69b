//! The program that ratios are taken against: a queue BFS for any problem, on one thread.

use std::io::Write;

use super::lookup::Lookup;
use super::queue_bfs::QueueBfs;
use crate::batch::Input;
use crate::board::Landing;
use crate::board::answer::Answer;
use crate::error::Error;
use crate::problem::Case;

/// The first argument with which canter's binary is the baseline.
pub(crate) const BASELINE_COMMAND: &str = "naive-bfs";

/// Answers are written when there are this many bytes of them.
const FULL: usize = 64 << 10;

/// Writes the answers to `input`. `landing` counts only where the statement leaves the rule open.
pub(crate) fn solve_as_baseline(
    mut input: Input<'_>,
    landing: Landing,
    mut out: impl Write,
) -> Result<(), Error> {
    let Some(format) = input.format else { return Ok(()) };
    let problem = format.problem();
    let statement = format.statement();
    let landing = statement.landing.unwrap_or(landing);
    let mut search = QueueBfs::new(statement.from.is_some(), statement.to.is_some());
    let mut answer = Answer::default();
    let mut solve = |case: &mut Case, number, text: &mut Vec<u8>| {
        case.board.set_landing(landing);
        search.search(case, statement.asks, &mut answer);
        problem.write_answer(case, number, &answer, text);
    };
    let lookup = Lookup::new(format, |case, text| solve(case, 1, text));
    let mut case = statement.blank_case();
    let mut text = Vec::new();
    loop {
        let has_more = input.source.read(|reader, tally| {
            while text.len() < FULL {
                if !tally.find_case(reader)? {
                    return Ok(false);
                }
                reader.case(|reader| problem.read(reader, &mut case))?;
                tally.cases += 1;
                solve(&mut case, tally.cases, &mut text);
                if let Some(lookup) = &lookup {
                    let all = reader.lexer.text;
                    let (cases, rest) = lookup.answer(&all[reader.at()..], &mut text);
                    tally.cases += cases;
                    *reader = reader.rewound(all.len() - rest.len());
                }
            }
            Ok(true)
        })?;
        out.write_all(&text).map_err(Error::Write)?;
        text.clear();
        if !has_more {
            return Ok(());
        }
    }
}

#[test]
fn it_answers_clean_and_untidy_lines_as_the_data_sets_do() {
    let solve = |format: &str, input: &str| {
        let input = Input::open(b"", Box::new(input.as_bytes()), format.parse().ok())?;
        let mut out = Vec::new();
        solve_as_baseline(input, Landing::Allowed, &mut out)
            .map(|()| String::from_utf8(out).unwrap())
    };
    let read = |name: String| std::fs::read_to_string(name).unwrap();
    for (format, name) in [("p1747", "all-cells"), ("a634", "random"), ("07206", "random")] {
        // Enough for several reads and several writes.
        let [input, answers] =
            ["in", "out"].map(|end| read(format!("datasets/{format}/{name}.{end}")));
        let times = 300_000 / input.len();
        assert_eq!(solve(format, &input.repeat(times)).unwrap(), answers.repeat(times));
    }
    assert_eq!(solve("p1747", "1 1\n12  16\n018 10\n2 2\r\n").unwrap(), "0\n8\n9\n3\n");
    for cell in ["0 1", "1 21", "21 1", "1 100"] {
        assert!(solve("p1747", &format!("1 1\n{cell}\n")).is_err(), "{cell}");
    }
}
