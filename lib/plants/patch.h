/* Adding, replacing, finding and removing patches. A patch is the plants of one `plants` entry. */
#ifndef SWARD_PLANTS_PATCH_H
#define SWARD_PLANTS_PATCH_H

#include "plants/planting_site.h"
#include "plants/plants.h"

/* Every plant id is below this, which leaves it free to mean no plant. */
#define PLANT_ID_LIMIT UINT32_MAX

/* Estimates how many rows a description would add, which is none if it is tiled. */
sward_status sward_patch_estimate_count(Plants *plants, Memory *memory, const Land *land,
                                        const sward_plants_desc *user_desc, size_t *count,
                                        sward_error *error);

/* Reserves memory for `count` plants in total. */
sward_status sward_plants_reserve_rows(Plants *plants, Memory *memory, size_t count,
                                       sward_error *error);

/* Adds a patch at the end of its list: the untiled patches, or the tiled ones.
 *
 * Unless `replaced` is NULL, this gives that patch a new description. If it yields the same plants
 * at the same positions, they are updated in place and keep their state. Otherwise the new patch
 * has the same id, and the caller must destroy the old one. */
sward_status sward_patch_create(Plants *plants, Memory *memory, const PlantingSite *site,
                                const sward_plants_desc *user_desc, const Patch *replaced,
                                sward_error *error);

/* Reserves memory for one more untiled patch of this size. Returns false if there is none. */
bool sward_patch_reserve(Plants *plants, Memory *memory, PlantCounts size);

/* Builds the chunks of the last untiled patch from its rows, in the room that
 * sward_tiles_make_room has made. */
void sward_patch_build_chunks(Plants *plants, const Patch *patch, PlantCounts size);

/* Returns a chunk with only what all of a patch's chunks have in common. */
Chunk sward_patch_chunk(const Plants *plants, const Patch *patch);

/* Serializes what tiled and untiled patches have in common, for an item of `list` in a save.
 * Returns serializer_ok. */
bool sward_serialize_patch_header(Serializer *serializer, const Plants *plants, const Patches *list,
                                  Patch *patch);

static inline size_t patch_count(const Plants *plants) {
    return plants->patches.count + plants->tiles.patches.count;
}

/* Lists the untiled patches, and then the tiled ones. */
static inline Patch *patch_at_index(const Plants *plants, size_t index) {
    size_t untiled = plants->patches.count;
    return index < untiled ? &plants->patches.items[index]
                           : &plants->tiles.patches.items[index - untiled];
}

sward_status sward_patch_by_id(const Plants *plants, uint32_t id, Patch **patch,
                               sward_error *error);

/* This is empty for a tiled patch. */
IndexRange sward_patch_chunk_range(const Plants *plants, const Patch *patch);
void sward_patch_destroy(Plants *plants, Memory *memory, Patch *patch);

/* Returns the patch that holds a plant id, or NULL if there is no such plant. */
const Patch *sward_plant_find_patch(const Plants *plants, uint32_t id);

/* Says why no plant has this id. */
sward_status sward_reject_plant_id(const Plants *plants, uint32_t id, sward_error *error);

/* Finds a plant by its id. Returns false if there is no such plant, or its tile is not awake. */
bool sward_plant_find(const Plants *plants, uint32_t id, PlantRef *plant);

#endif
