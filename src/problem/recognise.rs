//! What an input's first lines say: which are titles, and what its format is.

use super::format::Format;
use super::notation::Notation;
use super::opening::Opening;
use super::statement::Framing;
use crate::error::FormatHint;
use crate::input::{Reader, Stop};

/// The one format that fits `opening`, or else what to do.
pub(crate) fn recognise(opening: &Opening) -> Result<Format, FormatHint> {
    only_fit(opening).ok_or_else(|| {
        if opening.has_count() {
            let counted = Format::all().filter(|&format| is_counted(format));
            FormatHint::CountOrFormat(counted.map(Format::name).collect())
        } else {
            FormatHint::Unrecognised(Format::names())
        }
    })
}

/// What may be the cause if the first cases before `reader` are invalid when read as `format`,
/// which was `named` or else recognised.
pub(crate) fn doubt_format(reader: &Reader<'_>, format: Format, named: bool) -> Option<FormatHint> {
    let opening = Opening::new(reader);
    let reads = |other: &Format| {
        let mut reader = reader.rewound(reader.at());
        let mut case = other.statement().blank_case();
        (0..other.statement().group).all(|_| other.problem().read(&mut reader, &mut case).is_ok())
    };
    // A problem file is often a built-in problem with a change, and looks like it.
    let is_built_in = || Format::all().any(|known| known == format);
    let other = only_fit(&opening).filter(|&other| other != format && is_built_in());
    let first_line = words_on_first_line(format);
    if !named {
        Some(FormatHint::TakenFor(format.name()))
    } else if let Some(other) = other.filter(reads) {
        Some(FormatHint::LooksLike(other.name()))
    } else if is_counted(format) {
        let found = [opening.line(0).len(), opening.line(1).len()];
        let starts_as_case = found[0] == first_line && (found[0] > 1 || found[1] != first_line);
        starts_as_case.then_some(FormatHint::CountMissing)
    } else {
        (opening.has_count() && first_line != 1).then_some(FormatHint::CountUnwanted(format.name()))
    }
}

fn only_fit(opening: &Opening) -> Option<Format> {
    let mut fitting = Format::all().filter(|format| format.fits(opening));
    fitting.next().filter(|_| fitting.next().is_none())
}

fn is_counted(format: Format) -> bool {
    format.statement().framing == Framing::Counted
}

/// How many words the first line of a case has.
fn words_on_first_line(format: Format) -> usize {
    let mut text = Vec::new();
    format.problem().write(&format.statement().blank_case(), &mut text);
    Opening::new(&Reader::new(&text, 0, true)).line(0).len()
}

/// Skips the line before `reader` if it is a title, and says whether it was.
///
/// A title has three letters in a row or a letter outside ASCII, and does not start as a case
/// of `format` does.
pub(crate) fn skip_title(reader: &mut Reader<'_>, format: Option<Format>) -> Result<bool, Stop> {
    let squares = format.map(|format| format.statement().notation == Notation::Squares);
    let end = reader.within_limit("a title or a word", |reader| {
        if format.map_or(Ok(false), |format| format.problem().claims(reader))? {
            return Ok(None);
        }
        let lexer = &reader.lexer;
        // A damaged first case is no title, or the rest of it would be misread.
        let starts_as = match lexer.clone().start_of_word()? {
            // A problem's name, such as a634.
            [b'a'..=b'h', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9'] => None,
            [b'a'..=b'h', b'0'..=b'9', ..] => Some(true),
            [b'0'..=b'9', ..] | [b'+' | b'-', b'0'..=b'9', ..] => Some(false),
            _ => None,
        };
        if starts_as.is_some_and(|is_square| squares.is_none_or(|squares| squares == is_square)) {
            return Ok(None);
        }
        lexer.line_end().map(|end| is_title(&lexer.text[lexer.at..end]).then_some(end))
    })?;
    let Some(end) = end else { return Ok(false) };
    if format.map_or(Ok(false), |format| starts_case(reader, format))? {
        return Ok(false);
    }
    reader.lexer.at = end;
    reader.done = end;
    Ok(true)
}

/// Does a whole case of `format` come next? A problem file may put any words on its first line.
fn starts_case(reader: &Reader<'_>, format: Format) -> Result<bool, Stop> {
    let mut case = format.statement().blank_case();
    match reader.clone().case(|reader| format.problem().read(reader, &mut case)) {
        Err(Stop::More) => Err(Stop::More),
        read => Ok(read.is_ok()),
    }
}

fn is_title(line: &[u8]) -> bool {
    let line = line.split(|&byte| byte == b'#').next().unwrap_or(line);
    // A first case with something before it, such as a label or a blank of another encoding.
    if let [.., b'a'..=b'h' | 0x80..=0xff, b'1'..=b'8', b' ', b'a'..=b'h', b'1'..=b'8'] =
        line.trim_ascii_end()
    {
        return false;
    }
    let foreign = |character: char| !character.is_ascii() && character.is_alphabetic();
    // What is not UTF-8 is taken for letters in GBK or Big5.
    line.windows(3).any(|three| three.iter().all(u8::is_ascii_alphabetic))
        || str::from_utf8(line).map_or(true, |line| line.chars().any(foreign))
}
