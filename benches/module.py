"""Times the Python module beside scipy's csgraph and the command, on one thread.

usage: python benches/module.py [CANTER]

It needs the wheel and scipy installed. CANTER is the command; the default is the one on the path.
Each row is the module's time over that of another way to the same answers. It takes about a minute.
"""

import importlib
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import canter
import numpy as np
from numpy.typing import NDArray

# Imported by name, so that the linters do not need them installed.
sparse = importlib.import_module("scipy.sparse")
csgraph = importlib.import_module("scipy.sparse.csgraph")

COMMAND = sys.argv[1] if len(sys.argv) > 1 else "canter"
JUMPS = [(dx, dy) for dx in (-2, -1, 1, 2) for dy in (-2, -1, 1, 2) if abs(dx) != abs(dy)]
MILLION = 1_000_000
Array = NDArray[Any]
random = np.random.default_rng(1)


def race(name: str, ours: Callable[[], object], rival: str, theirs: Callable[[], object]) -> None:
    """Prints the best of some rounds, in which the two take turns."""
    best = [float("inf")] * 2
    began, rounds = time.perf_counter(), 0
    while rounds < 3 or time.perf_counter() - began < 2:
        for index, job in enumerate((ours, theirs)):
            started = time.perf_counter()
            job()
            best[index] = min(best[index], time.perf_counter() - started)
        rounds += 1
    print(
        f"| {name} | {best[0]:.4f} | {rival} | {best[1]:.4f} | {best[0] / best[1]:.2f} |",
        flush=True,
    )


def run(*arguments: object) -> None:
    subprocess.run([COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL, check=True)


def by_module(blocked: Array, starts: Array, ends: Array) -> Array:
    return canter.Board(blocked).moves(starts, ends, threads=1)


def by_scipy(blocked: Array, starts: Array, ends: Array) -> Any:
    """A table of every distance, and a look-up for each pair."""
    width = blocked.shape[1]
    free = np.pad(~blocked, 2)
    ys, xs = (~blocked).nonzero()
    tails = [(ys * width + xs)[free[ys + 2 + dy, xs + 2 + dx]] for dx, dy in JUMPS]
    heads = [tail + dy * width + dx for tail, (dx, dy) in zip(tails, JUMPS)]
    edges = (np.concatenate(tails), np.concatenate(heads))
    graph = sparse.csr_matrix((np.ones(len(edges[0])), edges), shape=(blocked.size,) * 2)
    table = csgraph.shortest_path(graph, unweighted=True)
    table = np.where(np.isinf(table), -1, table).astype(np.int32)
    return table[starts[:, 1] * width + starts[:, 0], ends[:, 1] * width + ends[:, 0]]


def pairs_on(blocked: Array, count: int) -> tuple[Array, Array]:
    free = np.argwhere(~blocked)[:, ::-1]
    return random.choice(free, count), random.choice(free, count)


def beside_scipy() -> None:
    for name, blocked in (
        ("an empty 9×10 board", np.zeros((10, 9), bool)),
        ("a 30×30 map", random.random((30, 30)) < 0.2),
    ):
        job = (blocked, *pairs_on(blocked, MILLION))
        assert (by_module(*job) == by_scipy(*job)).all()
        race(
            f"a million pairs on {name}", partial(by_module, *job), "scipy", partial(by_scipy, *job)
        )


def beside_solve(folder: Path) -> None:
    cases = folder / "a634.in"
    run("gen", "-f", "a634", "-n", MILLION, "--profile", "uniform", "-o", cases)
    # As in those cases, a board has about 1 to 31 blockers.
    blockers = random.integers(1, 32, (MILLION, 1, 1), np.uint8)
    blocked = random.integers(64, size=(MILLION, 8, 8), dtype=np.uint8) < blockers
    starts, ends = random.integers(8, size=(2, MILLION, 2))
    for cells in (starts, ends):
        blocked[np.arange(MILLION), cells[:, 1], cells[:, 0]] = False
    race(
        "a million 8×8 boards",
        partial(canter.moves, blocked, starts, ends, threads=1),
        "`solve --as csv`",
        partial(run, "solve", "-j", 1, "-f", "a634", "--as", "csv", cases),
    )


def beside_route(folder: Path) -> None:
    ys, xs = np.mgrid[:500, :500]
    walls = (xs % 50 >= 48) & np.where(xs // 50 % 2, ys >= 4, ys < 496)
    board, pairs = folder / "map.txt", folder / "pairs.csv"
    for name, blocked, count in (
        ("an open 1000×1000 map", random.random((1000, 1000)) < 0.2, 5000),
        ("a 500×500 map with walls", walls, 2000),
    ):
        starts, ends = pairs_on(blocked, count)
        np.savetxt(board, blocked, "%d", "")
        np.savetxt(pairs, np.hstack([starts, ends]), "%d", ",")
        race(
            f"{count:,} pairs on {name}",
            partial(by_module, blocked, starts, ends),
            "`route --pairs`",
            partial(run, "route", "-j", 1, "--map", board, "--pairs", pairs),
        )


if __name__ == "__main__":
    print("| job | module, s | beside | its time, s | ratio |\n| --- | --: | --- | --: | --: |")
    beside_scipy()
    with tempfile.TemporaryDirectory() as scratch:
        beside_solve(Path(scratch))
        beside_route(Path(scratch))
