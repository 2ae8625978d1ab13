#include "cli.h"
#include "files.h"
#include "simulation.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static Exit record_frame(Simulation *simulation, void *recorder) {
    sward_error error;
    return outcome_of(sward_recorder_add(recorder, simulation->world, &error), &error);
}

static Exit record(Simulation *simulation, const char *trace, const Options *options) {
    sward_error error;
    sward_recorder *recorder;
    const sward_world *world = simulation->world;
    PROCEED(simulation_open_recorder(simulation, trace, &recorder));
    Exit outcome = simulation_play(simulation, options, record_frame, recorder);
    if (outcome != EXIT_OK) {
        sward_recorder_discard(recorder);
        return outcome;
    }
    PROCEED(outcome_of(sward_recorder_finish(recorder, world, &error), &error));
    if (!has(options, OPTION_QUIET))
        say("recorded %s: %" PRId64 " frames", trace, sward_world_frame(world));
    return EXIT_OK;
}

static Exit record_scene(const char *path, const Options *options) {
    if (strcmp(path, "-") == 0)
        return COMPLAIN(EXIT_BAD_INPUT, "a trace goes beside its scene, and standard input has no "
                                        "such place; use sward run - --trace FILE");
    char *trace = trace_beside(path);
    Simulation simulation;
    Exit outcome = simulation_open(&simulation, path, options, NULL);
    if (outcome == EXIT_OK)
        outcome = record(&simulation, trace, options);
    simulation_close(&simulation);
    free(trace);
    return outcome;
}

static Exit record_scenes(const Options *options) {
    return for_each_scene(options, record_scene);
}

const Command record_command = {
    "record",
    "SCENE...",
    "write a golden trace beside each scene",
    "Writes NAME.trace beside each NAME.json. Folders are searched. The trace keeps the\n"
    "options that change the run, and verify applies them again.",
    OPTIONS_OF_A_RUN,
    record_scenes,
};
