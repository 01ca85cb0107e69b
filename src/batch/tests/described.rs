//! Problems from files: the plain readers and the general reader, against the oracle and each other.

use fastrand::Rng;

use super::{assert_gives, format, oracle, text};
use crate::batch::twins::{assert_agree, eager, general};
use crate::batch::{Blocks, Input, read_cases};
use crate::board::answer::Wants;
use crate::board::{Cell, Landing, Size};
use crate::input::Lines;
use crate::kernel::Level;
use crate::problem::record::{Records, Syntax};
use crate::problem::{Case, Format, Pieces, Stance, Statement};
use crate::testing::oracle::answer;

/// Files for what neither a built-in problem nor one in `datasets/problems` has.
const FILES: &[&str] = &[
    // A counted list in brackets, with its count first; numbers in some answers, and twice.
    r#"piece = "horse"
       board = "9x10"
       origin = 1
       input = "{m} ({to}) ({from})\n{blockers*m}"
       output = "Case {case}: {moves} of {case}"
       no_route = "-"
       limits = { m = [0, 40] }"#,
    // A list on a board that is too large for the lanes, where a blocker only bars legs.
    r#"piece = "horse"
       board = "13x17"
       input = "[{from}]; {m} {blockers*m inline} {to}"
       output = "{from} to {to}: {route}"
       no_route = "none"
       limits = { m = [0, 70] }"#,
    // Rows of more than a vector, with many marks, of which some are blanks elsewhere, and some
    // alike in their low four bits.
    r##"piece = "K"
       board = "{r}x{c}"
       input = "{r} {c}\n{grid}"
       output = "{route}"
       no_route = "-1"
       limits = { r = [2, 90], c = [57, 90] }
       grid = { free = ".,0n", blocker = "#~(3", from = "Ss", to = "E" }"##,
    // Spaced rows of more than a vector, and ends that may be on blockers.
    r#"piece = "camel"
       board = "{r}x{c}"
       input = "{r} {c}\n{grid}\n{from} {to}"
       output = "{r}x{c} {moves}"
       no_route = "-1"
       limits = { r = [4, 40], c = [10, 40] }
       grid = { free = "0", blocker = "1", spaced = true }"#,
    // Marks of one to four bytes, which share first bytes and last ones, and a full-width comma.
    r#"piece = "wazir"
       board = "{r}x{c}"
       input = "{r} {c}\n{grid}"
       no_route = "-1"
       limits = { r = [2, 40], c = [25, 40] }
       grid = { free = "□·，.", blocker = "■🌲á", from = "马", to = "E" }"#,
    // Small grids of many sizes, in one board of the lanes; all that a search can find.
    r##"piece = "horse"
       landing = "blocked"
       board = "{r}x{c}"
       input = "{r} {c}\n{grid}"
       output = "{r} {c} {routes} {route}"
       no_route = "-1"
       limits = { r = [2, 11], c = [2, 11] }
       grid = { free = ".", blocker = "#", from = "S", to = "E" }"##,
    // Lists likewise, with a route between fixed texts.
    r#"board = "{r}x{c}"
       input = "{r} {c} {from} {to}\n{m}\n{blockers*m}"
       output = "Case {case}: <{route}>"
       no_route = "-1"
       limits = { r = [1, 8], c = [1, 16], m = [0, 20] }"#,
    // Distances to a corner that are not rings.
    r#"piece = "wazir"
       board = "9x12"
       to = [0, 0]
       input = "{from}""#,
    // Rings, but for starts that a grid marks, which a block keeps in another form.
    r#"title = "A grid with no blockers"
       piece = "king"
       board = "4x6"
       to = [0, 0]
       input = "{grid}"
       grid = { free = ".", from = "K" }"#,
    // Numbers of cases in a table's cells, which come to fill their columns and then overflow.
    r#"board = "3x3"
       input = "{from}"
       output = "{table}"
       no_route = "<{case}>"
       column_width = 4"#,
    // Constants in the size, in a fixed end and in the answer; jumps in an order of their own.
    r#"piece = "n2,1 n1,2 n-1,2 n1,-2 n-2,-1 0,-1"
       jump_names = ["a", "ab", "b", "c", "d", "e"]
       board = "{n+1}x{m-2}"
       to = ["{n-1}", "{m-3}"]
       input = "{n} {m} {from} {blockers*3 inline}"
       output = "{moves-1} {n-5} {m} {jumps} {route}"
       no_route = "{m+1}"
       limits = { n = [0, 9], m = [4, 12] }"#,
    // The size comes last, and the number of blockers is fixed.
    r#"board = "{n}x7"
       input = "{to} {from}\n{blockers*2}\n{n}"
       no_route = "no"
       limits.n = [1, 9]"#,
    r#"board = "{r}x{c}"
       origin = 1
       cases = "count"
       input = "BOARD {r} {c}\n{grid}\n{from}\n"
       output = "{table}\n"
       no_route = "out of reach"
       limits = { r = [1, 6], c = [1, 6] }
       grid = { free = "0", blocker = "1,", spaced = true }"#,
    // A promise that many cases break, and a last line that starts as many cases do.
    r#"piece = "camel"
       board = "6x6"
       cases = "eof"
       until = "0 0 0 0"
       distinct = true
       input = "{from} {to}"
       output = "{route}""#,
    r#"board = "7x5"
       from = [3, 2]
       input = "{to}"
       output = "YES"
       no_route = "NO""#,
];

fn formats() -> impl Iterator<Item = Format> {
    // The oracle would take too long on the largest boards; `datasets` has answers for those.
    let built_in = Format::all().filter(|format| format.statement().sizes.least().area() <= 400);
    let paths = std::fs::read_dir("datasets/problems").unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension() == Some("toml".as_ref()));
    let files = built_in.filter_map(Format::to_toml).chain(FILES.iter().copied());
    let parsed = files.map(|text| Format::from_toml(text.lines().next().unwrap(), text).unwrap());
    parsed.chain(paths.map(|path| Format::load(path).unwrap()))
}

/// A valid case of `format`, on one of its smaller boards.
fn random_case(format: Format, rng: &mut Rng) -> Case {
    let statement = format.statement();
    let mut case = statement.blank_case();
    loop {
        let (least, most) = (statement.sizes.least(), statement.sizes.most());
        let width = rng.u16(least.width..=most.width.min(least.width + 11));
        let height = rng.u16(least.height..=most.height.min(least.height + 11));
        let size = Size::new(width, if statement.sizes.square { width } else { height });
        case.board.set_size(size);
        if let Pieces::Leapers(p, q) = &statement.pieces {
            case.set_leap([rng.u16(p.clone()), rng.u16(q.clone())]);
        }
        case.numbers = statement.spare_numbers.iter().map(|it| rng.u64(it.clone())).collect();
        let most =
            (*statement.blockers.end()).min(size.area() / 3).max(*statement.blockers.start());
        let count = rng.usize(*statement.blockers.start()..=most);
        let mut cell = || size.cell(rng.usize(..size.area()));
        case.from = cell();
        case.to = cell();
        statement.pin_ends(&mut case);
        let mut blockers: Vec<Cell> = (0..count).map(|_| cell()).collect();
        if statement.grid.is_some() {
            blockers.retain(|&cell| cell != case.from && cell != case.to);
            blockers.sort();
            blockers.dedup();
            case.marks = (0..size.area()).map(|_| rng.u8(..)).collect();
        }
        *case.board.blockers_mut() = blockers;
        let has_route = statement.no_route != Stance::Excluded || case.moves().is_some();
        if has_route && (case.from != case.to || statement.same_ends != Stance::Excluded) {
            return case;
        }
    }
}

/// Some cases, their text as a test has it, and where each case starts and the last one ends.
fn random_test(format: Format, count: usize, rng: &mut Rng) -> (Vec<Case>, Vec<u8>, Vec<usize>) {
    let cases: Vec<_> = (0..count).map(|_| random_case(format, rng)).collect();
    let mut text = format.statement().heading(count as u64);
    let mut starts = vec![text.len()];
    for case in &cases {
        format.problem().write(case, &mut text);
        starts.push(text.len());
    }
    text.extend(format.statement().footing());
    (cases, text, starts)
}

#[test]
fn every_way_gives_the_oracles_answers() {
    let rng = &mut Rng::with_seed(1);
    for format in formats() {
        for (count, threads, chunk) in [(4, 1, 1), (9, 2, 23), (60, 3, 150), (530, 2, 100_000)] {
            let (cases, text, _) = random_test(format, count, rng);
            let expected = oracle(format, Landing::Allowed, &cases);
            assert_eq!(general(&text, format, Landing::Allowed), expected, "{format}");
            assert_gives(&text, (format, Landing::Allowed), (threads, chunk), &expected);
        }
    }
}

#[test]
fn a_case_is_written_as_it_was_read() {
    let rng = &mut Rng::with_seed(2);
    for format in formats() {
        let (_, text, starts) = random_test(format, 30, rng);
        let mut written = Vec::new();
        for case in read_cases(b"test", &text, format).unwrap() {
            format.problem().write(&case, &mut written);
        }
        assert_eq!(written, text[starts[0]..starts[30]], "{format}");
    }
}

#[test]
fn messy_text_gives_the_same_answers() {
    let rng = &mut Rng::with_seed(3);
    for format in formats() {
        let (cases, text, _) = random_test(format, 12, rng);
        let expected = oracle(format, Landing::Allowed, &cases);
        let text = String::from_utf8(text).unwrap();
        for messy in [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', " \n\n\t").replace(' ', "\u{3000} "),
            text.replace('\n', " # a remark\n# and another\n"),
            format!("\u{feff}Input for a trial\n{}", text.trim_end()),
        ] {
            assert_gives(messy.as_bytes(), (format, Landing::Allowed), (2, 90), &expected);
        }
    }
}

#[test]
fn damaged_text_gets_what_the_general_reader_says() {
    let rng = &mut Rng::with_seed(4);
    for format in formats() {
        for _ in 0..60 {
            let (_, mut text, _) = random_test(format, 5, rng);
            let at = rng.usize(..text.len());
            let byte = rng.choice(*b"0019 \n\n\r,#ax-:/\xb0").unwrap();
            match rng.u8(..3) {
                0 => text[at] = byte,
                1 => text.insert(at, byte),
                _ => drop(text.remove(at)),
            }
            assert_agree(&text, format, Landing::Allowed, 1, rng.usize(1..400));
        }
    }
}

#[test]
fn a_promised_route_is_searched_for_unless_the_board_always_has_one() {
    // The knight cannot reach the middle of 3×3, and the other piece cannot go back.
    for (piece, side, has_route) in
        [("knight", 5, true), ("knight", 3, false), ("1,0 0,1", 5, false)]
    {
        let file = format!("piece = '{piece}'\nboard = '{side}x{side}'\ninput = '{{from}} {{to}}'");
        let format = Format::from_toml("test", &file).unwrap();
        assert_eq!(format.statement().is_connected(), has_route, "{file}");
        let (blocks, text) = (&mut Blocks::new(format, Level::best()), b"1 1 0 0\n".repeat(20));
        assert_eq!(blocks.read_plain(&text, 3).0, 3);
        assert_eq!(blocks.valid_len(&text), has_route.then_some(24), "{file}");
    }
}

#[test]
fn a_plain_reader_takes_clean_text_and_knows_its_layout() {
    let rng = &mut Rng::with_seed(5);
    let mut unserved = 0;
    for (format, level) in formats().zip(Level::available().collect::<Vec<_>>().into_iter().cycle())
    {
        let (_, text, starts) = random_test(format, 20, rng);
        let text = &text[starts[0]..];
        let blocks = &mut Blocks::new(format, level);
        let (cases, end) = blocks.read_plain(text, 7);
        if cases == 0 {
            unserved += 1;
            continue;
        }
        let length = starts[7] - starts[0];
        let words = text[..length].trim_ascii_end();
        assert_eq!((cases, end), (7, words.strip_suffix(b")").unwrap_or(words).len()), "{format}");
        // The tokeniser, which serves one size, vouches for no brackets; and no reader for a border.
        let Statement { sizes, inside, .. } = format.statement();
        let is_vouched =
            !(text.contains(&b')') && sizes.least() == sizes.most()) && inside.is_none();
        assert_eq!(blocks.valid_len(text), is_vouched.then_some(length), "{format}");
        let crlf = String::from_utf8_lossy(text).replace('\n', "\r\n");
        assert_eq!(blocks.read_plain(crlf.as_bytes(), 7).0, 7, "{format}");
        assert_eq!(blocks.valid_len(crlf.as_bytes()), None, "{format}");
    }
    // A late size, and a fixed word.
    assert_eq!(unserved, 2);
}

/// Each list of columns takes its own reader, search and fragments.
#[test]
fn records_tell_what_the_oracle_finds() {
    let rng = &mut Rng::with_seed(8);
    let lists = [
        "from_x,from_y,to_x,to_y,moves",
        "case,moves,routes",
        "case,route",
        "width,height,blockers,to_y",
    ];
    let levels = &mut Level::available().collect::<Vec<_>>().into_iter().cycle();
    for format in formats().chain([format("a634")]).filter(|it| !it.statement().asks.table) {
        let (cases, text, _) = random_test(format, 100, rng);
        let answers = Vec::from_iter(cases.iter().map(|it| answer(it, Wants::COUNT_AND_FIRST)));
        for (list, syntax) in lists.into_iter().zip(Syntax::ALL.into_iter().cycle()) {
            let records = Records::new(syntax, &list.parse().unwrap(), 1);
            let mut expected = Vec::new();
            for (number, (case, answer)) in (1..).zip(cases.iter().zip(&answers)) {
                records.template.write(case, number, answer, &mut expected);
            }
            let solver = eager(format, Landing::Allowed, levels.next().unwrap(), 2, 5000);
            let input = Input::open(b"test", Box::new(&text[..]), Some(format)).unwrap();
            let mut found = Vec::new();
            solver.write_records(input, &records, &mut found, &|_| ()).unwrap();
            assert_eq!(str::from_utf8(&found), str::from_utf8(&expected), "{format}: {list}");
        }
    }
}

/// Holds every way through the engine to the answers `expected`.
fn assert_answers(file: &str, text: &str, expected: &str) {
    let format = Format::from_toml("file", file).unwrap();
    assert_eq!(general(text.as_bytes(), format, Landing::Blocked).0, expected);
    assert_agree(text.as_bytes(), format, Landing::Blocked, 1, 4096);
}

#[test]
fn listed_blockers_count_where_the_limits_allow_none() {
    let file = r#"piece = "wazir"
                  board = "3x3"
                  to = [0, 0]
                  input = "{from} {m}\n{blockers*m}"
                  limits = { m = [0, 0] }"#;
    assert_answers(file, "0 2 0\n0 2 1\n0 1\n0 2 0\n", "2\n4\n2\n");
}

#[test]
fn the_last_line_is_no_grid_whatever_its_marks() {
    for (line, text) in [("END", "E.D\nEND\n"), ("ED", "E.D\n(ED\n")] {
        let file = format!(
            r#"piece = "wazir"
               board = "1x3"
               cases = "eof"
               until = "{line}"
               input = "{{grid}}"
               no_route = "-1"
               grid = {{ free = ".", blocker = "N(", from = "E", to = "D" }}"#
        );
        assert_answers(&file, text, "2\n");
    }
}

#[test]
fn what_stands_in_for_a_wide_mark_is_no_mark_and_nor_is_a_part_of_one() {
    let file = r#"piece = "wazir"
                  board = "1x3"
                  input = "{grid}"
                  no_route = "-1"
                  grid = { free = "□", blocker = "■", from = "S", to = "终" }"#;
    assert_answers(file, "S□终\nS■终\n", "2\n-1\n");
    let format = Format::from_toml("file", file).unwrap();
    for mark in [&b"\x01"[..], b"\x02", b"\xe2\x96", b"\xe2\x96\xa1\xa1", b"\xe2\x96\xa2"] {
        let text = [b"S", mark, "终\n".as_bytes()].concat();
        assert!(general(&text, format, Landing::Blocked).1.is_err());
        assert_agree(&text, format, Landing::Blocked, 1, 4096);
    }
}

#[test]
fn a_cell_of_a_table_that_has_no_route_counts_none() {
    let file = r#"board = "1x2"
                  input = "{from}"
                  output = "{table}"
                  no_route = "{case}:{routes}""#;
    assert_answers(file, "0 0\n0 1\n", "0 1:0\n2:0 0\n");
}

#[test]
fn a_board_of_squares_may_have_far_more_ranks_than_there_are_letters() {
    let file = r#"board = "3x200"
                  cells = "squares"
                  input = "{from} {to}"
                  output = "{route}"
                  step = "{x}{y}""#;
    assert_answers(file, "a1 b3\na200 c199\n", "a1-b3\na200-c199\n");
}

/// The rows give up on a corridor that fills the board, and a queue takes over.
#[test]
fn a_long_corridor_is_followed_to_its_end() {
    let format = Format::load("datasets/problems/cses1193.toml").unwrap();
    let mut case = format.statement().blank_case();
    for side in [9, 41, 75] {
        let size = Size::new(side, side);
        let is_wall =
            |&Cell { x, y }: &Cell| x % 2 == 1 && y != [side - 1, 0][usize::from(x / 2 % 2)];
        case.board.set_size(size);
        *case.board.blockers_mut() = size.cells().filter(is_wall).collect();
        case.to = Cell::new(side - 1, side - 1);
        let cases = [case.clone()];
        let expected = oracle(format, Landing::Allowed, &cases);
        assert_gives(&text(format, &cases), (format, Landing::Allowed), (1, 100_000), &expected);
    }
}

#[test]
fn the_start_of_a_case_is_found_wherever_a_text_is_cut() {
    let rng = &mut Rng::with_seed(6);
    for format in formats() {
        let (_, text, starts) = random_test(format, 6, rng);
        let is_right = |end: &usize| {
            let guess = format.guess_start(&mut Lines::new(&text[..*end]));
            guess.is_some_and(|guess| starts.contains(&guess))
        };
        let mut ends = starts[3]..starts[6];
        // Where all lines of a case look alike, nothing in the text tells.
        let lines_look_alike = ["CCC", "A grid"].iter().any(|it| format.title().starts_with(it));
        assert!(lines_look_alike || ends.all(|end| is_right(&end)), "{format}");
    }
}

#[test]
fn the_route_in_an_answer_is_read_back() {
    let rng = &mut Rng::with_seed(7);
    let mut found = 0;
    for format in formats() {
        for case in (0..40).map(|_| random_case(format, rng)) {
            let answer = answer(&case, format.statement().asks);
            let mut text = Vec::new();
            format.problem().write_answer(&case, 1, &answer, &mut text);
            let spaced = String::from_utf8_lossy(&text).replace(',', ", ") + "a1 (1,1)\n";
            let route = answer.routes.iter().next().map(<[Cell]>::to_vec);
            assert_eq!(format.problem().read_route(&case, &text), route, "{format}");
            assert_eq!(format.problem().read_route(&case, spaced.as_bytes()), route, "{format}");
            found += usize::from(route.is_some());
        }
    }
    assert!(found > 80);
}
