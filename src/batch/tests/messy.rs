//! Files as people save them give the clean file's answers; damaged ones, the general reader's.

use flate2::Compression;
use flate2::write::GzEncoder;
use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::batch::twins::{assert_agree, general};
use crate::input::TEXT_LIMIT;
use crate::testing::config;

const BLANKS: &[&str] = &["\t", "  ", ",", ", ", ";", "\u{a0}", "\u{3000}", "，", ") ("];
const BREAKS: &[&str] =
    &["\r\n", "\r", " \n", "\n\n\t", ")\n(", "\n\u{feff}", " # xx 1\n", "\n# 2 3\n#\r\n"];

/// `clean` with one byte in `rarity` or so written in another form, chosen by `choices`.
fn rewrite(clean: &[u8], choices: &[usize], rarity: usize) -> String {
    let mut text = String::new();
    let squares = clean[0].is_ascii_alphabetic();
    let befores = [b'\n'].into_iter().chain(clean.iter().copied());
    for ((&byte, before), &choice) in clean.iter().zip(befores).zip(choices.iter().cycle()) {
        let form = choice / rarity;
        match byte {
            _ if choice % rarity != 0 => text.push(byte.into()),
            b' ' | b'\n' if squares && form.is_multiple_of(5) => {}
            b' ' => text += BLANKS[form % BLANKS.len()],
            b'\n' => text += BREAKS[form % BREAKS.len()],
            b'a'..=b'z' => text.push(byte.to_ascii_uppercase().into()),
            _ if before.is_ascii_whitespace() && !form.is_multiple_of(3) => {
                text += ["+", "0", "+000"][form / 3 % 3];
                text.push(byte.into());
            }
            _ => text.push(char::from_u32(u32::from(byte) + 0xfee0).unwrap()),
        }
    }
    text
}

/// By `encoding`, from 0: UTF-16 in either order, gzip members of UTF-16 or of UTF-8, zstd
/// frames, or for any larger number plain UTF-8.
fn encode(text: &str, encoding: u8) -> Vec<u8> {
    let utf16 = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    match encoding {
        0 => utf16().flat_map(u16::to_le_bytes).collect(),
        1 => utf16().flat_map(u16::to_be_bytes).collect(),
        2 => encode(text, 0).chunks(301).flat_map(gzip).collect(),
        3 => text.as_bytes().chunks(500).flat_map(gzip).collect(),
        #[cfg(feature = "zstd")]
        4 => text
            .as_bytes()
            .chunks(500)
            .flat_map(|part| zstd::encode_all(part, 1).unwrap())
            .collect(),
        _ => text.into(),
    }
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn ways() -> impl Strategy<Value = (usize, usize)> {
    (1..4usize, prop_oneof![5..100usize, 100..5000usize])
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn mixed_forms(
        (format, landing, cases) in file(40),
        (choices, rarity) in (vec(0..1_000_000usize, 997), select(&[1, 3, 30, 300])),
        head in select(&["", "\u{feff}", "Sample Input\n", "# a\n\n样例输入 #1\r\n"]),
        tail in select(&["", "\x1a", "\0\0\0", "# the end", "\x1a\r\n"]),
        (encoding, way) in (0..12u8, ways()),
    ) {
        let clean = text(format, &cases);
        let text = format!("{head}{}{tail}", rewrite(clean.trim_ascii_end(), &choices, rarity));
        assert_gives(&encode(&text, encoding), (format, landing), way, &oracle(format, landing, &cases));
    }
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn one_damaged_byte(
        (format, landing, cases) in file(12),
        (at, edit) in (any::<Index>(), 0..3),
        byte in prop_oneof![select(b" \n\r\t,#+-0129ahixX\0\x1a"), any::<u8>()],
        way in ways(),
    ) {
        let mut text = text(format, &cases);
        let whole = text.repeat(2);
        let at = at.index(text.len());
        match edit {
            0 => text[at] = byte,
            1 => text.insert(at, byte),
            _ => drop(text.remove(at)),
        }
        text.splice(..0, whole);
        assert_gives(&text, (format, landing), way, &general(&text, format, landing));
    }
}

proptest! {
    #![proptest_config(config(300))]

    /// What the fuzz target asks, on words that nearly make cases.
    #[test]
    fn any_words(format in select(simple_formats()), text in "([0-3] ?|10 |[aH][18]|xx?|[\n\r,#]){0,200}", (threads, chunk) in ways()) {
        assert_agree(text.as_bytes(), format, Landing::Allowed, threads, chunk);
    }
}

/// Found by fuzzing: how much came out of a damaged member depended on the size of the reads.
#[test]
fn a_damaged_gzip_member() {
    let (first, second) =
        (gzip(b"12 16\n18 10\n"), gzip(include_bytes!("../../../datasets/p1747/all-cells.in")));
    for at in (10..second.len()).step_by(7) {
        let mut text = [&first[..], &second].concat();
        text[first.len() + at] ^= 0x55;
        assert_agree(&text, format("p1747"), Landing::Allowed, 1, 20);
    }
}

/// Found by fuzzing: a read of a byte or two lost the end of the last character.
#[test]
fn utf16_that_ends_within_a_character() {
    let mut text = encode("0 0\n1 2\n0\n3 3", 0);
    text.push(b'4');
    for chunk in 1..8 {
        assert_agree(&text, format("07206"), Landing::Allowed, 1, chunk);
    }
}

#[test]
fn the_limit_on_text_is_the_same_for_any_chunks() {
    let rules = (format("07206"), Landing::Allowed);
    for (extra, fits) in [(0, true), (100, false)] {
        let blanks = "\n".repeat(TEXT_LIMIT - 10 + extra);
        let comment = "#".repeat(TEXT_LIMIT + extra);
        for text in [
            format!("0 0\n1 2\n0\n0 0\n{blanks}1 2\n0\n"),
            format!("0 0\n1 2\n0\n{comment}\n0 0\n1 2\n0\n"),
        ] {
            let expected = general(text.as_bytes(), rules.0, rules.1);
            assert_eq!(expected.0, "(0,0)-(1,2)\n".repeat(1 + usize::from(fits)));
            assert_eq!(expected.1.is_ok(), fits);
            assert_gives(text.as_bytes(), rules, (2, 50_000), &expected);
        }
    }
}
