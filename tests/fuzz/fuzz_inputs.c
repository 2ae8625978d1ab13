#include "fuzz.h"

#include <stdlib.h>

#define FRAMES 6

FUZZ_TARGET {
    uint8_t *log = resealed(data, size);
    as_file("input", log, size);
    free(log);
    sward_error error;
    sward_replay *replay;
    if (!succeeds(sward_replay_load("input", &tight_allocator, &replay, &error), &error))
        return 0;
    sward_world *world = empty_world();
    bool is_sound = succeeds(sward_replay_begin(replay, world, &error), &error);
    for (int frame = 0; frame < FRAMES && is_sound; frame++)
        is_sound = succeeds(sward_replay_apply(replay, world, &error), &error) &&
                   succeeds(sward_world_step(world, &error), &error);
    if (is_sound)
        exercise(world);
    sward_world_destroy(world);
    sward_replay_destroy(replay);
    return 0;
}
