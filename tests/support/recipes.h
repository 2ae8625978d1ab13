/* Lists all the plants of an entry, tiled or not, without waking any tile. */
#ifndef SWARD_TEST_RECIPES_H
#define SWARD_TEST_RECIPES_H

#include "plants/tiles/recipe.h"
#include "support/worlds.h"
#include "world/world.h"

/* The caller frees `items`. Here a plant's `species` is an id. */
typedef struct PlantList {
    PlacedPlant *items;
    size_t count;
} PlantList;

static inline const Recipe *last_recipe(const sward_world *world) {
    const Patches *patches = &world->plants.tiles.patches;
    assert_true(patches->count > 0);
    return patches->items[patches->count - 1].recipe;
}

static inline PlantList list_tiled(const sward_world *world) {
    const Recipe *recipe = last_recipe(world);
    PlantList list = {calloc(recipe_id_count(recipe) + 1, sizeof *list.items), 0};
    for (uint32_t tile = 0; tile < recipe->grid.columns * recipe->grid.rows; tile++)
        list.count += sward_recipe_place_tile(recipe, tile, list.items + list.count);
    for (size_t i = 0; i < list.count; i++)
        list.items[i].species = recipe->species_ids[list.items[i].species];
    return list;
}

static inline PlantList list_untiled(const sward_world *world) {
    const Patch *patch = &world->plants.patches.items[world->plants.patches.count - 1];
    const PlantColumns *rows = &world->plants.rows;
    PlantList list = {calloc(patch->count + 1, sizeof *list.items), patch->count};
    for (size_t i = 0, row = patch->first_row; i < list.count; i++, row++)
        list.items[i] = (PlacedPlant){0,
                                      rows->species[row],
                                      rows->x[row],
                                      rows->y[row],
                                      rows->z[row],
                                      rows->yaw[row],
                                      rows->scale[row]};
    return list;
}

static inline int compare_roots(const void *first, const void *second) {
    const PlacedPlant *a = first, *b = second;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->z > b->z) - (a->z < b->z);
}

/* Sorts a list from west to east, and returns it. */
static inline PlantList sorted_by_x(PlantList list) {
    qsort(list.items, list.count, sizeof *list.items, compare_roots);
    return list;
}

/* Checks that two lists have the same species at the same roots, and frees them. */
static inline void assert_same_roots(PlantList a, PlantList b) {
    assert_int_equal(sorted_by_x(a).count, sorted_by_x(b).count);
    for (size_t i = 0; i < a.count; i++)
        assert_true(a.items[i].x == b.items[i].x && a.items[i].y == b.items[i].y &&
                    a.items[i].z == b.items[i].z && a.items[i].species == b.items[i].species);
    free(a.items);
    free(b.items);
}

/* Returns a hash of every value of every plant. */
static inline uint64_t hash_tiled(const sward_world *world) {
    PlantList list = list_tiled(world);
    uint64_t hash = hash_bytes(0, list.items, list.count * sizeof *list.items);
    free(list.items);
    return hash;
}

#endif
