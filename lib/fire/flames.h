/* Open flames, which are the entities of the `fires` list: sparks, lasting flames and
 * flamethrowers. */
#ifndef SWARD_FIRE_FLAMES_H
#define SWARD_FIRE_FLAMES_H

#include "fire/fuel.h"

#include <sward/fire.h>

extern const FieldTable sward_fire_fields;

#define NO_FIRE_COUNT (-1)

/* Whether an entry asks for fires at random places; see random_fires.h. */
static inline bool is_random_fire(const sward_fire_desc *desc) {
    return desc->count != NO_FIRE_COUNT || desc->area.kind != SWARD_AREA_WORLD;
}

static inline size_t random_fire_count(const sward_fire_desc *desc) {
    return desc->count == NO_FIRE_COUNT ? 1 : (size_t)desc->count;
}

/* The volume that an ignition attempt covers, in world space: a sphere, or its intersection with a
 * cone whose apex is the sphere's centre. */
typedef struct FlameVolume {
    Sphere sphere;
    bool is_cone;
    sward_vec3 axis; /* unit length; set only for a cone */
    double cos_half_angle;
} FlameVolume;

FlameVolume sward_flame_volume(const Entity *fire, const Land *land, double time);

/* Returns the upright segment that an open flame's paths past occluders start from. A sphere's
 * rises from its centre to its top, and a cone's is only its apex. */
static inline Upright flame_upright(const FlameVolume *volume) {
    const Sphere *sphere = &volume->sphere;
    return (Upright){{sphere->x, sphere->y, sphere->z}, volume->is_cone ? 0 : sphere->radius};
}

/* Flames surround a burning stem or body, out to this fraction of its spread radius. */
#define FLAME_RADIUS_RATIO 0.5

static inline double plant_flame_radius(const Plants *plants, const Chunk *chunk, float scale) {
    return FLAME_RADIUS_RATIO * chunk_species(plants, chunk)->desc->spread_radius * scale;
}

/* Returns the axis of a burning plant's flames, from its root to their top. */
static inline Upright plant_flame_upright(const Plants *plants, const Chunk *chunk, size_t row) {
    Upright flame = plant_stem(plants, chunk, row);
    flame.height += plant_flame_radius(plants, chunk, plants->rows.scale[row]);
    return flame;
}

/* Returns the index of the flame's first attempt at or after `time`, ignoring its end. */
int64_t sward_flame_next_attempt(const Entity *fire, double time);

/* Returns the time of the attempt with that index, or SWARD_NEVER if the flame never makes it. */
double sward_flame_attempt_time(const Entity *fire, int64_t attempt);

/* Returns true if the flame is burning in frame `now`. A spark burns for exactly one frame. */
bool sward_flame_is_visible(const Entity *fire, Clock now);

/* Returns true if the flame makes no attempt in the step that ends at `now`, is not visible then,
 * and does neither later. */
bool sward_flame_is_spent(const Entity *fire, Clock now);

/* Returns true if a vertical stem has a point inside both the sphere and the cone. The stem must
 * already be known to overlap the sphere. */
bool sward_cone_overlaps_stem(const FlameVolume *volume, sward_vec3 root, double height);

bool sward_flame_overlaps_sphere(const FlameVolume *volume, sward_vec3 centre, double radius);

#endif
