/* The bamboo generator: a straight, jointed cane with sprays of leaves at its joints. A spray is
 * a fan of leaves on one twig, which is drawn as their stalks. */
#include "mesh/generators.h"

#define LEAVES_PER_SPRAY 5
#define FAN_ANGLE 50 /* degrees from a spray's middle leaf to its outermost */

static PartCounts count_parts(const sward_mesh_desc *desc) {
    return (PartCounts){desc->segments, (double)desc->segments * desc->leaves, "leaves"};
}

/* Adds the leaves of one joint. `height_fraction` runs from 0 to 1 over the leafy part of the
 * cane. */
static void grow_sprays(Skeleton *skeleton, LimbPoint point, int32_t joint, double height_fraction,
                        MeshRng joint_rng) {
    const sward_mesh_desc *desc = skeleton->desc;
    int32_t sprays = (desc->leaves + LEAVES_PER_SPRAY - 1) / LEAVES_PER_SPRAY;
    /* Toward the top, twigs get shorter and point more steeply upward. */
    double stalk_scale = 1 - 0.75 * height_fraction * height_fraction;
    for (int32_t i = 0; i < desc->leaves; i++) {
        int32_t spray = i / LEAVES_PER_SPRAY, in_spray = i % LEAVES_PER_SPRAY;
        /* Sprays take the negative streams, so that none shares a leaf's. */
        MeshRng spray_rng = rng_split(joint_rng, -1 - spray), rng = rng_split(joint_rng, i);
        double azimuth =
            joint * GOLDEN_ANGLE + 360.0 * spray / sprays + 60 * rng_jitter(spray_rng, 0);
        Affine frame = sward_branch_frame(azimuth, desc->leaf_angle * (1 - 0.3 * height_fraction) +
                                                       25 * rng_jitter(spray_rng, 1));
        Part *leaf = sward_grow_leaf(skeleton, point.part,
                                     affine_with_origin(frame, point.position), 1, rng);

        /* The leaves of a spray share one twig, and branch from it alternately to the left and
         * right. */
        int32_t pair = (in_spray + 1) / 2;
        leaf->blade.stalk_length =
            to_float(desc->leaf_stalk * stalk_scale * (1 + 0.5 * rng_jitter(spray_rng, 2)) *
                     (1 - 0.15 * in_spray));
        /* The middle leaf is pair 0, and the outermost are pair 2, at the full FAN_ANGLE. */
        leaf->blade.yaw =
            to_float((in_spray % 2 ? FAN_ANGLE : -FAN_ANGLE) * square_root(pair / 2.0) +
                     25 * rng_jitter(rng, 0));
    }
}

static void generate(Skeleton *skeleton, MeshRng rng) {
    const sward_mesh_desc *desc = skeleton->desc;
    Limb cane = sward_default_stem(skeleton, rng_split(rng, PART_STEM));
    cane.first_profile = cane.profile = PROFILE_JOINTED;
    sward_grow_limb(skeleton, &cane);

    for (int32_t i = 0; i < cane.segments; i++) {
        Part *segment = &skeleton->parts[cane.first_part + i];
        /* Taking away some red makes each segment a different green. */
        segment->tint[0] = (float)(1 - 0.5 * absd(rng_jitter(cane.rng, (uint64_t)i + 1)));
        double fraction = (i + 1.0) / cane.segments;
        if (fraction > desc->bare)
            grow_sprays(skeleton, sward_limb_point(skeleton, &cane, i + 1), i,
                        (fraction - desc->bare) / (1 - desc->bare),
                        rng_split(rng_split(rng, PART_LEAF), i));
    }
    skeleton->has_dense_foliage = true;
}

const Generator sward_bamboo_generator = {count_parts, generate};
