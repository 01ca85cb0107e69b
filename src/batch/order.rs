//! The ordered end of the pipeline: it takes the chunks in turn, and passes their products on.

use std::mem;
use std::ops::ControlFlow::{self, Break, Continue};

use super::chunk::Chunk;
use super::cursor::Cursor;
use super::job::{Job, Pause, Product, Sink, Stretch, Text};
use super::tally::Tally;
use crate::error::Error;
use crate::input::FIRST_READ;
use crate::os::mapping::Mapping;

/// The size of a product that is made in order. It is still in the cache when the sink takes it.
const PRODUCT_SIZE: usize = 256 << 10;

pub(super) struct Order<'a, P> {
    cursor: Cursor<'a>,
    pub tally: Tally,
    mapping: Option<&'a Mapping>,
    sink: &'a mut dyn Sink<P>,
    /// The end of the text so far, which is not a whole case.
    carry: Vec<u8>,
    /// How long a long `carry` must grow to be read again, so that no byte is read many times.
    retry_at: usize,
    /// The size of the text that has been taken, and of its products.
    pub taken: u64,
    pub produced: u64,
}

impl<'a, P: Product> Order<'a, P> {
    /// The order of the text from `offset` on, where `cursor` and `tally` stand.
    pub fn new(
        cursor: Cursor<'a>,
        tally: Tally,
        offset: u64,
        mapping: Option<&'a Mapping>,
        sink: &'a mut dyn Sink<P>,
    ) -> Self {
        let cursor = match mapping {
            Some(mapping) => cursor.in_mapping(mapping, offset as usize),
            None => cursor,
        };
        let carry = Vec::new();
        Self { cursor, tally, mapping, sink, carry, retry_at: 0, taken: offset, produced: 0 }
    }

    /// Takes `chunk`, which is the next in order, and says whether the work goes on.
    pub fn take(
        &mut self,
        chunk: &mut Chunk<P>,
        job: &mut impl Job<Product = P>,
    ) -> Result<ControlFlow<()>, Error> {
        let mut text = chunk.span.text(self.mapping);
        self.taken += text.bytes.len() as u64;

        let mut carry = mem::take(&mut self.carry);
        let before = self.tally.cases;
        if !carry.is_empty() {
            carry.extend_from_slice(text.bytes);
            text.bytes = &carry;
        } else if let Some((end, tally)) = &chunk.done
            && self.tally.absorb(tally)
        {
            if self.pass(&mut chunk.product, text, before)?.is_break() {
                return Ok(Break(()));
            }
            text.at = *end;
        }

        let is_due = text.at < text.bytes.len() && text.bytes.len() >= self.retry_at;
        if is_due || text.last || chunk.span.failure.is_some() {
            if self.work(&mut text, job, &mut chunk.product)?.is_break() {
                return Ok(Break(()));
            }
            let left = text.bytes.len() - text.at;
            self.retry_at = if left > FIRST_READ { 2 * left } else { 0 };
        }
        let (done, left) = text.bytes.split_at(text.at);
        self.cursor.advance(done);
        self.carry = left.to_vec();
        match chunk.span.failure.take() {
            Some(error) => Err(Error::read(&self.cursor.name, error)),
            None if chunk.span.last => Ok(Break(())),
            None => Ok(Continue(())),
        }
    }

    /// Works on what is left of `text`, with the true tally.
    fn work(
        &mut self,
        text: &mut Text<'_>,
        job: &mut impl Job<Product = P>,
        product: &mut P,
    ) -> Result<ControlFlow<()>, Error> {
        loop {
            let start = *text;
            let before = self.tally.cases;
            product.clear();
            let pause = job.work(text, &mut self.tally, product, PRODUCT_SIZE);
            match (self.pass(product, start, before)?, pause) {
                (Continue(()), Pause::Full) => {}
                (Continue(()), Pause::Stop(stop)) => {
                    let cases = self.tally.counted();
                    let error = self.cursor.error(stop, text.bytes, text.last, cases);
                    // Counting the lines for an error read the mapping again.
                    return error.map_or(Ok(Continue(())), |it| self.check_mapping().and(Err(it)));
                }
                (flow, _) => return Ok(flow),
            }
        }
    }

    /// Gives the sink the product of the cases that the tally has gained since `before`.
    fn pass(
        &mut self,
        product: &mut P,
        text: Text<'_>,
        before: u64,
    ) -> Result<ControlFlow<()>, Error> {
        self.check_mapping()?;
        self.produced += product.size() as u64;
        let cases = self.tally.cases - before;
        let flow =
            self.sink.take(product, Stretch { text, before, cases, cursor: &mut self.cursor });
        // Now, so that a huge one is not kept until its chunk is next used.
        product.clear();
        flow
    }

    /// Fails if the mapped file has shrunk, so that what was read from it may not be its text.
    fn check_mapping(&self) -> Result<(), Error> {
        let checked = self.mapping.map_or(Ok(()), Mapping::check);
        checked.map_err(|error| Error::read(&self.cursor.name, error))
    }
}
