//! The block: some queries packed field by field, and what was found for them.
//!
//! Every job on a problem's cases is three stages round a block. Each stage is a few short loops
//! over the whole block, so its data stays in the fastest cache and its branches repeat:
//!
//! ```text
//! text ──▶ a reader ──▶ ends and bitboards ──▶ a search ──▶ found ──▶ a writer ──▶ text
//! ```
//!
//! No stage knows which of the others is in use. The [`Form`] of the block is all that they agree
//! on, and it follows from the facts of the problem.

mod bitboard;
mod column;
mod found;
mod small;

pub(crate) use self::bitboard::{Bitboard, Bitboards, TURN};
pub(crate) use self::column::{Column, Selection};
pub(crate) use self::found::{Found, NO_ROUTE};
pub(crate) use self::small::{Numbering, SMALL_CAPACITY, SmallQueries, SmallQuery, split};
use crate::board::{Board, Cell, Landing, Piece, Query, Size};

/// The most queries of any block.
pub(crate) const CAPACITY: usize = 2048;

/// A block ends once its boards have this many cells, where their blockers or their answers take
/// memory by the cell.
const MOST_CELLS: usize = 1 << 17;

/// How a block keeps its blockers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// There are none.
    Empty,
    /// The boards fit in one of up to 128 cells. Each is two words of [`Block::small`], in which what
    /// lies outside it is blockers: so the boards have one size, or the landing rule is `Blocked`.
    Small(Numbering),
    /// The boards have any sizes. Each is one of [`Block::bitboards`].
    Rows,
}

impl Form {
    /// The form for boards of one `size` that have blockers.
    pub fn of(size: Size) -> Self {
        if size.area() <= Numbering::MOST_CELLS {
            Self::Small(Numbering::new(size))
        } else {
            Self::Rows
        }
    }
}

pub(crate) struct Block {
    pub form: Form,
    pub len: usize,
    /// The piece of every query, or `None` if each has its own.
    pub piece: Option<Piece>,
    pub landing: Landing,
    /// The queries of the form `Small`.
    pub small: Box<SmallQueries>,
    /// The size of each board.
    pub sizes: Vec<Size>,
    /// In the form `Small`, the ends are here only after [`unpack_ends`](Self::unpack_ends).
    pub from: Box<Cells>,
    pub to: Box<Cells>,
    pub bitboards: Bitboards,
    /// The piece of each query, where they have their own.
    pieces: Vec<Piece>,
    /// How many blockers the queries listed, with those that were listed twice.
    pub listed: usize,
    /// The cells of all the boards, and whether they count toward [`MOST_CELLS`].
    cells: usize,
    pub is_heavy: bool,
    pub found: Box<Found>,
    /// The address of the text after the block, which a long stage may prefetch.
    pub next_text: usize,
}

/// A cell for each query. The coordinates are apart, so that a vector loads many of one kind.
#[derive(Default)]
pub(crate) struct Cells {
    pub x: Column<u16, CAPACITY>,
    pub y: Column<u16, CAPACITY>,
}

impl Cells {
    #[inline(always)]
    pub fn get(&self, index: usize) -> Cell {
        Cell::new(self.x[index], self.y[index])
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, cell: Cell) {
        self.x[index] = cell.x;
        self.y[index] = cell.y;
    }

    /// Makes every cell `cell`.
    pub fn fill(&mut self, cell: Cell) {
        self.x[0..].fill(cell.x);
        self.y[0..].fill(cell.y);
    }
}

impl Block {
    /// An empty block for boards no larger than `largest`. Every size starts as that one, so a
    /// reader need not write a size that never changes.
    pub fn new(form: Form, largest: Size, piece: Option<Piece>, landing: Landing) -> Self {
        let mut bitboards = Bitboards::default();
        bitboards.set_reach(piece.as_ref().map(|piece| piece.reach_within(largest)));
        Self {
            form,
            len: 0,
            bitboards,
            piece,
            landing,
            small: Box::default(),
            sizes: vec![largest; CAPACITY],
            from: Box::default(),
            to: Box::default(),
            pieces: Vec::new(),
            listed: 0,
            cells: 0,
            is_heavy: form == Form::Rows,
            found: Box::default(),
            next_text: 0,
        }
    }

    /// Makes an empty block one for other queries, on boards of any size.
    pub fn reset(&mut self, form: Form, piece: &Piece, landing: Landing) {
        self.bitboards.set_reach(Some(piece.reach_within(Size::MAX)));
        self.is_heavy = form == Form::Rows;
        (self.form, self.piece, self.landing) = (form, Some(piece.clone()), landing);
    }

    pub fn clear(&mut self) {
        self.len = 0;
        self.listed = 0;
        self.cells = 0;
        self.pieces.clear();
        self.bitboards.clear();
    }

    /// The most queries that it holds, if each has a board of `size`.
    pub fn capacity(&self, size: Size) -> usize {
        match self.form {
            Form::Small(numbering) => numbering.capacity(),
            _ if self.is_heavy => MOST_CELLS.div_ceil(size.area()).min(CAPACITY),
            _ => CAPACITY,
        }
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        match self.form {
            Form::Small(numbering) => self.len == numbering.capacity(),
            _ => self.len == CAPACITY || (self.is_heavy && self.cells >= MOST_CELLS),
        }
    }

    /// Packs a query whose board suits the form. The block must not be full.
    #[inline(always)]
    pub fn push(&mut self, board: &Board, from: Cell, to: Cell) {
        self.listed += board.blockers().len();
        match self.form {
            Form::Small(numbering) if board.size() == numbering.size => {
                self.push_small(numbering.size, numbering.pack(from, to, board.blockers()));
            }
            Form::Empty => self.push_ends(board, from, to),
            Form::Small(_) | Form::Rows => {
                self.bitboards.draw(board.size(), board.blockers());
                self.push_drawn(board, from, to);
            }
        }
    }

    /// Adds a query whose blockers are not those of `board`, but have just been drawn in the room of
    /// `bitboards`.
    #[inline(always)]
    pub fn push_drawn(&mut self, board: &Board, from: Cell, to: Cell) {
        let size = board.size();
        if let Form::Small(numbering) = self.form {
            let (row, room) = (self.bitboards.row(size), self.bitboards.room(size));
            let blockers = numbering.pack_rows(Bitboard { size, row, bytes: room });
            let [from, to] = [from, to].map(|cell| numbering.slot(cell));
            return self.push_small(size, SmallQuery { from, to, blockers });
        }
        self.bitboards.keep(size);
        self.push_ends(board, from, to);
    }

    #[inline(always)]
    fn push_small(&mut self, size: Size, query: SmallQuery) {
        self.sizes[self.len] = size;
        self.small.set(self.len, query);
        self.len += 1;
    }

    #[inline(always)]
    fn push_ends(&mut self, board: &Board, from: Cell, to: Cell) {
        let size = board.size();
        if self.piece.is_none() {
            self.pieces.push(board.piece().clone());
        }
        self.sizes[self.len] = size;
        self.from.set(self.len, from);
        self.to.set(self.len, to);
        self.cells += size.area();
        self.len += 1;
    }

    /// Makes a block of the form `Empty` hold just these starts and ends, with nothing found.
    #[cfg(feature = "cli")]
    pub fn set_pairs(&mut self, pairs: &[(Cell, Cell)]) {
        self.found.clear();
        self.len = pairs.len().min(CAPACITY);
        for (index, &(from, to)) in pairs[..self.len].iter().enumerate() {
            self.from.set(index, from);
            self.to.set(index, to);
        }
    }

    /// Makes `from` and `to` hold the ends, whatever the form.
    pub fn unpack_ends(&mut self) {
        let Form::Small(numbering) = self.form else { return };
        for index in 0..self.len.min(SMALL_CAPACITY) {
            self.from.set(index, numbering.cell(self.small.from[index]));
            self.to.set(index, numbering.cell(self.small.to[index]));
        }
    }

    /// The start and the end of a query.
    #[inline(always)]
    pub fn ends(&self, index: usize) -> (Cell, Cell) {
        match self.form {
            Form::Small(numbering) => {
                (numbering.cell(self.small.from[index]), numbering.cell(self.small.to[index]))
            }
            Form::Empty | Form::Rows => (self.from.get(index), self.to.get(index)),
        }
    }

    /// Makes `query` the one at `index`, with its blockers as a list.
    pub fn unpack(&self, index: usize, query: &mut Query) {
        let piece = self.piece.as_ref().unwrap_or_else(|| &self.pieces[index]);
        if query.board.piece() != piece {
            query.board.set_piece(piece.clone());
        }
        query.board.set_landing(self.landing);
        (query.from, query.to) = self.ends(index);
        let size = match self.form {
            Form::Small(numbering) => numbering.size,
            Form::Empty | Form::Rows => self.sizes[index],
        };
        query.board.set_size(size);
        let blockers = query.board.blockers_mut();
        blockers.clear();
        match self.form {
            Form::Empty => {}
            Form::Small(numbering) => {
                blockers.extend(numbering.cells(self.small.get(index).blockers))
            }
            Form::Rows => self.bitboards.get(index, size).list_blockers(blockers),
        }
    }

    /// Has every query a cell of its own for its start, its end and each blocker that it listed?
    /// Only a block of the form `Small` can tell.
    #[cfg(any(test, feature = "cli"))]
    pub fn is_tidy(&self) -> bool {
        let taken = (0..self.len).map(|index| self.small.get(index).cells_taken());
        matches!(self.form, Form::Small(_)) && taken.sum::<usize>() == self.listed + 2 * self.len
    }
}
