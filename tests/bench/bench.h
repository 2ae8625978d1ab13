/* The timing harness of `make bench`. Most results are ratios of two times taken in the same run,
 * so that they depend little on the machine. */
#ifndef SWARD_BENCH_H
#define SWARD_BENCH_H

#include "base/common.h"
#include "platform/cpu.h"

#include <sward/sward.h>

#define MEADOW_PLANTS ((size_t)1 << 20)

typedef struct Benchmark {
    void (*run)(void *context);
    void *context;
    int iterations; /* timed runs per round, after one that warms the caches */
} Benchmark;

/* The folder that holds the bench program and the sward program. */
extern const char *build_folder;

double seconds_now(void);

/* Returns the median of the samples, and sorts them in place. */
double median(double *samples, size_t count);

/* Times the benchmarks in interleaved rounds, so that a slow spell of the machine affects them all
 * equally. Stores each one's median seconds per run in `seconds`. */
void measure_interleaved(const Benchmark *benchmarks, size_t count, int rounds, double *seconds);

void print_heading(const char *title);

/* `goal` says what the ratio should be, and may be empty. */
void print_result(const char *label, double ratio, const char *unit, const char *goal);

void exit_on_error(sward_status status, const sward_error *error);

/* Runs a program and discards its output, or exits if it fails. `arguments` ends with NULL. Returns
 * its peak resident memory, in the unit of ru_maxrss. */
double run_program(const char *const *arguments);

/* `overrides` ends with NULL, and may be NULL. */
sward_scene *load_scene_or_exit(const char *path, const char *const *overrides);
sward_world *create_world_or_exit(const sward_scene *scene, int threads, sward_simd simd);
sward_world *load_world_or_exit(const char *path, const char *const *overrides, int threads);
void step_world(void *world);

/* Returns a sixteenth of the meadow: a square of 64 m, at the same density. */
sward_world *load_small_meadow(void);

/* The "floor" is the unit of cost for plant work: one pass that only reads three float columns and
 * updates four, on the widest SIMD. It measures the memory traffic that a step cannot avoid. */
typedef struct Floor {
    float *read[3], *updated[4];
    size_t count;
    void *block;
} Floor;

typedef void FloorKernel(const Floor *floor);
SIMD_DECLARE(FloorKernel, floor_pass);

Floor floor_create(size_t plants);
void floor_run(void *floor);

/* The baseline is typical game code for grass: an array of structs, three sines for the wind, and a
 * semi-implicit Euler spring. */
typedef struct Baseline Baseline;

/* Copies the meadow's plants in the order of placement or, if `sorted`, in the library's spatial
 * order, which makes the branches in sinf more predictable. */
Baseline *baseline_create(const sward_world *meadow, bool sorted);
void baseline_run(void *context);

void bench_release(void);
void bench_amalgamation(void);
void bench_web(void);
void bench_meadow(void);
void bench_prairie(void);
void bench_battle(void);
void bench_occlusion(void);
void bench_wildfire(void);
void bench_mowing(void);
void bench_meshes(void);
void bench_land(void);
void bench_queries(void);
void bench_damage(void);
void bench_bodies(void);
void bench_trunks(void);
void bench_rollback(void);
void bench_state(void);
void bench_turnover(void);
void bench_batch(void);
void bench_snapshots(void);
void bench_worst_cases(void);
void bench_scaling(void);
void bench_schedules(void);
void bench_soak(void);
void bench_far_fire(void);
void bench_tiled_storm(void);

#endif
