//! The text of an input, ready to be read from its start and then cut into chunks.

use std::fs::File;
use std::io::{self, Seek};

use super::cursor::Cursor;
use super::tally::Tally;
use crate::error::Error;
use crate::input::{Feed, Reader, Stop, Stream, decode};
use crate::os::file::{regular_size, widen_pipe};
use crate::os::mapping::Mapping;
use crate::text::escape;

const BOM: &[u8] = "\u{feff}".as_bytes();

/// An input, unpacked and in UTF-8.
pub(crate) struct Source<'a> {
    pub(super) feed: Feed<'a>,
    pub(super) cursor: Cursor<'static>,
    /// The same text as the feed's, if it is a large file's own bytes.
    pub(super) mapping: Option<Mapping>,
    pub tally: Tally,
    /// Is the text the stream's bytes as they are?
    pub is_raw: bool,
    /// The size of the text, where that is known.
    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command asks"))]
    pub size: Option<u64>,
}

impl<'a> Source<'a> {
    /// Opens `stream`, which errors call `name`.
    pub fn new(name: &[u8], stream: Stream<'a>) -> Result<Self, Error> {
        let name = escape(name);
        let (stream, is_raw) = decode(stream).map_err(|error| Error::read(&name, error))?;
        Ok(Self {
            feed: Feed::new(stream),
            cursor: Cursor::new(name),
            mapping: None,
            tally: Tally::default(),
            is_raw,
            size: None,
        })
    }

    /// Opens `file`, and maps it if it has `least_mapped` bytes or more.
    pub(super) fn of_file(name: &str, mut file: File, least_mapped: u64) -> Result<Self, Error> {
        let size = regular_size(&file);
        let is_large = size.is_some_and(|size| size >= least_mapped);
        // Stdin may be a file that someone has read a part of.
        let is_mappable = is_large && file.stream_position().is_ok_and(|at| at == 0);
        let twin = if is_mappable { file.try_clone().ok() } else { None };
        if size.is_none() {
            widen_pipe(&file);
        }

        let source = Self::new(name.as_bytes(), Box::new(file))?;
        let mapping = twin.filter(|_| source.is_raw).and_then(Mapping::new);
        let size = size.filter(|_| source.is_raw);
        Ok(Self { mapping, size, ..source })
    }

    /// The input's name, safe to print.
    pub fn name(&self) -> &str {
        &self.cursor.name
    }

    /// The next `len` bytes. There are fewer only where the input ends.
    pub fn peek(&mut self, len: usize) -> Result<&[u8], Error> {
        self.feed.peek(len).map_err(|error| Error::read(&self.cursor.name, error))
    }

    /// Moves past `len` bytes that were peeked at.
    pub fn skip(&mut self, len: usize) {
        self.cursor.advance(&self.feed.text()[..len]);
        self.feed.consume(len);
    }

    /// The line, from 1, of the byte `at` of those that were peeked at.
    #[cfg(feature = "cli")]
    pub fn line(&mut self, at: usize) -> u64 {
        self.cursor.locate(&self.feed.text()[..at]).line + 1
    }

    /// Refuses an input that starts as something that canter does not read, and skips a BOM.
    pub fn expect_text(&mut self) -> Result<(), Error> {
        let advice = match self.peek(4)? {
            [b'P', b'K', 3, 4] => "it is a zip archive: unpack it, or give it to `canter audit`",
            [1..=127, 0, 1..=127, 0] | [0, 1..=127, 0, 1..=127] => {
                "it looks like UTF-16 without a BOM: save it as UTF-8"
            }
            start => {
                let len = if start.starts_with(BOM) { BOM.len() } else { 0 };
                // Not by `skip`: a BOM takes no column.
                self.feed.consume(len);
                return Ok(());
            }
        };
        Err(Error::read(self.name(), io::Error::other(advice)))
    }

    /// Runs `read` on the text at hand, and again with more text for as long as it needs more.
    /// Then moves past what the reader has done with.
    pub fn read<T>(
        &mut self,
        mut read: impl FnMut(&mut Reader<'_>, &mut Tally) -> Result<T, Stop>,
    ) -> Result<T, Error> {
        loop {
            let text = self.feed.text();
            let last = self.feed.last;
            let mut reader = Reader::new(text, 0, last);
            let value = match read(&mut reader, &mut self.tally) {
                Ok(value) => Some(value),
                Err(stop) => self
                    .cursor
                    .error(stop, text, last, self.tally.counted())
                    .map_or(Ok(None), Err)?,
            };
            self.skip(reader.done);
            match value {
                Some(value) => return Ok(value),
                None => self.feed.fill().map_err(|error| Error::read(self.name(), error))?,
            }
        }
    }
}
