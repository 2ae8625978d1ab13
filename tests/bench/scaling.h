/* The features whose cost `make bench PARTS=scaling` measures at two sizes. */
#ifndef SWARD_BENCH_SCALING_H
#define SWARD_BENCH_SCALING_H

#include "bench/bench.h"

/* One run of a feature at one size. */
typedef struct Trial {
    int side;
    sward_allocator allocator; /* It counts the peak. */
    sward_world *world;
} Trial;

/* A feature's size is the square of `side`. Its texts are templates; see template.h. */
typedef struct Feature {
    const char *label;
    int side, frames;
    const char *keys;           /* of a scene of version 2 */
    const char *file;           /* a file named "input", or NULL */
    void (*use)(const Trial *); /* what a host does after the frames, or NULL */
    const char *command;        /* runs the scene on the command line instead, unless it is NULL */
} Feature;

/* It ends with a row that has no label. */
extern const Feature scaling_features[];

#endif
