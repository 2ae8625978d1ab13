#include "fuzz.h"

#include <stdlib.h>

FUZZ_TARGET {
    uint8_t *save = copy_with_valid_checksum(data, size);
    sward_world *world = create_empty_world();
    sward_error error;
    if (check_result(sward_restore(world, save, size, NULL, &error), &error))
        check_step_and_round_trip(world);
    sward_world_destroy(world);
    free(save);
    return 0;
}
