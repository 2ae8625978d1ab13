/* The four states: pressing, staying down, springing back, and breaking. Each block keeps them as
 * sets of rows, and the `state` column is written only where a set changes. */
#include "plants/stages.h"

void LANES_NAME(sward_snap)(Work *work, size_t row, Bits mask, const Lanes2 *way) {
    const PlantRows *rows = &work->step->plants->rows;
    const BlockRows *blocks = &work->step->plants->blocks;
    Chunk *chunk = work->chunk;
    size_t block = row / BLOCK_ROWS, at = chunk->first_block + block;
    float way_x[WIDTH], way_z[WIDTH];
    store(way_x, way->x);
    store(way_z, way->z);

    EACH_BIT (offset, rows_of(mask, row) & block_rows(chunk, block) & ~blocks->broken[at]) {
        size_t plant = chunk->first + block * BLOCK_ROWS + offset;
        if (rows->fire[plant] == SWARD_BURNT)
            continue;
        rows->state[plant] = SWARD_BROKEN;
        rows->swing_x[plant] = way_x[offset % WIDTH];
        rows->swing_z[plant] = way_z[offset % WIDTH];
        blocks->broken[at] |= (RowSet)1 << offset;
        blocks->snapped[at] |= (RowSet)1 << offset;
        chunk->broken |= (BlockSet)1 << block;
        chunk->snapped |= (BlockSet)1 << block;
        chunk->restated = true;
    }
}

typedef struct Pull {
    Lanes x, z, weight;
} Pull;

ALWAYS_INLINE Pull pull_at(const Pulls *pulls, bool is_open, size_t row) {
    if (!is_open)
        return (Pull){splat(0), splat(0), splat(0)};
    return (Pull){load(pulls->x + row), load(pulls->z + row), load(pulls->weight + row)};
}

/* The countdown runs through the steps that a plant is held, and then those that it restores in.
 * A press as hard as the one that holds it takes over, and starts the count again. */
ALWAYS_INLINE Pull hold(const Work *work, size_t row, Pull press, bool is_pressed,
                        Lanes *countdown) {
    const PlantRows *rows = &work->step->plants->rows;
    const Species *species = &work->species;
    size_t plant = work->chunk->first + row, left = work->chunk->count - row;
    Bits is_held = MASK(*countdown > species->restoring_steps);
    Pull held = {keep(is_held, load_some(rows->held_x + plant, left)),
                 keep(is_held, load_some(rows->held_z + plant, left)),
                 keep(is_held, load_some(rows->held_weight + plant, left))};
    if (!is_pressed)
        return held;

    Bits takes_over = MASK(press.weight > 0.0f) & MASK(press.weight >= held.weight);
    held = (Pull){choose(takes_over, press.x, held.x), choose(takes_over, press.z, held.z),
                  choose(takes_over, press.weight, held.weight)};
    *countdown =
        choose(takes_over, splat(species->restoring_steps + species->held_steps + 1), *countdown);
    store_some(rows->held_x + plant, held.x, left);
    store_some(rows->held_z + plant, held.z, left);
    store_some(rows->held_weight + plant, held.weight, left);
    return held;
}

static void record_states(Work *work, size_t block, RowSet bending, RowSet stirred) {
    const BlockRows *blocks = &work->step->plants->blocks;
    Chunk *chunk = work->chunk;
    size_t at = chunk->first_block + block;
    RowSet standing = block_rows(chunk, block) & ~blocks->broken[at];
    RowSet restoring = stirred & ~bending & standing;
    bending &= standing;

    uint8_t *state = work->step->plants->rows.state + chunk->first + block * BLOCK_ROWS;
    RowSet changed =
        ((bending ^ blocks->bending[at]) | (restoring ^ blocks->restoring[at])) & standing;
    EACH_BIT (offset, changed)
        state[offset] = (uint8_t)((bending >> offset & 1) * SWARD_BENDING +
                                  (restoring >> offset & 1) * SWARD_RESTORING);
    chunk->restated |= changed != 0;
    blocks->bending[at] = bending;
    blocks->restoring[at] = restoring;
    chunk->stirred = (chunk->stirred & ~((BlockSet)1 << block)) |
                     (BlockSet)((bending | restoring) != 0) << block;
}

/* Adds the benders' pull to the shocks'. Returns whether anything pulls at all. */
static bool update_block(Work *work, size_t block) {
    const Chunk *chunk = work->chunk;
    const BlockRows *blocks = &work->step->plants->blocks;
    float *countdowns = work->step->plants->rows.countdown + chunk->first;
    bool is_pressed = work->pressed.blocks >> block & 1,
         is_pushed = work->pushed.blocks >> block & 1;
    bool may_be_held =
        work->species.held_steps > 0 && (is_pressed || blocks->bending[chunk->first_block + block]);
    RowSet broken = blocks->broken[chunk->first_block + block], bending = 0, stirred = 0;

    EACH_VECTOR (row, chunk, block) {
        Lanes countdown =
            lanes_max(load_some(countdowns + row, chunk->count - row) - 1.0f, splat(0));
        if (may_be_held || is_pressed || is_pushed) {
            Pull press = pull_at(&work->pressed, is_pressed, row),
                 push = pull_at(&work->pushed, is_pushed, row);
            if (may_be_held)
                press = hold(work, row, press, is_pressed, &countdown);
            store(work->pushed.x + row, push.x + press.x);
            store(work->pushed.z + row, push.z + press.z);
            store(work->pushed.weight + row, push.weight + press.weight);
            Bits is_bending = MASK(push.weight + press.weight > 0.0f);
            countdown =
                lanes_max(countdown, keep(is_bending, splat(work->species.restoring_steps + 1)));
            bending |= rows_of(is_bending, row);
        }
        if (broken)
            countdown = keep(~flagged_lanes(broken >> row % BLOCK_ROWS), countdown);
        store_some(countdowns + row, countdown, chunk->count - row);
        stirred |= rows_of(MASK(countdown > 0.0f), row);
    }
    record_states(work, block, bending, stirred);
    return bending != 0;
}

void LANES_NAME(sward_stage_states)(Work *work) {
    BlockSet pulled = 0;
    EACH_BIT (block, work->pressed.blocks | work->pushed.blocks | work->chunk->stirred)
        pulled |= (BlockSet)update_block(work, block) << block;
    work->pushed.blocks = pulled;
}
