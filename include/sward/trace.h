/* Golden traces: a hash a table for every frame of a run. docs/formats.md describes the file. */
#ifndef SWARD_TRACE_H
#define SWARD_TRACE_H

#include "world.h"

/* What ends a run, besides its last frame. */
typedef enum sward_until {
    SWARD_UNTIL_DURATION = 0,
    SWARD_UNTIL_FIRE_OUT = 1
} sward_until;

/* What a run was made from, which is what it takes to run it again. */
typedef struct sward_trace_desc {
    size_t struct_size;
    uint64_t scene_hash;
    sward_until until;
    const char *const *overrides; /* as given to sward_scene_load */
    size_t override_count;
    int64_t last_frame; /* if it was asked for; -1 if the scene decided */

    /* An input log and a save to start from, or NULL. A relative path starts at the trace's folder.
     */
    const char *inputs, *resume;
    uint64_t inputs_hash; /* from sward_replay_hash */
} sward_trace_desc;

SWARD_DEFAULTS(trace)

typedef struct sward_recorder sward_recorder;

/* Starts a trace. Nothing appears at `path` before sward_recorder_finish. */
SWARD_API sward_status sward_recorder_open(const char *path, const sward_trace_desc *desc,
                                           const sward_world *world, sward_recorder **recorder,
                                           sward_error *error);

/* Call for the first frame and after every step. */
SWARD_API sward_status sward_recorder_add(sward_recorder *recorder, sward_world *world,
                                          sward_error *error);

/* Both free the recorder, whatever happens. sward_recorder_discard accepts NULL. */
SWARD_API sward_status sward_recorder_finish(sward_recorder *recorder, const sward_world *world,
                                             sward_error *error);
SWARD_API void sward_recorder_discard(sward_recorder *recorder);

typedef struct sward_trace sward_trace;

/* Reads and checks a whole trace. `allocator` may be NULL. */
SWARD_API sward_status sward_trace_load(const char *path, const sward_allocator *allocator,
                                        sward_trace **trace, sward_error *error);

/* Accepts NULL. */
SWARD_API void sward_trace_destroy(sward_trace *trace);

/* Lives as long as the trace. */
SWARD_API const sward_trace_desc *sward_trace_inputs(const sward_trace *trace);

SWARD_API int64_t sward_trace_first_frame(const sward_trace *trace);
SWARD_API int64_t sward_trace_last_frame(const sward_trace *trace);

/* The summary at its last frame, and the tables that it covers. Call each with index 0, 1, ...
 * until it returns false, or NULL. The names live as long as the trace. */
SWARD_API bool sward_trace_metric(const sward_trace *trace, size_t index, sward_metric *metric);
SWARD_API const char *sward_trace_table(const sward_trace *trace, size_t index);

/* 0 if the table had no rows, or the trace has no such frame or table. */
SWARD_API uint64_t sward_trace_hash(const sward_trace *trace, int64_t frame, const char *table);

/* Whether the world's present frame is the recorded one, in the columns that the trace covers. If
 * not, `tables` gets the names of those that differ, cut to `size` bytes. */
SWARD_API bool sward_trace_matches(const sward_trace *trace, sward_world *world, char *tables,
                                   size_t size);

/* The name of a system whose model has been corrected since the trace was recorded, or NULL. */
SWARD_API const char *sward_trace_revised_model(const sward_trace *trace);

#endif
