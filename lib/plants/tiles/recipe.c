/* SCAFFOLD: density over the whole of a flat world. To be replaced. */
#include "plants/tiles/recipe.h"

#include "math/hilbert.h"
#include "math/random.h"
#include "plants/species_mix.h"
#include "state/serializer.h"

typedef struct Scaffold {
    Recipe recipe;
    uint64_t key;
    uint32_t ids[8];
} Scaffold;

sward_status sward_reject_id_count(double needed, double left, sward_error *error) {
    return REJECT(error, "plants", "needs %.0f ids of %.0f", needed, left);
}

sward_status sward_recipe_create(const Recipe **recipe, Memory *memory, const PlantingSite *site,
                                 const SpeciesTable *species_table, const sward_plants_desc *desc,
                                 uint64_t key, sward_error *error) {
    SpeciesMix mix = {0};
    TRY(sward_species_mix_init(&mix, memory, species_table, desc, error));
    Scaffold *made = sward_allocate_zeroed(memory, 1, sizeof *made);
    Rect bounds = site->land->terrain.bounds;
    TileGrid grid = {{0, 0},
                     desc->tile,
                     (uint32_t)ceil_to_int(bounds.max.x / desc->tile),
                     (uint32_t)ceil_to_int(bounds.max.z / desc->tile),
                     0,
                     (uint32_t)ceil_to_int(desc->density * desc->tile * desc->tile)};
    while (grid.slots >> 2 * grid.cell_levels >= 32)
        grid.cell_levels++;
    for (size_t i = 0; i < mix.count; i++)
        made->ids[i] = mix.items[i].species->id;
    made->key = key;
    made->recipe = (Recipe){grid,
                            {{0, 0}, {grid.columns * grid.size, grid.rows * grid.size}},
                            0,
                            0,
                            1,
                            made->ids,
                            (uint32_t)mix.count,
                            (double)grid.columns * grid.rows * grid.slots,
                            true,
                            key + grid.slots};
    sward_release(memory, mix.items);
    *recipe = &made->recipe;
    return SWARD_OK;
}

void sward_recipe_release(const Recipe *recipe, Memory *memory) {
    sward_release(memory, recipe);
}

void sward_recipe_serialize(Serializer *serializer, const Recipe **recipe, const Land *land,
                            const SpeciesTable *species_table) {
    (void)land, (void)species_table;
    Scaffold *made = serializer->reading ? sward_allocate(serializer->memory, 1, sizeof *made)
                                         : (Scaffold *)*recipe;
    made->recipe.species_ids = NULL;
    SERIALIZE(serializer, *made);
    made->recipe.species_ids = made->ids;
    *recipe = &made->recipe;
}

void sward_serializer_release_recipe(Serializer *serializer, const Recipe *recipe) {
    sward_serializer_release_block(serializer, recipe);
}

void sward_serializer_retain_recipe(Serializer *serializer, const Recipe *recipe) {
    sward_serializer_retain_block(serializer, recipe);
}

static uint32_t first_slot(const TileGrid *grid, uint32_t cell) {
    return (uint32_t)((uint64_t)cell * grid->slots >> 2 * grid->cell_levels);
}

size_t sward_recipe_place_cell(const Recipe *recipe, uint32_t tile, uint32_t cell,
                               PlacedPlant plants[MAX_CELL_PLANTS]) {
    const TileGrid *grid = &recipe->grid;
    uint32_t x = 0, z = 0, side = 1u << grid->cell_levels;
    for (uint32_t s = 1, t = cell; s < side; s *= 2)
        for (uint32_t i = 0, level = (uint32_t)lowest_bit(side / s / 2); i < 4; i++) {
            uint32_t cx = x | (i & 1) << level, cz = z | (i >> 1) << level;
            if (sward_hilbert_index(cx, cz, grid->cell_levels) >> 2 * level == t >> 2 * level) {
                x = cx, z = cz;
                break;
            }
        }
    size_t count = 0;
    for (uint32_t slot = first_slot(grid, cell); slot < first_slot(grid, cell + 1); slot++) {
        uint64_t key = random_key(((const Scaffold *)recipe)->key, tile * grid->slots + slot);
        plants[count++] = (PlacedPlant){
            slot,
            (uint32_t)(key % recipe->species_count),
            (float)((tile % grid->columns + (x + random_unit(key, 0)) / side) * grid->size),
            0,
            (float)((tile / grid->columns + (z + random_unit(key, 1)) / side) * grid->size),
            0,
            1};
    }
    return count;
}

size_t sward_recipe_place_tile(const Recipe *recipe, uint32_t tile, PlacedPlant *plants) {
    size_t count = 0;
    for (uint32_t cell = 0; cell < 1u << 2 * recipe->grid.cell_levels; cell++)
        count += sward_recipe_place_cell(recipe, tile, cell, plants + count);
    return count;
}

uint32_t sward_recipe_cell_of_slot(const Recipe *recipe, uint32_t tile, uint32_t slot) {
    (void)tile;
    return (uint32_t)(((((uint64_t)slot + 1) << 2 * recipe->grid.cell_levels) - 1) /
                      recipe->grid.slots);
}
