//! The handle of a problem, and the list of the built-in ones.

use std::fmt;
use std::fs::File;
use std::hash::{Hash, Hasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::OnceLock;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::a634::A634;
use super::described::{self, Described, ProblemFileError};
use super::opening::Opening;
use super::readers::Layout;
use super::statement::{Stance, Statement};
use super::text::Problem;
use crate::input::Lines;
use crate::text::{escape, escape_name};

/// The most bytes that a problem file may take.
const FILE_LIMIT: u64 = 64 << 10;

/// The entry of the problem that `builtin/NAME.toml` describes.
macro_rules! from_file {
    ($name:literal) => {
        Entry::new($name, Some(include_str!(concat!("builtin/", $name, ".toml"))))
    };
}

static BUILT_IN: [Entry; 14] = [
    Entry::new("a634", None).recognised_by(Opening::has_square_list),
    from_file!("07206").recognised_by(Opening::has_counted_list).amended(|statement| {
        statement.landing = None;
        statement.same_ends = Stance::Open;
        statement.no_route = Stance::Open;
    }),
    from_file!("p1747")
        .recognised_by(Opening::has_cells_alone)
        .amended(|statement| statement.group = 2),
    from_file!("uva439")
        .also_named(&["poj2243", "hdu1372"])
        .recognised_by(Opening::has_square_pairs),
    from_file!("poj1915").also_named(&["boj7562"]),
    from_file!("p1443"),
    from_file!("nakanj"),
    from_file!("ccc10j5"),
    from_file!("30283"),
    from_file!("grasshopper"),
    from_file!("knightjump"),
    from_file!("ybt1330"),
    from_file!("boj16948"),
    from_file!("cses3217"),
];

/// What is known of a problem without parsing its file.
struct Entry {
    name: &'static str,
    other_names: &'static [&'static str],
    /// Has an input that opens like this the problem's format?
    fits: fn(&Opening) -> bool,
    /// The text of its problem file. Only a634 has none, and has code instead.
    text: Option<&'static str>,
    /// Where a user's file was loaded from.
    path: Option<&'static Path>,
    /// What its statement says that no file can.
    amend: Option<fn(&mut Statement)>,
    /// The file is parsed when the problem is first used, so a run pays for one at most.
    described: OnceLock<&'static Described>,
    layout: OnceLock<Option<Box<Layout>>>,
}

impl Entry {
    const fn new(name: &'static str, text: Option<&'static str>) -> Self {
        Self {
            name,
            other_names: &[],
            fits: |_| false,
            text,
            path: None,
            amend: None,
            described: OnceLock::new(),
            layout: OnceLock::new(),
        }
    }

    const fn amended(mut self, amend: fn(&mut Statement)) -> Self {
        self.amend = Some(amend);
        self
    }

    const fn recognised_by(mut self, fits: fn(&Opening) -> bool) -> Self {
        self.fits = fits;
        self
    }

    const fn also_named(mut self, names: &'static [&'static str]) -> Self {
        self.other_names = names;
        self
    }
}

/// A judge's problem: the format of its input and of its output.
///
/// A built-in one is parsed from its name. Any other is [loaded](Self::load) from a problem file.
///
/// ```
/// use canter::Format;
///
/// let format: Format = "07206".parse()?;
/// assert!(Format::all().any(|known| known == format));
/// # Ok::<(), canter::ParseFormatError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Format(&'static Entry);

impl Format {
    /// The one to take where nothing tells the format.
    #[cfg(feature = "cli")]
    pub(crate) const A634: Self = Self(&BUILT_IN[0]);

    /// Every built-in format.
    pub fn all() -> impl Iterator<Item = Self> {
        BUILT_IN.iter().map(Self)
    }

    /// The format that the problem file at `path` describes. The file is UTF-8, or UTF-16 with a
    /// BOM. Its memory is never freed, as [`from_toml`](Self::from_toml) says.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is over 64 KiB, or has a mistake.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadFormatError> {
        let path = path.as_ref();
        let shown = escape_name(path);
        let name = escape_name(path.file_name().unwrap_or_default());
        let read = || Ok((read_text(path)?, std::path::absolute(path)?));
        match read() {
            Ok((text, path)) => Ok(Self::describe(&shown, name, &text, Some(path))?),
            Err(source) => Err(LoadFormatError::Read { name: shown, source }),
        }
    }

    /// The format that `text`, a problem file, describes. It and its errors are called `name`.
    ///
    /// A `Format` is `Copy` and lives for ever, so each call takes a few kilobytes that are never
    /// freed. Load a problem once, and copy the result.
    ///
    /// ```
    /// use canter::{Format, Solver};
    ///
    /// let file = r#"
    ///     piece = "camel"
    ///     board = "9x10"
    ///     input = "{from} {to}"
    ///     no_route = "impossible"
    /// "#;
    /// let format = Format::from_toml("camel", file)?;
    /// let mut answers = Vec::new();
    /// Solver::new().format(format).solve_reader("0 0 1 3\n0 0 0 1\n".as_bytes(), &mut answers)?;
    /// assert_eq!(answers, b"1\nimpossible\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first mistake in `text`.
    pub fn from_toml(name: &str, text: &str) -> Result<Self, Box<ProblemFileError>> {
        let name = escape(name.as_bytes());
        Self::describe(&name, name.clone(), text, None)
    }

    /// Errors call the file `shown`.
    fn describe(
        shown: &str,
        name: String,
        text: &str,
        path: Option<PathBuf>,
    ) -> Result<Self, Box<ProblemFileError>> {
        // A template's line breaks are LF, however its file was saved.
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let problem: &Described = Box::leak(Box::new(described::build(shown, &name, &text)?));
        Ok(Self(Box::leak(Box::new(Entry {
            path: path.map(|path| &*path.leak()),
            described: problem.into(),
            ..Entry::new(name.leak(), Some(text.leak()))
        }))))
    }

    /// The name that a built-in format is parsed from, such as `a634`, or the name of the file
    /// that it was loaded from, such as `horse.toml`.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// The other names that it is parsed from: other judges pose the same problem.
    pub fn other_names(self) -> &'static [&'static str] {
        self.0.other_names
    }

    /// The problem's title, such as `UVa 439, Knight Moves`.
    pub fn title(self) -> &'static str {
        self.statement().title
    }

    /// The absolute path of the file that it was [loaded](Self::load) from.
    pub fn path(self) -> Option<&'static Path> {
        self.0.path
    }

    /// A problem file that describes it. No file can describe `a634`.
    pub fn to_toml(self) -> Option<&'static str> {
        self.0.text
    }

    /// A mistake that shows only once the file is loaded. Errors call the file `shown`.
    #[cfg(feature = "cli")]
    pub(crate) fn mistake_in_board(
        self,
        shown: &str,
        message: &str,
        hint: &str,
    ) -> Box<ProblemFileError> {
        described::mistake_in_board(shown, self.to_toml().unwrap_or_default(), message, hint)
    }

    /// What `-f` takes to name it, in any folder.
    #[cfg(feature = "cli")]
    pub(crate) fn argument(self) -> &'static std::ffi::OsStr {
        self.path().map_or(self.name().as_ref(), Path::as_os_str)
    }

    pub(crate) fn problem(self) -> &'static dyn Problem {
        self.described().map_or(&A634, |problem| problem)
    }

    /// The problem as its file describes it, unless it is a634.
    pub(crate) fn described(self) -> Option<&'static Described> {
        let Entry { name, text, amend, described, .. } = self.0;
        let text = (*text)?;
        Some(described.get_or_init(|| {
            let mut problem = described::build(name, name, text).expect("built-in files are right");
            amend.inspect(|amend| amend(&mut problem.statement));
            Box::leak(Box::new(problem))
        }))
    }

    /// What the plain readers need of that, if they can read it.
    pub(super) fn layout(self) -> Option<&'static Layout> {
        self.0.layout.get_or_init(|| Layout::new(self.described()?).map(Box::new)).as_deref()
    }

    /// As [`Problem::guess_start`], but sooner in plain text.
    pub(crate) fn guess_start(self, lines: &mut Lines<'_>) -> Option<usize> {
        let plain = self.layout().and_then(|layout| layout.guess_start(lines));
        plain.or_else(|| self.problem().guess_start(lines))
    }

    pub(crate) fn statement(self) -> &'static Statement {
        self.problem().statement()
    }

    /// Has an input that opens like this this format? Most formats never say so, and must be named.
    pub(super) fn fits(self, opening: &Opening) -> bool {
        (self.0.fits)(opening)
    }

    /// The names of all built-in formats, for a message.
    pub(crate) fn names() -> String {
        Self::all().map(Self::name).collect::<Vec<_>>().join(", ")
    }
}

fn read_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(FILE_LIMIT + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > FILE_LIMIT {
        return Err(io::Error::other("a problem file may take 64 KiB, and this is larger"));
    }
    let mut text = String::new();
    let mut decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(&bytes[..]);
    if decoder.read_to_string(&mut text).is_err() || text.contains('\0') {
        return Err(io::Error::other("it is not UTF-8 text: save it as UTF-8"));
    }
    Ok(text)
}

impl FromStr for Format {
    type Err = ParseFormatError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let is_it = |known: &&str| known.eq_ignore_ascii_case(name);
        let has_it =
            |format: &Self| is_it(&format.name()) || format.other_names().iter().any(is_it);
        Self::all().find(has_it).ok_or(ParseFormatError)
    }
}

/// Formats from files are equal if their names and their texts are.
impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        let key = |Self(entry): &Self| (entry.name, entry.amend.is_some(), entry.text);
        std::ptr::eq(self.0, other.0) || key(self) == key(other)
    }
}

impl Eq for Format {}

impl Hash for Format {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Format").field(&self.name()).finish()
    }
}

/// No built-in [`Format`] has that name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown format; the formats are {}", Format::names())]
#[non_exhaustive]
pub struct ParseFormatError;

/// Why [`Format::load`] failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadFormatError {
    /// The file could not be read as text.
    #[error("cannot read {name}")]
    #[non_exhaustive]
    Read {
        /// The file's name, with control characters escaped.
        name: String,
        /// The cause.
        source: io::Error,
    },
    /// The file has a mistake.
    #[error(transparent)]
    Mistake(#[from] Box<ProblemFileError>),
}
