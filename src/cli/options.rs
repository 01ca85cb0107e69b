//! The flags that several commands share, so that they mean the same in all.

use std::ffi::OsStr;
use std::fmt::Display;
use std::io;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::{ContextKind, ContextValue, ErrorKind};
use serde::Serialize;

use super::{problem_file, report};
use crate::cases::rules::Rules;
use crate::problem::record::{Columns, Records, Syntax};
use crate::{Format, Kernel, Landing};

/// `-f`, where the input can tell its format.
#[derive(clap::Args)]
pub struct FormatOption {
    /// A built-in problem, or a problem file that ends in .toml [default: recognised from the input's first lines]
    #[arg(short, long, value_name = "NAME|FILE", value_parser = FormatParser)]
    pub format: Option<Format>,
}

/// `-f`, where nothing else tells the format.
#[derive(clap::Args)]
pub struct RequiredFormat {
    /// A built-in problem, or a problem file that ends in .toml
    #[arg(short, long, value_name = "NAME|FILE", value_parser = FormatParser)]
    pub format: Format,
}

#[derive(clap::Args)]
pub struct LandingOption {
    /// May the piece land on a blocker? The statement of 07206 leaves that open
    #[arg(long, value_name = "RULE", value_parser = one_of(&Landing::ALL, Landing::name))]
    pub landing: Option<Landing>,
}

impl LandingOption {
    /// The rule that was asked for, with a warning if it has no effect in `format`.
    pub fn get(&self, format: impl Into<Option<Format>>) -> Option<Landing> {
        self.warn_if_settled(format.into());
        self.landing
    }

    /// Warns, once, if `format` has settled on the rule that was not asked for.
    pub fn warn_if_settled(&self, format: Option<Format>) {
        static WARNING: std::sync::Once = std::sync::Once::new();
        if let (Some(asked), Some(format)) = (self.landing, format)
            && let Some(settled) = format.statement().landing.filter(|&it| it != asked)
        {
            WARNING.call_once(|| {
                report::warning(format_args!(
                    "--landing {asked} has no effect: in {format}, landing is {settled}"
                ));
            });
        }
    }

    /// The rules of `format` under that rule.
    pub fn rules(&self, format: Format) -> Rules {
        Rules::new(format, self.get(format))
    }
}

#[derive(clap::Args)]
pub struct JobsOption {
    /// How many threads to use [default: the number of cores]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
}

impl JobsOption {
    pub fn get(&self) -> NonZeroUsize {
        self.jobs.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }
}

#[derive(clap::Args)]
pub struct KernelOption {
    /// The instruction set; all give the same answers
    #[arg(long, value_name = "KERNEL", default_value = "auto", value_parser = kernel_parser())]
    pub kernel: Kernel,
}

fn kernel_parser() -> impl TypedValueParser<Value = Kernel> {
    PossibleValuesParser::new(["auto"].into_iter().chain(Kernel::ALL.map(Kernel::name)))
        .try_map(|name| name.parse::<Kernel>())
}

#[derive(clap::Args)]
pub struct SeedOption {
    /// The seed of the random choices; the same seed makes the same choices
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
}

#[derive(Clone, Copy, clap::Args)]
pub struct JsonOption {
    /// Print the report as JSON
    #[arg(long)]
    pub json: bool,
}

impl JsonOption {
    /// Prints a command's report, which is one value that has both forms.
    pub fn print(&self, found: &(impl Display + Serialize)) -> io::Result<()> {
        if self.json { report::print_json(found) } else { report::print(found) }
    }
}

/// `--as` and `--columns`.
#[derive(clap::Args)]
pub struct RecordOptions {
    /// Write a record for each query, as CSV or JSON Lines
    #[arg(long = "as", value_name = "SYNTAX", ignore_case = true)]
    #[arg(value_parser = one_of(&Syntax::ALL, Syntax::name))]
    pub syntax: Option<Syntax>,
    /// The columns of a record, from: case, width, height, from_x, from_y, to_x, to_y, blockers,
    /// moves, routes, route [default: from_x,from_y,to_x,to_y,moves]
    #[arg(long, value_name = "LIST")]
    pub columns: Option<Columns>,
}

impl RecordOptions {
    /// These records, in CSV unless `--as` is given. Cells count from `origin`.
    pub fn get(&self, origin: u16) -> Records {
        let columns = self.columns.clone().unwrap_or_default();
        Records::new(self.syntax.unwrap_or(Syntax::Csv), &columns, origin)
    }
}

/// The value of a `--timeout`, which is in seconds.
pub fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}

/// The parser of a built-in problem's name, or of the path of a problem file, which it loads.
#[derive(Clone)]
pub struct FormatParser;

impl TypedValueParser for FormatParser {
    type Value = Format;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Format, clap::Error> {
        let text = value.to_string_lossy();
        if problem_file::is_path(&text) {
            return problem_file::load(Path::new(value)).map_err(|error| {
                clap::Error::raw(ErrorKind::ValueValidation, report::load_failure(error))
            });
        }
        text.parse().map_err(|_| {
            let names = PossibleValuesParser::new(Format::all().map(Format::name));
            let mut error =
                names.parse_ref(command, arg, value).expect_err("no format has the name");
            let tip = "the name of a problem file ends in .toml".into();
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip]));
            error
        })
    }

    /// With no titles: clap asks in every run, and a title takes the parsing of a problem's file.
    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Format::all().map(|format| PossibleValue::new(format.name()))))
    }
}

/// A parser of one of `values`, by its `name`.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().copied().map(name)).map(move |given| {
        let is_given = |value: &T| name(*value).eq_ignore_ascii_case(&given);
        values.iter().copied().find(is_given).expect("clap checked the name")
    })
}
