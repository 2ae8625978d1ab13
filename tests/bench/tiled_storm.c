/* Wind over two million tiled trees that no view shows, beside the same forest untiled. */
#include "bench.h"

#include "world/world.h"

#include <stdio.h>

#define FRAMES 20

typedef struct Weathered {
    double step_seconds, broken, peak_memory;
} Weathered;

/* The first step breaks whatever the wind's start finds, so it is not timed. */
static Weathered blow(bool is_tiled, double speed) {
    char wind[96], plants[128];
    snprintf(wind, sizeof wind, "wind={\"speed\": %g, \"gust\": 0.25, \"gust_size\": 16}", speed);
    snprintf(plants, sizeof plants,
             "plants=[{\"species\": \"tree\", \"density\": 0.05, \"scale\": [0.8, 1.2]%s}]",
             is_tiled ? ", \"tile\": 64" : "");
    const char *overrides[] = {"views=[]", "benders=[]", "world.max=[6400,6250]",
                               wind,       plants,       NULL};
    sward_world *world = load_world_or_exit("tests/bench/prairie.json", overrides, 1);
    world->plants.skips_sway = true;
    step_world(world);
    Weathered result = {0};
    double seconds[FRAMES];
    sward_event event = sward_event_defaults();
    for (int frame = 0; frame < FRAMES; frame++) {
        double started = seconds_now();
        step_world(world);
        seconds[frame] = seconds_now() - started;
        for (size_t i = 0; sward_event_at(world, i, &event); i++)
            result.broken += event.type == SWARD_EVENT_BREAK;
    }
    result.step_seconds = median(seconds, FRAMES);
    result.peak_memory = (double)sward_world_peak_memory(world);
    sward_world_destroy(world);
    return result;
}

void bench_tiled_storm(void) {
    static const double speeds[] = {20, 23, 26};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        char heading[96];
        snprintf(heading, sizeof heading, "two million tiled trees in gusts round %g m/s",
                 speeds[i]);
        print_heading(heading);
        Weathered tiled = blow(true, speeds[i]), untiled = blow(false, speeds[i]);
        print_result("trees that break in a step", tiled.broken / FRAMES, "", "");
        print_result("a step", tiled.step_seconds / untiled.step_seconds, "untiled steps", "");
        print_result("memory at its peak", tiled.peak_memory / untiled.peak_memory,
                     "of the untiled", "");
    }
}
