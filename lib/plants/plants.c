/* The plant and block tables, and the bounds and masks that are derived from them. */
#include "plants/plants.h"

#include "math/vec3f.h"
#include "plants/chunk_measure.h"
#include "plants/plant_index.h"
#include "plants/tiles/tile_table.h"
#include "plants/tiles/views.h"

#define ROWS PlantColumns
static const Column plant_columns[] = {
    {COLUMN(id)},
    {COLUMN(species)},
    {COLUMN(x), .limit = MAX_COORDINATE},
    {COLUMN(y), .limit = WORLD_BOUND},
    {COLUMN(z), .limit = MAX_COORDINATE},
    {COLUMN(yaw), .limit = 1e6},
    {COLUMN(scale), .limit = 1000},
    {COLUMN(bend_x), .limit = 1},
    {COLUMN(bend_z), .limit = 1},
    {COLUMN(state), .limit = SWARD_CUT},
    {COLUMN(fire), .limit = SWARD_BURNT},
    {COLUMN(dissolve), .limit = 1},
    {COLUMN(fall), .limit = 1},
    {COLUMN_NAMED("swing_x", velocity_x), .hidden = true},
    {COLUMN_NAMED("swing_z", velocity_z), .hidden = true},
    {COLUMN_NAMED("runs", cell_runs), .hidden = true, .persistence = DERIVED},
    {COLUMN_NAMED("place", row_of_id), .hidden = true, .persistence = DERIVED},
    {COLUMN_NAMED("countdown", recovery_steps), .hidden = true, .optional = true},
    {COLUMN_NAMED("held", held_press), .hidden = true, .optional = true},
    {COLUMN(dry_at), .hidden = true, .optional = true},
    {COLUMN(dry_time), .hidden = true, .optional = true},
    {COLUMN(generation), .hidden = true, .optional = true},
    {COLUMN_NAMED("tree", cover_tree), .hidden = true, .optional = true, .persistence = DERIVED},
    {COLUMN_NAMED("body", fallen_body), .hidden = true, .optional = true},
    {COLUMN_NAMED("was_x", previous_bend_x), .hidden = true, .optional = true,
     .persistence = TRANSIENT},
    {COLUMN_NAMED("was_z", previous_bend_z), .hidden = true, .optional = true,
     .persistence = TRANSIENT},
};
#undef ROWS

#define ROWS BlockColumns
static const Column block_columns[] = {
    {COLUMN(min_x)},
    {COLUMN(min_y)},
    {COLUMN(min_z)},
    {COLUMN(max_x)},
    {COLUMN(max_y)},
    {COLUMN(max_z)},
    {COLUMN(bending)},
    {COLUMN(restoring)},
    {COLUMN(broken)},
    {COLUMN_NAMED("snapped", newly_broken)},
    {COLUMN(unburnt)},
    {COLUMN(cut)},
    {COLUMN(unhashed), .persistence = TRANSIENT},
};
#undef ROWS

void sward_plants_setup(Plants *plants, uint64_t seed, void (*on_tiles_moved)(Plants *plants)) {
    *plants = (Plants){.rows.table = TABLE("plants", plant_columns),
                       .blocks.table = TABLE("blocks", block_columns),
                       .tiles.views = sward_scheduled_list(&sward_view_fields, seed, NULL),
                       .tiles.rows.table = sward_empty_tile_table(),
                       .tiles.bounds = EMPTY_RECT,
                       .tiles.on_moved = on_tiles_moved,
                       .names = {.list = "plants"},
                       .seed = seed,
                       .bounds = EMPTY_RECT};
}

void sward_plants_release(Plants *plants, Memory *memory) {
    sward_table_release(&plants->rows.table, memory);
    sward_table_release(&plants->blocks.table, memory);
    sward_release(memory, plants->chunks.items);
    sward_tiered_bvh_release(&plants->index, memory);
    sward_release(memory, plants->patches.items);
    sward_tiles_release(plants, memory);
    sward_release(memory, plants->gust_map.nodes.items);
    sward_release(memory, plants->regrowth.items);
    sward_release(memory, plants->trunk_changes.items);
    sward_tiling_cache_release(&plants->tilings, memory);
    sward_species_table_release(&plants->species_table, memory);
    sward_map_release(&plants->names.ref_counts, memory);
}

bool sward_plants_ensure_force_columns(Plants *plants, Memory *memory) {
    PlantColumns *rows = &plants->rows;
    return sward_table_enable_column(&rows->table, memory, &rows->recovery_steps) &&
           sward_table_enable_column(&rows->table, memory, &rows->held_press);
}

Rect sward_plants_bounds(const Plants *plants) {
    return rect_union(plants->bounds, plants->tiles.bounds);
}

PlantRef sward_plant_at_row(const Plants *plants, uint32_t row) {
    ASSERT(row < plants->rows.table.count);
    size_t chunk = 0;
    for (size_t remaining = plants->chunks.count; remaining > 1; remaining -= remaining / 2)
        if (plants->chunks.items[chunk + remaining / 2].first <= row)
            chunk += remaining / 2;
    return (PlantRef){(uint32_t)chunk, row};
}

void sward_chunk_measure(Plants *plants, Chunk *chunk) {
    ASSERT(chunk->count > 0 && chunk->count <= CHUNK_ROWS);
    SIMD_PICK(sward_simd_fastest(), sward_chunk_measure)(plants, chunk);
}

void sward_chunk_refresh(Plants *plants, Chunk *chunk) {
    sward_chunk_measure(plants, chunk);
    sward_table_mark_dirty(&plants->blocks.table, NULL, chunk->first_block,
                           chunk_block_count(chunk));
    plants->max_trunk_radius = maxf(plants->max_trunk_radius,
                                    chunk_species(plants, chunk)->trunk_radius * chunk->max_scale);
    chunk->cover_revision = 0;
    chunk->needs_wind_test = false;
    chunk_request_wind_test(plants, chunk);
    chunk->at_rest = false;
    plants->any_moving = true;
}

void sward_chunks_build(Plants *plants, Chunk model, IndexRange rows, uint32_t first_block,
                        uint32_t first_chunk) {
    const uint32_t *species = plants->rows.species, end = rows.first + rows.count;
    for (uint32_t first = rows.first; first < end;) {
        Chunk *chunk = &plants->chunks.items[first_chunk++];
        *chunk = model;
        chunk->first = first;
        chunk->first_block = first_block;
        chunk->species_index = species_index_of(
            &plants->species_table, sward_species_by_id(&plants->species_table, species[first]));
        chunk->count = rows_of_next_chunk(species + first, end - first);
        first += chunk->count;
        first_block += (uint32_t)chunk_block_count(chunk);
        sward_chunk_refresh(plants, chunk);
    }
}

static void assign_bit(uint32_t *mask, size_t bit, bool value) {
    *mask = (*mask & ~((uint32_t)1 << bit)) | (uint32_t)value << bit;
}

static void set_state_masks(BlockColumns *blocks, Chunk *chunk, size_t offset, uint8_t state) {
    size_t block = offset / BLOCK_ROWS, bit = offset % BLOCK_ROWS;
    size_t index = chunk->first_block + block;
    assign_bit(&blocks->bending[index], bit, false);
    assign_bit(&blocks->restoring[index], bit, false);
    assign_bit(&blocks->broken[index], bit, state != SWARD_IDLE);
    assign_bit(&blocks->cut[index], bit, state == SWARD_CUT);
    assign_bit(&chunk->bending, block, blocks->bending[index] != 0);
    assign_bit(&chunk->disturbed, block, (blocks->bending[index] | blocks->restoring[index]) != 0);
    assign_bit(&chunk->broken, block, blocks->broken[index] != 0);
    assign_bit(&chunk->cut, block, blocks->cut[index] != 0);
}

void sward_plant_set_state(Plants *plants, PlantRef plant, uint8_t state) {
    ASSERT(state != SWARD_BENDING && state != SWARD_RESTORING);
    PlantColumns *rows = &plants->rows;
    Chunk *chunk = plant_chunk(plants, plant);
    size_t row = plant.row;
    if (rows->state[row] == SWARD_BENDING || rows->state[row] == SWARD_RESTORING) {
        rows->recovery_steps[row] = 0;
        chunk->trail_dirty = true;
    }
    plant_will_change(plants, chunk, row);
    rows->state[row] = state;
    set_state_masks(&plants->blocks, chunk, row - chunk->first, state);
    rows->velocity_x[row] = rows->velocity_z[row] = rows->fall[row] = 0;
    if (state != SWARD_BROKEN)
        rows->bend_x[row] = rows->bend_z[row] = 0;
    chunk->bend_dirty = chunk->state_dirty = plants->any_moving = true;
    chunk->at_rest = false;
}

void sward_plants_on_species_changed(Plants *plants, uint32_t species_index) {
    for (size_t i = 0; i < plants->chunks.count; i++)
        if (plants->chunks.items[i].species_index == species_index)
            sward_chunk_refresh(plants, &plants->chunks.items[i]);
    sward_patch_index_update(plants, 0);
    sward_plant_index_update(plants, 0);
    sward_tile_table_update(plants);
    tiles_request_wind_test(&plants->tiles);
    plants->revision++;
}

void sward_plants_remove_species(Plants *plants, Memory *memory, uint32_t species_index) {
    sward_species_table_remove(&plants->species_table, memory, species_index);
    for (size_t i = 0; i < plants->chunks.count; i++) {
        Chunk *chunk = &plants->chunks.items[i];
        ASSERT(chunk->species_index != species_index);
        chunk->species_index -= chunk->species_index > species_index;
    }
}
