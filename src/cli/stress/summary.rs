//! The report of `stress`. Its text ends with the verdict, where it is seen.

use std::fmt::{self, Display, Formatter};
use std::slice;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::Landing;
use crate::cases::rules::Rules;
use crate::cli::report::{CLEAN, FINDING};
use crate::draw::{self, Scene};
use crate::judge::stress::{Finding, Probe, Report, Sequence};
use crate::judge::trial::FailedRun;
use crate::problem::Case;
use crate::run::{Cost, Ending, Verdict};
use crate::text::{escape_start, plural};

/// How many lines of a text are shown: enough for a case with the most blockers.
const LINES: usize = 40;
/// How many of the last lines of stderr are shown.
const STDERR_LINES: usize = 12;
/// Enough for the longest route.
const COLUMNS: usize = 500;

pub struct Summary<'a> {
    pub rules: Rules,
    pub seed: u64,
    pub found: &'a Report,
    /// About the user's command. They follow a finding in the text.
    pub hints: &'a [String],
}

pub fn tried(found: &Report) -> String {
    format!("{} in {}", plural(found.cases, "case"), plural(found.runs, "run"))
}

impl Display for Summary<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let found = self.found;
        if let Some(finding) = &found.finding {
            self.evidence(f, finding)?;
            self.verdict(f, finding)?;
        } else {
            found.probe.iter().try_for_each(|probe| self.probe(f, probe))?;
            let cut = ", as many as there was time for; --cases N tries more";
            let cut = if found.out_of_time { cut } else { "" };
            writeln!(f, "{CLEAN}passed {}{CLEAN:#}{cut}", tried(found))?;
        }
        if let Some(cost) = self.cost() {
            writeln!(f, "a run took at most {cost}")?;
        }
        if found.failed_in_parallel {
            writeln!(
                f,
                "note: a run failed beside others and passed alone, so the rest ran one at a time; \
                 either runs share a file, or the program does not always do the same"
            )?;
        }
        self.hints.iter().try_for_each(|hint| writeln!(f, "hint: {hint}"))
    }
}

impl Summary<'_> {
    /// What a run took. It is left out of a finding that is not about time or memory, so that one
    /// seed gives the same report each time.
    fn cost(&self) -> Option<Cost> {
        let Some(Finding { run, .. }) = &self.found.finding else { return self.found.cost };
        matches!(run.failure.verdict, Verdict::Timeout | Verdict::Memory)
            .then_some(run.outcome.cost)
    }

    /// The board of a wrong answer, the test, and what came of it.
    fn evidence(&self, f: &mut Formatter<'_>, Finding { cases, run, .. }: &Finding) -> fmt::Result {
        let rules = self.rules;
        let has_answered =
            run.failure.verdict == Verdict::WrongAnswer && !run.outcome.stdout.is_empty();
        if let Some(case) = run.case.filter(|_| has_answered) {
            let scene = Scene::of_case(rules.format, &cases[case], rules.landings()[0]);
            writeln!(f, "{}", draw::board(&scene))?;
        }
        section(f, "input", &rules.input(cases))?;
        section(f, "expected", &rules.answer(cases))?;
        section(f, "output", &run.outcome.stdout)?;
        // The last lines say why the program ended.
        let stderr = lines(&run.outcome.stderr);
        let (before, last) = stderr.split_at(stderr.len().saturating_sub(STDERR_LINES));
        if !last.is_empty() {
            writeln!(f, "stderr:{}", if before.is_empty() { "" } else { "\n    …" })?;
        }
        indented(f, last)?;
        writeln!(f)
    }

    /// How the finding came about, what is wrong, and the likely cause.
    fn verdict(&self, f: &mut Formatter<'_>, finding: &Finding) -> fmt::Result {
        let Finding { original, cases, run, .. } = finding;
        let (before, after) = (self.extent(original), self.extent(cases));
        write!(f, "found after {}; ", tried(self.found))?;
        match finding.repeats {
            false => {
                writeln!(f, "it passed when run again, so the program does not always do the same")
            }
            true if before == after => writeln!(f, "the input is {after}"),
            true => writeln!(f, "shrunk from {before} to {after}"),
        }?;

        let statement = self.rules.statement();
        write!(f, "{FINDING}{}", run.failure.verdict.title())?;
        if let Some(case) = run.case.map(|case| case as u64) {
            if statement.count(cases.len() as u64) > 1 {
                write!(f, " in case {}", statement.count(case + 1))?;
            }
            if statement.group > 1 {
                write!(f, " for horse {}", case % statement.group + 1)?;
            }
        }
        writeln!(f, ": {}{FINDING:#}", run.failure.reason)?;

        if let Some(sequence) = finding.sequence {
            let so = match sequence {
                Sequence::KeepsState => " and fails after another, so state is kept between cases",
                Sequence::StopsEarly => ", so the program stops too soon",
            };
            writeln!(f, "this case passes when it comes first{so}")?;
        }
        finding.resembles.map_or(Ok(()), |fault| writeln!(f, "it behaves as if {}", fault.as_if))
    }

    fn probe(&self, f: &mut Formatter<'_>, probe: &Probe) -> fmt::Result {
        let example = slice::from_ref(&probe.example);
        section(f, "example", &self.rules.input(example))?;
        for rule in Landing::ALL {
            section(f, &format!("with --landing {rule}"), &self.rules.under(rule).answer(example))?;
        }
        section(f, "output", &probe.outcome.stdout)?;
        if probe.outcome.ending != Ending::Success {
            writeln!(f, "the program {}", probe.outcome.ending)?;
        }
        let follows = match (probe.landing, probe.until_then) {
            (Some(rule), _) => format!("--landing {rule}"),
            (None, None) => "neither landing rule".to_owned(),
            (None, Some(rule)) => format!("neither landing rule: {rule} at times, but not here"),
        };
        writeln!(f, "\nthe program follows {follows}; the statement leaves the rule open")
    }

    /// How large an input is, in what its format lets vary.
    fn extent(&self, cases: &[Case]) -> String {
        let statement = self.rules.statement();
        let count = plural(statement.count(cases.len() as u64), "case");
        let largest = cases.iter().map(|case| case.size()).max_by_key(|size| size.area());
        match largest.filter(|_| statement.sizes.least() != statement.sizes.most()) {
            _ if self.rules.has_blockers() => {
                format!("{count} with {}", plural(blockers(cases), "blocker"))
            }
            Some(size) => format!("{count} on {size}"),
            None => count,
        }
    }
}

fn blockers(cases: &[Case]) -> usize {
    cases.iter().map(|case| case.blockers().len()).sum()
}

/// The first lines of `text`, under a title.
fn section(f: &mut Formatter<'_>, title: &str, text: &[u8]) -> fmt::Result {
    let lines = lines(text);
    let (first, more) = lines.split_at(lines.len().min(LINES));
    writeln!(f, "{title}:{}", if text.is_empty() { " nothing" } else { "" })?;
    indented(f, first)?;
    if more.is_empty() {
        Ok(())
    } else {
        writeln!(f, "    … and {}", plural(more.len(), "more line"))
    }
}

fn lines(text: &[u8]) -> Vec<&[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end).collect()
}

fn indented(f: &mut Formatter<'_>, lines: &[&[u8]]) -> fmt::Result {
    lines.iter().try_for_each(|line| writeln!(f, "    {}", escape_start(line, COLUMNS)))
}

impl Serialize for Summary<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self { rules, seed, found, .. } = *self;
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let finding = |finding: &Finding| {
            let Finding { original, cases, run, repeats, .. } = finding;
            let FailedRun { failure, case, outcome } = run;
            json!({
                "kind": failure.verdict,
                "reason": failure.reason,
                "case": rules.statement().count(case.map_or(cases.len(), |case| case + 1) as u64),
                "input": text(&rules.input(cases)),
                "expected": text(&rules.answer(cases)),
                "output": text(&outcome.stdout),
                "stderr": text(&outcome.stderr),
                "cases": rules.statement().count(cases.len() as u64),
                "pieces": blockers(cases),
                "original_input": text(&rules.input(original)),
                "repeats": repeats,
                "keeps_state": finding.sequence == Some(Sequence::KeepsState),
                "resembles": finding.resembles.map(|fault| fault.id),
            })
        };
        let probe = |probe: &Probe| {
            let example = slice::from_ref(&probe.example);
            json!({
                "follows": probe.landing.map_or("neither", Landing::name),
                "input": text(&rules.input(example)),
                "allowed": text(&rules.under(Landing::Allowed).answer(example)),
                "blocked": text(&rules.under(Landing::Blocked).answer(example)),
                "output": text(&probe.outcome.stdout),
            })
        };
        let mut report = json!({
            "format": rules.format.name(),
            "seed": seed,
            "passed": found.finding.is_none(),
            "cases": found.cases,
            "runs": found.runs,
            "out_of_time": found.out_of_time,
            "finding": found.finding.as_ref().map(finding),
            "landing": found.probe.as_ref().map(probe),
            "failed_in_parallel": found.failed_in_parallel,
        });
        if let (Value::Object(report), Value::Object(cost)) = (&mut report, json!(self.cost())) {
            report.extend(cost);
        }
        report.serialize(to)
    }
}
