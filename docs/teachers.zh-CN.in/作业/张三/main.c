#include <stdio.h>

int blocker[10][11], steps[10][11], queue[90][2];

int main(void) {
    int x, y, end_x, end_y, m, tail = 1;
    scanf("%d%d%d%d%d", &queue[0][0], &queue[0][1], &end_x, &end_y, &m);
    while (m-- && scanf("%d%d", &x, &y) == 2) blocker[x][y] = 1;
    steps[queue[0][0]][queue[0][1]] = 1; /* 步数加一；0 表示还没到过 */
    for (int head = 0; head < tail; head++) {
        x = queue[head][0], y = queue[head][1];
        for (int a = -2; a <= 2; a++)
            for (int b = -2; b <= 2; b++) {
                int u = x + a, v = y + b;
                if (a * a + b * b != 5 || u < 1 || u > 9 || v < 1 || v > 10) continue;
                if (blocker[x + a / 2][y + b / 2] || blocker[u][v] || steps[u][v]) continue;
                steps[u][v] = steps[x][y] + 1;
                queue[tail][0] = u, queue[tail++][1] = v;
            }
    }
    printf("%d\n", steps[end_x][end_y] - 1);
}
