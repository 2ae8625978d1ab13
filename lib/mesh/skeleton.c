#include "mesh/skeleton.h"

Affine sward_branch_frame(double azimuth, double degrees) {
    sward_vec2 radial = sward_direction_from_yaw(azimuth);
    SinCos angle = sward_sin_cos(degrees);
    sward_vec3 axis = {radial.x * angle.sin, angle.cos, radial.z * angle.sin};
    sward_vec3 normal = {-radial.x * angle.cos, angle.sin, -radial.z * angle.cos};
    return (Affine){vec3_cross(axis, normal), axis, .z = normal};
}

ALWAYS_INLINE void update_global_transform(const Skeleton *skeleton, Part *part) {
    if (part->parent == NO_PART)
        part->global = part->local;
    else
        part->global = affine_mul(&skeleton->parts[part->parent].global, part->local);
}

Part *sward_grow_part(Skeleton *skeleton, PartKind kind, int32_t parent, Affine local,
                      double length) {
    ASSERT(skeleton->count < skeleton->capacity && parent < skeleton->count);
    Part *part = &skeleton->parts[skeleton->count++];
    skeleton->has_kind[kind] = true;
    part->kind = kind;
    part->parent = parent;
    part->local = local;
    part->length = (float)length;
    part->tint[0] = part->tint[1] = part->tint[2] = 1;
    part->max_lod = MAX_LOD;
    part->detail = (PartDetail){0};
    update_global_transform(skeleton, part);
    return part;
}

Limb sward_default_stem(const Skeleton *skeleton, MeshRng rng) {
    const sward_mesh_desc *desc = skeleton->desc;
    return (Limb){.parent = NO_PART,
                  .base = AFFINE_IDENTITY,
                  .segments = desc->segments,
                  .segment_length = desc->segment_length,
                  .radius = desc->stem_radius,
                  .taper = desc->taper,
                  .curve = desc->curve * (1 + rng_jitter(rng, 0)),
                  .sides = desc->sides,
                  .max_lod = MAX_LOD,
                  .rng = rng};
}

static double radius_at(const Limb *limb, double t) {
    return limb->radius * (1 - limb->taper * t / limb->segments);
}

void sward_grow_segment(Skeleton *skeleton, Limb *limb, int32_t index, Affine rotation) {
    if (index == 0)
        limb->first_part = skeleton->count;
    Part *part = sward_grow_part(
        skeleton, PART_STEM, index == 0 ? limb->parent : skeleton->count - 1,
        index == 0 ? affine_mul(&limb->base, rotation)
                   : affine_with_origin(rotation, vec3_scale(VEC3_UP, limb->segment_length)),
        limb->segment_length);
    part->max_lod = limb->max_lod;
    part->tube = (Tube){index == 0 ? limb->first_profile : limb->profile,
                        limb->sides,
                        (float)radius_at(limb, index),
                        (float)radius_at(limb, index + 1),
                        .continues_parent = index > 0,
                        .is_last = index == limb->segments - 1,
                        .has_bark = limb->has_bark};
}

/* Returns the rotation at the joint below segment `index`: its fraction of the limb's curves,
 * plus jitter. */
static Affine joint_rotation(const Skeleton *skeleton, const Limb *limb, int32_t index) {
    sward_vec3 local_up =
        affine_inverse_rotate(&skeleton->parts[skeleton->count - 1].global, VEC3_UP);
    MeshRng rng = rng_split(limb->rng, -index);
    /* The direction in which the joint tilts, with its angle in degrees as the length. */
    sward_vec2 tilt = {(limb->curve + limb->upward_curve * local_up.x) / (limb->segments - 1) +
                           limb->joint_jitter * rng_jitter(rng, 0),
                       limb->upward_curve * local_up.z / (limb->segments - 1) +
                           limb->joint_jitter * rng_jitter(rng, 1)};
    double degrees = square_root(tilt.x * tilt.x + tilt.z * tilt.z);
    return degrees > 1e-9
               ? affine_tilt((sward_vec2){tilt.x / degrees, tilt.z / degrees}, mind(degrees, 90))
               : AFFINE_IDENTITY;
}

void sward_grow_limb(Skeleton *skeleton, Limb *limb) {
    for (int32_t index = 0; index < limb->segments; index++)
        sward_grow_segment(skeleton, limb, index,
                           index == 0 ? AFFINE_IDENTITY : joint_rotation(skeleton, limb, index));
}

LimbPoint sward_limb_point(const Skeleton *skeleton, const Limb *limb, double t) {
    t = clamp(t, 0, limb->segments);
    int32_t index = (int32_t)maxd((double)ceil_to_int(t) - 1, 0);
    int32_t part = limb->first_part + index;
    return (LimbPoint){part, vec3_scale(VEC3_UP, (t - index) * skeleton->parts[part].length),
                       radius_at(limb, t)};
}

Part *sward_grow_leaf(Skeleton *skeleton, int32_t parent, Affine local, double scale, MeshRng rng) {
    const sward_mesh_desc *desc = skeleton->desc;
    rng = rng_split(rng, PART_LEAF);
    scale *= 1 + 0.3 * rng_jitter(rng, 0);
    Part *leaf = sward_grow_part(skeleton, PART_LEAF, parent, local, desc->leaf_length * scale);
    leaf->blade = (Blade){.width = (float)(desc->leaf_width * scale),
                          .stalk_length = to_float(desc->leaf_stalk * scale),
                          .curl = to_float(desc->leaf_curl * (1 + 0.8 * rng_jitter(rng, 1))),
                          .twist = to_float(50 * rng_jitter(rng, 2)),
                          .fold = to_float(desc->leaf_fold)};

    /* Darken each leaf at random, and shift its hue toward yellow or blue. */
    double brightness = 1 - 0.4 * absd(rng_jitter(rng, 3)), hue = 0.6 * rng_jitter(rng, 4);
    double blueness = (absd(hue) + hue) / 2, yellowness = blueness - hue;
    leaf->tint[0] = (float)(brightness * (1 - blueness));
    leaf->tint[1] = (float)brightness;
    leaf->tint[2] = (float)(brightness * (1 - yellowness));
    return leaf;
}

int32_t sward_grow_head(Skeleton *skeleton, const Limb *limb, TubeProfile profile) {
    const sward_mesh_desc *desc = skeleton->desc;
    LimbPoint tip = sward_limb_point(skeleton, limb, limb->segments);
    Part *head =
        sward_grow_part(skeleton, PART_HEAD, tip.part,
                        affine_with_origin(AFFINE_IDENTITY, tip.position), desc->head_height);
    head->max_lod = limb->max_lod;
    head->tube = (Tube){profile, profile == PROFILE_DOME ? 2 * desc->sides : desc->sides,
                        (float)desc->head_radius, .end_radius = (float)desc->head_radius};
    return skeleton->count - 1;
}

const sward_part_style *sward_style_for_part(const sward_mesh_desc *desc, PartKind kind) {
    const sward_part_style *styles[] = {&desc->stem, &desc->leaf, &desc->petal, &desc->head};
    return styles[kind];
}

static Affine affine_from_transform(const sward_transform *transform) {
    Affine rotation_z = sward_affine_rotation(AFFINE_IDENTITY.z, transform->rotation.z);
    Affine rotation_zy =
        affine_mul(&rotation_z, sward_affine_rotation(AFFINE_IDENTITY.y, transform->rotation.y));
    Affine rotation_zyx =
        affine_mul(&rotation_zy, sward_affine_rotation(AFFINE_IDENTITY.x, transform->rotation.x));
    return affine_with_origin(affine_scaled(rotation_zyx, transform->scale), transform->position);
}

static bool is_uniform(sward_vec3 v, double value) {
    return v.x == value && v.y == value && v.z == value;
}

static bool is_identity(const sward_transform *transform) {
    return is_uniform(transform->position, 0) && is_uniform(transform->rotation, 0) &&
           is_uniform(transform->scale, 1);
}

void sward_skeleton_apply_transforms(Skeleton *skeleton) {
    Affine transforms[PART_KIND_COUNT];
    bool has_effect = false;
    for (PartKind kind = 0; kind < PART_KIND_COUNT; kind++) {
        const sward_transform *transform = &sward_style_for_part(skeleton->desc, kind)->transform;
        transforms[kind] = affine_from_transform(transform);
        has_effect |= skeleton->has_kind[kind] && !is_identity(transform);
    }
    if (!has_effect)
        return;

    /* The stem's transform applies only at the root. At every joint it would compound and open
     * cracks. */
    for (Part *part = skeleton->parts; part < skeleton->parts + skeleton->count; part++) {
        if (part->kind != PART_STEM || part->parent == NO_PART)
            part->local = affine_mul(&part->local, transforms[part->kind]);
        update_global_transform(skeleton, part);
    }
}

void sward_skeleton_set_lod(Skeleton *skeleton, int32_t lod) {
    /* LOD 1 has two thirds of a tube's sides, and LOD 2 half. */
    static const int32_t sixths[] = {6, 4, 3};
    for (Part *part = skeleton->parts; part < skeleton->parts + skeleton->count; part++) {
        part->detail = (PartDetail){part->max_lod < lod, .lod = (uint8_t)lod};
        if (!is_blade(part->kind))
            part->detail.sides =
                (uint16_t)max_size(3, (size_t)(part->tube.sides * sixths[lod] / 6));
        else if (part->blade.is_in_crown && lod < MAX_LOD)
            part->detail.lod++;
    }
}
