//! A grid's marks that are not ASCII. Each is *narrowed* to one byte that stands in for its role, and the
//! rows are then read as any others:
//!
//! ```text
//! text       □        ■        S  ␊
//! bytes      e2 96 a1 e2 96 a0 53 0a
//! replaced   01 96 a1 02 96 a0 53 0a     the first byte of each mark
//! narrowed   01 02 53 0a                 without its other bytes
//! ```

use super::alphabet::GROUP;
use crate::kernel::{Bytes, Level, Simd, dispatch, ones, stage};
use crate::problem::described::{GridTemplate, MarkRole};

/// The bytes that a mark can reach if it starts in a group.
const WINDOW: usize = GROUP + char::MAX_LEN_UTF8;

/// Each such mark, and its [`stand_in`].
pub(super) struct WideMarks(Vec<(String, u8)>);

/// A control character, which no mark is.
pub(super) const fn stand_in(role: MarkRole) -> u8 {
    1 + role as u8
}

impl WideMarks {
    /// Those of `grid`, if it has any.
    pub fn of(grid: &GridTemplate) -> Option<Self> {
        let marks = Vec::from_iter(MarkRole::ALL.into_iter().flat_map(|role| {
            let wide = grid.by_role[role as usize].iter().filter(|mark| !mark.is_ascii());
            wide.map(move |mark| (mark.to_string(), stand_in(role)))
        }));
        (!marks.is_empty()).then_some(Self(marks))
    }

    /// Narrows `text` as far as a group past its first `len` bytes, with zeros after its end. Says too
    /// where those `len` end in `text`.
    pub fn narrow(&self, level: Level, text: &[u8], len: usize) -> (Vec<u8>, usize) {
        dispatch!(level, simd => stage!(narrow, simd, self.narrow_with(simd, text, len)))
    }

    #[inline(always)]
    fn narrow_with<S: Simd>(&self, simd: S, text: &[u8], len: usize) -> (Vec<u8>, usize) {
        let zero = simd.bytes();
        let mut narrowed = vec![0; len + 2 * GROUP];
        let (mut at, mut written, mut end) = (0, 0, 0);
        // The bytes after the first of each mark. The last mark's may be in the next group.
        let mut tails = 0u128;
        let mut edge = [0; WINDOW];
        while written < len + GROUP {
            let rest = text.get(at..).unwrap_or_default();
            let window = rest.first_chunk().unwrap_or_else(|| {
                edge.fill(0);
                edge[..rest.len()].copy_from_slice(rest);
                &edge
            });
            // A stand-in that the text itself has is no mark.
            let bytes = zero.load(window);
            let is_fake = bytes.within(stand_in(MarkRole::Free), stand_in(MarkRole::To));
            let mut bytes = is_fake.select(zero, bytes);
            for (mark, stand_in) in &self.0 {
                let mut starts = zero.equals(zero);
                for (place, byte) in mark.bytes().enumerate() {
                    starts = starts & zero.load(&window[place..]).equals(zero.splat(byte));
                }
                bytes = starts.select(zero.splat(*stand_in), bytes);
                // No two marks overlap, so the product has no carries.
                tails |= u128::from(starts.bits()) * u128::from((1u8 << mark.len()) - 2);
            }
            let kept = !tails as u64;
            bytes.compress(kept, &mut narrowed[written..]);
            let last = len.checked_sub(written).filter(|&it| it < kept.count_ones() as usize);
            end = last.and_then(|it| ones(kept).nth(it)).map_or(end, |place| at + place);
            (at, written, tails) =
                (at + GROUP, written + kept.count_ones() as usize, tails >> GROUP);
        }
        (narrowed, end)
    }
}
