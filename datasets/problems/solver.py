"""A queue search for the four classic problems, which shares nothing with canter.

    python3 solver.py PROBLEM [MISTAKE] < case.in > case.out

It wrote the answers in the folders beside it. With one of MISTAKES, it is a student's wrong
program, which the tests hold each suite to.
"""

import sys
from collections import deque
from collections.abc import Callable

MISTAKES = ["right-and-down", "cells-for-moves", "moves-for-cells", "tie-order", "rows-for-columns"]
MISTAKE = sys.argv[2] if len(sys.argv) > 2 else None

Cell = tuple[int, int]
Jumps = dict[str, Cell]

WAZIR = {"L": (0, -1), "R": (0, 1), "U": (-1, 0), "D": (1, 0)}
RED_KNIGHT = {"UL": (-2, -1), "UR": (-2, 1), "R": (0, 2), "LR": (2, 1), "LL": (2, -1), "L": (0, -2)}


def search(grid: list[str], jumps: Jumps, start: Cell, end: Cell) -> list[str] | None:
    """The names of the jumps of the first shortest route."""
    rows, columns = len(grid), len(grid[0])
    order = list(jumps)
    if MISTAKE == "right-and-down":
        order = [name for name in order if min(jumps[name]) >= 0]
    elif MISTAKE == "tie-order":
        order[2], order[3] = order[3], order[2]
    elif MISTAKE == "rows-for-columns":
        rows = columns = min(rows, columns)

    came_by = {start: ""}
    queue = deque([start])
    while queue and end not in came_by:
        row, column = queue.popleft()
        for name in order:
            r, c = row + jumps[name][0], column + jumps[name][1]
            if 0 <= r < rows and 0 <= c < columns and grid[r][c] != "#" and (r, c) not in came_by:
                came_by[r, c] = name
                queue.append((r, c))
    if end not in came_by:
        return None

    route = []
    while end != start:
        name = came_by[end]
        route.append(name)
        end = (end[0] - jumps[name][0], end[1] - jumps[name][1])
    return route[::-1]


def moves(route: list[str] | None) -> int:
    return -1 if route is None else len(route) + (MISTAKE == "cells-for-moves")


def cses1193(words: list[str]) -> str:
    grid = words[2:]
    start, end = (divmod("".join(grid).index(mark), len(grid[0])) for mark in "AB")
    route = search(grid, WAZIR, start, end)
    return "NO" if route is None else f"YES\n{moves(route)}\n{''.join(route)}"


def openjudge2753(words: list[str]) -> str:
    route = search(words[2:], WAZIR, (0, 0), (int(words[0]) - 1, int(words[1]) - 1))
    return str(moves(route) + (MISTAKE != "moves-for-cells"))


def abc007c(words: list[str]) -> str:
    a, b, c, d = (int(word) - 1 for word in words[2:6])
    return str(moves(search(words[6:], WAZIR, (a, b), (c, d))))


def red_knight(words: list[str]) -> str:
    n, a, b, c, d = map(int, words)
    route = search(["." * n] * n, RED_KNIGHT, (a, b), (c, d))
    return "Impossible" if route is None else f"{moves(route)}\n{' '.join(route)}"


PROBLEMS: dict[str, Callable[[list[str]], str]] = {
    "cses1193": cses1193,
    "openjudge2753": openjudge2753,
    "abc007c": abc007c,
    "red-knight": red_knight,
}

if MISTAKE not in [None, *MISTAKES]:
    sys.exit(f"the mistakes are {', '.join(MISTAKES)}")
print(PROBLEMS[sys.argv[1]](sys.stdin.read().split()))
