#include "fuzz.h"

#include <stdlib.h>

FUZZ_TARGET {
    uint8_t *save = resealed(data, size);
    sward_world *world = empty_world();
    sward_error error;
    if (succeeds(sward_restore(world, save, size, NULL, &error), &error))
        exercise(world);
    sward_world_destroy(world);
    free(save);
    return 0;
}
