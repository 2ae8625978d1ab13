/* Serialization of species and plants. A checkpoint copies the chunks and blocks, but a save leaves
 * them out, except for which chunks are asleep, and rebuilds them on loading. */
#include "math/range_check.h"
#include "plants/canopy_cover.h"
#include "plants/chunk_measure.h"
#include "plants/patch.h"
#include "plants/plant_index.h"
#include "plants/regrowth.h"
#include "plants/tiles/tiles.h"
#include "state/delta_coder.h"

/* Serializes the id that the next species has, or will get. Ids only go up. */
static void serialize_next_species_id(Serializer *serializer, SpeciesTable *species_table,
                                      uint32_t id) {
    SERIALIZE(serializer, id);
    if (serializer->reading &&
        serializer_require(serializer, id >= species_table->next_id && id <= MAX_ID))
        species_table->next_id = id;
}

/* Format 1 has no crowns, so a species that has a built-in's name takes that one's. */
static void restore_builtin_crown(sward_species_desc *desc) {
    const sward_species_desc *builtin = desc->name ? sward_find_builtin_species(desc->name) : NULL;
    if (!builtin || strcmp(builtin->name, desc->name) != 0)
        return;
    desc->opacity = builtin->opacity;
    desc->crown_radius = builtin->crown_radius;
    desc->crown_base = builtin->crown_base;
}

/* Format 1 has no ids. It lists every species that there ever was, and flags the removed ones. */
static void serialize_species(Serializer *serializer, SpeciesTable *species_table, size_t index) {
    sward_species_desc desc = {0};
    Species species =
        serializer->reading ? (Species){.desc = &desc} : species_table->species.items[index];
    bool is_removed = false;
    sward_serialize_desc(serializer, &sward_species_fields, species.desc);
    if (serializer_has_version(serializer, 2))
        serialize_next_species_id(serializer, species_table, species.id);
    else
        sward_serialize_bool(serializer, &is_removed);
    if (!serializer_is_restoring(serializer))
        return;
    if (!serializer_has_version(serializer, 2))
        restore_builtin_crown(&desc);
    if (is_removed)
        species_table->next_id++;
    else
        serializer_check_status(
            serializer, sward_species_table_add(species_table, serializer->memory, &desc, NULL));
}

static void serialize_species_table(Serializer *serializer, SpeciesTable *species_table) {
    if (!serializer->is_checkpoint) {
        size_t count = species_table->species.count;
        sward_serialize_count(serializer, &count, MAX_ENTITIES);
        for (size_t i = 0; i < count && serializer_ok(serializer); i++)
            serialize_species(serializer, species_table, i);
        if (serializer_has_version(serializer, 2))
            serialize_next_species_id(serializer, species_table, species_table->next_id);
        return;
    }
    for (size_t i = 0; i < species_table->species.count; i++)
        sward_serializer_release_block(serializer, species_table->species.items[i].desc);
    SERIALIZE_ARRAY(serializer, &species_table->species, MAX_ENTITIES, NULL, NULL);
    for (size_t i = 0; i < species_table->species.count; i++)
        sward_serializer_retain_block(serializer, species_table->species.items[i].desc);
    sward_serialize_map(serializer, &species_table->by_name);
    SERIALIZE(serializer, species_table->next_id);
    SERIALIZE(serializer, species_table->min_regrow_time);
}

/* Fills a loaded patch's `row_of_id`, which is still all zeros. Returns whether each of its ids
 * occurs exactly once. */
static bool index_loaded_ids(PlantColumns *rows, const Patch *patch) {
    const uint32_t first_id = patch->first_id, count = patch->count;
    if (count == 0)
        return true;
    const uint32_t *ids = rows->id + patch->first_row;
    uint32_t *row_of_id = rows->row_of_id + patch->first_row;
    for (uint32_t row = 0; row < count; row++) {
        if (ids[row] - first_id >= count)
            return false;
        row_of_id[ids[row] - first_id] = row;
    }
    /* A repeated id overwrites an earlier row, which is then missing from the sum, unless it is
     * row 0. Summing afterwards is faster than reading each place before it is written. */
    uint64_t sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += row_of_id[i];
    return sum == (uint64_t)count * (count - 1) / 2 && row_of_id[ids[0] - first_id] == 0;
}

/* Adds what a loaded patch's chunks will take to `size`. Returns whether its rows are valid. */
static bool survey_loaded_rows(const Plants *plants, const Patch *patch, PlantCounts *size) {
    const PlantColumns *rows = &plants->rows;
    for (size_t row = patch->first_row, end = row + patch->count; row < end;) {
        uint32_t count = rows_of_next_chunk(rows->species + row, end - row);
        if (!sward_species_by_id(&plants->species_table, rows->species[row]) ||
            !sward_floats_in_range(rows->scale + row, count, FLT_TRUE_MIN, FLT_MAX) ||
            !sward_floats_in_range(rows->fall + row, count, 0, FLT_MAX))
            return false;
        *size = counts_add(*size, counts_of_run(count));
        row += count;
    }
    return true;
}

static void build_loaded_patch(Serializer *serializer, Plants *plants, Patch *patch) {
    PlantCounts size = {0};
    patch->first_row = plants->untiled.rows;
    if (!serializer_require(serializer,
                            patch->count <= plants->rows.table.count - patch->first_row &&
                                index_loaded_ids(&plants->rows, patch) &&
                                survey_loaded_rows(plants, patch, &size)) ||
        !serializer_check_alloc(serializer, sward_patch_reserve(plants, serializer->memory, size)))
        return;
    sward_table_append(&plants->blocks.table, size.blocks);
    plants->chunks.count += size.chunks;
    sward_patch_build_chunks(plants, patch, size);
}

bool sward_serialize_patch_header(Serializer *serializer, const Plants *plants, const Patches *list,
                                  Patch *patch) {
    SERIALIZE(serializer, patch->id);
    SERIALIZE(serializer, patch->first_id);
    SERIALIZE(serializer, patch->count);
    SERIALIZE(serializer, patch->first_tree);
    SERIALIZE(serializer, patch->tag);
    SERIALIZE_FLOATS(serializer, patch->moisture, 1);
    if (serializer_has_version(serializer, 2))
        SERIALIZE(serializer, patch->user);
    uint32_t least_id = patch > list->items ? patch[-1].first_id + patch[-1].count : 0;
    return serializer_require(serializer,
                              patch->id < plants->next_patch_id && patch->first_id >= least_id &&
                                  (uint64_t)patch->first_id + patch->count <= plants->next_id);
}

static void serialize_patch(Serializer *serializer, void *item, void *context) {
    Plants *plants = context;
    if (sward_serialize_patch_header(serializer, plants, &plants->patches, item) &&
        serializer->reading)
        build_loaded_patch(serializer, plants, item);
}

/* An untiled plant is stored by its row. A tiled one's row will differ, so it is stored by its id,
 * with this bit set. */
#define TILED_PLANT ((uint64_t)1 << 32)

static uint64_t stored_ref(const Plants *plants, PlantRef plant) {
    return plant.row < plants->untiled.rows ? plant.row : TILED_PLANT | plants->rows.id[plant.row];
}

bool sward_serialize_plant_ref(Serializer *serializer, DeltaCoder *coder, Plants *plants,
                               PlantRef *plant, const PlantRef *nearby) {
    uint64_t stored = serializer->reading ? 0 : stored_ref(plants, *plant);
    sward_serialize_delta(serializer, coder, &stored, nearby ? stored_ref(plants, *nearby) : 0,
                          TILED_PLANT | UINT32_MAX);
    uint32_t number = (uint32_t)stored;
    if (!serializer_is_loading(serializer))
        return serializer_ok(serializer);
    if (stored & TILED_PLANT)
        return serializer_check_alloc(serializer,
                                      sward_tiles_wake_plant(plants, serializer->memory, number)) &&
               serializer_require(serializer, sward_tiles_find_plant(plants, number, plant));
    if (serializer_require(serializer, number < plants->untiled.rows))
        *plant = sward_plant_at_row(plants, number);
    return serializer_ok(serializer);
}

static void serialize_chunks(Serializer *serializer, Plants *plants) {
    SERIALIZE_ARRAY(serializer, &plants->chunks, SIZE_MAX, NULL, NULL);
    sward_serialize_table(serializer, &plants->blocks.table, SIZE_MAX);
    SERIALIZE(serializer, plants->bounds);
    SERIALIZE(serializer, plants->max_trunk_radius);
    SERIALIZE(serializer, plants->any_moving);
    SERIALIZE(serializer, plants->prompt_breaks);
    SERIALIZE(serializer, plants->untiled);
    if (!serializer->reading)
        return;
    plants->revision++;
    sward_plant_index_update(plants, 0);
    sward_patch_index_update(plants, 0);
    plants->any_needs_wind_test = true;
    for (size_t i = 0; i < plants->chunks.count; i++) {
        Chunk *chunk = &plants->chunks.items[i];
        chunk->previous_bend_frame = 0;
        chunk->hash.is_current &= !chunk->unhashed; /* The blocks' masks are not restored. */
    }
}

/* Whether a chunk is asleep cannot be told from its rows, and waking it can break a plant (see
 * sward_break_deferred). So a save holds all that decides when it wakes. */
static void serialize_chunk_sleep(Serializer *serializer, Chunk *chunk, uint64_t forests_revision) {
    bool cover_is_stale = chunk->cover_revision != forests_revision,
         was_covered = chunk->covered != 0;
    sward_serialize_bool(serializer, &chunk->at_rest);
    /* A tile is always tested after it wakes, which changes no result. */
    if (!has_index(chunk->tile))
        sward_serialize_bool(serializer, &chunk->needs_wind_test);
    sward_serialize_bool(serializer, &chunk->wind_test_deferred);
    sward_serialize_bool(serializer, &cover_is_stale);
    if (!cover_is_stale)
        return;
    /* The next step computes the cover again, and asks only whether there was any. */
    sward_serialize_bool(serializer, &was_covered);
    if (serializer->reading && serializer_require(serializer, forests_revision > 0)) {
        chunk->cover_revision = 0;
        chunk->covered = was_covered;
    }
}

void sward_plants_serialize_sleep(Plants *plants, Serializer *serializer, const Land *land) {
    if (serializer->is_checkpoint || !serializer_has_version(serializer, 2) ||
        !serializer_ok(serializer))
        return;
    if (serializer->reading) {
        sward_plants_update_canopy_cover(plants, land);
        plants->any_needs_wind_test = true;
    }
    for (size_t i = 0; i < shown_chunk_count(plants); i++)
        serialize_chunk_sleep(serializer, &plants->chunks.items[i], land->forests.revision);
}

static void finish_loading(Serializer *serializer, Plants *plants) {
    bool is_disturbed = false;
    for (size_t i = 0; i < plants->chunks.count; i++)
        is_disturbed |= plants->chunks.items[i].disturbed != 0;
    if (serializer_check_status(
            serializer,
            sward_plants_reserve_rows(plants, serializer->memory, plants->rows.table.count, NULL)))
        serializer_check_alloc(serializer, !is_disturbed || sward_plants_ensure_force_columns(
                                                                plants, serializer->memory));
}

void sward_plants_serialize(Plants *plants, Serializer *serializer, const Land *land) {
    serialize_species_table(serializer, &plants->species_table);
    sward_serialize_names(serializer, &plants->names);
    SERIALIZE(serializer, plants->next_id);
    SERIALIZE(serializer, plants->next_patch_id);
    SERIALIZE(serializer, plants->first_empty_patch);
    serializer_require(serializer,
                       plants->next_id <= PLANT_ID_LIMIT && plants->next_patch_id <= MAX_ID);
    if (serializer->is_checkpoint)
        sward_checkpoint_table(serializer, &plants->rows.table);
    else
        sward_serialize_first_rows(serializer, &plants->rows.table, plants->untiled.rows,
                                   SWARD_MAX_PLANTS, CELLS_PLAIN);
    SERIALIZE_ARRAY(serializer, &plants->patches, MAX_ID, serialize_patch, plants);
    serializer_require(serializer, plants->untiled.rows == plants->rows.table.count);
    sward_regrowth_serialize(plants, serializer);
    if (serializer_has_version(serializer, 2) && serializer_ok(serializer))
        sward_tiles_serialize(plants, serializer, land);
    if (serializer->is_checkpoint)
        serialize_chunks(serializer, plants);
    else if (serializer_is_restoring(serializer))
        finish_loading(serializer, plants);
}
