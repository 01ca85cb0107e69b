"""Every call against a plain breadth-first search."""

import doctest
import pickle
from collections import deque
from math import comb
from pathlib import Path

import canter
import numpy as np
import pytest

ROOT = Path(__file__).parents[2]
KNIGHT = [(dx, dy) for dx in (-2, -1, 1, 2) for dy in (-2, -1, 1, 2) if abs(dx) != abs(dy)]
# The sorted jumps of each piece, and whether they have legs.
PIECES = {
    "knight": (KNIGHT, False),
    "horse": (KNIGHT, True),
    "wazir": ([(-1, 0), (0, -1), (0, 1), (1, 0)], False),
    "-1,-1 1,2 3,0": ([(-1, -1), (1, 2), (3, 0)], False),
}
SIZES = [(8, 8), (9, 10), (3, 5), (1, 1), (21, 13)]


def search(blocked, start, piece, landing):
    """For each cell that can be reached: its first shortest route, and how many there are."""
    jumps, has_legs = PIECES[piece]
    may_land = landing == "allowed" or (landing is None and has_legs)
    height, width = blocked.shape
    start = tuple(start.tolist())
    first, counts, queue = {start: [list(start)]}, {start: 1}, deque([start])
    while queue:
        x, y = at = queue.popleft()
        for dx, dy in jumps:
            to = (x + dx, y + dy)
            if not (0 <= to[0] < width and 0 <= to[1] < height):
                continue
            if has_legs and blocked[y + int(dy / 2), x + int(dx / 2)]:
                continue
            if blocked[to[1], to[0]] and not may_land:
                continue
            if to not in first:
                first[to], counts[to] = [*first[at], list(to)], 0
                queue.append(to)
            if len(first[to]) == len(first[at]) + 1:
                counts[to] += counts[at]
    return first, counts


def assert_right(moves, routes, route, boards, starts, ends, piece, landing):
    assert moves.dtype == np.int32
    expected = []
    for blocked, start, end in zip(boards, starts, map(tuple, ends.tolist()), strict=True):
        first, counts = search(blocked, start, piece, landing)
        expected.append((len(first.get(end, [])) - 1, counts.get(end, 0), first.get(end)))
    route = [None if it is None else it.tolist() for it in route]
    assert list(zip(moves.tolist(), routes, route, strict=True)) == expected


@pytest.mark.parametrize("landing", [None, "allowed", "blocked"])
@pytest.mark.parametrize("piece", PIECES)
@pytest.mark.parametrize("size", SIZES)
def test_one_board_and_a_board_each(size, piece, landing):
    random = np.random.default_rng(1)
    blocked = random.random((60, size[1], size[0])) < 0.25
    starts, ends = random.integers(size, size=(2, 60, 2))

    calls = (canter.moves, canter.routes, canter.route)
    answers = [call(blocked, starts, ends, piece, landing=landing) for call in calls]
    assert_right(*answers, blocked, starts, ends, piece, landing)

    board = pickle.loads(pickle.dumps(canter.Board(blocked[0], piece, landing=landing)))
    answers = [call(starts, ends) for call in (board.moves, board.routes, board.route)]
    assert_right(*answers, [blocked[0]] * 60, starts, ends, piece, landing)

    expected = np.full(blocked[0].shape, -1)
    for (x, y), route in search(blocked[0], starts[0], piece, landing)[0].items():
        expected[y, x] = len(route) - 1
    assert board.distances(starts[0]).tolist() == expected.tolist()


@pytest.mark.parametrize("threads", [None, 1, 3])
def test_many_rows_keep_their_order_on_any_number_of_threads(threads):
    random = np.random.default_rng(2)
    starts, ends = random.integers(8, size=(2, 300_000, 2))
    steps = abs(starts - ends).sum(axis=1)
    assert (canter.Board((8, 8), "wazir").moves(starts, ends, threads=threads) == steps).all()

    blocked = np.zeros((len(starts), 8, 8), bool)
    shut = np.flatnonzero((random.random(len(starts)) < 0.5) & (steps > 0))
    blocked[shut, ends[shut, 1], ends[shut, 0]] = True
    steps[shut] = -1
    assert (canter.moves(blocked, starts, ends, "wazir", threads=threads) == steps).all()


def test_a_count_is_exact_however_large():
    expected = [comb(198, 99)]
    assert canter.Board((100, 100), "wazir").routes([(0, 0)], [(99, 99)]) == expected
    assert canter.routes(np.zeros((1, 100, 100)), [(0, 0)], [(99, 99)], "wazir") == expected


def test_listed_blockers_join_the_drawn_ones():
    board = canter.Board(np.array([[0, 1, 0], [0, 0, 0]]), "wazir", blockers={(1, 1)})
    assert board.size == (3, 2)
    assert board.distances((0, 0)).tolist() == [[0, -1, -1], [1, -1, -1]]


def test_solve_gives_the_judges_answers_in_the_type_of_its_input():
    for name in ("a634", "07206", "p1747"):
        given, expected = (ROOT / "datasets" / name / f"sample.{it}" for it in ("in", "out"))
        assert canter.solve(given.read_bytes()) == expected.read_bytes()
        assert canter.solve(given.read_text(), name, threads=1) == expected.read_text()
    assert canter.solve("0 0\n1 2\n1\n1 2\n", landing="blocked") == "0\n"
    with pytest.warns(UserWarning, match="skipped 1 title line"):
        assert canter.solve("Sample Input\n12 16\n18 10\n") == "8\n9\n"


def test_a_problem_file_is_read_again_when_it_changes(tmp_path):
    path = tmp_path / "mine.toml"
    for piece, answer in (("wazir", "4\n"), ("camel", "1\n")):
        path.write_text(
            f'piece = "{piece}"\nboard = "9x9"\ninput = "{{from}} {{to}}"\nno_route = "-"'
        )
        assert canter.solve("0 0 1 3", path) == canter.solve("0 0 1 3", str(path)) == answer


def test_the_docstrings_print_what_they_show():
    failed, tried = doctest.testmod(canter)
    assert tried > 0 and failed == 0
