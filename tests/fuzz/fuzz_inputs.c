#include "fuzz.h"

#include <stdlib.h>

#define FRAMES 6

FUZZ_TARGET {
    uint8_t *log = copy_with_valid_checksum(data, size);
    write_input_file("input", log, size);
    free(log);
    sward_error error;
    sward_replay *replay;
    if (!check_result(sward_replay_load("input", &limited_allocator, &replay, &error), &error))
        return 0;
    sward_world *world = create_empty_world();
    bool ok = check_result(sward_replay_begin(replay, world, &error), &error);
    for (int frame = 0; frame < FRAMES && ok; frame++)
        ok = check_result(sward_replay_apply(replay, world, &error), &error) &&
             check_result(sward_world_step(world, &error), &error);
    if (ok)
        check_step_and_round_trip(world);
    sward_world_destroy(world);
    sward_replay_destroy(replay);
    return 0;
}
