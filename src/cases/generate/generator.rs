//! The endless sequence of cases that a seed gives.
//!
//! It is cut into blocks, each with a random stream of its own, so that threads can make them in
//! any order.

use std::borrow::Cow;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::sync::{Arc, mpsc};
use std::thread;

use super::hard::Hardness;
use super::maker::{CaseMaker, with_one_route};
use super::profile::Profile;
use super::scope::Scope;
use super::{distance, edge};
use crate::cases::random::Random;
use crate::cases::rules::{Rules, SMALL_AREA};
use crate::cases::vary::Symmetry;
use crate::problem::{Case, Format};

#[derive(Clone)]
pub(crate) struct Generator {
    scope: Arc<Scope>,
    /// The same for the cases that are quick to answer.
    small_scope: Arc<Scope>,
    wanted: Wanted,
    seed: u64,
}

#[derive(Clone)]
enum Wanted {
    /// With one such case, which stands in whenever the search for another finds nothing. If there
    /// is none, the sequence is empty.
    Profile(Profile, Option<Case>),
    /// Each of these distances in turn.
    Moves(RangeInclusive<u32>),
}

/// Why there are no cases of some kind.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NoCases {
    #[error("{format} has no `{}` profile: {reason}", profile.name())]
    Profile { format: Format, profile: Profile, reason: &'static str },
    #[error("canter finds no valid case of {0}: do its limits leave room for a route?")]
    Valid(Format),
    #[error("a case of {0} has no one distance: its answer is a table")]
    Table(Format),
    #[error(
        "canter finds no case of {format} whose distance is {moves}; the longest that it finds is {top}"
    )]
    Moves { format: Format, moves: u32, top: u64 },
}

impl Generator {
    pub fn new(rules: Rules, profile: Profile, seed: u64) -> Result<Self, NoCases> {
        let format = rules.format;
        if let Some(reason) = profile.objection(rules) {
            return Err(NoCases::Profile { format, profile, reason });
        }
        let mut generator = Self::mixed(rules, seed);
        let Wanted::Profile(_, Some(fair)) = generator.wanted else {
            return Err(NoCases::Valid(format));
        };
        let example = match profile {
            Profile::Mixed | Profile::Uniform | Profile::Edge => fair,
            _ => {
                let mut maker = CaseMaker::new(&generator.scope, Random::new(0, 0));
                let reason = "canter finds no such case within its limits";
                let made =
                    maker.decorated(false, |maker| maker.make(profile)).then_some(maker.case);
                made.ok_or(NoCases::Profile { format, profile, reason })?
            }
        };
        generator.wanted = Wanted::Profile(profile, Some(example));
        Ok(generator)
    }

    /// The `mixed` cases. There are none if the problem's limits allow no fair case.
    pub fn mixed(rules: Rules, seed: u64) -> Self {
        let scope = Arc::new(Scope::whole(rules));
        let small_scope = Scope::small(rules).map_or(scope.clone(), Arc::new);
        let example = fair_case(&small_scope).or_else(|| fair_case(&scope));
        Self { scope, small_scope, wanted: Wanted::Profile(Profile::Mixed, example), seed }
    }

    /// Fair cases whose distances are each of `moves` in turn.
    pub fn with_moves(
        rules: Rules,
        moves: RangeInclusive<u32>,
        seed: u64,
    ) -> Result<Self, NoCases> {
        let format = rules.format;
        if !rules.statement().has_end() {
            return Err(NoCases::Table(format));
        }
        let generator = Self::new(rules, Profile::Mixed, seed)?;
        let scope = &generator.scope;
        let top = scope.hardest(Hardness::Moves).top;
        let certain = distance::certain(scope);
        let has_end_line = rules.statement().framing.end_line().is_some();
        let is_missed = |moves: &u32| {
            u64::from(*moves) > top
                || ((has_end_line || !certain.contains(moves)) && example(scope, *moves).is_none())
        };
        match moves.clone().rev().find(is_missed) {
            Some(moves) => Err(NoCases::Moves { format, moves, top }),
            None => Ok(Self { wanted: Wanted::Moves(moves), ..generator }),
        }
    }

    /// The cases of another `seed`, without searching for the hardest again.
    pub fn reseeded(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }
    }

    /// Other `mixed` cases, which a plain program answers quickly: on small boards or, where the
    /// statement has none, with near ends.
    pub fn small(&self) -> Self {
        let scope = self.small_scope.clone();
        let example = fair_case(&scope).or_else(|| fair_case(&self.scope));
        let wanted = Wanted::Profile(Profile::Mixed, example);
        Self { small_scope: scope.clone(), scope, wanted, seed: !self.seed }
    }

    /// Fair cases at the statement's limits, simplest first. They are the same for every seed.
    pub fn edge_cases(&self) -> Vec<Case> {
        self.finished(&edge::fixed_list(&self.scope))
    }

    /// The hardest fair cases: the longest, the longest with one route, and that with most routes.
    /// Those on small boards come in every orientation. They too are the same for every seed.
    pub fn hard_cases(&self) -> Vec<Case> {
        let rules = self.scope.rules;
        let is_small = |case: &Case| case.size().area() <= SMALL_AREA;
        let mut hardest = Vec::new();
        for scope in [&self.small_scope, &self.scope].into_iter().filter(|it| it.gap.is_none()) {
            let longest = scope.hardest(Hardness::Moves).cases.first();
            hardest.extend(longest.cloned());
            if rules.asks_routes() {
                let unique = longest.filter(|case| is_small(case)).and_then(|case| {
                    with_one_route(rules, case, case.size().cells()).max_by_key(|&(moves, _)| moves)
                });
                hardest.extend(unique.map(|(_, case)| case));
                hardest.extend(scope.hardest(Hardness::Routes).cases.first().cloned());
            }
        }
        let mut cases = Vec::new();
        for symmetry in Symmetry::all() {
            for case in &hardest {
                let image = if is_small(case) { symmetry.image(rules, case) } else { case.clone() };
                if !cases.contains(&image) {
                    cases.push(image);
                }
            }
        }
        self.finished(&cases)
    }

    fn finished(&self, cases: &[Case]) -> Vec<Case> {
        let scope = &self.scope;
        let cases = cases.iter().filter(|case| scope.can_write(case));
        cases.map(|case| scope.finished(case).into_owned()).collect()
    }

    pub fn cases(&self) -> impl Iterator<Item = Case> + Send + use<> {
        let generator = self.clone();
        let len = self.block_len();
        let end = if matches!(self.wanted, Wanted::Profile(_, None)) { 0 } else { u64::MAX };
        let mut maker = self.maker(0);
        (0..end).map(move |at| {
            if at % len == 0 {
                maker = generator.maker(at / len);
            }
            generator.next(&mut maker, at).into_owned()
        })
    }

    /// Writes the first `count` cases, as the judge counts them, as one input.
    pub fn write(&self, count: u64, jobs: NonZeroUsize, out: &mut dyn Write) -> io::Result<()> {
        /// More threads than this would only hold more blocks in memory while one is written.
        const MOST_THREADS: u64 = 32;
        let statement = self.scope.problem.statement();
        let count = count.saturating_mul(statement.group);
        out.write_all(&statement.heading(count))?;
        let blocks = count.div_ceil(self.block_len());
        let threads = (jobs.get() as u64).min(blocks).clamp(1, MOST_THREADS);
        if threads == 1 {
            (0..blocks).try_for_each(|number| out.write_all(&self.text(number, count)))?;
        } else {
            // The threads take the blocks in turn, and are asked for them in turn.
            thread::scope(|scope| {
                let start = |first| {
                    let (sender, texts) = mpsc::sync_channel(0);
                    let own = (first..blocks).step_by(threads as usize);
                    let make = move || {
                        own.map(|it| self.text(it, count)).try_for_each(|it| sender.send(it))
                    };
                    thread::Builder::new().spawn_scoped(scope, make).map(|_| texts)
                };
                let makers = (0..threads).map(start).collect::<io::Result<Vec<_>>>()?;
                let mut texts = makers.iter().cycle().map_while(|maker| maker.recv().ok());
                texts.try_for_each(|text| out.write_all(&text))
            })?;
        }
        out.write_all(&statement.footing())
    }

    /// The text of what the block `number` has of the first `count` cases.
    fn text(&self, number: u64, count: u64) -> Vec<u8> {
        let len = self.block_len();
        let first = number * len;
        let mut maker = self.maker(number);
        let problem = self.scope.rules.format.problem();
        let mut text = Vec::new();
        for at in first..count.min(first.saturating_add(len)) {
            problem.write(&self.next(&mut maker, at), &mut text);
        }
        text
    }

    /// What makes the cases of the block `number`.
    fn maker(&self, number: u64) -> CaseMaker {
        CaseMaker::new(&self.scope, Random::new(self.seed, number))
    }

    /// The case at the place `at` of the sequence, which is the next that `maker` makes.
    #[inline]
    fn next<'a>(&self, maker: &'a mut CaseMaker, at: u64) -> Cow<'a, Case> {
        match &self.wanted {
            Wanted::Profile(profile, example) => {
                let evenly = *profile == Profile::Uniform;
                make_or(maker, evenly, |maker| maker.make(*profile), || example.clone());
            }
            Wanted::Moves(range) => {
                let values = u64::from(range.end() - range.start()) + 1;
                let moves = range.start() + (at % values) as u32;
                let example = || example(&self.scope, moves);
                make_or(maker, false, |maker| maker.make_with_moves(moves), example);
            }
        }
        self.scope.finished(&maker.case)
    }

    /// The cases in a block: some milliseconds' work, and a few megabytes of text at most. That of
    /// `uniform` must never change.
    fn block_len(&self) -> u64 {
        let statement = self.scope.rules.statement();
        let usual = match self.wanted {
            Wanted::Profile(Profile::Uniform, _) => 1 << 14,
            Wanted::Profile(Profile::Mixed, _) => 1 << 12,
            _ => 1 << 10,
        };
        let area = statement.sizes.most().area();
        let cells =
            if statement.grid.is_some() { area } else { area.min(*statement.blockers.end()) };
        statement.group * ((1 << 20) / cells.max(1) as u64).clamp(1, usual)
    }
}

/// Leaves a decorated case in `maker`: one from `make`, or else the `example`.
#[inline]
fn make_or(
    maker: &mut CaseMaker,
    evenly: bool,
    make: impl Fn(&mut CaseMaker) -> bool,
    example: impl Fn() -> Option<Case>,
) {
    let stand_in = |maker: &mut CaseMaker| {
        maker.case = example().expect("one was found before the first case was made");
        true
    };
    if !maker.decorated(evenly, |maker| make(maker) || stand_in(maker)) {
        stand_in(maker);
    }
}

/// Any fair case, found without the search for the hardest.
fn fair_case(scope: &Arc<Scope>) -> Option<Case> {
    let mut maker = CaseMaker::new(scope, Random::new(0, 0));
    if maker.decorated(false, |maker| maker.make(Profile::Edge)) {
        return Some(maker.case);
    }
    edge::fixed_list(scope).into_iter().next()
}

/// A case whose distance is `moves`. It is the same each time.
fn example(scope: &Arc<Scope>, moves: u32) -> Option<Case> {
    let mut maker = CaseMaker::new(scope, Random::new(0, moves.into()));
    (0..4)
        .any(|_| maker.decorated(false, |maker| maker.make_with_moves(moves)))
        .then_some(maker.case)
}
