//! An input of cases, opened: past its titles and its count, its format known.

use super::source::Source;
use super::tally::Tally;
use crate::error::Error;
use crate::input::{MOST_TITLES, Stop, Stream, TEXT_LIMIT};
use crate::problem::{Case, Format, Framing, Opening, recognise, skip_title};

/// An input whose cases go to a [`Pipeline`](super::Pipeline), or are read one by one.
pub(crate) struct Input<'a> {
    pub source: Source<'a>,
    /// The format. Only an empty input whose format was not named has none.
    pub format: Option<Format>,
    /// How many title lines were skipped.
    pub titles: usize,
}

impl<'a> Input<'a> {
    /// Opens `source`, whose format is recognised unless `format` names it.
    pub fn new(mut source: Source<'a>, format: Option<Format>) -> Result<Self, Error> {
        source.expect_text()?;
        source.tally = format.map(Tally::new).unwrap_or_default();
        let mut input = Self { source, format, titles: 0 };
        if input.skip_titles()? {
            input.start_cases()?;
        }
        Ok(input)
    }

    /// The same for `stream`, which errors call `name`.
    pub fn open(name: &[u8], stream: Stream<'a>, format: Option<Format>) -> Result<Self, Error> {
        Self::new(Source::new(name, stream)?, format)
    }

    /// Shows `visit` each case in turn. They share one [`Case`]'s memory, and lines are counted once
    /// for all the text at hand, so this is several times as fast as iterating.
    #[cfg(feature = "cli")]
    pub fn for_each_case(mut self, mut visit: impl FnMut(&mut Case)) -> Result<(), Error> {
        let Some(format) = self.format else { return Ok(()) };
        let problem = format.problem();
        let mut case = format.statement().blank_case();
        self.source.read(|reader, tally| {
            while tally.find_case(reader)? {
                reader.case(|reader| problem.read(reader, &mut case))?;
                tally.cases += 1;
                visit(&mut case);
            }
            Ok(())
        })
    }

    fn next_case(&mut self) -> Result<Option<Case>, Error> {
        let Some(format) = self.format else { return Ok(None) };
        let mut case = format.statement().blank_case();
        let found = self.source.read(|reader, tally| {
            let found = tally.find_case(reader)?;
            if found {
                reader.case(|reader| format.problem().read(reader, &mut case))?;
                tally.cases += 1;
            }
            Ok(found)
        })?;
        Ok(found.then_some(case))
    }

    /// Skips the titles, and says whether a case follows.
    fn skip_titles(&mut self) -> Result<bool, Error> {
        const NOT_AN_INPUT: &str = "is this an answer file, or a text about the problem?";
        let format = self.format;
        loop {
            let titles = self.titles;
            let found = self.source.read(|reader, tally| match tally.skip_gap(reader)? {
                false if titles > 0 => {
                    Err(reader.lacks("a case below the titles").hint(NOT_AN_INPUT))
                }
                false => Ok(None),
                true if tally.is_at_end_line(reader)? => Ok(Some(false)),
                true => {
                    let start = reader.at();
                    let done = reader.done;
                    let is_title = skip_title(reader, format)?;
                    if is_title && titles == MOST_TITLES {
                        let message = format!("more than {MOST_TITLES} lines are not cases");
                        let span = start..reader.at();
                        *reader = reader.rewound(done);
                        return Err(Stop::invalid(span, message, "a case").hint(NOT_AN_INPUT));
                    }
                    Ok(Some(is_title))
                }
            })?;
            match found {
                Some(true) => self.titles += 1,
                found => return Ok(found.is_some()),
            }
        }
    }

    /// Settles the format, and reads the count of cases if it has one.
    fn start_cases(&mut self) -> Result<(), Error> {
        let format = self.format.map_or_else(|| self.recognise(), Ok)?;
        let statement = format.statement();
        self.source.cursor.start_cases(format, self.format.is_some());
        self.format = Some(format);
        self.source.tally = Tally::new(format);
        if statement.framing == Framing::Counted {
            let count = self.source.read(|reader, _| {
                reader.find_case()?;
                reader.case(|reader| reader.number("the number of cases", 0..=i64::MAX as u64))
            })?;
            self.source.tally.limits = count..=count;
        }
        Ok(())
    }

    fn recognise(&mut self) -> Result<Format, Error> {
        let mut hint = None;
        let mut format = self.source.read(|reader, _| {
            reader.find_case()?;
            let opening = Opening::new(reader);
            if !opening.whole && reader.remaining() <= TEXT_LIMIT {
                return Err(Stop::More);
            }
            recognise(&opening).map_err(|advice| {
                hint = Some(advice);
                let stop = reader.case::<()>(|reader| {
                    Err(reader.reject_next("the format is not recognised", "the start of a case"))
                });
                stop.expect_err("it reads nothing")
            })
        });
        if let (Err(Error::Input(error)), Some(hint)) = (&mut format, hint) {
            error.add_format_hint(hint);
        }
        format
    }
}

impl Iterator for Input<'_> {
    type Item = Result<Case, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_case().transpose()
    }
}

/// Every case of `text`, a whole input in any form that canter reads.
#[cfg(any(test, feature = "cli"))]
pub(crate) fn read_cases(name: &[u8], text: &[u8], format: Format) -> Result<Vec<Case>, Error> {
    Input::open(name, Box::new(text), Some(format))?.collect()
}
