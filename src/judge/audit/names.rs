//! What a file's name says about its part in a test.
//!
//! Judges mark inputs and answers in three places, and the first that a name uses decides:
//!
//! | place | input | answer |
//! |---|---|---|
//! | an extension | `1.in`, `1.in.txt`, `game.in1`, `game.in.1` | `1.out`, `1.ans`, `01.a`, `game.ou1` |
//! | a word | `inputA.txt`, `1_in.txt` | `outputA.txt`, `1_out.txt` |
//! | a folder | `in/a.txt` | `out/a.txt` |

use std::ops::Range;

/// Words that mark a file wherever they stand.
const INPUT_WORDS: [&str; 6] = ["in", "inp", "input", "inputs", "输入", "輸入"];
const ANSWER_WORDS: [&str; 10] =
    ["out", "output", "outputs", "ans", "answer", "answers", "expected", "输出", "輸出", "答案"];
/// A mark of so many bytes is no accident at either end of a longer word, as in `sampleinput`.
const LONG_MARK: usize = 5;
/// These mark an answer only as an extension: `a`, `sol` and `std` are also names of programs.
const ANSWER_EXTENSIONS: [&str; 6] = ["a", "ok", "ou", "res", "sol", "std"];
/// Extensions that any file of a test may have.
const NEUTRAL_EXTENSIONS: [&str; 4] = ["txt", "dat", "gz", "zst"];
const ARCHIVE_EXTENSIONS: [&str; 7] = ["zip", "rar", "7z", "tar", "tgz", "xz", "bz2"];

/// How many [keys](Name::keys) a name has.
pub(super) const KEYS: usize = 4;

/// What a file is to a judge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Input,
    Answer,
    /// It has no mark. It is an input if an answer has its name, as Polygon's `01` has `01.a`.
    Unmarked,
    /// An archive, which may hold more tests.
    Archive,
    /// Its extension is not one of a test.
    Other,
}

/// A file's path, with `/` between the parts, and what it says.
pub(super) struct Name<'a> {
    path: &'a str,
    pub part: Part,
    /// Where the mark is in `path`. It is empty if there is none.
    mark: Range<usize>,
}

impl<'a> Name<'a> {
    pub fn new(path: &'a str) -> Self {
        let start = path.len() - file_name(path).len();
        let in_file: Vec<_> = words(path).filter(|word| word.start >= start).collect();
        let is_extension =
            |word: &&Range<usize>| word.start > start && path[..word.start].ends_with('.');
        let marked = |word: &Range<usize>| {
            let is_answer =
                is_extension(&word) && is_among(&path[word.clone()], &ANSWER_EXTENSIONS);
            let part = mark(&path[word.clone()]).or(is_answer.then_some(Part::Answer));
            part.map(|part| (part, word.clone()))
        };
        let is_folder = |word: &Range<usize>| {
            let before = &path[..word.start];
            path[word.end..].starts_with('/') && (before.is_empty() || before.ends_with('/'))
        };
        // The last extension that tells something. A number does not: see `game.in.1`.
        let extension = in_file.iter().filter(is_extension).rfind(|&word| {
            let word = &path[word.clone()];
            !is_number(word) && !is_among(word, &NEUTRAL_EXTENSIONS)
        });
        let (part, mark) = match extension {
            Some(word) if is_among(&path[word.clone()], &ARCHIVE_EXTENSIONS) => {
                (Part::Archive, 0..0)
            }
            // An editor's copy of a test is not the test.
            _ if path.ends_with('~') => (Part::Other, 0..0),
            Some(word) => marked(word).unwrap_or((Part::Other, 0..0)),
            None => (in_file.iter().rev().find_map(marked))
                .or_else(|| words(path).filter(is_folder).filter_map(|it| marked(&it)).last())
                .or_else(|| in_file.iter().rev().find_map(|word| mark_within(path, word)))
                .unwrap_or((Part::Unmarked, 0..0)),
        };
        Self { path, part, mark }
    }

    /// Is this an input even if it has no answer? `how-to-log-in.txt` is not.
    pub fn is_sure_input(&self) -> bool {
        self.part == Part::Input
            && (self.path[..self.mark.start].ends_with('.')
                || file_name(self.path).contains(|it: char| it.is_ascii_digit()))
    }

    /// What it has in common with the other file of its test, from the most telling to the least.
    pub fn keys(&self) -> [String; KEYS] {
        let exact = [&self.path[..self.mark.start], &self.path[self.mark.end..]].concat();
        let lower = exact.to_lowercase();
        let loose = |path| telling_words(path).collect::<Vec<_>>().join(" ");
        let with_folders = loose(&lower);
        let without_folders = loose(file_name(&lower));
        [exact, lower, with_folders, without_folders]
    }
}

/// A key by which `2.in` comes before `10.in`: the name's runs, each number behind its length.
pub(super) fn natural(name: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let length = |run: &[u8]| if run[0].is_ascii_digit() { run.len() } else { usize::MAX };
    runs.map(|run| (length(run), run.to_ascii_lowercase())).collect()
}

fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// Where each word is: a run of digits, of letters in ASCII, or of anything outside it. A capital
/// after a small letter starts a new one, as in `inputA`.
fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let class = |byte: &u8| [byte.is_ascii_digit(), byte.is_ascii_alphabetic(), !byte.is_ascii()];
    let is_one_word = move |a: &u8, b: &u8| {
        class(a) == class(b) && !(a.is_ascii_lowercase() && b.is_ascii_uppercase())
    };
    let mut end = 0;
    text.as_bytes().chunk_by(is_one_word).filter_map(move |run| {
        end += run.len();
        class(&run[0]).contains(&true).then_some(end - run.len()..end)
    })
}

/// The long mark at the start or the end of the `word` in `path`, and where it is.
fn mark_within(path: &str, word: &Range<usize>) -> Option<(Part, Range<usize>)> {
    (LONG_MARK..word.len())
        .flat_map(|len| [word.start..word.start + len, word.end - len..word.end])
        .find_map(|end| Some((mark(path.get(end.clone())?)?, end)))
}

/// The words that tell one test from another.
fn telling_words(text: &str) -> impl Iterator<Item = &str> {
    let words = words(text).map(|word| &text[word]);
    words.filter(|word| mark(word).is_none() && !is_among(word, &NEUTRAL_EXTENSIONS))
}

fn mark(word: &str) -> Option<Part> {
    let input = is_among(word, &INPUT_WORDS).then_some(Part::Input);
    input.or(is_among(word, &ANSWER_WORDS).then_some(Part::Answer))
}

fn is_among(word: &str, list: &[&str]) -> bool {
    list.iter().any(|listed| listed.eq_ignore_ascii_case(word))
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}
