/* The sway kernel's entry points, which call its stages in order. */
#include "plants/breaking.h"
#include "plants/sway_integrator.h"
#include "plants/sway_targets.h"

static SwayColumns sway_columns(const PlantColumns *rows, size_t first) {
    return (SwayColumns){rows->bend_x + first,
                         rows->bend_z + first,
                         rows->velocity_x + first,
                         rows->velocity_z + first,
                         rows->recovery_steps ? rows->recovery_steps + first : NULL,
                         rows->held_press ? rows->held_press + first : NULL};
}

/* Starts a chunk's workspace, with no forces in it. */
static void start_workspace(SwayWorkspace *workspace, const PlantStepContext *context, Chunk *chunk,
                            const ChunkWind *wind) {
    workspace->context = context;
    workspace->chunk = chunk;
    SwayInputs *inputs = &workspace->inputs;
    inputs->species = *chunk_species(context->plants, chunk);
    inputs->max_bend_squared = inputs->species.max_bend * inputs->species.max_bend;
    inputs->stems = chunk_stems(context->plants, chunk);
    inputs->columns = sway_columns(&context->plants->rows, chunk->first);
    inputs->frame = context->frame;
    inputs->wind = wind;
    inputs->global = context->wind->global.state;
    inputs->load_factor = inputs->global.speed * inputs->species.compliance;
    workspace->bender_forces.blocks = workspace->shock_forces.blocks = workspace->bender_blocks = 0;
    workspace->overlap_count = 0;
}

/* Prefetches the next chunk's small pieces of columns, which are too far apart for the hardware to
 * predict. Forces are likely to reach it if they reach this one. */
ALWAYS_INLINE void prefetch_next_chunk(const Plants *plants, const Chunk *chunk, bool has_forces) {
    const BlockColumns *blocks = &plants->blocks;
    if (plants->chunks.items + plants->chunks.count - chunk > 2)
        prefetch(chunk + 2, sizeof *chunk);
    __builtin_prefetch(plants->rows.cell_runs + chunk->first + chunk->count);
    if (!has_forces)
        return;
    size_t next = chunk->first_block + chunk_block_count(chunk);
    prefetch_rows(blocks->min_x, next);
    prefetch_rows(blocks->min_y, next);
    prefetch_rows(blocks->min_z, next);
    prefetch_rows(blocks->max_x, next);
    prefetch_rows(blocks->max_y, next);
    prefetch_rows(blocks->max_z, next);
    prefetch_rows(blocks->bending, next);
    prefetch_rows(blocks->restoring, next);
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

ALWAYS_INLINE bool overlaps_any(const Bvh *tree, const Aabb *box) {
    BvhQuery query;
    bvh_query_start(&query, tree, box);
    return bvh_query_next(&query);
}

/* This is cheaper than starting a workspace, and in calm air it rules out most chunks. */
static bool may_be_touched(const PlantStepContext *context, const Chunk *chunk) {
    return overlaps_any(&context->forces->benders.bvh, &chunk->bounds) ||
           overlaps_any(&context->wind->zones.bvh, &chunk->bounds) ||
           overlaps_any(&context->forces->explosions.bvh, &chunk->bounds);
}

void SIMD_NAME(sward_sway_chunk)(const PlantStepContext *context, Chunk *chunk, ChunkWind *wind) {
    bool stays_at_rest = chunk->at_rest && !context->wind->global.changed; /* unless touched */
    if (stays_at_rest && !may_be_touched(context, chunk))
        return;

    SwayWorkspace workspace;
    start_workspace(&workspace, context, chunk, wind);
    SIMD_NAME(sward_stage_find_benders)(&workspace);
    SIMD_NAME(sward_chunk_wind_find_zones)(wind, context, chunk);
    SIMD_NAME(sward_stage_shocks)(&workspace);
    bool is_touched = workspace.bender_blocks | wind->zones.blocks | workspace.shock_forces.blocks;
    if (stays_at_rest && !is_touched)
        return;

    prefetch_next_chunk(context->plants, chunk, is_touched || chunk->disturbed);
    save_previous_bends(&workspace);
    SIMD_NAME(sward_chunk_wind_sample)(wind, context, chunk);
    if (UNLIKELY(chunk->wind_test_deferred))
        SIMD_NAME(sward_break_deferred)(context, chunk, wind);
    SIMD_NAME(sward_stage_benders)(&workspace);
    if (chunk->disturbed)
        prefetch(context->plants->rows.state + chunk->first, chunk->count);
    bool moving = SIMD_NAME(sward_stage_springs)(&workspace);
    SIMD_NAME(sward_stage_states)(&workspace);
    chunk->at_rest = !moving && !is_touched && !chunk->disturbed;
    chunk->bend_dirty = true;
}

static void settle_block(SwayWorkspace *workspace, size_t block) {
    set_wind_targets(&workspace->inputs, workspace, block, false);

    const Chunk *chunk = workspace->chunk;
    const Plants *plants = workspace->context->plants;
    RowMask broken = plants->blocks.broken[chunk->first_block + block];
    RowMask fallen = broken & ~plants->blocks.cut[chunk->first_block + block];
    float *falls = plants->rows.fall + chunk->first, max_lean = workspace->inputs.species.max_lean;
    EACH_VECTOR (row, chunk, block) {
        size_t offset = row % BLOCK_ROWS, remaining = chunk->count - row;
        UintW is_standing = ~simd_mask_from_bits(broken >> offset);
        UintW has_fallen = simd_mask_from_bits(fallen >> offset);
        Vec2W target = *target_at(workspace, row);
        Vec2W velocity = load_sway_state(&workspace->inputs.columns, row, remaining).velocity;
        Vec2W fall = {simd_masked(has_fallen, velocity.x), simd_masked(has_fallen, velocity.z)};
        Vec2W bend = {simd_select(is_standing, target.x + 0.0f, fall.x * max_lean),
                      simd_select(is_standing, target.z + 0.0f, fall.z * max_lean)};
        store_sway_state(&workspace->inputs.columns, row, remaining, (SwayState){bend, fall});
        simd_store_partial(falls + row, simd_masked(has_fallen, simd_splat(1)), remaining);
    }
}

void SIMD_NAME(sward_settle_chunk)(const PlantStepContext *context, Chunk *chunk, ChunkWind *wind) {
    SwayWorkspace workspace;
    start_workspace(&workspace, context, chunk, wind);
    SIMD_NAME(sward_chunk_wind_find_zones)(wind, context, chunk);
    SIMD_NAME(sward_chunk_wind_sample)(wind, context, chunk);
    for (size_t block = 0; block < chunk_block_count(chunk); block++)
        settle_block(&workspace, block);
    chunk->at_rest = false;
    chunk->bend_dirty = true;
    chunk->previous_bend_frame = 0;
}
