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

/* What one block remembers of the forces. */
typedef struct Memories {
    float *countdown, *held_x, *held_z, *held_weight;
} Memories;

typedef struct Pull {
    Lanes x, z, weight;
} Pull;

ALWAYS_INLINE Pull pull_at(const Pulls *pulls, size_t row) {
    return (Pull){load(pulls->x + row), load(pulls->z + row), load(pulls->weight + row)};
}

/* The countdown runs through the steps that a plant is held, and then those that it restores in. */
ALWAYS_INLINE Pull held_at(const Species *species, Memories memories, size_t offset,
                           Lanes countdown) {
    Bits is_held = MASK(countdown > species->restoring_steps);
    return (Pull){keep(is_held, load(memories.held_x + offset)),
                  keep(is_held, load(memories.held_z + offset)),
                  keep(is_held, load(memories.held_weight + offset))};
}

/* A press as hard as the one that holds a plant takes over, and starts the count again. */
ALWAYS_INLINE Pull hold(const Species *species, Memories memories, size_t offset, Pull press,
                        Lanes *countdown) {
    Pull held = held_at(species, memories, offset, *countdown);
    Bits takes_over = MASK(press.weight > 0.0f) & MASK(press.weight >= held.weight);
    held = (Pull){choose(takes_over, press.x, held.x), choose(takes_over, press.z, held.z),
                  choose(takes_over, press.weight, held.weight)};
    *countdown =
        choose(takes_over, splat(species->restoring_steps + species->held_steps + 1), *countdown);
    store(memories.held_x + offset, held.x);
    store(memories.held_z + offset, held.z);
    store(memories.held_weight + offset, held.weight);
    return held;
}

/* Moves the targets from the wind's lean to the weighted average of all that are asked for. */
ALWAYS_INLINE Bits blend(Work *work, const Species *species, size_t row, Pull pull) {
    Lanes share = 1.0f / (1.0f + pull.weight);
    Bits is_pulled = MASK(pull.weight > 0.0f);
    Lanes x = load(work->target_x + row), z = load(work->target_z + row);
    store(work->target_x + row, choose(is_pulled, (x + species->full_lean * pull.x) * share, x));
    store(work->target_z + row, choose(is_pulled, (z + species->full_lean * pull.z) * share, z));
    return is_pulled;
}

/* What acts on a block. The common mixes are compiled each by itself, without branches. */
enum {
    PRESSED = 1,
    PUSHED = 2,
    HOLDS = 4
};

typedef struct States {
    RowSet bending, stirred;
} States;

ALWAYS_INLINE States pull_block(Work *work, const Species *species, Memories memories, size_t block,
                                unsigned mix) {
    States states = {0, 0};
    WHOLE_BLOCK (row, block) {
        Lanes countdown = lanes_max(load(memories.countdown + row_offset) - 1.0f, splat(0));
        Pull pull = mix & PRESSED ? pull_at(&work->pressed, row) : (Pull){.weight = splat(0)};
        if (mix & HOLDS)
            pull = mix & PRESSED ? hold(species, memories, row_offset, pull, &countdown)
                                 : held_at(species, memories, row_offset, countdown);
        if (mix & PUSHED) {
            Pull push = pull_at(&work->pushed, row);
            pull = (Pull){push.x + pull.x, push.z + pull.z, push.weight + pull.weight};
        }
        if (mix) {
            Bits is_bending = blend(work, species, row, pull);
            countdown = lanes_max(countdown, keep(is_bending, splat(species->restoring_steps + 1)));
            states.bending |= rows_of(is_bending, row_offset);
        }
        store(memories.countdown + row_offset, countdown);
        states.stirred |= rows_of(MASK(countdown > 0.0f), row_offset);
    }
    return states;
}

/* Byte i of the result is bit i of the lowest eight. */
static inline uint64_t bytes_of_bits(uint32_t bits) {
    uint64_t each = ((bits & 0xff) * 0x0101010101010101u) & 0x8040201008040201u;
    return (each + 0x7f7f7f7f7f7f7f7fu) >> 7 & 0x0101010101010101u;
}

ALWAYS_INLINE void record_states(Work *work, size_t block, States states, float *countdown) {
    const BlockRows *blocks = &work->step->plants->blocks;
    Chunk *chunk = work->chunk;
    size_t at = chunk->first_block + block;
    RowSet standing = block_rows(chunk, block) & ~blocks->broken[at];
    RowSet bending = states.bending & standing, restoring = states.stirred & ~bending & standing;
    RowSet changed =
        ((bending ^ blocks->bending[at]) | (restoring ^ blocks->restoring[at])) & standing;
    blocks->bending[at] = bending;
    blocks->restoring[at] = restoring;
    chunk->restated |= changed != 0;
    chunk->holding |= (BlockSet)(bending != 0) << block;
    chunk->stirred |= (BlockSet)((bending | restoring) != 0) << block;

    uint8_t *state = work->step->plants->rows.state + chunk->first + block * BLOCK_ROWS;
    if (standing == UINT32_MAX) {
        for (size_t offset = 0; offset < BLOCK_ROWS; offset += 8) {
            uint64_t eight = bytes_of_bits(bending >> offset) * SWARD_BENDING +
                             bytes_of_bits(restoring >> offset) * SWARD_RESTORING;
            memcpy(state + offset, &eight, sizeof eight);
        }
        return;
    }
    EACH_BIT (offset, changed)
        state[offset] = (uint8_t)((bending >> offset & 1) * SWARD_BENDING +
                                  (restoring >> offset & 1) * SWARD_RESTORING);
    EACH_BIT (offset, blocks->broken[at])
        countdown[offset] = 0;
}

ALWAYS_INLINE Memories memories_of(const Work *work, size_t block) {
    const PlantRows *rows = &work->step->plants->rows;
    size_t first = work->chunk->first + block * BLOCK_ROWS;
    return (Memories){rows->countdown + first, rows->held_x + first, rows->held_z + first,
                      rows->held_weight + first};
}

ALWAYS_INLINE void update_blocks(Work *work, BlockSet blocks, unsigned mix) {
    const Species species = work->species;
    EACH_BIT (block, blocks) {
        Memories memories = memories_of(work, block);
        record_states(work, block, pull_block(work, &species, memories, block, mix),
                      memories.countdown);
    }
}

static void copy_memories(Memories to, Memories from, size_t count) {
    memcpy(to.countdown, from.countdown, count * sizeof(float));
    memcpy(to.held_x, from.held_x, count * sizeof(float));
    memcpy(to.held_z, from.held_z, count * sizeof(float));
    memcpy(to.held_weight, from.held_weight, count * sizeof(float));
}

/* Any mix, and a block that ends early, whose following rows are another job's. */
static void update_with_care(Work *work, size_t block, unsigned mix) {
    float room[4][BLOCK_ROWS] = {{0}};
    Memories stored = memories_of(work, block), copy = {room[0], room[1], room[2], room[3]};
    size_t count = min_size(BLOCK_ROWS, work->chunk->count - block * BLOCK_ROWS);
    bool is_short = count < BLOCK_ROWS;
    if (is_short)
        copy_memories(copy, stored, count);
    Memories memories = is_short ? copy : stored;
    record_states(work, block, pull_block(work, &work->species, memories, block, mix),
                  memories.countdown);
    if (is_short)
        copy_memories(stored, copy, count);
}

void LANES_NAME(sward_stage_states)(Work *work) {
    Chunk *chunk = work->chunk;
    BlockSet pressed = work->pressed.blocks, pushed = work->pushed.blocks;
    BlockSet holds = work->species.held_steps > 0 ? pressed | chunk->holding : 0;
    BlockSet all = pressed | pushed | chunk->stirred;
    BlockSet plain = all & ~(pushed | short_block(chunk));
    chunk->holding = chunk->stirred = 0;
    chunk->pressed |= all != 0;

    update_blocks(work, plain & ~holds & ~pressed, 0);
    update_blocks(work, plain & ~holds & pressed, PRESSED);
    update_blocks(work, plain & holds & ~pressed, HOLDS);
    update_blocks(work, plain & holds & pressed, HOLDS | PRESSED);
    EACH_BIT (block, all & ~plain)
        update_with_care(work, block,
                         (pressed >> block & 1) * PRESSED + (pushed >> block & 1) * PUSHED +
                             (holds >> block & 1) * HOLDS);
}
