/* The tree generator: a trunk that branches recursively to fill the shape of a crown. Every limb
 * carries leaves toward its tip. */
#include "mesh/generators.h"
#include "mesh/leaf_frames.h"

#define BRANCH_SEGMENTS 5

typedef struct Branch {
    Limb limb;
    int32_t level;          /* 0 is the trunk */
    double relative_length; /* its length as a fraction of the longest at its level */
} Branch;

static PartCounts count_parts(const sward_mesh_desc *desc) {
    double limbs = 0, in_level = desc->branches;
    for (int32_t level = 1; level <= desc->levels; level++) {
        limbs += in_level;
        in_level *= desc->twigs;
    }
    return (PartCounts){desc->segments + limbs * BRANCH_SEGMENTS, (limbs + 1) * desc->leaves,
                        desc->levels > 1 ? "levels" : "leaves"};
}

static double limb_length(const Limb *limb) {
    return limb->segments * limb->segment_length;
}

/* Returns a branch's length relative to the longest, at a fraction `t` of the crown's height. The
 * outline is a cone that is tucked in at the bottom, or an ellipse that is widest a quarter of the
 * way up. Both close just above t = 1, so that the top branches have some length. */
static double crown_envelope(sward_crown crown, double t) {
    if (crown == SWARD_CROWN_CONE)
        return (1.06 - t) * mind(0.75 + 3 * t, 1);
    double from_widest = (t - 0.25) / 0.82;
    return square_root(1 - from_widest * from_widest);
}

/* Approximates ambient occlusion: returns a brightness that is lower deep inside the crown. */
static float crown_brightness(const sward_mesh_desc *desc, sward_vec3 point) {
    double height = desc->segments * desc->segment_length;
    double height_fraction = clamp((point.y / height - desc->bare) / (1 - desc->bare), 0, 1);
    double radial_fraction =
        square_root(point.x * point.x + point.z * point.z) /
        (height * desc->branch_length * crown_envelope(desc->crown, height_fraction));
    return (float)mind(0.25 + 0.75 * radial_fraction + 0.35 * height_fraction, 1);
}

/* Returns the azimuth of a limb's i-th child. A conifer's twigs and needles alternate left and
 * right in a flat plane. All other children follow a golden-angle spiral. */
static double child_azimuth(const Skeleton *skeleton, const Branch *branch, int32_t i,
                            MeshRng rng) {
    if (skeleton->desc->crown == SWARD_CROWN_CONE && branch->level > 0)
        return (i % 2 ? 165 : 15) + 40 * rng_jitter(rng, 0);
    return i * GOLDEN_ANGLE + 360 * rng_jitter(branch->limb.rng, 1) + 50 * rng_jitter(rng, 0);
}

static sward_vec3 local_up(const Skeleton *skeleton, int32_t part) {
    return affine_inverse_rotate(&skeleton->parts[part].global, VEC3_UP);
}

/* Returns the frame of a child at `point`, rolled so that its +Z faces as far upward as it can. */
static Affine upward_branch_frame(const Skeleton *skeleton, LimbPoint point, double azimuth,
                                  double angle) {
    return affine_with_origin(sward_affine_roll_toward(sward_branch_frame(azimuth, angle),
                                                       local_up(skeleton, point.part)),
                              point.position);
}

/* Returns the fraction of a limb, back from its tip, that has leaves. It is small where the limb's
 * children carry the foliage. */
static double leafy_fraction(const sward_mesh_desc *desc, const Branch *branch) {
    bool is_outermost = branch->level == desc->levels;
    if (branch->level == 0)
        return (1 - desc->bare) * (is_outermost ? 1 : 0.12);
    return is_outermost || desc->crown == SWARD_CROWN_CONE ? 0.85 : 0.35;
}

/* Adds a group of a limb's `total` leaves, from number `first` on. They are numbered back from its
 * tip, and leaf 0 points straight along it. */
static void grow_leaf_group(Skeleton *skeleton, const Branch *branch, int32_t first,
                            int32_t total) {
    const sward_mesh_desc *desc = skeleton->desc;
    LeafGroup group;
    size_t count = group.count = min_size(MAX_GROUP_LEAVES, (size_t)(total - first));
    MeshRng rngs[MAX_GROUP_LEAVES];
    int32_t parents[MAX_GROUP_LEAVES];
    for (size_t i = 0; i < count; i++) {
        int32_t number = first + (int32_t)i;
        MeshRng rng = rngs[i] = rng_split(rng_split(branch->limb.rng, PART_LEAF), number);
        LimbPoint point = sward_limb_point(skeleton, &branch->limb,
                                           (1 - leafy_fraction(desc, branch) * number / total) *
                                               branch->limb.segments);
        parents[i] = point.part;
        group.aims[i] = (LeafAim){point.position, child_azimuth(skeleton, branch, number, rng),
                                  (number > 0) * desc->leaf_angle + 30 * rng_jitter(rng, 1),
                                  local_up(skeleton, point.part), 70 * rng_jitter(rng, 2)};
    }
    SIMD_PICK(skeleton->simd, sward_leaf_frames)(&group);
    Part *leaves = skeleton->parts + skeleton->count;
    for (size_t i = 0; i < count; i++)
        sward_grow_leaf(skeleton, parents[i], group.frames[i],
                        lerp(0.75, 1, branch->relative_length), rngs[i]);
    for (Part *leaf = leaves; leaf < leaves + count; leaf++) {
        leaf->blade.is_in_crown = true;
        float brightness = crown_brightness(desc, leaf->global.origin);
        for (size_t channel = 0; channel < 3; channel++)
            leaf->tint[channel] *= brightness;
    }
}

static void grow_leaves(Skeleton *skeleton, const Branch *branch) {
    int32_t total =
        (int32_t)ceil_to_int(skeleton->desc->leaves * lerp(0.4, 1, branch->relative_length));
    for (int32_t first = 0; first < total; first += MAX_GROUP_LEAVES)
        grow_leaf_group(skeleton, branch, first, total);
}

/* Returns child i of the `count` that branch from `parent`, numbered from its base to its tip. */
static Branch child_branch(const Skeleton *skeleton, const Branch *parent, int32_t i,
                           int32_t count) {
    const sward_mesh_desc *desc = skeleton->desc;
    MeshRng rng = rng_split(rng_split(parent->limb.rng, PART_STEM), i);
    /* Level 1 grows from the trunk and follows the description. Deeper levels are twigs, of fixed
     * proportions. Toward the parent's tip (t = 1), children point more nearly along it. */
    int32_t level = parent->level + 1, segments = level == 1 ? BRANCH_SEGMENTS : 2 + (level == 2);
    double t = (i + 0.5 + 0.45 * rng_jitter(rng, 2)) / count;
    LimbPoint point =
        sward_limb_point(skeleton, &parent->limb,
                         lerp(level == 1 ? desc->bare : 0.22, 0.97, t) * parent->limb.segments);

    double length_scale = level == 1 ? crown_envelope(desc->crown, t) : 1 - 0.5 * t;
    double length = limb_length(&parent->limb) * (level == 1 ? desc->branch_length : 0.52) *
                    length_scale * (1 + 0.3 * rng_jitter(rng, 3));
    double angle = level == 1 ? desc->branch_angle * lerp(1.2, 0.55, t * t) : lerp(58, 40, t);
    double trunk_radius_per_length = desc->stem_radius / (desc->segments * desc->segment_length);
    /* A child is thinner than its parent at the fork, and more slender than the trunk. Each deeper
     * level has fewer sides, and is dropped one LOD sooner. */
    Limb limb = {.parent = point.part,
                 .base =
                     upward_branch_frame(skeleton, point, child_azimuth(skeleton, parent, i, rng),
                                         angle + 20 * rng_jitter(rng, 4)),
                 .segments = segments,
                 .segment_length = length / segments,
                 .radius = mind(0.58 * point.radius, 0.75 * trunk_radius_per_length * length),
                 .taper = 0.8,
                 .upward_curve = desc->branch_rise / level,
                 .joint_jitter = desc->crown == SWARD_CROWN_CONE ? 10 : 32,
                 .first_profile = level == 1 ? PROFILE_FLARED : PROFILE_STRAIGHT,
                 .profile = PROFILE_STRAIGHT,
                 .sides = (int32_t)maxd(3, desc->sides / (1.5 * level + 0.7)),
                 .max_lod = (int32_t)maxd(MAX_LOD + 1 - level, 0),
                 .has_bark = true,
                 .rng = rng};
    return (Branch){limb, level, mind(parent->relative_length * length_scale, 1)};
}

static void grow_branch(Skeleton *skeleton, Branch branch) {
    const sward_mesh_desc *desc = skeleton->desc;
    sward_grow_limb(skeleton, &branch.limb);
    grow_leaves(skeleton, &branch);
    if (branch.level == desc->levels)
        return;
    int32_t children =
        branch.level == 0
            ? desc->branches
            : (int32_t)ceil_to_int(desc->twigs * lerp(0.25, 1, branch.relative_length));
    for (int32_t i = 0; i < children; i++)
        grow_branch(skeleton, child_branch(skeleton, &branch, i, children));
}

static void generate(Skeleton *skeleton, MeshRng rng) {
    Limb trunk = sward_default_stem(skeleton, rng);
    trunk.joint_jitter =
        (skeleton->desc->crown == SWARD_CROWN_CONE ? 8 : 50) / square_root(trunk.segments);
    trunk.first_profile = PROFILE_FLARED;
    trunk.has_bark = true;
    trunk.upward_curve = 60;
    grow_branch(skeleton, (Branch){trunk, 0, 1});
    skeleton->has_dense_foliage = true;
}

const Generator sward_tree_generator = {count_parts, generate};
