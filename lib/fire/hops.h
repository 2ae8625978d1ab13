/* The times of the front's hops, from one plant to each of its neighbours.
 *
 * Timing each hop alone would be far too slow, since the hops zigzag and a long ellipse is slow off
 * its axis. So, as in any-angle path finding, hops are timed along a straight ray from a point some
 * way back: a hop costs the ray's travel time to the neighbour, less that to the plant. That point
 * trails the front as a trailer does a car, so the ray follows the fire round corners.
 *
 * Times are measured as runs: a run of 1 is the time in which the head covers a metre of level
 * ground. */
#ifndef SWARD_FIRE_HOPS_H
#define SWARD_FIRE_HOPS_H

#include "fire/wavelet.h"
#include "plants/storage.h"
#include "platform/cpu.h"

/* The most hops that are timed in one call. It is a multiple of every SIMD width. */
#define HOP_BATCH 64

/* How the front moves as it leaves a plant. */
typedef struct FrontCourse {
    double time;
    sward_vec2 root, gradient;
    Wavelet wavelet;
    double run_scale; /* 1 / (1 - the eccentricity) */
    sward_vec2 ray;   /* the straight line along which it came */
    double ray_run;
    double delay, drift, slowness; /* see FrontMotion */
    double reach, max_ray_length;
} FrontCourse;

/* The neighbour at which a hop ends. */
typedef struct HopTarget {
    PlantRef plant;
    float dryness;      /* 1 - its moisture */
    uint32_t due_index; /* the place in the front's list of the ignition that it has */
    double due_time;    /* that ignition's time, or SWARD_NEVER if it has none */
} HopTarget;

/* For each hop, when the front arrives, and the members of its FrontMotion there. */
typedef struct Hops {
    double times[HOP_BATCH];
    float ray_x[HOP_BATCH], ray_z[HOP_BATCH];
    float delays[HOP_BATCH], drifts[HOP_BATCH], slowness[HOP_BATCH];
} Hops;

/* Times a hop to each target, of which there are up to HOP_BATCH. It keeps in `targets` only those
 * that it reaches no later than their `due_time`, and returns their number. The head must be
 * moving. */
typedef size_t HopKernel(const FrontCourse *course, const PlantColumns *rows, HopTarget *targets,
                         size_t count, Hops *hops);
SIMD_DECLARE(HopKernel, sward_time_hops);

#endif
