#include "mesh/skeleton.h"

static Affine placed_under(const Skeleton *skeleton, int32_t parent, Affine local) {
    return parent == NO_PART ? local : affine_times(&skeleton->parts[parent].placed, local);
}

Part *sward_grow_part(Skeleton *skeleton, PartKind kind, int32_t parent, Affine local,
                      double length) {
    Part *part = &skeleton->parts[skeleton->count++];
    *part = (Part){kind,
                   parent,
                   local,
                   placed_under(skeleton, parent, local),
                   (float)length,
                   {1, 1, 1},
                   .last_lod = LAST_LOD};
    return part;
}

Limb sward_main_stem(const Skeleton *skeleton, Dice dice) {
    const sward_mesh_desc *desc = skeleton->desc;
    return (Limb){.parent = NO_PART,
                  .start = UNMOVED,
                  .segments = desc->segments,
                  .segment_length = desc->segment_length,
                  .radius = desc->stem_radius,
                  .taper = desc->taper,
                  .curve = desc->curve * (1 + wobble(dice, 0)),
                  .sides = desc->sides,
                  .last_lod = LAST_LOD,
                  .dice = dice};
}

static double radius_at(const Limb *limb, double place) {
    return limb->radius * (1 - limb->taper * place / limb->segments);
}

void sward_grow_segment(Skeleton *skeleton, Limb *limb, int32_t index, Affine turn) {
    if (index == 0)
        limb->first = skeleton->count;
    Part *part =
        sward_grow_part(skeleton, STEM, index == 0 ? limb->parent : skeleton->count - 1,
                        index == 0 ? affine_times(&limb->start, turn)
                                   : affine_at(turn, vec3_times(UPWARD, limb->segment_length)),
                        limb->segment_length);
    part->last_lod = limb->last_lod;
    part->tube = (Tube){index == 0 ? limb->first_profile : limb->profile,
                        limb->sides,
                        (float)radius_at(limb, index),
                        (float)radius_at(limb, index + 1),
                        .goes_on = index > 0,
                        .is_last = index == limb->segments - 1,
                        .has_bark = limb->has_bark};
}

static Affine turn_at_joint(const Skeleton *skeleton, const Limb *limb, int32_t index) {
    sward_vec3 sky = affine_own_direction(&skeleton->parts[skeleton->count - 1].placed, UPWARD);
    Dice dice = dice_for(limb->dice, -index);
    sward_vec2 lean = {(limb->curve + limb->rise * sky.x) / (limb->segments - 1) +
                           limb->crook * wobble(dice, 0),
                       limb->rise * sky.z / (limb->segments - 1) + limb->crook * wobble(dice, 1)};
    double degrees = square_root(lean.x * lean.x + lean.z * lean.z);
    return degrees > 1e-9
               ? leaning((sward_vec2){lean.x / degrees, lean.z / degrees}, lesser(degrees, 90))
               : UNMOVED;
}

void sward_grow_limb(Skeleton *skeleton, Limb *limb) {
    for (int32_t index = 0; index < limb->segments; index++)
        sward_grow_segment(skeleton, limb, index,
                           index == 0 ? UNMOVED : turn_at_joint(skeleton, limb, index));
}

Node sward_limb_node(const Skeleton *skeleton, const Limb *limb, double place) {
    place = clamp(place, 0, limb->segments);
    int32_t index = (int32_t)greater((double)-round_down(-place) - 1, 0);
    int32_t part = limb->first + index;
    return (Node){part, vec3_times(UPWARD, (place - index) * skeleton->parts[part].length),
                  radius_at(limb, place)};
}

Part *sward_grow_leaf(Skeleton *skeleton, int32_t parent, Affine local, double size, Dice dice) {
    const sward_mesh_desc *desc = skeleton->desc;
    dice = dice_for(dice, LEAF);
    size *= 1 + 0.3 * wobble(dice, 0);
    Part *leaf = sward_grow_part(skeleton, LEAF, parent, local, desc->leaf_length * size);
    leaf->blade = (Blade){.width = (float)(desc->leaf_width * size),
                          .stalk = to_float(desc->leaf_stalk * size),
                          .curl = to_float(desc->leaf_curl * (1 + 0.8 * wobble(dice, 1))),
                          .twist = to_float(50 * wobble(dice, 2)),
                          .fold = to_float(desc->leaf_fold)};

    /* Darker, and toward yellow or toward blue. */
    double light = 1 - 0.4 * magnitude(wobble(dice, 3)), hue = 0.6 * wobble(dice, 4);
    leaf->shade[0] = (float)(light * (1 - greater(hue, 0)));
    leaf->shade[1] = (float)light;
    leaf->shade[2] = (float)(light * (1 + lesser(hue, 0)));
    return leaf;
}

void sward_thin_out(Part *leaf, int32_t index, Thinning thinning) {
    leaf->last_lod = (index % 2 == 0) + (index % 4 == 0);
    leaf->blade.thinning = thinning;
}

int32_t sward_grow_head(Skeleton *skeleton, const Limb *limb, Profile profile) {
    const sward_mesh_desc *desc = skeleton->desc;
    Node tip = sward_limb_node(skeleton, limb, limb->segments);
    Part *head =
        sward_grow_part(skeleton, HEAD, tip.part, affine_at(UNMOVED, tip.at), desc->head_height);
    head->last_lod = limb->last_lod;
    head->tube = (Tube){profile, profile == PROFILE_DOME ? 2 * desc->sides : desc->sides,
                        (float)desc->head_radius, .end_radius = (float)desc->head_radius};
    return skeleton->count - 1;
}

const sward_part_style *sward_style_of(const sward_mesh_desc *desc, PartKind kind) {
    const sward_part_style *styles[] = {&desc->stem, &desc->leaf, &desc->petal, &desc->head};
    return styles[kind];
}

static Affine matrix_of(const sward_transform *transform) {
    Affine about_z = sward_turning(UNMOVED.z, transform->rotation.z);
    Affine about_y = affine_times(&about_z, sward_turning(UNMOVED.y, transform->rotation.y));
    Affine turned = affine_times(&about_y, sward_turning(UNMOVED.x, transform->rotation.x));
    return affine_at(affine_scaled(turned, transform->scale), transform->position);
}

void sward_skeleton_transform(Skeleton *skeleton) {
    Affine transforms[PART_KINDS];
    for (PartKind kind = 0; kind < PART_KINDS; kind++)
        transforms[kind] = matrix_of(&sward_style_of(skeleton->desc, kind)->transform);

    /* A stem's is for its root alone: at every joint it would compound, and open cracks. */
    for (Part *part = skeleton->parts; part < skeleton->parts + skeleton->count; part++) {
        if (part->kind != STEM || part->parent == NO_PART)
            part->local = affine_times(&part->local, transforms[part->kind]);
        part->placed = placed_under(skeleton, part->parent, part->local);
    }
}
