/* Loads a scene and steps its world, as the command-line options direct. */
#ifndef SWARD_CLI_SIMULATION_SIMULATION_H
#define SWARD_CLI_SIMULATION_SIMULATION_H

#include "options/options.h"
#include "simulation/expectations.h"

typedef struct Simulation {
    sward_scene *scene;
    sward_world *world;
    sward_replay *replay;    /* NULL without an input log */
    StringList overrides;    /* owns the strings that `config` points to */
    sward_trace_desc config; /* the inputs that define this run, as a trace records them */
    int64_t first_frame;
    int64_t last_frame;         /* INT64_MAX if the run lasts until the fire is out */
    uint64_t run_hash;          /* accumulated by simulation_hash_frame() */
    uint64_t pre_rollback_hash; /* with --rollback, this frame's hash on the first attempt */

    /* The first model in use that has been revised since the log or the save was written. */
    const char *revised_since_log, *revised_since_save;
    bool has_skipped_call; /* a logged call was refused, which such a revision explains */

    /* These describe a world that came from a save. */
    bool is_from_other_scene; /* the save's scene is not this one, with any of the overrides */
    bool is_branched;         /* --seed and --set have been applied to it */
    sward_error branch_error; /* why they cannot be, unless its status is SWARD_OK */

    bool defers_signals;
    Expectations expectations;
    double load_seconds, step_seconds;
} Simulation;

/* A callback for the first frame and every later one. Any status but EXIT_OK ends the run. */
typedef ExitStatus FrameVisitor(Simulation *simulation, void *context);

/* Loads a scene with the given overrides, and with PNG files enabled. */
sward_status load_scene(const char *path, const StringList *overrides, sward_scene **scene,
                        sward_error *error);

/* Loads the scene at `path` and creates its world. If `recorded` is not NULL, it supplies the
 * inputs stored in a trace, and the options are applied on top of them. Call simulation_close()
 * even if this fails. */
ExitStatus simulation_open(Simulation *simulation, const char *path, const Options *options,
                           const sward_trace_desc *recorded);
void simulation_close(Simulation *simulation);

/* Prints the warnings about the scene, or about the save that the world has come from instead.
 * simulation_open() does this itself, except while messages are being captured. */
void simulation_print_warnings(const Simulation *simulation, const char *path);

/* Sets `revised_since_log` and `revised_since_save`, once the world uses such a model. */
void simulation_note_revised_models(Simulation *simulation);

/* Converts the scene's duration to a frame at the world's step rate, since a restored world's
 * rate may differ from the scene's. */
int64_t simulation_scene_end_frame(const Simulation *simulation);

bool simulation_is_finished(const Simulation *simulation);

/* Returns true if the current frame is a multiple of `interval` or is the last one. */
bool simulation_is_output_frame(const Simulation *simulation, int64_t interval);

/* Returns how many output frames the run will have. With --until the end is unknown, so only the
 * first frame is counted. */
int64_t simulation_output_frame_count(const Simulation *simulation, int64_t interval);

/* Adds the current frame to `run_hash`. A resumed run's first frame is skipped, because the hash
 * in its save already covers it. */
void simulation_hash_frame(Simulation *simulation);

/* Starts a trace at `path`. The paths of the input log and the save are stored relative to it. */
ExitStatus simulation_open_recorder(const Simulation *simulation, const char *path,
                                    sward_recorder **recorder);

/* Repeats the input log's calls of the current frame. If a revised model has changed the run, a
 * call that the world refuses is skipped, with a warning for the first. */
ExitStatus simulation_apply_inputs(Simulation *simulation);

/* Steps the world to the last frame, checking expectations and calling `visit` on every frame.
 * Signals stay deferred until simulation_close(). */
ExitStatus simulation_run(Simulation *simulation, const Options *options, FrameVisitor *visit,
                          void *context);

#endif
