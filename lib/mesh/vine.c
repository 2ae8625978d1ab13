/* A stem that swings from side to side as it climbs, with a leaf at the top of each segment. */
#include "mesh/generators.h"

static Census count(const sward_mesh_desc *desc) {
    return (Census){desc->segments, desc->segments, "segments"};
}

static void grow_stem(Skeleton *skeleton, Limb *stem) {
    const sward_mesh_desc *desc = skeleton->desc;
    double curve = 0, way = wobble(stem->dice, 1) < 0 ? -1 : 1;
    Affine below = UNMOVED;
    for (int32_t i = 0; i < stem->segments; i++) {
        Dice dice = dice_for(stem->dice, i);
        Affine swung = leaning((sward_vec2){1, 0}, curve);
        Affine wanted = affine_times(&swung, leaning((sward_vec2){0, 1}, 20 * wobble(dice, 0)));
        sward_grow_segment(skeleton, stem, i,
                           (Affine){affine_own_direction(&below, wanted.x),
                                    affine_own_direction(&below, wanted.y),
                                    .z = affine_own_direction(&below, wanted.z)});
        below = wanted;

        curve += way * desc->curve_step * (1 + 0.8 * wobble(dice, 1));
        if (curve * way >= desc->curve_max - 1e-9) {
            curve = way * desc->curve_max;
            way = -way;
        }
    }
}

static void grow(Skeleton *skeleton, Dice all) {
    Limb stem = sward_main_stem(skeleton, dice_for(all, STEM));
    grow_stem(skeleton, &stem);

    /* Leaves turn their faces from the wall, which is at -Z, and the youngest are the smallest. */
    for (int32_t i = 0; i < stem.segments; i++) {
        Dice dice = dice_for(dice_for(all, LEAF), i);
        Node node = sward_limb_node(skeleton, &stem, i + 1);
        double outward = 20 + 35 * wobble(dice, 0), up = (i + 1.0) / stem.segments;
        Affine way = sward_sprouting(i % 2 ? 180 + outward : -outward,
                                     skeleton->desc->leaf_angle + 30 * wobble(dice, 1));
        way = sward_facing(way, (sward_vec3){0, 0.6 + 0.6 * wobble(dice, 2), 1});
        sward_grow_leaf(skeleton, node.part, affine_at(way, node.at), 1 - 0.6 * up * up * up, dice);
    }
}

const Generator sward_vine = {count, grow};
