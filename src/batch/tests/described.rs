//! Problems from files: the accelerator and the general reader, against the oracle and each other.

use fastrand::Rng;

use super::{assert_gives, oracle};
use crate::batch::read_cases;
use crate::batch::twins::{assert_agree, general};
use crate::board::{Cell, Landing, Size};
use crate::input::Lines;
use crate::kernel::Level;
use crate::problem::{Case, CaseNumber, Format, Pieces, Stance};

/// Files for what neither a built-in problem nor one in `datasets/problems` has.
const FILES: [&str; 5] = [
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
    let files = built_in.filter_map(Format::to_toml).chain(FILES);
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
fn the_accelerator_takes_clean_text_and_knows_its_layout() {
    let rng = &mut Rng::with_seed(5);
    let level = Level::available().next().unwrap();
    let mut served = 0;
    for format in formats() {
        let Some(mut accelerator) = format.problem().accelerator(level) else { continue };
        let (cases, text, starts) = random_test(format, 20, rng);
        let text = &text[starts[0]..];
        assert_eq!(accelerator.read(text, usize::MAX), 20, "{format}");
        let mut measured = Vec::new();
        accelerator.measure(Landing::Allowed, &mut measured);
        let found = measured.iter().map(|it| (it.from, it.to, it.moves));
        assert!(found.eq(cases.iter().map(|case| (case.from, case.to, case.moves()))), "{format}");

        assert_eq!(accelerator.read(text, 7), 7, "{format}");
        let length = starts[7] - starts[0];
        assert_eq!(accelerator.end(7), text[..length].trim_ascii_end().len(), "{format}");
        assert_eq!(accelerator.is_exact(text), accelerator.end(7) + 1 == length, "{format}");
        let crlf = String::from_utf8_lossy(text).replace('\n', "\r\n");
        assert_eq!(accelerator.read(crlf.as_bytes(), 7), 7, "{format}");
        assert!(!accelerator.is_exact(crlf.as_bytes()), "{format}");
        served += 1;
    }
    assert_eq!(served, 14);
}

#[test]
fn the_start_of_a_case_is_found_wherever_a_text_is_cut() {
    let rng = &mut Rng::with_seed(6);
    for format in formats() {
        let (_, text, starts) = random_test(format, 6, rng);
        let is_right = |end: &usize| {
            let guess = format.problem().guess_start(&mut Lines::new(&text[..*end]));
            guess.is_some_and(|guess| starts.contains(&guess))
        };
        let ends = starts[3]..starts[6];
        // Where all lines of a case look alike, nothing in the text tells.
        let lines_look_alike = ["CCC", "A grid"].iter().any(|it| format.title().starts_with(it));
        assert!(lines_look_alike || ends.clone().all(|end| is_right(&end)), "{format}");
    }
}

#[test]
fn the_route_in_an_answer_is_read_back() {
    let rng = &mut Rng::with_seed(7);
    let mut found = 0;
    for format in formats() {
        for case in (0..40).map(|_| random_case(format, rng)) {
            let answer = crate::testing::oracle::answer(&case, format.statement().asks);
            let mut text = Vec::new();
            format.problem().write_answer(&case, CaseNumber::Known(1), &answer, &mut text);
            let spaced = String::from_utf8_lossy(&text).replace(',', ", ") + "a1 (1,1)\n";
            let route = answer.routes.iter().next().map(<[Cell]>::to_vec);
            assert_eq!(format.problem().read_route(&case, &text), route, "{format}");
            assert_eq!(format.problem().read_route(&case, spaced.as_bytes()), route, "{format}");
            found += usize::from(route.is_some());
        }
    }
    assert!(found > 80);
}
