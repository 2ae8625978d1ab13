#include "cli.h"
#include "files.h"
#include "progress.h"
#include "report.h"
#include "simulation.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *const endings[] = {
    [SWARD_FORMAT_NPZ] = ".npz", [SWARD_FORMAT_JSON] = ".json", [SWARD_FORMAT_CSV] = ".csv"};

typedef struct Run {
    const Options *options;
    sward_snapshot_desc snapshot;
    sward_recorder *recorder;
    sward_writer *events;

    double hash_seconds, write_seconds;
} Run;

/* Frame 0 has no bends to spell out, so for text this errs on the side of letting it run. */
static Exit prepare_folder(const Run *run, const Simulation *simulation) {
    const Options *options = run->options;
    sward_error error;
    uint64_t size;
    PROCEED(
        outcome_of(sward_snapshot_size(simulation->world, &run->snapshot, &size, &error), &error));
    PROCEED(make_folder(options->out));

    int64_t count = simulation_due_frames(simulation, options->every);
    double needed = (double)size * (double)count, room = free_space(options->out);
    if (needed > room &&
        needed > room + space_taken(options->out, "frame_", endings[options->format]))
        return COMPLAIN(EXIT_FAULT,
                        "%s: %" PRId64 " snapshots need %s, but the disk has %s free; use --every, "
                        "--only or --frames",
                        options->out, count, bytes_text(needed).text, bytes_text(room).text);
    return EXIT_OK;
}

static Exit write_snapshot(Run *run, const sward_world *world) {
    sward_error error;
    char *stem = must_format("%s/frame_%06" PRId64, run->options->out, sward_world_frame(world));
    run->snapshot.stem = stem;
    sward_status status = sward_snapshot_write(world, &run->snapshot, &error);
    free(stem);
    return outcome_of(status, &error);
}

static void check_mark(const Simulation *simulation, sward_log_mark mark, const char *verb) {
    if (sward_world_frame(simulation->world) == mark.frame &&
        sward_world_hash(simulation->world) != mark.hash)
        warn("%s: warning: where the log %s, at frame %" PRId64
             ", the world is not what it was in the host; was it another scene, seed or release?",
             simulation->inputs.inputs, verb, mark.frame);
}

/* The calls after the host's last step show in no frame, so they are made when all else is done. */
static Exit check_replay(const Simulation *simulation) {
    sward_error error;
    if (!simulation->replay ||
        sward_world_frame(simulation->world) != sward_replay_end(simulation->replay).frame)
        return EXIT_OK;
    PROCEED(outcome_of(sward_replay_apply(simulation->replay, simulation->world, &error), &error));
    check_mark(simulation, sward_replay_end(simulation->replay), "ends");
    return EXIT_OK;
}

static Exit visit_frame(Simulation *simulation, void *context) {
    Run *run = context;
    sward_error error;
    double started = seconds_now();
    simulation_hash_frame(simulation);
    if (simulation->replay && !simulation->inputs.resume)
        check_mark(simulation, sward_replay_start(simulation->replay), "begins");
    double hashed = seconds_now();
    run->hash_seconds += hashed - started;

    if (run->recorder)
        PROCEED(outcome_of(sward_recorder_add(run->recorder, simulation->world, &error), &error));
    if (run->events)
        PROCEED(outcome_of(sward_events_write(simulation->world, run->events, &error), &error));
    if (run->options->out && simulation_is_due(simulation, run->options->every))
        PROCEED(write_snapshot(run, simulation->world));
    run->write_seconds += seconds_now() - hashed;
    return EXIT_OK;
}

static void report_seconds(Report *report, const char *name, double seconds) {
    report_number(report, name, (double)(int64_t)(seconds * 1e6) / 1e6);
}

static Exit summarise(const Run *run, const Simulation *simulation) {
    const sward_world *world = simulation->world;
    Report report;
    PROCEED(report_open(&report, has(run->options, OPTION_JSON)));
    report_number(&report, "frames", (double)sward_world_frame(world));
    report_hash(&report, "hash", simulation->hash);
    sward_metric metric;
    for (size_t i = 0; sward_world_metric(world, i, &metric); i++)
        report_number(&report, metric.name, metric.value);

    report_group(&report, "timing");
    report_text(&report, "simd", sward_simd_name(sward_world_simd(world)));
    report_seconds(&report, "load_seconds", simulation->load_seconds);
    report_seconds(&report, "step_seconds", simulation->step_seconds);
    report_seconds(&report, "hash_seconds", run->hash_seconds);
    report_seconds(&report, "write_seconds", run->write_seconds);
    return report_close(&report);
}

static bool is_stdout(const char *path) {
    return path && strcmp(path, "-") == 0;
}

static Exit spare_inputs(const char *path, const Simulation *simulation) {
    const char *input = simulation->inputs.inputs;
    if (path && input && is_same_file(path, input))
        return COMPLAIN(EXIT_BAD_INPUT,
                        "writing %s would replace the input log; choose another name", path);
    for (size_t i = 0; path && (input = sward_scene_file(simulation->scene, i)); i++)
        if (is_same_file(path, input))
            return COMPLAIN(
                EXIT_BAD_INPUT,
                "writing %s would replace the scene or a file of it; choose another name", path);
    return EXIT_OK;
}

static Exit check_room(const char *path, double needed) {
    PROCEED(make_folder_for(path));
    double room = free_space_for(path);
    if (needed > room)
        return COMPLAIN(EXIT_FAULT, "%s: needs %s, but the disk has %s free; free some", path,
                        bytes_text(needed).text, bytes_text(room).text);
    return EXIT_OK;
}

static Exit open_outputs(Run *run, const Simulation *simulation) {
    const Options *options = run->options;
    sward_error error;
    PROCEED(spare_inputs(options->trace, simulation));
    PROCEED(spare_inputs(options->events, simulation));
    PROCEED(spare_inputs(options->save, simulation));
    if (options->save && !is_stdout(options->save))
        PROCEED(check_room(options->save, (double)sward_save_size(simulation->world)));
    if (options->out)
        PROCEED(prepare_folder(run, simulation));
    if (options->events)
        PROCEED(outcome_of(sward_writer_open(options->events, NULL, &run->events, &error), &error));
    return options->trace ? simulation_open_recorder(simulation, options->trace, &run->recorder)
                          : EXIT_OK;
}

static Exit finish_outputs(Run *run, const Simulation *simulation) {
    sward_error error;
    sward_status status = run->events ? sward_writer_finish(run->events, &error) : SWARD_OK;
    run->events = NULL;
    PROCEED(outcome_of(status, &error));
    status =
        run->recorder ? sward_recorder_finish(run->recorder, simulation->world, &error) : SWARD_OK;
    run->recorder = NULL;
    PROCEED(outcome_of(status, &error));
    if (!run->options->save)
        return EXIT_OK;
    sward_save_label label = {simulation->inputs.scene_hash, simulation->hash};
    return outcome_of(sward_save_file(simulation->world, &label, run->options->save, &error),
                      &error);
}

static Exit play(Run *run, Simulation *simulation) {
    const Options *options = run->options;
    PROCEED(simulation_open(simulation, options->operands.items[0], options, NULL));
    PROCEED(open_outputs(run, simulation));
    PROCEED(simulation_play(simulation, options, visit_frame, run));
    PROCEED(finish_outputs(run, simulation));
    bool is_silent = has(options, OPTION_QUIET) || is_stdout(options->trace) ||
                     is_stdout(options->events) || is_stdout(options->save);
    if (!is_silent || has(options, OPTION_JSON))
        PROCEED(summarise(run, simulation));
    return check_replay(simulation);
}

static bool name_alike(const char *first, const char *second) {
    return first && second && (strcmp(first, second) == 0 || is_same_file(first, second));
}

static Exit run_scene(const Options *options) {
    if (!options->out && has(options, OPTION_EVERY | OPTION_FORMAT | OPTION_ONLY))
        return COMPLAIN(EXIT_BAD_INPUT,
                        "--every, --format and --only are about snapshots; add --out DIR");
    if (is_stdout(options->trace) + is_stdout(options->events) + is_stdout(options->save) +
            has(options, OPTION_JSON) >
        1)
        return COMPLAIN(EXIT_BAD_INPUT, "only one of --trace, --events, --save and --json can have "
                                        "standard output; name a file");
    if (name_alike(options->trace, options->events) || name_alike(options->trace, options->save) ||
        name_alike(options->events, options->save) || name_alike(options->trace, options->resume) ||
        name_alike(options->events, options->resume))
        return COMPLAIN(
            EXIT_BAD_INPUT,
            "two of --trace, --events, --save and --resume name the same file; give each its own");

    Run run = {.options = options, .snapshot = sward_snapshot_defaults()};
    run.snapshot.format = (sward_format)options->format;
    run.snapshot.only = options->only;
    Simulation simulation;
    Exit outcome = play(&run, &simulation);
    sward_writer_discard(run.events);
    sward_recorder_discard(run.recorder);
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
        OPTION_SAVE | OPTION_JSON | OPTIONS_OF_A_RUN,
    run_scene,
};
