#include <cstdio>
#include <queue>

int main() {
    int steps[21][21] = {};  // One more than the moves from (1,1); 0 if not reached yet.
    steps[1][1] = 1;
    std::queue<std::pair<int, int>> todo;
    for (todo.push({1, 1}); !todo.empty(); todo.pop()) {
        auto [x, y] = todo.front();
        for (int u = x - 2; u <= x + 2; u++)
            for (int v = y - 2; v <= y + 2; v++) {
                bool is_jump = (u - x) * (u - x) + (v - y) * (v - y) >= 5;
                if (!is_jump || u < 1 || u > 20 || v < 1 || v > 20 || steps[u][v]) continue;
                steps[u][v] = steps[x][y] + 1;
                todo.push({u, v});
            }
    }
    for (int x, y; scanf("%d%d", &x, &y) == 2;) printf("%d\n", steps[x][y] - 1);
}
