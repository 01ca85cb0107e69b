//! The report of `stress`, as text and as JSON. The text ends with the verdict, where it is seen.

use std::slice;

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

/// `hints` are for the user's command, and follow a finding.
pub fn as_text(rules: Rules, found: &Report, hints: &[String]) -> String {
    let mut lines = Vec::new();
    let evidence = match &found.finding {
        Some(finding) => {
            lines.push(format!("found after {}; {}", tried(found), shrinking(rules, finding)));
            lines.push(format!("{FINDING}{}{FINDING:#}", verdict(rules, finding)));
            lines.extend(cause(finding));
            evidence(rules, finding) + "\n"
        }
        None => {
            let cut = ", as many as there was time for; --cases N tries more";
            let cut = if found.out_of_time { cut } else { "" };
            lines.push(format!("{CLEAN}passed {}{CLEAN:#}{cut}", tried(found)));
            found.probe.as_ref().map(|probe| probe_as_text(rules, probe)).unwrap_or_default()
        }
    };
    lines.extend(cost(found).map(|cost| format!("a run took at most {cost}")));
    if found.failed_in_parallel {
        let note = "note: a run failed beside others and passed alone, so the rest ran one at a \
                    time; either runs share a file, or the program does not always do the same";
        lines.push(note.to_owned());
    }
    lines.extend(hints.iter().map(|hint| format!("hint: {hint}")));
    evidence + &lines.join("\n") + "\n"
}

pub fn tried(found: &Report) -> String {
    format!("{} in {}", plural(found.cases, "case"), plural(found.runs, "run"))
}

/// What a run took. It is left out of a finding that is not about time or memory, so that one seed
/// gives the same report each time.
fn cost(found: &Report) -> Option<Cost> {
    let Some(Finding { run, .. }) = &found.finding else { return found.cost };
    matches!(run.failure.verdict, Verdict::Timeout | Verdict::Memory)
        .then(|| Cost::default().with(&run.outcome))
}

/// The board of a wrong answer, the test, and what came of it.
fn evidence(rules: Rules, Finding { cases, run, .. }: &Finding) -> String {
    let has_answered =
        run.failure.verdict == Verdict::WrongAnswer && !run.outcome.stdout.is_empty();
    let drawn = run.case.filter(|_| has_answered).map(|case| &cases[case]);
    let scene = drawn.map(|case| Scene::of_case(rules.format, case, rules.landings()[0]));
    [
        scene.map(|scene| format!("{}\n", draw::board(&scene))).unwrap_or_default(),
        section("input", &rules.input(cases)),
        section("expected", &rules.answer(cases)),
        section("output", &run.outcome.stdout),
        stderr_section(&run.outcome.stderr),
    ]
    .concat()
}

fn shrinking(rules: Rules, finding: &Finding) -> String {
    let before = extent(rules, &finding.original);
    let after = extent(rules, &finding.cases);
    match finding.repeats {
        false => "it passed when run again, so the program does not always do the same".to_owned(),
        true if before == after => format!("the input is {after}"),
        true => format!("shrunk from {before} to {after}"),
    }
}

fn verdict(rules: Rules, Finding { cases, run, .. }: &Finding) -> String {
    let statement = rules.statement();
    let mut line = run.failure.verdict.title().to_owned();
    if let Some(case) = run.case.map(|case| case as u64) {
        if statement.count(cases.len() as u64) > 1 {
            line += &format!(" in case {}", statement.count(case + 1));
        }
        if statement.group > 1 {
            line += &format!(" for horse {}", case % statement.group + 1);
        }
    }
    format!("{line}: {}", run.failure.reason)
}

fn cause(finding: &Finding) -> impl Iterator<Item = String> {
    let sequence = finding.sequence.map(|sequence| match sequence {
        Sequence::KeepsState => {
            "this case passes when it comes first and fails after another, so state is kept \
             between cases"
        }
        Sequence::StopsEarly => {
            "this case passes when it comes first, so the program stops too soon"
        }
    });
    let fault = finding.resembles.map(|fault| format!("it behaves as if {}", fault.as_if));
    sequence.map(str::to_owned).into_iter().chain(fault)
}

fn probe_as_text(rules: Rules, probe: &Probe) -> String {
    let verdict = match (probe.landing, probe.until_then) {
        (Some(rule), _) => format!("the program follows --landing {rule}"),
        (None, None) => "the program follows neither landing rule".to_owned(),
        (None, Some(rule)) => {
            format!("the program follows neither landing rule: {rule} at times, but not here")
        }
    };
    let example = slice::from_ref(&probe.example);
    let answer =
        |rule| section(&format!("with --landing {rule}"), &rules.under(rule).answer(example));
    let ending = match &probe.outcome.ending {
        Ending::Success => String::new(),
        ending => format!("the program {ending}\n"),
    };
    [
        section("example", &rules.input(example)),
        Landing::ALL.map(answer).concat(),
        section("output", &probe.outcome.stdout),
        ending,
        format!("\n{verdict}; the statement leaves the rule open\n"),
    ]
    .concat()
}

/// How large an input is, in what its format lets vary.
fn extent(rules: Rules, cases: &[Case]) -> String {
    let count = plural(rules.statement().count(cases.len() as u64), "case");
    let largest = cases.iter().map(|case| case.size()).max_by_key(|size| size.area());
    match largest.filter(|_| rules.statement().sizes.least() != rules.statement().sizes.most()) {
        _ if rules.has_blockers() => format!("{count} with {}", plural(blockers(cases), "piece")),
        Some(size) => format!("{count} on {size}"),
        None => count,
    }
}

fn blockers(cases: &[Case]) -> usize {
    cases.iter().map(|case| case.blockers().len()).sum()
}

/// The first lines of `text`, indented under a title.
fn section(title: &str, text: &[u8]) -> String {
    let mut lines = text.split_inclusive(|&byte| byte == b'\n');
    let shown: String = lines.by_ref().take(LINES).map(indented).collect();
    match lines.count() {
        0 if text.is_empty() => format!("{title}: nothing\n"),
        0 => format!("{title}:\n{shown}"),
        more => format!("{title}:\n{shown}    … and {}\n", plural(more, "more line")),
    }
}

/// The last lines of `stderr`, which say why the program ended.
fn stderr_section(stderr: &[u8]) -> String {
    let lines: Vec<_> = stderr.split_inclusive(|&byte| byte == b'\n').collect();
    let (before, last) = lines.split_at(lines.len().saturating_sub(STDERR_LINES));
    let shown: String = last.iter().copied().map(indented).collect();
    match (before, last) {
        (_, []) => String::new(),
        ([], _) => format!("stderr:\n{shown}"),
        _ => format!("stderr:\n    …\n{shown}"),
    }
}

/// A line of a section, safe to print.
fn indented(line: &[u8]) -> String {
    format!("    {}\n", escape_start(line.trim_ascii_end(), COLUMNS))
}

pub fn as_json(rules: Rules, seed: u64, found: &Report) -> Value {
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
    if let (Value::Object(report), Value::Object(cost)) = (&mut report, json!(cost(found))) {
        report.extend(cost);
    }
    report
}
