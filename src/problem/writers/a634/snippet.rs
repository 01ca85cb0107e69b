//! Parts of answers, made at compile time.

/// A text of up to `N` bytes. All `N` are copied, in one store, and `len` of them count.
#[derive(Clone, Copy)]
pub(super) struct Snippet<const N: usize> {
    pub bytes: [u8; N],
    pub len: u8,
}

impl<const N: usize> Snippet<N> {
    pub const EMPTY: Self = Self { bytes: [0; N], len: 0 };

    /// This, followed by `text`.
    pub const fn text(mut self, mut text: &[u8]) -> Self {
        while let [byte, rest @ ..] = text {
            self.bytes[self.len as usize] = *byte;
            self.len += 1;
            text = rest;
        }
        self
    }

    /// This, followed by `number` in decimal.
    pub const fn number(self, number: u64) -> Self {
        let tens = if number < 10 { self } else { self.number(number / 10) };
        tens.text(&[b'0' + (number % 10) as u8])
    }
}
