/* The sway kernel's entry point, which calls its stages in order, and two of those stages: setting
 * the targets from the wind, and integration. */
#include "plants/breaking.h"
#include "plants/sway_integrator.h"
#include "plants/sway_stages.h"

/* The columns that integration writes, starting at the chunk's first row. */
typedef struct SwayColumns {
    float *bend_x, *bend_z, *velocity_x, *velocity_z;
} SwayColumns;

typedef struct SwayState {
    Vec2W bend, velocity;
} SwayState;

ALWAYS_INLINE SwayState load_sway_state(const SwayColumns *columns, size_t row, size_t count) {
    return (SwayState){{simd_load_partial(columns->bend_x + row, count),
                        simd_load_partial(columns->bend_z + row, count)},
                       {simd_load_partial(columns->velocity_x + row, count),
                        simd_load_partial(columns->velocity_z + row, count)}};
}

ALWAYS_INLINE void store_sway_state(const SwayColumns *columns, size_t row, size_t count,
                                    SwayState state) {
    simd_store_partial(columns->bend_x + row, state.bend.x, count);
    simd_store_partial(columns->bend_z + row, state.bend.z, count);
    simd_store_partial(columns->velocity_x + row, state.velocity.x, count);
    simd_store_partial(columns->velocity_z + row, state.velocity.z, count);
}

static SwayColumns sway_columns(const SwayWorkspace *workspace) {
    const PlantColumns *rows = &workspace->context->plants->rows;
    size_t first = workspace->chunk->first;
    return (SwayColumns){rows->bend_x + first, rows->bend_z + first, rows->velocity_x + first,
                         rows->velocity_z + first};
}

ALWAYS_INLINE Vec2W load_position(const Stems *stems, size_t row) {
    return (Vec2W){simd_load(stems->x + row), simd_load(stems->z + row)};
}

/* Sets each target to the lean from the global wind. This is kept apart from integration because
 * two short dependency chains pipeline better than one long one. It touches only the stack, so it
 * also prefetches the columns that integration needs. */
ALWAYS_INLINE void set_global_wind_targets(SwayWorkspace *workspace, bool flutters) {
    const Species species = workspace->species;
    const Stems stems = workspace->stems;
    const int64_t frame = workspace->context->frame;
    const WindState global = workspace->context->wind->global.state;
    const SwayColumns columns = sway_columns(workspace);
    const float *exposure = workspace->wind->exposure;
    float load_factor = global.speed * species.compliance;
    Vec2W direction = {simd_splat(global.direction_x), simd_splat(global.direction_z)};
    for (size_t row = 0, count = chunk_block_count(workspace->chunk) * BLOCK_ROWS; row < count;
         row += SIMD_WIDTH) {
        __builtin_prefetch(columns.bend_x + row);
        __builtin_prefetch(columns.velocity_x + row);
        __builtin_prefetch(columns.bend_z + row);
        __builtin_prefetch(columns.velocity_z + row);
        FloatW lean = wind_lean(&species, simd_load(exposure + row) * load_factor);
        Vec2W target = flutters ? flutter_target(&species.flutter, frame,
                                                 load_position(&stems, row), direction, lean)
                                : (Vec2W){direction.x * lean, direction.z * lean};
        simd_store(workspace->target_x + row, target.x);
        simd_store(workspace->target_z + row, target.z);
    }
}

/* Replaces the target of each plant in a wind zone with the lean from the total wind. */
static void set_zone_wind_targets(SwayWorkspace *workspace, bool flutters) {
    const Species species = workspace->species;
    const ZoneWind *zones = &workspace->wind->zones;
    const WindState *global = &workspace->context->wind->global.state;
    EACH_BIT (block, zones->blocks)
        EACH_VECTOR (row, workspace->chunk, block) {
            UintW in_zone =
                MASK(simd_load(zones->x + row) != 0.0f) | MASK(simd_load(zones->z + row) != 0.0f);
            Vec2W wind = chunk_wind_at(workspace->wind, global, row);
            FloatW speed = simd_sqrt(simd_max(length_squared(wind), simd_splat(1e-18f)));
            FloatW lean = wind_lean(&species, speed * species.compliance);
            Vec2W target = {wind.x * (lean / speed), wind.z * (lean / speed)};
            if (flutters)
                target = flutter_target(&species.flutter, workspace->context->frame,
                                        load_position(&workspace->stems, row),
                                        (Vec2W){wind.x / speed, wind.z / speed}, lean);
            simd_store(workspace->target_x + row,
                       simd_select(in_zone, target.x, simd_load(workspace->target_x + row)));
            simd_store(workspace->target_z + row,
                       simd_select(in_zone, target.z, simd_load(workspace->target_z + row)));
        }
}

ALWAYS_INLINE Vec2W load_target(const SwayWorkspace *workspace, size_t row) {
    return (Vec2W){simd_load(workspace->target_x + row), simd_load(workspace->target_z + row)};
}

/* Integrates rows `first` to `end`, none of which is broken, and prefetches the next chunk's
 * positions. Returns whether any plant may still be moving. */
ALWAYS_INLINE bool sway_rows(const SwayWorkspace *workspace, bool test_rest, size_t first,
                             size_t end) {
    const Species species = workspace->species;
    const SwayColumns columns = sway_columns(workspace);
    const Chunk *chunk = workspace->chunk;
    const PlantColumns *rows = &workspace->context->plants->rows;
    /* The limit keeps the prefetched addresses inside the table. */
    size_t next = min_size(chunk->first + chunk->count, rows->table.count - chunk->count);
    const float *next_x = rows->x + next, *next_z = rows->z + next;
    UintW moving = {0};
    for (size_t row = first; row < end; row += SIMD_WIDTH) {
        __builtin_prefetch(next_x + row);
        __builtin_prefetch(next_z + row);
        SwayState state = load_sway_state(&columns, row, SIMD_WIDTH);
        moving |= integrate_sway(&species, test_rest, load_target(workspace, row), &state.bend,
                                 &state.velocity);
        store_sway_state(&columns, row, SIMD_WIDTH, state);
    }
    return simd_any(moving);
}

/* Integrates each run of consecutive full blocks in one loop. Returns whether any plant may still
 * be moving. */
static bool sway_blocks(const SwayWorkspace *workspace, bool test_rest, BlockMask blocks) {
    bool moving = false;
    while (blocks) {
        /* Adding the lowest set bit clears its run of ones, and sets the bit after that run. */
        BlockMask after_run = blocks + (blocks & (0 - blocks));
        size_t first = lowest_bit(blocks) * BLOCK_ROWS;
        size_t end = after_run ? lowest_bit(after_run) * BLOCK_ROWS : CHUNK_ROWS;
        blocks &= after_run;
        moving |= test_rest ? sway_rows(workspace, true, first, end)
                            : sway_rows(workspace, false, first, end);
    }
    return moving;
}

/* Advances a broken plant's fall, which grows with the square of time, and returns it. The bend
 * moves in step with it toward a full lean in the fall direction, which `velocity` holds. */
ALWAYS_INLINE FloatW integrate_fall(const Species *species, FloatW fall, SwayState *state) {
    FloatW progress = simd_min(simd_sqrt(fall) + species->fall_per_step, simd_splat(1));
    FloatW next_fall = progress * progress,
           blend_factor = (next_fall - fall) / simd_max(1.0f - fall, simd_splat(1e-9f));
    state->bend.x += (state->velocity.x * species->max_lean - state->bend.x) * blend_factor;
    state->bend.z += (state->velocity.z * species->max_lean - state->bend.z) * blend_factor;
    return next_fall;
}

/* Integrates a block that has broken or cut plants, or is only partly filled. Returns whether any
 * plant may still be moving. A cut plant has no direction to fall in, so its bend stays 0. */
static bool sway_block_masked(const SwayWorkspace *workspace, bool test_rest, size_t block) {
    const SwayColumns columns = sway_columns(workspace);
    const Chunk *chunk = workspace->chunk;
    const Plants *plants = workspace->context->plants;
    RowMask broken = plants->blocks.broken[chunk->first_block + block], moving = 0;
    RowMask cut = plants->blocks.cut[chunk->first_block + block];
    if (cut == block_row_mask(chunk, block))
        return false;
    float *falls = plants->rows.fall + chunk->first;
    EACH_VECTOR (row, chunk, block) {
        size_t remaining = chunk->count - row;
        SwayState state = load_sway_state(&columns, row, remaining), fallen = state;
        UintW is_moving = integrate_sway(&workspace->species, test_rest,
                                         load_target(workspace, row), &state.bend, &state.velocity);
        UintW is_broken = simd_mask_from_bits(broken >> row % BLOCK_ROWS);
        if (simd_any(is_broken)) {
            FloatW fall = integrate_fall(&workspace->species,
                                         simd_load_partial(falls + row, remaining), &fallen);
            UintW is_falling = simd_mask_from_bits((broken & ~cut) >> row % BLOCK_ROWS);
            simd_store_partial(falls + row, simd_masked(is_falling, fall), remaining);
            state = (SwayState){{simd_select(is_broken, fallen.bend.x, state.bend.x),
                                 simd_select(is_broken, fallen.bend.z, state.bend.z)},
                                {simd_select(is_broken, fallen.velocity.x, state.velocity.x),
                                 simd_select(is_broken, fallen.velocity.z, state.velocity.z)}};
            is_moving = (is_moving & ~is_broken) | (is_falling & MASK(fall < 1.0f));
        }
        store_sway_state(&columns, row, remaining, state);
        moving |= to_row_mask(is_moving, row);
    }
    return (moving & block_row_mask(chunk, block)) != 0;
}

/* Integrates every block of the chunk. Returns whether any plant may still be moving. */
static bool integrate_chunk(const SwayWorkspace *workspace) {
    const Chunk *chunk = workspace->chunk;
    bool test_rest = should_test_rest(&workspace->species.spring, workspace->context->frame);
    BlockMask masked_blocks = chunk->broken | partial_block_mask(chunk);
    bool moving =
        sway_blocks(workspace, test_rest, low_bits_mask(chunk_block_count(chunk)) & ~masked_blocks);
    EACH_BIT (block, masked_blocks)
        moving |= sway_block_masked(workspace, test_rest, block);
    return moving;
}

/* Prefetches the trail data that the states stage needs and the bender stage has not fetched. */
static void prefetch_trails(const SwayWorkspace *workspace) {
    const PlantColumns *rows = &workspace->context->plants->rows;
    const Chunk *chunk = workspace->chunk;
    if (!chunk->disturbed)
        return;
    bool leaves_trail = workspace->species.hold_steps > 0;
    prefetch_blocks(rows->recovery_steps + chunk->first,
                    chunk->disturbed & ~(leaves_trail ? workspace->bender_blocks : 0));
    prefetch_blocks(rows->held_press + chunk->first,
                    leaves_trail ? chunk->bending & ~workspace->bender_blocks : 0);
}

/* Copies the bends before they change, if a host interpolates between frames. */
static void save_previous_bends(const SwayWorkspace *workspace) {
    const PlantColumns *rows = &workspace->context->plants->rows;
    Chunk *chunk = workspace->chunk;
    if (!rows->previous_bend_x || !rows->previous_bend_z)
        return;
    memcpy(rows->previous_bend_x + chunk->first, rows->bend_x + chunk->first,
           chunk->count * sizeof(float));
    memcpy(rows->previous_bend_z + chunk->first, rows->bend_z + chunk->first,
           chunk->count * sizeof(float));
    chunk->previous_bend_frame = workspace->context->frame;
}

void SIMD_NAME(sward_sway_chunk)(const PlantStepContext *context, Chunk *chunk, ChunkWind *wind) {
    SwayWorkspace workspace;
    workspace.context = context;
    workspace.chunk = chunk;
    workspace.species = *chunk_species(context->plants, chunk);
    workspace.stems = chunk_stems(context->plants, chunk);
    workspace.wind = wind;
    workspace.bender_forces.blocks = workspace.shock_forces.blocks = workspace.bender_blocks = 0;
    workspace.overlap_count = 0;

    SIMD_NAME(sward_stage_find_benders)(&workspace);
    SIMD_NAME(sward_chunk_wind_find_zones)(wind, context, chunk);
    SIMD_NAME(sward_stage_shocks)(&workspace);
    bool is_touched = workspace.bender_blocks | wind->zones.blocks | workspace.shock_forces.blocks;
    if (chunk->at_rest && !is_touched && !context->wind->global.changed)
        return;

    save_previous_bends(&workspace);
    SIMD_NAME(sward_chunk_wind_sample)(wind, context, chunk);
    if (UNLIKELY(chunk->wind_test_deferred))
        SIMD_NAME(sward_break_deferred)(context, chunk, wind);
    prefetch_trails(&workspace);
    SIMD_NAME(sward_stage_benders)(&workspace);
    bool flutters = flutter_is_on(&workspace.species.flutter);
    bool flutters_everywhere = flutters && context->wind->global.state.speed > 0;
    if (flutters_everywhere)
        set_global_wind_targets(&workspace, true);
    else
        set_global_wind_targets(&workspace, false);
    set_zone_wind_targets(&workspace, flutters);
    SIMD_NAME(sward_stage_states)(&workspace);
    chunk->at_rest =
        !integrate_chunk(&workspace) && !is_touched && !chunk->disturbed && !flutters_everywhere;
    chunk->bend_dirty = true;
}

void SIMD_NAME(sward_settle_chunk)(const PlantStepContext *context, Chunk *chunk, ChunkWind *wind) {
    SwayWorkspace workspace;
    workspace.context = context;
    workspace.chunk = chunk;
    workspace.species = *chunk_species(context->plants, chunk);
    workspace.stems = chunk_stems(context->plants, chunk);
    workspace.wind = wind;
    SIMD_NAME(sward_chunk_wind_find_zones)(wind, context, chunk);
    SIMD_NAME(sward_chunk_wind_sample)(wind, context, chunk);
    set_global_wind_targets(&workspace, false);
    set_zone_wind_targets(&workspace, false);

    const SwayColumns columns = sway_columns(&workspace);
    const BlockColumns *blocks = &context->plants->blocks;
    float *falls = context->plants->rows.fall + chunk->first, max_lean = workspace.species.max_lean;
    for (size_t row = 0; row < chunk->count; row += SIMD_WIDTH) {
        size_t block = chunk->first_block + row / BLOCK_ROWS, remaining = chunk->count - row;
        UintW is_standing = ~simd_mask_from_bits(blocks->broken[block] >> row % BLOCK_ROWS);
        UintW has_fallen =
            simd_mask_from_bits((blocks->broken[block] & ~blocks->cut[block]) >> row % BLOCK_ROWS);
        Vec2W target = load_target(&workspace, row);
        Vec2W velocity = load_sway_state(&columns, row, remaining).velocity;
        Vec2W fall = {simd_masked(has_fallen, velocity.x), simd_masked(has_fallen, velocity.z)};
        Vec2W bend = {simd_select(is_standing, target.x + 0.0f, fall.x * max_lean),
                      simd_select(is_standing, target.z + 0.0f, fall.z * max_lean)};
        store_sway_state(&columns, row, remaining, (SwayState){bend, fall});
        simd_store_partial(falls + row, simd_masked(has_fallen, simd_splat(1)), remaining);
    }
    chunk->at_rest = false;
    chunk->bend_dirty = true;
    chunk->previous_bend_frame = 0;
}
