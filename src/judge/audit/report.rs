//! What an audit finds. The names here are the keys of its JSON.

use serde::{Serialize, Serializer};

use super::grade::Row;
use crate::board::Landing;
use crate::judge::faults::Strength;

#[derive(Default, Serialize)]
pub(crate) struct Report {
    pub format: &'static str,
    /// How many inputs there are.
    pub tests: usize,
    /// How many of them are valid and have a right answer. Strength is measured on these.
    pub sound_tests: usize,
    pub invalid_inputs: Vec<Invalid>,
    pub wrong_answers: Vec<Mismatch>,
    /// The inputs that have no answer file.
    pub missing_answers: Vec<Missing>,
    /// The answers that differ from ours where the statement is silent.
    pub unspecified: Vec<Mismatch>,
    pub duplicates: Vec<Duplicate>,
    pub landing_dependent: Vec<Dependent>,
    /// The open landing rule that the answers follow, if some tell and all agree.
    #[serde(serialize_with = "rule_name")]
    pub landing: Option<Landing>,
    /// Does one answer need one landing rule, and another the other?
    pub landing_conflict: bool,
    pub notes: Vec<Note>,
    pub strength: Option<Strength>,
    pub solutions: Vec<Row>,
}

#[derive(Serialize)]
pub(crate) struct Invalid {
    pub input: String,
    pub line: u64,
    pub reason: String,
}

/// An answer file that is not what we answer.
#[derive(Serialize)]
pub(crate) struct Mismatch {
    pub input: String,
    pub output: String,
    /// The first such case, from 1.
    pub case: u64,
    pub reason: String,
    /// How many such cases there are.
    pub cases: u64,
}

#[derive(Serialize)]
pub(crate) struct Missing {
    pub input: String,
}

#[derive(Serialize)]
pub(crate) struct Duplicate {
    pub input: String,
    pub same_as: String,
}

#[derive(Serialize)]
pub(crate) struct Dependent {
    pub input: String,
    /// The rule that its answer file follows, unless that is wrong or missing.
    #[serde(serialize_with = "rule_name")]
    pub follows: Option<Landing>,
}

/// Something about a file that is worth knowing, and no finding.
#[derive(Clone, PartialEq, Eq, Serialize)]
pub(crate) struct Note {
    pub file: String,
    pub note: String,
    /// Does it say why the file is not used?
    #[serde(skip)]
    pub is_passed_over: bool,
}

impl Note {
    pub(super) fn new(file: &str, note: &str) -> Self {
        Self { file: file.to_owned(), note: note.to_owned(), is_passed_over: false }
    }

    pub(super) fn passed_over(file: &str, why: &str) -> Self {
        Self { is_passed_over: true, ..Self::new(file, why) }
    }
}

pub(super) fn rule_name<S: Serializer>(rule: &Option<Landing>, to: S) -> Result<S::Ok, S::Error> {
    rule.map(Landing::name).serialize(to)
}

impl Report {
    /// Is the data wrong or weak, or does a solution fail on it?
    pub fn has_finding(&self) -> bool {
        !self.invalid_inputs.is_empty()
            || !self.wrong_answers.is_empty()
            || !self.missing_answers.is_empty()
            || self.landing_conflict
            || self.strength.as_ref().is_some_and(|strength| !strength.survivors.is_empty())
            || self.solutions.iter().any(|solution| !solution.failures.is_empty())
    }
}
