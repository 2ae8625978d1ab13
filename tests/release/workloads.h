/* The work on which `make bench` races today's library against release 1.0. workloads.c is linked
 * with each of them into a module, and the benchmark loads both modules. */
#ifndef SWARD_RELEASE_WORKLOADS_H
#define SWARD_RELEASE_WORKLOADS_H

#include <stdbool.h>

typedef struct Race Race;

typedef struct Workload {
    const char *name, *label, *goal;
    Race *(*start)(void);
    /* Does a little of the work, and adds its CPU time to `seconds`. After the last turn it frees
     * the race, and returns false. */
    bool (*take_turn)(Race *race, double *seconds);
} Workload;

/* The last one has no name. */
extern const Workload workloads[];

#endif
