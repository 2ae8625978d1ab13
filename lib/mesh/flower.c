/* A stem with a spiral of leaves, and petals evenly round a head at its tip. */
#include "mesh/generators.h"

/* Degrees. Each petal's one edge lies over its neighbour, so no two share a plane. */
#define OVERLAP 7

/* The way that the stem arches: to +Z, which is an asset's front. */
#define FACING (-90)

/* As a share of the stem. */
#define HIGHEST_LEAF 0.7

static Census count(const sward_mesh_desc *desc) {
    return (Census){desc->segments + 2, desc->leaves + desc->petals, "segments"};
}

static void grow_leaves(Skeleton *skeleton, const Limb *stem, Dice all) {
    const sward_mesh_desc *desc = skeleton->desc;
    for (int32_t i = 0; i < desc->leaves; i++) {
        Dice dice = dice_for(all, i);
        double up = (i + 0.5 + 0.4 * wobble(dice, 0)) / desc->leaves;
        double share = lerp(desc->bare, 1, HIGHEST_LEAF * up * (0.4 + 0.6 * up));
        Node node = sward_limb_node(skeleton, stem, share * stem->segments);
        Affine way = sward_sprouting(i * GOLDEN_ANGLE + 180 * wobble(all, 0) + 30 * wobble(dice, 1),
                                     desc->leaf_angle * (1 - 0.3 * up) + 15 * wobble(dice, 2));
        sward_grow_leaf(skeleton, node.part, affine_at(way, node.at), 1 - 0.5 * up, dice);
    }
}

static void grow_petals(Skeleton *skeleton, int32_t head, Dice all) {
    const sward_mesh_desc *desc = skeleton->desc;
    for (int32_t i = 0; i < desc->petals; i++) {
        Dice dice = dice_for(all, i);
        double azimuth = (i + 0.25 * wobble(dice, 0)) * 360 / desc->petals;
        double tilt = desc->petal_tilt + 15 * wobble(all, 0) + 10 * wobble(dice, 1);
        sward_vec2 out = sward_heading(azimuth);
        double rim = 0.7 * desc->head_radius, size = 1 + 0.15 * wobble(dice, 2);
        Affine way = affine_at(sward_rolled(sward_sprouting(azimuth, 90 - tilt), OVERLAP),
                               (sward_vec3){out.x * rim, 0, out.z * rim});
        Part *petal = sward_grow_part(skeleton, PETAL, head, way, desc->petal_length * size);
        petal->blade = (Blade){.width = (float)(desc->petal_width * size),
                               .curl = to_float(desc->petal_curl + 25 * wobble(dice, 3)),
                               .twist = to_float(20 * wobble(dice, 4)),
                               .fold = 14};
    }
}

static void grow(Skeleton *skeleton, Dice dice) {
    Limb stem = sward_main_stem(skeleton, dice_for(dice, STEM));
    stem.start = sward_rolled(UNMOVED, FACING + 120 * wobble(dice, 0));
    stem.crook = 24 / square_root(stem.segments);
    sward_grow_limb(skeleton, &stem);
    grow_leaves(skeleton, &stem, dice_for(dice, LEAF));
    grow_petals(skeleton, sward_grow_head(skeleton, &stem, PROFILE_DOME), dice_for(dice, PETAL));
}

const Generator sward_flower = {count, grow};
