//! The facts of a problem's statement, as data. The judge's tools know a problem by these alone.

use std::ops::RangeInclusive;

use super::case::Case;
use super::fixed_cell::FixedCell;
use super::notation::Notation;
use crate::block::{Block, Form, Numbering};
use crate::board::answer::{Listing, Wants};
use crate::board::{Board, Cell, Landing, Piece, Query, Size};

#[derive(Clone)]
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command asks"))]
pub(crate) struct Statement {
    /// The judge, the problem's number there, and its title.
    pub title: &'static str,
    pub pieces: Pieces,
    /// The landing rule, or `None` where the statement leaves it open.
    pub landing: Option<Landing>,
    pub sizes: Sizes,
    /// How many blockers a case may have, if its board has room for them.
    pub blockers: RangeInclusive<usize>,
    /// Does a case say how many it lists? A reader then takes more than `blockers` allows.
    pub counts_blockers: bool,
    /// Where a case draws its board as a grid, how many marks there are for each role.
    pub grid: Option<GridMarks>,
    /// Where the outermost cells of every board are blockers, the same problem on the cells inside
    /// them. The sizes and the cells of this one count the border too.
    pub inside: Option<&'static Statement>,
    /// The start, if the statement fixes it.
    pub from: Option<FixedCell>,
    /// The end, if the statement fixes it.
    pub to: Option<FixedCell>,
    /// The limits of the numbers in a case that its query does not depend on.
    pub spare_numbers: &'static [RangeInclusive<u64>],
    /// What an answer tells.
    pub asks: Wants,
    pub ties: Ties,
    /// Does an answer tell its case's number?
    pub numbered: bool,
    /// A case whose start is its end.
    pub same_ends: Stance,
    /// A case that has no route.
    pub no_route: Stance,
    /// How many cases a test may hold.
    pub cases: RangeInclusive<u64>,
    pub framing: Framing,
    /// How many cases the judge counts as one. P1747's has two horses, and canter's messages and
    /// flags count as the judge does; nothing else tells one horse from the other.
    pub group: u64,
    pub notation: Notation,
    /// Does the judge compare outputs without blank lines, or blanks at either end of a line?
    pub ignores_blank_lines: bool,
}

/// The pieces that a problem's cases may have.
#[derive(Clone)]
pub(crate) enum Pieces {
    One(Piece),
    /// Each case names a leaper, by the two sides of its jump.
    Leapers(RangeInclusive<u16>, RangeInclusive<u16>),
}

/// The sizes that a problem's boards may have. Each has room for the fixed ends.
#[derive(Clone)]
pub(crate) struct Sizes {
    pub widths: RangeInclusive<u16>,
    pub heights: RangeInclusive<u16>,
    /// Are width and height always equal?
    pub square: bool,
}

/// How many characters a grid has for each role of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GridMarks {
    pub free: u8,
    pub blocker: u8,
    pub from: u8,
    pub to: u8,
}

/// Which route a program must print, where an answer has one and several are shortest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ties {
    Any,
    /// The one that canter prints.
    First,
}

/// What a statement says of some kind of case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stance {
    /// It gives the answer, so tests should have such a case.
    Answered,
    /// It promises that there is none, so such a case is invalid.
    Excluded,
    /// Nothing: such a case is valid, and no program may be failed on it.
    Open,
}

/// How a program knows where a test's cases end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Framing {
    /// By the end of the input, or because their number is fixed.
    Bare,
    /// A first line says how many there are.
    Counted,
    /// This line follows them.
    Until(&'static str),
}

impl Statement {
    /// The smallest case, to fill in.
    pub fn blank_case(&self) -> Case {
        let (piece, leap) = match &self.pieces {
            Pieces::One(piece) => (piece.clone(), [0, 0]),
            Pieces::Leapers(p, q) => {
                (Piece::leaper(*p.start(), *q.start()), [*p.start(), *q.start()])
            }
        };
        let board = Board::empty(self.sizes.least(), piece, self.landing.unwrap_or_default());
        let mut case = Case {
            query: Query { board, from: Cell::default(), to: Cell::default() },
            numbers: self.spare_numbers.iter().map(|limits| *limits.start()).collect(),
            marks: Vec::new(),
            leap,
        };
        self.pin_ends(&mut case);
        case
    }

    /// How a block keeps the blockers of its cases.
    pub fn form(&self) -> Form {
        let size = self.sizes.most();
        let has_one_size = self.sizes.least() == size;
        let is_small = size.area() <= Numbering::MOST_CELLS
            && size.height <= Numbering::LONGEST_ROW
            && (has_one_size || (self.landing == Some(Landing::Blocked) && !self.asks.table))
            && matches!(self.pieces, Pieces::One(_))
            // The lanes know only the order of the cells.
            && self.asks.order.is_none();
        // On an empty board too, the rows are the quickest to follow an order of the jumps.
        if self.has_bare_boards() && self.asks.order.is_none() {
            Form::Empty
        } else if self.asks.routes == Listing::All {
            Form::Small(Numbering::CHESS)
        } else if is_small {
            Form::Small(Numbering::new(size))
        } else {
            Form::Rows
        }
    }

    /// Has a case neither a grid nor a list of blockers?
    pub fn has_bare_boards(&self) -> bool {
        *self.blockers.end() == 0 && !self.counts_blockers && self.grid.is_none()
    }

    /// Do its cases differ in nothing but their ends, on a board with no blockers?
    pub fn has_one_board(&self) -> bool {
        self.has_bare_boards()
            && self.sizes.least() == self.sizes.most()
            && matches!(self.pieces, Pieces::One(_))
    }

    /// An empty block for its cases. Each end starts as the fixed one, so a reader need not write it.
    pub fn blank_block(&self) -> Block {
        let size = self.sizes.most();
        let piece = if let Pieces::One(piece) = &self.pieces { Some(piece.clone()) } else { None };
        let mut block = Block::new(self.form(), size, piece, self.landing.unwrap_or_default());
        let [from, to] = self.fixed_ends(size).map(Option::unwrap_or_default);
        block.from.fill(from);
        block.to.fill(to);
        block
    }

    /// The same problem on boards without their outermost cells.
    pub(super) fn without_border(&self) -> Self {
        let Sizes { widths, heights, square } = self.sizes.clone();
        let cut = |sides: RangeInclusive<u16>| sides.start() - 2..=sides.end() - 2;
        let sizes = Sizes { widths: cut(widths), heights: cut(heights), square };
        Self {
            blockers: 0..=sizes.most().area(),
            sizes,
            from: self.from.map(FixedCell::without_border),
            to: self.to.map(FixedCell::without_border),
            // Such a case has no text, so none is the line that ends the cases.
            framing: Framing::Bare,
            ..self.clone()
        }
    }

    /// Puts back each end of `query` that a case does not give.
    #[inline]
    pub fn pin_ends(&self, query: &mut Query) {
        let [from, to] = self.fixed_ends(query.size());
        query.from = from.unwrap_or(query.from);
        query.to = if self.has_end() { to.unwrap_or(query.to) } else { query.from };
    }

    /// The start and the end on a board of `size`, each if the statement fixes it.
    #[inline]
    pub fn fixed_ends(&self, size: Size) -> [Option<Cell>; 2] {
        [self.from, self.to].map(|end| Some(end?.on(size)))
    }

    /// Has a case an end? One whose answer is only a table has none.
    pub fn has_end(&self) -> bool {
        self.asks.moves || !self.asks.table
    }

    /// May a program print another shortest route than canter does?
    #[cfg(feature = "cli")]
    pub fn takes_any_route(&self) -> bool {
        self.asks.routes == Listing::First && self.ties == Ties::Any
    }

    /// What must be searched for to hold a case to the promise of a route, if one is made.
    pub fn promise(&self) -> Option<Wants> {
        let wants = Wants { moves: self.has_end(), table: self.asks.table, ..Wants::MOVES };
        (self.no_route == Stance::Excluded).then_some(wants)
    }

    /// Is it known that, with no blockers, every cell has a route to every other?
    ///
    /// It is if that holds in a corner of the smallest board. Every board is covered by copies of that
    /// corner that overlap.
    #[cfg(any(test, feature = "cli"))]
    pub fn is_connected(&self) -> bool {
        const CORNER: u16 = 16;
        let Pieces::One(piece) = &self.pieces else { return false };
        let least = self.sizes.least();
        let size = Size::new(least.width.min(CORNER), least.height.min(CORNER));
        let reaches_all = |piece: Piece| {
            let board = Board::empty(size, piece, Landing::default());
            let distances = board.distances(Cell::default()).expect("a corner is on the board");
            distances.iter().all(|(_, moves)| moves.is_some())
        };
        let back = piece.reversed(size);
        size.width.min(size.height) > 1
            && reaches_all(piece.clone())
            && (back == *piece || reaches_all(back))
    }

    /// How many cases the judge counts for so many of canter's. It also turns the number of a
    /// case, from 1, into the judge's.
    #[cfg(any(test, feature = "cli"))]
    pub fn count(&self, cases: u64) -> u64 {
        cases.div_ceil(self.group)
    }

    /// What stands above `count` cases.
    #[cfg(feature = "cli")]
    pub fn heading(&self, count: u64) -> Vec<u8> {
        let mut text = Vec::new();
        if self.framing == Framing::Counted {
            crate::text::push_number(&mut text, count);
            text.push(b'\n');
        }
        text
    }

    /// What stands below the cases.
    #[cfg(feature = "cli")]
    pub fn footing(&self) -> Vec<u8> {
        match self.framing {
            Framing::Until(line) => [line.as_bytes(), b"\n"].concat(),
            Framing::Bare | Framing::Counted => Vec::new(),
        }
    }
}

impl Framing {
    /// The line that follows the cases, if one does.
    pub fn end_line(self) -> Option<&'static str> {
        if let Self::Until(line) = self { Some(line) } else { None }
    }
}

impl Sizes {
    pub const fn one(size: Size) -> Self {
        let Size { width, height } = size;
        Self { widths: width..=width, heights: height..=height, square: width == height }
    }

    pub fn least(&self) -> Size {
        Size::new(*self.widths.start(), *self.heights.start())
    }

    pub fn most(&self) -> Size {
        Size::new(*self.widths.end(), *self.heights.end())
    }

    #[cfg(feature = "cli")]
    pub fn contains(&self, Size { width, height }: Size) -> bool {
        self.widths.contains(&width)
            && self.heights.contains(&height)
            && (!self.square || width == height)
    }
}
