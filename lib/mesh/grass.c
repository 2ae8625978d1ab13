/* A tuft: blades that stand tall in the middle and arch outward at its rim, and seed stalks. */
#include "mesh/generators.h"

static Census count(const sward_mesh_desc *desc) {
    return (Census){desc->stalks * (desc->segments + 1.0), desc->blades, "stalks"};
}

/* The i-th of `count` spots spread evenly over a disc of radius 1. */
typedef struct Spot {
    double out, azimuth;
} Spot;

static Spot spot_of(int32_t i, int32_t count, Dice dice) {
    return (Spot){square_root((i + 0.5) / count), i * GOLDEN_ANGLE + 60 * wobble(dice, 0)};
}

static sward_vec3 foot_at(Spot spot, double radius) {
    sward_vec2 way = sward_heading(spot.azimuth);
    return (sward_vec3){way.x * spot.out * radius, 0, way.z * spot.out * radius};
}

static void grow_blade(Skeleton *skeleton, int32_t i, Dice dice) {
    const sward_mesh_desc *desc = skeleton->desc;
    Spot spot = spot_of(i, desc->blades, dice);
    Affine way = sward_sprouting(spot.azimuth + 100 * wobble(dice, 1),
                                 desc->leaf_angle * (spot.out + 0.5 * wobble(dice, 2)));
    Part *blade =
        sward_grow_leaf(skeleton, NO_PART, affine_at(way, foot_at(spot, desc->spread)), 1, dice);
    blade->length *= (float)((1 - 0.3 * spot.out * spot.out) * (1 + 0.3 * wobble(dice, 3)));
    blade->blade.curl *= (float)(0.4 + 0.8 * spot.out);
    blade->blade.twist *= 2;
    sward_thin_out(blade, i, THINNED_AND_WIDER);
}

static void grow_stalk(Skeleton *skeleton, int32_t i, Dice dice) {
    const sward_mesh_desc *desc = skeleton->desc;
    Spot spot = spot_of(i, desc->stalks, dice_for(dice, STEM));
    Limb stalk = sward_main_stem(skeleton, dice);
    Affine lean = leaning(sward_heading(spot.azimuth), 0.25 * desc->leaf_angle * spot.out);
    stalk.start = affine_at(sward_rolled(lean, spot.azimuth), foot_at(spot, 0.6 * desc->spread));
    stalk.segment_length *= 1 - 0.2 * i / desc->stalks - 0.2 * magnitude(wobble(dice, 1));
    stalk.first_profile = stalk.profile = PROFILE_STRAIGHT;
    stalk.last_lod = (i % 2 == 0) + (i % 8 == 0);
    sward_grow_limb(skeleton, &stalk);
    sward_grow_head(skeleton, &stalk, PROFILE_SPIKE);
}

static void grow(Skeleton *skeleton, Dice dice) {
    for (int32_t i = 0; i < skeleton->desc->stalks; i++)
        grow_stalk(skeleton, i, dice_for(dice_for(dice, STEM), i));
    for (int32_t i = 0; i < skeleton->desc->blades; i++)
        grow_blade(skeleton, i, dice_for(dice_for(dice, LEAF), i));
}

const Generator sward_grass = {count, grow};
