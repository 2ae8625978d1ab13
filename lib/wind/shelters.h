/* Shelters: shapes that attenuate the wind inside them, and optionally in a wake around them. */
#ifndef SWARD_WIND_SHELTERS_H
#define SWARD_WIND_SHELTERS_H

#include "land/land.h"
#include "math/bvh.h"
#include "wind/wind_state.h"

#include <sward/zones.h>

/* A wake ends this many length scales downwind, where its curve is within 0.2% of the open wind. */
#define WAKE_LENGTH 35

/* A full wake starts this many length scales upwind, which is as far as the curve was fitted. */
#define UPWIND_WAKE_LENGTH 5

/* The wake follows the shelter curve of the USDA's Wind Erosion Prediction System. At x length
 * scales downwind, the fraction of the wind that remains is
 *     1 - exp(-m x^2) + n exp(-0.003 (x + s)^exponent)
 * A full wake also follows it upwind, where x is negative, and counts a wide shelter as more
 * porous. */
typedef struct Wake {
    float strength;   /* how much of the curve applies; 0 for no wake */
    uint32_t is_full; /* a flag, as wide as the other members */
    float m, n, s, exponent;
    float wind_x, wind_z;   /* the wind's direction, in the shelter's local frame */
    float half_width;       /* metres, across the wind */
    float inv_length_scale; /* 1 / the smaller of the shelter's height and width */
    float inv_edge_width;   /* 1 / the metres over which the wake fades at its sides */
} Wake;

/* A shelter evaluated for one frame. It has no padding, so that its bytes can be hashed. */
typedef struct Shelter {
    uint32_t entity; /* its index in the entity list */
    sward_shelter_shape shape;
    float x, y, z; /* the centre, in the world frame */
    float half_x, half_y, half_z;
    float axis_x, axis_z; /* its local +X, in the world frame */
    float porosity;       /* the fraction of the wind that remains inside */
    Wake wake;
} Shelter;

typedef struct Shelters {
    EntityList entities;
    ARRAY(Shelter) active; /* indexed as the BVH's AABBs */
    Bvh bvh;
    bool full_wakes;   /* the world's setting */
    bool time_varying; /* some shelter moves, has a wake, or has yet to start or end */
    bool is_record;    /* it has no entities, only copies of solid shelters in `active` */
} Shelters;

extern const FieldTable sward_shelter_fields;

/* A shelter's `shelter_body` is 1 + the id of the body that was made for it, or 0 if it has none.
 * This bit is added once the host has moved or reshaped that body. */
#define SHELTER_BODY_ALTERED 0x80000000u

static inline OptionalIndex shelter_body_id(const Entity *shelter) {
    return (OptionalIndex){shelter->state.shelter_body & ~SHELTER_BODY_ALTERED};
}

/* Whether a static body fills the shelter now. The description's `solid` only asks for one. */
static inline bool shelter_is_solid(const Entity *shelter) {
    return has_index(shelter_body_id(shelter)) &&
           !(shelter->state.shelter_body & SHELTER_BODY_ALTERED);
}

void sward_shelters_release(Shelters *shelters, Memory *memory);

/* Reserves space to evaluate `count` shelters. Returns false if out of memory. */
bool sward_shelters_reserve(Shelters *shelters, Memory *memory, size_t count);

/* Rebuilds `active` and the BVH for the frame `now`. Space must have been reserved. */
void sward_shelters_evaluate(Shelters *shelters, const Land *land, const WindState *wind,
                             Clock now);

/* Returns the shelter's full extents along its local axes. */
sward_vec3 sward_shelter_size(const sward_shelter_desc *desc);

/* Returns whether a solid shelter intersects the vertical segment that rises `height` from (x,
 * base_y, z). */
bool sward_shelters_block_stem(const Shelters *shelters, float x, float base_y, float z,
                               float height);

/* Transforms a world (x, z) to the shelter's local frame. */
ALWAYS_INLINE Vec2W shelter_to_local(const Shelter *shelter, FloatW x, FloatW z) {
    Vec2W offset = {x - shelter->x, z - shelter->z};
    return (Vec2W){offset.x * shelter->axis_x + offset.z * shelter->axis_z,
                   offset.z * shelter->axis_x - offset.x * shelter->axis_z};
}

/* Returns a mask of the points, given in the shelter's local frame, that are inside it or on its
 * surface. */
ALWAYS_INLINE UintW shelter_contains(const Shelter *shelter, Vec2W local, FloatW local_y) {
    float radius_squared = shelter->half_x * shelter->half_x;
    if (shelter->shape == SWARD_SHELTER_SPHERE)
        return MASK(length_squared(local) + local_y * local_y <= radius_squared);
    UintW within_height = MASK(simd_abs(local_y) <= shelter->half_y);
    if (shelter->shape == SWARD_SHELTER_CYLINDER)
        return within_height & MASK(length_squared(local) <= radius_squared);
    return within_height & MASK(simd_abs(local.x) <= shelter->half_x) &
           MASK(simd_abs(local.z) <= shelter->half_z);
}

/* Returns the distance along the wind from a slab's downwind face to a point. `coordinate` and
 * `direction` are the components of the point and of the wind's direction along the slab's
 * normal. */
ALWAYS_INLINE FloatW distance_past_slab(FloatW coordinate, float half_extent, float direction) {
    float abs_direction = (float)maxd(absd(direction), 1e-6);
    return ((direction < 0 ? -coordinate : coordinate) - half_extent) * (1 / abs_direction);
}

/* Returns the distance along the wind from the downwind edge of the shelter's footprint to a local
 * point, which is `crosswind` metres to one side of its centre. */
ALWAYS_INLINE FloatW distance_past_shelter(const Shelter *shelter, Vec2W local, FloatW crosswind) {
    const Wake *wake = &shelter->wake;
    if (shelter->shape == SWARD_SHELTER_BOX)
        return simd_max(distance_past_slab(local.x, shelter->half_x, wake->wind_x),
                        distance_past_slab(local.z, shelter->half_z, wake->wind_z));
    return local.x * wake->wind_x + local.z * wake->wind_z -
           simd_sqrt(
               simd_max(shelter->half_x * shelter->half_x - crosswind * crosswind, simd_splat(0)));
}

/* Returns the wake's factor on the global wind at a local point. It is exactly 1 outside the
 * wake and inside the shelter, and fades to 1 at the wake's far ends, sides, top and bottom. */
ALWAYS_INLINE FloatW shelter_wake_factor(const Shelter *shelter, Vec2W local, FloatW local_y,
                                         UintW is_inside, bool is_full) {
    const Wake *wake = &shelter->wake;
    FloatW crosswind = local.z * wake->wind_x - local.x * wake->wind_z;
    FloatW downwind = distance_past_shelter(shelter, local, crosswind);
    FloatW x = simd_clamp(downwind * wake->inv_length_scale, 0, WAKE_LENGTH);
    FloatW falloff = simd_smoothstep((WAKE_LENGTH - x) * 0.1f);
    if (is_full) {
        /* A footprint is symmetric, so a point is as far before it as the opposite point is past
         * it. Over the footprint x is 0, which joins the two halves of the curve. */
        FloatW upwind = distance_past_shelter(shelter, (Vec2W){-local.x, -local.z}, crosswind);
        x -= simd_clamp(upwind * wake->inv_length_scale, 0, UPWIND_WAKE_LENGTH);
        falloff = simd_masked(~is_inside, falloff * simd_smoothstep(UPWIND_WAKE_LENGTH + x));
    } else {
        falloff = simd_masked(MASK(downwind > 0.0f), falloff);
    }
    falloff = falloff *
              simd_smoothstep((wake->half_width - simd_abs(crosswind)) * wake->inv_edge_width) *
              simd_smoothstep(2.0f - simd_abs(local_y) * (1 / shelter->half_y));
    if (!simd_any(MASK(falloff > 0.0f)))
        return simd_splat(1);
    FloatW bleed_flow =
        wake->n * simd_exp(-0.003f * simd_exp(wake->exponent * simd_log(x + wake->s)));
    FloatW deficit = simd_max(simd_exp(-wake->m * x * x) - bleed_flow, simd_splat(0));
    return 1.0f - wake->strength * falloff * deficit;
}

/* The factors that a shelter applies to the global wind and to the local wind of the zones. Only
 * the global wind has a wake. */
typedef struct Exposure {
    FloatW global, local;
} Exposure;

/* `is_full` must be the wake's flag. It is a parameter so that a loop can be compiled for each
 * value. */
ALWAYS_INLINE Exposure shelter_exposure(const Shelter *shelter, FloatW x, FloatW y, FloatW z,
                                        bool is_full) {
    Vec2W local = shelter_to_local(shelter, x, z);
    FloatW local_y = y - shelter->y;
    UintW is_inside = shelter_contains(shelter, local, local_y);
    FloatW interior_factor = simd_select(is_inside, simd_splat(shelter->porosity), simd_splat(1));
    return (Exposure){shelter->wake.strength > 0
                          ? interior_factor *
                                shelter_wake_factor(shelter, local, local_y, is_inside, is_full)
                          : interior_factor,
                      interior_factor};
}

/* Returns wind * exposure, with tiny results flushed to zero, so that many overlapping shelters
 * cannot produce a subnormal. An exposure of 1 changes nothing. */
ALWAYS_INLINE FloatW attenuate_wind(FloatW wind, FloatW exposure) {
    FloatW attenuated = wind * exposure;
    return simd_masked(MASK(simd_abs(attenuated) > 1e-12f) | MASK(exposure == 1.0f), attenuated);
}

#endif
