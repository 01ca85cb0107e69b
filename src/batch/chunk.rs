//! Cutting an input into chunks.

use std::io;
use std::ops::Range;
use std::time::{Duration, Instant};

use super::job::{Job, Product, Text};
use super::tally::Tally;
use crate::input::{FIRST_READ, Feed, Lines, read_at_least};
use crate::os::mapping::Mapping;
use crate::problem::Format;

/// How far before a chunk's end the start of a case is looked for.
const GUESS_WINDOW: usize = 16 << 10;

/// A part of the input, and the product of as much of it as was worked ahead of its turn.
#[derive(Default)]
pub(super) struct Chunk<P> {
    /// Its place among the chunks.
    pub number: u64,
    pub span: Span,
    pub product: P,
    /// Where the cases of the product end in the text, and their tally.
    pub done: Option<(usize, Tally)>,
    /// How long that work took.
    pub elapsed: Duration,
}

/// Where a chunk's text is.
#[derive(Default)]
pub(super) struct Span {
    /// In the mapping, or in `buffer`.
    pub range: Range<usize>,
    /// What was cut from the mapping before `range`.
    before: Range<usize>,
    /// What was cut for the last span that was settled here, and where that then ended.
    settled: (Range<usize>, usize),
    buffer: Vec<u8>,
    pub last: bool,
    /// What stopped the reading after it.
    pub failure: Option<io::Error>,
}

impl<P: Product> Chunk<P> {
    /// Works on the chunk ahead of its turn, until the product has `limit` bytes.
    pub fn work(
        &mut self,
        job: &mut impl Job<Product = P>,
        mapping: Option<&Mapping>,
        mut tally: Tally,
        limit: usize,
    ) {
        let started = Instant::now();
        self.span.settle(mapping, tally.format);
        let mut text = self.span.text(mapping);
        self.product.clear();
        // Why it stopped is found again in order, with the true tally.
        job.work(&mut text, &mut tally, &mut self.product, limit);
        self.done = Some((text.at, tally));
        self.elapsed = started.elapsed();
    }

    /// Leaves all of the chunk to be worked in its turn. `tally` is blank.
    pub fn leave(&mut self, mapping: Option<&Mapping>, tally: Tally) {
        self.span.settle(mapping, tally.format);
        self.product.clear();
        self.done = Some((0, tally));
    }
}

impl Span {
    pub fn text<'a>(&'a self, mapping: Option<&'a Mapping>) -> Text<'a> {
        let bytes = mapping.map_or(&self.buffer[..], Mapping::bytes);
        Text { bytes: &bytes[self.range.clone()], at: 0, last: self.last }
    }

    /// Moves both ends of a span of a mapping back to where cases seem to start. The neighbours
    /// find the same places, so each thread does this for itself, and takes its own page faults.
    pub fn settle(&mut self, mapping: Option<&Mapping>, format: Option<Format>) {
        let Some(mapping) = mapping else { return };
        let cut = |range: &Range<usize>| range.start + cut(format, &mapping.bytes()[range.clone()]);
        // A thread that works alone has just found the start, as the end of the span before.
        let start = if self.settled.0 == self.before { self.settled.1 } else { cut(&self.before) };
        let end = if self.last { self.range.end } else { cut(&self.range) };
        self.settled = (std::mem::replace(&mut self.range, start..end), end);
    }
}

pub(super) struct Cutter<'a> {
    feed: Feed<'a>,
    format: Option<Format>,
    /// What was cut last from a mapping, and the mapping's length.
    mapped: Option<(Range<usize>, usize)>,
    /// What the last chunk of a stream left for the next.
    rest: Vec<u8>,
    /// How many chunks have been cut.
    pub count: u64,
    /// Was the last one the last of all?
    pub ended: bool,
    /// Was it a few lines, whose sender may wait for their answers before sending more?
    pub prompt: bool,
}

impl<'a> Cutter<'a> {
    /// The chunks of what `feed` has not consumed: from `mapping`, if that has the same bytes.
    pub fn new(feed: Feed<'a>, format: Option<Format>, mapping: Option<&Mapping>) -> Self {
        let start = feed.offset as usize;
        let mapped = mapping.map(|mapping| (start..start, mapping.bytes().len()));
        let rest = feed.text().to_vec();
        Self { rest, feed, format, mapped, count: 0, ended: false, prompt: false }
    }

    /// Makes `chunk` the next `size` bytes or so.
    pub fn cut<P>(&mut self, chunk: &mut Chunk<P>, size: usize) {
        let span = &mut chunk.span;
        if let Some((latest, len)) = &mut self.mapped {
            span.range = latest.end..(latest.end + size).min(*len);
            span.before = std::mem::replace(latest, span.range.clone());
            span.last = span.range.end == *len;
        } else {
            self.read(span, size);
        }
        self.ended = span.last || span.failure.is_some();
        chunk.number = self.count;
        chunk.done = None;
        self.count += 1;
    }

    fn read(&mut self, span: &mut Span, size: usize) {
        let mut len = self.rest.len();
        let room = len + size;
        if span.buffer.len() < room {
            // With space for a longer rest next time.
            span.buffer = vec![0; room + size / 16];
        }
        span.buffer[..len].copy_from_slice(&self.rest);
        let is_prompt = |text: &[u8]| text.len() < FIRST_READ && text.ends_with(b"\n");
        self.prompt = self.count == 0 && is_prompt(&self.rest);
        while !(self.prompt || self.feed.last || span.failure.is_some()) && room - len > size / 2 {
            let (read, result) =
                read_at_least(&mut self.feed.stream, &mut span.buffer[len..room], 1);
            span.failure = result.err();
            self.feed.last = read == 0 && span.failure.is_none();
            self.prompt = read < room - len && is_prompt(&span.buffer[len..len + read]);
            len += read;
        }
        span.last = self.feed.last;
        let whole = self.prompt || span.last || span.failure.is_some();
        span.range = 0..if whole { len } else { cut(self.format, &span.buffer[..len]) };
        self.rest.clear();
        self.rest.extend_from_slice(&span.buffer[span.range.end..len]);
    }
}

/// Where to end a chunk of `text`: before a case if one seems to start, or else after a line.
/// A pairs file has no `format`.
fn cut(format: Option<Format>, text: &[u8]) -> usize {
    let skipped = text.len().saturating_sub(GUESS_WINDOW);
    let mut lines = Lines::new(&text[skipped..]);
    let line_end = Some(lines.text().len()).filter(|&end| end > 0);
    let guess = format.and_then(|format| format.guess_start(&mut lines));
    guess.or(line_end).map_or(text.len(), |at| skipped + at)
}
