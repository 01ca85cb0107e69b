//! The kinds of text that the tokeniser reads: where their tokens are, and what they are worth.
//!
//! Text is read in *groups* of 64 bytes. One vector comparison asks a question of every byte, such
//! as "is it a digit?", and the answers make a `u64`, whose bit `n` is for byte `n`. Questions about
//! neighbours are then shifts: `digits << 1` is the bytes that follow a digit.
//!
//! A token's value needs the bytes before it. So a group comes in a *window* that starts a little
//! earlier, and a load from 1, 2 or 3 bytes back puts those bytes in the token's own lane.

use crate::kernel::Bytes;

/// The bytes that are read at a time.
pub(super) const GROUP: usize = 64;
/// The bytes before a group that its tokens may depend on.
pub(super) const BEHIND: usize = 3;

/// A group, with the bytes before it.
pub(super) type Padded = [u8; BEHIND + GROUP];

/// The same bytes, as the 64 that start 0, 1, 2 and 3 bytes before the group.
pub(super) type Window<'a> = [&'a [u8; GROUP]; BEHIND + 1];

/// For each byte of the window's group, the byte `distance` before it.
#[inline(always)]
pub(super) fn back<V: Bytes>(zero: V, window: Window<'_>, distance: usize) -> V {
    zero.load(window[distance])
}

/// What may stand between tokens. All are below `0`.
const BLANKS: [u8; 5] = *b" \t\r\n,";

/// May `byte` stand between numbers? Round brackets may too.
pub(super) fn is_blank(byte: u8) -> bool {
    BLANKS.contains(&byte) || matches!(byte, b'(' | b')')
}

/// Set in the token of a number that has a line break between it and the one before.
pub(super) const STARTS_LINE: u8 = 0x80;

/// The token of `xx`.
pub(super) const CLOSE: u8 = 0xff;

/// A kind of text. Its value is what one group must tell the next.
pub(super) trait Alphabet: Default {
    fn scan<V: Bytes>(&mut self, zero: V, window: Window<'_>) -> Scan;

    /// The value that a token would have at each byte of the group.
    fn values<V: Bytes>(zero: V, window: Window<'_>, flags: u64) -> V;

    /// The value of the token at one byte of the group, for a kernel with no shuffles.
    fn value(window: Window<'_>, place: usize, flags: u64) -> u8;
}

/// Sets of a group's bytes.
pub(super) struct Scan {
    /// Where there is a token.
    pub places: u64,
    /// What the alphabet needs for the values.
    pub flags: u64,
    /// What this kind of text would not have.
    pub odd: u64,
}

/// Numbers of one or two digits, with any blanks. A token's place is the blank after it.
pub(super) struct Numbers {
    digits: NumberEnds,
    /// Has there been a line break since the last token?
    broken: bool,
}

impl Default for Numbers {
    /// The first token counts as the start of a line.
    fn default() -> Self {
        Self { digits: NumberEnds::default(), broken: true }
    }
}

impl Alphabet for Numbers {
    #[inline(always)]
    fn scan<V: Bytes>(&mut self, zero: V, window: Window<'_>) -> Scan {
        let group = back(zero, window, 0);
        let scan = self.digits.scan(group, (group.among(BLANKS) | group.within(b'(', b')')).bits());
        let breaks = group.within(b'\n', b'\r').bits();

        // Which tokens start a line? A carry in a sum runs through ones until it meets a zero. Here
        // a line break starts one, and only a token's place is zero. The flags are the carries.
        let runs = !scan.places | breaks;
        let sum;
        (sum, self.broken) = runs.carrying_add(breaks, self.broken);
        Scan { flags: sum ^ runs ^ breaks, ..scan }
    }

    #[inline(always)]
    fn values<V: Bytes>(zero: V, window: Window<'_>, flags: u64) -> V {
        // A blank in place of the tens becomes 0.
        let tens = back(zero, window, 2).saturating_sub(zero.splat(b'0')).look_up(&TENS);
        tens.wrapping_add(back(zero, window, 1)) | (zero.mask(flags) & zero.splat(STARTS_LINE))
    }

    #[inline(always)]
    fn value(window: Window<'_>, place: usize, flags: u64) -> u8 {
        let tens = window[2][place].saturating_sub(b'0').wrapping_mul(10);
        let units = window[1][place] % 16;
        tens.wrapping_add(units) | ((flags >> place & 1) as u8 * STARTS_LINE)
    }
}

/// By a digit of tens, what to add to the byte of the units.
const TENS: [u8; 16] = multiples(10, b'0'.wrapping_neg());

/// [`Numbers`] as programs print them: parted by one space, or by line breaks.
///
/// It gives the same tokens in fewer instructions. A token now starts a line only if there
/// is a break two or three bytes before its place, which a look-up finds along with the tens.
#[derive(Default)]
pub(super) struct PrintedNumbers(NumberEnds);

impl PrintedNumbers {
    /// By the low four bits of a digit, a space or a line break, whether it is a break.
    const BREAKS: [u8; 16] = {
        let mut table = [0; 16];
        table[b'\n' as usize] = STARTS_LINE;
        table[b'\r' as usize] = STARTS_LINE;
        table
    };
    /// The same, plus [`TENS`]. A space counts as 0 tens, since its low four bits are 0.
    const TENS_OR_BREAKS: [u8; 16] = {
        let mut table = TENS;
        table[b'\n' as usize] = TENS[0].wrapping_add(STARTS_LINE);
        table[b'\r' as usize] = TENS[0].wrapping_add(STARTS_LINE);
        table
    };
}

impl Alphabet for PrintedNumbers {
    #[inline(always)]
    fn scan<V: Bytes>(&mut self, zero: V, window: Window<'_>) -> Scan {
        let group = back(zero, window, 0);
        // Of two neighbours, the larger is a space only if one is, and the other is a blank too.
        let stray = group.max(back(zero, window, 1)).equals(zero.splat(b' '));
        self.0.scan(group, stray.select(zero, group.among(*b" \r\n")).bits())
    }

    #[inline(always)]
    fn values<V: Bytes>(zero: V, window: Window<'_>, _: u64) -> V {
        let tens = back(zero, window, 2).look_up(&Self::TENS_OR_BREAKS);
        tens.wrapping_add(back(zero, window, 1)) | back(zero, window, 3).look_up(&Self::BREAKS)
    }

    #[inline(always)]
    fn value(window: Window<'_>, place: usize, _: u64) -> u8 {
        let back = |distance: usize| window[distance][place];
        let tens = Self::TENS_OR_BREAKS[usize::from(back(2) % 16)];
        tens.wrapping_add(back(1)) | Self::BREAKS[usize::from(back(3) % 16)]
    }
}

/// Finds the ends of numbers.
#[derive(Default)]
struct NumberEnds {
    one: Follower,
    two: Follower,
}

impl NumberEnds {
    /// Odd is a third digit in a row, and any byte that is no digit and not in `blanks`.
    #[inline(always)]
    fn scan<V: Bytes>(&mut self, group: V, blanks: u64) -> Scan {
        let digits = group.within(b'0', b'9').bits();
        let one = self.one.follow(digits);
        let seconds = digits & one;
        let thirds = seconds & self.two.follow(seconds);
        Scan { places: one & !digits, flags: 0, odd: !(digits | blanks) | thirds }
    }
}

/// Chess squares, by their numbers, and `xx`, in either case and with any blanks or none. A square's
/// place is its digit, and the place of an `xx` is the byte after it.
#[derive(Default)]
pub(super) struct Squares {
    files: Follower,
    one: Follower,
    two: Follower,
}

/// By the low four bits of a file's letter, in either case, what to add to its rank's digit.
const FILES: [u8; 16] = multiples(8, (b'1' + 8).wrapping_neg());

impl Alphabet for Squares {
    #[inline(always)]
    fn scan<V: Bytes>(&mut self, zero: V, window: Window<'_>) -> Scan {
        let group = back(zero, window, 0);
        let lower_case = group | zero.splat(b'a' - b'A');
        let files = lower_case.within(b'a', b'h').bits();
        let ranks = group.within(b'1', b'8').bits();
        let crosses = lower_case.equals(zero.splat(b'x')).bits();
        let blanks = group.among(BLANKS).bits();
        let one = self.one.follow(crosses);
        let two = self.two.follow(one);
        let odd = !(files | ranks | crosses | blanks)
            | (ranks ^ self.files.follow(files))
            // After an `x`, there must be another either before it or here, and not both.
            | (one & !(two ^ crosses));
        Scan { places: ranks | (one & two), flags: ranks, odd }
    }

    #[inline(always)]
    fn values<V: Bytes>(zero: V, window: Window<'_>, _: u64) -> V {
        let ranks = back(zero, window, 0);
        let squares = back(zero, window, 1).look_up(&FILES).wrapping_add(ranks);
        ranks.within(b'1', b'8').select(squares, zero.splat(CLOSE))
    }

    #[inline(always)]
    fn value(window: Window<'_>, place: usize, ranks: u64) -> u8 {
        let file = FILES[usize::from(window[1][place] % 16)];
        let square = file.wrapping_add(window[0][place]);
        std::hint::select_unpredictable(ranks >> place & 1 == 1, square, CLOSE)
    }
}

/// [`Squares`] as programs print them: in lower case, each word with one blank after it.
///
/// Every word then takes three bytes, so nothing has to be found. Returns the tokens of the first
/// `V::WIDTH` words of `text`, and the set of the words that are not so.
#[inline(always)]
pub(super) fn printed_squares<V: Bytes>(zero: V, text: &[u8]) -> (V, u64) {
    let [files, ranks, blanks] = zero.load_thirds(text);
    let is_square = files.within(b'a', b'h') & ranks.within(b'1', b'8');
    let is_close = files.equals(zero.splat(b'x')) & ranks.equals(files);
    let right = (is_square | is_close) & blanks.among(BLANKS);
    // A mask is all ones, and so is `CLOSE`.
    let tokens = files.look_up(&FILES).wrapping_add(ranks) | is_close;
    (tokens, right.bits() ^ u64::MAX >> (64 - V::WIDTH))
}

/// Moves each bit of a set on to the next byte, from one group into the next.
#[derive(Default)]
struct Follower(u64);

impl Follower {
    #[inline(always)]
    fn follow(&mut self, bits: u64) -> u64 {
        bits << 1 | std::mem::replace(&mut self.0, bits >> 63)
    }
}

/// The multiples of `factor`, each plus `first`.
const fn multiples(factor: u8, first: u8) -> [u8; 16] {
    let mut table = [first; 16];
    let mut at = 1;
    while at < 16 {
        table[at] = table[at - 1].wrapping_add(factor);
        at += 1;
    }
    table
}
