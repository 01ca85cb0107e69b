//! Which landing rule does a program follow?

use std::slice;
use std::time::Instant;

use super::runner::Runner;
use crate::board::{Cell, Landing};
use crate::cases::generate::{Generator, cases_round};
use crate::cases::shrink::shrink;
use crate::judge::check::check_text;
use crate::judge::trial::Trial;
use crate::problem::Case;
use crate::run::{Ending, Outcome, RunError};

/// How many cases are tried, of which a few have one blocker.
const PROBES: usize = 24;
const SIMPLE_PROBES: usize = 4;

/// The rule that a program follows, and a case that shows it.
pub(crate) struct Probe {
    /// `None` if it follows neither.
    pub landing: Option<Landing>,
    /// If it follows neither, the rule that it did follow until `example`.
    pub until_then: Option<Landing>,
    pub example: Case,
    pub outcome: Outcome,
}

/// Tries cases that would be fair if the rule were named, and whose answer depends on it. There
/// are none where the rule is settled. Past `deadline`, only the simple ones are tried.
pub(super) fn probe(
    runner: &Runner<'_>,
    seed: u64,
    deadline: Option<Instant>,
) -> Result<Option<Probe>, RunError> {
    let rules = runner.rules;
    if rules.landings().len() == 1 {
        return Ok(None);
    }
    // What has a route when landing is blocked has one either way.
    let blocked = rules.under(Landing::Blocked);
    let size = rules.statement().sizes.most();
    let generator = Generator::mixed(blocked, seed);
    let simple = cases_round(blocked, size, Cell::new(size.width / 2, size.height / 2));
    let tells = |case: &Case| rules.depends_on_landing(case);
    let simple = simple.into_iter().filter(tells).take(SIMPLE_PROBES);

    let mut first: Option<Probe> = None;
    let in_time = |_: &Case| deadline.is_none_or(|deadline| Instant::now() < deadline);
    for example in simple.chain(generator.cases().filter(tells).take_while(in_time)).take(PROBES) {
        let probe = try_one(runner, example)?;
        let until_then = first.as_ref().and_then(|first| first.landing);
        let strays = |probe: &Probe| {
            probe.landing.is_none() || until_then.is_some_and(|rule| probe.landing != Some(rule))
        };
        if strays(&probe) {
            let simplest = reduce(runner, probe, strays)?;
            return Ok(Some(Probe { landing: None, until_then, ..simplest }));
        }
        first.get_or_insert(probe);
    }
    Ok(first)
}

/// The rule that the program follows on `example`, whose answer depends on it.
fn try_one(runner: &Runner<'_>, example: Case) -> Result<Probe, RunError> {
    let rules = runner.rules;
    let cases = slice::from_ref(&example);
    let outcome = Trial::new(rules, cases).run(runner.program, runner.timeout)?;
    let fits = |&landing: &Landing| {
        outcome.ending == Ending::Success
            && check_text(rules.under(landing), cases, &outcome.stdout).rejection().is_none()
    };
    Ok(Probe { landing: Landing::ALL.into_iter().find(fits), until_then: None, example, outcome })
}

/// The simplest probe found that `strays` as `best` does. The first timeout ends the search.
fn reduce(
    runner: &Runner<'_>,
    best: Probe,
    strays: impl Fn(&Probe) -> bool,
) -> Result<Probe, RunError> {
    let cases = vec![best.example.clone()];
    let mut hung = matches!(best.outcome.ending, Ending::Timeout(_));
    let mut best = Ok(best);
    shrink(runner.rules.under(Landing::Blocked), cases, |cases| {
        if hung || best.is_err() || !runner.rules.depends_on_landing(&cases[0]) {
            return false;
        }
        let probe = try_one(runner, cases[0].clone());
        hung = probe.as_ref().is_ok_and(|probe| matches!(probe.outcome.ending, Ending::Timeout(_)));
        let kept = probe.as_ref().map_or(true, &strays);
        if kept {
            best = probe;
        }
        kept
    });
    best
}
