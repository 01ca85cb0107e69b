//! What a suite covers beyond the catalogue, by the word of solutions that are not canter's.

use super::naive::Problem::{A634, Horse, P1747};
use super::naive::{Board, Cell, KNIGHT, Problem};
use super::{suite, tests};
use crate::harness::Memo;

/// The searches of a problem's suite, and the answer to each.
struct Data {
    problem: Problem,
    boards: Vec<(Board, String)>,
}

impl Data {
    fn of(problem: Problem) -> &'static Self {
        static READ: Memo<Problem, Data> = Memo::new();
        READ.get(problem, || Self::read(problem))
    }

    fn read(problem: Problem) -> Self {
        let flags = match problem {
            A634 => "-f a634",
            Horse => "-f 07206",
            P1747 => "-f p1747",
        };
        let mut boards = Vec::new();
        for (input, answer) in tests(suite(flags)) {
            let own = problem.boards(input);
            let answers = Vec::from_iter(own.iter().map(|board| problem.answer(board)));
            assert_eq!(answers.concat(), answer);
            boards.extend(own.into_iter().zip(answers));
        }
        Self { problem, boards }
    }

    fn has(&self, holds: impl Fn(&Board) -> bool) -> bool {
        self.boards.iter().any(|(board, _)| holds(board))
    }

    /// Does a program fail that makes this `mistake`, whichever landing rule it may follow?
    fn catches(&self, mistake: impl Fn(&mut Board)) -> bool {
        let rules: &[bool] = if self.problem == Horse { &[true, false] } else { &[false] };
        rules.iter().all(|&lands_on_blockers| {
            self.boards.iter().any(|(board, answer)| {
                let right = Board { lands_on_blockers, ..board.clone() };
                let mut wrong = right.clone();
                mistake(&mut wrong);
                wrong != right && self.problem.answer(&wrong) != *answer
            })
        })
    }

    /// Each corner alone, and then the cells of each edge between them.
    fn rim(&self) -> Vec<Vec<Cell>> {
        let last = self.boards[0].0.side - 1;
        let corners = [(0, 0), (0, last), (last, 0), (last, last)].map(|corner| vec![corner]);
        let rows = [0, last].map(|y| (1..last).map(|x| (x, y)).collect());
        let columns = [0, last].map(|x| (1..last).map(|y| (x, y)).collect());
        [&corners[..], &rows, &columns].concat()
    }
}

#[test]
fn every_case_is_fair() {
    for data in [A634, Horse].map(Data::of) {
        for (board, answer) in &data.boards {
            let mut cells = [&[board.from, board.to], &board.blockers[..]].concat();
            cells.sort();
            assert!(cells.is_sorted_by(|a, b| a < b) && board.moves().is_some(), "{board:?}");
            assert_eq!(
                data.problem.answer(&Board { lands_on_blockers: false, ..board.clone() }),
                *answer
            );
        }
    }
}

#[test]
fn corners_and_edges_matter_in_every_role() {
    for data in [A634, Horse].map(Data::of) {
        for cells in data.rim() {
            assert!(data.has(|board| cells.contains(&board.from)), "start {cells:?}");
            assert!(data.has(|board| cells.contains(&board.to)), "end {cells:?}");
            assert!(data.catches(|board| board.holes.clone_from(&cells)), "step {cells:?}");
            // A corner is no jump's leg.
            if data.problem == A634 || cells.len() > 1 {
                let blind =
                    |board: &mut Board| board.blockers.retain(|blocker| !cells.contains(blocker));
                assert!(data.catches(blind), "blocker {cells:?}");
            }
        }
    }
}

#[test]
fn the_limits_are_reached() {
    for (problem, fewest, longest, most) in [(A634, 1, 33, 522), (Horse, 0, 26, 858)] {
        let data = Data::of(problem);
        assert!(data.has(|board| board.blockers.len() == fewest));
        for place in [0, 30] {
            assert!(data.catches(|board| if board.blockers.len() == 31 {
                board.blockers.remove(place);
            }));
        }
        assert!(data.has(|board| board.moves() == Some(1)));
        assert!(data.has(|board| board.moves() >= Some(longest)));
        for routes in [1, 2] {
            assert!(data.has(|board| board.moves() == Some(2) && board.routes().len() == routes));
        }
        assert!(data.has(|board| board.from.0 == board.to.0));
        assert!(data.has(|board| board.from.1 == board.to.1));
        assert!(data.has(|board| board.routes().len() >= most));
        assert!(data.has(|board| matches!(&board.routes()[..], [route] if route.len() > 20)));
    }
}

#[test]
fn a_program_that_is_wrong_about_one_cell_fails() {
    for data in [A634, Horse].map(Data::of) {
        let side = data.boards[0].0.side;
        let corners = data.rim()[..4].concat();
        for cell in (0..side).flat_map(|x| (0..side).map(move |y| (x, y))) {
            assert!(data.catches(|board| board.holes.push(cell)), "step {cell:?}");
            let blind = |board: &mut Board| board.blockers.retain(|&blocker| blocker != cell);
            assert!(
                (data.problem == Horse && corners.contains(&cell)) || data.catches(blind),
                "blocker {cell:?}"
            );
            let haunted = |board: &mut Board| board.blockers.push(cell);
            assert!(corners.contains(&cell) || data.catches(haunted), "free {cell:?}");
        }
    }
}

#[test]
fn a_program_with_one_typo_in_its_tables_fails() {
    for data in [A634, Horse].map(Data::of) {
        for (jump, (dx, dy)) in KNIGHT.into_iter().enumerate() {
            assert!(data.catches(|board| _ = board.jumps.remove(jump)), "jump {jump}");
            assert!(data.catches(|board| board.jumps[jump].0.0 *= -1), "sign {jump}");
            let legs = (-1..=1).flat_map(|x| (-1..=1).map(move |y| (x, y)));
            for leg in legs.filter(|&leg| leg != (0, 0) && leg != (dx / 2, dy / 2)) {
                assert!(
                    data.catches(|board| board.jumps[jump].1 = Some(leg)),
                    "leg {jump} {leg:?}"
                );
            }
            assert!(data.problem == A634 || data.catches(|board| board.jumps[jump].1 = None));
        }
    }
}

#[test]
fn each_horse_of_p1747_is_tried_where_programs_go_wrong() {
    let both = Data::of(P1747);
    let everywhere = (0..20).flat_map(|x| (0..20).map(move |y| (x, y)));
    let everywhere: Vec<_> =
        everywhere.map(|from| Board { from, ..both.boards[0].0.clone() }).collect();
    let formula = |(x, y): Cell| ((x.max(y) + 1) / 2) as usize;
    let detours: Vec<_> =
        everywhere.iter().filter(|board| board.moves() != Some(formula(board.from))).collect();
    assert_eq!(detours.len(), 7);

    let lame = |board: &mut Board, jump: usize| _ = board.jumps.remove(jump);
    let is_needed = |&jump: &usize| {
        everywhere.iter().filter(|board| board.from.0.max(board.from.1) < 6).any(|board| {
            let mut lamed = board.clone();
            lame(&mut lamed, jump);
            lamed.moves() != board.moves()
        })
    };
    let needed = Vec::from_iter((0..12).filter(is_needed));
    assert!(!needed.is_empty());

    for place in 0..2 {
        let data = Data {
            problem: P1747,
            boards: both.boards.iter().skip(place).step_by(2).cloned().collect(),
        };
        assert!(data.rim().iter().all(|cells| data.has(|board| cells.contains(&board.from))));
        assert!((0..=10).all(|moves| data.has(|board| board.moves() == Some(moves))));
        assert!(detours.iter().all(|&detour| data.has(|board| board == detour)));
        for &jump in &needed {
            assert!(data.catches(|board| lame(board, jump)), "jump {jump} of horse {place}");
        }
    }
}
