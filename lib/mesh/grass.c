/* The grass generator: a tuft of blades that stand tall in the middle and arch outward at the
 * rim, with seed stalks among them. */
#include "mesh/generators.h"

static PartCounts count_parts(const sward_mesh_desc *desc) {
    return (PartCounts){desc->stalks * (desc->segments + 1.0), desc->blades, "stalks"};
}

/* A point of the unit disc. The azimuth is in degrees. */
typedef struct PolarPoint {
    double radius, azimuth;
} PolarPoint;

/* Returns point i of `count` spread evenly over the unit disc, on Vogel's sunflower spiral. */
static PolarPoint sunflower_point(int32_t i, int32_t count, MeshRng rng) {
    return (PolarPoint){square_root((i + 0.5) / count), i * GOLDEN_ANGLE + 60 * rng_jitter(rng, 0)};
}

static sward_vec3 root_position(PolarPoint polar, double tuft_radius) {
    sward_vec2 radial = sward_direction_from_yaw(polar.azimuth);
    return (sward_vec3){radial.x * polar.radius * tuft_radius, 0,
                        radial.z * polar.radius * tuft_radius};
}

static void grow_blade(Skeleton *skeleton, int32_t i, MeshRng rng) {
    const sward_mesh_desc *desc = skeleton->desc;
    PolarPoint polar = sunflower_point(i, desc->blades, rng);
    Affine frame = sward_branch_frame(polar.azimuth + 100 * rng_jitter(rng, 1),
                                      desc->leaf_angle * (polar.radius + 0.5 * rng_jitter(rng, 2)));
    Part *blade = sward_grow_leaf(
        skeleton, NO_PART, affine_with_origin(frame, root_position(polar, desc->spread)), 1, rng);
    /* Toward the rim, blades are shorter and curl more. */
    blade->length *=
        (float)((1 - 0.3 * polar.radius * polar.radius) * (1 + 0.3 * rng_jitter(rng, 3)));
    blade->blade.curl *= (float)(0.4 + 0.8 * polar.radius);
    blade->blade.twist *= 2;
}

static void grow_stalk(Skeleton *skeleton, int32_t i, MeshRng rng) {
    const sward_mesh_desc *desc = skeleton->desc;
    PolarPoint polar = sunflower_point(i, desc->stalks, rng_split(rng, PART_STEM));
    Limb stalk = sward_default_stem(skeleton, rng);
    Affine tilt = affine_tilt(sward_direction_from_yaw(polar.azimuth),
                              0.25 * desc->leaf_angle * polar.radius);
    stalk.base = affine_with_origin(sward_affine_roll(tilt, polar.azimuth),
                                    root_position(polar, 0.6 * desc->spread));
    stalk.segment_length *= 1 - 0.2 * i / desc->stalks - 0.2 * absd(rng_jitter(rng, 1));
    stalk.first_profile = stalk.profile = PROFILE_STRAIGHT;
    /* LOD 1 keeps every second stalk, and LOD 2 every eighth. */
    stalk.max_lod = (i % 2 == 0) + (i % 8 == 0);
    sward_grow_limb(skeleton, &stalk);
    sward_grow_head(skeleton, &stalk, PROFILE_SPIKE);
}

static void generate(Skeleton *skeleton, MeshRng rng) {
    for (int32_t i = 0; i < skeleton->desc->stalks; i++)
        grow_stalk(skeleton, i, rng_split(rng_split(rng, PART_STEM), i));
    for (int32_t i = 0; i < skeleton->desc->blades; i++)
        grow_blade(skeleton, i, rng_split(rng_split(rng, PART_LEAF), i));
    skeleton->has_dense_foliage = true;
}

const Generator sward_grass_generator = {count_parts, generate};
