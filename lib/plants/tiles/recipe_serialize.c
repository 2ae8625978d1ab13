/* A save stores a recipe's inputs, and loading works out the rest as adding the entry did. A
 * checkpoint shares all of its blocks. */
#include "plants/tiles/whole_recipe.h"
#include "state/serializer.h"

/* A loaded description is validated just as a host's would be. */
static void serialize_desc(Serializer *serializer, WholeRecipe *whole) {
    sward_plants_desc read, valid;
    sward_serialize_desc(serializer, &sward_plants_fields,
                         serializer->reading ? &read : &whole->desc);
    if (serializer_is_loading(serializer) &&
        serializer_check_status(serializer,
                                sward_desc_import(&sward_plants_fields, &read, &valid, NULL)) &&
        serializer_require(serializer, is_tiled(&valid)))
        serializer_check_alloc(serializer, sward_recipe_set_desc(whole, &valid));
}

static void serialize_species(Serializer *serializer, WholeRecipe *whole,
                              const SpeciesTable *species_table) {
    size_t count = whole->species.count;
    sward_serialize_count(serializer, &count, MAX_MIXED_SPECIES);
    Memory memory = sward_arena_memory(&whole->arena);
    if (!serializer_require(serializer, count > 0) ||
        !serializer_check_alloc(serializer, RESERVE(&memory, &whole->species, count)))
        return;
    for (size_t i = 0; i < count; i++) {
        RecipeSpecies *species = &whole->species.items[i];
        SERIALIZE(serializer, species->id);
        SERIALIZE_FLOATS(serializer, species->height, WORLD_BOUND);
        SERIALIZE_DOUBLES(serializer, species->weight, 1e9);
        if (!serializer->reading)
            continue;
        whole->species.count++;
        serializer_require(serializer, species->height > 0 && species->weight > 0 &&
                                           sward_species_by_id(species_table, species->id));
        for (size_t earlier = 0; earlier < i; earlier++)
            serializer_require(serializer, whole->species.items[earlier].id != species->id);
    }
}

void sward_recipe_serialize(Serializer *serializer, const Recipe **recipe, const Land *land,
                            const SpeciesTable *species_table) {
    WholeRecipe *whole = serializer->reading ? sward_recipe_start(serializer->memory, land)
                                             : (WholeRecipe *)whole_recipe(*recipe);
    if (!whole) {
        serializer_check_alloc(serializer, false);
        return;
    }
    SERIALIZE(serializer, whole->key);
    serialize_desc(serializer, whole);
    serialize_species(serializer, whole, species_table);
    sward_site_record_serialize(serializer, &whole->record, land);
    if (!serializer->reading)
        return;
    if (serializer_ok(serializer) &&
        serializer_check_status(serializer, sward_recipe_finish(whole, NULL)))
        *recipe = &whole->recipe;
    else
        sward_recipe_release(&whole->recipe, serializer->memory);
}

/* A block is visited before any block that leads to it, since the visit may free it. */
static void visit_blocks(Serializer *serializer, const Recipe *recipe,
                         void visit(Serializer *, const void *)) {
    const Arena *arena = &whole_recipe(recipe)->arena;
    for (size_t i = 0; i < arena->blocks.count; i++)
        visit(serializer, arena->blocks.items[i]);
    visit(serializer, arena->blocks.items);
    visit(serializer, recipe);
}

void sward_serializer_release_recipe(Serializer *serializer, const Recipe *recipe) {
    visit_blocks(serializer, recipe, sward_serializer_release_block);
}

void sward_serializer_retain_recipe(Serializer *serializer, const Recipe *recipe) {
    visit_blocks(serializer, recipe, sward_serializer_retain_block);
}
