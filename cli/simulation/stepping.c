/* Steps an open simulation to its end. */
#include "console/messages.h"
#include "console/progress.h"
#include "files/paths.h"
#include "platform/clock.h"
#include "platform/signals.h"
#include "simulation/simulation.h"
#include "util/memory.h"

#include <inttypes.h>
#include <stdlib.h>

/* With --rollback, one frame in this many is rolled back through a save instead of a checkpoint. */
#define ROLLBACK_SAVE_INTERVAL 97

bool simulation_is_finished(const Simulation *simulation) {
    int64_t frame = sward_world_frame(simulation->world);
    if (frame >= simulation->last_frame || simulation->config.until != SWARD_UNTIL_FIRE_OUT)
        return frame >= simulation->last_frame;
    if (simulation->replay && frame < sward_replay_end(simulation->replay).frame)
        return false;

    /* If only a permanent flame remains, the run stops at the scene's duration. */
    sward_fire_outlook outlook = sward_world_fire_outlook(simulation->world);
    return outlook == SWARD_FIRE_OUT ||
           (outlook == SWARD_FIRE_POSSIBLE && frame >= simulation_scene_end_frame(simulation));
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
                                       : simulation_scene_end_frame(simulation));
}

static ExitStatus visit_frame(Simulation *simulation, FrameVisitor *visit, void *context) {
    RunPhase phase = !simulation_is_finished(simulation) ? PHASE_RUNNING
                     : is_stopped_early(simulation)      ? PHASE_STOPPED_EARLY
                                                         : PHASE_FINISHED;
    check_expectations(&simulation->expectations, simulation->scene, simulation->world, phase);
    simulation_note_revised_models(simulation);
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
