//! Cells, sizes, landing rules, jumps and pieces as text.

use std::fmt;
use std::str::FromStr;

use super::{Cell, Jump, Landing, Piece, Size};

/// A text is not a [`Cell`], [`Size`], [`Landing`], [`Jump`] or [`Count`](crate::Count). The
/// message says what is allowed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{rule}")]
pub struct ParseError {
    rule: &'static str,
}

impl ParseError {
    pub(crate) const fn new(rule: &'static str) -> Self {
        Self { rule }
    }
}

/// Reads `X,Y`, in brackets or not, or a square of the chessboard.
///
/// ```
/// use canter::Cell;
///
/// for text in ["2,5", "(2, 5)", "c6"] {
///     assert_eq!(text.parse(), Ok(Cell::new(2, 5)));
/// }
/// ```
impl FromStr for Cell {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.trim();
        let numbers = || two_numbers(text.trim_matches(['(', ')']), &[',']).map(Self::from);
        Self::from_square_name(text.as_bytes()).or_else(numbers).ok_or(ParseError::new(
            "a cell is X,Y, each from 0 and below the board's side (1024 at most), or a square \
             from a1 to h8",
        ))
    }
}

/// Reads `WxH`, `chess` or `xiangqi`.
///
/// ```
/// assert_eq!("9x10".parse(), Ok(canter::Size::XIANGQI));
/// ```
impl FromStr for Size {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.trim().to_lowercase().as_str() {
            "chess" => Ok(Self::CHESS),
            "xiangqi" => Ok(Self::XIANGQI),
            text => two_numbers(text, &['x', '×']).map(Self::from).ok_or(ParseError::new(
                "a board is WxH, from 1x1 to 1024x1024, or `chess` or `xiangqi`",
            )),
        }
    }
}

/// Reads `allowed` or `blocked`.
impl FromStr for Landing {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let rule = Self::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(text.trim()));
        rule.ok_or(ParseError::new("a landing rule is `allowed` or `blocked`"))
    }
}

/// Reads `DX,DY`, with `n` before it if the jump has a leg.
impl FromStr for Jump {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match Self::list(text).map_err(ParseError::new)?[..] {
            [jump] => Ok(jump),
            _ => Err(ParseError::new(MALFORMED_JUMP)),
        }
    }
}

impl Jump {
    /// The jumps of a piece that is written as a list, in its order.
    pub(crate) fn list(text: &str) -> Result<Vec<Self>, &'static str> {
        Ok(marked_jumps(text)?.into_iter().map(|(_, jump)| jump).collect())
    }
}

/// `DX,DY`, with `n` before it if the jump has a leg.
impl fmt::Display for Jump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (dx, dy) = self.step;
        write!(f, "{}{dx},{dy}", if self.leg.is_some() { "n" } else { "" })
    }
}

fn two_numbers(text: &str, between: &[char]) -> Option<(u16, u16)> {
    let (first, second) = text.split_once(between)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

const MALFORMED_JUMP: &str = "a jump is two whole numbers, each within 32767 of 0";

/// The short and the long side of a leap, which is made in every direction.
type Leap = (i16, i16);

/// Each of Betza's letters, and its leaps.
const LETTERS: &[(char, &[Leap])] = &[
    ('W', &[(0, 1)]),
    ('F', &[(1, 1)]),
    ('D', &[(0, 2)]),
    ('N', &[(1, 2)]),
    ('A', &[(2, 2)]),
    ('H', &[(0, 3)]),
    ('C', &[(1, 3)]),
    ('Z', &[(2, 3)]),
    ('G', &[(3, 3)]),
    ('K', &[(0, 1), (1, 1)]),
];

/// A text is not a [`Piece`]. The message says what is allowed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{reason}; a piece is a name ({}), Betza letters ({}; nD, nN and nA have legs), the two \
     sides of a leap such as `1:3`, or a list of jumps such as `1,2 -2,1`, with `n` before each that has a leg",
    Piece::NAMED.map(|named| named.0).join(", "),
    Vec::from_iter(LETTERS.iter().map(|letter| letter.0.to_string())).join(", ")
)]
pub struct ParsePieceError {
    reason: &'static str,
}

/// Reads a name, Betza letters, the two sides of a leap, or a list of jumps.
///
/// ```
/// use canter::{Jump, Piece};
///
/// assert_eq!("horse".parse(), Ok(Piece::HORSE));
/// assert_eq!("nN".parse(), Ok(Piece::HORSE));
/// assert_eq!("1:2".parse(), Ok(Piece::KNIGHT));
/// assert_eq!("1,2 n-2,1".parse(), Ok(Piece::new([Jump::new(1, 2), Jump::with_leg(-2, 1)])));
/// assert!("rook".parse::<Piece>().is_err());
/// ```
impl FromStr for Piece {
    type Err = ParsePieceError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let named = Self::NAMED.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        let piece = match named {
            Some((_, piece)) => Ok(piece),
            None if text.contains(':') => sides(text),
            None if text.contains(',') => Jump::list(text).map(Self::new),
            None => betza(text),
        };
        piece.map_err(|reason| ParsePieceError { reason })
    }
}

/// The piece's name, or else the list of its jumps.
impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::NAMED.iter().find(|(_, piece)| piece == self) {
            Some((name, _)) => f.pad(name),
            None => f.pad(&Vec::from_iter(self.jumps().iter().map(Jump::to_string)).join(" ")),
        }
    }
}

impl Piece {
    /// The jumps of `text`, a piece, whose `n` does nothing: they pass over no cell.
    #[cfg(feature = "cli")]
    pub(crate) fn idle_legs(text: &str) -> impl Iterator<Item = Jump> {
        let jumps = marked_jumps(text).into_iter().flatten();
        jumps.filter_map(|(has_n, jump)| (has_n && jump.leg.is_none()).then_some(jump))
    }

    /// The piece that makes the jump (`p`, `q`), turned and mirrored in every way.
    pub(crate) fn leaper(p: u16, q: u16) -> Self {
        let leap = (p.cast_signed(), q.cast_signed());
        Self::new(every_way(&[leap], false).filter(|jump| jump.step != (0, 0)))
    }
}

/// The reflections and rotations of `leaps`. Some may come twice.
fn every_way(leaps: &[Leap], legs: bool) -> impl Iterator<Item = Jump> {
    let steps = leaps.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
    let steps = steps.flat_map(|(x, y)| [(x, y), (x, -y), (-x, y), (-x, -y)]);
    steps.map(move |(dx, dy)| Jump::with_leg_if(legs, dx, dy))
}

/// Reads `P:Q`.
fn sides(text: &str) -> Result<Piece, &'static str> {
    match two_numbers(text, &[':']) {
        Some((0, 0)) => Err("the leap 0:0 goes nowhere"),
        Some((p, q)) if i16::try_from(p.max(q)).is_ok() => Ok(Piece::leaper(p, q)),
        _ => Err("the sides of a leap are two whole numbers, from 0 to 32767"),
    }
}

/// Reads one or more of the [`LETTERS`], with `n` before each that has legs.
fn betza(mut text: &str) -> Result<Piece, &'static str> {
    let mut jumps = Vec::new();
    loop {
        let (legs, rest) = text.strip_prefix('n').map_or((false, text), |rest| (true, rest));
        let known = LETTERS.iter().find(|(letter, _)| rest.starts_with(*letter));
        let &(letter, leaps) = known.ok_or("unknown piece")?;
        text = &rest[1..];
        if text.starts_with(letter) {
            return Err("a doubled letter is a rider, which is no leaper");
        }
        // A shorter leap passes over no cell, and a longer one over two.
        if legs && leaps.iter().any(|&(_, long)| long != 2) {
            return Err("only D, N and A have one leg to bar");
        }
        jumps.extend(every_way(leaps, legs));
        if text.is_empty() {
            return Ok(Piece::new(jumps));
        }
    }
}

/// Reads a list of one jump or more, and says of each whether an `n` stands before it.
fn marked_jumps(text: &str) -> Result<Vec<(bool, Jump)>, &'static str> {
    let text = text.replace('n', " n ");
    let is_separator = |c: char| c.is_whitespace() || ",;()[]".contains(c);
    let mut words = text.split(is_separator).filter(|word| !word.is_empty()).peekable();
    let mut jumps = Vec::new();
    while words.peek().is_some() || jumps.is_empty() {
        let has_n = words.next_if_eq(&"n").is_some();
        let mut number = || words.next().and_then(|word| word.parse().ok()).ok_or(MALFORMED_JUMP);
        match (number()?, number()?) {
            (0, 0) => return Err("the jump 0,0 goes nowhere"),
            (dx, dy) => jumps.push((has_n, Jump::with_leg_if(has_n, dx, dy))),
        }
    }
    Ok(jumps)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn piece(text: &str) -> Piece {
        text.parse().unwrap()
    }

    #[test]
    fn names_letters_and_lists_agree() {
        assert_eq!(piece("Knight"), Piece::KNIGHT);
        assert_eq!(piece("NA"), Piece::new([Piece::KNIGHT.jumps(), Piece::ALFIL.jumps()].concat()));
        for same in [
            ["elephant", "nA", "n2,2 n2,-2 n-2,2 n-2,-2"],
            ["wazir", "W", "(0, 1), (1, 0), (0, -1), (-1, 0), n(0, 1)"],
            ["king", "K", "FW"],
            ["knight", "NnN", "1,2;2,1;-1,2;-2,1;1,-2;2,-1;-1,-2;-2,-1;n1,2"],
            ["dabbaba", "0:2", " 2 : 0 "],
            ["giraffe", "1:4", "4:1"],
            ["ferz", "F", "1:1"],
            ["alfil", "A", "2:2"],
            ["camel", "3:1", "C"],
            ["camel", "C", "1,3 3,1 -1,3 -3,1 1,-3 3,-1 -1,-3 -3,-1"],
            ["zebra", "Z", "2,3 3,2 -2,3 -3,2 2,-3 3,-2 -2,-3 -3,-2"],
        ] {
            assert!(same.iter().all(|text| piece(text) == piece(same[0])), "{same:?}");
        }
    }

    #[test]
    fn what_is_printed_reads_back() {
        fn reads_back<T: FromStr + fmt::Display + PartialEq>(value: T, text: &str) {
            assert_eq!(value.to_string(), text);
            assert!(text.parse().is_ok_and(|read: T| read == value), "{text}");
        }
        reads_back(Cell::new(0, 999), "(0,999)");
        reads_back(Size::XIANGQI, "9x10");
        reads_back(Landing::Blocked, "blocked");
        reads_back(Jump::with_leg(-2, 1), "n-2,1");
        reads_back(piece("nA"), "elephant");
        reads_back(piece("1,2 n-2,1"), "n-2,1 1,2");
        assert!(["i1", "a9", "1", "-1,0", ""].iter().all(|text| text.parse::<Cell>().is_err()));
        assert!("1,2 2,1".parse::<Jump>().is_err());
    }

    #[test]
    fn n_gives_legs_to_the_next_letter_alone() {
        let legs = |text| Vec::from_iter(piece(text).jumps().iter().filter_map(|jump| jump.leg));
        assert_eq!(legs("nAN"), [(-1, -1), (-1, 1), (1, -1), (1, 1)]);
        assert_eq!(legs("WnD"), [(-1, 0), (0, -1), (0, 1), (1, 0)]);
    }

    #[test]
    fn what_is_no_leaper_is_refused() {
        let texts = ["", "n", "NN", "nC", "nW", "R", "fN", "N2", "é", ",", "1,", "1,2,3", "0,0"];
        for text in texts
            .into_iter()
            .chain(["1,x", "1,99999", "1,2 n", "1.5,2", "0:0", "1:", "-1:2", "1:40000"])
        {
            let message = text.parse::<Piece>().unwrap_err().to_string();
            assert!(message.contains("knight, horse") && message.contains("W, F"), "{message}");
        }
    }
}
