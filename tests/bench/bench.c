#include "bench.h"

#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define MOST_WORKS 16
#define MOST_ROUNDS 64

const char *build_folder;

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static int ascending(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

double median(double *times, size_t count) {
    qsort(times, count, sizeof *times, ascending);
    return times[count / 2];
}

void race(const Work *works, size_t count, int rounds, double *seconds) {
    double times[MOST_WORKS][MOST_ROUNDS];
    for (int round = 0; round < rounds; round++)
        for (size_t i = 0; i < count; i++) {
            works[i].run(works[i].context);
            double started = seconds_now();
            for (int run = 0; run < works[i].batch; run++)
                works[i].run(works[i].context);
            times[i][round] = (seconds_now() - started) / works[i].batch;
        }
    for (size_t i = 0; i < count; i++)
        seconds[i] = median(times[i], (size_t)rounds);
}

void heading(const char *title) {
    printf("\n%s\n", title);
}

void row(const char *what, double ratio, const char *unit, const char *goal) {
    printf("  %-44s %9.*f %-14s %s\n", what,
           ratio < 0.1   ? 5
           : ratio < 100 ? 2
                         : 0,
           ratio, unit, goal);
    fflush(stdout);
}

void must(sward_status status, const sward_error *error) {
    if (status != SWARD_OK) {
        fprintf(stderr, "%s\n", error->message);
        exit(1);
    }
}

sward_scene *must_load(const char *path, const char *const *overrides) {
    sward_scene_desc desc = sward_scene_defaults();
    desc.path = path;
    desc.overrides = overrides;
    while (overrides && overrides[desc.override_count])
        desc.override_count++;
    sward_scene *scene;
    sward_error error;
    must(sward_scene_load(&desc, &scene, &error), &error);
    return scene;
}

sward_world *must_create(const sward_scene *scene, int threads, sward_simd simd) {
    sward_host_desc host = sward_host_defaults();
    host.threads = threads;
    host.simd = simd;
    sward_world *world;
    sward_error error;
    must(sward_scene_create_world(scene, &host, &world, &error), &error);
    return world;
}

sward_world *must_open(const char *path, const char *const *overrides, int threads) {
    sward_scene *scene = must_load(path, overrides);
    sward_world *world = must_create(scene, threads, SWARD_SIMD_AUTO);
    sward_scene_destroy(scene);
    return world;
}

void step_world(void *world) {
    sward_error error;
    must(sward_world_step(world, &error), &error);
}

/* With arguments, runs only the parts of those names. */
int main(int count, char **arguments) {
    static const struct {
        const char *name;
        void (*run)(void);
    } parts[] = {{"batch", bench_batch},         {"meadow", bench_meadow},
                 {"battle", bench_battle},       {"wildfire", bench_wildfire},
                 {"meshes", bench_meshes},       {"land", bench_land},
                 {"bodies", bench_bodies},       {"rollback", bench_rollback},
                 {"snapshots", bench_snapshots}, {"worst", bench_worst_cases}};

    build_folder = dirname(arguments[0]);
    printf("Back end %s. A floor is one pass that reads three float columns and updates four,\n"
           "over %zu plants. Times are medians of interleaved rounds, on one thread unless said.\n",
           sward_simd_name(sward_simd_fastest()), MEADOW_PLANTS);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        bool wanted = count == 1;
        for (int k = 1; k < count; k++)
            wanted |= strcmp(arguments[k], parts[i].name) == 0;
        if (wanted)
            parts[i].run();
    }
    return 0;
}
