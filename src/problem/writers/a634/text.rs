//! The lines of an answer to a634: a heading, and one line for each route.
//!
//! ```text
//! The shortest solution is 3 move(s).
//! Solution: c6 b4 d3 c5
//! ```

use super::snippet::Snippet;
use crate::board::Size;
use crate::kernel::{Bytes, ones};
use crate::search::knight::{KnightRoutes, LongRoutes, SHORT};

const PREFIX: &[u8; 9] = b"Solution:";

const SHORTEST_HEADING: usize = "The shortest solution is 1 move(s).\n".len();

/// The most that a [`Template`] writes for a line.
pub(super) const LONGEST_STORE: usize = 40;

/// The length of the line of a route.
pub(super) const fn line_len(moves: usize) -> usize {
    PREFIX.len() + 3 * (moves + 1) + 1
}

/// Does the line of a route fit in a vector? If not, its [`Template`] starts at the colon.
pub(super) const fn fits(moves: usize) -> bool {
    line_len(moves) <= 32
}

/// The size of the lines of `routes`.
#[inline(always)]
pub(super) fn size(routes: &LongRoutes) -> usize {
    match routes {
        LongRoutes::Only { moves, .. } => line_len(*moves),
        LongRoutes::Several(routes) => routes.count() as usize * line_len(routes.moves()),
    }
}

/// The first line of an answer, as the distance plus one, or 0 for no route.
#[derive(Clone, Copy, Default)]
pub(super) struct Heading(u8);

impl Heading {
    #[inline(always)]
    pub fn new(moves: Option<u32>) -> Self {
        Self(moves.map_or(0, |moves| moves as u8 + 1))
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        // A distance from 0 to 9 takes one byte, and any other two.
        SHORTEST_HEADING + usize::from(self.0.wrapping_sub(1) > 9)
    }

    pub fn text(self) -> &'static [u8] {
        &self.snippet().bytes[1..][..self.len()]
    }

    /// Writes it, and a line break before it, so that it ends at `end`. That is 37 or 38 bytes, so
    /// a store of the first 32 and one of the last 8 write just those.
    #[inline(always)]
    pub fn write_before(self, end: u32, room: &mut [u8]) {
        let Snippet { bytes, len } = self.snippet();
        let start = end.wrapping_sub(u32::from(*len)) as usize;
        let room = &mut room[start..start + bytes.len()];
        room[..32].copy_from_slice(&bytes[..32]);
        room[30 - usize::from(len % 2)..][..8].copy_from_slice(b"ove(s).\n");
    }

    /// With a line break before it.
    #[inline(always)]
    fn snippet(self) -> &'static Snippet<39> {
        static HEADINGS: [Snippet<39>; 64] = {
            let start = Snippet::EMPTY.text(b"\nThe shortest solution is ");
            let mut headings = [start.text(b"-1 move(s).\n"); _];
            let mut moves = 0;
            while moves + 1 < headings.len() {
                headings[moves + 1] = start.number(moves as u64).text(b" move(s).\n");
                moves += 1;
            }
            headings
        };
        // The remainder only removes a bounds check.
        &HEADINGS[usize::from(self.0) % HEADINGS.len()]
    }
}

/// Turns a word that has a square in each byte into the line of their route, in one vector.
///
/// A square's number is 8 times its file plus its rank. A shuffle copies it to the places of its
/// letter and its digit. There it is cut down to the file or the rank, and added to `a` or `1`:
///
/// ```text
/// picks   . . 0 0 . 1 1 . 2 2 .    which byte of the word
/// files   . . 7 . . 7 . . 7 . .    masks its eighth
/// ranks   . . . 7 . . 7 . . 7 .    masks itself
/// text    : ␣ a 1 ␣ a 1 ␣ a 1 ␊    is added
/// ```
pub(super) struct Template<V> {
    picks: V,
    files: V,
    ranks: V,
    text: V,
}

impl<V: Bytes> Template<V> {
    /// For a word that starts with the start, and up to six moves. It has a line break before the
    /// line, and none after it.
    #[inline(always)]
    pub fn forward(zero: V) -> Self {
        const { Template::new(b"\nSolution:", &[0, 1, 2, 3, 4, 5, 6]) }.load(zero)
    }

    /// For a word that starts with the end.
    #[inline(always)]
    pub fn backward(zero: V, moves: usize) -> Self {
        BACKWARD[moves].load(zero)
    }

    #[inline(always)]
    pub fn write(&self, squares: u64, line: &mut [u8]) {
        let squares = self.picks.pick(squares);
        let names = (squares.eighth() & self.files) | (squares & self.ranks);
        names.wrapping_add(self.text).store(line);
    }

    /// Writes a line that does not fit.
    #[inline(always)]
    pub fn write_wide(&self, squares: u64, line: &mut [u8]) {
        let (word, rest) = line.split_at_mut(PREFIX.len() - 1);
        word.copy_from_slice(&PREFIX[..PREFIX.len() - 1]);
        self.write(squares, rest);
    }
}

impl Template<[u8; 32]> {
    /// The template of `prefix` and then the squares in the bytes `order` of a word.
    const fn new(prefix: &[u8], mut order: &[u8]) -> Self {
        let mut template = Self { picks: [0; 32], files: [0; 32], ranks: [0; 32], text: [0; 32] };
        let mut text = Snippet::EMPTY.text(prefix);
        while let [byte, rest @ ..] = order {
            let letter = text.len as usize + 1;
            template.picks[letter] = *byte;
            template.picks[letter + 1] = *byte;
            template.files[letter] = 7;
            template.ranks[letter + 1] = 7;
            text = text.text(b" a1");
            order = rest;
        }
        template.text = text.text(b"\n").bytes;
        template
    }

    #[inline(always)]
    fn load<V: Bytes>(&self, zero: V) -> Template<V> {
        Template {
            picks: zero.load(&self.picks),
            files: zero.load(&self.files),
            ranks: zero.load(&self.ranks),
            text: zero.load(&self.text),
        }
    }
}

/// By number of moves.
static BACKWARD: [Template<[u8; 32]>; SHORT + 1] = {
    let mut templates = [const { Template::new(b"", &[]) }; _];
    let mut moves = 0;
    while moves <= SHORT {
        let (_, order) = [7, 6, 5, 4, 3, 2, 1, 0].split_at(7 - moves);
        templates[moves] = Template::new(if fits(moves) { PREFIX } else { b":" }, order);
        moves += 1;
    }
    templates
};

/// Each square's name, after a space and before a line break.
static NAMES: [[u8; 4]; 64] = {
    let mut names = [[0; 4]; _];
    let mut square = 0;
    while square < 64 {
        let [file, rank] = Size::CHESS.cell(square).square_name();
        names[square] = [b' ', file, rank, b'\n'];
        square += 1;
    }
    names
};

/// Writes the line of each route, however long they are, and nothing past the last.
#[inline(always)]
pub(super) fn spell<V: Bytes>(zero: V, routes: &LongRoutes, room: &mut [u8]) {
    match routes {
        LongRoutes::Only { squares, moves } => spell_only(zero, squares, *moves, room),
        LongRoutes::Several(routes) => spell_several(routes, room),
    }
}

/// Spells eight squares at a time, in a line of its own that has room for the spill.
#[inline(always)]
fn spell_only<V: Bytes>(zero: V, squares: &[u8; 64], moves: usize, room: &mut [u8]) {
    let template = const { Template::new(b"", &[0, 1, 2, 3, 4, 5, 6, 7]) }.load(zero);
    let mut line = [0; line_len(63) + 8];
    line[..PREFIX.len()].copy_from_slice(PREFIX);
    for (at, eight) in squares.as_chunks().0.iter().enumerate().take(moves / 8 + 1) {
        template.write(u64::from_le_bytes(*eight), &mut line[PREFIX.len() + 3 * 8 * at..]);
    }
    let end = line_len(moves) - 1;
    room[..end].copy_from_slice(&line[..end]);
    room[end] = b'\n';
}

fn spell_several(routes: &KnightRoutes, room: &mut [u8]) {
    let mut walk = RouteWalk { routes, room, written: 0, line: [b'\n'; _], spelt: [(0, 0); _] };
    walk.line[..PREFIX.len()].copy_from_slice(PREFIX);
    walk.visit(routes.start(), routes.moves());
}

/// A depth-first walk that goes on from each fork once. When it comes to a fork again, the lines
/// that it wrote from there are copied, and given their new beginning.
struct RouteWalk<'a> {
    routes: &'a KnightRoutes,
    room: &'a mut [u8],
    written: usize,
    /// The line of the route that is being walked.
    line: [u8; line_len(63)],
    /// For each fork, where the lines of its first visit start and end.
    spelt: [(u32, u32); 64],
}

impl RouteWalk<'_> {
    /// Writes the routes that go on from `square`, which is `left` moves from the end.
    fn visit(&mut self, mut square: usize, mut left: usize) {
        let start = self.written;
        let len = line_len(self.routes.moves());
        let mut named = len - 1 - 3 * (left + 1);
        let choices = loop {
            self.line[named..named + 4].copy_from_slice(&NAMES[square]);
            named += 3;
            if left == 0 {
                self.room[start..start + len].copy_from_slice(&self.line[..len]);
                self.written += len;
                return;
            }
            left -= 1;
            let choices = self.routes.next(square, left);
            if choices & choices.wrapping_sub(1) != 0 {
                break choices;
            }
            square = choices.trailing_zeros() as usize % 64;
        };

        let (first, end) = self.spelt[square];
        if first == end {
            ones(choices).for_each(|next| self.visit(next, left));
            self.spelt[square] = (start as u32, self.written as u32);
        } else {
            self.room.copy_within(first as usize..end as usize, start);
            self.written += (end - first) as usize;
            for line in self.room[start..self.written].chunks_exact_mut(len) {
                copy_start(&self.line[..named], line);
            }
        }
    }
}

/// Copies `start`, which has a line's prefix and a square or more, over the start of `line`. Copies
/// of a fixed size take no call, and the last overlaps the one before.
#[inline(always)]
fn copy_start(start: &[u8], line: &mut [u8]) {
    #[inline(always)]
    fn by<const N: usize>(start: &[u8], line: &mut [u8]) {
        let last = start.len() - N;
        line[..N].copy_from_slice(&start[..N]);
        line[last..][..N].copy_from_slice(&start[last..]);
    }
    match start.len() {
        ..16 => by::<8>(start, line),
        16..32 => by::<16>(start, line),
        32..64 => by::<32>(start, line),
        64..128 => by::<64>(start, line),
        len => line[..len].copy_from_slice(start),
    }
}
