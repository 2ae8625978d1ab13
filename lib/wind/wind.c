/* Updates the parts of the wind field, and combines them at a point. */
#include "wind/wind.h"

#include "base/hash.h"
#include "math/bvh_query.h"

bool sward_wind_setup(Wind *wind, Memory *memory, uint64_t seed) {
    *wind = (Wind){.zones.entities = sward_scheduled_list(&sward_zone_fields, seed, NULL),
                   .shelters.entities = sward_scheduled_list(&sward_shelter_fields, seed, NULL)};
    /* A shelter's index is part of `shelters_hash`, so it must be the same after a save is loaded.
     */
    wind->shelters.entities.uses_tombstones = false;
    return sward_global_wind_init(&wind->global, memory, seed);
}

void sward_wind_release(Wind *wind, Memory *memory) {
    sward_global_wind_release(&wind->global, memory);
    sward_zones_release(&wind->zones, memory);
    sward_shelters_release(&wind->shelters, memory);
}

void sward_wind_set_full_wakes(Wind *wind, bool full_wakes) {
    wind->dirty |= full_wakes != wind->shelters.full_wakes;
    wind->shelters.full_wakes = full_wakes;
}

static void evaluate_shelters(Wind *wind, const Land *land, Clock now) {
    Shelters *shelters = &wind->shelters;
    sward_shelters_evaluate(shelters, land, &wind->global.state, now);
    size_t size = shelters->active.count * sizeof(Shelter);
    wind->shelters_hash = size > 0 ? hash_bytes(0, shelters->active.items, size) : 0;
}

void sward_wind_advance(Wind *wind, const Land *land, Clock now) {
    sward_global_wind_advance(&wind->global, now);
    sward_zones_evaluate(&wind->zones, land, now);
    if (wind->dirty || wind->shelters.time_varying ||
        wind->shelters.entities.schedule.has_new_active)
        evaluate_shelters(wind, land, now);
    wind->dirty = false;

    /* Shelters wake resting plants only if they have changed while a global wind is blowing. */
    wind->global.changed |=
        wind->shelters_hash != wind->stepped_shelters_hash && wind->global.state.speed > 0;
    wind->stepped_shelters_hash = wind->shelters_hash;
}

void sward_wind_refresh(Wind *wind, const Land *land, Clock now) {
    if (!wind->dirty)
        return;
    sward_zones_evaluate(&wind->zones, land, now);
    evaluate_shelters(wind, land, now);
    wind->dirty = false;
}

/* Returns the product of the gust factor and the height profile, `height` metres above the
 * ground. */
static float global_speed_factor(const WindState *global, float x, float z, float height) {
    float factor = global->gusts.count > 0 ? 0 : 1;
    for (size_t i = 0; i < global->gusts.count; i++) {
        GustCell cell = gust_cell_at(&global->gusts.items[i], x, z);
        factor += gust_cell_interpolate(&cell, x, z);
    }
    return global->shear > 0 ? factor * log_wind_profile(global, height) : factor;
}

static void apply_exposure(float *factor, WindVelocity *local, Exposure exposure) {
    *factor = attenuate_wind(*factor, exposure.global);
    *local = (WindVelocity){attenuate_wind(local->x, exposure.local),
                            attenuate_wind(local->y, exposure.local),
                            attenuate_wind(local->z, exposure.local)};
}

/* Returns the wind at a point, with the profile's factor for `height` above the ground. */
static WindVelocity sample(const Wind *wind, const Land *land, sward_vec3 point, float height) {
    const WindState *global = &wind->global.state;
    float x = to_float(point.x), y = to_float(point.y), z = to_float(point.z);
    float factor = global_speed_factor(global, x, z, height);

    Aabb point_box = {{x, y, z}, {x, y, z}};
    BvhQuery query;
    WindVelocity local = {0, 0, 0};
    EACH_OVERLAP (query, &wind->zones.bvh, &point_box) {
        Vec3W zone_velocity = zone_wind(&wind->zones.active.items[query.found], x, z);
        local = (WindVelocity){local.x + zone_velocity.x, local.y + zone_velocity.y,
                               local.z + zone_velocity.z};
    }
    EACH_OVERLAP (query, &wind->shelters.bvh, &point_box) {
        const Shelter *shelter = &wind->shelters.active.items[query.found];
        apply_exposure(&factor, &local, shelter_exposure(shelter, x, y, z, shelter->wake.is_full));
    }
    if (land->forests.trees.count > 0) {
        sward_vec2 point_xz = {x, z};
        float exposure = land->forests.exposure.items[sward_cover_tree_at(
            &land->forests, point_xz, y - terrain_sample(&land->terrain, point_xz).height)];
        apply_exposure(&factor, &local, (Exposure){exposure, exposure});
    }
    float speed = global->speed * factor;
    return (WindVelocity){to_float(global->direction_x * speed + local.x), to_float(local.y),
                          to_float(global->direction_z * speed + local.z)};
}

WindVelocity sward_wind_sample(const Wind *wind, const Land *land, sward_vec3 point) {
    return sample(wind, land, point, to_float(point.y - land_height(land, point.x, point.z)));
}

WindVelocity sward_wind_sample_above(const Wind *wind, const Land *land, sward_vec3 root,
                                     float height) {
    return sample(wind, land, (sward_vec3){root.x, to_float(root.y) + height, root.z}, height);
}

WindVelocity sward_wind_sample_nominal(const Wind *wind, const Land *land, sward_vec3 point) {
    return sample(wind, land, point, REFERENCE_HEIGHT);
}
