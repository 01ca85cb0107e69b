//! `canter route`

use std::io::Read;
use std::process::{Command, Stdio};

use serde_json::json;

use super::json;
use crate::harness::*;

#[test]
fn the_answer_is_the_distance_the_count_and_the_first_paths() {
    let line = "route --board 4x4 --piece knight --from 0,0 --to 3,3";
    assert_eq!(printed(line, ""), "moves: 2\nroutes: 2\n");
    assert_eq!(
        printed(&format!("{line} --paths 1"), ""),
        "moves: 2\nroutes: 2\n(0,0)-(1,2)-(3,3)\n"
    );
    let paths = [[[0, 0], [1, 2], [3, 3]], [[0, 0], [2, 1], [3, 3]]];
    assert_eq!(
        json(&format!("{line} --paths 9"), ""),
        json!({ "moves": 2, "routes": "2", "landing": "blocked", "paths": paths })
    );
}

#[test]
fn no_route_is_an_answer_too() {
    let line = "route --board 3x3 --from 0,0 --to 1,1 --paths 1";
    assert_eq!(printed(line, ""), "moves: none\nroutes: 0\n");
    assert_eq!(
        json(line, ""),
        json!({ "moves": null, "routes": "0", "landing": "blocked", "paths": [] })
    );
}

#[test]
fn a_count_is_exact_past_128_bits() {
    // 140 choose 70
    let answer = json("route --board 71x71 --piece wazir --from 0,0 --to 70,70", "");
    assert_eq!(answer["routes"], "93820969697840041204785894580506297666600");
}

#[test]
fn only_a_piece_with_legs_lands_on_others_unless_told() {
    let moves = |rest| {
        let line = format!("route --board xiangqi --from 0,0 --to 1,2 --occupied 1,2 {rest}");
        json(&line, "")["moves"].as_u64()
    };
    assert_eq!(moves("--piece horse"), Some(1));
    assert_eq!(moves("--piece nN --landing blocked"), None);
    assert_eq!(moves("--piece knight"), None);
    assert_eq!(moves("--piece N --landing allowed"), Some(1));
}

#[test]
fn a_list_of_jumps_is_taken_as_it_is() {
    let line = "route --board 9x1 --piece -2,0";
    assert_eq!(json(&format!("{line} --from 8,0 --to 0,0"), "")["moves"], 4);
    assert_eq!(json(&format!("{line} --from 0,0 --to 8,0"), "")["routes"], "0");
}

#[test]
fn flags_add_to_a_map_and_move_its_ends() {
    let (line, map) = ("route --map - --piece wazir --paths 1", "S#E\n...\n...\n");
    assert_eq!(printed(line, map), "moves: 4\nroutes: 1\n(0,0)-(0,1)-(1,1)-(2,1)-(2,0)\n");
    assert_eq!(json(&format!("{line} --occupied 1,1"), map)["moves"], 6);
    assert_eq!(json(&format!("{line} --from 2,2"), map)["moves"], 2);
}

#[test]
fn a_refusal_says_what_is_allowed() {
    for (rest, reason) in [
        ("--board 1025x5", "from 1x1 to 1024x1024"),
        ("--board 0x5", "from 1x1 to 1024x1024"),
        ("--board 99999x5", "from 1x1 to 1024x1024"),
        ("--board go", "`chess` or `xiangqi`"),
        ("--board 9x1", "(1,1) is off the 9x1 board, where x is from 0 to 8 and y from 0 to 0"),
        ("--board chess --occupied 8,0", "x is from 0 to 7"),
        ("--board chess --occupied -1,0", "each from 0"),
        ("--board chess --piece rook", "knight, horse, elephant"),
        ("--board chess --map -", "--board is 8x8, and the map is 2x2"),
        ("--map no-such-map", "cannot read no-such-map"),
    ] {
        canter(&format!("route --from 0,0 --to 1,1 {rest}")).run_on("..\n..\n").refuses(reason);
    }
    canter("route --map -").run_on("S.\n..\n").refuses("the map has no `E`");
    canter("route --map -").run_on("S.\n.?\n").refuses("<stdin>:2:2: `?` is not a cell");
    canter("route --map -").run_on(" ".repeat(29 << 20)).refuses("in 28 MiB");
}

#[test]
fn paths_stream_until_the_reader_leaves() {
    for json in [None, Some("--json")] {
        let mut child = Command::new(CANTER)
            .args("route --board 99x99 --from 0,0 --to 98,98 --paths 4000000000".split(' '))
            .args(json)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100_000]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    }
}
