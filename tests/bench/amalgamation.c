/* The amalgamation against the usual build. Each is linked into the command line, which runs a
 * whole scene and hashes every frame. */
#include "bench.h"

#include <stdio.h>

typedef struct SceneRun {
    const char *program, *scene, *frames;
} SceneRun;

static void run_scene(void *context) {
    const SceneRun *run = context;
    char program[512], scene[64];
    snprintf(program, sizeof program, "%s/%s", build_folder, run->program);
    snprintf(scene, sizeof scene, "fixtures/%s.json", run->scene);
    run_program((const char *[]){program, "run", scene, "--frames", run->frames, "--threads", "1",
                                 "--quiet", NULL});
}

static void compare_builds(const char *scene, const char *frames) {
    SceneRun usual = {"sward", scene, frames}, joined = {"amalgamation/sward", scene, frames};
    double seconds[2];
    measure_interleaved((Benchmark[]){{run_scene, &usual, 1}, {run_scene, &joined, 1}}, 2, 5,
                        seconds);
    print_result(scene, seconds[1] / seconds[0], "of the usual build's time", "at most 1.1");
}

void bench_amalgamation(void) {
    print_heading("the amalgamation, compiled with -O2 alone");
    compare_builds("meadow", "400");
    compare_builds("battle", "200");
    compare_builds("wildfire", "400");
    compare_builds("storm", "200");
}
