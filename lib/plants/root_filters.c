#include "plants/root_filters.h"

#include "math/noise.h"

/* Returns the clump mask: 0 between clumps, and 1 within them, which is about a quarter of the
 * ground. It is a soft threshold on two octaves of value noise, each rotated to hide its axes. */
static double clump_mask(const ScatterParams *scatter, RootPoint root) {
    double sum = 0, frequency = NOISE_UNIT / scatter->desc->clump_size;
    for (uint64_t octave = 0; octave < 2; octave++) {
        /* The octave's relative frequency, 1 or about 2.2, times the cosine and sine of its
         * rotation. */
        double scaled_cos = octave ? 1.1 : 0.96, scaled_sin = octave ? 1.9 : 0.28;
        uint64_t key = random_key(scatter->clump_key, octave);
        uint32_t u =
            (uint32_t)floor_to_int((scaled_cos * root.x + scaled_sin * root.z) * frequency);
        uint32_t v =
            (uint32_t)floor_to_int((scaled_cos * root.z - scaled_sin * root.x) * frequency);
        sum += (octave ? 0.4 : 1) * value_noise(u + (uint32_t)(key >> 32), v, (uint32_t)key);
    }
    return smoothstep((sum - 0.15) / 0.35);
}

double sward_root_clump_chance(const ScatterParams *scatter, RootPoint root) {
    double clump = scatter->desc->clump;
    return clump == 0 ? 1
                      : lerp(maxd((1 - clump) * (1 - clump), 0.004), 1, clump_mask(scatter, root));
}

bool sward_root_passes_clump_mask(const ScatterParams *scatter, RootPoint root, uint64_t key) {
    return scatter->desc->clump == 0 ||
           random_unit(key, 2) < sward_root_clump_chance(scatter, root);
}

static bool is_too_steep(const ScatterParams *scatter, RootPoint root) {
    if (scatter->desc->max_slope == 90)
        return false;
    sward_vec2 gradient = land_gradient(scatter->site->land, root.x, root.z);
    SinCos max_slope = sward_sin_cos(scatter->desc->max_slope);
    return vec2_dot(gradient, gradient) * max_slope.cos * max_slope.cos >
           max_slope.sin * max_slope.sin;
}

static bool is_outside_altitude(const ScatterParams *scatter, RootPoint root) {
    if (!limits_altitude(scatter->desc))
        return false;
    float height = to_float(land_height(scatter->site->land, root.x, root.z));
    return height < to_float(scatter->desc->altitude.min) ||
           height > to_float(scatter->desc->altitude.max);
}

/* Where a mask excludes only part of the ground, it excludes that share of the points. */
static bool is_excluded(const ScatterParams *scatter, RootPoint root) {
    return scatter->desc->exclude_count > 0 &&
           random_unit(root_key(scatter->key, root), 0) >=
               sward_exclusions_free_fraction(scatter->exclusions, (sward_vec2){root.x, root.z});
}

bool sward_root_passes_coverage(const ScatterParams *scatter, RootPoint root) {
    sward_vec2 point = {root.x - scatter->offset.x, root.z - scatter->offset.z};
    return scatter->region->area->kind != SWARD_AREA_MASK ||
           random_unit(root_key(scatter->key, root), 1) <
               sward_region_coverage(scatter->region, point);
}

static float plant_height(const ScatterParams *scatter, RootPoint root) {
    if (!scatter->mix)
        return scatter->height;
    return sward_species_mix_pick(scatter->mix, root_key(scatter->mix_key, root))->species->height;
}

/* With occlusion, the bodies of solid shelters stand for them. */
static bool is_in_solid(const ScatterParams *scatter, RootPoint root) {
    const PlantingSite *site = scatter->site;
    bool has_occlusion = site->occluders->is_enabled;
    if (has_occlusion ? !has_occluders(site->occluders) : site->shelters->active.count == 0)
        return false;
    float y = to_float(land_height(site->land, root.x, root.z) + scatter->offset.y),
          height = plant_height(scatter, root);
    return has_occlusion ? sward_occluders_block_stem(site->occluders,
                                                      (sward_vec3){root.x, y, root.z}, height)
                         : sward_shelters_block_stem(site->shelters, root.x, y, root.z, height);
}

bool sward_root_is_plantable(const ScatterParams *scatter, RootPoint root) {
    const Land *land = scatter->site->land;
    sward_vec2 point = {root.x, root.z};
    if (land_is_water(land, point) || is_too_steep(scatter, root) ||
        is_outside_altitude(scatter, root) || is_excluded(scatter, root) ||
        (land->crossings.table.count > 0 && sward_deck_height(&land->crossings, point) != NO_DECK))
        return false;
    return !is_in_solid(scatter, root);
}
