#include "bench.h"

#include <libgen.h>
#include <stdio.h>
#include <string.h>

const char *build_folder;

/* Runs the benchmarks that the arguments name, or all of them if there are no arguments. */
int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } suites[] = {{"batch", bench_batch},       {"scaling", bench_scaling},
                  {"far-fire", bench_far_fire}, {"tiled-storm", bench_tiled_storm},
                  {"release", bench_release},   {"meadow", bench_meadow},
                  {"battle", bench_battle},     {"occlusion", bench_occlusion},
                  {"wildfire", bench_wildfire}, {"mowing", bench_mowing},
                  {"meshes", bench_meshes},     {"land", bench_land},
                  {"bodies", bench_bodies},     {"trunks", bench_trunks},
                  {"rollback", bench_rollback}, {"snapshots", bench_snapshots},
                  {"worst", bench_worst_cases}, {"schedules", bench_schedules},
                  {"soak", bench_soak},         {"turnover", bench_turnover},
                  {"state", bench_state},       {"queries", bench_queries},
                  {"damage", bench_damage},     {"amalgamation", bench_amalgamation},
                  {"web", bench_web},           {"prairie", bench_prairie}};

    for (int k = 1; k < argc; k++) {
        bool is_known = false;
        for (size_t i = 0; i < COUNT_OF(suites); i++)
            is_known |= strcmp(argv[k], suites[i].name) == 0;
        if (!is_known) {
            fprintf(stderr, "there is no benchmark \"%s\"\n", argv[k]);
            return 2;
        }
    }

    build_folder = dirname(argv[0]);
    printf("Back end %s. A floor is one pass that reads three float columns and updates four,\n"
           "over %zu plants. Times are medians of interleaved rounds, on one thread unless said.\n",
           sward_simd_name(sward_simd_fastest()), MEADOW_PLANTS);
    for (size_t i = 0; i < COUNT_OF(suites); i++) {
        bool is_selected = argc == 1;
        for (int k = 1; k < argc; k++)
            is_selected |= strcmp(argv[k], suites[i].name) == 0;
        if (is_selected)
            suites[i].run();
    }
    return 0;
}
