/* The fewest turns of each query, by a 0-1 BFS over cell and heading.
   With the argument `shortest` it keeps to the shortest routes, which a plain BFS marks first.
   With `any` it takes routes of any length, and so answers an easier question than Mazeway.
   Reads a job on standard input and reports on standard output: see src/routes.rs. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct {
    const uint8_t *open;
    size_t cells;
    int32_t steps[4];
    uint8_t *settled; /* a bit for each heading */
    int32_t *moves;   /* from the start, or NULL for routes of any length */
    uint32_t *now, *next; /* the two ends of the deque: states of cell * 4 + heading */
} Search;

static void count_moves(Search *search, uint32_t start, uint32_t goal) {
    int32_t *moves = search->moves;
    uint32_t *queue = search->now;
    memset(moves, -1, search->cells * sizeof *moves);
    moves[start] = 0, queue[0] = start;
    for (size_t front = 0, back = 1; front < back && moves[goal] < 0; front++) {
        for (int heading = 0; heading < 4; heading++) {
            uint32_t cell = queue[front], next = cell + search->steps[heading];
            if (search->open[next] && moves[next] < 0)
                moves[next] = moves[cell] + 1, queue[back++] = next;
        }
    }
}

static long fewest_turns(Search *search, uint32_t start, uint32_t goal) {
    if (search->moves) count_moves(search, start, goal);
    uint8_t *settled = memset(search->settled, 0, search->cells);
    const int32_t *moves = search->moves;
    uint32_t *now = search->now, *next = search->next;
    size_t waiting = 4;
    for (int heading = 0; heading < 4; heading++) now[heading] = start * 4 + heading;
    for (long turns = 0; waiting; turns++) {
        size_t later = 0;
        while (waiting) {
            uint32_t cell = now[--waiting] / 4, heading = now[waiting] % 4;
            if (settled[cell] >> heading & 1) continue;
            if (cell == goal) return turns;
            if (!settled[cell]) {
                next[later++] = cell * 4 + (heading + 1) % 4;
                next[later++] = cell * 4 + (heading + 3) % 4;
            }
            settled[cell] |= 1 << heading;
            uint32_t ahead = cell + search->steps[heading];
            if (moves ? moves[ahead] == moves[cell] + 1 : search->open[ahead])
                now[waiting++] = ahead * 4 + heading;
        }
        uint32_t *spent = now;
        now = next, next = spent, waiting = later;
    }
    return -1;
}

int main(int argc, char **argv) {
    uint32_t size[3];
    while (argc == 2 && fread(size, sizeof size, 1, stdin)) {
        size_t rows = size[0], cols = size[1], count = size[2], cells = (rows + 2) * (cols + 2);
        int32_t width = cols + 2;
        uint32_t(*ends)[4] = malloc(count * sizeof *ends);
        uint8_t *open = calloc(cells, 1);
        long *answers = malloc(count * sizeof *answers);
        if (!fread(ends, count * sizeof *ends, 1, stdin)) return 1;
        for (size_t row = 1; row <= rows; row++)
            if (!fread(open + row * width + 1, cols, 1, stdin)) return 1;

        int32_t *moves = strcmp(argv[1], "shortest") ? NULL : malloc(cells * sizeof *moves);
        Search search = {open, cells, {-width, 1, width, -1}, malloc(cells), moves,
                         malloc(cells * 8), malloc(cells * 8)};
        struct timespec began, done;
        clock_gettime(CLOCK_MONOTONIC, &began);
        for (size_t i = 0; i < count; i++)
            answers[i] = fewest_turns(&search, (ends[i][0] + 1) * width + ends[i][1] + 1,
                                      (ends[i][2] + 1) * width + ends[i][3] + 1);
        clock_gettime(CLOCK_MONOTONIC, &done);

        printf("0 %.9f", (done.tv_sec - began.tv_sec) + (done.tv_nsec - began.tv_nsec) * 1e-9);
        for (size_t i = 0; i < count; i++) printf(" %ld", answers[i]);
        printf("\n");
        free(ends), free(open), free(answers), free(moves);
        free(search.settled), free(search.now), free(search.next);
    }
    return argc != 2;
}
