//! The two halves of the work on an input: what any thread can do, and what is done in order.

use std::ops::ControlFlow;

use super::cursor::Cursor;
use super::tally::Tally;
use crate::error::Error;
use crate::input::Stop;
use crate::text::buffer::Buffer;

/// The work on cases that needs nothing from the cases before. Each thread has one.
pub(crate) trait Job {
    type Product: Product;

    /// Works on the cases of `text` from `text.at` on, until `product` has `limit` bytes or more.
    ///
    /// It moves `text.at` past all that it has done with, and counts those cases in `tally`. It
    /// must leave nothing of a rightly cut chunk, not even a line break: what is left is joined to
    /// the next chunk, and both are then worked in order.
    fn work(
        &mut self,
        text: &mut Text<'_>,
        tally: &mut Tally,
        product: &mut Self::Product,
        limit: usize,
    ) -> Pause;
}

/// What a [`Job`] makes of some cases. Its memory is used again and again.
pub(crate) trait Product: Default + Send {
    fn clear(&mut self);

    /// About how many bytes it holds.
    fn size(&self) -> usize;
}

impl Product for Buffer {
    fn clear(&mut self) {
        self.clear();
    }

    fn size(&self) -> usize {
        self.len()
    }
}

/// Takes the products in the order of the input, on the thread that started the work.
pub(crate) trait Sink<P> {
    /// Takes what was made of `stretch`, and says whether the work goes on.
    fn take(&mut self, product: &mut P, stretch: Stretch<'_, '_>)
    -> Result<ControlFlow<()>, Error>;
}

/// Some of an input's text, and a place in it.
#[derive(Clone, Copy)]
pub(crate) struct Text<'a> {
    pub bytes: &'a [u8],
    pub at: usize,
    /// Does the input end with `bytes`?
    pub last: bool,
}

/// Why [`Job::work`] returned.
pub(crate) enum Pause {
    /// The product has reached its limit.
    Full,
    /// The input has ended.
    End,
    /// The next case is cut short by the end of the text, or is invalid.
    Stop(Stop),
}

/// The part of an input that a product was made of.
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command asks"))]
pub(crate) struct Stretch<'a, 'b> {
    /// The text as the job was given it.
    pub text: Text<'a>,
    /// How many cases of the input come before the stretch, and how many it has.
    pub before: u64,
    pub cases: u64,
    pub(super) cursor: &'a mut Cursor<'b>,
}

#[cfg(feature = "cli")]
impl Stretch<'_, '_> {
    /// The line, from 1, of the byte `at` of the text. Counting may take a pass over the input.
    pub fn line(&mut self, at: usize) -> u64 {
        self.cursor.locate(&self.text.bytes[..at]).line + 1
    }
}
