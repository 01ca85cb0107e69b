//! What is said of a problem file that cannot work.

use std::fs;

use canter::Format;

use super::on_file;
use crate::harness::*;

const START: &str = "board = \"8x8\"\ninput = \"{from} {to}\"\n";

/// A right file, and then `lines` from line 3 on.
fn with(lines: &str) -> String {
    format!("{START}{lines}\n")
}

/// A file with this `input` on line 2, and the limits of its `n` on line 3.
fn reading(input: &str) -> String {
    format!("board = \"{{n}}x8\"\ninput = \"{input}\"\nlimits.n = [1, 8]\n")
}

/// Each file is refused at that line, with that text marked and those words in the message.
#[track_caller]
fn assert_refused(files: &[(String, u64, &str, &str)]) {
    for (file, line, marked, words) in files {
        let error = Format::from_toml("my.toml", file).expect_err(file);
        assert_eq!((error.line, &error.excerpt[error.mark.clone()]), (*line, *marked), "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_mistake_in_a_file_is_marked() {
    assert_refused(&[
        (with("peice = \"horse\""), 3, "peice", "unknown key"),
        (with("piece = \"hose\""), 3, "\"hose\"", "knight, horse"),
        (with("piece = horse"), 3, "horse", "in quotes"),
        (with("origin = 2"), 3, "2", "0 or 1"),
        (with("to = [1, 1]"), 3, "[1, 1]", "given twice"),
        (with("from = [8, 0]"), 3, "[8, 0]", "off the board"),
        (with("until = \"0\""), 3, "\"0\"", "eof"),
        (with("output = \"{move}\""), 3, "{move}", "{moves}"),
        (with("output = \"{moves\""), 3, "{moves", "no partner"),
        (with("no_route = \"{route}\""), 3, "{route}", "no value"),
        (with("step = \"{x}\""), 3, "\"{x}\"", "lacks a coordinate"),
        (with("[limits]\nno_route = \"-1\""), 4, "no_route", "move it up"),
        (with("[limits]\nm = [0, 3]"), 4, "[0, 3]", "does not read"),
        (with("[limits]\ncases = [1, 3]"), 4, "[1, 3]", "\"count\""),
        (with("[grid]\nfree = \"..\""), 4, ".", "given twice"),
        (reading("{n} {from}"), 2, "\"{n} {from}\"", "nothing gives `to`"),
        (reading("{n} {k} {from} {to}"), 2, "{k}", "no limits"),
        (reading("{n} {from} {to} {n}"), 2, "{n}", "given twice"),
        (reading("{n} {from}-{to}"), 2, "{from}", "touches"),
        (reading("{n} {from} {to} {blockers*2}"), 2, "{blockers*2}", "inline"),
        (reading("{n} {from} {to}\\n{blockers*m}"), 2, "{blockers*m}", "no count"),
        (reading("{n}\\n{grid}"), 2, "{grid}", "[grid]"),
        (reading("{n} {from} {to}").replace("1, 8", "1, 1025"), 3, "[1, 1025]", "1 to 1024"),
        (reading("{n} {from} {to}").replace("1, 8", "9, 8"), 3, "[9, 8]", "least, most"),
        (START.replace("8x8", "8 by 8"), 1, "\"8 by 8\"", "9x10"),
        (START.replace("board", "title"), 1, "", "`board` is missing"),
    ]);
}

#[test]
fn a_mistake_in_a_constant_or_a_fixed_end_is_marked() {
    let ending = |to: &str| format!("{}to = {to}", reading("{n} {from}"));
    assert_refused(&[
        (ending("['{n}', 0]"), 4, "['{n}', 0]", "off the board"),
        (ending("['{n-9}', 0]"), 4, "['{n-9}', 0]", "off the board"),
        (ending("[0, '{n-1}']"), 4, "'{n-1}'", "not this coordinate's side"),
        (ending("['n', 0]"), 4, "'n'", "{n-1}"),
        (ending("[0, 0]").replace("{n}x", "{n-1}x"), 3, "[1, 8]", "1-1 is out of range"),
        (with("output = '{routes+1}'"), 3, "{routes+1}", "cannot have a constant"),
        (with("output = '{moves*2}'"), 3, "{moves*2}", "not known"),
    ]);
}

#[test]
fn a_mistake_in_the_names_of_jumps_or_in_ties_is_marked() {
    let naming = |names: &str| with(&format!("jump_names = {names}\npiece = '0,1 1,0'"));
    let printing = |names: &str| naming(names) + "output = '{jumps}'\njoin = ''";
    assert_refused(&[
        (printing("['R']"), 3, "['R']", "1 name, and `piece` has 2 jumps"),
        (printing("['R', 'R']"), 3, "'R'", "two jumps are named"),
        (printing("['R', 'D D']"), 3, "'D D'", "one word"),
        (printing("['R', 'RR']"), 3, "['R', 'RR']", "could be read as `R`"),
        (printing("['R', 'D']").replace("1,0", "0,1"), 4, "'0,1 0,1'", "listed twice"),
        (printing("['R', 'D']").replace("0,1 1,0", "wazir"), 3, "['R', 'D']", "does not list"),
        (naming("['R', 'D']"), 3, "['R', 'D']", "no answer has a route"),
        (with("output = '{jumps}'"), 1, "", "`jump_names` is missing"),
        (with("ties = 'first'"), 3, "'first'", "no route for `ties`"),
        (with("ties = 'last'"), 3, "'last'", r#""any" or "first""#),
    ]);
}

#[test]
fn a_border_that_cannot_hold_is_marked() {
    let walled = |lines: &str| {
        let grid = "grid.border = true\ngrid.blocker = '#'\ngrid.free = '.'";
        format!("board = '5x5'\ninput = \"{{from}}\\n{{grid}}\"\n{grid}\n{lines}")
    };
    assert_refused(&[
        (walled("to = [4, 2]"), 6, "[4, 2]", "on the border"),
        (walled("piece = 'horse'"), 3, "true", "may land on the border"),
        (walled("").replace("5x5", "5x2"), 3, "true", "no cell inside"),
        (walled("").replace("blocker", "to"), 3, "true", "no mark"),
        (walled("output = '{table}'"), 6, "'{table}'", "no_route"),
    ]);
}

#[test]
fn text_that_would_not_be_read_back_is_refused() {
    let until = |line: &str| with(&format!("until = '{line}'\ncases = 'eof'"));
    let word = |word: &str| reading(&format!("{{n}} {{from}} {{to}} {word}"));
    assert_refused(&[
        (until("#"), 3, "'#'", "no word"),
        (until("()"), 3, "'()'", "no word"),
        (with(r#"output = "{moves}\r{routes}""#), 3, r"\r", "carriage return"),
        (with(r#"no_route = "\uFEFF""#), 3, r#""\uFEFF""#, "BOM"),
        (with(r#"join = "\r""#), 3, r"\r", "carriage return"),
        (reading(r"{n} {from} {to};\n{grid}") + "grid.free = '.;'", 2, ";", "start the grid"),
        (word("１"), 2, "１", "cannot be a word"),
        (word("a1b2"), 2, "a1b2", "cannot be a word"),
        (word(r"\uFEFF"), 2, r#""{n} {from} {to} \uFEFF""#, "cannot be a word"),
        (word(r"\u0000"), 2, r#""{n} {from} {to} \u0000""#, "cannot be a word"),
        (word("{blockers*64 inline}"), 1, r#""{n}x8""#, "take 65 cells"),
    ]);
}

#[test]
fn what_no_file_can_say_is_named() {
    assert_refused(&[
        (reading("{n} {from} {to} {to}"), 2, "{to}", "cannot describe several starts or ends"),
        (reading("{n} {from} {to*n}"), 2, r#""{n} {from} {to*n}""#, "several starts or ends"),
        (with("to = [[0, 0], [1, 1]]"), 3, "[[0, 0], [1, 1]]", "several starts or ends"),
        (with("origin = -4"), 3, "-4", "below 0"),
        (with("from = [-1, 0]"), 3, "[-1, 0]", "below 0"),
        (with("limits.x = [-9, 9]"), 3, "[-9, 9]", "below 0"),
        (with("piece = 'nZ'"), 3, "'nZ'", "two legs"),
        (with("legs = 2"), 3, "legs", "two legs"),
        (with("piece = 'Rook'"), 3, "'Rook'", "slides"),
        (with("[grid]\ncost = '123'"), 4, "cost", "different costs"),
        (START.replace("8x8", "{x}x8x8"), 1, r#""{x}x8x8""#, "three dimensions"),
        (reading("{n}").replace("x8", "x{n+1}"), 1, r#""{n}x{n+1}""#, "differ by a constant"),
    ]);
}

#[test]
fn a_problem_with_no_valid_case_is_refused_by_every_command() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("none.toml");
    for (file, hint) in [
        (START.replace("8x8", "2x2") + "distinct = true", "without `no_route`"),
        (START.replace("\"{from}", "\"END\\n{from}") + "cases = 'eof'\nuntil = 'end'", "`until`"),
    ] {
        fs::write(&path, file).unwrap();
        for command in ["solve", "gen -n 1", "validate"] {
            let error = on_file(command, &path).run().exits(2).stderr;
            assert!(error.contains("none.toml:1:9") && error.contains(hint), "{error}");
        }
    }
}
