//! The sink of every job whose product is text.

use std::io::Write;
use std::ops::ControlFlow;

use memchr::memrchr;

use super::job::{Sink, Stretch};
use crate::error::Error;
use crate::kernel::Level;
use crate::problem::writers::fill_in_numbers;
use crate::text::buffer::Buffer;

/// Writes the text of whole cases, as the judge counts them.
pub(crate) struct Writer<'a> {
    out: &'a mut dyn Write,
    /// [`Statement::group`](crate::problem::Statement). Above 1, a case's text is one line.
    group: u64,
    /// The kernel that fills in the numbers of cases, if the text has any.
    numbering: Option<Level>,
    filled: Buffer,
    /// The text of a group that is not yet whole. It is never written if the rest is invalid.
    withheld: Vec<u8>,
    pub written: u64,
}

impl<'a> Writer<'a> {
    pub fn new(out: &'a mut dyn Write, group: u64, numbering: Option<Level>) -> Self {
        Self { out, group, numbering, filled: Buffer::default(), withheld: Vec::new(), written: 0 }
    }
}

impl Sink<Buffer> for Writer<'_> {
    fn take(
        &mut self,
        product: &mut Buffer,
        Stretch { before, cases, .. }: Stretch<'_, '_>,
    ) -> Result<ControlFlow<()>, Error> {
        let mut text = product;
        if let Some(level) = self.numbering {
            self.filled.clear();
            fill_in_numbers(level, text, before, self.group, &mut self.filled);
            text = &mut self.filled;
        }
        let text = text.text();
        let unfinished = (before + cases) % self.group;
        let mut whole = 0;
        if cases > unfinished {
            let line_start = |end: usize| memrchr(b'\n', &text[..end - 1]).map_or(0, |at| at + 1);
            whole = (0..unfinished).fold(text.len(), |end, _| line_start(end));
            for part in [&self.withheld, &text[..whole]] {
                self.out.write_all(part).map_err(Error::Write)?;
                self.written += part.len() as u64;
            }
            self.withheld.clear();
        }
        self.withheld.extend_from_slice(&text[whole..]);
        Ok(ControlFlow::Continue(()))
    }
}
