/* Queries on the fire: overlap with flames, and whether the fire is over. */
#include "fire/body_fire.h"

static bool flame_reaches_sphere(Barriers barriers, Upright flame, sward_vec3 centre,
                                 double radius) {
    return sward_flame_reaches(barriers, flame, upright_of_sphere(centre, radius), NO_BODIES);
}

static bool chunk_flames_overlap(const FireEnvironment *environment, const Chunk *chunk,
                                 sward_vec3 point, double radius) {
    const Plants *plants = environment->plants;
    const PlantColumns *rows = &plants->rows;
    const sward_species_desc *species = chunk_species(plants, chunk)->desc;

    /* No stem is taller than the chunk's AABB, which gives a bound on the plants' scale. */
    double max_height = chunk->bounds.max[AXIS_Y] - chunk->bounds.min[AXIS_Y];
    float max_radius = (float)(radius + FLAME_RADIUS_RATIO * species->spread_radius *
                                            (max_height + 0.01) / species->height);
    Aabb query_bounds = aabb_of_sphere(point, max_radius);
    if (!aabb_overlaps(&query_bounds, &chunk->bounds))
        return false;

    for (size_t row = chunk->first; row < chunk->first + chunk->count; row++) {
        if (rows->fire[row] != SWARD_BURNING)
            continue;
        double x = point.x - rows->x[row], z = point.z - rows->z[row];
        double y = point.y -
                   clamp(point.y, rows->y[row], rows->y[row] + species->height * rows->scale[row]);
        double combined_radius = radius + plant_flame_radius(plants, chunk, rows->scale[row]);
        if (x * x + y * y + z * z <= combined_radius * combined_radius &&
            flame_reaches_sphere(environment->barriers, plant_flame_upright(plants, chunk, row),
                                 point, radius))
            return true;
    }
    return false;
}

bool sward_wildfire_overlaps_sphere(const Wildfire *wildfire, const FireEnvironment *environment,
                                    Clock now, sward_vec3 point, double radius) {
    EACH_ACTIVE (fire, &wildfire->fires) {
        if (!sward_flame_is_visible(fire, now))
            continue;
        FlameVolume volume = sward_flame_volume(fire, environment->land, clock_time(now));
        if (sward_flame_overlaps_sphere(&volume, point, radius) &&
            flame_reaches_sphere(environment->barriers, flame_upright(&volume), point, radius))
            return true;
    }
    const Plants *plants = environment->plants;
    for (size_t i = 0; i < plants->chunks.count && wildfire->burning_count > 0; i++)
        if (plants->chunks.items[i].burning_count > 0 &&
            chunk_flames_overlap(environment, &plants->chunks.items[i], point, radius))
            return true;
    return sward_body_flames_overlap(wildfire, environment, point, radius);
}

sward_fire_outlook sward_wildfire_outlook(const Wildfire *wildfire,
                                          const FireEnvironment *environment, Clock now) {
    if (wildfire_live_count(wildfire) > 0)
        return SWARD_FIRE_BURNING;
    if (environment->projectiles_may_ignite ||
        environment->explosions->schedule.awaited_count > 0 ||
        wildfire->fires.schedule.awaited_count > 0 ||
        sward_bursts_may_ignite(wildfire, environment))
        return SWARD_FIRE_COMING;
    double cutoff_time = step_cutoff_time(now);
    EACH_ACTIVE (explosion, environment->explosions)
        if (explosion->start >= cutoff_time && sward_explosion_ignites(explosion))
            return SWARD_FIRE_COMING;

    sward_fire_outlook outlook = SWARD_FIRE_OUT;
    EACH_ACTIVE (fire, &wildfire->fires) {
        int64_t next = sward_flame_next_attempt(fire, cutoff_time);
        if (sward_flame_attempt_time(fire, next) == SWARD_NEVER)
            continue;
        if (next == 0 || fire->end < SWARD_NEVER)
            return SWARD_FIRE_COMING;
        outlook = SWARD_FIRE_POSSIBLE;
    }
    return outlook;
}
