/* Recording and replaying input logs. An input log holds every call with which a host changed a
 * world, and the frame of each, so that the run can be reproduced exactly. */
#ifndef SWARD_INPUTS_H
#define SWARD_INPUTS_H

#include "storage.h"

/* The state from which a log is replayed. */
typedef enum sward_log_start {
    /* The log starts from a scene, which a replay needs too. The world must be as the scene made
     * it, apart from any steps that it has taken. */
    SWARD_LOG_FROM_SCENE = 0,
    /* The log begins with a save of the world, so it can start from any state. */
    SWARD_LOG_FROM_STATE = 1
} sward_log_start;

/* Starts logging, in memory, every call that changes the world. Any earlier log is discarded.
 *
 * Restoring a checkpoint rewinds the log to the same point. Restoring a save, or a checkpoint that
 * was taken before the log began, starts a new log from the restored state. */
SWARD_API sward_status sward_inputs_start(sward_world *world, sward_log_start start,
                                          sward_error *error);

/* Writes the log so far to a file, and goes on logging. The call fails if no log has been started,
 * or if the log has lost a call for lack of memory. */
SWARD_API sward_status sward_inputs_write(sward_world *world, const char *path, sward_error *error);

/* The same, to `storage`, or to the disk if that is NULL. */
SWARD_API sward_status sward_inputs_write_in(sward_world *world, sward_storage *storage,
                                             const char *path, sward_error *error);

/* Stops logging, and discards the log. */
SWARD_API void sward_inputs_stop(sward_world *world);

/* A log that has been loaded for replay. It is immutable, so any number of worlds may replay it at
 * once, on any threads. */
typedef struct sward_replay sward_replay;

/* Loads a log from a file. Free `*replay` with sward_replay_destroy. `allocator` may be NULL. */
SWARD_API sward_status sward_replay_load(const char *path, const sward_allocator *allocator,
                                         sward_replay **replay, sward_error *error);

/* The same, from `storage`, or from the disk if that is NULL. */
SWARD_API sward_status sward_replay_load_in(const sward_storage *storage, const char *path,
                                            const sward_allocator *allocator, sward_replay **replay,
                                            sward_error *error);

/* Frees a loaded log. `replay` may be NULL. */
SWARD_API void sward_replay_destroy(sward_replay *replay);

/* Returns whether the log starts from a scene or from a save of its own. */
SWARD_API sward_log_start sward_replay_origin(const sward_replay *replay);

/* Prepares a world for replay by restoring the save that the log begins with. It does nothing for a
 * log that starts from a scene. */
SWARD_API sward_status sward_replay_begin(const sward_replay *replay, sward_world *world,
                                          sward_error *error);

/* Repeats the calls that were logged in the world's current frame. Call it once before each step.
 * If the world refuses one of the calls, the others still take effect, and the error is that of the
 * first. */
SWARD_API sward_status sward_replay_apply(const sward_replay *replay, sward_world *world,
                                          sward_error *error);

/* Returns the name of a system (see sward_model) that `world` now uses, and that has been revised
 * since the log was written, or NULL if there is none. The replay may then differ from the recorded
 * run, and a logged call may be refused, such as one that names a projectile that is gone. */
SWARD_API const char *sward_replay_revised_model(const sward_replay *replay,
                                                 const sward_world *world);

/* A point in the recorded run, against which a replay can be checked. */
typedef struct sward_log_mark {
    int64_t frame;
    uint64_t hash; /* What sward_world_hash returned at that point. */
} sward_log_mark;

/* Returns the frame and the hash of the recorded world when logging started. */
SWARD_API sward_log_mark sward_replay_start(const sward_replay *replay);

/* Returns the frame and the hash of the recorded world when the log was written. */
SWARD_API sward_log_mark sward_replay_end(const sward_replay *replay);

/* Returns a hash of the whole log file, by which a trace identifies its log (see trace.h). */
SWARD_API uint64_t sward_replay_hash(const sward_replay *replay);

#endif
