/* A trunk, branches that fill a crown, twigs on those, and leaves on the outermost. */
#include "mesh/generators.h"

#define BRANCH_SEGMENTS 5

typedef struct Bough {
    Limb limb;
    int32_t level; /* 0 is the trunk */
    double vigour; /* its length over that of the longest of its level */
} Bough;

static Census count(const sward_mesh_desc *desc) {
    double limbs = 0, in_level = desc->branches;
    for (int32_t level = 1; level <= desc->levels; level++) {
        limbs += in_level;
        in_level *= desc->twigs;
    }
    return (Census){desc->segments + limbs * BRANCH_SEGMENTS, (limbs + 1) * desc->leaves,
                    desc->levels > 1 ? "levels" : "leaves"};
}

static double length_of(const Limb *limb) {
    return limb->segments * limb->segment_length;
}

/* A branch's length at `up` of the crown, as a share of the longest. */
static double crown_reach(sward_crown crown, double up) {
    if (crown == SWARD_CROWN_CONE)
        return (1.06 - up) * lesser(0.75 + 3 * up, 1);
    double from_widest = (up - 0.25) / 0.82;
    return square_root(1 - from_widest * from_widest);
}

/* Leaves deep in the crown get less light. */
static float light_at(const sward_mesh_desc *desc, sward_vec3 point) {
    double height = desc->segments * desc->segment_length;
    double up = clamp((point.y / height - desc->bare) / (1 - desc->bare), 0, 1);
    double out = square_root(point.x * point.x + point.z * point.z) /
                 (height * desc->branch_length * crown_reach(desc->crown, up));
    return (float)lesser(0.25 + 0.75 * out + 0.35 * up, 1);
}

/* A conifer's twigs and needles lie flat, to left and right; a broadleaf's go all round. */
static double azimuth_of(const Skeleton *skeleton, const Bough *bough, int32_t i, Dice dice) {
    if (skeleton->desc->crown == SWARD_CROWN_CONE && bough->level > 0)
        return (i % 2 ? 165 : 15) + 40 * wobble(dice, 0);
    return i * GOLDEN_ANGLE + 360 * wobble(bough->limb.dice, 1) + 50 * wobble(dice, 0);
}

static Affine sprouting_skyward(const Skeleton *skeleton, Node node, double azimuth, double angle) {
    sward_vec3 sky = affine_own_direction(&skeleton->parts[node.part].placed, UPWARD);
    return affine_at(sward_facing(sward_sprouting(azimuth, angle), sky), node.at);
}

/* The first is at the very tip, and points on. */
static void grow_leaves(Skeleton *skeleton, const Bough *bough) {
    const sward_mesh_desc *desc = skeleton->desc;
    bool is_outermost = bough->level == desc->levels;
    double leafy = bough->level == 0 ? (1 - desc->bare) * (is_outermost ? 1 : 0.12)
                   : is_outermost || desc->crown == SWARD_CROWN_CONE ? 0.85
                                                                     : 0.35;
    int32_t leaves = (int32_t)-round_down(-desc->leaves * lerp(0.4, 1, bough->vigour));
    for (int32_t i = 0; i < leaves; i++) {
        Dice dice = dice_for(dice_for(bough->limb.dice, LEAF), i);
        Node node = sward_limb_node(skeleton, &bough->limb,
                                    (1 - leafy * i / leaves) * bough->limb.segments);
        Affine way = sprouting_skyward(skeleton, node, azimuth_of(skeleton, bough, i, dice),
                                       (i > 0) * desc->leaf_angle + 30 * wobble(dice, 1));
        Part *leaf = sward_grow_leaf(skeleton, node.part, sward_rolled(way, 70 * wobble(dice, 2)),
                                     lerp(0.75, 1, bough->vigour), dice);
        sward_thin_out(leaf, i, THINNED_AND_LARGER);
        float light = light_at(desc, leaf->placed.origin);
        for (size_t channel = 0; channel < 3; channel++)
            leaf->shade[channel] *= light;
    }
}

/* The i-th of `count` that fork from `parent`. */
static Bough fork_of(const Skeleton *skeleton, const Bough *parent, int32_t i, int32_t count) {
    const sward_mesh_desc *desc = skeleton->desc;
    Dice dice = dice_for(dice_for(parent->limb.dice, STEM), i);
    int32_t level = parent->level + 1, segments = level == 1 ? BRANCH_SEGMENTS : 2 + (level == 2);
    double up = (i + 0.5 + 0.45 * wobble(dice, 2)) / count;
    Node node =
        sward_limb_node(skeleton, &parent->limb,
                        lerp(level == 1 ? desc->bare : 0.22, 0.97, up) * parent->limb.segments);

    double reach = level == 1 ? crown_reach(desc->crown, up) : 1 - 0.5 * up;
    double length = length_of(&parent->limb) * (level == 1 ? desc->branch_length : 0.52) * reach *
                    (1 + 0.3 * wobble(dice, 3));
    double angle = level == 1 ? desc->branch_angle * lerp(1.2, 0.55, up * up) : lerp(58, 40, up);
    double slimness = desc->stem_radius / (desc->segments * desc->segment_length);
    Limb limb = {.parent = node.part,
                 .start = sprouting_skyward(skeleton, node, azimuth_of(skeleton, parent, i, dice),
                                            angle + 20 * wobble(dice, 4)),
                 .segments = segments,
                 .segment_length = length / segments,
                 .radius = lesser(0.58 * node.radius, 0.75 * slimness * length),
                 .taper = 0.8,
                 .rise = desc->branch_rise / level,
                 .crook = desc->crown == SWARD_CROWN_CONE ? 10 : 32,
                 .first_profile = level == 1 ? PROFILE_FLARED : PROFILE_STRAIGHT,
                 .profile = PROFILE_STRAIGHT,
                 .sides = (int32_t)greater(3, desc->sides / (1.5 * level + 0.7)),
                 .last_lod = (int32_t)greater(LAST_LOD + 1 - level, 0),
                 .has_bark = true,
                 .dice = dice};
    return (Bough){limb, level, lesser(parent->vigour * reach, 1)};
}

static void grow_bough(Skeleton *skeleton, Bough bough) {
    const sward_mesh_desc *desc = skeleton->desc;
    sward_grow_limb(skeleton, &bough.limb);
    grow_leaves(skeleton, &bough);
    if (bough.level == desc->levels)
        return;
    int32_t forks = bough.level == 0
                        ? desc->branches
                        : (int32_t)-round_down(-desc->twigs * lerp(0.25, 1, bough.vigour));
    for (int32_t i = 0; i < forks; i++)
        grow_bough(skeleton, fork_of(skeleton, &bough, i, forks));
}

static void grow(Skeleton *skeleton, Dice dice) {
    Limb trunk = sward_main_stem(skeleton, dice);
    trunk.crook =
        (skeleton->desc->crown == SWARD_CROWN_CONE ? 8 : 50) / square_root(trunk.segments);
    trunk.first_profile = PROFILE_FLARED;
    trunk.has_bark = true;
    trunk.rise = 60;
    grow_bough(skeleton, (Bough){trunk, 0, 1});
}

const Generator sward_tree = {count, grow};
