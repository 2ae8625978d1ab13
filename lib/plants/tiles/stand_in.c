#include "plants/tiles/stand_in.h"

#include "plants/patch.h"
#include "plants/tiles/packed_tile.h"

/* A stand-in has the optional columns of play that the world has. */
static PlantColumns plant_columns(StandInPlaces *places, StandInChanges *changes,
                                  const PlantColumns *real) {
    return (PlantColumns){.id = places->id,
                          .species = places->species,
                          .x = places->x,
                          .y = places->y,
                          .z = places->z,
                          .yaw = places->yaw,
                          .scale = places->scale,
                          .bend_x = changes->bend_x,
                          .bend_z = changes->bend_z,
                          .state = changes->state,
                          .fire = changes->fire,
                          .dissolve = changes->dissolve,
                          .fall = changes->fall,
                          .velocity_x = changes->velocity_x,
                          .velocity_z = changes->velocity_z,
                          .dry_at = real->dry_at ? changes->dry_at : NULL,
                          .dry_time = real->dry_time ? changes->dry_time : NULL,
                          .generation = real->generation ? changes->generation : NULL,
                          .fallen_body = real->fallen_body ? changes->fallen_body : NULL};
}

static BlockColumns block_columns(StandInBlocks *blocks) {
    return (BlockColumns){.min_x = blocks->min[AXIS_X],
                          .min_y = blocks->min[AXIS_Y],
                          .min_z = blocks->min[AXIS_Z],
                          .max_x = blocks->max[AXIS_X],
                          .max_y = blocks->max[AXIS_Y],
                          .max_z = blocks->max[AXIS_Z],
                          .bending = blocks->bending,
                          .restoring = blocks->restoring,
                          .broken = blocks->broken,
                          .cut = blocks->cut,
                          .unburnt = blocks->unburnt};
}

void sward_stand_in_init(StandIn *stand_in, const Plants *plants) {
    memset(stand_in, 0, sizeof *stand_in);
    Plants *own = &stand_in->plants;
    own->rows = plant_columns(&stand_in->places, &stand_in->changes, &plants->rows);
    own->blocks = block_columns(&stand_in->blocks);
    own->chunks.items = &stand_in->chunk;
    own->chunks.count = 1;
    own->tiles.patches = plants->tiles.patches;
    own->tiles.time = plants->tiles.time;
    own->species_table = plants->species_table;
    own->max_trunk_radius = plants->max_trunk_radius;
    own->seed = plants->seed;
}

void sward_stand_in_fill_rows(StandIn *stand_in, const Patch *patch, uint32_t id,
                              const PackedTile *packed, const PlacedPlant *placed, size_t count) {
    Plants *plants = &stand_in->plants;
    if (stand_in->has_changes)
        memset(&stand_in->changes, 0, sizeof stand_in->changes);
    stand_in->has_changes = packed != NULL;
    for (size_t row = 0; row < count; row++)
        sward_tile_fill_row(&plants->rows, row, patch, id, &placed[row]);
    plants->rows.table.count = count;
    if (packed)
        sward_tile_unpack(packed, &plants->rows, (IndexRange){0, (uint32_t)count});
}

void sward_stand_in_fill(StandIn *stand_in, const Patch *patch, uint32_t id,
                         const PackedTile *packed, const PlacedPlant *placed, size_t count) {
    sward_stand_in_fill_rows(stand_in, patch, id, packed, placed, count);
    Plants *plants = &stand_in->plants;
    const SpeciesTable *table = &plants->species_table;
    Chunk *chunk = &stand_in->chunk;
    *chunk = sward_patch_chunk(plants, patch);
    chunk->count = (uint32_t)count;
    chunk->species_index =
        species_index_of(table, sward_species_by_id(table, plants->rows.species[0]));
    sward_chunk_measure(plants, chunk);
}

bool sward_plant_read(const Plants *plants, uint32_t id, StandIn *stand_in, FoundPlant *found) {
    found->plants = plants;
    if (sward_plant_find(plants, id, &found->ref))
        return true;
    const Patch *patch = sward_tiled_patch_of(plants, id);
    if (!patch)
        return false;
    uint32_t tile = tile_id_of_plant(patch, id), number = tile_number(patch, id);
    PlacedPlant placed[MAX_CELL_PLANTS];
    size_t count = sward_recipe_place_cell(
        patch->recipe, number, sward_recipe_cell_of_slot(patch->recipe, number, id - tile), placed);
    for (size_t i = 0; i < count; i++)
        if (tile + placed[i].slot == id) {
            sward_stand_in_init(stand_in, plants);
            sward_stand_in_fill(stand_in, patch, tile, sleeping_tile(plants, tile), &placed[i], 1);
            *found = (FoundPlant){&stand_in->plants, {0, 0}};
            return true;
        }
    return false;
}
