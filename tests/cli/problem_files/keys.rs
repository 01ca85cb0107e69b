//! What the keys of a problem file mean.

use std::fs;

use canter::Format;

use super::{on_file, solved};
use crate::harness::*;
use crate::solve::solve;

const HORSE: &str = "datasets/problems/horse-9x10.toml";
const MAZE: &str = "datasets/problems/maze.toml";

#[test]
fn each_printed_file_answers_as_its_problem_does() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("copy.toml");
    for name in Format::all().map(Format::name).filter(|&name| name != "a634") {
        fs::write(&path, printed(&format!("problems {name}"), "")).unwrap();
        for input in inputs(format!("datasets/{name}")) {
            let expected = read(input.with_extension("out"));
            solve(&["-f"]).arg(&path).arg(&input).assert().success().stdout(expected);
        }
    }
    canter("problems a634").run().refuses("no problem file can describe a634");
}

#[test]
fn the_list_has_every_name() {
    let list = canter("problems --json").run().exits(0).json();
    assert_eq!(list.as_array().unwrap().len(), 14);
    assert_eq!(list[0]["file"], serde_json::Value::Null);
    assert_eq!(list[4]["other_names"][0], "boj7562");
    for (other, name) in [("boj7562", "poj1915"), ("POJ2243", "uva439"), ("hdu1372", "uva439")] {
        assert_eq!(other.parse::<Format>().unwrap().name(), name);
    }
}

#[test]
fn each_key_does_what_the_manual_says() {
    for (file, input, expected) in [
        (
            "horse-9x10",
            "1 1\n3 5\n1\n2 2\n1 1 4 4 0\n1 1\n2 3\n1\n2 3\n",
            "(1,1)-(2,3)-(3,5)\n2\n-1\n",
        ),
        ("any-route", "a1 d4\n0\ni10 a1\n2 h10 I9\nend\n", "2: a1 b3 d4\nnone from i10\n"),
        (
            "leapers",
            "2\n4 4 3 1\n(0 0), (1 3)\n2 2 1 1 0 0 0 1",
            "Case #1: 1 with 3:1\nCase #2: impossible\n",
        ),
        ("maze", "#....S\n###墙..\nooEo#.\n......\n......\n", "-1\n"),
        ("maze", "Sooooo\n######\n#E####\n######\n######\n# the end\n", "1 1\n"),
        ("until-zeros", "3 77\n0 0 1 1\n0\n\n8 0\n0 0 1 2\n2\n1 1 2 2\n0 0\n", "77 -1\n0 1\n"),
    ] {
        assert_eq!(
            printed(&format!("solve -f datasets/problems/{file}.toml"), input),
            expected,
            "{input}"
        );
    }
}

#[test]
fn a_constant_may_stand_in_a_size_an_end_and_an_answer() {
    let file = r#"
        piece = "wazir"
        board = "{n+1}x{m - 2}"
        from = [0, "{m-3}"]
        to = ["{n}", 0]
        input = "{n} {m}"
        output = "{n} {m} {n-1} {moves-1} {route}"
        limits = { n = [0, 9], m = [3, 9] }
    "#;
    assert_eq!(solved(file, "0 3\n1 4\n"), "0 3 -1 -1 (0,0)\n1 4 0 1 (0,1)-(0,0)-(1,0)\n");
}

#[test]
fn a_bad_input_names_its_line_and_case() {
    let good = "1 1\n2 3\n0\n";
    let rows = "......\n......\n......\n";
    for (format, input, before, place, words) in [
        (HORSE, format!("{good}1 1\n10 1\n0\n"), "(1,1)-(2,3)\n", ":5:1", "from 1 to 9"),
        (HORSE, format!("1 1\n2 3\n4\n5 5\n{good}"), "", ":7:1", "m is not the number of blockers"),
        (
            HORSE,
            format!("1 1\n2 3\n0\n5 5\n{good}"),
            "(1,1)-(2,3)\n",
            ":6:1",
            "m of the case before",
        ),
        (MAZE, format!("#S.E.x\n......\n{rows}"), "", ":1:6", "`x` is not a mark"),
        (MAZE, format!("#S.E.\n......\n{rows}"), "", ":1:1", "only 5 marks"),
        (MAZE, format!("#S.E..\n.......\n{rows}"), "", ":2:7", "too long"),
        (MAZE, format!("#S.E..\n..S...\n{rows}"), "", ":2:3", "a second start"),
        (MAZE, format!("#S....\n......\n{rows}"), "", ":5:1", "no end"),
        (MAZE, format!("#S.E..\n{rows}"), "", ":4:7", "should have 5 rows, and has 4"),
        ("nakanj", "2\na1 b3\na1\nb3\n".to_owned(), "1\n", ":3:1", "no end beside it"),
        ("30283", "0 0 1 2\n".to_owned(), "", ":1:3", "the count of cases may be missing"),
        ("grasshopper", "3 101 1 1 1 1\n".to_owned(), "", ":1:3", "from 1 to 100"),
    ] {
        let Ran { stdout: answers, stderr: error, .. } =
            solve(&["-f", format]).run_on(&input).exits(2);
        assert_eq!(answers, before, "{input}");
        assert!(error.contains(place) && error.contains(words), "{input}: {error}");
    }
}

#[test]
fn a_grid_of_the_largest_board_fits() {
    let file = r#"
        board = "1000x1000"
        input = "{grid}"
        grid = { free = "·", from = "S", to = "E", spaced = true }
    "#;
    let row = "· ".repeat(999);
    let input = format!("{row}S\n{row}·\n{}E ·\n{}", &row[3..], format!("{row}·\n").repeat(997));
    assert_eq!(solved(file, &input.repeat(2)), "1\n1\n");
}

#[test]
fn a_file_is_read_as_people_save_it() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("horse.toml");
    let clean = read(HORSE);
    let windows = clean.replace('\n', "\r\n");
    for bytes in [format!("\u{feff}{windows}").into_bytes(), utf16(&windows)] {
        fs::write(&path, bytes).unwrap();
        assert_eq!(Format::load(&path).unwrap().to_toml(), Some(&*clean));
    }
    fs::write(&path, b"title = \"\xc2\xed\"").unwrap();
    solve(&["-f"]).arg(&path).run().refuses("save it as UTF-8");
}

#[test]
fn two_files_with_one_name_differ() {
    let format =
        |board| Format::from_toml("p", &format!("board = '{board}'\ninput = '{{from}} {{to}}'"));
    assert_eq!(format("8x8").unwrap(), format("8x8").unwrap());
    assert_ne!(format("8x8").unwrap(), format("8x9").unwrap());
}

#[test]
fn no_output_replaces_the_problem_file() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("horse.toml");
    fs::copy(HORSE, &path).unwrap();
    for line in ["solve", "gen -n 1"] {
        on_file(line, &path).arg("-o").arg(&path).run().refuses("it is also the input");
        assert_eq!(read(&path), read(HORSE));
    }
}

#[test]
fn a_library_error_names_no_flag() {
    let a634 = "a634".parse::<Format>().ok();
    for (format, text) in
        [(None, "1 2 3 4"), (None, "1\n1 1"), (None, "a1 a9\nxx"), (a634, "1 1\n2 2")]
    {
        let result = canter::Solver::new().format(format).solve_reader(text.as_bytes(), Vec::new());
        let Err(canter::Error::Input(error)) = result else { panic!("{text}") };
        assert!(!error.hint.unwrap().contains("-f"), "{text}");
    }
}

#[test]
fn a_first_row_of_blockers_is_no_comment_in_any_command() {
    let home = directory([("in", "######\nS.....\n..E...\n......\n......\n".repeat(2))]);
    let maze = std::path::absolute(MAZE).unwrap();
    let run = |line, stdin| on_file(line, &maze).current_dir(&home).run_on(stdin);
    assert_eq!(run("solve in", "").printed(), "1 1\n1 1\n");
    run("validate in", "").exits(0);
    run("show in --case 2", "").exits(0);
    run("check in -", "1 1 \n1 1\n").exits(0);
    run("check in -", "1 1\n3 1\n").exits(1);
}
