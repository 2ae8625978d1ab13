#include "world/trunk_couplings.h"

#include "plants/tiles/tiles.h"
#include "world/fallen_bodies.h"

bool sward_world_apply_trunk_changes(sward_world *world) {
    Plants *plants = &world->plants;
    Bodies *bodies = &world->bodies;
    if (plants->trunk_changes.count == 0)
        return true;
    for (size_t i = 0; bodies->asleep_count > 0 && i < plants->trunk_changes.count; i++) {
        Trunk trunk = sward_trunk_at_row(plants, plants->trunk_changes.items[i].plant.row);
        Aabb aabb = aabb_inflate(trunk_aabb(&trunk), SPECULATIVE_DISTANCE);
        sward_bodies_wake_in_aabb(bodies, &aabb);
    }
    bool ok = sward_fallen_bodies_update(world);
    plants->trunk_changes.count = 0;
    sward_bodies_prepare_queries(bodies);
    return ok;
}

/* The AABB of some chunks' stems, and the radius of their thickest trunk. */
typedef struct TrunkExtent {
    Aabb stems;
    float radius;
} TrunkExtent;

static void include_chunk(TrunkExtent *extent, const Chunk *chunk, float trunk_radius) {
    if (trunk_radius > 0)
        *extent = (TrunkExtent){aabb_union(extent->stems, chunk->bounds),
                                maxf(extent->radius, trunk_radius * chunk->max_scale)};
}

/* Which tiles are awake must not matter, so a tiled patch counts as all that it may hold. */
static void include_recipe(TrunkExtent *extent, const Recipe *recipe, const Species *species,
                           float trunk_radius) {
    Chunk whole = {.bounds = aabb_from_rect(recipe->bounds, 0), .max_scale = recipe->max_scale};
    whole.bounds.min[AXIS_Y] = recipe->min_y;
    whole.bounds.max[AXIS_Y] = recipe->max_y + species->height * recipe->max_scale;
    if (recipe_id_count(recipe) > 0)
        include_chunk(extent, &whole, trunk_radius);
}

/* A trunk reaches under its root by up to its diameter, and a body that rests on it may be
 * SPECULATIVE_DISTANCE away. */
static Aabb extent_bounds(TrunkExtent extent) {
    return extent.radius > 0 ? aabb_inflate(extent.stems, 2 * extent.radius + SPECULATIVE_DISTANCE)
                             : EMPTY_AABB;
}

Aabb sward_patch_trunk_bounds(const Plants *plants, const Patch *patch) {
    TrunkExtent extent = {EMPTY_AABB, 0};
    IndexRange chunks = sward_patch_chunk_range(plants, patch);
    for (size_t i = chunks.first; i < chunks.first + chunks.count; i++) {
        const Chunk *chunk = &plants->chunks.items[i];
        include_chunk(&extent, chunk, chunk_species(plants, chunk)->trunk_radius);
    }
    for (size_t i = 0; patch->recipe && i < patch->recipe->species_count; i++) {
        const Species *species = recipe_species(plants, patch->recipe, i);
        include_recipe(&extent, patch->recipe, species, species->trunk_radius);
    }
    return extent_bounds(extent);
}

void sward_wake_among_trunks(sward_world *world, Aabb bounds) {
    if (bounds.min[AXIS_X] <= bounds.max[AXIS_X])
        sward_bodies_wake_in_aabb(&world->bodies, &bounds);
}

void sward_wake_among_species(sward_world *world, uint32_t species_index, float trunk_radius) {
    TrunkExtent extent = {EMPTY_AABB, 0};
    for (size_t i = 0; i < world->plants.untiled.chunks; i++)
        if (world->plants.chunks.items[i].species_index == species_index)
            include_chunk(&extent, &world->plants.chunks.items[i], trunk_radius);
    const Species *species = &world->plants.species_table.species.items[species_index];
    EACH_TILED_PATCH (patch, &world->plants)
        for (size_t i = 0; i < patch->recipe->species_count; i++)
            if (patch->recipe->species_ids[i] == species->id)
                include_recipe(&extent, patch->recipe, species, trunk_radius);
    sward_wake_among_trunks(world, extent_bounds(extent));
}
