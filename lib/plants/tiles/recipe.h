/* A recipe says where the plants of a tiled entry stand. It is a pure function from a place to its
 * plants, so any part of the entry can be made at any time, in any order and on any thread.
 *
 * The entry's bounds are covered by square tiles, and each tile by square cells. Every candidate
 * spot has a slot in its tile, whether or not a plant stands there, and a plant's id is its tile's
 * first id plus its slot. */
#ifndef SWARD_PLANTS_TILES_RECIPE_H
#define SWARD_PLANTS_TILES_RECIPE_H

#include "plants/planting_site.h"
#include "plants/species.h"
#include "plants/tiles/tile_set.h"

#include <sward/plants.h>

#define MAX_CELL_PLANTS 64
#define MAX_TILE_SLOTS (1 << 20)

/* Tile (column, row) has the number `row * columns + column`, and covers the square whose
 * north-west corner is `origin + size * (column, row)`. */
typedef struct TileGrid {
    sward_vec2 origin; /* a multiple of `size` */
    double size;
    uint32_t columns, rows;
    int cell_levels; /* a tile has 2^cell_levels cells a side, numbered along a Hilbert curve */
    uint32_t slots;  /* of each tile */
} TileGrid;

static inline Rect grid_rect(const TileGrid *grid) {
    return (Rect){
        grid->origin,
        {grid->origin.x + grid->columns * grid->size, grid->origin.z + grid->rows * grid->size}};
}

/* It never changes, and it has its own record of all that its plants avoid. */
struct Recipe {
    TileGrid grid;
    Rect bounds;                 /* of every root that it can give */
    float min_y, max_y;          /* likewise */
    float max_scale;             /* likewise */
    const uint32_t *species_ids; /* each species that it can give, in ascending order */
    uint32_t species_count;
    double plant_count; /* in all its tiles */
    bool is_count_exact;
    uint64_t hash; /* of all that decides its plants, except the terrain and the water */
};

struct PlacedPlant {
    uint32_t slot;
    uint32_t species; /* an index into the recipe's `species_ids` */
    float x, y, z, yaw, scale;
};

static inline uint32_t recipe_id_count(const Recipe *recipe) {
    return recipe->grid.columns * recipe->grid.rows * recipe->grid.slots;
}

/* Makes the recipe of a valid description that has a `tile`. `key` seeds its random numbers. Fails
 * if it needs more ids than a world has. */
sward_status sward_recipe_create(const Recipe **recipe, Memory *memory, const PlantingSite *site,
                                 const SpeciesTable *species_table, const sward_plants_desc *desc,
                                 uint64_t key, sward_error *error);

/* Refuses an entry that needs more plant ids than are left. */
sward_status sward_reject_id_count(double needed, double left, sward_error *error);

/* `recipe` may be NULL. */
void sward_recipe_release(const Recipe *recipe, Memory *memory);

/* Writes or reads a recipe in a save. The land and the species must have been read. */
void sward_recipe_serialize(Serializer *serializer, const Recipe **recipe, const Land *land,
                            const SpeciesTable *species_table);

/* These are sward_serializer_release_block and sward_serializer_retain_block for a recipe. */
void sward_serializer_release_recipe(Serializer *serializer, const Recipe *recipe);
void sward_serializer_retain_recipe(Serializer *serializer, const Recipe *recipe);

/* Writes the plants of one cell in the order of their slots, and returns how many there are. A
 * later cell has higher slots. Every root is within its cell, edges included, but for rounding to
 * floats. */
size_t sward_recipe_place_cell(const Recipe *recipe, uint32_t tile, uint32_t cell,
                               PlacedPlant plants[MAX_CELL_PLANTS]);

/* The same for all of a tile's cells in turn. `plants` has room for every slot. */
size_t sward_recipe_place_tile(const Recipe *recipe, uint32_t tile, PlacedPlant *plants);

/* Returns the cell that owns a slot. */
uint32_t sward_recipe_cell_of_slot(const Recipe *recipe, uint32_t tile, uint32_t slot);

#endif
