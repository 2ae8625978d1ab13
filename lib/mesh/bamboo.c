/* A straight, ringed cane, with sprays of leaves from its nodes. */
#include "mesh/generators.h"

/* Leaves to a spray, and the degrees that it fans over. */
#define SPRAY 5
#define FAN 50

static Census count(const sward_mesh_desc *desc) {
    return (Census){desc->segments, (double)desc->segments * desc->leaves, "leaves"};
}

static void grow_sprays(Skeleton *skeleton, Node node, int32_t number, double up, Dice all) {
    const sward_mesh_desc *desc = skeleton->desc;
    int32_t sprays = (desc->leaves + SPRAY - 1) / SPRAY;
    double reach = 1 - 0.75 * up * up;
    for (int32_t i = 0; i < desc->leaves; i++) {
        int32_t spray = i / SPRAY, place = i % SPRAY;
        Dice shared = dice_for(all, -1 - spray), dice = dice_for(all, i);
        double azimuth = number * GOLDEN_ANGLE + 360.0 * spray / sprays + 60 * wobble(shared, 0);
        Affine way =
            sward_sprouting(azimuth, desc->leaf_angle * (1 - 0.3 * up) + 25 * wobble(shared, 1));
        Part *leaf = sward_grow_leaf(skeleton, node.part, affine_at(way, node.at), 1, dice);

        /* They share one twig, and leave it in pairs. */
        int32_t pair = (place + 1) / 2;
        leaf->blade.stalk =
            to_float(desc->leaf_stalk * reach * (1 + 0.5 * wobble(shared, 2)) * (1 - 0.15 * place));
        leaf->blade.swing =
            to_float((place % 2 ? FAN : -FAN) * square_root(pair / 2.0) + 25 * wobble(dice, 0));
        sward_thin_out(leaf, place, THINNED_AND_WIDER);
    }
}

static void grow(Skeleton *skeleton, Dice dice) {
    const sward_mesh_desc *desc = skeleton->desc;
    Limb cane = sward_main_stem(skeleton, dice_for(dice, STEM));
    cane.first_profile = cane.profile = PROFILE_NODED;
    sward_grow_limb(skeleton, &cane);

    for (int32_t i = 0; i < cane.segments; i++) {
        Part *segment = &skeleton->parts[cane.first + i];
        segment->shade[0] = (float)(1 - 0.5 * magnitude(wobble(cane.dice, (uint64_t)i + 1)));
        double share = (i + 1.0) / cane.segments;
        if (share > desc->bare)
            grow_sprays(skeleton, sward_limb_node(skeleton, &cane, i + 1), i,
                        (share - desc->bare) / (1 - desc->bare), dice_for(dice_for(dice, LEAF), i));
    }
}

const Generator sward_bamboo = {count, grow};
