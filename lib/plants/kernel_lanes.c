/* The plant kernel. */
#include "plants/kernel.h"
#include "plants/sway.h"

/* The columns that a step changes, from some row on. */
typedef struct Motion {
    float *bend_x, *bend_z, *swing_x, *swing_z;
} Motion;

typedef struct Swaying {
    Species species;
    float heading_x, heading_z;
    bool settling;
    const float *next_x, *next_z; /* of the rows that come next, to be fetched meanwhile */
} Swaying;

ALWAYS_INLINE bool sway_rows(Swaying swaying, bool settling, Motion motion, const float *leans,
                             size_t count) {
    Bits moving = {0};
    for (size_t row = 0; row < count; row += WIDTH) {
        __builtin_prefetch(swaying.next_x + row);
        __builtin_prefetch(swaying.next_z + row);
        Lanes lean = load(leans + row);
        Lanes2 target = {swaying.heading_x * lean, swaying.heading_z * lean};
        Lanes2 bend = {load(motion.bend_x + row), load(motion.bend_z + row)};
        Lanes2 swing = {load(motion.swing_x + row), load(motion.swing_z + row)};
        moving |= sway(&swaying.species, settling, target, &bend, &swing);
        store(motion.bend_x + row, bend.x);
        store(motion.bend_z + row, bend.z);
        store(motion.swing_x + row, swing.x);
        store(motion.swing_z + row, swing.z);
    }
    return any(moving);
}

/* `count` is a multiple of WIDTH. Returns whether any plant may still be moving. */
static bool sway_in_wind(const Swaying *swaying, Motion motion, const float *leans, size_t count) {
    return swaying->settling ? sway_rows(*swaying, true, motion, leans, count)
                             : sway_rows(*swaying, false, motion, leans, count);
}

static Motion motion_from(const PlantRows *rows, size_t row) {
    return (Motion){rows->bend_x + row, rows->bend_z + row, rows->swing_x + row,
                    rows->swing_z + row};
}

static void copy_motion(Motion to, Motion from, size_t count) {
    memcpy(to.bend_x, from.bend_x, count * sizeof(float));
    memcpy(to.bend_z, from.bend_z, count * sizeof(float));
    memcpy(to.swing_x, from.swing_x, count * sizeof(float));
    memcpy(to.swing_z, from.swing_z, count * sizeof(float));
}

/* A loop of its own, since two short chains of arithmetic overlap better than one long one.
 * It touches no memory but the stack, so it also fetches half of what the next loop needs. */
static void lean_in_wind(float *factors, size_t count, Species species, float speed,
                         Motion motion) {
    float push = speed * species.compliance;
    for (size_t row = 0; row < count; row += WIDTH) {
        __builtin_prefetch(motion.bend_x + row);
        __builtin_prefetch(motion.swing_x + row);
        store(factors + row, wind_lean(&species, load(factors + row) * push));
    }
}

void LANES_NAME(sward_step_chunk)(const PlantStep *step, Chunk *chunk) {
    const PlantRows *rows = &step->plants->rows;
    const Species *species = chunk_species(step->plants, chunk);
    const Breeze *breeze = &step->wind->weather.breeze;
    Motion motion = motion_from(rows, chunk->first);

    _Alignas(64) float leans[CHUNK_ROWS + TABLE_SLACK];
    LANES_NAME(sward_expose_chunk)(leans, step, chunk);
    lean_in_wind(leans, chunk->count, *species, breeze->speed, motion);

    size_t next = min_size(chunk->first + chunk->count, rows->table.count - chunk->count);
    Swaying swaying = {*species,       breeze->x,
                       breeze->z,      is_settling(&species->spring, step->frame),
                       rows->x + next, rows->z + next};
    size_t ragged = chunk->count % WIDTH, whole = chunk->count - ragged;
    bool moving = sway_in_wind(&swaying, motion, leans, whole);

    /* The rows past the end are another chunk's, so the last few are stepped in a copy. */
    if (ragged > 0) {
        float spare[4][WIDTH] = {{0}};
        Motion copy = {spare[0], spare[1], spare[2], spare[3]};
        Motion last = motion_from(rows, chunk->first + whole);
        copy_motion(copy, last, ragged);
        moving |= sway_in_wind(&swaying, copy, leans + whole, WIDTH);
        copy_motion(last, copy, ragged);
    }
    chunk->at_rest = !moving;
}
