"""Arrays as people have them, and mistakes as people make them."""

import re
from fractions import Fraction

import canter
import numpy as np
import pytest

BOARD = canter.Board((8, 9))
STARTS = np.array([[0, 0], [7, 8], [3, 3]])
ENDS = np.array([[7, 7], [6, 6], [3, 3]])
MOVES = [6, 1, 0]


def layouts(array):
    """The same numbers, laid out in memory in many ways."""
    unaligned = np.zeros(array.shape, [("pad", "u1"), ("value", array.dtype)])["value"]
    unaligned[...] = array
    frozen = array.copy()
    frozen.flags.writeable = False
    backward = np.flip(np.flip(array).copy())
    return [
        array,
        np.asfortranarray(array),
        array.repeat(2, -1)[..., ::2],
        backward,
        unaligned,
        frozen,
    ]


@pytest.mark.parametrize("dtype", [*"bBhHiIlLqQefdg", ">i8", ">u2", ">f4"])
def test_any_type_order_and_stride(dtype):
    blocked = np.zeros((3, 9, 8), dtype)
    blocked[1, 6, 6] = 1
    for starts, boards in zip(layouts(STARTS.astype(dtype)), layouts(blocked), strict=True):
        assert BOARD.moves(starts, ENDS).tolist() == MOVES
        assert canter.moves(boards, starts, ENDS).tolist() == [6, -1, 0]
        assert canter.Board(boards[1]).moves(starts, ENDS).tolist()[1] == -1
        assert (starts == STARTS).all()


def test_lists_objects_and_rows_that_repeat():
    assert BOARD.moves([(0, 0.0), [7, 8], (Fraction(3), 3)], ENDS.astype(object)).tolist() == MOVES
    assert BOARD.moves(np.broadcast_to((3, 3), (3, 2)), STARTS).tolist() == [2, 3, 0]
    odd_bytes = np.full((3, 9, 8), 2, np.uint8).view(bool)
    assert canter.moves(odd_bytes, STARTS, ENDS).tolist() == [-1, -1, 0]


def test_an_empty_list_is_no_rows():
    for empty in (BOARD.moves([], []), canter.moves([], [], [])):
        assert (empty.shape, empty.dtype) == ((0,), np.int32)
    assert BOARD.routes([], []) == canter.route(np.zeros((0, 8, 8)), [], []) == []


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        *[(it, "is off the 8x9 board") for it in (8, -1, 2**16, 2**32, 2**63, 10**30, 1e300)],
        *[(it, "is not two whole") for it in (0.5, -0.5, np.nan, np.inf, None, Fraction(1, 2))],
    ],
)
def test_a_bad_cell_is_named_by_its_row(value, cause):
    cells = [(0, 0), (value, 0), (9, 9)]
    for name, call in [
        ("starts", lambda: BOARD.moves(cells, ENDS)),
        ("ends", lambda: canter.route(np.zeros((3, 9, 8)), [(0, 0), (0, 0), (9, 9)], cells)),
        ("blockers", lambda: canter.Board((8, 9), blockers=cells)),
    ]:
        with pytest.raises(ValueError, match=f"^{name}, row 1: .* {cause}"):
            call()


def test_a_row_is_counted_from_the_start_of_a_long_array():
    cells = np.zeros((300_000, 2), np.uint64)
    cells[299_998] = 2**64 - 1
    with pytest.raises(ValueError, match=rf"starts, row 299998: \({2**64 - 1}, "):
        BOARD.moves(cells, cells)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: BOARD.moves(STARTS, ENDS[:2]), "row 2 is not whole"),
        (lambda: BOARD.moves((0, 0), (1, 2)), "must be (n, 2), not (2,)"),
        (lambda: BOARD.moves(STARTS.T, ENDS.T), "must be (n, 2), not (2, 3)"),
        (lambda: BOARD.moves([(0, 0), (1,), (2, 2)], ENDS), "starts, row 1"),
        (lambda: BOARD.moves(np.ma.masked_equal(STARTS, 8), ENDS), "row 1: a value is masked"),
        (lambda: BOARD.moves(STARTS, ENDS, threads=0), "threads must be 1 or more"),
        (lambda: BOARD.distances((8, 0)), "off the 8x9 board"),
        (lambda: BOARD.distances(STARTS), "start must be one cell"),
        (lambda: canter.moves(np.zeros((2, 9, 8)), STARTS, ENDS), "and blocked has 2"),
        (lambda: canter.moves(np.zeros((9, 8)), STARTS, ENDS), "(n, height, width)"),
        (lambda: canter.moves(np.full((3, 9, 8), np.nan), STARTS, ENDS), "blocked, row 0: nan"),
        (lambda: canter.Board((1025, 1)), "from 1x1 to 1024x1024, not 1025x1"),
        (lambda: canter.Board((65544, 8)), "not 65544x8"),
        (lambda: canter.Board((8.5, 8)), "not 8.5x8.0"),
        (lambda: canter.Board(np.zeros((0, 3))), "not 3x0"),
        (lambda: canter.Board((8, 8, 8)), "(width, height) or a 2-D array"),
        (lambda: canter.Board((8, 8), "rook"), "unknown piece"),
        (lambda: canter.Board((8, 8), landing="maybe"), "`allowed` or `blocked`"),
        (lambda: canter.solve("c6 c5\ni9\nxx\n"), "line 2, column 1"),
        (lambda: canter.solve("", "a635"), "a634"),
        (lambda: canter.solve("", "missing.toml"), "cannot read the problem file"),
        (lambda: canter.solve(b"\x1f\x8b\x08\0"), "gzip"),
    ],
)
def test_a_mistake_is_named(call, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda: BOARD.moves([("a", "1")], [(0, 0)]),
        lambda: BOARD.moves(STARTS.astype(complex), ENDS),
        lambda: BOARD.moves(STARTS.astype(bool), ENDS),
        lambda: BOARD.moves(None, None),
        lambda: BOARD.moves(iter(STARTS), ENDS),
        lambda: BOARD.moves(STARTS, ENDS, threads=1.5),
        lambda: canter.Board((8, 8), 3),
        lambda: canter.solve(3),
    ],
)
def test_a_wrong_type_is_refused(call):
    with pytest.raises(TypeError):
        call()
