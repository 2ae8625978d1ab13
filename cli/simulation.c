#include "simulation.h"

#include "files.h"
#include "progress.h"

#include <inttypes.h>
#include <signal.h>

static volatile sig_atomic_t playing, interrupted;

/* Outside a run no file is half written, and a second signal means "now". */
static void note_interruption(int number) {
    signal(number, SIG_DFL);
    if (!playing)
        raise(number);
    interrupted = 1;
}

void catch_signals(void) {
    if (signal(SIGINT, note_interruption) == SIG_IGN)
        signal(SIGINT, SIG_IGN);
    signal(SIGTERM, note_interruption);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void defer_signals(void) {
    playing = 1;
}

bool is_interrupted(void) {
    return interrupted;
}

static sward_trace_desc gather_inputs(List *overrides, const Options *options,
                                      const sward_trace_desc *recorded) {
    sward_trace_desc inputs = recorded ? *recorded : sward_trace_defaults();
    for (size_t i = 0; i < inputs.override_count; i++)
        list_add_copy(overrides, inputs.overrides[i]);
    for (size_t i = 0; i < options->overrides.count; i++)
        list_add_copy(overrides, options->overrides.items[i]);
    inputs.overrides = (const char *const *)overrides->items;
    inputs.override_count = overrides->count;
    if (has(options, OPTION_UNTIL))
        inputs.until = SWARD_UNTIL_FIRE_OUT;
    if (has(options, OPTION_FRAMES | OPTION_FRAME))
        inputs.last_frame = options->frames;
    return inputs;
}

Exit simulation_open(Simulation *simulation, const char *path, const Options *options,
                     const sward_trace_desc *recorded) {
    double started = seconds_now();
    *simulation = (Simulation){0};
    sward_trace_desc *inputs = &simulation->inputs;
    *inputs = gather_inputs(&simulation->overrides, options, recorded);

    sward_error error;
    sward_scene_desc desc = sward_scene_defaults();
    desc.path = path;
    desc.overrides = inputs->overrides;
    desc.override_count = inputs->override_count;
    PROCEED(outcome_of(sward_scene_load(&desc, &simulation->scene, &error), &error));
    inputs->scene_hash = sward_scene_hash(simulation->scene);
    simulation->last_frame = inputs->last_frame >= 0 ? inputs->last_frame
                             : inputs->until == SWARD_UNTIL_FIRE_OUT
                                 ? INT64_MAX
                                 : sward_scene_last_frame(simulation->scene);

    sward_host_desc host = sward_host_defaults();
    host.threads = (int32_t)options->threads;
    host.simd = (sward_simd)options->simd;
    sward_status status =
        sward_scene_create_world(simulation->scene, &host, &simulation->world, &error);
    simulation->load_seconds = seconds_now() - started;
    return outcome_of(status, &error);
}

void simulation_close(Simulation *simulation) {
    sward_world_destroy(simulation->world);
    sward_scene_destroy(simulation->scene);
    list_free(&simulation->overrides);
    playing = 0;
}

bool simulation_is_over(const Simulation *simulation) {
    int64_t frame = sward_world_frame(simulation->world);
    if (frame >= simulation->last_frame || simulation->inputs.until != SWARD_UNTIL_FIRE_OUT)
        return frame >= simulation->last_frame;

    /* A flame that never ends is waited for only as long as the scene lasts. */
    sward_fire_outlook outlook = sward_world_fire_outlook(simulation->world);
    return outlook == SWARD_FIRE_OUT ||
           (outlook == SWARD_FIRE_POSSIBLE && frame >= sward_scene_last_frame(simulation->scene));
}

bool simulation_is_due(const Simulation *simulation, int64_t every) {
    return sward_world_frame(simulation->world) % every == 0 || simulation_is_over(simulation);
}

int64_t simulation_due_frames(const Simulation *simulation, int64_t every) {
    int64_t last = simulation->inputs.until == SWARD_UNTIL_DURATION ? simulation->last_frame : 0;
    return last / every + 1 + (last % every != 0);
}

char *simulation_picture_path(const Simulation *simulation, const Options *options) {
    bool is_sequence = has(options, OPTION_EVERY);
    if (is_sequence ? !simulation_is_due(simulation, options->every)
                    : !simulation_is_over(simulation))
        return NULL;
    return numbered_path(options->output, is_sequence ? 6 : 0,
                         sward_world_frame(simulation->world));
}

Exit simulation_play(Simulation *simulation, const Options *options, FrameVisitor *visit,
                     void *context) {
    defer_signals();
    progress_start(!has(options, OPTION_QUIET));
    PROCEED(visit(simulation, context));
    while (!simulation_is_over(simulation) && !interrupted) {
        sward_error error;
        double started = seconds_now();
        PROCEED(outcome_of(sward_world_step(simulation->world, &error), &error));
        simulation->step_seconds += seconds_now() - started;
        PROCEED(visit(simulation, context));
        progress_show("frame", sward_world_frame(simulation->world), simulation->last_frame);
    }
    progress_clear();
    if (interrupted)
        return COMPLAIN(EXIT_INTERRUPTED, "interrupted at frame %" PRId64,
                        sward_world_frame(simulation->world));
    return EXIT_OK;
}
