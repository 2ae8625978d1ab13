#include "plants/tiles/reach.h"

#include "base/number.h"
#include "math/vec2.h"
#include "plants/shock_falloff.h"

/* The tiles that touch a swath lie within a diagonal of it on every side. */
#define SWATH_MARGIN_TILES 3

uint64_t sward_ids_along(const Patch *patch, sward_vec2 from, sward_vec2 to, double radius) {
    const TileGrid *grid = &patch->recipe->grid;
    Rect bounds = swath_bounds(from, to, radius);
    double width = 2 * radius / grid->size + SWATH_MARGIN_TILES,
           length = vec2_distance(from, to) / grid->size + width;
    return (uint64_t)mind((double)ids_in_range(patch, sward_tile_range(patch->recipe, bounds)),
                          width * length * grid->slots);
}

static bool has_trunk(const Species *species) {
    return species->trunk_radius > 0;
}

bool sward_spans_too_many_trunks(const Plants *plants, Rect rect) {
    uint64_t count = 0;
    EACH_PATCH_NEAR (patch, plants, rect)
        if (sward_patch_has_species(plants, patch, has_trunk))
            count += ids_in_range(patch, sward_cell_range(patch->recipe, rect)) >>
                     2 * patch->recipe->grid.cell_levels;
    return count > MAX_IDS_UNDER_BODY;
}

void sward_refuse_wide_body(StepContext *step, uint32_t id, Rect rect) {
    if (step->status == SWARD_OK)
        step->status = REJECT(
            step->error, NULL,
            "body %lu spans %s m by %s m, over tiles with room for more than %d million plants "
            "with trunks; make it smaller, or give it a mass of 0",
            (unsigned long)id, NUMBER((double)round_to_int(rect.max.x - rect.min.x)),
            NUMBER((double)round_to_int(rect.max.z - rect.min.z)), MAX_IDS_UNDER_BODY / 1000000);
}

void sward_refuse_reach(StepContext *step, const char *what, sward_vec2 centre, double radius) {
    if (step->status == SWARD_OK)
        step->status = REJECT(
            step->error, NULL,
            "the %s at [%s, %s] reaches %s m, over " TOO_MANY_TILES "; give it a shorter reach",
            what, NUMBER((double)round_to_int(centre.x)), NUMBER((double)round_to_int(centre.z)),
            NUMBER((double)ceil_to_int(radius)));
}

/* Returns how far from its centre a whole explosion can break a plant of a patch, or else 0. */
static double breaking_reach(const Plants *plants, const Patch *patch, const Shock *whole) {
    double reach = 0;
    for (size_t i = 0; i < patch->recipe->species_count; i++) {
        float break_shock = recipe_species(plants, patch->recipe, i)->break_shock;
        if (break_shock > 0 && break_shock < whole->strength)
            reach = maxd(reach, max_breaking_distance(whole, break_shock));
    }
    return reach;
}

void sward_refuse_wide_shocks(const Plants *plants, Explosions *explosions, StepContext *step) {
    for (size_t i = 0, index; has_tiles(plants) && i < explosions->shocks.count; i++) {
        Shock *shock = &explosions->shocks.items[i];
        sward_entities_find(&explosions->entities, shock->id, &index, NULL);
        BlastDimensions blast =
            sward_blast_dimensions(entity_desc(&explosions->entities.items[index]));
        Shock whole = *shock;
        whole.outer_radius = (float)maxd(blast.radius, blast.wave_radius);
        sward_vec2 centre = {shock->x, shock->z};
        uint64_t id_count = 0;
        double furthest = 0;
        EACH_PATCH_NEAR (patch, plants, swath_bounds(centre, centre, whole.outer_radius)) {
            double reach = breaking_reach(plants, patch, &whole);
            uint64_t ids = reach > 0 ? sward_ids_along(patch, centre, centre, reach) : 0;
            id_count += ids;
            furthest = ids > 0 ? maxd(furthest, reach) : furthest;
        }
        if (id_count > max_ids_in_reach(plants)) {
            sward_refuse_reach(step, "explosion", centre, furthest);
            shock->strength = 0;
        }
    }
}

sward_status sward_report_no_memory(const Plants *plants, sward_error *error) {
    if (!has_tiles(plants))
        return NO_MEMORY(error);
    return FAIL(
        error, SWARD_OUT_OF_MEMORY,
        "out of memory, or past the 100 million plants that a world can hold awake; free some "
        "memory, or let cutters, flames, blasts and views reach fewer tiles at a time");
}
