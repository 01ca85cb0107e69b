use std::collections::HashSet;

use super::{Generator, Profile};
use crate::board::answer::{Answer, Wants};
use crate::board::{Landing, Size};
use crate::cases::rules::Rules;
use crate::problem::{Case, Format, Stance};
use crate::testing::oracle;

/// The problems whose fair cases all have a route. `tests/cli/judging/statements.rs` tries the others.
fn all_rules() -> impl Iterator<Item = Rules> {
    let mut all: Vec<_> = ["a634", "07206", "p1747", "uva439", "poj1915", "p1443"]
        .map(|name| name.parse::<Format>().unwrap())
        .into_iter()
        .flat_map(|format| {
            [None, Some(Landing::Allowed), Some(Landing::Blocked)]
                .map(|rule| Rules::new(format, rule))
        })
        .collect();
    all.dedup_by_key(|rules| (rules.format, rules.landings()));
    all.into_iter()
}

fn rules(name: &str, landing: Option<Landing>) -> Rules {
    Rules::new(name.parse().unwrap(), landing)
}

fn cases(rules: Rules, profile: Profile, count: usize) -> Vec<Case> {
    Generator::new(rules, profile, 7).unwrap().cases().take(count).collect()
}

fn by_oracle(case: &Case, landing: Landing) -> Answer {
    let query = case.query.clone().landing(landing);
    oracle::answer(&query, Wants::ROUTE_OR_COUNT)
}

/// The definition of a fair case, spelt out apart from [`Rules::is_fair`].
fn assert_fair(rules: Rules, case: &Case) {
    assert!(rules.is_legal(case), "{rules:?} {case:?}");
    if rules.statement().same_ends != Stance::Answered {
        let cells: HashSet<_> = case.blockers().iter().chain([&case.from, &case.to]).collect();
        assert_eq!(cells.len(), case.blockers().len() + 2, "{rules:?} {case:?}");
    }
    if case.size().area() < 1000 {
        let found: Vec<_> = rules.landings().iter().map(|&rule| by_oracle(case, rule)).collect();
        let agrees =
            |other: &Answer| (&other.count, &other.routes) == (&found[0].count, &found[0].routes);
        assert!(
            found.iter().all(|other| other.moves.is_some() && agrees(other)),
            "{rules:?} {case:?}"
        );
    }
}

#[test]
fn all_that_is_promised_fair_is() {
    for rules in all_rules() {
        let profiles =
            [Profile::Mixed, Profile::Long, Profile::Many, Profile::Unique, Profile::Edge];
        let profiles = profiles.into_iter().filter(|profile| profile.objection(rules).is_none());
        let generator = Generator::mixed(rules, 1);
        let made = profiles.flat_map(|profile| cases(rules, profile, 40));
        made.chain(generator.edge_cases())
            .chain(generator.hard_cases())
            .for_each(|case| assert_fair(rules, &case));
    }
}

/// [`Rules::is_fair`] makes no search where this is known.
#[test]
fn the_smallest_empty_board_has_every_route() {
    let known = Vec::from_iter(all_rules().filter(|rules| rules.always_has_route()));
    assert!(!known.is_empty());
    for rules in known {
        let side = *rules.statement().sizes.widths.start();
        let size = Size::new(side, side);
        for from in size.cells() {
            let case = rules.case(size, from, size.cell(0), Vec::new());
            assert!(by_oracle(&case, Landing::Blocked).moves.is_some(), "{case:?}");
        }
    }
}

#[test]
fn hard_cases_are_all_hard_and_differ() {
    for (name, landing, moves, routes) in [
        ("a634", None, 30, 300),
        ("07206", Some(Landing::Allowed), 35, 100_000),
        ("07206", Some(Landing::Blocked), 55, 100_000),
        ("07206", None, 20, 500),
    ] {
        let rules = rules(name, landing);
        let found = |case| by_oracle(case, rules.landings()[0]);
        let (long, many) = (cases(rules, Profile::Long, 20), cases(rules, Profile::Many, 20));
        assert!(long.iter().all(|case| found(case).moves >= Some(moves)), "{rules:?}");
        assert!(many.iter().all(|case| found(case).count >= routes.into()), "{rules:?}");
        for mut boards in [long.clone(), many.clone()] {
            boards.iter_mut().for_each(|case| case.board.blockers_mut().sort());
            assert!(boards.iter().collect::<HashSet<_>>().len() >= 15, "{rules:?}");
        }
    }
}

#[test]
fn unique_and_unreachable_keep_their_word() {
    for rules in all_rules().filter(|rules| rules.has_blockers()) {
        for (profile, count) in [(Profile::Unique, 1), (Profile::Unreachable, 0)] {
            for case in cases(rules, profile, 30) {
                assert!(rules.is_tidy(&case));
                assert!(rules.landings().iter().all(|&rule| by_oracle(&case, rule).count == count));
            }
        }
    }
    let rules = rules("p1443", None);
    for case in cases(rules, Profile::Unreachable, 30) {
        assert!(rules.answer(&[case]).contains(&b'-'));
    }
}

#[test]
fn uniform_cases_are_tidy_and_reach_every_limit() {
    for rules in all_rules() {
        let (statement, cases) = (rules.statement(), cases(rules, Profile::Uniform, 8000));
        assert!(cases.iter().all(|case| rules.is_tidy(case)));
        let values = |of: fn(&Case) -> usize| cases.iter().map(of).collect::<HashSet<_>>().len();
        assert_eq!(values(|case| case.blockers().len()), statement.blockers.clone().count());
        assert_eq!(values(|case| case.size().height.into()), statement.sizes.heights.len());
        assert!(cases.iter().any(|case| case.from.y + 1 == case.size().height));
    }
}
