/* The plant kernel: the stages of a chunk's step, and the last of them, which moves the plants. */
#include "plants/stages.h"
#include "plants/sway.h"

/* The columns that move, from the chunk's first row. */
typedef struct Motion {
    float *bend_x, *bend_z, *swing_x, *swing_z;
} Motion;

typedef struct Pose {
    Lanes2 bend, swing;
} Pose;

ALWAYS_INLINE Pose load_pose(const Motion *motion, size_t row, size_t count) {
    return (Pose){
        {load_some(motion->bend_x + row, count), load_some(motion->bend_z + row, count)},
        {load_some(motion->swing_x + row, count), load_some(motion->swing_z + row, count)}};
}

ALWAYS_INLINE void store_pose(const Motion *motion, size_t row, size_t count, Pose pose) {
    store_some(motion->bend_x + row, pose.bend.x, count);
    store_some(motion->bend_z + row, pose.bend.z, count);
    store_some(motion->swing_x + row, pose.swing.x, count);
    store_some(motion->swing_z + row, pose.swing.z, count);
}

typedef struct Swaying {
    Motion motion;
    const float *leans; /* that the global wind asks for */
    float heading_x, heading_z;
    bool settling;
    const float *next_x, *next_z; /* of the chunk that comes next, to be fetched meanwhile */
} Swaying;

/* A loop of its own, since two short chains of arithmetic overlap better than one long one. It
 * touches no memory but the stack, so it also fetches half of what the next loop needs. */
static void lean_in_global_wind(const Work *work, Motion motion, float *leans) {
    const Species species = work->species;
    float push = work->step->wind->weather.breeze.speed * species.compliance;
    for (size_t row = 0, count = work->chunk->count; row < count; row += WIDTH) {
        __builtin_prefetch(motion.bend_x + row);
        __builtin_prefetch(motion.swing_x + row);
        store(leans + row, wind_lean(&species, load(work->exposure + row) * push));
    }
}

ALWAYS_INLINE Lanes2 global_target(const Swaying *swaying, size_t row) {
    __builtin_prefetch(swaying->next_x + row);
    __builtin_prefetch(swaying->next_z + row);
    Lanes lean = load(swaying->leans + row);
    return (Lanes2){swaying->heading_x * lean, swaying->heading_z * lean};
}

/* Where targets come from: the global wind alone, or the pulls, once `aim` has turned them into
 * targets. Both kinds of loop are compiled with settling and without. */
ALWAYS_INLINE bool sway_rows(const Work *work, Swaying swaying, bool aimed, bool settling,
                             size_t first, size_t end) {
    const Species species = work->species;
    Bits moving = {0};
    for (size_t row = first; row < end; row += WIDTH) {
        Lanes2 target = aimed ? (Lanes2){load(work->pushed.x + row), load(work->pushed.z + row)}
                              : global_target(&swaying, row);
        Pose pose = load_pose(&swaying.motion, row, WIDTH);
        moving |= sway(&species, settling, target, &pose.bend, &pose.swing);
        store_pose(&swaying.motion, row, WIDTH, pose);
    }
    return any(moving);
}

/* Sways each run of whole blocks in one loop. Returns whether any plant may still be moving. */
static bool sway_blocks(const Work *work, const Swaying *swaying, BlockSet blocks, bool aimed) {
    bool moving = false;
    while (blocks) {
        BlockSet after_run = blocks + (blocks & (0 - blocks));
        size_t first = lowest_bit(blocks) * BLOCK_ROWS;
        size_t end = after_run ? lowest_bit(after_run) * BLOCK_ROWS : CHUNK_ROWS;
        blocks &= after_run;
        if (swaying->settling)
            moving |= aimed ? sway_rows(work, *swaying, true, true, first, end)
                            : sway_rows(work, *swaying, false, true, first, end);
        else
            moving |= aimed ? sway_rows(work, *swaying, true, false, first, end)
                            : sway_rows(work, *swaying, false, false, first, end);
    }
    return moving;
}

/* Leaves each plant's target in `pushed`: the weighted average of the leans asked of it. */
static void aim(Work *work, const Swaying *swaying, size_t block) {
    const Species *species = &work->species;
    Pulls *pushed = &work->pushed;
    bool is_zoned = work->zoned.blocks >> block & 1, is_pushed = pushed->blocks >> block & 1;
    EACH_VECTOR (row, work->chunk, block) {
        Lanes2 target = global_target(swaying, row);
        if (is_zoned) {
            Bits within =
                MASK(load(work->zoned.x + row) != 0.0f) | MASK(load(work->zoned.z + row) != 0.0f);
            Lanes2 wind = wind_at_rows(work, row);
            Lanes speed = lanes_sqrt(lanes_max(length_squared(wind), splat(1e-18f)));
            Lanes per_speed = wind_lean(species, speed * species->compliance) / speed;
            target = (Lanes2){choose(within, wind.x * per_speed, target.x),
                              choose(within, wind.z * per_speed, target.z)};
        }
        if (is_pushed) {
            Lanes weight = load(pushed->weight + row), share = 1.0f / (1.0f + weight);
            Bits pulled = MASK(weight > 0.0f);
            target.x = choose(
                pulled, (target.x + species->full_lean * load(pushed->x + row)) * share, target.x);
            target.z = choose(
                pulled, (target.z + species->full_lean * load(pushed->z + row)) * share, target.z);
        }
        store(pushed->x + row, target.x);
        store(pushed->z + row, target.z);
    }
}

/* A broken plant gathers speed as it falls, and its bend goes over to the way that it falls. */
ALWAYS_INLINE Lanes topple(const Species *species, Lanes fall, Pose *pose) {
    Lanes way_gone = lanes_min(lanes_sqrt(fall) + species->fall_a_step, splat(1));
    Lanes next = way_gone * way_gone,
          of_the_rest = (next - fall) / lanes_max(1.0f - fall, splat(1e-9f));
    pose->bend.x += (pose->swing.x * species->full_lean - pose->bend.x) * of_the_rest;
    pose->bend.z += (pose->swing.z * species->full_lean - pose->bend.z) * of_the_rest;
    return next;
}

/* For a block that has broken plants, or that ends before its last vector does. */
static bool sway_with_care(const Work *work, const Swaying *swaying, size_t block) {
    const Chunk *chunk = work->chunk;
    const Plants *plants = work->step->plants;
    RowSet broken = plants->blocks.broken[chunk->first_block + block], moving = 0;
    float *falls = plants->rows.fall + chunk->first;
    EACH_VECTOR (row, chunk, block) {
        size_t left = chunk->count - row;
        Lanes2 target = {load(work->pushed.x + row), load(work->pushed.z + row)};
        Pose pose = load_pose(&swaying->motion, row, left), fallen = pose;
        Bits moves = sway(&work->species, swaying->settling, target, &pose.bend, &pose.swing);
        Bits is_broken = flagged_lanes(broken >> row % BLOCK_ROWS);
        if (any(is_broken)) {
            Lanes fall = topple(&work->species, load_some(falls + row, left), &fallen);
            store_some(falls + row, keep(is_broken, fall), left);
            pose = (Pose){{choose(is_broken, fallen.bend.x, pose.bend.x),
                           choose(is_broken, fallen.bend.z, pose.bend.z)},
                          {choose(is_broken, fallen.swing.x, pose.swing.x),
                           choose(is_broken, fallen.swing.z, pose.swing.z)}};
            moves = (moves & ~is_broken) | (is_broken & MASK(fall < 1.0f));
        }
        store_pose(&swaying->motion, row, left, pose);
        moving |= rows_of(moves, row);
    }
    return (moving & block_rows(chunk, block)) != 0;
}

/* Returns whether any plant may still be moving. */
static bool move_plants(Work *work) {
    const Chunk *chunk = work->chunk;
    const PlantRows *rows = &work->step->plants->rows;
    const Breeze *breeze = &work->step->wind->weather.breeze;
    size_t first = chunk->first,
           next = min_size(first + chunk->count, rows->table.count - chunk->count);

    /* The benders' pulls have been used, so the leans take their room. */
    float *leans = work->pressed.weight;
    Swaying swaying = {
        {rows->bend_x + first, rows->bend_z + first, rows->swing_x + first, rows->swing_z + first},
        leans,
        breeze->x,
        breeze->z,
        is_settling(&work->species.spring, work->step->frame),
        rows->x + next,
        rows->z + next};
    lean_in_global_wind(work, swaying.motion, leans);

    BlockSet all = first_few(chunk_blocks(chunk));
    BlockSet awkward = chunk->broken | (chunk->count % BLOCK_ROWS ? all ^ all >> 1 : 0);
    BlockSet aimed = work->zoned.blocks | work->pushed.blocks | awkward;
    EACH_BIT (block, aimed)
        aim(work, &swaying, block);
    bool moving = sway_blocks(work, &swaying, all & ~aimed, false);
    moving |= sway_blocks(work, &swaying, aimed & ~awkward, true);
    EACH_BIT (block, awkward)
        moving |= sway_with_care(work, &swaying, block);
    return moving;
}

void LANES_NAME(sward_step_chunk)(const PlantStep *step, Chunk *chunk) {
    Work work;
    work.step = step;
    work.chunk = chunk;
    work.species = *chunk_species(step->plants, chunk);
    work.stems = stems_of(step->plants, chunk);
    work.zoned.blocks = work.pressed.blocks = work.pushed.blocks = 0;

    LANES_NAME(sward_stage_zones)(&work);
    LANES_NAME(sward_stage_benders)(&work);
    LANES_NAME(sward_stage_shocks)(&work);
    bool is_touched = work.zoned.blocks | work.pressed.blocks | work.pushed.blocks;
    if (chunk->at_rest && !is_touched && !step->wind->weather.changed)
        return;

    LANES_NAME(sward_stage_exposure)(&work);
    LANES_NAME(sward_stage_shelters)(&work);
    LANES_NAME(sward_stage_gales)(&work);
    LANES_NAME(sward_stage_states)(&work);
    chunk->at_rest = !move_plants(&work) && !is_touched && !chunk->stirred;
    chunk->bent = true;
}
