//! Running tests until one fails.
//!
//! The tests are numbered, and a seed fixes their cases. Threads take them in order and finish all
//! that they take, so the first that fails is the same however many threads there are.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::finding::Finding;
use super::plan::{self, PlannedTest};
use super::probe::{self, Probe};
use super::runner::Runner;
use crate::cases::generate::Generator;
use crate::cases::rules::Rules;
use crate::judge::trial::FailedRun;
use crate::problem::Case;
use crate::run::{Cost, Program, RunError, Verdict, in_parallel};

/// With no number of cases given, the search ends after this many runs, or this time.
const USUAL_RUNS: usize = 4000;
const USUAL_TIME: Duration = Duration::from_secs(12);
/// And the probe of the landing rule ends this much later.
const PROBE_TIME: Duration = Duration::from_secs(3);

/// A stress test of one program.
pub(crate) struct Stress<'a> {
    pub rules: Rules,
    pub program: &'a Program,
    pub seed: u64,
    /// How many cases to generate.
    pub cases: Option<u64>,
    /// The cases to try in place of generated ones. Each [is answered](Rules::is_answered).
    pub given: Option<&'a [Case]>,
    /// The time that one run may take.
    pub timeout: Duration,
    pub jobs: NonZeroUsize,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// What a stress test tells on its way.
pub(crate) enum Progress {
    /// A run has passed, with so many cases.
    Passed(u64),
    /// The program has failed, and shrinking begins or has gained. This is the report so far.
    Shrinking(Box<Report>),
}

/// How a stress test came out.
#[derive(Default)]
pub(crate) struct Report {
    /// The cases and the runs that were tried, as far as the first that failed.
    pub cases: u64,
    pub runs: u64,
    /// Did [`USUAL_TIME`] end the search?
    pub out_of_time: bool,
    /// Did a run fail beside others and pass alone? From then on the runs went one at a time.
    pub failed_in_parallel: bool,
    /// After a pass, the most that a run took.
    pub cost: Option<Cost>,
    pub finding: Option<Finding>,
    /// After a pass, if the landing rule is open.
    pub probe: Option<Probe>,
}

impl Stress<'_> {
    pub fn run(&self) -> Result<Report, RunError> {
        let runner = Runner::new(self.rules, self.program, self.timeout);
        if let Some(cases) = self.given {
            return self.search(&runner, plan::given(self.rules, cases));
        }
        let generator = Generator::mixed(self.rules, self.seed);
        let deadline = self.cases.is_none().then(|| Instant::now() + USUAL_TIME);
        let mut out_of_time = false;
        let tests = plan::generated(self.rules, &generator, self.seed, self.cases)
            .take(if self.cases.is_none() { USUAL_RUNS } else { usize::MAX })
            .take_while(|_| {
                out_of_time = deadline.is_some_and(|deadline| Instant::now() > deadline);
                !out_of_time
            });
        let report = self.search(&runner, tests)?;
        if report.finding.is_some() {
            return Ok(report);
        }
        let probe = probe::probe(&runner, self.seed, deadline.map(|end| end + PROBE_TIME))?;
        Ok(Report { out_of_time, probe, ..report })
    }

    fn search(
        &self,
        runner: &Runner<'_>,
        mut tests: impl Iterator<Item = PlannedTest> + Send,
    ) -> Result<Report, RunError> {
        let mut report = Report::default();
        let mut jobs = self.jobs;
        loop {
            let were_alone = jobs == NonZeroUsize::MIN;
            let counted = tests.by_ref().inspect(|test| {
                report.cases = test.cases_so_far;
                report.runs = test.number;
            });
            let failures = self.until_one_fails(runner, counted, jobs)?;
            if failures.is_empty() {
                return Ok(Report { cost: runner.cost(), ..report });
            }
            for (test, first) in failures {
                let so_far = |finding| Report {
                    cases: test.cases_so_far,
                    runs: test.number,
                    failed_in_parallel: report.failed_in_parallel,
                    finding: Some(finding),
                    ..Report::default()
                };
                // No other run is going on now. Only a failure that comes again can be shrunk.
                let verdict = first.failure.verdict;
                match runner.attempt(&test.cases)? {
                    Some(again) => {
                        let tell = |it| (self.progress)(Progress::Shrinking(so_far(it).into()));
                        return Finding::shrunk(runner, &test.cases, again, &tell).map(so_far);
                    }
                    None if !verdict.needs_second_run(were_alone) => {
                        return Ok(so_far(Finding::unrepeated(&test.cases, first)));
                    }
                    // The machine was busy.
                    None if verdict == Verdict::Timeout => {}
                    // Its runs may share a scratch file. If it is erratic, it will fail alone too.
                    None => {
                        report.failed_in_parallel = true;
                        jobs = NonZeroUsize::MIN;
                    }
                }
            }
        }
    }

    /// Runs `tests`, `jobs` at a time, until one fails. Returns those that did, in order.
    fn until_one_fails(
        &self,
        runner: &Runner<'_>,
        mut tests: impl Iterator<Item = PlannedTest> + Send,
        jobs: NonZeroUsize,
    ) -> Result<Vec<(PlannedTest, FailedRun)>, RunError> {
        let has_failed = AtomicBool::new(false);
        let tests =
            std::iter::from_fn(|| (!has_failed.load(Ordering::Relaxed)).then(|| tests.next())?);
        let failures = in_parallel(jobs, tests, |test| {
            let Some(result) = runner.attempt(&test.cases).transpose() else {
                (self.progress)(Progress::Passed(
                    self.rules.statement().count(test.cases.len() as u64),
                ));
                return None;
            };
            has_failed.store(true, Ordering::Relaxed);
            Some(result.map(|run| (test, run)))
        });
        failures.into_iter().collect()
    }
}
