//! A benchmark's whole workload, and the parts of it for programs that cannot take it whole.

use std::cell::OnceCell;
use std::iter::successors;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::workload::Workload;
use crate::cases::generate::{Generator, Profile};
use crate::cases::rules::Rules;
use crate::error::Error;
use crate::os::temporary::Temporary;
use crate::problem::Case;

/// A workload of canter's choosing has this many bytes of cases and answers, so that the start of
/// a program is lost in its time…
const DEFAULT_BYTES: f64 = 100e6;
/// …or fewer, if canter would need longer than this to solve it, or to make it.
const MOST_SOLVING: Duration = Duration::from_millis(400);
const MOST_MAKING: Duration = Duration::from_secs(8);

/// The smallest part has boards of this many cells: a queue BFS in any language is soon done.
const SMALLEST_PART_CELLS: usize = 1 << 20;
/// Each part is this many times the one before.
const GROWTH: u64 = 8;

/// How many runs a round has for a program that reads one case a run.
const SINGLES: usize = 100;

pub(crate) struct Workloads {
    pub(super) whole: Workload,
    /// Did canter choose the size? Then no program is at fault for being too slow for it.
    pub(super) is_default_size: bool,
    /// The first cases: as many as the judge gives one run, at the least.
    pub(super) first_test: Vec<Case>,
    /// Ever longer starts of the whole, each with its number of cases. Made when first needed.
    parts: Vec<(u64, OnceCell<Workload>)>,
    single_cases: Vec<Case>,
    singles: OnceCell<Vec<Workload>>,
}

impl Workloads {
    /// Uniformly random cases, less those that are not fair.
    pub fn generate(rules: Rules, count: Option<u64>, seed: u64) -> Result<Self> {
        let generator = Generator::new(rules, Profile::Uniform, seed)?;
        let make = |count| {
            Workload::write(rules, count, generator.cases().filter(|it| rules.is_fair(it)).map(Ok))
        };
        let whole = make(count.map_or_else(|| default_count(make), Ok)?)?;
        Self::new(whole, count.is_none())
    }

    /// The text in `file`, which is called `name` in errors.
    pub fn read(rules: Rules, name: &str, file: Temporary, jobs: NonZeroUsize) -> Result<Self> {
        Self::new(Workload::of_file(rules, name, file, jobs)?, false)
    }

    fn new(whole: Workload, is_default_size: bool) -> Result<Self> {
        let rules = whole.rules;
        let test_len = rules.fewest_cases();
        let head = head(whole.read_cases()?, 2 * test_len)?;
        let smallest = rules.statement().count(head.len() as u64);
        // A part that is most of the whole would save little.
        let counts = successors(Some(smallest), |count| count.checked_mul(GROWTH));
        let counts = counts.take_while(|&count| count < whole.cases / 4);
        let parts = counts.map(|count| (count, OnceCell::new())).collect();

        let first_test = head[..test_len.min(head.len())].to_vec();
        let fair = head.into_iter().filter(|case| rules.is_fair(case));
        let mut single_cases: Vec<_> = fair.take(SINGLES * test_len).collect();
        single_cases.truncate(single_cases.len() / test_len * test_len);
        if single_cases.is_empty() {
            single_cases.clone_from(&first_test);
        }
        Ok(Self {
            whole,
            is_default_size,
            first_test,
            parts,
            single_cases,
            singles: OnceCell::new(),
        })
    }

    /// The number of cases in each part, and then in the whole.
    pub(super) fn ever_larger(&self) -> impl Iterator<Item = u64> {
        self.parts.iter().map(|&(count, _)| count).chain([self.whole.cases])
    }

    /// The part that has `count` cases, or else the whole.
    pub(super) fn first(&self, count: u64) -> Result<&Workload> {
        let make = || Workload::write(self.whole.rules, count, self.whole.read_cases()?);
        let part = self.parts.iter().find(|part| part.0 == count);
        part.map_or(Ok(&self.whole), |(_, part)| get_or_make(part, make))
    }

    /// The first fair cases, a test each.
    pub(super) fn singles(&self) -> Result<&[Workload]> {
        let rules = self.whole.rules;
        let tests = self.single_cases.chunks(rules.fewest_cases());
        let make = || tests.map(|cases| Workload::of_cases(rules, cases)).collect();
        Ok(get_or_make(&self.singles, make)?)
    }

    /// Two tests in one input.
    pub(super) fn double(&self) -> Result<Workload> {
        let rules = self.whole.rules;
        let cases = self.single_cases.iter().cycle().take(2 * rules.fewest_cases());
        Workload::of_cases(rules, &cases.cloned().collect::<Vec<_>>())
    }
}

/// The size of a workload of canter's choosing, judged by ever larger trials that `make` makes.
fn default_count(make: impl Fn(u64) -> Result<Workload>) -> Result<u64> {
    let mut count = 2;
    // How many cases there is time for, by the best trial: a stall or a table's set-up only adds.
    let mut solvable = 0.0_f64;
    let mut makeable = 0.0_f64;
    loop {
        let started = Instant::now();
        let trial = make(count)?;
        let cases = count as f64;
        solvable = solvable.max(cases * MOST_SOLVING.div_duration_f64(trial.solving));
        makeable = makeable.max(cases * MOST_MAKING.div_duration_f64(started.elapsed()));
        let storable = cases * DEFAULT_BYTES / (trial.bytes + trial.answer_bytes) as f64;
        let fitting = (storable.min(solvable).min(makeable) as u64).max(count);
        // A short trial tells little of the time, so only the bytes can end the search there.
        let is_telling = started.elapsed() >= MOST_SOLVING || storable as u64 <= GROWTH * count;
        if is_telling && fitting <= GROWTH * count {
            // One figure, so that the next run is likely to choose the same.
            let unit = 10_u64.pow(fitting.ilog10());
            return Ok((fitting + unit / 2) / unit * unit);
        }
        count *= if fitting > GROWTH * GROWTH * count { GROWTH } else { 2 };
    }
}

/// The cases of the smallest part, which are `least` or more unless there are no more.
fn head(cases: impl Iterator<Item = Result<Case, Error>>, least: usize) -> Result<Vec<Case>> {
    let mut head = Vec::new();
    let mut cells = 0;
    for case in cases {
        let case = case?;
        cells += case.size().area();
        head.push(case);
        if cells >= SMALLEST_PART_CELLS && head.len() >= least {
            break;
        }
    }
    Ok(head)
}

fn get_or_make<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(made) => Ok(made),
        None => make().map(|made| cell.get_or_init(|| made)),
    }
}
