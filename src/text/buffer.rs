/// A growing text that may be written past its end.
///
/// The fast writers store whole vectors and then say how much of them counts. A `Vec` would have
/// to clear its spare room for that each time; this keeps it.
#[derive(Default)]
pub(crate) struct Buffer {
    bytes: Vec<u8>,
    len: usize,
}

impl Buffer {
    pub fn text(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// `len` bytes after the end, to write in.
    #[inline(always)]
    pub fn room(&mut self, len: usize) -> &mut [u8] {
        if self.bytes.len() < self.len + len {
            self.grow(len);
        }
        &mut self.bytes[self.len..][..len]
    }

    /// Moves the end past `len` bytes that were written in [`room`](Self::room).
    #[inline(always)]
    pub fn advance(&mut self, len: usize) {
        self.len += len;
    }

    pub fn push(&mut self, text: &[u8]) {
        self.room(text.len()).copy_from_slice(text);
        self.advance(text.len());
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        self.bytes.resize((self.len + len).next_multiple_of(4096), 0);
    }
}
