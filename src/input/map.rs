//! A board drawn as text: a line for each y from 0, and in it a character for each x.

use crate::board::{Board, Cell, Landing, Piece, Size};
use crate::text::{escape, escape_start, plural};

/// What a map says.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Map {
    pub board: Board,
    pub from: Option<Cell>,
    pub to: Option<Cell>,
}

/// Where a text is not a map, and why: see [`Board::from_map`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {message}")]
#[non_exhaustive]
pub struct MapError {
    /// The line, from 1.
    pub line: usize,
    /// The column, in characters from 1.
    pub column: usize,
    /// What is wrong. It is safe to print: control characters are escaped.
    pub message: String,
}

impl Board {
    /// The board that `text` draws, with a line for each y from 0, and in it a cell for each x.
    ///
    /// | kind of map | free | a blocker |
    /// |---|---|---|
    /// | marks | `.`, `S`, `E` | `#`, `x` |
    /// | numbers, with blanks or commas between them or not | `0`, `S`, `E` | `1` |
    /// | a Moving AI `.map`, with its header | `.`, `G`, `S` | `@`, `O`, `T`, `W` |
    ///
    /// ```
    /// use canter::{Board, Cell, Piece};
    ///
    /// let board = Board::from_map("..#\n...\n", Piece::WAZIR)?;
    /// assert_eq!(board.blockers(), [Cell::new(2, 0)]);
    /// assert_eq!(board, Board::from_map("0 0 1\n0 0 0\n", Piece::WAZIR)?);
    /// # Ok::<(), canter::MapError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is none of these, or the board is larger than [`Size::MAX`].
    pub fn from_map(text: &str, piece: Piece) -> Result<Self, MapError> {
        Map::parse(text, piece).map(|map| map.board)
    }
}

/// The characters that a map is drawn with.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Marks,
    Numbers,
    MovingAi,
}

/// A column and a message.
type BadLine = (usize, String);

impl Map {
    /// The most text that a map may take: room for the largest, as NumPy's `savetxt` writes it.
    #[cfg(feature = "cli")]
    pub const TEXT_LIMIT: usize = 28 << 20;

    /// Reads a map on which `piece` moves. Blanks and blank lines count for nothing.
    pub fn parse(text: &str, piece: Piece) -> Result<Self, MapError> {
        let error = |line, (column, message)| MapError { line, column, message };
        let lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')));
        let mut lines = lines.filter(|(_, line)| !line.chars().all(is_blank)).peekable();
        let is_moving_ai =
            lines.next_if(|(_, line)| line.trim_matches(is_blank).starts_with("type ")).is_some();
        let kind = match text.chars().find(|symbol| ".#xX01".contains(*symbol)) {
            _ if is_moving_ai => Kind::MovingAi,
            Some('0' | '1') => Kind::Numbers,
            _ => Kind::Marks,
        };
        // What a header promises, and on which line.
        let mut sides = Vec::new();
        while kind == Kind::MovingAi
            && let Some((number, line)) = lines.next()
        {
            match Vec::from_iter(line.split_whitespace())[..] {
                ["map"] => break,
                [name @ ("width" | "height"), side] => sides.push((number, name, side)),
                _ => {
                    let expected = "a Moving AI header has `height H`, `width W` and `map` here";
                    return Err(error(number, (1, expected.into())));
                }
            }
        }

        let landing = Landing::usual(&piece);
        let mut map =
            Self { board: Board::empty(Size::new(0, 0), piece, landing), from: None, to: None };
        for (number, line) in lines {
            map.add_row(line, kind).map_err(|bad| error(number, bad))?;
        }
        let size = map.board.size();
        if size.area() == 0 {
            return Err(error(1, (1, "the map has no cells".into())));
        }
        for (number, name, side) in sides {
            if side.parse() != Ok(if name == "width" { size.width } else { size.height }) {
                let side = escape_start(side.as_bytes(), 20);
                return Err(error(
                    number,
                    (1, format!("the {name} is {side}, and the map is {size}")),
                ));
            }
        }
        Ok(map)
    }

    fn add_row(&mut self, row: &str, kind: Kind) -> Result<(), BadLine> {
        let Size { width, height } = self.board.size();
        let mut next = Cell::new(0, height);
        let mut symbols = row.chars();
        if kind == Kind::Marks && Size::MAX.contains(next) {
            next.x = self.put_usual(row.as_bytes(), height);
            symbols = row[next.x.into()..].chars();
        }
        while let Some(symbol) = symbols.next() {
            let rest = symbols.as_str();
            if is_blank(symbol) || (kind == Kind::Numbers && ",;[]".contains(symbol)) {
                continue;
            }
            let column = || row[..row.len() - rest.len()].chars().count();
            self.put(next, symbol, kind).map_err(|message| (column(), message))?;
            next.x += 1;
            // NumPy writes `1.000000000000000000e+00`, and pandas `1.0`.
            if kind == Kind::Numbers
                && let Some(rest) = rest.strip_prefix('.').map(|it| it.trim_start_matches('0'))
                && let rest = rest.strip_prefix("e+00").unwrap_or(rest)
                && !rest.starts_with(|next: char| next.is_alphanumeric() || next == '.')
            {
                symbols = rest.chars();
            }
        }
        if next.x > 0 {
            if next.y > 0 && next.x != width {
                let cells = plural(next.x, "cell");
                return Err((1, format!("this row has {cells}, and the first has {width}")));
            }
            self.board.set_size(Size::new(next.x, next.y + 1));
        }
        Ok(())
    }

    /// Takes the `.` and `#` at the start of the row `y`, and says how many. It has no branch on which
    /// of the two a cell is, as the CPU could not foresee that.
    fn put_usual(&mut self, row: &[u8], y: u16) -> u16 {
        let row = &row[..row.len().min(Size::MAX.width.into())];
        let len = row.iter().take_while(|&&mark| (mark == b'.') | (mark == b'#')).count();
        let blockers = self.board.blockers_mut();
        let mut end = blockers.len();
        blockers.resize(end + len, Cell::default());
        for (x, &mark) in (0..).zip(&row[..len]) {
            blockers[end] = Cell::new(x, y);
            end += usize::from(mark == b'#');
        }
        blockers.truncate(end);
        len as u16
    }

    #[inline]
    fn put(&mut self, cell: Cell, symbol: char, kind: Kind) -> Result<(), String> {
        let mark = |end: &mut Option<Cell>| match end.replace(cell) {
            Some(first) => Err(format!("a second `{symbol}`: the first is at {first}")),
            None => Ok(()),
        };
        match (kind, symbol) {
            _ if !Size::MAX.contains(cell) => Err(format!("a map may be at most {}", Size::MAX)),
            (Kind::Marks, '.') | (Kind::Numbers, '0') | (Kind::MovingAi, '.' | 'G' | 'S') => Ok(()),
            (Kind::Marks, '#' | 'x' | 'X')
            | (Kind::Numbers, '1')
            | (Kind::MovingAi, '@' | 'O' | 'T' | 'W') => {
                self.board.blockers_mut().push(cell);
                Ok(())
            }
            (Kind::Marks | Kind::Numbers, 'S' | 's') => mark(&mut self.from),
            (Kind::Marks | Kind::Numbers, 'E' | 'e') => mark(&mut self.to),
            _ => Err(not_a_cell(symbol, kind)),
        }
    }
}

#[inline]
fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '\u{1a}' | '\0')
}

#[cold]
fn not_a_cell(symbol: char, kind: Kind) -> String {
    let cells = match kind {
        Kind::Marks => {
            "a cell is `.` (free), `#` or `x` (a blocker), `S` (the start) or `E` (the end)"
        }
        Kind::Numbers => {
            "in a map of numbers a cell is `0` (free), `1` (a blocker), `S` (the start) or `E` (the end)"
        }
        Kind::MovingAi => {
            "in a Moving AI map `.`, `G` and `S` are free, and `@`, `O`, `T` and `W` are blockers"
        }
    };
    format!("`{}` is not a cell; {cells}", escape(symbol.to_string().as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_y_and_characters_are_x_however_they_were_saved() {
        let board = Board::new(Size::new(3, 2), Piece::HORSE).unwrap();
        let expected = Map {
            board: board.with_blockers([Cell::new(2, 0), Cell::new(0, 1)]).unwrap(),
            from: Some(Cell::new(1, 0)),
            to: Some(Cell::new(2, 1)),
        };
        for text in [".S#\n#.E\n", "\u{feff}. S x\r\n\r\n\tX . E", ".s#\r#.e\r\x1a", "0S1\n10E"] {
            assert_eq!(Map::parse(text, Piece::HORSE).unwrap(), expected, "{text:?}");
        }
        let expected = Map { from: None, to: None, ..expected };
        for text in [
            "0,0,1\r\n1,0,0\r\n",
            "[[0. 0. 1.]\n [1. 0. 0.]]",
            "0.000e+00 0.000e+00 1.000e+00\n1.0;0.0;0.0",
            "\u{feff}type octile\r\nheight 2\r\nwidth 3\r\nmap\r\nSS@\r\nTG.\r\n",
        ] {
            assert_eq!(Map::parse(text, Piece::HORSE).unwrap(), expected, "{text:?}");
        }
    }

    #[test]
    fn an_error_is_placed() {
        for (text, start) in [
            (" \n", "1:1: the map has no cells"),
            ("...\r\n\r\n..\r\n", "3:1: this row has 2 cells, and the first has 3"),
            ("S.\n. S", "2:3: a second `S`: the first is at (0,0)"),
            (".\x1b", "1:2: `\\u{1b}` is not a cell"),
            ("..\n01", "2:1: `0` is not a cell"),
            ("0 0.1", "1:4: `.` is not a cell; in a map of numbers"),
            (
                "type octile\nheight 2\nwidth 2\nmap\n..\n",
                "2:1: the height is 2, and the map is 2x1",
            ),
            ("type octile\n..\n", "2:1: a Moving AI header has"),
            (&".".repeat(1025), "1:1025: a map may be at most 1024x1024"),
            (&".\n".repeat(1025), "1025:1: a map may be at most 1024x1024"),
        ] {
            let message = Map::parse(text, Piece::HORSE).unwrap_err().to_string();
            assert!(message.starts_with(start), "{message}");
        }
    }
}
