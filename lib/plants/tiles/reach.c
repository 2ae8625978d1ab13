#include "plants/tiles/reach.h"

#include "base/number.h"
#include "math/vec2.h"
#include "plants/shock_falloff.h"

/* The tiles that touch a swath lie within a diagonal of it on every side. */
#define SWATH_MARGIN_TILES 3

uint64_t sward_ids_along(const Patch *patch, sward_vec2 from, sward_vec2 to, double radius) {
    const TileGrid *grid = &patch->recipe->grid;
    Rect bounds = aabb_rect(aabb_from_rect(rect_from_points(from, to), radius));
    double width = 2 * radius / grid->size + SWATH_MARGIN_TILES,
           length = vec2_distance(from, to) / grid->size + width;
    return (uint64_t)mind((double)ids_in_range(patch, sward_tile_range(patch->recipe, bounds)),
                          width * length * grid->slots);
}

void sward_refuse_reach(StepContext *step, const char *what, sward_vec2 centre, double radius) {
    if (step->status == SWARD_OK)
        step->status = REJECT(
            step->error, NULL,
            "the %s at [%s, %s] reaches %s m, over " TOO_MANY_TILES "; give it a shorter reach",
            what, NUMBER((double)round_to_int(centre.x)), NUMBER((double)round_to_int(centre.z)),
            NUMBER((double)ceil_to_int(radius)));
}

/* Returns how far from its centre an explosion can ever break a plant of a patch, or else 0. */
static double breaking_reach(const Plants *plants, const Patch *patch, const Shock *shock,
                             const Entity *explosion) {
    BlastDimensions blast = sward_blast_dimensions(entity_desc(explosion));
    Shock whole = *shock;
    whole.outer_radius = (float)maxd(blast.radius, blast.wave_radius);
    double reach = 0;
    for (size_t i = 0; i < patch->recipe->species_count; i++) {
        float break_shock = recipe_species(plants, patch->recipe, i)->break_shock;
        if (break_shock > 0 && break_shock < shock->strength)
            reach = maxd(reach, max_breaking_distance(&whole, break_shock));
    }
    return reach;
}

void sward_refuse_wide_shocks(const Plants *plants, Explosions *explosions, StepContext *step) {
    for (size_t i = 0, index; has_tiles(plants) && i < explosions->shocks.count; i++) {
        Shock *shock = &explosions->shocks.items[i];
        sward_entities_find(&explosions->entities, shock->id, &index, NULL);
        sward_vec2 centre = {shock->x, shock->z};
        uint64_t id_count = 0;
        double furthest = 0;
        EACH_TILED_PATCH (patch, plants) {
            double reach = breaking_reach(plants, patch, shock, &explosions->entities.items[index]);
            id_count += reach > 0 ? sward_ids_along(patch, centre, centre, reach) : 0;
            furthest = maxd(furthest, reach);
        }
        if (id_count > max_ids_in_reach(plants)) {
            sward_refuse_reach(step, "explosion", centre, furthest);
            shock->strength = 0;
        }
    }
}
