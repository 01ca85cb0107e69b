//! Eight bytes of text as one `u64`, with the first in its lowest bits.

/// The word of up to eight `bytes`, with zeros after them.
#[inline]
pub(crate) fn padded(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

/// `byte` in each place.
pub(crate) const fn each(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// The top bit of each byte of `word` that is not a digit.
#[inline(always)]
pub(crate) fn non_digits(word: u64) -> u64 {
    // The digits become 0 to 9. Adding 0x76 to the low 7 bits sets the top bit of all above 9.
    let values = word ^ each(b'0');
    (((values & each(0x7f)) + each(0x76)) | values) & each(0x80)
}

/// The number in the first `len` bytes of `word`. It is nonsense unless those are 1 to 4 digits.
#[inline(always)]
pub(crate) fn decimal(word: u32, len: usize) -> u16 {
    // The shift drops what follows the number, and pads it to 4 digits with leading zeros.
    let shift = 32u32.wrapping_sub((len as u32).wrapping_mul(8));
    let digits = (word & 0x0f0f_0f0f).wrapping_shl(shift);
    // Each multiplication joins neighbours: first two digits, then two pairs.
    let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff;
    (pairs.wrapping_mul(100 << 16 | 1) >> 16) as u16
}

#[test]
fn a_short_number_is_read_whatever_follows_it() {
    for (number, after) in (0..10_000).zip((0..=u8::MAX).filter(|it| !it.is_ascii_digit()).cycle())
    {
        let text = number.to_string();
        let word = padded(&[text.as_bytes(), &[after, b'9']].concat());
        assert_eq!(non_digits(word).trailing_zeros() as usize / 8, text.len());
        assert_eq!(decimal(word as u32, text.len()), number);
    }
}
