/* `sward run` steps a scene, writes the requested outputs and prints a summary. */
#include "commands/command.h"
#include "console/messages.h"
#include "console/report.h"
#include "files/paths.h"
#include "platform/filesystem.h"
#include "simulation/outputs.h"
#include "util/columns.h"

#include <inttypes.h>
#include <string.h>

/* Warns if the world is at a mark's frame but its hash differs from the one that the host
 * logged. That is to be expected in a branched world, and after a revision, of which
 * warn_revised_model() tells instead. */
static void check_log_mark(const Simulation *simulation, sward_log_mark mark, const char *verb) {
    if (!simulation->revised_since_log && !simulation->is_branched &&
        sward_world_frame(simulation->world) == mark.frame &&
        sward_world_hash(simulation->world) != mark.hash)
        print_stderr("%s: warning: where the log %s, at frame %" PRId64
                     ", the world differs from the host's; check that the scene, seed and release "
                     "are the same",
                     simulation->config.inputs, verb, mark.frame);
}

static ExitStatus check_replay_start(Simulation *simulation, void *context) {
    (void)context;
    if (simulation->replay && !simulation->config.resume)
        check_log_mark(simulation, sward_replay_start(simulation->replay), "begins");
    return EXIT_OK;
}

/* Applies the calls that the host made after its last step, and checks the log's final hash.
 * These calls belong to no frame, so this runs after all outputs are written. */
static ExitStatus check_replay_end(Simulation *simulation) {
    if (!simulation->replay ||
        sward_world_frame(simulation->world) != sward_replay_end(simulation->replay).frame)
        return EXIT_OK;
    TRY(simulation_apply_inputs(simulation));
    check_log_mark(simulation, sward_replay_end(simulation->replay), "ends");
    return EXIT_OK;
}

static void warn_revised_model(const char *path, const char *model) {
    if (model)
        print_stderr("%s: warning: the %s model has been revised since this file was written, so "
                     "the run may differ from the original",
                     path, model);
}

/* Reports a duration, truncated to microseconds. */
static void report_seconds(Report *report, const char *name, double seconds) {
    report_number(report, name, (double)(int64_t)(seconds * 1e6) / 1e6);
}

static ExitStatus print_summary(const Outputs *outputs, const Simulation *simulation) {
    const sward_world *world = simulation->world;
    Report report;
    TRY(report_open(&report, has_option(outputs->options, OPTION_JSON)));
    report_number(&report, "frames", (double)sward_world_frame(world));
    report_hash(&report, "hash", simulation->run_hash);
    report_hash(&report, "state_hash", sward_state_hash(simulation->world));
    sward_metric metric;
    for (size_t i = 0; sward_world_metric(world, i, &metric); i++)
        report_estimate(&report, metric.name, metric.value,
                        strcmp(metric.name, "plants") == 0 && tile_summary(world).is_estimate);

    report_begin_object(&report, "timing");
    report_string(&report, "simd", sward_simd_name(sward_world_simd(world)));
    report_seconds(&report, "load_seconds", simulation->load_seconds);
    report_seconds(&report, "step_seconds", simulation->step_seconds);
    report_seconds(&report, "hash_seconds", outputs->hash_seconds);
    report_seconds(&report, "write_seconds", outputs->write_seconds);
    return report_close(&report);
}

static ExitStatus run_and_report(Simulation *simulation, const Options *options) {
    const char *path = options->operands.items[0];
    Outputs outputs = {options, .on_frame = check_replay_start};
    TRY(simulation_open(simulation, path, options, NULL));
    TRY(run_with_outputs(simulation, &outputs));
    bool is_silent = has_option(options, OPTION_QUIET) || is_stdout(options->trace) ||
                     is_stdout(options->events) || is_stdout(options->save);
    if (!is_silent || has_option(options, OPTION_JSON))
        TRY(print_summary(&outputs, simulation));
    TRY(check_replay_end(simulation));
    warn_revised_model(options->resume, simulation->revised_since_save);
    warn_revised_model(options->inputs, simulation->revised_since_log);
    return print_expectation_failures(&simulation->expectations, path,
                                      has_option(options, OPTION_QUIET));
}

static bool is_same_path(const char *first, const char *second) {
    return first && second && (strcmp(first, second) == 0 || is_same_file(first, second));
}

static ExitStatus run_scene(const Options *options) {
    if (!options->out_dir && has_option(options, OPTION_EVERY | OPTION_FORMAT | OPTION_ONLY))
        return FAIL(EXIT_BAD_INPUT,
                    "--every, --format and --only apply to snapshots; add --out DIR");
    if (is_stdout(options->trace) + is_stdout(options->events) + is_stdout(options->save) +
            has_option(options, OPTION_JSON) >
        1)
        return FAIL(EXIT_BAD_INPUT, "only one of --trace, --events, --save and --json can use "
                                    "standard output; name a file");
    if (is_same_path(options->trace, options->events) ||
        is_same_path(options->trace, options->save) ||
        is_same_path(options->events, options->save) ||
        is_same_path(options->trace, options->resume) ||
        is_same_path(options->events, options->resume))
        return FAIL(
            EXIT_BAD_INPUT,
            "two of --trace, --events, --save and --resume name the same file; give each its own");

    Simulation simulation;
    ExitStatus outcome = run_and_report(&simulation, options);
    simulation_close(&simulation);
    return outcome;
}

const Command run_command = {
    "run",
    "SCENE",
    "step a scene and print its summary",
    "Steps a scene and prints its summary. With --out it writes snapshots, named\n"
    "frame_000060.npz and so on.",
    OPTION_OUT | OPTION_EVERY | OPTION_FORMAT | OPTION_ONLY | OPTION_TRACE | OPTION_EVENTS |
        OPTION_SAVE | OPTION_JSON | RUN_OPTIONS,
    run_scene,
};
