/* A billion tiled plants, seen from a car, beside the meadow's million. */
#include "bench.h"

#include <stdio.h>
#include <time.h>

#define PRAIRIE "tests/bench/prairie.json"
#define FRAMES 3600 /* the whole drive */
#define RUNS 3

/* The worlds take turns of this many steps, so that a slow spell of the machine affects them all.
 */
#define TURN_FRAMES 120

enum {
    MEADOW,
    DRIVE,
    LARGER,
    THREADED,
    WORKLOADS
};

/* Every run is the same, so the least time of each frame is its cost without the machine's noise.
 */
typedef struct Workload {
    sward_scene *scene;
    int threads;
    double load_seconds, step_seconds[FRAMES];
    size_t peak_memory;
} Workload;

/* One thread is timed by its own CPU time, which leaves out any wait for a core. */
static double clock_of(const Workload *workload) {
    struct timespec now;
    clock_gettime(workload->threads == 1 ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void keep_least(double *least, double seconds) {
    *least = *least > 0 && *least < seconds ? *least : seconds;
}

static void run_all(Workload *workloads) {
    sward_world *worlds[WORKLOADS];
    for (size_t i = 0; i < WORKLOADS; i++) {
        double started = clock_of(&workloads[i]);
        worlds[i] = create_world_or_exit(workloads[i].scene, workloads[i].threads, SWARD_SIMD_AUTO);
        keep_least(&workloads[i].load_seconds, clock_of(&workloads[i]) - started);
    }
    for (size_t turn = 0; turn < FRAMES; turn += TURN_FRAMES)
        for (size_t i = 0; i < WORKLOADS; i++)
            for (size_t frame = turn; frame < turn + TURN_FRAMES; frame++) {
                double started = clock_of(&workloads[i]);
                step_world(worlds[i]);
                keep_least(&workloads[i].step_seconds[frame], clock_of(&workloads[i]) - started);
            }
    for (size_t i = 0; i < WORKLOADS; i++) {
        workloads[i].peak_memory = sward_world_peak_memory(worlds[i]);
        sward_world_destroy(worlds[i]);
    }
}

static double mean_step(const Workload *workload) {
    double sum = 0;
    for (size_t frame = 0; frame < FRAMES; frame++)
        sum += workload->step_seconds[frame];
    return sum / FRAMES;
}

void bench_prairie(void) {
    char heading[96];
    snprintf(heading, sizeof heading, "prairie.json, with each step's least CPU time in %d runs",
             RUNS);
    print_heading(heading);
    static Workload workloads[WORKLOADS];
    const char *larger[] = {"world.max=[32000,32000]", NULL};
    for (size_t i = 0; i < WORKLOADS; i++) {
        workloads[i].scene = load_scene_or_exit(i == MEADOW ? "fixtures/meadow.json" : PRAIRIE,
                                                i == LARGER ? larger : NULL);
        workloads[i].threads = i == THREADED ? 2 : 1;
    }
    for (int run = 0; run < RUNS; run++)
        run_all(workloads);

    Workload *drive = &workloads[DRIVE];
    double mean = mean_step(drive), typical = median(drive->step_seconds, FRAMES);
    print_result("loading", drive->load_seconds / workloads[MEADOW].load_seconds, "of the meadow's",
                 "at most 5");
    print_result("memory at its peak", (double)drive->peak_memory / 1e6, "MB", "at most 300");
    print_result("a mean step", mean / mean_step(&workloads[MEADOW]), "of the meadow's",
                 "at most 1");
    print_result("the worst step in a thousand",
                 drive->step_seconds[FRAMES - 1 - FRAMES / 1000] / typical, "medians", "at most 4");
    print_result("the worst step of all", drive->step_seconds[FRAMES - 1] / typical, "medians", "");
    print_result("a step of a world four times as large", mean_step(&workloads[LARGER]) / mean,
                 "times the cost", "at most 1.1");
    print_result("two threads", mean / mean_step(&workloads[THREADED]), "times as fast",
                 "at least 1.6");
    for (size_t i = 0; i < WORKLOADS; i++)
        sward_scene_destroy(workloads[i].scene);
}
