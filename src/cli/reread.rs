//! A file that may have to be read a second time, though it may be a pipe.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::files;
use crate::Error;
use crate::batch::{Pipeline, Source};
use crate::input::Stream;
use crate::os::file::{regular_size, widen_pipe};

/// A pipe is remembered if it has no more bytes than this.
const LONGEST_PIPE: usize = 1 << 20;

pub struct Reread {
    /// Safe to print.
    pub name: String,
    file: File,
    /// Where reading starts, in a regular file. On stdin that need not be 0.
    start: Option<u64>,
    /// All that a pipe held, once it has ended.
    piped: Arc<OnceLock<Vec<u8>>>,
}

/// Reads a pipe, and remembers it until that is too much.
struct Recorder {
    pipe: File,
    so_far: Option<Vec<u8>>,
    whole: Arc<OnceLock<Vec<u8>>>,
}

impl Reread {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let mut file = files::open_file(path)?;
        let start = regular_size(&file).and_then(|_| file.stream_position().ok());
        if start.is_none() {
            widen_pipe(&file);
        }
        Ok(Self { name: files::name(path), file, start, piped: Arc::default() })
    }

    /// Its bytes, for the first time.
    pub fn stream(&self) -> Result<Stream<'static>, Error> {
        let file = self.handle()?;
        Ok(match self.start {
            Some(_) => Box::new(file),
            None => Box::new(Recorder {
                pipe: file,
                so_far: Some(Vec::new()),
                whole: self.piped.clone(),
            }),
        })
    }

    /// The same for a `pipeline`, which may map a regular file.
    pub fn source(&self, pipeline: &Pipeline) -> Result<Source<'static>, Error> {
        match self.start {
            Some(_) => pipeline.open(&self.name, self.handle()?),
            None => Source::new(self.name.as_bytes(), self.stream()?),
        }
    }

    /// Its bytes again, if they are still to be had.
    pub fn again(&self) -> Option<Stream<'_>> {
        let Some(start) = self.start else { return Some(Box::new(Cursor::new(self.piped.get()?))) };
        (&self.file).seek(SeekFrom::Start(start)).ok()?;
        Some(Box::new(&self.file))
    }

    fn handle(&self) -> Result<File, Error> {
        self.file.try_clone().map_err(|error| Error::read(&self.name, error))
    }
}

impl Read for Recorder {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.pipe.read(buffer)?;
        self.so_far.take_if(|it| it.len() + len > LONGEST_PIPE);
        if let Some(so_far) = &mut self.so_far {
            so_far.extend_from_slice(&buffer[..len]);
        }
        if let Some(whole) = self.so_far.take_if(|_| len == 0 && !buffer.is_empty()) {
            self.whole.get_or_init(|| whole);
        }
        Ok(len)
    }
}
