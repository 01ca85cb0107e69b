//! The figures of a benchmark. Their names are the keys of its JSON.

use serde::{Serialize, Serializer};

use super::entrant::{Entrant, Label, Role};
use super::referee::Inputs;
use super::workload::Workload;
use crate::os::cpu;
use crate::run::{Cost, Failure, Verdict};
use crate::text::plural;

/// A larger spread says that other work had the machine…
const BUSY_SPREAD: f64 = 0.15;
/// …unless it comes to fewer seconds than this, by which any start of a program varies.
const BUSY_SECONDS: f64 = 0.003;

#[derive(Serialize)]
pub(crate) struct Results {
    pub format: &'static str,
    /// The rule that programs were held to, if the statement leaves it open and the user did not.
    pub landing: Option<&'static str>,
    pub cases: u64,
    pub bytes: u64,
    pub rounds: u32,
    pub version: &'static str,
    pub cpu: String,
    /// Does some row's spread say that the machine was busy?
    pub busy: bool,
    /// The programs that answer many cases in one run, fastest first.
    pub bulk: Vec<Row>,
    /// Those that were started anew for each case, fastest first.
    pub one_case_a_run: Vec<Row>,
    pub failed: Vec<Failed>,
}

/// A right program's figures. Its time is that of its best round, since noise only adds time.
#[derive(Serialize)]
pub(crate) struct Row {
    #[serde(flatten)]
    pub label: Label,
    pub rank: usize,
    /// What it read in a round.
    pub cases: u64,
    pub bytes: u64,
    pub seconds: f64,
    /// User and system time of all its threads, in that round.
    pub cpu_seconds: f64,
    /// The peak of any round.
    pub memory_mib: f64,
    pub cases_per_second: f64,
    pub megabytes_per_second: f64,
    /// How much longer the median round took than the best, as a fraction of the best. One round
    /// has none.
    pub spread: Option<f64>,
    /// Its cases a second over those of the baseline, unless that failed.
    pub ratio: Option<f64>,
    /// The seconds of each round.
    pub times: Vec<f64>,
}

/// A program that has no rank, and why.
#[derive(Serialize)]
pub(crate) struct Failed {
    #[serde(flatten)]
    pub label: Label,
    #[serde(serialize_with = "serialize_verdict")]
    pub verdict: Verdict,
    pub reason: String,
}

/// An entrant that has been right so far.
pub(super) struct Timed<'a> {
    pub entrant: &'a Entrant,
    pub inputs: Inputs<'a>,
    pub rounds: Vec<Cost>,
}

impl Results {
    pub(super) fn new(
        whole: &Workload,
        rounds: u32,
        timed: Vec<Timed<'_>>,
        failed: Vec<Failed>,
    ) -> Self {
        let rules = whole.rules;
        let (bulk, singly) = timed.into_iter().partition(|it| matches!(it.inputs, Inputs::Bulk(_)));
        let bulk = rank(bulk);
        let one_case_a_run = rank(singly);
        Self {
            format: rules.format.name(),
            landing: match (rules.statement().landing, rules.landings()) {
                (None, [named]) => Some(named.name()),
                _ => None,
            },
            cases: whole.cases,
            bytes: whole.bytes,
            rounds,
            version: env!("CARGO_PKG_VERSION"),
            cpu: cpu::name(),
            busy: bulk.iter().chain(&one_case_a_run).any(Row::is_noisy),
            bulk,
            one_case_a_run,
            failed,
        }
    }

    /// The rows of `bulk` for people. Beside peers, canter's other kernels would only distract.
    pub fn shown(&self) -> Vec<&Row> {
        let labels = self.bulk.iter().chain(&self.one_case_a_run).map(|row| &row.label);
        let mut labels = labels.chain(self.failed.iter().map(|failed| &failed.label));
        let has_peers = labels.any(|label| label.role == Role::Peer);
        self.bulk.iter().filter(|row| !(has_peers && row.label.is_other_kernel)).collect()
    }

    /// The problem, as the command line would name it.
    pub fn problem(&self) -> String {
        let landing = self.landing.map(|rule| format!(" --landing {rule}"));
        format!("{}{}", self.format, landing.unwrap_or_default())
    }

    /// The workload, in a line.
    pub fn title(&self) -> String {
        let cases = plural(self.cases, "case");
        let size = short(self.bytes as f64, " ");
        format!("{}: {cases}, {size}B, best of {}", self.problem(), plural(self.rounds, "round"))
    }

    /// What ran it, in a line.
    pub fn machine(&self) -> String {
        format!("canter {} on {}", self.version, self.cpu)
    }
}

fn rank(timed: Vec<Timed<'_>>) -> Vec<Row> {
    let mut rows: Vec<_> = timed.into_iter().map(Row::new).collect();
    rows.sort_by(|one, other| other.cases_per_second.total_cmp(&one.cases_per_second));
    let baseline = rows.iter().find(|row| row.label.role == Role::Baseline);
    let baseline = baseline.map(|row| row.cases_per_second);
    for (row, rank) in rows.iter_mut().zip(1..) {
        row.rank = rank;
        row.ratio = baseline.map(|baseline| row.cases_per_second / baseline);
    }
    rows
}

impl Row {
    /// Without its rank and its ratio.
    fn new(Timed { entrant, inputs, mut rounds }: Timed<'_>) -> Self {
        let cases = inputs.runs().iter().map(|run| run.cases).sum();
        let bytes = inputs.runs().iter().map(|run| run.bytes).sum();
        let times = rounds.iter().map(|round| round.elapsed.as_secs_f64()).collect();
        rounds.sort_by_key(|round| round.elapsed);
        let time = |round: usize| rounds[round].elapsed.as_secs_f64();
        let seconds = time(0);
        let median = time((rounds.len() - 1) / 2).midpoint(time(rounds.len() / 2));
        Self {
            label: entrant.label.clone(),
            rank: 0,
            cases,
            bytes,
            seconds,
            cpu_seconds: rounds[0].cpu.as_secs_f64(),
            memory_mib: rounds.iter().map(|round| round.mib()).fold(0.0, f64::max),
            cases_per_second: cases as f64 / seconds,
            megabytes_per_second: bytes as f64 / seconds / 1e6,
            spread: (rounds.len() > 1).then_some(median / seconds - 1.0),
            ratio: None,
            times,
        }
    }

    fn is_noisy(&self) -> bool {
        self.spread.is_some_and(|it| it > BUSY_SPREAD && it * self.seconds > BUSY_SECONDS)
    }
}

impl Failed {
    pub(super) fn new(entrant: &Entrant, Failure { verdict, reason }: Failure) -> Self {
        Self { label: entrant.label.clone(), verdict, reason }
    }
}

/// `bench` has released names of its own for some verdicts.
pub(crate) fn verdict_name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::WrongAnswer | Verdict::Misformatted | Verdict::TooMuchOutput => "wrong",
        Verdict::Crash => "crashed",
        other => other.name(),
    }
}

fn serialize_verdict<S: Serializer>(verdict: &Verdict, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(verdict_name(*verdict))
}

/// `value` to three figures, or to the unit if it has more.
pub(crate) fn figure(value: f64) -> String {
    let decimals = (2.0 - (value / 0.9995).log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{value:.decimals$}")
}

/// `value` to three figures, then `gap` and `k`, `M` or `G` as is due.
pub(crate) fn short(value: f64, gap: &str) -> String {
    let prefixes = [(1e9, "G"), (1e6, "M"), (1e3, "k")];
    match prefixes.into_iter().find(|(unit, _)| value >= unit * 0.9995) {
        Some((unit, prefix)) => format!("{}{gap}{prefix}", figure(value / unit)),
        None if value.fract() == 0.0 => format!("{value}{gap}"),
        None => figure(value) + gap,
    }
}

#[test]
fn numbers_keep_three_figures_where_they_round_up() {
    let shown = [0.01234, 9.996, 42.0, 999.7, 1234.0, 999_700.0, 4.26e7].map(|it| short(it, ""));
    assert_eq!(shown, ["0.0123", "10.0", "42", "1.00k", "1.23k", "1.00M", "42.6M"]);
}
