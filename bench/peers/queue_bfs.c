/* A branchless queue BFS on a padded byte map, distance only.
   Reads a job on standard input and reports on standard output: see src/routes.rs.
   With --thin, a maze with walls between its cells is two maps: the cells that can move right,
   without queries, and then those that can move down. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct {
    uint8_t *unseen; /* 1 for an open cell that the search has not reached */
    uint8_t *right, *down; /* with --thin, 1 for a cell that can move that way */
    uint32_t *queue;
    size_t reached;
    uint32_t width;
} Search;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

#define ENTER(cell) (queue[back] = (cell), back += unseen[cell], unseen[cell] = 0)
#define ENTER_IF(can, cell) (queue[back] = (cell), back += (can) & unseen[cell], unseen[cell] &= ~(can))

static inline __attribute__((always_inline)) long moves_between(Search *search, uint32_t start,
                                                                uint32_t goal, int thin) {
    uint8_t *unseen = search->unseen, *right = search->right, *down = search->down;
    uint32_t *queue = search->queue, width = search->width;
    for (size_t i = 0, count = search->reached; i < count; i++) unseen[queue[i]] = 1;

    size_t front = 0, back = 0;
    long moves = 0;
    ENTER(start);
    while (unseen[goal] && front < back) {
        size_t next_level = back;
        do {
            uint32_t cell = queue[front++];
            if (thin) {
                uint8_t east = right[cell], west = right[cell - 1];
                uint8_t south = down[cell], north = down[cell - width];
                ENTER_IF(east, cell + 1);
                ENTER_IF(west, cell - 1);
                ENTER_IF(south, cell + width);
                ENTER_IF(north, cell - width);
            } else {
                ENTER(cell + 1);
                ENTER(cell - 1);
                ENTER(cell + width);
                ENTER(cell - width);
            }
        } while (front < next_level);
        moves++;
    }
    search->reached = back;
    return unseen[goal] ? -1 : moves;
}

static uint8_t *padded(const uint8_t *cells, size_t rows, size_t cols) {
    uint8_t *map = calloc(rows + 2, cols + 2);
    for (size_t row = 0; row < rows; row++)
        memcpy(map + (row + 1) * (cols + 2) + 1, cells + row * cols, cols);
    return map;
}

int main(int argc, char **argv) {
    int thin = argc > 1 && !strcmp(argv[1], "--thin");
    uint32_t size[3];
    while (fread(size, sizeof size, 1, stdin)) {
        size_t rows = size[0], cols = size[1], width = cols + 2;
        uint8_t *cells = malloc(rows * cols), *right = thin ? malloc(rows * cols) : NULL;
        if (thin && (!fread(right, rows * cols, 1, stdin) || !fread(size, sizeof size, 1, stdin)))
            return 1;
        size_t count = size[2];
        uint32_t(*ends)[4] = malloc(count * sizeof *ends);
        long *answers = malloc(count * sizeof *answers);
        if (!fread(ends, count * sizeof *ends, 1, stdin) || !fread(cells, rows * cols, 1, stdin))
            return 1;

        double began = now();
        Search search = {.queue = malloc((rows * cols + 1) * 4), .width = width};
        if (thin) {
            search.right = padded(right, rows, cols), search.down = padded(cells, rows, cols);
            memset(cells, 1, rows * cols);
        }
        search.unseen = padded(cells, rows, cols);
        double ready = now();
        for (size_t i = 0; i < count; i++) {
            uint32_t start = (ends[i][0] + 1) * width + ends[i][1] + 1;
            uint32_t goal = (ends[i][2] + 1) * width + ends[i][3] + 1;
            answers[i] = thin ? moves_between(&search, start, goal, 1)
                              : moves_between(&search, start, goal, 0);
        }
        double done = now();

        printf("%.9f %.9f", ready - began, done - ready);
        for (size_t i = 0; i < count; i++) printf(" %ld", answers[i]);
        printf("\n");
        free(search.unseen), free(search.right), free(search.down), free(search.queue);
        free(ends), free(cells), free(right), free(answers);
    }
    return 0;
}
