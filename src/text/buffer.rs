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

    pub fn text_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[..self.len]
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Empties it. The memory of one huge text is given back.
    pub fn clear(&mut self) {
        if self.bytes.len() > 4 << 20 {
            self.bytes = Vec::new();
        }
        self.len = 0;
    }

    /// The text, and `extra` bytes of anything after it.
    #[inline(always)]
    pub fn padded(&mut self, extra: usize) -> &[u8] {
        self.room(extra);
        &self.bytes[..self.len + extra]
    }

    /// Lets `write` append to `text`.
    pub fn append_to(text: &mut Vec<u8>, write: impl FnOnce(&mut Self)) {
        let mut buffer = Self { len: text.len(), bytes: std::mem::take(text) };
        write(&mut buffer);
        *text = buffer.bytes;
        text.truncate(buffer.len);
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

    /// Takes back the last `len` bytes.
    #[inline(always)]
    pub fn retreat(&mut self, len: usize) {
        self.len -= len;
    }

    #[inline]
    pub fn push(&mut self, text: &[u8]) {
        match *text {
            // A call of `memcpy` costs too much for the commonest text of all.
            [byte] => self.room(1)[0] = byte,
            _ => self.room(text.len()).copy_from_slice(text),
        }
        self.advance(text.len());
    }

    /// Appends `number` in decimal.
    #[inline(always)]
    pub fn push_number(&mut self, number: impl itoa::Integer) {
        self.push(itoa::Buffer::new().format(number).as_bytes());
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        self.bytes.resize((self.len + len).next_multiple_of(256), 0);
    }
}
