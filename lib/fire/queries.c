/* Is there flame here, and is the fire over? */
#include "fire/wildfire.h"

/* A plant's flames stand round its stem, this share of its reach wide on every side. */
#define FLAME_IN_REACHES 0.5

static bool chunk_flame_touches(const Plants *plants, const Chunk *chunk, sward_vec3 point,
                                double radius) {
    const PlantRows *rows = &plants->rows;
    const sward_species_desc *species = chunk_species(plants, chunk)->desc;

    /* No stem is taller than the box, which bounds the scale. */
    double tallest = chunk->bounds.max[AXIS_Y] - chunk->bounds.min[AXIS_Y];
    float widest = (float)(radius + FLAME_IN_REACHES * species->spread_radius * (tallest + 0.01) /
                                        species->height);
    Box near = box_around((float)point.x, (float)point.y, (float)point.z, widest, widest);
    if (!boxes_overlap(&near, &chunk->bounds))
        return false;

    for (size_t row = chunk->first; row < chunk->first + chunk->count; row++) {
        if (rows->fire[row] != SWARD_BURNING)
            continue;
        double x = point.x - rows->x[row], z = point.z - rows->z[row];
        double y = point.y -
                   clamp(point.y, rows->y[row], rows->y[row] + species->height * rows->scale[row]);
        double reach = radius + FLAME_IN_REACHES * species->spread_radius * rows->scale[row];
        if (x * x + y * y + z * z <= reach * reach)
            return true;
    }
    return false;
}

bool sward_wildfire_touches(const Wildfire *wildfire, const FireScene *scene, Clock now,
                            sward_vec3 point, double radius) {
    for (size_t i = 0; i < wildfire->fires.things.count; i++) {
        const Thing *fire = &wildfire->fires.things.items[i];
        if (!sward_flame_shows(fire, now))
            continue;
        Reach reach = sward_flame_reach(fire, scene->land, clock_time(now));
        if (sward_reach_touches(&reach, point, radius))
            return true;
    }
    const Plants *plants = scene->plants;
    for (size_t i = 0; i < plants->chunks.count && wildfire->alight > 0; i++)
        if (plants->chunks.items[i].burning > 0 &&
            chunk_flame_touches(plants, &plants->chunks.items[i], point, radius))
            return true;
    return false;
}

sward_fire_outlook sward_wildfire_outlook(const Wildfire *wildfire, const FireScene *scene,
                                          Clock now) {
    if (wildfire->alight > 0)
        return SWARD_FIRE_BURNING;
    if (scene->shots_may_ignite)
        return SWARD_FIRE_COMING;
    double horizon = step_horizon(now);
    for (size_t i = 0; i < scene->explosions->things.count; i++) {
        const Thing *explosion = &scene->explosions->things.items[i];
        if (explosion->start >= horizon &&
            ((const sward_explosion_desc *)thing_desc(explosion))->ignite)
            return SWARD_FIRE_COMING;
    }

    sward_fire_outlook outlook = SWARD_FIRE_OUT;
    for (size_t i = 0; i < wildfire->fires.things.count; i++) {
        const Thing *fire = &wildfire->fires.things.items[i];
        int64_t next = sward_flame_next_attempt(fire, horizon);
        if (sward_flame_attempt_time(fire, next) == SWARD_NEVER)
            continue;
        if (next == 0 || fire->end < SWARD_NEVER)
            return SWARD_FIRE_COMING;
        outlook = SWARD_FIRE_POSSIBLE;
    }
    return outlook;
}
