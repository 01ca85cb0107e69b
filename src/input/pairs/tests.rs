use fastrand::Rng;

use super::{RowReader, Rows, Top, plain};
use crate::board::{Cell, Size};
use crate::input::{Reader, Stop};
use crate::kernel::{Level, Simd, dispatch};

/// The pairs of `text` on a board of 30×20, or the line that is wrong and why.
fn read(text: &str) -> Result<Vec<(Cell, Cell)>, (usize, String)> {
    read_rows(text).map(|rows| rows.pairs)
}

fn read_rows(text: &str) -> Result<Rows, (usize, String)> {
    let describe = |stop| match stop {
        Stop::Invalid(it) => (text[..it.span.start].matches('\n').count() + 1, it.message),
        Stop::More => panic!("{text:?} is whole"),
    };
    let mut reader = Reader::new(text.as_bytes(), 0, true);
    let top = Top::read(&mut reader).map_err(describe)?;
    let mut rows = Rows::default();
    RowReader::new(top, Size::new(30, 20), Level::best())
        .read(text.as_bytes(), &mut reader.done, true, &mut rows, usize::MAX)
        .map_err(describe)?;
    Ok(rows)
}

#[test]
fn a_file_gives_the_same_pairs_however_it_was_saved() {
    let expected = [((0, 1), (7, 3)), ((4, 5), (2, 0))].map(|(a, b)| (a.into(), b.into()));
    for text in [
        "0,1,7,3\n4,5,2,0\n",
        "0 1  7\t3\r\n\r\n,,,\r\n4;5;2;0",
        "(0, 1) (7, 3) # a comment\r\"4\",\"5\",+2,00\r\x1a",
        "a2,h4\nE6 C1\n",
        "0.0,1.0,7.0,3.0\n4.000e+00 5.000e+00 2.000e+00 0.000e+00\n",
        "0,0;1,0;7,0;3,0\n\u{feff}４，５，２，０\n",
        "My pairs\n\nx0,y0,x1,y1\n0,1,7,3\n4,5,2,0\n",
        "X1,x2,y1,y2\n0,7,1,3\n4,2,5,0\n",
        "\"from_x\" \"from_y\" \"to_x\" \"to_y\"\n\"17\" 0 1 7 3\n\"a b\" 4 5 2 0\n",
        "from_x,from_y,to_x,to_y\n1,0,1,7,3\n2,4,5,2,0\nfrom_x,from_y,to_x,to_y\n",
        "version 1\n0\ta b.map\t30\t20\t0\t1\t7\t3\t7.8\nversion 1\n1\ta.map\t30\t20\t4\t5\t2\t0\t5\n",
        "version 1.0\r\n0 a.map 30 20 0 1 7 3 7.82\r\n1 a.map 30 20 4 5 2 0 5.83\r\n",
        "version 1\n0,1,7,3\n4,5,2,0\n",
        "2025 pairs,,,\n,,,\nfrom_x,from_y,to_x,to_y\n0,1,7,3\nfrom_x,from_y,to_x,to_y\n4 5 2 0\n",
        "TO_Y;To X;from-y;\"From_X\"\n3;7;1;0\n0;2;5;4\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n",
        ",from_x,from_y,to_x,to_y\n0,0,1,7,3\n1,4,5,2,0\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n",
        ",0,1,2,3\n0,0,1,7,3\n1,4,5,2,0\n",
        "name,from_x,from_y,to_x,to_y,note\n#1,0,1,7,3,\"a, \"\"b\"\"\n5,5,5,5,5\"\n,4,5,2,0\n",
        "   from_x  from_y  to_x  to_y\n0       0       1     7     3\n1       4       5     2     0\n",
        "# from_x from_y to_x to_y\n0 1 7 3\n4 5 2 0\n",
        "id\tto\tfrom\n1\th4\ta2\n2\t(2, 0)\t4,5\n",
    ] {
        assert_eq!(read(text).as_deref(), Ok(&expected[..]), "{text:?}");
    }
    for text in ["", "\n\n", "# nothing\n", "from_x,from_y,to_x,to_y"] {
        assert_eq!(read(text), Ok(Vec::new()), "{text:?}");
    }
}

#[test]
fn each_row_has_its_own_blockers_however_they_were_written() {
    let expected = [(1, 2), (3, 4), (29, 5), (1, 2)].map(Cell::from);
    for list in [
        "[[1,2],[3,4],[29,5],[1,2]]",
        "[[1, 2], [3, 4], [29, 5], [1, 2]]",
        "[[1,2],[3,4],(29.0, 5.0),[1,2]]",
        "[[ 1  2]\n [ 3  4]\n [29  5]\n [ 1  2]]",
    ] {
        let rows = format!("\"{list}\",30,0,1,7,3,\n[],30,0,1,7,3,2\n,30,0,1,7,3,2\n").repeat(2);
        let rows = read_rows(&format!("blockers,width,x1,y1,x2,y2,moves\n{rows}")).unwrap();
        let lists = Vec::from_iter((0..rows.pairs.len()).map(|row| rows.blockers(row)));
        assert_eq!(lists, [&expected[..], &[], &[]].repeat(2), "{list}");
    }
}

#[test]
fn a_list_of_any_length_is_read_as_the_careful_reader_reads_it() {
    let mut random = Rng::with_seed(1);
    for len in (1..20).cycle().take(600) {
        let cells = Vec::from_iter((0..len).map(|_| (random.u16(..11), random.u16(..11))));
        let mut list = format!("{cells:?}").replace('(', "[").replace(')', "]").replace(' ', "");
        if random.bool() {
            let at = random.usize(..list.len());
            list.replace_range(at..=at, random.choice(["", "9", ",", "]", ":", "x"]).unwrap());
        }
        // A blank before a number makes the row not plain.
        let [plain, careful] = ["", " "].map(|blank| {
            let text =
                format!("x1,y1,x2,y2,blockers\n0,1,7,{blank}3,\"{list}\"{}", "\n".repeat(40));
            read_rows(&text).map(|rows| rows.blockers(0).to_vec())
        });
        assert_eq!(plain, careful, "{list}");
    }
}

#[test]
fn a_bad_row_is_named_with_its_cause() {
    let header = "from_x,from_y,to_x,to_y,note\n";
    let listing = |list| format!("x1,y1,x2,y2,blockers\n0,1,7,3,\"{list}\"\n{}", "\n".repeat(20));
    for (text, line, message) in [
        ("0,1,7\n", 1, "this row has 3 values"),
        ("0,1,7,3\n0,0,1,7,3\n", 2, "this row has 5 values"),
        ("0,1,7,3\n0,1,7,20\n0,1,7,3\n0,1,7,3\n", 2, "`20` is off the 30x20 board"),
        ("0,1,-7,3\n", 1, "`-7` is off the 30x20 board"),
        ("0,1,7.5,3\n0,1,7,3\n", 1, "`7.5` is not a whole number"),
        ("0,1,x,3\n", 1, "`x` is not a whole number"),
        ("0;1;1,000;3\n", 1, "`1,000` is not a whole number"),
        ("n/a,1,7,3\n0,1,7,3\n", 1, "`n/a` is not a whole number"),
        ("0,1,7,3\n#N/A,1,7,3\n", 2, "`#N/A` is not a whole number"),
        (&format!("{header}#DIV/0!,1,7,3,a\n"), 2, "`#DIV/0!` is not a whole number"),
        ("a1,i9\n", 1, "`i9` is not a square"),
        ("0,1,7,3\nthe end of it all\n", 2, "this row has 5 values"),
        ("moves\n", 1, "this is no header, and no pair follows"),
        ("from_x,from_y,to_x,y\n", 1, "the header has no column `to_y`"),
        ("from_x,from_y,to_x,to_y,to_x\n", 1, "the header names `to_x` twice"),
        (&format!("{header}0,,7,3,4\n"), 2, "from_y is empty"),
        (&format!("{header}0,1,7,3,4,5\n"), 2, "this row has 6 fields"),
        (&format!("{header}0,1,7,3,\"a\n4,5,2,0,b\n"), 2, "a quote in this row is not closed"),
        ("x1,y1,x2,y2\n0,1,7,3,4\n4,5,2,0,4\n", 2, "this row has 5 fields"),
        ("x1,y1,x2,y2,blockers,Blockers\n", 1, "the header names `blockers` twice"),
        (
            "height,x1,y1,x2,y2\n30,0,1,7,3\n",
            2,
            "this row's height is `30`, and the board is 30x20",
        ),
        (&listing("[[1,2],[3,20]]"), 2, "the blocker `3,20` is off the 30x20 board"),
        (&listing("[[1,2],[3,4,5]]"), 2, "`3,4,5` is not a blocker"),
        (&listing("[[1,:],[3,4]]"), 2, "`1,:` is not a blocker"),
        (&listing("[[1 2] ... [3 4]]"), 2, "` ... ` is not a blocker"),
        (&listing("[[1,2],[3,4"), 2, "a bracket of the blockers is not closed"),
        (&"1".repeat(2 << 20), 1, "a row takes more than 1 MiB of text"),
    ] {
        assert_eq!(read(text), Err((line, message.to_owned())), "{text:.80}");
    }
}

#[test]
fn every_kernel_takes_just_the_plain_rows() {
    let mut random = Rng::with_seed(1);
    let mut plain_rows = 0;
    for level in Level::available().collect::<Vec<_>>().into_iter().cycle().take(20_000) {
        let numbers = [(); 4].map(|()| (random.u16(..1024) >> random.u16(..10)).to_string());
        let mut text = (numbers.join(",") + &"\n12,345,6,78".repeat(3)).into_bytes();
        for _ in 0..random.usize(..3) {
            text.insert(random.usize(..16), random.choice(*b"09,\n\r/:; \xb0").unwrap());
        }
        let end = text.iter().position(|byte| b"\r\n".contains(byte)).unwrap();
        let number = |field: &[u8]| {
            let is_short = field.len() <= 4 && field.iter().all(u8::is_ascii_digit);
            str::from_utf8(field).ok().filter(|_| is_short)?.parse().ok()
        };
        let numbers: Option<Vec<u16>> = text[..end].split(|&it| it == b',').map(number).collect();
        let len = end + 1 + usize::from(text[end..].starts_with(b"\r\n"));
        let expected = numbers.and_then(|numbers| Some((numbers.try_into().ok()?, len)));
        let read = dispatch!(level, simd => plain::numbers(simd.line(), &text, b',')).and_then(
            |(numbers, len)| Some((numbers, text.len() - plain::line_end(&text[len..])?.len())),
        );
        assert_eq!(read, expected, "{}", text.escape_ascii());
        plain_rows += usize::from(expected.is_some());
    }
    assert!((8000..16_000).contains(&plain_rows));
}
