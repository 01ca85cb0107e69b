//! `canter show`, and the pictures of `canter route`.

use serde_json::json;

use super::json;
use crate::harness::*;

fn first_lines(text: &str, count: usize) -> Vec<&str> {
    text.lines().take(count).collect()
}

#[test]
fn a_chessboard_has_its_first_rank_at_the_bottom() {
    let picture = printed("show", "a1 b3\nb1\nxx\n");
    let lines = first_lines(&picture, 9);
    assert_eq!(lines[0], "      a   b   c   d   e   f   g   h");
    assert!(lines[6].starts_with("  3   2  [E]") && lines[8].starts_with("  1  [S]  # "));
}

#[test]
fn a_judge_of_numbers_has_x_downward_from_its_own_origin() {
    assert_eq!(
        first_lines(&printed("show -f p1443", "2 3 1 1"), 3),
        ["    y=1   2   3", "x=1  [S]  .   .", "  2   .   .   1"]
    );
    let search = &json("show -f p1443", "2 3 1 1")["searches"][0];
    assert_eq!((&search["from"], &search["to"]), (&json!([1, 1]), &json!(null)));
    assert_eq!(search["distances"], json!([[0, null, null], [null, null, 1]]));
}

#[test]
fn a_leg_that_barred_a_jump_is_told_from_a_blocker_that_did_not() {
    let picture = printed("route --map - --piece horse --show", "S#..\n....\n....\n#..E\n");
    assert!(picture.contains("\ny=0  [S] x") && picture.contains("\n  3  #"), "{picture}");
    assert!(picture.contains("x (1,0) bars (0,0)-(2,1), which costs a route\n"));
    let picture = printed("route --map - --piece horse --show", "S#.\n...\n.E.\n");
    assert!(picture.contains("x (1,0) bars (0,0)-(2,1)\n"), "{picture}");
}

#[test]
fn the_landing_rule_and_the_case_are_chosen() {
    let cases = "0 0\n0 0\n0\n0 0\n1 2\n1\n1 2\n";
    let moves = |rest| json(&format!("show {rest}"), cases)["searches"][0]["moves"].as_u64();
    assert_eq!(moves(""), Some(0));
    assert_eq!(moves("--case 2"), Some(1));
    assert_eq!(moves("--case 2 --landing blocked"), None);
    canter("show --case 3").run_on(cases).refuses("<stdin> has 2 cases");
    canter("show").run().refuses("<stdin> has 0 cases");
}

#[test]
fn each_horse_of_p1747_has_its_picture() {
    for line in ["show datasets/p1747/sample.in", "show datasets/p1747/sample.in --svg -"] {
        let picture = printed(line, "");
        assert!(picture.contains("(12,16) to (1,1): 8 moves"));
        assert!(picture.contains("(18,10) to (1,1): 9 moves"));
    }
}

#[test]
fn colour_adds_nothing_to_the_characters() {
    let line = "show datasets/07206/sample.in";
    let coloured = canter(line).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").run().printed();
    let plain = printed(line, "");
    assert!(coloured.contains('\x1b') && !plain.contains('\x1b'));
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
}

#[test]
fn many_routes_are_one_graph() {
    let line = "show datasets/07206/count-858.in";
    let jumps = json(line, "")["searches"][0]["jumps"].as_array().unwrap().len();
    let svg = printed(&format!("{line} --svg -"), "");
    let graph = Vec::from_iter(svg.lines().filter(|line| line.contains("stroke-linecap")));
    assert!(graph.len() == 1 && graph[0].matches('L').count() == jumps && jumps < 858);
}

#[test]
fn pictures_of_the_largest_board_are_bounded() {
    let line = "route --board 1000x1000 --from 500,500 --to 999,0";
    let text = printed(&format!("{line} --show"), "");
    assert!(text.len() < 20_000 && text.contains("a part of the 1000x1000 board"));
    assert_eq!(text.matches("[S]").count(), 2, "on the board and in the key");
    assert!(printed(&format!("{line} --svg -"), "").len() < 2 << 20);
}

#[test]
fn a_picture_goes_to_its_file_but_never_over_the_input() {
    let home = directory([("in", "a1 b3\n")]);
    canter("show in --svg out").current_dir(&home).assert().success();
    assert_eq!(home.read("out"), printed("show --svg -", "a1 b3\n"));
    let warning = canter("show in --svg out.jpg").current_dir(&home).run().exits(0).stderr;
    assert!(warning.contains("out.jpg will hold SVG, not JPG"));
    canter("show in --svg in").current_dir(&home).run().refuses("it is also the input");
    assert_eq!(home.read("in"), "a1 b3\n");
}

#[test]
fn the_readme_has_the_picture_that_is_drawn_today() {
    let line = "route --map datasets/maps/wall.txt --piece horse --landing blocked --svg";
    let drawn = printed(&format!("{line} -"), "");
    let kept = include_str!("../../../docs/img/routes.svg");
    assert!(drawn.lines().eq(kept.lines()), "run `canter {line} docs/img/routes.svg`");
}
