/* Hashes what decides a recipe's plants. An update that keeps the hash keeps the plants and their
 * state, so it leaves out what cannot matter: ids, the order of lists, and whatever is out of the
 * plants' reach. */
#include "math/bvh_query.h"
#include "plants/tiles/whole_recipe.h"
#include "state/area.h"

static uint64_t forests_hash(const Forests *forests, Rect bounds) {
    uint64_t sum = 0;
    for (size_t i = 0; i < forests->list.count; i++) {
        const Polygon *outline = &forests->list.items[i].outline;
        if (rects_overlap(outline->bounds, bounds, 0))
            sum += hash_bytes(0, outline->vertices, outline->count * sizeof *outline->vertices);
    }
    return sum;
}

static uint64_t region_hash(const Region *region, Rect bounds) {
    if (!rects_overlap((Rect){region->min, region->max}, bounds, 0))
        return 0;
    switch (region->area->kind) {
    case SWARD_AREA_WORLD:
    case SWARD_AREA_RECT:
        return hash_bytes(0, &(Rect){region->min, region->max}, sizeof(Rect));
    case SWARD_AREA_MASK:
        return sward_fields_hash_play(&sward_mask_fields, region->mask.desc);
    case SWARD_AREA_FORESTS:
        return forests_hash(&region->land->forests, bounds);
    default:
        return sward_hash_area(region->area);
    }
}

static uint64_t crossings_hash(const Crossings *crossings, Rect bounds) {
    float *const *columns[] = DECK_COLUMNS(crossings);
    uint64_t sum = 0;
    for (size_t row = 0; row < crossings->table.count; row++) {
        uint64_t hash = 0;
        for (size_t i = 0; i < COUNT_OF(columns); i++)
            HASH_FOLD(hash, (*columns[i])[row]);
        sum +=
            rects_overlap(aabb_rect(crossings->bvh.boxes.items[row]), bounds, 0) ? mix64(hash) : 0;
    }
    return sum;
}

static uint64_t occluder_hash(const SiteRecord *record, const Occluder *occluder) {
    const Shape *shape = &occluder->shape;
    uint64_t hash = hash_start(shape->type);
    HASH_FOLD(hash, occluder->position);
    HASH_FOLD_RANGE(hash, shape->half_extents, shape->axes);
    if (shape_has_block(shape))
        HASH_FOLD(hash,
                  record->geometries.items[sward_site_record_find_geometry(record, shape)].hash);
    return mix64(hash);
}

/* Hashes the solids that overlap a box. It is 0 if there are none. */
static uint64_t solids_hash(const SiteRecord *record, Aabb box) {
    uint64_t sum = 0;
    BvhQuery query;
    EACH_OVERLAP (query, &record->shelters.bvh, &box) {
        const Shelter *shelter = &record->shelters.active.items[query.found];
        sum += hash_bytes(0, &shelter->shape, RANGE_SIZE(shelter->shape, shelter->axis_z));
    }
    EACH_OVERLAP (query, &record->occluders.bvh, &box)
        sum += occluder_hash(record, &record->occluders.list.items[query.found]);
    return sum;
}

/* Returns a box around all the stems that are tested against solids. */
static Aabb stem_bounds(const WholeRecipe *whole) {
    const Recipe *recipe = &whole->recipe;
    double height = 0;
    for (size_t i = 0; i < whole->species.count; i++)
        height = maxd(height, whole->species.items[i].height);
    sward_vec2 min = recipe->bounds.min, max = recipe->bounds.max;
    return aabb_along((sward_vec3){min.x, recipe->min_y, min.z},
                      (sward_vec3){max.x, recipe->max_y + height, max.z}, 0.1);
}

uint64_t sward_recipe_hash(const WholeRecipe *whole) {
    const sward_plants_desc *desc = &whole->desc;
    Rect bounds = whole->recipe.bounds;
    uint64_t excluded = 0, solids = solids_hash(&whole->record, stem_bounds(whole));
    for (size_t i = 0; i < whole->exclusions.regions.count; i++)
        excluded += region_hash(&whole->exclusions.regions.items[i], bounds);
    const uint64_t parts[] = {whole->key, region_hash(&whole->region, bounds), excluded, solids,
                              crossings_hash(&whole->record.land.crossings, bounds)};
    const double numbers[] = {desc->tile,      desc->grid,         desc->density,
                              desc->spacing,   desc->clump,        desc->clump_size,
                              desc->max_slope, desc->altitude.min, desc->altitude.max,
                              desc->scale.min, desc->scale.max};
    uint64_t hash = hash_bytes(hash_bytes(0, parts, sizeof parts), numbers, sizeof numbers);
    for (size_t i = 0; i < whole->species.count; i++) {
        RecipeSpecies species = whole->species.items[i];
        species.weight /= mix_total_weight(&whole->mix);
        species.height = solids ? species.height : 0;
        hash = hash_bytes(hash, &species, sizeof species);
    }
    return hash;
}
