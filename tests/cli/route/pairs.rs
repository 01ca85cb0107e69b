//! `canter route --pairs` and `--table`

use std::fmt::Write;
use std::fs;

use canter::{Cell, Landing, Piece, Query, Size};

use crate::harness::*;

#[test]
fn each_pair_gets_a_record_with_the_chosen_columns() {
    let line = "route --board 3x3 --pairs -";
    let pairs = "0,0,1,2\nb2 a1\n";
    assert_eq!(printed(line, pairs), "from_x,from_y,to_x,to_y,moves\n0,0,1,2,1\n1,1,0,0,\n");
    assert_eq!(printed(&format!("{line} --columns moves"), pairs), "moves\n1\n\"\"\n");
    assert_eq!(
        printed(&format!("{line} --as jsonl --columns case,routes,route"), pairs),
        "{\"case\":1,\"routes\":\"1\",\"route\":[[0,0],[1,2]]}\n\
         {\"case\":2,\"routes\":\"0\",\"route\":null}\n"
    );
    assert_eq!(printed(line, ""), "from_x,from_y,to_x,to_y,moves\n");
}

#[test]
fn a_long_file_is_answered_in_order_on_any_number_of_threads() {
    const ROWS: usize = 40_000;
    let size = Size::new(20, 12);
    let blockers = [Cell::new(3, 3), Cell::new(4, 6), Cell::new(19, 11)];
    let mut random = fastrand::Rng::with_seed(1);
    let mut pairs = "note,to_x,to_y,from_x,from_y\n".to_owned();
    let mut expected = "case,moves\n".to_owned();
    for case in 1..=ROWS {
        let [from, to] = [(); 2].map(|()| Cell::new(random.u16(..20), random.u16(..12)));
        // A note with a line break in it makes some chunks start within a row.
        let note = if case % 5 == 0 { "\"a\n1,1,1,1,1\n\"" } else { "b" };
        writeln!(pairs, "{note},{},{},{},{}", to.x, to.y, from.x, from.y).unwrap();
        let query = Query::new(size, Piece::HORSE, from, to).unwrap().occupied(blockers).unwrap();
        let moves = query.landing(Landing::Blocked).moves();
        writeln!(expected, "{case},{}", moves.map_or(String::new(), |it| it.to_string())).unwrap();
    }
    let bad_line = format!(":{}:1", pairs.lines().count() + 1);
    pairs += "b,20,0,0,0\nb,0,0,0,0\n";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pairs.csv");
    fs::write(&path, &pairs).unwrap();

    let board = "--board 20x12 --piece horse --occupied 3,3 --occupied 4,6 --occupied 19,11";
    for (threads, file) in [(1, path.as_path()), (3, path.as_path()), (2, "-".as_ref())] {
        let line =
            format!("route {board} --landing blocked --columns case,moves -j {threads} --pairs");
        let Ran { stdout, stderr: message, .. } = canter(&line).arg(file).run_on(&pairs).exits(2);
        assert!(stdout == expected, "-j {threads}");
        assert!(
            message.contains("`20` is off the 20x12 board") && message.contains(&bad_line),
            "{message}"
        );
    }
}

#[test]
fn an_output_is_replaced_only_by_a_whole_answer_and_never_is_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.csv");
    let run = |pairs| {
        canter("route --board chess --columns moves --pairs - -o")
            .arg(&out)
            .write_stdin(pairs)
            .assert()
    };
    run("a1 h8\n").success().stdout("");
    run("a1 b3\na1\n").code(2);
    canter("route --board chess --pairs")
        .arg(&out)
        .arg("-o")
        .arg(&out)
        .run()
        .refuses("it is also the input");
    assert_eq!(read(&out), "moves\n6\n");
}

#[test]
fn a_row_adds_its_own_blockers_to_those_of_the_board() {
    let pairs = "from_x,from_y,to_x,to_y,blockers\n0,0,1,2,\"[[1,2]]\"\n0,0,1,2,\n0,0,1,2,[]\n\
                 0,0,7,7,\"[[2,1],[1,2]]\"\n";
    for board in ["chess", "20x20"] {
        let line =
            format!("route --board {board} --occupied 5,5 --columns blockers,moves --pairs -");
        assert_eq!(
            printed(&line, pairs),
            "blockers,moves\n\"[[5,5],[1,2]]\",\n\"[[5,5]]\",1\n\"[[5,5]]\",1\n\"[[5,5],[2,1],[1,2]]\",\n"
        );
    }
}

#[test]
fn canter_reads_its_own_records_back() {
    let columns = "--columns case,width,height,from_x,from_y,to_x,to_y,blockers,moves,routes,route";
    for (format, board) in [("a634", "chess"), ("07206", "11x11 --piece horse")] {
        let cases = printed(&format!("gen -f {format} -n 3000"), "");
        let records = printed(&format!("solve -f {format} --as csv {columns}"), &cases);
        for kernel in ["auto", "scalar"] {
            let line = format!("route --board {board} --kernel {kernel} {columns} --pairs -");
            assert!(printed(&line, &records) == records, "{line}");
        }
        canter("route --board 12x12 --pairs -").run_on(records).says(2, "the board is 12x12");
    }
}

#[test]
fn long_records_come_in_order_a_few_at_a_time() {
    let pairs = "0,0,999,0\n0,0,1,0\n".repeat(400);
    let records =
        printed("route --board 1024x1 --piece wazir --columns case,route --pairs -", &pairs);
    let shapes = records.lines().skip(1).map(|line| {
        (line.split(',').next().unwrap().parse::<usize>().unwrap(), line.matches('[').count())
    });
    assert!(shapes.eq((1..=800).map(|case| (case, [3, 1001][case % 2]))));
}

#[test]
fn a_guess_is_said_on_stderr() {
    let pairs = "route --board chess --columns moves --pairs -";
    for (line, stdin, answer, warning) in [
        (pairs, "a,b,c,d\n0,0,1,2\n", "moves\n1\n", "as from_x, from_y, to_x, to_y"),
        (pairs, "0,1,2,3\n0,0,1,2\n", "moves\n4\n1\n", "a header from pandas"),
        (pairs, "x1,x2,y1,y2\n0,1,0,2\n", "moves\n1\n", ""),
        ("route --board xiangqi --from 0,0 --to 1,2", "", "moves: 1\nroutes: 1\n", "a knight"),
        ("route --board xiangqi --piece N --from 0,0 --to 1,2", "", "moves: 1\nroutes: 1\n", ""),
        (
            "route --board 3x3 --piece n2,1;n1,1 --from 0,0 --to 1,1",
            "",
            "moves: 1\nroutes: 1\n",
            "`n1,1`",
        ),
    ] {
        let Ran { stdout, stderr, .. } = canter(line).run_on(stdin).exits(0);
        assert_eq!(stdout, answer);
        assert!(
            stderr.contains(warning) && stderr.lines().count() == usize::from(!warning.is_empty()),
            "{stderr}"
        );
    }
}

#[test]
fn gzip_members_may_be_padded_with_zeros() {
    let padded = [gzip("a1 h8\n"), vec![0; 70_000]].concat().repeat(2);
    assert_eq!(printed("route --board chess --columns moves --pairs -", padded), "moves\n6\n6\n");
}

#[test]
fn the_table_has_a_line_for_each_y() {
    assert_eq!(printed("route --board 3x3 --from 0,0 --table", ""), "0,3,2\n3,-1,1\n2,1,4\n");
    assert_eq!(
        printed("route --map - --piece 0:1 --table", ".S#.\n...#\n"),
        "1,0,-1,-1\n2,1,2,-1\n"
    );
}

#[test]
fn flags_that_do_not_go_together_are_refused() {
    for (flags, reason) in [
        ("--board 8x8 --table", "--from"),
        ("--board 8x8 --table --from 8,0", "off the 8x8 board"),
        ("--board 8x8 --table --from a1 --to a2", "cannot be used with"),
        ("--board 8x8 --table --from a1 --as csv", "cannot be used with"),
        ("--board 8x8 --pairs - --table", "cannot be used with"),
        ("--board 8x8 --pairs - --json", "cannot be used with"),
        ("--board 8x8 --from a1 --to a2 --columns moves", "need --pairs"),
        ("--map - --pairs -", "cannot both be stdin"),
    ] {
        canter(&format!("route {flags}")).run().refuses(reason);
    }
}
