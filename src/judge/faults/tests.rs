use std::collections::BTreeSet;

use super::catalogue::{CATALOGUE, catalogue};
use super::fault::Effect;
use super::solver::{change_jumps, slip_or_engine};
use super::{KnownCases, Observation, Scorer, resembles, slip};
use crate::board::Landing;
use crate::board::answer::{Listing, Wants};
use crate::cases::generate::Generator;
use crate::cases::rules::Rules;
use crate::problem::{Case, Format};
use crate::testing::oracle;

fn rules(name: &str) -> Rules {
    Rules::new(name.parse().unwrap(), None)
}

#[test]
fn the_manual_lists_each_fault_once() {
    let manual = include_str!("../../../docs/faults.md").lines();
    let rows = Vec::from_iter(manual.filter(|line| line.starts_with("| `")));
    let row = |fault: &super::Fault| format!("| `{}` | {} |", fault.id, fault.what);
    assert_eq!(rows, Vec::from_iter(CATALOGUE.iter().map(row)));
    assert_eq!(BTreeSet::from_iter(CATALOGUE.iter().map(|fault| fault.id)).len(), rows.len());
}

/// Faults give the engine pieces that no user can, and the faulty search is right but for its slip.
#[test]
fn both_searches_match_the_oracle_on_every_faulty_piece() {
    let rules = rules("07206").under(Landing::Blocked);
    let wants = Wants { count: true, routes: Listing::First, ..Wants::MOVES };
    for fault in catalogue(rules) {
        let Effect::Jumps(change) = fault.effect else { continue };
        for mut case in Generator::mixed(rules, 1).cases().take(60) {
            change_jumps(&mut case, change);
            let right = oracle::answer(&case, wants);
            for found in [slip_or_engine(rules, &case, None), slip::search(&case, wants, None, 0)] {
                let found = found.unwrap();
                assert_eq!((found.moves, &found.count), (right.moves, &right.count), "{case:?}");
                assert!(right.count != 1 || found.routes == right.routes, "{case:?}");
            }
        }
    }
}

#[test]
fn a_hard_case_late_in_huge_data_still_kills() {
    let rules = rules("a634");
    let generator = Generator::mixed(rules, 1);
    let mut cases = vec![generator.edge_cases().remove(0); 20_000];
    cases.extend(generator.hard_cases());
    let mut scorer = Scorer::new(rules, rules);
    let hard_ones_alive = |scorer: &Scorer| {
        scorer
            .alive()
            .filter(|fault| ["depth-20", "room-for-256-paths"].contains(&fault.id))
            .count()
    };
    assert_eq!(hard_ones_alive(&scorer), 2);
    scorer.try_test("", &cases);
    assert_eq!(hard_ones_alive(&scorer), 0);
}

/// What is named for a program that crashes whenever `crashes` holds, and is otherwise right.
fn named(known: &KnownCases, crashes: impl Fn(&Case) -> bool) -> Option<&'static str> {
    let run = |cases: &[Case]| Observation {
        cases: cases.to_vec(),
        output: (!cases.iter().any(&crashes)).then(|| known.rules.answer(cases)),
    };
    let failing = known.cases().iter().find(|case| crashes(case)).unwrap();
    let seen = [run(std::slice::from_ref(failing))];
    resembles(known, &seen, |cases| Some(run(cases))).map(|fault| fault.id)
}

#[test]
fn a_limit_is_named_only_if_it_is_the_fault_s_own() {
    for name in ["a634", "07206"] {
        let rules = rules(name);
        let known = KnownCases::new(rules);
        for limit in [4, 5, 6, 7, 8, 11, 12, 13, 16, 19, 20, 21, 22] {
            let own = [6, 12, 20].contains(&limit).then(|| format!("depth-{limit}"));
            let found = named(&known, |case| rules.moves(case) > Some(limit));
            assert_eq!(found, own.as_deref(), "{name} {limit}");
        }
        assert_eq!(named(&known, |_| true), None);
        assert_eq!(named(&known, |case| case.blockers().len() < 2), None);
    }
}

/// On this board a fault that loses the last row is wrong on every case, as any broken program is.
#[test]
fn no_cause_is_named_without_answers_that_show_it() {
    let file = "piece = 'wazir'\nboard = '5x5'\nfrom = [0, 0]\nto = [4, 4]\ninput = '{grid}'\n\
                output = '{route}'\nstep = '({x}, {y})'\ngrid = { free = '0', blocker = '1' }";
    let known = KnownCases::new(Rules::new(Format::from_toml("maze", file).unwrap(), None));
    let programs: [fn(Vec<u8>) -> _; 4] = [
        |right| Some(right.into_iter().filter(|&byte| byte != b' ').collect()),
        |_| Some(Vec::new()),
        |_| Some(b"-1\n".to_vec()),
        |_| None,
    ];
    for program in programs {
        let run = |cases: &[Case]| Observation {
            cases: cases.to_vec(),
            output: program(known.rules.answer(cases)),
        };
        let named = resembles(&known, &[run(&known.cases()[..1])], |cases| Some(run(cases)));
        assert_eq!(named.map(|fault| fault.id), None);
    }
}
