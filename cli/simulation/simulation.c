/* Opens a simulation: loads its scene and its input log, and builds or restores its world. */
#include "simulation/simulation.h"

#include "console/messages.h"
#include "files/png_decoder.h"
#include "platform/clock.h"
#include "platform/signals.h"
#include "simulation/branching.h"

#include <inttypes.h>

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

void simulation_note_revised_models(Simulation *simulation) {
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
    simulation_note_revised_models(simulation);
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

int64_t simulation_scene_end_frame(const Simulation *simulation) {
    return sward_world_frame_at(simulation->world, sward_scene_duration(simulation->scene));
}

static int64_t resolve_last_frame(const Simulation *simulation) {
    const sward_trace_desc *config = &simulation->config;
    if (config->last_frame >= 0)
        return config->last_frame;
    if (config->until == SWARD_UNTIL_FIRE_OUT)
        return INT64_MAX;
    return simulation->replay ? sward_replay_end(simulation->replay).frame
                              : simulation_scene_end_frame(simulation);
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
