"""Counts the shortest routes of a horse on the 9 by 10 board, with a plain BFS."""

import sys
from collections import deque

Cell = tuple[int, int]
JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


def answer(start: Cell, end: Cell, blockers: set[Cell]) -> str:
    route = {start: [start]}
    count = {start: 1}
    queue = deque([start])
    while queue:
        x, y = cell = queue.popleft()
        for dx, dy in JUMPS:
            to = (x + dx, y + dy)
            leg = (x + int(dx / 2), y + int(dy / 2))
            if leg in blockers or to in blockers or not (1 <= to[0] <= 9 and 1 <= to[1] <= 10):
                continue
            if to not in route:
                route[to] = [*route[cell], to]
                count[to] = 0
                queue.append(to)
            if len(route[to]) == len(route[cell]) + 1:
                count[to] += count[cell]
    if count.get(end) == 1:
        return "-".join(f"({x},{y})" for x, y in route[end])
    return str(count.get(end, -1))


numbers = [int(word) for word in sys.stdin.read().split()]
blockers = set(zip(numbers[5::2], numbers[6::2], strict=True))
print(answer((numbers[0], numbers[1]), (numbers[2], numbers[3]), blockers))
