/* All of a recipe, for the files that make, store and run one. Others see only recipe.h. */
#ifndef SWARD_PLANTS_TILES_WHOLE_RECIPE_H
#define SWARD_PLANTS_TILES_WHOLE_RECIPE_H

#include "plants/root_filters.h"
#include "plants/tiles/candidates.h"
#include "plants/tiles/site_record.h"

typedef struct RecipeSpecies {
    uint32_t id;
    float height; /* when the entry was added, which decides what solids it grows under */
    double weight;
} RecipeSpecies;

typedef struct WholeRecipe {
    Recipe recipe;
    Arena arena; /* holds a reference to every block that the recipe points to */

    /* The inputs, which a save stores. */
    uint64_t key;
    sward_plants_desc desc;       /* with only the fields that place plants */
    ARRAY(RecipeSpecies) species; /* in the order of a SpeciesMix */
    SiteRecord record;

    /* What follows from them. */
    Region region;
    Exclusions exclusions;
    ScatterParams scatter;
    SpeciesMix mix; /* it has no Species, and its indices are into the recipe's `species_ids` */
    Candidates candidates;
    bool has_filters; /* whether any point may be unplantable */
} WholeRecipe;

static inline const WholeRecipe *whole_recipe(const Recipe *recipe) {
    return (const WholeRecipe *)recipe;
}

/* Allocates a recipe that has no inputs yet but the terrain and the water. Returns NULL if out of
 * memory. Release it with sward_recipe_release. */
WholeRecipe *sward_recipe_start(Memory *memory, const Land *land);

/* Copies the fields that place plants from a valid description. Returns false if out of memory. */
bool sward_recipe_set_desc(WholeRecipe *whole, const sward_plants_desc *desc);

/* Works out all that follows from the inputs. */
sward_status sward_recipe_finish(WholeRecipe *whole, sward_error *error);

/* Returns the index in `species` and `mix` of the plant that would stand at a root. */
static inline size_t species_at_root(const WholeRecipe *whole, RootPoint root) {
    if (whole->mix.count == 1)
        return 0;
    uint64_t key = root_key(whole->scatter.mix_key, root);
    return (size_t)(sward_species_mix_pick(&whole->mix, key) - whole->mix.items);
}

/* recipe_survey.c. `region` is the recipe's, prepared for sampling. */

/* Returns the mean over the region of the chance that `clump` keeps a plant. */
double sward_recipe_mean_clump_chance(const WholeRecipe *whole, const Region *region);

/* Sets `plant_count` and `is_count_exact`, once the recipe can place plants. */
void sward_recipe_count_plants(WholeRecipe *whole, const Region *region, double clump_chance);

/* recipe_hash.c */
uint64_t sward_recipe_hash(const WholeRecipe *whole);

#endif
