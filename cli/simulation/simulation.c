#include "simulation/simulation.h"

#include "console/messages.h"
#include "console/progress.h"
#include "files/paths.h"
#include "files/png_decoder.h"
#include "platform/clock.h"
#include "platform/signals.h"
#include "simulation/branching.h"
#include "util/memory.h"

#include <inttypes.h>
#include <stdlib.h>

/* With --rollback, one frame in this many is rolled back through a save instead of a checkpoint. */
#define ROLLBACK_SAVE_INTERVAL 97

static void resolve_config(Simulation *simulation, const Options *options,
                           const sward_trace_desc *recorded) {
    sward_trace_desc config = recorded ? *recorded : sward_trace_defaults();
    StringList *overrides = &simulation->overrides;
    for (size_t i = 0; i < config.override_count; i++)
        string_list_push_copy(overrides, config.overrides[i]);
    for (size_t i = 0; i < options->overrides.count; i++)
        string_list_push_copy(overrides, options->overrides.items[i]);
    config.overrides = (const char *const *)overrides->items;
    config.override_count = overrides->count;
    if (has_option(options, OPTION_UNTIL))
        config.until = SWARD_UNTIL_FIRE_OUT;
    if (has_option(options, OPTION_FRAMES | OPTION_FRAME))
        config.last_frame = options->frames;
    config.inputs = options->inputs ? options->inputs : config.inputs;
    config.resume = options->resume ? options->resume : config.resume;
    config.branch |= has_option(options, OPTION_BRANCH);
    simulation->config = config;
}

sward_status load_scene(const char *path, const StringList *overrides, sward_scene **scene,
                        sward_error *error) {
    sward_scene_desc desc = sward_scene_defaults();
    desc.path = path;
    desc.decode_image = decode_png;
    desc.overrides = (const char *const *)overrides->items;
    desc.override_count = overrides->count;
    return sward_scene_load(&desc, scene, error);
}

static void note_revised_models(Simulation *simulation) {
    if (simulation->replay && !simulation->revised_since_log)
        simulation->revised_since_log =
            sward_replay_revised_model(simulation->replay, simulation->world);
    if (simulation->config.resume && !simulation->revised_since_save)
        simulation->revised_since_save = sward_restore_revised_model(simulation->world);
}

/* Returns the save or the input log that the world comes from, or NULL if the scene builds it. */
static const char *saved_world_path(const Simulation *simulation) {
    if (simulation->config.resume)
        return simulation->config.resume;
    return simulation->replay && sward_replay_origin(simulation->replay) != SWARD_LOG_FROM_SCENE
               ? simulation->config.inputs
               : NULL;
}

/* Sets `label` if the world comes from --resume. */
static sward_status create_world(Simulation *simulation, const Options *options,
                                 sward_save_label *label, sward_error *error) {
    sward_host_desc host = sward_host_defaults();
    host.threads = (int32_t)options->threads;
    host.simd = (sward_simd)options->simd;
    const char *save = simulation->config.resume;
    sward_world_desc empty = sward_world_defaults();
    sward_world **world = &simulation->world;
    sward_status status = save ? sward_world_create(&empty, &host, world, error)
                               : sward_scene_create_world(simulation->scene, &host, world, error);
    if (status != SWARD_OK || !saved_world_path(simulation))
        return status;
    return save ? sward_restore_file_in(*world, options->storage, save, label, error)
                : sward_replay_begin(simulation->replay, *world, error);
}

static ExitStatus start_world(Simulation *simulation, const char *path, const Options *options) {
    const sward_trace_desc *config = &simulation->config;
    sward_save_label label = {0};
    sward_error error;
    TRY(check_status(create_world(simulation, options, &label, &error), &error));
    simulation->run_hash = label.run_hash;
    if (!saved_world_path(simulation))
        return EXIT_OK;
    note_revised_models(simulation);
    if (!config->branch) {
        simulation->is_from_other_scene =
            label.scene_hash != 0 && label.scene_hash != config->scene_hash;
        return EXIT_OK;
    }
    TRY(branch_saved_world(simulation, path, label.scene_hash));
    /* With --runs the batch reports the error, since it can name the cell at fault. */
    return options->runs ? EXIT_OK
                         : check_status(simulation->branch_error.status, &simulation->branch_error);
}

/* Converts the scene's duration to a frame at the world's step rate, since a restored world's
 * rate may differ from the scene's. */
static int64_t scene_end_frame(const Simulation *simulation) {
    return sward_world_frame_at(simulation->world, sward_scene_duration(simulation->scene));
}

static int64_t resolve_last_frame(const Simulation *simulation) {
    const sward_trace_desc *config = &simulation->config;
    if (config->last_frame >= 0)
        return config->last_frame;
    if (config->until == SWARD_UNTIL_FIRE_OUT)
        return INT64_MAX;
    return simulation->replay ? sward_replay_end(simulation->replay).frame
                              : scene_end_frame(simulation);
}

void simulation_print_warnings(const Simulation *simulation, const char *path) {
    const char *save = saved_world_path(simulation);
    if (!save) {
        sward_scene_warnings(simulation->scene, simulation->world, print_warning, (void *)path);
        return;
    }
    if (simulation->is_from_other_scene)
        print_stderr(
            "%s: warning: it was saved from another scene, seed or --set; the world comes "
            "from the save, and the scene file gives only the duration and the expectations",
            save);
    if (!simulation->config.branch && simulation->overrides.count > 0 &&
        (simulation->is_from_other_scene || !simulation->config.resume))
        print_stderr("%s: warning: --seed and --set do not change the world that it holds, "
                     "unless you add --branch",
                     save);
}

ExitStatus simulation_open(Simulation *simulation, const char *path, const Options *options,
                           const sward_trace_desc *recorded) {
    double started = monotonic_seconds();
    *simulation = (Simulation){0};
    resolve_config(simulation, options, recorded);
    sward_trace_desc *config = &simulation->config;

    sward_error error;
    TRY(check_status(load_scene(path, &simulation->overrides, &simulation->scene, &error), &error));
    config->scene_hash = sward_scene_hash(simulation->scene);
    if (config->inputs) {
        TRY(check_status(sward_replay_load_in(options->storage, config->inputs, NULL,
                                              &simulation->replay, &error),
                         &error));
        config->inputs_hash = sward_replay_hash(simulation->replay);
    }
    TRY(start_world(simulation, path, options));
    simulation->load_seconds = monotonic_seconds() - started;
    if (!is_capturing_stderr())
        simulation_print_warnings(simulation, path);

    simulation->first_frame = sward_world_frame(simulation->world);
    simulation->last_frame = resolve_last_frame(simulation);
    if (simulation->first_frame > simulation->last_frame)
        return FAIL(EXIT_BAD_INPUT,
                    "%s: starts at frame %" PRId64 ", after the last frame, %" PRId64
                    "; ask for a later frame",
                    config->resume ? config->resume : config->inputs, simulation->first_frame,
                    simulation->last_frame);
    return EXIT_OK;
}

void simulation_close(Simulation *simulation) {
    sward_world_destroy(simulation->world);
    sward_replay_destroy(simulation->replay);
    sward_scene_destroy(simulation->scene);
    string_list_free(&simulation->overrides);
    expectations_free(&simulation->expectations);
    if (simulation->defers_signals)
        defer_signals(false);
}

bool simulation_is_finished(const Simulation *simulation) {
    int64_t frame = sward_world_frame(simulation->world);
    if (frame >= simulation->last_frame || simulation->config.until != SWARD_UNTIL_FIRE_OUT)
        return frame >= simulation->last_frame;
    if (simulation->replay && frame < sward_replay_end(simulation->replay).frame)
        return false;

    /* If only a permanent flame remains, the run stops at the scene's duration. */
    sward_fire_outlook outlook = sward_world_fire_outlook(simulation->world);
    return outlook == SWARD_FIRE_OUT ||
           (outlook == SWARD_FIRE_POSSIBLE && frame >= scene_end_frame(simulation));
}

bool simulation_is_output_frame(const Simulation *simulation, int64_t interval) {
    return sward_world_frame(simulation->world) % interval == 0 ||
           simulation_is_finished(simulation);
}

int64_t simulation_output_frame_count(const Simulation *simulation, int64_t interval) {
    int64_t first = simulation->first_frame;
    int64_t last =
        simulation->config.until == SWARD_UNTIL_DURATION ? simulation->last_frame : first;
    return last / interval - first / interval + (first % interval == 0) + (last % interval != 0);
}

void simulation_hash_frame(Simulation *simulation) {
    bool already_hashed = simulation->run_hash != 0 &&
                          sward_world_frame(simulation->world) == simulation->first_frame;
    if (!already_hashed)
        simulation->run_hash =
            sward_run_hash(simulation->run_hash, sward_world_hash(simulation->world));
}

ExitStatus simulation_open_recorder(const Simulation *simulation, const char *path,
                                    sward_recorder **recorder) {
    sward_trace_desc config = simulation->config;
    char *log_path = relative_path(path, config.inputs),
         *save_path = relative_path(path, config.resume);
    config.inputs = log_path;
    config.resume = save_path;
    sward_error error;
    sward_status status = sward_recorder_open(path, &config, simulation->world, recorder, &error);
    free(log_path);
    free(save_path);
    return check_status(status, &error);
}

ExitStatus simulation_apply_inputs(Simulation *simulation) {
    if (!simulation->replay)
        return EXIT_OK;
    sward_error error;
    sward_status status = sward_replay_apply(simulation->replay, simulation->world, &error);
    if (status != SWARD_BAD_INPUT || !simulation->revised_since_log)
        return check_status(status, &error);
    if (!simulation->has_skipped_call)
        print_stderr("warning: %s; the %s model has been revised since the log was written, so "
                     "calls that no longer apply are skipped",
                     error.message, simulation->revised_since_log);
    simulation->has_skipped_call = true;
    return EXIT_OK;
}

static ExitStatus step_world(Simulation *simulation) {
    sward_error error;
    TRY(simulation_apply_inputs(simulation));
    return check_status(sward_world_step(simulation->world, &error), &error);
}

/* Takes a step, records its hash and restores the earlier state. It uses the buffer `save`, or a
 * checkpoint if that is NULL. */
static ExitStatus step_and_roll_back(Simulation *simulation, void *save, size_t size) {
    sward_world *world = simulation->world;
    sward_error error;
    TRY(check_status(save ? sward_save(world, NULL, save, size, &error)
                          : sward_checkpoint_take(world, 0, &error),
                     &error));
    TRY(step_world(simulation));
    simulation->pre_rollback_hash = sward_world_hash(world);
    return check_status(save ? sward_restore(world, save, size, NULL, &error)
                             : sward_checkpoint_restore(world, 0, &error),
                        &error);
}

/* Implements --rollback by taking the next step and undoing it. The caller then repeats the
 * step, which must give the same hash. */
static ExitStatus exercise_rollback(Simulation *simulation) {
    bool use_save = sward_world_frame(simulation->world) % ROLLBACK_SAVE_INTERVAL == 1;
    size_t size = use_save ? sward_save_size(simulation->world) : 0;
    void *save = use_save ? xrealloc(NULL, size) : NULL;
    ExitStatus outcome = step_and_roll_back(simulation, save, size);
    free(save);
    return outcome;
}

/* Returns true if --frames ends the run here, before the point where it would otherwise end. */
static bool is_stopped_early(const Simulation *simulation) {
    int64_t frame = sward_world_frame(simulation->world);
    if (frame != simulation->config.last_frame)
        return false;
    if (simulation->config.until == SWARD_UNTIL_FIRE_OUT)
        return sward_world_fire_outlook(simulation->world) > SWARD_FIRE_POSSIBLE;
    return frame < (simulation->replay ? sward_replay_end(simulation->replay).frame
                                       : scene_end_frame(simulation));
}

static ExitStatus visit_frame(Simulation *simulation, FrameVisitor *visit, void *context) {
    RunPhase phase = !simulation_is_finished(simulation) ? PHASE_RUNNING
                     : is_stopped_early(simulation)      ? PHASE_STOPPED_EARLY
                                                         : PHASE_FINISHED;
    check_expectations(&simulation->expectations, simulation->scene, simulation->world, phase);
    note_revised_models(simulation);
    return visit(simulation, context);
}

ExitStatus simulation_run(Simulation *simulation, const Options *options, FrameVisitor *visit,
                          void *context) {
    defer_signals(simulation->defers_signals = true);
    bool shows_progress = !is_capturing_stderr();
    if (shows_progress)
        progress_start(!has_option(options, OPTION_QUIET));
    TRY(visit_frame(simulation, visit, context));
    while (!simulation_is_finished(simulation) && !is_interrupted()) {
        if (has_option(options, OPTION_ROLLBACK))
            TRY(exercise_rollback(simulation));
        double started = monotonic_seconds();
        TRY(step_world(simulation));
        simulation->step_seconds += monotonic_seconds() - started;
        TRY(visit_frame(simulation, visit, context));
        if (shows_progress)
            progress_update("frame", sward_world_frame(simulation->world) - simulation->first_frame,
                            simulation->last_frame -
                                (simulation->last_frame < INT64_MAX ? simulation->first_frame : 0));
    }
    if (shows_progress)
        progress_clear();
    if (is_interrupted())
        return FAIL(EXIT_INTERRUPTED, "interrupted at frame %" PRId64,
                    sward_world_frame(simulation->world));
    return EXIT_OK;
}
