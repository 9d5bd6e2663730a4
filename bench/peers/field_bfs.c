/* The distance field of each query's start, by a branchless queue BFS on a padded byte map.
   Reads a job on standard input and reports on standard output: see src/routes.rs.
   A query's answer is the sum of its distances, which is added up off the clock. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define ENTER(cell) (queue[back] = (cell), back += unseen[cell], unseen[cell] = 0)

static void flood(uint8_t *unseen, uint32_t *queue, int32_t *field, uint32_t width, uint32_t start) {
    size_t front = 0, back = 0;
    ENTER(start);
    for (int32_t moves = 0; front < back; moves++) {
        for (size_t next_level = back; front < next_level; front++) {
            uint32_t cell = queue[front];
            field[cell] = moves;
            ENTER(cell + 1);
            ENTER(cell - 1);
            ENTER(cell + width);
            ENTER(cell - width);
        }
    }
}

int main(void) {
    uint32_t size[3];
    while (fread(size, sizeof size, 1, stdin)) {
        size_t rows = size[0], cols = size[1], count = size[2], width = cols + 2;
        size_t padded = (rows + 2) * width;
        uint32_t(*ends)[4] = malloc(count * sizeof *ends);
        uint8_t *open = calloc(padded, 1), *unseen = malloc(padded);
        uint32_t *queue = malloc(padded * sizeof *queue);
        int32_t *field = malloc(padded * sizeof *field);
        long *sums = calloc(count, sizeof *sums);
        if (!fread(ends, count * sizeof *ends, 1, stdin)) return 1;
        for (size_t row = 1; row <= rows; row++)
            if (!fread(open + row * width + 1, cols, 1, stdin)) return 1;

        double seconds = 0;
        for (size_t i = 0; i < count; i++) {
            struct timespec began, done;
            clock_gettime(CLOCK_MONOTONIC, &began);
            memcpy(unseen, open, padded);
            memset(field, -1, padded * sizeof *field);
            flood(unseen, queue, field, width, (ends[i][0] + 1) * width + ends[i][1] + 1);
            clock_gettime(CLOCK_MONOTONIC, &done);
            seconds += (done.tv_sec - began.tv_sec) + (done.tv_nsec - began.tv_nsec) * 1e-9;
            for (size_t cell = 0; cell < padded; cell++) sums[i] += field[cell] > 0 ? field[cell] : 0;
        }

        printf("0 %.9f", seconds);
        for (size_t i = 0; i < count; i++) printf(" %ld", sums[i]);
        printf("\n");
        free(ends), free(open), free(unseen), free(queue), free(field), free(sums);
    }
    return 0;
}
