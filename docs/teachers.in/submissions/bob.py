JUMPS = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) + abs(b) > 2]

moves = {(1, 1): 0}
todo = [(1, 1)]
for x, y in todo:
    for a, b in JUMPS:
        cell = (x + a, y + b)
        if 0 <= min(cell) and max(cell) <= 20 and cell not in moves:
            moves[cell] = moves[x, y] + 1
            todo.append(cell)

for _ in range(2):
    x, y = map(int, input().split())
    print(moves[x, y])
