//! Why an answer is wrong, in the terms of the board.

use std::collections::HashSet;

use super::expected::Expected;
use crate::board::answer::{Answer, Listing, Wants};
use crate::board::{Cell, Landing};
use crate::cases::rules::{Rules, solve};
use crate::cases::vary::cell_set;
use crate::judge::layout::{lines, quote};
use crate::problem::{Case, Notation};
use crate::text::plural;

/// A cell as an output names it, in coordinates from 0. It may be off the board.
type Named = (i64, i64);

/// Why `given`, which is not blank, is not our `answer` under the one landing rule of `rules`.
pub(super) fn explain(rules: Rules, cases: &[Case], answer: &[u8], given: &[u8]) -> String {
    let filled = |text| lines(text).map(|(line, _)| line).filter(|line| !line.is_empty()).collect();
    let ours: Vec<_> = filled(answer);
    let theirs: Vec<_> = filled(given);
    let explainer = Explainer::new(rules, &cases[0]);
    let reason = match rules.statement().asks {
        Wants { routes: Listing::All, .. } => explainer.routes(&ours, &theirs),
        Wants::ROUTE_OR_COUNT if ours.len() == 1 && is_bare(ours[0]) => {
            explainer.route_or_count(theirs[0])
        }
        Wants::MOVES | Wants::TABLE => explainer.distances(cases, &ours, &theirs),
        _ => explainer.named_route(given),
    };
    reason.unwrap_or_else(|| match ours.iter().zip(&theirs).find(|(ours, theirs)| ours != theirs) {
        Some((ours, theirs)) => format!("expected {}, found {}", quote(ours), quote(theirs)),
        None => format!("the answer has {}, not {}", plural(ours.len(), "line"), theirs.len()),
    })
}

/// Is `line` only a number or a route, with no words round it?
fn is_bare(line: &[u8]) -> bool {
    line.iter().all(|byte| byte.is_ascii_digit() || b"(,)-".contains(byte))
}

/// Our answer to `expected` with the route that `text` names in place of ours, if the problem takes
/// any shortest route and that is one.
pub(super) fn other_shortest_route(
    rules: Rules,
    expected: &Expected,
    text: &[u8],
) -> Option<Vec<u8>> {
    let wants = rules.statement().asks;
    let case = expected.cases.first().filter(|_| rules.statement().takes_any_route())?;
    let route = rules.format.problem().read_route(case, text)?;
    Explainer::new(rules, case).flaw(&all_named(&route)).is_none().then(|| {
        let answer = Answer { routes: [route].into_iter().collect(), ..solve(case, wants) };
        rules.spell(case, expected.number, &answer)
    })
}

/// Do legal moves lead along `route` from the start of `case` to its end?
pub(crate) fn is_route(rules: Rules, case: &Case, route: &[Cell]) -> bool {
    Explainer::new(rules, case).misstep(&all_named(route)).is_none()
}

/// An answer with the route that `text` names, right or wrong, or the one for no route if `text`
/// starts with that. Where each step has a line, it tells how many lines their answer has.
pub(super) fn with_their_route(rules: Rules, expected: &Expected, text: &[u8]) -> Option<Vec<u8>> {
    let case =
        expected.cases.first().filter(|_| rules.statement().asks.routes == Listing::First)?;
    let spell = |answer| rules.spell(case, expected.number, &answer);
    let Some(mut route) = rules.format.problem().read_route(case, text) else {
        return Some(spell(Answer::default())).filter(|none| text.starts_with(none));
    };
    // A route that stops short of its end is read on into the next case's, which starts anew.
    route.truncate(1 + route[1..].iter().take_while(|&&cell| cell != route[0]).count());
    let moves = Some(route.len() as u32 - 1);
    Some(spell(Answer { moves, routes: [route].into_iter().collect(), ..Answer::default() }))
}

/// Does `given` name a route or a number of them, as no way of saying "none" would?
pub(super) fn claims_a_route(given: &[u8]) -> bool {
    !matches!(numbers(given)[..], [] | [..=0])
}

/// The cells that `line` names.
pub(super) fn cells(notation: Notation, line: &[u8]) -> Vec<Named> {
    match notation {
        Notation::Squares => {
            let square = |word: &[u8]| match *word {
                [file @ b'a'..=b'z', rank @ b'0'..=b'9'] => {
                    Some((i64::from(file - b'a'), i64::from(rank) - i64::from(b'1')))
                }
                _ => None,
            };
            line.split(|byte| !byte.is_ascii_alphanumeric()).filter_map(square).collect()
        }
        Notation::Numbers { origin } => {
            let from_0 = |number: i64| number.saturating_sub(origin.into());
            numbers(line).chunks_exact(2).map(|pair| (from_0(pair[0]), from_0(pair[1]))).collect()
        }
    }
}

/// The whole numbers in `line`, but not the digit of a square.
fn numbers(line: &[u8]) -> Vec<i64> {
    let words = line.split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'-');
    words.filter_map(|word| str::from_utf8(word).ok()?.parse().ok()).collect()
}

/// A case, against which the routes and numbers of an output are held.
struct Explainer<'a> {
    rules: Rules,
    case: &'a Case,
    /// For each cell. A maze has too many blockers to look through them at each move.
    is_blocker: Vec<bool>,
}

impl<'a> Explainer<'a> {
    fn new(rules: Rules, case: &'a Case) -> Self {
        Self { rules, case, is_blocker: cell_set(case.size(), case.blockers().iter().copied()) }
    }

    /// For an answer that is the length and then every route.
    fn routes(&self, ours: &[&[u8]], theirs: &[&[u8]]) -> Option<String> {
        let notation = self.rules.statement().notation;
        let routes =
            |lines: &[&[u8]]| lines[1..].iter().map(|line| cells(notation, line)).collect();
        let (right, listed): (Vec<_>, Vec<_>) = (routes(ours), routes(theirs));
        let broken = listed
            .iter()
            .zip(1..)
            .find_map(|(route, number)| Some(format!("route {number}: {}", self.flaw(route)?)));
        if ours[0] != theirs[0] {
            let (moves, claimed) = (*numbers(ours[0]).first()?, *numbers(theirs[0]).first()?);
            let broken = broken.filter(|_| claimed < moves).map(|flaw| format!("; {flaw}"));
            let shortest = format!("a shortest route has {}", plural(moves, "move"));
            return (claimed != moves)
                .then(|| format!("{shortest}, not {claimed}{}", broken.unwrap_or_default()));
        }
        let mut seen = HashSet::new();
        let again = listed.iter().position(|route| !seen.insert(route));
        let missing: Vec<_> =
            right.iter().zip(&ours[1..]).filter(|(route, _)| !seen.contains(route)).collect();
        match (broken, again, &missing[..]) {
            (Some(broken), ..) => Some(broken),
            (_, Some(again), _) => Some(format!("route {} was listed before", again + 1)),
            (.., [(_, first), rest @ ..]) => {
                let (count, verb) = (missing.len(), if rest.is_empty() { "is" } else { "are" });
                let all = plural(right.len(), "route");
                Some(format!("{count} of {all} {verb} missing, first {}", quote(first)))
            }
            _ => (listed != right).then(|| "right routes, wrong order".to_owned()),
        }
    }

    /// For an answer that is the one shortest route, or else their number.
    fn route_or_count(&self, line: &[u8]) -> Option<String> {
        let count = self.rules.measure(self.case).1;
        match numbers(line)[..] {
            [] => None,
            [claimed] if count == 1 => Some(format!(
                "there is one shortest route, so the answer is that route, not {claimed}"
            )),
            [claimed] => (u64::try_from(claimed) != Ok(count))
                .then(|| format!("there are {count} shortest routes, not {claimed}")),
            _ => self.flaw(&cells(self.rules.statement().notation, line)).or_else(|| {
                (count > 1).then(|| {
                    format!("{count} routes are shortest: print their number, not one of them")
                })
            }),
        }
    }

    /// For an answer that may name a route among other things.
    fn named_route(&self, given: &[u8]) -> Option<String> {
        let route = self.rules.format.problem().read_route(self.case, given)?;
        let flaw = self.flaw(&all_named(&route))?;
        Some(format!("the route is wrong: {flaw}"))
    }

    /// For an answer that is a distance for each start, or for each cell.
    fn distances(&self, cases: &[Case], ours: &[&[u8]], theirs: &[&[u8]]) -> Option<String> {
        let row =
            ours.iter().zip(theirs).position(|(ours, theirs)| numbers(ours) != numbers(theirs))?;
        let (right, given) = (numbers(ours[row]), numbers(theirs[row]));
        let column = right.iter().zip(&given).position(|(right, given)| right != given);
        let column = column.filter(|_| right.len() == given.len())?;
        // A template may also print the case's number, or what the case said.
        let distance = |case: &Case| case.moves().map_or(-1, i64::from);
        let is_distance = |case: &&Case| distance(case) == right[column];
        let (from, to) = match self.rules.statement().has_end() {
            true => cases.get(row).filter(is_distance).map(|case| (case.from, case.to))?,
            false if right.len() != usize::from(self.case.size().height) => return None,
            false => (self.case.from, Cell::new(row as u16, column as u16)),
        };
        let (from, to) = (self.name(named(from)), self.name(named(to)));
        Some(format!(
            "the distance from {from} to {to} is {}, not {}",
            right[column], given[column]
        ))
    }

    /// Why `route` is no shortest route, if it is none.
    fn flaw(&self, route: &[Named]) -> Option<String> {
        self.misstep(route).or_else(|| {
            let (moves, least) = (route.len() - 1, self.rules.moves(self.case)?);
            (moves != least as usize)
                .then(|| format!("it has {}, but the shortest has {least}", plural(moves, "move")))
        })
    }

    /// Why `route` is no route of any length, if it is none.
    fn misstep(&self, route: &[Named]) -> Option<String> {
        let (Some(&first), Some(&last)) = (route.first(), route.last()) else {
            return Some("it names no cell".to_owned());
        };
        let astray = |verb, found, end| {
            let end = named(end);
            (found != end)
                .then(|| format!("it {verb} at {}, not {}", self.name(found), self.name(end)))
        };
        let barred = |jump: &[Named]| {
            let flaw = self.jump_flaw(jump[0], jump[1])?;
            Some(format!("{} to {}: {flaw}", self.name(jump[0]), self.name(jump[1])))
        };
        astray("starts", first, self.case.from)
            .or_else(|| route.windows(2).find_map(barred))
            .or_else(|| astray("ends", last, self.case.to))
    }

    /// Why the piece cannot jump from `from`, which is on the board, to `to`.
    fn jump_flaw(&self, from: Named, to: Named) -> Option<String> {
        let size = self.case.size();
        let on_board = |(x, y): Named| {
            Some(Cell::new(x.try_into().ok()?, y.try_into().ok()?)).filter(|&it| size.contains(it))
        };
        let has_blocker = |cell| on_board(cell).is_some_and(|it| self.is_blocker[size.index(it)]);
        let beyond = |(dx, dy): (i16, i16)| (from.0 + i64::from(dx), from.1 + i64::from(dy));
        if on_board(to).is_none() {
            return Some("this jump leaves the board".to_owned());
        }
        let jumps = self.case.piece().jumps();
        let Some(jump) = jumps.iter().find(|jump| beyond(jump.step) == to) else {
            return Some("the piece has no such jump".to_owned());
        };
        if let Some(leg) = jump.leg.map(beyond).filter(|&leg| has_blocker(leg)) {
            return Some(format!("this jump's leg at {} has a blocker", self.name(leg)));
        }
        (self.rules.landings() == [Landing::Blocked] && has_blocker(to))
            .then(|| "this jump lands on a blocker".to_owned())
    }

    /// A cell as the judge writes it.
    fn name(&self, (x, y): Named) -> String {
        match self.rules.statement().notation {
            Notation::Squares => match u8::try_from(x) {
                Ok(file @ 0..26) => format!("{}{}", char::from(b'a' + file), y + 1),
                _ => "a square with no name".to_owned(),
            },
            Notation::Numbers { origin } => {
                format!("({},{})", x + i64::from(origin), y + i64::from(origin))
            }
        }
    }
}

/// A jump past the first row or column wraps round in a [`Cell`], and is below 0 here.
fn named(cell: Cell) -> Named {
    (cell.x.cast_signed().into(), cell.y.cast_signed().into())
}

fn all_named(route: &[Cell]) -> Vec<Named> {
    route.iter().copied().map(named).collect()
}
