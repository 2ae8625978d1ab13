/* Recording and checking golden traces. A trace holds a hash of each table in every frame of a run,
 * so a later run can find the first frame and table in which it differs. docs/formats.md describes
 * the file. */
#ifndef SWARD_TRACE_H
#define SWARD_TRACE_H

#include "storage.h"
#include "world.h"

/* The condition that ends a run. */
typedef enum sward_until {
    SWARD_UNTIL_DURATION = 0, /* The run ends at its last frame. */
    SWARD_UNTIL_FIRE_OUT = 1  /* The run ends when the fire is out, whatever the duration. */
} sward_until;

/* How a run was set up. A trace stores this so that the run can be repeated. */
typedef struct sward_trace_desc {
    size_t struct_size;
    uint64_t scene_hash; /* The result of sward_scene_hash. */
    sward_until until;
    const char *const *overrides; /* The overrides that were passed to sward_scene_load. */
    size_t override_count;
    int64_t last_frame; /* The last frame if one was requested, or -1 for the scene's duration. */

    /* A relative path in these two is relative to the trace's folder. */
    const char *inputs; /* The path of the input log that the run replayed, or NULL. */
    const char *resume; /* The path of the save that the run started from, or NULL. */

    uint64_t inputs_hash; /* The result of sward_replay_hash for the input log. */

    /* The overrides were applied to a saved world, by sward_scene_branch. */
    bool branch;
} sward_trace_desc;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_trace_init(sward_trace_desc *desc, size_t struct_size);
static inline sward_trace_desc sward_trace_defaults(void) {
    sward_trace_desc desc;
    sward_trace_init(&desc, sizeof desc);
    return desc;
}

/* A trace that is being written. */
typedef struct sward_recorder sward_recorder;

/* Starts a trace at the world's current frame. Nothing appears at `path` until
 * sward_recorder_finish. Free `*recorder` with that call or with sward_recorder_discard. */
SWARD_API sward_status sward_recorder_open(const char *path, const sward_trace_desc *desc,
                                           const sward_world *world, sward_recorder **recorder,
                                           sward_error *error);

/* The same, to `storage`, or to the disk if that is NULL. */
SWARD_API sward_status sward_recorder_open_in(sward_storage *storage, const char *path,
                                              const sward_trace_desc *desc,
                                              const sward_world *world, sward_recorder **recorder,
                                              sward_error *error);

/* Records the hashes of the current frame. Call it for the first frame and after every step; it
 * fails if a frame is skipped or repeated. */
SWARD_API sward_status sward_recorder_add(sward_recorder *recorder, sward_world *world,
                                          sward_error *error);

/* Writes the world's final statistics and completes the file. It frees the recorder even if it
 * fails, as it does when no frame has been recorded. */
SWARD_API sward_status sward_recorder_finish(sward_recorder *recorder, const sward_world *world,
                                             sward_error *error);

/* Frees the recorder without creating the file. `recorder` may be NULL. */
SWARD_API void sward_recorder_discard(sward_recorder *recorder);

/* A trace that has been loaded from a file. */
typedef struct sward_trace sward_trace;

/* Loads a whole trace, and checks that it is not damaged. Free `*trace` with sward_trace_destroy.
 * `allocator` may be NULL. */
SWARD_API sward_status sward_trace_load(const char *path, const sward_allocator *allocator,
                                        sward_trace **trace, sward_error *error);

/* The same, from `storage`, or from the disk if that is NULL. */
SWARD_API sward_status sward_trace_load_in(const sward_storage *storage, const char *path,
                                           const sward_allocator *allocator, sward_trace **trace,
                                           sward_error *error);

/* Frees a loaded trace. `trace` may be NULL. */
SWARD_API void sward_trace_destroy(sward_trace *trace);

/* Returns how the recorded run was set up. The trace owns the description. */
SWARD_API const sward_trace_desc *sward_trace_inputs(const sward_trace *trace);

/* These return the seed and the rate of the recorded world. */
SWARD_API uint64_t sward_trace_seed(const sward_trace *trace);
SWARD_API int32_t sward_trace_rate(const sward_trace *trace);

/* Returns the first recorded frame, which need not be 0 if the run began from a save or a log. */
SWARD_API int64_t sward_trace_first_frame(const sward_trace *trace);

/* Returns the last recorded frame. */
SWARD_API int64_t sward_trace_last_frame(const sward_trace *trace);

/* Lists the world's statistics at the last recorded frame. Call it with index 0, 1, ... until it
 * returns false. The trace owns the names. */
SWARD_API bool sward_trace_metric(const sward_trace *trace, size_t index, sward_metric *metric);

/* Lists the names of the tables that the trace covers. Call it with index 0, 1, ... until it
 * returns NULL. The trace owns the names. */
SWARD_API const char *sward_trace_table(const sward_trace *trace, size_t index);

/* Returns the recorded hash of one table in one frame. Returns 0 if the table had no rows, or if
 * the trace has no such frame or table. */
SWARD_API uint64_t sward_trace_hash(const sward_trace *trace, int64_t frame, const char *table);

/* Returns whether the world's current frame matches the recorded one, in the columns that the trace
 * covers. A frame that the trace does not have never matches. The buffer `tables`, of `size` bytes,
 * gets the names of the tables that differ, separated by commas and truncated to fit. */
SWARD_API bool sward_trace_matches(const sward_trace *trace, sward_world *world, char *tables,
                                   size_t size);

/* Returns the name of a system that the recorded run used, and whose revision (see sward_model)
 * differs from the one in the trace, or NULL if there is none. A revised system may explain why a
 * trace no longer matches. */
SWARD_API const char *sward_trace_revised_model(const sward_trace *trace);

/* Call this at the first frame that does not match. Returns the name of a revised system that can
 * have caused the mismatch, or NULL if there is none. For example, a revision of bodies explains
 * nothing in a world that has had no bodies yet. */
SWARD_API const char *sward_trace_mismatch_model(const sward_trace *trace, sward_world *world);

#endif
