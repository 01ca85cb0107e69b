"""Shortest routes of the chess knight, the xiangqi horse and their kin, for millions of queries.

A cell is `(x, y)`, counted from 0, and an array of a board is indexed `[y, x]`. `starts` and `ends`
are anything that NumPy makes an `(n, 2)` array of whole numbers from: a list of cells, or two columns
of pandas or polars.

>>> import canter
>>> board = canter.Board((8, 8), "knight", blockers=[(1, 2)])
>>> board.moves([(0, 0), (0, 0)], [(7, 7), (1, 2)]).tolist()
[6, -1]

A call for many queries uses every core, unless `threads` says how many. Other Python threads run
meanwhile, and Ctrl-C stops it. Bad input is a `TypeError`, or a `ValueError` that names the row,
counted from 0.
"""

import functools
import io
import operator
import os
import warnings
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _canter
from ._arrays import as_array, as_cells, as_size, flags, integers, naming_bad_row

__all__ = ["Board", "moves", "route", "routes", "solve"]
__version__: str = _canter.VERSION

_Landing = Literal["allowed", "blocked"] | None
_Text = TypeVar("_Text", str, bytes)

# The engine gets at most so many rows at a time. Where each has a board or gets a route, it gets
# only as many as have so many cells on their boards, but enough to keep some threads busy.
_SLAB_ROWS = 1 << 17
_SLAB_CELLS = 1 << 24
_SLAB_LEAST = 32


class Board:
    """One board for many queries.

    Keep it and ask it again: it remembers its searches, in at most 256 MiB. Threads may share it,
    and it can be pickled.

    Args:
        board: `(width, height)`, or a 2-D array that is true where a blocker stands.
        piece: A name (knight, horse, elephant, camel, zebra, giraffe, king, wazir, ferz, dabbaba,
            alfil), Betza letters (`"NA"`), the sides of a leap (`"1:3"`), or jumps (`"1,2 -2,1"`).
        blockers: More cells with a blocker on them.
        landing: May the piece land on a blocker? By default it may if it has legs, as the horse
            does, and else it may not.
    """

    def __init__(
        self,
        board: ArrayLike,
        piece: str = "knight",
        *,
        blockers: ArrayLike = (),
        landing: _Landing = None,
    ) -> None:
        array = as_array("board", board, "biufO")
        if array.ndim == 2:
            size = as_size(np.array(array.shape[::-1]))
            drawn = np.argwhere(flags("board", array))[:, ::-1]
        elif array.shape == (2,) and array.dtype != bool:
            size, drawn = as_size(array), np.empty((0, 2), np.int64)
        else:
            raise ValueError(
                f"board must be (width, height) or a 2-D array, not of shape {array.shape}"
            )
        listed = as_cells("blockers", list(blockers) if isinstance(blockers, set) else blockers)
        with naming_bad_row(size, blockers=listed):
            cells = np.concatenate([drawn, integers(listed)])
            self._board = _canter.Board(size, piece, cells, landing)

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height."""
        return self._board.size

    def moves(
        self, starts: ArrayLike, ends: ArrayLike, *, threads: int | None = None
    ) -> NDArray[np.int32]:
        """The length of a shortest route from each start to its end, or -1 where there is none."""
        return self._moves(starts, ends, None, threads)

    def routes(
        self, starts: ArrayLike, ends: ArrayLike, *, threads: int | None = None
    ) -> list[int]:
        """How many routes are shortest for each pair. A count is exact, however large.

        >>> Board((8, 8)).routes([(0, 0)], [(7, 7)])
        [108]
        """
        return self._list("routes", starts, ends, None, threads)

    def route(
        self, starts: ArrayLike, ends: ArrayLike, *, threads: int | None = None
    ) -> list[NDArray[np.int32] | None]:
        """For each pair, the first shortest route in sorted order, or `None` where there is none.

        A route is a `(k, 2)` array of cells, from the start to the end.

        >>> Board((8, 8)).route([(0, 0)], [(3, 3)])[0].tolist()
        [[0, 0], [1, 2], [3, 3]]
        """
        return self._list("route", starts, ends, None, threads)

    def distances(self, start: ArrayLike) -> NDArray[np.int32]:
        """The distance of every cell from `start`, as `[y, x]`, or -1 where there is no route.

        >>> Board((3, 2), "wazir").distances((2, 0)).tolist()
        [[2, 1, 0], [3, 2, 1]]
        """
        cell = as_array("start", start)
        if cell.shape != (2,):
            raise ValueError(f"start must be one cell, (x, y), not of shape {cell.shape}")
        with naming_bad_row(self.size, start=cell[None]):
            return self._board.distances(integers(cell[None]))

    def __reduce__(self) -> tuple[Any, ...]:
        board = self._board
        make = functools.partial(Board, blockers=board.blockers, landing=board.landing)
        return make, (board.size, board.piece)

    def __repr__(self) -> str:
        board = self._board
        blockers = f"<{len(board.blockers)} cells>"
        return (
            f"Board({board.size}, {board.piece!r}, blockers={blockers}, landing={board.landing!r})"
        )

    def _moves(
        self, starts: ArrayLike, ends: ArrayLike, blocked: NDArray[Any] | None, threads: int | None
    ) -> NDArray[np.int32]:
        starts = as_cells("starts", starts)
        result = np.empty(len(starts), np.int32)
        for rows, answers in self._slabs("moves", starts, ends, blocked, threads):
            result[rows] = answers
        return result

    def _list(
        self,
        question: str,
        starts: ArrayLike,
        ends: ArrayLike,
        blocked: NDArray[Any] | None,
        threads: int | None,
    ) -> list[Any]:
        slabs = self._slabs(question, as_cells("starts", starts), ends, blocked, threads)
        return list(chain.from_iterable(answers for _, answers in slabs))

    def _slabs(
        self,
        question: str,
        starts: NDArray[Any],
        ends: ArrayLike,
        blocked: NDArray[Any] | None,
        threads: int | None,
    ) -> Iterator[tuple[slice, Any]]:
        """Each slab of rows with its answers: on this board, or on those of `blocked`."""
        ends, threads = as_cells("ends", ends), _threads(threads)
        for name, other in (("ends", ends), ("blocked", blocked)):
            if other is not None and len(other) != len(starts):
                raise ValueError(
                    f"row {min(len(other), len(starts))} is not whole: "
                    f"starts has {len(starts)} rows, and {name} has {len(other)}"
                )
        step = _SLAB_ROWS
        if blocked is not None or question == "route":
            step = min(step, max(_SLAB_LEAST, _SLAB_CELLS // (self.size[0] * self.size[1])))
        for first in range(0, len(starts), step):
            rows = slice(first, first + step)
            pairs = integers(starts[rows]), integers(ends[rows])
            boards = None if blocked is None else flags("blocked", blocked[rows], first).ravel()
            with naming_bad_row(self.size, first, starts=starts[rows], ends=ends[rows]):
                answers = self._board.answer(question, *pairs, boards, threads)
            yield rows, answers


def moves(
    blocked: ArrayLike,
    starts: ArrayLike,
    ends: ArrayLike,
    piece: str = "knight",
    *,
    landing: _Landing = None,
    threads: int | None = None,
) -> NDArray[np.int32]:
    """As `Board.moves`, where query `i` has its own board: `blocked[i, y, x]` is true on a blocker.

    >>> blocked = np.zeros((2, 8, 8), bool)
    >>> blocked[1, 2, 1] = True
    >>> moves(blocked, [(0, 0), (0, 0)], [(1, 2), (1, 2)]).tolist()
    [1, -1]
    """
    board, boards = _boards(blocked, piece, landing)
    return board._moves(starts, ends, boards, threads)


def routes(
    blocked: ArrayLike,
    starts: ArrayLike,
    ends: ArrayLike,
    piece: str = "knight",
    *,
    landing: _Landing = None,
    threads: int | None = None,
) -> list[int]:
    """As `Board.routes`, where query `i` has its own board, `blocked[i, y, x]`."""
    board, boards = _boards(blocked, piece, landing)
    return board._list("routes", starts, ends, boards, threads)


def route(
    blocked: ArrayLike,
    starts: ArrayLike,
    ends: ArrayLike,
    piece: str = "knight",
    *,
    landing: _Landing = None,
    threads: int | None = None,
) -> list[NDArray[np.int32] | None]:
    """As `Board.route`, where query `i` has its own board, `blocked[i, y, x]`."""
    board, boards = _boards(blocked, piece, landing)
    return board._list("route", starts, ends, boards, threads)


def solve(
    text: _Text,
    format: str | os.PathLike[str] | None = None,
    *,
    landing: _Landing = None,
    threads: int | None = None,
) -> _Text:
    """The judge's answers to the input `text`: a `str` for a `str`, and `bytes` for `bytes`.

    >>> solve("a1 h8", "uva439")
    'To get from a1 to h8 takes 6 knight moves.\\n'

    Args:
        format: The name of a built-in problem, or the path of a problem file. By default it is
            recognised from the first lines.
        landing: The landing rule, for a problem whose statement leaves it open.
    """
    if not isinstance(text, (str, bytes)):
        raise TypeError(f"text must be str or bytes, not {type(text).__name__}")
    out = io.BytesIO()
    data = text.encode() if isinstance(text, str) else text
    titles = _canter.solve(data, out, _format(format), landing, _threads(threads))
    if titles:
        lines = "1 title line" if titles == 1 else f"{titles} title lines"
        warnings.warn(f"skipped {lines} above the first case", stacklevel=2)
    return out.getvalue().decode() if isinstance(text, str) else out.getvalue()


def _boards(blocked: ArrayLike, piece: str, landing: _Landing) -> tuple[Board, NDArray[Any]]:
    """The empty board that all of `blocked` are like, and those as an array."""
    array = as_array("blocked", blocked, "biufO")
    if array.shape == (0,):
        array = array.reshape(0, 1, 1)
    if array.ndim != 3:
        raise ValueError(
            "blocked, row 0: a row must be a board, "
            f"so the shape must be (n, height, width), not {array.shape}"
        )
    return Board(array.shape[:0:-1], piece, landing=landing), array


def _threads(threads: int | None) -> int | None:
    if threads is None:
        return None
    if operator.index(threads) < 1:
        raise ValueError(f"threads must be 1 or more, or None for every core, not {threads}")
    return min(operator.index(threads), 1 << 16)


def _format(format: str | os.PathLike[str] | None) -> _canter.Format | None:
    if format is None:
        return None
    if isinstance(format, str) and not format.lower().endswith((".toml", ".toml.txt")):
        return _canter.Format.named(format)
    try:
        with Path(format).open("rb") as file:
            return _load(os.fspath(format), file.read(1 << 17))
    except OSError as error:
        raise ValueError(f"cannot read the problem file {format}: {error.strerror}") from error


@functools.cache
def _load(path: str, content: bytes) -> _canter.Format:
    """A problem's memory is never freed, so a file is loaded again only if its `content` is new."""
    return _canter.Format.load(path)
