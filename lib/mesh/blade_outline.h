/* The shape of a leaf or a petal, which its model and its card share: an outline, and the curling
 * midrib (the central vein) that it is swept along. */
#ifndef SWARD_MESH_BLADE_OUTLINE_H
#define SWARD_MESH_BLADE_OUTLINE_H

#include "mesh/tessellator.h"

#define MAX_RIBS 16

/* A line across the blade, from the midrib to both edges. `midrib_t` and `edge_t` are where it
 * meets them, as fractions of the blade's length, and `width` is a fraction of the blade's
 * width. */
typedef struct Rib {
    double midrib_t, edge_t, width;
    unsigned lod_mask;
} Rib;

typedef struct BladeOutline {
    unsigned folded_lod_mask; /* the LODs that have vertices on the midrib */
    double base_brightness;   /* at the blade's base; it rises to 1 toward the tip */
    Rib ribs[MAX_RIBS];       /* from base to tip, ending at a `lod_mask` of 0 */
} BladeOutline;

const BladeOutline *sward_blade_outline(const sward_mesh_desc *desc, PartKind kind);

static inline double blade_brightness(const BladeOutline *outline, double t) {
    return lerp(outline->base_brightness, 1, mind(1.4 * t, 1));
}

/* Returns the midrib's frame at the blade's base, which is the end of its stalk. */
static inline Affine blade_root(const Blade *blade) {
    Affine root =
        blade->yaw != 0 ? sward_affine_rotation(AFFINE_IDENTITY.z, blade->yaw) : AFFINE_IDENTITY;
    return affine_with_origin(root, vec3_scale(VEC3_UP, blade->stalk_length));
}

/* Returns the midrib's orientation at a fraction `t` of its length. The blade curls away from
 * its upper face, most strongly near the tip. */
static inline Affine midrib_frame(const Blade *blade, const Affine *root, double t) {
    SinCos curl = sward_sin_cos(blade->curl * t * (0.35 + 0.65 * t));
    Affine frame = {root->x, vec3_mul_add(vec3_scale(root->y, curl.cos), root->z, -curl.sin),
                    .z = vec3_mul_add(vec3_scale(root->z, curl.cos), root->y, curl.sin)};
    return sward_affine_roll(frame, blade->twist * t);
}

/* Returns the midrib's frame at `to_t`, given that at `from_t`. Its position comes from
 * integrating its direction by the trapezoidal rule. */
static inline Affine follow_midrib(const Part *part, const Affine *root, const Affine *from,
                                   double from_t, double to_t) {
    Affine to = midrib_frame(&part->blade, root, to_t);
    return affine_with_origin(to, vec3_mul_add(from->origin, vec3_add(from->y, to.y),
                                               (to_t - from_t) * part->length / 2));
}

#endif
