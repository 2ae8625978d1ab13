/* Writing the meadow's state, against the disk's own speed. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Writing {
    const sward_world *world;
    sward_snapshot_desc desc;
    char stem[512], path[520];
    void *bytes;
    uint64_t size;
} Writing;

/* Both make a new file, as a run does. */
static void write_snapshot(void *context) {
    const Writing *writing = context;
    sward_error error;
    must(sward_snapshot_write(writing->world, &writing->desc, &error), &error);
    remove(writing->path);
}

static void write_plainly(void *context) {
    const Writing *writing = context;
    FILE *file = fopen(writing->path, "wb");
    if (!file || fwrite(writing->bytes, 1, writing->size, file) != writing->size ||
        fclose(file) != 0) {
        perror(writing->path);
        exit(1);
    }
    remove(writing->path);
}

void bench_snapshots(void) {
    heading("snapshots");
    sward_world *world = must_open("fixtures/meadow.json", NULL, 1);
    step_world(world);
    Writing writing = {world, sward_snapshot_defaults()};
    snprintf(writing.stem, sizeof writing.stem, "%s/bench-snapshot", build_folder);
    snprintf(writing.path, sizeof writing.path, "%s.npz", writing.stem);
    writing.desc.stem = writing.stem;
    sward_error error;
    must(sward_snapshot_size(world, &writing.desc, &writing.size, &error), &error);
    writing.bytes = memset(malloc(writing.size), 1, writing.size);

    double seconds[2];
    race((Work[]){{write_snapshot, &writing, 1}, {write_plainly, &writing, 1}}, 2, 15, seconds);
    row("the meadow as npz", seconds[0] / seconds[1], "plain writes", "at most 3");
    free(writing.bytes);
    sward_world_destroy(world);
}
