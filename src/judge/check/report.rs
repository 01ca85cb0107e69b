//! What the checker found in an output.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};

use serde::Serialize;

use crate::board::Landing;

#[derive(Debug, Default)]
pub(crate) struct Report {
    /// As the judge counts them.
    pub cases: u64,
    /// How many answers are wrong, counting one for output after the last.
    pub wrong: u64,
    /// How many are right but for their spaces and line breaks.
    pub misformatted: u64,
    /// How many differ from ours where the statement is silent.
    pub unspecified: u64,
    /// The first [`Report::KEPT`] of each of those three kinds, in order.
    pub remarks: Vec<Remark>,
    /// How many cases have an answer that depends on the landing rule, if that is open.
    pub landing_dependent: u64,
    /// The rule that the output follows, if it is open and the output tells.
    pub landing: Option<Landing>,
    /// Every remark, if all are wanted.
    pub all: Option<Log>,
}

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Verdict {
    Right,
    /// Not our answer, where the statement gives none. It is accepted.
    Unspecified,
    /// The right words, laid out another way.
    Misformatted,
    Wrong,
}

/// Why the answer to one case is not simply right.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Remark {
    /// From 1.
    pub case: u64,
    pub verdict: Verdict,
    /// One line, safe to print.
    pub reason: String,
}

impl Verdict {
    const ALL: [Self; 4] = [Self::Right, Self::Unspecified, Self::Misformatted, Self::Wrong];

    pub fn is_rejected(self) -> bool {
        self > Self::Unspecified
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Unspecified => "unspecified",
            Self::Misformatted => "misformatted",
            Self::Wrong => "wrong",
        }
    }
}

impl Report {
    pub const KEPT: u64 = 100;

    /// The verdict on the whole output: the worst on any case.
    pub fn verdict(&self) -> Verdict {
        self.remarks.iter().map(|remark| remark.verdict).max().unwrap_or(Verdict::Right)
    }

    /// The first remark of the worst kind, unless the output is accepted.
    pub fn rejection(&self) -> Option<&Remark> {
        let worst = self.verdict();
        self.remarks.iter().find(|remark| remark.verdict == worst && worst.is_rejected())
    }

    /// What makes one landing rule suit an output less than the other.
    pub(super) fn demerits(&self) -> (u64, u64) {
        (self.wrong, self.unspecified)
    }

    /// Counts a verdict on `case`. `reason` is worked out only if it is kept.
    #[inline]
    pub(super) fn add(&mut self, case: u64, verdict: Verdict, reason: impl FnOnce() -> String) {
        let count = match verdict {
            Verdict::Right => return,
            Verdict::Unspecified => &mut self.unspecified,
            Verdict::Misformatted => &mut self.misformatted,
            Verdict::Wrong => &mut self.wrong,
        };
        *count += 1;
        if *count <= Self::KEPT || self.all.is_some() {
            let remark = Remark { case, verdict, reason: reason() };
            self.remarks.extend((*count <= Self::KEPT).then(|| remark.clone()));
            if let Some(log) = &mut self.all {
                log.push(remark);
            }
        }
    }
}

/// Any number of remarks, in a temporary file that has no name. Each is a line: its verdict as a
/// digit, its case, a space, and its reason unless that is the one before.
#[derive(Debug)]
pub(crate) struct Log {
    /// The first failure to write is told when the log is read.
    file: io::Result<BufWriter<File>>,
    reason: String,
}

impl Log {
    pub(super) fn of(remarks: &[Remark]) -> Self {
        let mut log =
            Self { file: tempfile::tempfile().map(BufWriter::new), reason: String::new() };
        remarks.iter().for_each(|remark| log.push(remark.clone()));
        log
    }

    fn push(&mut self, Remark { case, verdict, reason }: Remark) {
        let new = if reason == self.reason { "" } else { &reason };
        if let Ok(file) = &mut self.file
            && let Err(error) = writeln!(file, "{}{case} {new}", verdict as u8)
        {
            self.file = Err(error);
        }
        self.reason = reason;
    }

    pub fn read(self) -> io::Result<impl Iterator<Item = io::Result<Remark>>> {
        let mut file = self.file?.into_inner()?;
        file.rewind()?;
        let mut reason = String::new();
        let mut parse = move |line: String| {
            let (head, new) = line.split_once(' ')?;
            let (verdict, case) = head.split_at_checked(1)?;
            if !new.is_empty() {
                new.clone_into(&mut reason);
            }
            let verdict = *Verdict::ALL.get(verdict.parse::<usize>().ok()?)?;
            Some(Remark { case: case.parse().ok()?, verdict, reason: reason.clone() })
        };
        let lines = BufReader::new(file).lines();
        Ok(lines.map(move |line| parse(line?).ok_or(io::ErrorKind::InvalidData.into())))
    }
}
