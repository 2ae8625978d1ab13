#include "fuzz.h"

FUZZ_TARGET {
    try_scene_text(data, size);
    return 0;
}
