/* Today's library against release 1.0. Both are loaded into this process, and take short turns. */
#include "bench.h"

#include "release/workloads.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RACES 3

static const Workload *load_workloads(const char *module) {
    char path[512];
    snprintf(path, sizeof path, "%s/release/%s.so", build_folder, module);
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        fprintf(stderr, "%s\n", dlerror());
        exit(1);
    }
    return dlsym(library, "workloads");
}

/* Returns how many times as fast today's library is. */
static double speed_up(const Workload *released, const Workload *current) {
    const Workload *sides[] = {released, current};
    Race *races[] = {released->start(), current->start()};
    double seconds[2] = {0};
    while (races[0] || races[1])
        for (size_t i = 0; i < 2; i++)
            if (races[i] && !sides[i]->take_turn(races[i], &seconds[i]))
                races[i] = NULL;
    return seconds[0] / seconds[1];
}

/* WORKLOAD=name in the environment runs that one alone, and only once, as a profile needs. */
void bench_release(void) {
    const Workload *released = load_workloads("1.0"), *current = load_workloads("current");
    const char *only = getenv("WORKLOAD");
    size_t races = only ? 1 : RACES;
    print_heading("against release 1.0, by CPU time");
    for (; current->name; released++, current++) {
        if (only && strcmp(only, current->name) != 0)
            continue;
        double ratios[RACES];
        for (size_t i = 0; i < races; i++)
            ratios[i] = speed_up(released, current);
        print_result(current->label, median(ratios, races), "times as fast", current->goal);
    }
}
