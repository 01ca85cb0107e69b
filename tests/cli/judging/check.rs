//! `canter check`

use std::io::Write;

use tempfile::NamedTempFile;

use super::FORMATS;
use crate::harness::*;

const KNIGHT: &str = "c6 c5\nb3\na6\nb7\nd7\nxx\n";
const HEAD: &str = "The shortest solution is 3 move(s).\n";
const PATHS: [&str; 4] = ["c6 b4 d3 c5", "c6 d4 e6 c5", "c6 d8 e6 c5", "c6 e5 d3 c5"];
/// The answer is `(0,0)-(1,2)-(2,4)` under both rules.
const HORSE: &str = "0 0\n2 4\n1\n1 1\n";
/// The answer is `2` if landing is allowed, and `(3,4)-(1,5)-(3,6)` if not.
const DEPENDENT: &str = "3 4\n3 6\n1\n5 5\n";
const NO_ROUTE: &str = "a1 h8\nb3\nc2\nxx\n";

fn file(text: impl AsRef<[u8]>) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(text.as_ref()).unwrap();
    file
}

fn check(options: &str, input: &str, output: impl AsRef<[u8]>) -> Ran {
    canter(&format!("check {options}")).args([file(input).path(), "-".as_ref()]).run_on(output)
}

fn listing(paths: &[&str]) -> String {
    paths.iter().fold(HEAD.to_owned(), |text, path| text + "Solution: " + path + "\n")
}

#[test]
fn accepts_our_answers_in_every_format_and_sees_a_changed_digit() {
    for format in FORMATS {
        let input = printed(&format!("gen -f {format} -n 12 --profile edge"), "");
        let mut output = printed(&format!("solve -f {format}"), &input).into_bytes();
        check(&format!("--exact -f {format}"), &input, &output).says(0, "accepted: 12 cases\n");
        *output.iter_mut().rfind(|byte| byte.is_ascii_digit()).unwrap() ^= 1;
        let ran = check(&format!("-f {format}"), &input, &output);
        ran.says(1, "case 12: wrong");
        ran.says(1, "rejected: 12 cases, 1 wrong\n");
    }
}

#[test]
fn says_what_is_wrong_with_paths() {
    let [a, b, c, d] = PATHS;
    for (output, reason) in [
        (listing(&[a, d]), "2 of 4 routes are missing, first `Solution: c6 d4 e6 c5`"),
        (listing(&[]), "4 of 4 routes are missing"),
        (listing(&[b, a, c, d]), "right routes, wrong order"),
        (listing(&[a, b, c, d, d]), "route 5 was listed before"),
        (listing(&["c6 a5 b3 c5", a]), "route 1: a5 to b3: this jump lands on a blocker"),
        (listing(&[a, "c6 c7 c5"]), "route 2: c6 to c7: the piece has no such jump"),
        (listing(&["c6 d8 e9"]), "d8 to e9: this jump leaves the board"),
        (listing(&["b4 d3 c5"]), "it starts at b4, not c6"),
        (listing(&["c6 b4 d3"]), "it ends at d3, not c5"),
        (listing(&["c6 b4 c6 b4 d3 c5"]), "it has 5 moves, but the shortest has 3"),
        (listing(&PATHS).replace("is 3", "is 4"), "a shortest route has 3 moves, not 4"),
        (listing(&PATHS).replace("Solution", "solution"), "found `solution: c6 b4 d3 c5`"),
        (listing(&PATHS) + "\x1b[0m\n", "goes on after the last answer: `\\u{1b}[0m`"),
        (String::new(), "the output is empty"),
    ] {
        check("", KNIGHT, &output).says(1, reason);
        check("--protocol testlib", KNIGHT, &output).says(1, reason);
    }
}

#[test]
fn says_what_is_wrong_with_a_route_a_count_or_a_distance() {
    let (square, huge) = ("4 4\n2 2\n0\n", "(0,0)-(9223372036854775807,-9223372036854775808)");
    for (options, input, output, reason) in [
        ("", "0 1\n2 2\n1\n1 1\n", "(0,1)-(2,2)", "this jump's leg at (1,1) has a blocker"),
        ("", HORSE, "1", "so the answer is that route, not 1"),
        ("", HORSE, huge, "this jump leaves the board"),
        ("", square, "53", "there are 54 shortest routes, not 53"),
        ("", square, "many", "expected `54`, found `many`"),
        ("", "0 0\n3 3\n0\n", "(0,0)-(1,2)-(3,3)", "2 routes are shortest: print their number"),
        ("", "12 16\n18 10\n", "8\n7\n", "the distance from (18,10) to (1,1) is 9, not 7"),
        ("", "12 16\n18 10\n", "8\n", "the answer has 2 lines, not 1"),
        ("", &square.repeat(2), "54\n", "case 2: wrong: the answer is missing"),
        ("", "12 16\n18 10\n", "89\n", "is 8, not 89"),
        ("-f p1443", "1 2 1 1\n", "0    1\n", "the distance from (1,1) to (1,2) is -1, not 1"),
    ] {
        check(options, input, output).says(1, reason);
    }
}

#[test]
fn tolerates_how_an_output_was_saved_unless_exact() {
    let wide = utf16("8\r\n9\r\n");
    let forms: [&[u8]; 8] = [
        b"8\r\n9\r\n",
        b"8\r9\r",
        b"8\r\r\n9\r\r\n",
        b"\xef\xbb\xbf8\n9\n",
        b"8 \t\n9 \n",
        b"8\n9",
        b"8\n9\n\n \n",
        &wide,
    ];
    for output in forms {
        check("", "12 16\n18 10\n", output).says(0, "accepted");
        check("--exact", "12 16\n18 10\n", output).says(1, "misformatted");
        let (code, words) = if output == wide { (1, "wrong answer") } else { (2, "misformatted") };
        check("--exact --protocol testlib", "12 16\n18 10\n", output).says(code, words);
    }
    let packed = gzip("8\n9\n");
    check("--exact", "12 16\n18 10\n", &packed).says(0, "accepted");
    check("--protocol testlib", "12 16\n18 10\n", &packed).says(1, "wrong answer");
    check("", "12 16\n18 10\n", &packed[..packed.len() - 3]).says(2, "cut short");
}

#[test]
fn does_not_tolerate_joined_or_split_lines() {
    for (input, output, reason) in [
        ("12 16\n18 10\n", "8 9\r\n", "lines are joined"),
        ("12 16\n18 10\n", "8\n\n9\n", "a blank line"),
        ("12 16\n18 10\n", " 8\n9\n", "a blank at the start"),
        (KNIGHT, &listing(&PATHS).replace('\n', ""), "lines are joined"),
        (&HORSE.repeat(2), &"(0,0)-(1,2)-(2,4)".repeat(2), "misformatted"),
    ] {
        check("", input, output).says(1, reason);
        check("--protocol testlib", input, output).says(2, reason);
    }
}

#[test]
fn accepts_either_landing_rule_but_not_both_at_once() {
    let (allowed, blocked) = ("2\n", "(3,4)-(1,5)-(3,6)\n");
    check("", DEPENDENT, allowed).says(0, "the output follows --landing allowed");
    check("", DEPENDENT, blocked).says(0, "the output follows --landing blocked");
    check("--landing blocked", DEPENDENT, allowed).says(1, "there is one shortest route");
    check("--landing blocked", DEPENDENT, "(3,4)-(5,5)-(3,6)").says(1, "lands on a blocker");
    check("", DEPENDENT, "3\n").says(1, "with --landing blocked the answer is");
    let mixed = [blocked, allowed, blocked].concat();
    check("", &DEPENDENT.repeat(3), mixed)
        .says(1, "case 2: wrong: this answer needs --landing allowed");
}

#[test]
fn another_answer_where_the_statement_is_silent_is_unspecified() {
    let fenced = "0 0\n5 5\n2\n1 2\n2 1\n";
    for (options, input, output) in [
        ("", NO_ROUTE, "No path from a1 to h8\n"),
        ("", NO_ROUTE, ""),
        ("", "c6 c6\nb3\nxx\n", "The shortest solution is 2 move(s).\nSolution: c6 b4 c6\n"),
        ("", "c6 c5\nc6\nxx\n", "?\n"),
        ("", "c6 c5\nb3\nb3\nxx\n", "?\n"),
        ("", "c6 c5\nxx\n", "?\n"),
        ("", "3 3\n3 3\n0\n", "1\n"),
        ("", "0 0\n1 2\n1\n0 0\n", "0\n"),
        ("", fenced, "-1\n"),
        ("--landing blocked", fenced, "99\n"),
    ] {
        let report = check(&format!("--json {options}"), input, output);
        assert_eq!((report.code, &report.json()["verdict"]), (0, &"unspecified".into()), "{input}");
    }
    check("", fenced, "99\n").says(1, "not 99");
    check("--landing allowed", fenced, "-1\n").says(1, "not -1");
    check("", "1 1\n1 1\n", "2\n2\n").says(1, "is 0, not 2");
    check("", "a1 a1\n", "To get from a1 to a1 takes 2 knight moves.\n").says(1, "is 0, not 2");
}

#[test]
fn finds_its_place_again_after_an_unspecified_answer_of_any_length() {
    let input = [KNIGHT, NO_ROUTE, NO_ROUTE, KNIGHT, NO_ROUTE].concat();
    let right = listing(&PATHS);
    for none in ["", "none\n", "no path\nfrom a1 to h8\n\n"] {
        let output = [&right, none, none, &right, none].concat();
        check("", &input, &output).says(0, "accepted: 5 cases, 3 unspecified");
        check("", &input, [&right, none, none, &listing(&PATHS[1..]), none].concat())
            .says(1, "case 4: wrong");
    }
}

#[test]
fn a_missing_open_answer_is_found_however_far_the_next_ones_look_like_it() {
    // Each has 2 routes if landing is allowed. If not, the first has none.
    let (fenced, two) = ("0 0\n3 3\n2\n1 2\n2 1\n", "0 0\n3 3\n0\n");
    for (before, after) in [(0, 2), (300, 2), (5000, 1000)] {
        let input = [&two.repeat(before), fenced, &two.repeat(after), HORSE].concat();
        let output = "2\n".repeat(before + after) + "(0,0)-(1,2)-(2,4)\n";
        check("", &input, &output).says(0, "1 unspecified");
        check("", &input, &output[2..]).says(1, "rejected");
    }
}

#[test]
fn an_output_with_a_line_for_each_case_is_paired_line_by_line() {
    let (open, two) = ("3 3\n3 3\n0\n", "0 0\n3 3\n0\n");
    let twice = "0 0\n3 3\n2\n9 9\n9 9\n";
    check("", &[open, two, open].concat(), "2\n3\n2\n").says(1, "case 2: wrong");
    check("", &[open, two, open].concat(), "2\n3\n").says(0, "2 unspecified");
    check("", &[open, twice, two].concat(), "\n2\n2\n").says(0, "3 cases, 1 unspecified\n");
    check("", &[open, two].concat(), "from 3\nto 3\nis 0\n2\n").says(0, "1 unspecified");
}

#[test]
fn a_route_with_a_line_for_each_step_is_one_answer_of_any_length() {
    let mut problem = tempfile::Builder::new().suffix(".toml").tempfile().unwrap();
    let keys = "piece = 'wazir'\nboard = '3x3'\ninput = '{from} {to}'\noutput = '{route}'";
    write!(problem, "{keys}\nno_route = '-1'\nstep = '{{x}}{{y}}'\njoin = \"\\n\"").unwrap();
    let options = format!("-f {}", problem.path().display());
    for (route, reason) in [
        ("00\n10\n11\n12\n02\n", "it has 4 moves, but the shortest has 2"),
        ("00\n02\n", "the piece has no such jump"),
        ("00\n01\n", "it ends at (0,1), not (0,2)"),
        ("-1\n", "expected `00`, found `-1`"),
    ] {
        let ran = check(&options, "0 0 0 2\n0 0 1 1\n", format!("{route}00\n10\n11\n"));
        ran.says(1, reason);
        ran.says(1, "2 cases, 1 wrong\n");
    }
}

#[test]
fn one_wrong_answer_in_megabytes_is_the_only_one_named() {
    let cases = printed("gen -f a634 -n 4000 --profile uniform", "");
    let answers = printed("solve", &cases);
    let output = [answers.as_str(), &listing(&PATHS[..1]), &answers].concat();
    let report = check("--json", &[&cases, KNIGHT, &cases].concat(), output).json();
    assert_eq!((&report["wrong"], &report["remarks"][0]["case"]), (&1.into(), &4001.into()));
}

#[test]
fn a_wrong_answer_file_or_a_bad_input_is_a_failure_of_the_judge() {
    let files = [file("12 16\n18 10\n"), file("8\n9\n"), file("8\n8\n")];
    let [input, right, wrong] = files.each_ref().map(|file| file.path());
    canter("check").args([input, right, right]).run().says(0, "accepted");
    canter("check").args([input, wrong, right]).run().says(1, "rejected");
    canter("check").args([input, right, wrong]).run().says(2, "is itself wrong");
    canter("check --protocol testlib").args([input, wrong, wrong]).run().says(3, "is itself wrong");
    canter("check --protocol testlib -f p1747").args([wrong, right]).run().says(3, "half a cell");
    canter("check - -").run().says(2, "only one of the files can be stdin");
    check("", "", "").says(0, "accepted: 0 cases");
    check("", "", "8\n").says(1, "goes on after the last answer");
}

#[test]
fn forgives_the_spacing_that_each_judge_forgives() {
    for table in ["0 3 2\n3 -1 1\n2 1 4\n", "  0  3  2\r\n  3 -1  1\r\n\t2\t1\t4"] {
        check("-f p1443", "3 3 1 1\n", table).says(0, "accepted");
        check("-f p1443 --exact", "3 3 1 1\n", table).says(1, "misformatted");
    }
    check("-f p1443", "3 3 1 1\n", "0 3 2 3 -1 1 2 1 4\n").says(1, "misformatted");
    check("-f p1443", "3 3 1 1\n", "0 3 2\n3 - 1 1\n2 1 4\n").says(1, "rejected");
    let right = listing(&PATHS);
    for output in [format!("{right}\n{right}\n"), right.repeat(2).replace('\n', " \n\n ")] {
        check("", &KNIGHT.repeat(2), &output).says(0, "accepted: 2 cases\n");
        check("--exact", &KNIGHT.repeat(2), &output).says(1, "misformatted");
    }
}

#[test]
fn an_open_answer_may_be_missing_or_longer_unless_strict() {
    let none = "The shortest solution is -1 move(s).\n";
    let two = "0 0\n3 3\n0\n";
    for (input, output, open) in [
        (format!("3 3\n3 3\n0\n{}", two.repeat(2)), "2\n2\n".to_owned(), 1),
        (format!("3 3\n3 3\n0\n{}", two.repeat(300)), "2\n".repeat(300), 1),
        (NO_ROUTE.to_owned(), format!("{none}No solution\n"), 1),
        (NO_ROUTE.repeat(64) + KNIGHT, listing(&PATHS), 64),
        (NO_ROUTE.repeat(5000) + KNIGHT, listing(&PATHS), 5000),
        (NO_ROUTE.repeat(5000) + KNIGHT, "none\n".repeat(5000) + &listing(&PATHS), 5000),
    ] {
        let report = check("--json", &input, &output).json();
        assert_eq!((&report["wrong"], &report["unspecified"]), (&0.into(), &open.into()));
        check("--strict", &input, &output).says(1, "rejected");
    }
    check("--strict", NO_ROUTE, none).says(0, "accepted");
    check("--strict", DEPENDENT, "(3,4)-(1,5)-(3,6)\n").says(1, "rejected");
}

#[test]
fn lists_the_first_hundred_wrong_answers_or_all() {
    let input = DEPENDENT.repeat(400);
    let output = "2\n".repeat(250) + &"3\n(3,4)-(1,5)-(3,6)\n".repeat(75);
    let remarks = |options| check(options, &input, &output).json()["remarks"].clone();
    let (first, all) = (remarks("--json"), remarks("--json --all"));
    assert_eq!(first.as_array().unwrap()[..], all.as_array().unwrap()[..100]);
    assert_eq!(all.as_array().unwrap().len(), 150);
    assert_eq!(all[149]["case"], 400);
    check("--all", &input, &output).says(1, "case 400: wrong: this answer needs --landing blocked");
}

#[test]
fn speaks_as_a_testlib_checker() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let [input, output, answer, result] = ["in", "out", "ans", "result"].map(path);
    std::fs::write(&input, "Sample Input\n12 16\n18 10\n").unwrap();
    for (printed, key, code, word, outcome) in [
        (None, "8\n9\n", 2, "wrong output format ", "presentation-error"),
        (Some("8\n9\n"), "8\n9\n", 0, "ok ", "accepted"),
        // Hydro takes a line of the message that starts with `status(` as an order.
        (Some("<é>\nstatus(1)\n"), "8\n9\n", 1, "wrong answer ", "wrong-answer"),
        (Some("8 9\n"), "8\n9\n", 2, "wrong output format ", "presentation-error"),
        (Some("8\n9\n"), "8\n8\n", 3, "FAIL ", "fail"),
    ] {
        printed.inspect(|text| std::fs::write(&output, text).unwrap());
        std::fs::write(&answer, key).unwrap();
        let command = "check --protocol testlib --testset tests --group 1";
        let ran = canter(command).args([&input, &output, &answer, &result]).run();
        assert!(ran.code == code && ran.stderr.starts_with(word), "{ran:?}");
        assert!(!ran.stderr.lines().any(|line| line.trim_start().starts_with("status(")));
        assert_eq!(std::fs::read_to_string(&result).unwrap(), ran.stderr[word.len()..].trim_end());

        assert_eq!(
            canter(command).args([&input, &output, &answer, &result, "-appes"]).run().code,
            code
        );
        let xml = std::fs::read_to_string(&result).unwrap();
        assert!(xml.contains(&format!("?><result outcome = \"{outcome}\">")), "{xml}");
        assert!(xml.is_ascii() && xml.matches('<').count() == 3, "{xml}");
    }
    canter("check --protocol testlib").arg(&input).run().says(3, "FAIL ");
    canter("check --protocol testlib")
        .args([&input, &output, &output, &input])
        .run()
        .says(3, "FAIL ");
}

#[test]
fn a_wrong_answer_after_an_open_case_costs_no_other() {
    let cases = printed("gen -f 07206 -n 20000 --profile uniform", "");
    for landing in ["allowed", "blocked"] {
        let answers = printed(&format!("solve --landing {landing}"), &cases);
        let mut wrong = 0;
        let spoil = |(number, line): (usize, &str)| {
            let is_spoilt = number % 50 == 0 && line != "0";
            wrong += u64::from(is_spoilt);
            format!("{}\n", if is_spoilt { "99999" } else { line })
        };
        let output: String = answers.lines().enumerate().map(spoil).collect();
        let [one, two] =
            ["-j 1", "-j 2"].map(|jobs| check(&format!("--json {jobs}"), &cases, &output));
        assert_eq!(one.json()["wrong"], wrong, "{landing}");
        assert_eq!(one.stdout, two.stdout);
    }
}

#[test]
fn an_open_answer_of_several_lines_may_go_on_after_ours() {
    let mut problem = tempfile::Builder::new().suffix(".toml").tempfile().unwrap();
    let keys = "board = '8x8'\ncases = 'eof'\ndistinct = true\ninput = '{from} {to}'";
    write!(problem, "{keys}\noutput = \"moves:\\n{{moves}}\"").unwrap();
    let options = format!("-f {}", problem.path().display());
    let input = "0 0 1 2\n3 3 3 3\n";
    check(&options, input, "moves:\n1\nmoves:\n0\nno move\n").says(0, "1 unspecified");
    check(&options, input, "moves:\n2\nmoves:\n0\nno move\n").says(1, "case 1: wrong");
}
