/* Input logs: the calls with which a host changed a world, to be played again. */
#ifndef SWARD_INPUTS_H
#define SWARD_INPUTS_H

#include "host.h"

typedef enum sward_log_start {
    SWARD_LOG_FROM_SCENE = 0, /* the world is as its scene made it, but for steps */
    SWARD_LOG_FROM_STATE = 1  /* any world: the log begins with a save */
} sward_log_start;

/* From here on, each call that changes the world is kept in memory. Going back to a checkpoint
 * takes the log back with it. Restoring a save, or a checkpoint from before the log, starts it
 * afresh from that state. */
SWARD_API sward_status sward_inputs_start(sward_world *world, sward_log_start start,
                                          sward_error *error);

/* Writes the log so far, which goes on. */
SWARD_API sward_status sward_inputs_write(sward_world *world, const char *path, sward_error *error);

SWARD_API void sward_inputs_stop(sward_world *world);

/* A log that has been read. It does not change, so any number of worlds may play it at once. */
typedef struct sward_replay sward_replay;

/* `allocator` may be NULL. */
SWARD_API sward_status sward_replay_load(const char *path, const sward_allocator *allocator,
                                         sward_replay **replay, sward_error *error);

/* Accepts NULL. */
SWARD_API void sward_replay_destroy(sward_replay *replay);

SWARD_API sward_log_start sward_replay_origin(const sward_replay *replay);

/* Restores the state that the log begins with, if it has one. */
SWARD_API sward_status sward_replay_begin(const sward_replay *replay, sward_world *world,
                                          sward_error *error);

/* Makes the calls that were made in the world's present frame. Call it before each step. If one is
 * refused, those before it have been made. */
SWARD_API sward_status sward_replay_apply(const sward_replay *replay, sward_world *world,
                                          sward_error *error);

/* A frame of the logged world, and what sward_world_hash gave then. */
typedef struct sward_log_mark {
    int64_t frame;
    uint64_t hash;
} sward_log_mark;

/* Before the first call, and after the last. */
SWARD_API sward_log_mark sward_replay_start(const sward_replay *replay);
SWARD_API sward_log_mark sward_replay_end(const sward_replay *replay);

/* Of the whole file. */
SWARD_API uint64_t sward_replay_hash(const sward_replay *replay);

#endif
