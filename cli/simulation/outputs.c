#include "simulation/outputs.h"

#include "console/messages.h"
#include "files/directories.h"
#include "files/paths.h"
#include "platform/clock.h"
#include "platform/filesystem.h"
#include "util/columns.h"
#include "util/string_utils.h"

#include <inttypes.h>
#include <stdlib.h>

static const char *const extensions[] = {
    [SWARD_FORMAT_NPZ] = ".npz", [SWARD_FORMAT_JSON] = ".json", [SWARD_FORMAT_CSV] = ".csv"};

/* Creates the snapshot directory, and fails if the snapshots will not fit on the disk. Their
 * size is estimated from the first frame. That is an underestimate for text formats, in which
 * plants at rest take fewer digits. Space used by old snapshots counts as available, since they
 * get overwritten. */
static ExitStatus prepare_snapshot_directory(const Outputs *outputs, const Simulation *simulation) {
    const Options *options = outputs->options;
    sward_error error;
    uint64_t size;
    TRY(check_status(sward_snapshot_size(simulation->world, &outputs->snapshot, &size, &error),
                     &error));
    TRY(make_directories(options->out_dir));

    int64_t count = simulation_output_frame_count(simulation, options->every);
    double needed = (double)size * (double)count, available = free_disk_space(options->out_dir);
    if (needed > available &&
        needed > available + disk_usage(options->out_dir, "frame_", extensions[options->format]))
        return FAIL(EXIT_FAULT,
                    "%s: %" PRId64 " snapshots need %s, but the disk has %s free; use --every, "
                    "--only or --frames",
                    options->out_dir, count, format_size(needed).text, format_size(available).text);
    return EXIT_OK;
}

static void warn_of_unseen_tiles(const Options *options, const sward_world *world) {
    sward_tile_summary tiles = tile_summary(world);
    if (tiles.plants > 0 && tiles.view_rows == 0 && !options->inputs)
        print_stderr("%s: warning: snapshots have tiled plants only where a view is, and there is "
                     "none; add one to \"views\"",
                     options->operands.items[0]);
}

static ExitStatus write_snapshot(Outputs *outputs, const sward_world *world) {
    sward_error error;
    char *stem =
        xasprintf("%s/frame_%06" PRId64, outputs->options->out_dir, sward_world_frame(world));
    outputs->snapshot.stem = stem;
    sward_status status = sward_snapshot_write(world, &outputs->snapshot, &error);
    free(stem);
    return check_status(status, &error);
}

static ExitStatus write_frame_outputs(Simulation *simulation, void *context) {
    Outputs *outputs = context;
    sward_error error;
    double started = monotonic_seconds();
    simulation_hash_frame(simulation);

    double hashed = monotonic_seconds();
    outputs->hash_seconds += hashed - started;

    if (outputs->recorder)
        TRY(check_status(sward_recorder_add(outputs->recorder, simulation->world, &error), &error));
    if (outputs->events)
        TRY(check_status(sward_events_write(simulation->world, outputs->events, &error), &error));
    if (outputs->options->out_dir &&
        simulation_is_output_frame(simulation, outputs->options->every))
        TRY(write_snapshot(outputs, simulation->world));
    outputs->write_seconds += monotonic_seconds() - hashed;
    return outputs->on_frame ? outputs->on_frame(simulation, outputs->context) : EXIT_OK;
}

/* Fails if an output path, which may be NULL, names the input log or one of the scene's files. */
static ExitStatus reject_input_overwrite(const char *path, const Simulation *simulation) {
    const char *input = simulation->config.inputs;
    if (path && input && is_same_file(path, input))
        return FAIL(EXIT_BAD_INPUT, "writing %s would replace the input log; choose another name",
                    path);
    for (size_t i = 0; path && (input = sward_scene_file(simulation->scene, i)); i++)
        if (is_same_file(path, input))
            return FAIL(
                EXIT_BAD_INPUT,
                "writing %s would replace the scene or a file that it uses; choose another name",
                path);
    return EXIT_OK;
}

static ExitStatus check_disk_space(const char *path, double needed) {
    TRY(make_parent_directories(path));
    double available = free_disk_space_for(path);
    if (needed > available)
        return FAIL(EXIT_FAULT, "%s: needs %s, but the disk has %s free; free some space", path,
                    format_size(needed).text, format_size(available).text);
    return EXIT_OK;
}

static ExitStatus open_outputs(Outputs *outputs, const Simulation *simulation) {
    const Options *options = outputs->options;
    sward_error error;
    TRY(reject_input_overwrite(options->trace, simulation));
    TRY(reject_input_overwrite(options->events, simulation));
    TRY(reject_input_overwrite(options->save, simulation));
    if (options->save && !is_stdout(options->save))
        TRY(check_disk_space(options->save, (double)sward_save_size(simulation->world)));
    if (options->out_dir) {
        warn_of_unseen_tiles(options, simulation->world);
        TRY(prepare_snapshot_directory(outputs, simulation));
    }
    if (options->events)
        TRY(check_status(sward_writer_open(options->events, NULL, &outputs->events, &error),
                         &error));
    return options->trace ? simulation_open_recorder(simulation, options->trace, &outputs->recorder)
                          : EXIT_OK;
}

static ExitStatus finish_outputs(Outputs *outputs, const Simulation *simulation) {
    sward_error error;
    sward_status status = outputs->events ? sward_writer_finish(outputs->events, &error) : SWARD_OK;
    outputs->events = NULL;
    TRY(check_status(status, &error));
    status = outputs->recorder ? sward_recorder_finish(outputs->recorder, simulation->world, &error)
                               : SWARD_OK;
    outputs->recorder = NULL;
    TRY(check_status(status, &error));
    if (!outputs->options->save)
        return EXIT_OK;
    sward_save_label label = {simulation->config.scene_hash, simulation->run_hash};
    return check_status(sward_save_file(simulation->world, &label, outputs->options->save, &error),
                        &error);
}

ExitStatus run_with_outputs(Simulation *simulation, Outputs *outputs) {
    outputs->snapshot = sward_snapshot_defaults();
    outputs->snapshot.format = (sward_format)outputs->options->format;
    outputs->snapshot.only = outputs->options->only;
    ExitStatus outcome = open_outputs(outputs, simulation);
    if (outcome == EXIT_OK)
        outcome = simulation_run(simulation, outputs->options, write_frame_outputs, outputs);
    if (outcome == EXIT_OK)
        outcome = finish_outputs(outputs, simulation);
    sward_writer_discard(outputs->events);
    sward_recorder_discard(outputs->recorder);
    return outcome;
}
