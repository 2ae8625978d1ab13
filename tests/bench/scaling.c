/* Measures the CPU time and the peak memory of each feature, and again at ten times the size. */
#include "bench/scaling.h"

#include "bench/template.h"
#include "math/elementary.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#define ROUNDS 3

typedef struct Cost {
    double seconds, memory;
} Cost;

static char *expand_scene(const Feature *feature, int side) {
    char text[2048];
    snprintf(text, sizeof text, "{'version': 2, %s}", feature->keys ? feature->keys : "");
    return expand_template(text, side);
}

static char *expand_file(const Feature *feature, int side) {
    return expand_template(feature->file ? feature->file : "", side);
}

static double cpu_seconds_of(int who) {
    struct rusage usage;
    getrusage(who, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

typedef struct Tally {
    size_t used, peak;
} Tally;

static void *allocate_counted(void *context, size_t size) {
    Tally *tally = context;
    tally->used += size;
    tally->peak = max_size(tally->peak, tally->used);
    return malloc(size);
}

static void release_counted(void *context, void *block, size_t size) {
    ((Tally *)context)->used -= size;
    free(block);
}

static sward_storage *store_inputs(const Feature *feature, int side) {
    char *scene = expand_scene(feature, side), *file = expand_file(feature, side);
    sward_storage *inputs;
    sward_error error;
    exit_on_error(sward_storage_create(NULL, &inputs, &error) ||
                      sward_storage_put(inputs, "scene.json", scene, strlen(scene), &error) ||
                      sward_storage_put(inputs, "input", file, strlen(file), &error),
                  &error);
    free(scene);
    free(file);
    return inputs;
}

static Cost run_in_process(const Feature *feature, int side) {
    Tally tally = {0};
    Trial trial = {side, {allocate_counted, release_counted, &tally}};
    sward_storage *inputs = store_inputs(feature, side);
    sward_scene_desc desc = sward_scene_defaults();
    desc.path = "scene.json";
    desc.storage = inputs;
    sward_host_desc host = sward_host_defaults();
    host.threads = 1;
    host.allocator = desc.allocator = trial.allocator;

    double started = cpu_seconds_of(RUSAGE_SELF);
    sward_scene *scene;
    sward_error error;
    exit_on_error(sward_scene_load(&desc, &scene, &error) ||
                      sward_scene_create_world(scene, &host, &trial.world, &error),
                  &error);
    for (int frame = 0; frame < feature->frames; frame++) {
        step_world(trial.world);
        sward_state_hash(trial.world);
    }
    if (feature->use)
        feature->use(&trial);
    Cost cost = {cpu_seconds_of(RUSAGE_SELF) - started, (double)tally.peak};
    sward_world_destroy(trial.world);
    sward_scene_destroy(scene);
    sward_storage_destroy(inputs);
    return cost;
}

/* Writes a text to a file in a folder, and frees it. */
static void write_input(const char *folder, const char *name, char *text) {
    char path[600];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "w");
    if (!file || fputs(text, file) < 0 || fclose(file) != 0) {
        perror(path);
        exit(1);
    }
    free(text);
}

/* It runs in the folder that holds its files, and its memory is the process's resident set. */
static Cost run_command(const Feature *feature, int side) {
    char folder[512];
    snprintf(folder, sizeof folder, "%s/bench-scaling", build_folder);
    run_program((const char *[]){"rm", "-rf", folder, NULL});
    run_program((const char *[]){"mkdir", folder, NULL});
    write_input(folder, "scene.json", expand_scene(feature, side));
    write_input(folder, "input", expand_file(feature, side));
    const char *script = "cd \"$0\" && exec ../sward $1 scene.json --threads 1 --quiet";
    double started = cpu_seconds_of(RUSAGE_CHILDREN),
           memory =
               run_program((const char *[]){"sh", "-c", script, folder, feature->command, NULL});
    return (Cost){cpu_seconds_of(RUSAGE_CHILDREN) - started, memory};
}

/* Each run does the same work, so the least time has the least noise. */
static void compare_sizes(const Feature *feature) {
    const int sides[] = {feature->side, (int)round_to_int(feature->side * square_root(10))};
    Cost least[] = {{SWARD_NEVER}, {SWARD_NEVER}};
    for (int round = 0; round < ROUNDS; round++)
        for (size_t i = 0; i < COUNT_OF(sides); i++) {
            Cost cost = (feature->command ? run_command : run_in_process)(feature, sides[i]);
            least[i] = cost.seconds < least[i].seconds ? cost : least[i];
        }
    printf("  %-52s %7d %7d %7.1f %7.1f\n", feature->label, sides[0] * sides[0],
           sides[1] * sides[1], least[1].seconds / least[0].seconds,
           least[1].memory / least[0].memory);
    fflush(stdout);
}

/* WORKLOAD=text in the environment runs only the rows whose labels contain that text. */
void bench_scaling(void) {
    print_heading("ten times the size, which should cost near 10 times as much, and not 100");
    printf("  %-52s %7s %7s %7s %7s\n", "", "from", "to", "time", "memory");
    const char *only = getenv("WORKLOAD");
    for (const Feature *feature = scaling_features; feature->label; feature++)
        if (!only || strstr(feature->label, only))
            compare_sizes(feature);
}
