//! Which fault a program behaves like.
//!
//! A false name sends a student the wrong way, so the burden of proof is on the fault. Its solver
//! must print what the program printed: first on the tests at hand, then on tests that tell it from
//! other faults, and last on tests on which it is wrong, on which it is right, and on which it is
//! only just right.
//!
//! For some cases a fault says only that the output is wrong, which a program that prints nothing
//! or nonsense is too. So the program must also have printed answers that the fault foretold.

use std::collections::HashSet;

use super::catalogue::catalogue;
use super::fault::{Effect, Fault};
use super::known::KnownCases;
use super::solver::{FaultySolver, Prediction, Solved};
use crate::board::Landing;
use crate::board::answer::{Answer, Listing};
use crate::cases::rules::{Rules, SMALL_AREA};
use crate::cases::shrink::shrink;
use crate::judge::layout::words;
use crate::problem::Case;

/// The most tests that tell suspects apart.
const DUELS: usize = 24;
/// Each is chosen from this many.
const DUEL_CHOICE: usize = 64;
/// The tests on which the last suspect should be wrong, right, and only just right.
const WRONG_PROBES: usize = 12;
const RIGHT_PROBES: usize = 10;
const CLOSE_PROBES: usize = 8;
/// On how many tests the program must be wrong just as the fault is.
const ENOUGH: usize = 4;
/// A fault whose output is known may miss one test for this many on which it is wrong.
const HITS_A_MISS: usize = 20;
/// Of a long test, only this many cases are compared.
const CASES_COMPARED: usize = 64;
/// The most routes that are spelt out to see whether a program printed one.
const ROUTES_COMPARED: u64 = 2000;

/// What a program did on a test.
pub(crate) struct Observation {
    pub cases: Vec<Case>,
    /// What it printed, or `None` if it crashed.
    pub output: Option<Vec<u8>>,
}

/// The fault whose answers a program gives, if that is sure.
///
/// `seen` has a test that the program failed. If some fault explains that, `run` is asked to run
/// the program on some thirty small tests. It may give up by returning `None`, and then nothing is
/// named.
pub(crate) fn resembles(
    known: &KnownCases,
    seen: &[Observation],
    mut run: impl FnMut(&[Case]) -> Option<Observation>,
) -> Option<&'static Fault> {
    let rules = known.rules;
    let mut suspects = suspects(rules);
    seen.iter().for_each(|observation| weigh(rules, &mut suspects, observation));
    suspects.retain(|suspect| suspect.hits > 0);
    if suspects.is_empty() {
        return None;
    }
    // Two cases in a test show what is kept from one to the next.
    let tests: Vec<_> = known.tests(2).collect();
    let small = tests.iter().take_while(|test| effort(rules, test) <= 64 * SMALL_AREA).count();
    let (small, large) = tests.split_at(small);
    let mut tried: Vec<_> = seen.iter().map(|observation| observation.cases.clone()).collect();
    let mut probe = |suspects: &mut Vec<Suspect>, test: &[Case]| {
        let test = rules.filled(test);
        if !tried.contains(&test) {
            weigh(rules, suspects, &run(&test)?);
            tried.push(test);
        }
        Some(())
    };

    let mut confirmed = Vec::new();
    for _ in 0..DUELS {
        let first = suspects.first()?.clone();
        let rivals_told = |test: &[Case]| {
            let test = Solved::all(rules, test);
            let own = first.predict(&test);
            suspects[1..].iter().filter(|other| contradict(&own, &other.predict(&test))).count()
        };
        // The best of a sample, or else any that tells a rival from the first.
        let sample = spread(small, DUEL_CHOICE).map(|test| (rivals_told(test), test));
        let best = sample.filter(|&(told, _)| told > 0).max_by_key(|&(told, _)| told);
        let any = || small.iter().copied().find(|test| suspects.len() > 1 && rivals_told(test) > 0);
        let duel = best.map(|(_, test)| test).or_else(any);
        if let Some(test) = duel {
            probe(&mut suspects, test)?;
        } else if confirmed.contains(&first.place) {
            // Any that are left behave just as the first does.
            return (first.hits >= ENOUGH && first.printed.len() > 1).then_some(first.fault);
        } else {
            confirmed.push(first.place);
            for test in first.probes(rules, small, large) {
                probe(&mut suspects, &test)?;
                if suspects.first()?.place != first.place {
                    break;
                }
            }
        }
    }
    None
}

/// One way in which a program may have a fault, and how well that has explained it so far.
#[derive(Clone)]
struct Suspect {
    /// Its place among all the suspects.
    place: usize,
    fault: &'static Fault,
    effect: Effect,
    landing: Landing,
    /// The tests on which the program was wrong as predicted.
    hits: usize,
    /// Those on which it did not do as predicted.
    misses: usize,
    /// The answers, right or wrong, that it printed just as predicted. One alone may be a constant.
    printed: HashSet<Vec<u8>>,
}

/// Those whose outputs are known come first, since they explain more.
fn suspects(rules: Rules) -> Vec<Suspect> {
    let jumps = rules.statement().blank_case().piece().jumps().len().clamp(8, 32);
    let mut faults = catalogue(rules);
    faults.sort_by_key(|fault| matches!(fault.effect, Effect::Breaks(_)));
    let mut suspects = Vec::new();
    for fault in faults {
        let effects = match fault.effect {
            Effect::Lacks(_) => (0..jumps).map(Effect::Lacks).collect(),
            effect => vec![effect],
        };
        for effect in effects {
            for &landing in rules.landings() {
                suspects.push(Suspect {
                    place: suspects.len(),
                    fault,
                    effect,
                    landing,
                    hits: 0,
                    misses: 0,
                    printed: HashSet::new(),
                });
            }
        }
    }
    suspects
}

/// Counts `observation` for or against each suspect, and drops those that no longer fit.
fn weigh(rules: Rules, suspects: &mut Vec<Suspect>, observation: &Observation) {
    let is_whole = observation.cases.len() <= CASES_COMPARED;
    let test =
        Solved::all(rules, &observation.cases[..observation.cases.len().min(CASES_COMPARED)]);
    let output = observation.output.as_deref().map(|output| Vec::from_iter(words(output)));
    suspects.retain_mut(|suspect| {
        let predicted = suspect.predict(&test);
        let evidence = match &output {
            Some(output) => compare(&test, &predicted, output, is_whole, &mut suspect.printed),
            None if predicted.contains(&Prediction::Wrong) => Evidence::Hit,
            None if is_whole => Evidence::Miss,
            None => Evidence::Neither,
        };
        suspect.hits += usize::from(evidence == Evidence::Hit);
        suspect.misses += usize::from(evidence == Evidence::Miss);
        let is_vague = matches!(suspect.effect, Effect::Breaks(_));
        suspect.misses <= if is_vague { 0 } else { suspect.hits / HITS_A_MISS }
    });
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Evidence {
    /// The program was wrong as predicted.
    Hit,
    Miss,
    /// It was right as predicted, as far as one can tell.
    Neither,
}

/// Compares the words of an output with what was predicted for each case, as far as it can tell
/// where a case's words start. Each answer that is as predicted is added to `printed`.
fn compare(
    test: &[Solved<'_>],
    predicted: &[Prediction],
    mut output: &[&[u8]],
    is_whole: bool,
    printed: &mut HashSet<Vec<u8>>,
) -> Evidence {
    let mut evidence = Evidence::Neither;
    for (at, (solved, prediction)) in test.iter().zip(predicted).enumerate() {
        let may_be_any_route = solved.rules.statement().takes_any_route();
        let texts = match prediction {
            Prediction::Right | Prediction::Wrong if !may_be_any_route => {
                Some(solved.answers.iter().map(|(_, text)| text.clone()).collect())
            }
            Prediction::Right | Prediction::Wrong | Prediction::AnyRoute => each_route(solved),
            Prediction::Text(text) => Some(vec![text.clone()]),
            Prediction::Unknown => None,
        };
        let Some(texts) = texts else { return evidence };
        let is_last = is_whole && at + 1 == test.len();
        let found = texts.iter().find_map(|text| {
            let (own, rest) = output.split_at_checked(words(text).count())?;
            (words(text).eq(own.iter().copied()) && (rest.is_empty() || !is_last))
                .then_some((own, rest))
        });
        let (own, rest) = match (prediction, found) {
            (Prediction::Wrong, None) => return Evidence::Hit,
            (Prediction::Wrong, Some(_)) | (_, None) => return Evidence::Miss,
            (_, Some(found)) => found,
        };
        if *prediction != Prediction::Right {
            evidence = Evidence::Hit;
        }
        printed.extend(Some(own.join(&b' ')).filter(|answer| !answer.is_empty()));
        output = rest;
    }
    evidence
}

/// The text of each shortest route as the one that is printed, unless they are too many.
fn each_route(solved: &Solved<'_>) -> Option<Vec<Vec<u8>>> {
    let Solved { rules, case, number, .. } = *solved;
    let (right, text) = &solved.answers[0];
    if right.count.to_u64()? > ROUTES_COMPARED {
        return None;
    }
    let is_sole = rules.statement().asks.routes == Listing::Sole;
    let count = if is_sole { 1.into() } else { right.count.clone() };
    let spell = |route| {
        let answer =
            Answer { routes: [route].into_iter().collect(), count: count.clone(), ..right.clone() };
        rules.spell(case, number, &answer)
    };
    let texts: Vec<_> = rules.query(case).solve().paths().map(spell).collect();
    Some(if texts.is_empty() { vec![text.clone()] } else { texts })
}

/// Is there no output that fits both of these predictions for a test?
fn contradict(one: &[Prediction], other: &[Prediction]) -> bool {
    use Prediction::{AnyRoute, Right, Text, Unknown, Wrong};
    // A crash does not show in which case it came.
    if one.contains(&Wrong) && other.contains(&Wrong) {
        return false;
    }
    for pair in one.iter().zip(other) {
        match pair {
            (Unknown, _) | (_, Unknown) => return false,
            (Right, Right) => {}
            (Right, _) | (_, Right) => return true,
            (Wrong, _) | (_, Wrong) => return false,
            (Text(one), Text(other)) if words(one).ne(words(other)) => return true,
            (Text(_) | AnyRoute, Text(_) | AnyRoute) => {}
        }
    }
    false
}

impl Suspect {
    fn predict(&self, test: &[Solved<'_>]) -> Vec<Prediction> {
        let mut solver = FaultySolver::new(self.effect, self.landing);
        test.iter().map(|solved| solver.predict(solved)).collect()
    }

    fn is_wrong_on(&self, rules: Rules, test: &[Case]) -> bool {
        self.predict(&Solved::all(rules, test)).iter().any(Prediction::is_wrong)
    }

    /// Tests that a program with this fault, and hardly any other, would treat as predicted.
    fn probes(&self, rules: Rules, small: &[&[Case]], large: &[&[Case]]) -> Vec<Vec<Case>> {
        let (mut wrong, right): (Vec<&[Case]>, Vec<_>) =
            small.iter().partition(|test| self.is_wrong_on(rules, test));
        let lacking = ENOUGH.saturating_sub(wrong.len());
        wrong.extend(large.iter().filter(|test| self.is_wrong_on(rules, test)).take(lacking));
        let mut probes = Vec::from_iter(spread(&wrong, WRONG_PROBES).map(<[Case]>::to_vec));
        probes.extend(spread(&right, RIGHT_PROBES).map(<[Case]>::to_vec));

        // Shrinking ends at the fault's threshold. What it tries last is just on the other side.
        let mut close = Vec::new();
        if let Some(&test) = wrong.last().filter(|_| lacking == 0) {
            probes.push(shrink(rules, test.to_vec(), |test| {
                let is_wrong = self.is_wrong_on(rules, test);
                if is_wrong {
                    close.clear()
                } else {
                    close.push(test.to_vec())
                }
                is_wrong
            }));
        }
        let moves = |test: &Vec<Case>| test.iter().map(|case| rules.moves(case)).max();
        close.sort_by_cached_key(|test| std::cmp::Reverse(moves(test)));
        probes.extend(close.into_iter().take(CLOSE_PROBES / 2));
        // The hardest tests on which it is right catch a limit that is only near the fault's.
        let cases = right.iter().flat_map(|&test| test.iter().map(move |case| (case, test)));
        let extremes = Vec::from_iter(cases.map(|(case, test)| (rules.extremes(case), test)));
        let furthest = |way: usize| extremes.iter().max_by_key(|(extremes, _)| extremes[way]);
        probes.extend((0..6).filter_map(furthest).map(|(_, test)| test.to_vec()));
        probes
    }
}

/// Up to `count` of `items`, evenly spaced.
fn spread<T: Copy>(items: &[T], count: usize) -> impl Iterator<Item = T> {
    let count = count.min(items.len());
    (0..count).map(move |at| items[at * items.len() / count])
}

fn effort(rules: Rules, test: &[Case]) -> usize {
    test.iter().map(|case| rules.effort(case)).sum()
}
