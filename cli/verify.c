#include "cli.h"
#include "files.h"
#include "simulation.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct Verifying {
    const char *path;
    const sward_trace *trace;
} Verifying;

/* Appends a word as a POSIX shell needs it. Frees `line` and returns the longer one. */
static char *with_word(char *line, const char *word) {
    bool is_plain =
        strspn(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./=,") ==
        strlen(word);
    replace_text(&line, must_format(is_plain ? "%s " : "%s '", line));
    for (size_t length; *word; word += length) {
        length = *word == '\'' ? 1 : strcspn(word, "'");
        replace_text(&line, *word == '\'' ? must_format("%s'\\''", line)
                                          : must_format("%s%.*s", line, (int)length, word));
    }
    replace_text(&line, must_format("%s%s", line, is_plain ? "" : "'"));
    return line;
}

/* With the options that the trace was recorded under, lest a new one quietly test something else.
 */
static void say_how_to_accept(const Verifying *verifying, const Simulation *simulation) {
    char *line = with_word(must_format("sward record"), verifying->path);
    for (size_t i = 0; i < simulation->overrides.count; i++)
        line = with_word(with_word(line, "--set"), simulation->overrides.items[i]);
    int64_t last_frame = sward_trace_inputs(verifying->trace)->last_frame;
    if (last_frame >= 0)
        line = with_word(with_word(line, "--frames"), sward_text_of((double)last_frame).text);
    if (simulation->inputs.until == SWARD_UNTIL_FIRE_OUT)
        line = with_word(with_word(line, "--until"), "fire-out");
    say("     if that is meant, accept it with: %s", line);
    free(line);
}

static Exit explain(const Verifying *verifying, const Simulation *simulation) {
    const char *model = sward_trace_revised_model(verifying->trace);
    if (simulation->inputs.scene_hash != sward_trace_inputs(verifying->trace)->scene_hash)
        say("     the scene has changed since the trace was recorded");
    else if (model)
        say("     the %s model has been revised since the trace was recorded", model);
    else
        say("     the scene and the models are the same as when it was recorded");
    say_how_to_accept(verifying, simulation);
    return EXIT_MISMATCH;
}

static Exit compare_frame(Simulation *simulation, void *context) {
    const Verifying *verifying = context;
    int64_t frame = sward_world_frame(simulation->world);
    int64_t recorded = sward_trace_last_frame(verifying->trace);
    char tables[256];
    if (frame > recorded)
        say("FAIL %s: the trace ends at frame %" PRId64 ", but the run goes on", verifying->path,
            recorded);
    else if (!sward_trace_matches(verifying->trace, simulation->world, tables, sizeof tables))
        say("FAIL %s: frame %" PRId64 " differs in %s", verifying->path, frame, tables);
    else if (simulation->first_try != 0 &&
             simulation->first_try != sward_world_hash(simulation->world))
        say("FAIL %s: frame %" PRId64 " differs after going back", verifying->path, frame);
    else
        return EXIT_OK;
    return explain(verifying, simulation);
}

static Exit compare(Simulation *simulation, Verifying *verifying, const Options *options) {
    PROCEED(simulation_play(simulation, options, compare_frame, verifying));
    int64_t frame = sward_world_frame(simulation->world);
    int64_t recorded = sward_trace_last_frame(verifying->trace);
    if (frame < recorded && !has(options, OPTION_FRAMES)) {
        say("FAIL %s: the run ends at frame %" PRId64 ", but the trace goes on to %" PRId64,
            verifying->path, frame, recorded);
        return explain(verifying, simulation);
    }
    if (has(options, OPTION_QUIET))
        return EXIT_OK;
    if (frame < recorded)
        say("ok   %s: the first %" PRId64 " of %" PRId64 " frames", verifying->path, frame,
            recorded);
    else
        say("ok   %s: %" PRId64 " frames", verifying->path, frame);
    return EXIT_OK;
}

static Exit verify_against(const char *path, const char *trace_path, const Options *options) {
    if (!file_exists(path))
        return COMPLAIN(EXIT_BAD_INPUT, "%s: there is no such scene or folder; check the path",
                        path);
    if (!file_exists(trace_path)) {
        say("FAIL %s: there is no trace %s; make it with: sward record %s", path, trace_path, path);
        return EXIT_MISMATCH;
    }
    sward_error error;
    sward_trace *trace;
    PROCEED(outcome_of(sward_trace_load(trace_path, NULL, &trace, &error), &error));

    sward_trace_desc recorded = *sward_trace_inputs(trace);
    char *log = path_beside(trace_path, recorded.inputs),
         *save = path_beside(trace_path, recorded.resume);
    recorded.inputs = log;
    recorded.resume = save;
    Simulation simulation;
    Exit outcome = simulation_open(&simulation, path, options, &recorded);
    if (outcome == EXIT_OK)
        outcome = compare(&simulation, &(Verifying){path, trace}, options);
    simulation_close(&simulation);
    sward_trace_destroy(trace);
    free(log);
    free(save);
    return outcome;
}

static Exit verify_scene(const char *path, const Options *options) {
    if (strcmp(path, "-") == 0)
        return COMPLAIN(EXIT_BAD_INPUT,
                        "a trace is looked for beside its scene; give the scene as a file");
    char *trace = trace_beside(path);
    Exit outcome = verify_against(path, trace, options);
    free(trace);
    return outcome;
}

static Exit verify_scenes(const Options *options) {
    return for_each_scene(options, verify_scene);
}

const Command verify_command = {
    "verify",
    "SCENE...",
    "compare scenes with their golden traces",
    "Runs each NAME.json and compares every frame with NAME.trace. Folders are searched.\n"
    "With --frames N only the frames up to N are compared.",
    OPTION_ROLLBACK | OPTIONS_OF_A_RUN,
    verify_scenes,
};
