//! Reading every end of a line as a bare LF, so that such an output can still be compared in bulk.
//!
//! A CR becomes an LF, and a CR or an LF right after a CR is dropped. That also mends the CR CR LF
//! of a program that prints `\r\n` on Windows. Blanks before a line break are dropped too.
//!
//! ```text
//! text       8 ␍ ␊ 9 ␣ ␣ ␍ 7 ␍ ␍ ␊
//! after CR   . . 1 . . . . 1 . 1 1
//! trailing   . . . . 1 1 . . . . .
//! kept       8 ␊   9     ␊ 7 ␊
//! ```

use std::io::{self, Read};

use crate::kernel::{Bytes, Level, Simd, dispatch, stage};

/// Blanks at the end of one read stay, though a line break may come next. The checker forgives them
/// anyway, only more slowly.
pub(super) struct BareLineEnds<R> {
    inner: R,
    level: Level,
    /// Was the last byte read a CR?
    after_cr: bool,
}

impl<R> BareLineEnds<R> {
    pub fn new(inner: R, level: Level) -> Self {
        Self { inner, level, after_cr: false }
    }
}

impl<R: Read> Read for BareLineEnds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.inner.read(buffer)?;
            let len = mend(self.level, &mut buffer[..read], &mut self.after_cr);
            // To give no bytes would say that the stream has ended.
            if len > 0 || read == 0 {
                return Ok(len);
            }
        }
    }
}

/// Mends `text` in place, and gives its new length.
pub(super) fn mend(level: Level, text: &mut [u8], after_cr: &mut bool) -> usize {
    dispatch!(bytes: level, simd => stage!(mend, simd, mend_groups(simd, text, after_cr)))
}

#[inline(always)]
fn mend_groups<S: Simd>(simd: S, text: &mut [u8], after_cr: &mut bool) -> usize {
    const GROUP: usize = 64;
    let zero = simd.bytes();
    let whole = text.len() / GROUP * GROUP;
    let mut len = 0;
    // A store never reaches past the group that was just loaded, since the text only shrinks.
    for at in (0..whole).step_by(GROUP) {
        let group = zero.load(&text[at..]);
        let is_cr = group.equals(zero.splat(b'\r'));
        let group = is_cr.select(zero.splat(b'\n'), group);
        let (crs, breaks) = (is_cr.bits(), group.equals(zero.splat(b'\n')).bits());
        let blanks = group.among(*b" \t").bits();
        // From each line break back, a blank a round.
        let mut ends = breaks;
        while blanks & ends >> 1 & !ends != 0 {
            ends |= blanks & ends >> 1;
        }
        let keep = !(ends & blanks | breaks & (crs << 1 | u64::from(*after_cr)));
        *after_cr = crs >> 63 == 1;
        if text[..len].last().is_some_and(is_blank) & (ends & 1 == 1) {
            len = without_blanks(&text[..len]);
        }
        if len < at || !keep | crs != 0 {
            group.compress(keep, &mut text[len..]);
        }
        len += keep.count_ones() as usize;
    }
    for at in whole..text.len() {
        let byte = if text[at] == b'\r' { b'\n' } else { text[at] };
        let is_dropped = std::mem::replace(after_cr, text[at] == b'\r') && byte == b'\n';
        if byte == b'\n' {
            len = without_blanks(&text[..len]);
        }
        text[len] = byte;
        len += usize::from(!is_dropped);
    }
    len
}

fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

/// The length of `text` without the blanks at its end.
#[inline(always)]
fn without_blanks(text: &[u8]) -> usize {
    text.iter().rposition(|byte| !is_blank(byte)).map_or(0, |last| last + 1)
}

#[test]
fn every_kernel_mends_any_text_in_any_pieces() {
    let mut random = fastrand::Rng::with_seed(1);
    for level in (0..300).flat_map(|_| Level::available()) {
        let bytes = *random.choice(&[&b"\r\r\n7"[..], b"\r\n  \t7", b"77777777777777 \n"]).unwrap();
        let text = Vec::from_iter((0..random.usize(..400)).map(|_| *random.choice(bytes).unwrap()));
        let mut expected = Vec::new();
        for (at, &byte) in text.iter().enumerate() {
            if !b"\r\n".contains(&byte) {
                expected.push(byte);
            } else if !text[..at].ends_with(b"\r") {
                while expected.pop_if(|byte| is_blank(byte)).is_some() {}
                expected.push(b'\n');
            }
        }

        let (first, second) = text.split_at(without_blanks(&text[..random.usize(..=text.len())]));
        let mut mended = vec![0; 500];
        let mut reader = BareLineEnds::new(first.chain(second), level);
        let len = (0..3).fold(0, |len, _| len + reader.read(&mut mended[len..]).unwrap());
        assert_eq!(mended[..len], expected, "{level:?}");
    }
}
