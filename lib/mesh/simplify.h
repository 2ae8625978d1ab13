/* Simplifying a plant while keeping its outline and how full it looks. It works on the skeleton,
 * by omitting parts, coarsening others and enlarging what is left, and takes the full mesh as its
 * reference. */
#ifndef SWARD_MESH_SIMPLIFY_H
#define SWARD_MESH_SIMPLIFY_H

#include "mesh/tessellator.h"

/* What the simplifier knows about a part. Lengths are in the plant's space. */
typedef struct PartMeasure {
    sward_vec3 centroid; /* of its surface in the full mesh */
    double area;         /* of its silhouette in the full mesh, averaged over all directions */

    double area_scale; /* how much a blade must grow to stand in for those that are omitted */

    /* These are for tubes. */
    int32_t limb;       /* the first part of its limb */
    double radius;      /* at the base of its limb, or of itself if it is a head */
    double limb_size;   /* the square root of the limb's area, but no more than its parent's */
    double joint_error; /* how far the surface moves if its last ring is skipped */
    sward_vec3 base_shift, tip_shift; /* how far its ends have moved as limbs were straightened */
} PartMeasure;

typedef struct Simplifier {
    Tessellator *tess; /* builds the simplified mesh */
    Skeleton *skeleton;
    const sward_mesh *full;
    Arena arena;
    PartMeasure *measures; /* one for each part */
    int32_t *order;        /* scratch space, with an entry for each part */
} Simplifier;

/* Builds `tess->mesh` from a skeleton whose full mesh is `full`, for the detail's budget or else
 * its LOD. A budget must be at least sward_min_triangles. Returns false if out of memory. */
bool sward_simplify(Tessellator *tess, Skeleton *skeleton, const sward_mesh *full,
                    const sward_detail_desc *detail);

/* Returns the least budget that a plant can meet. It changes the parts' details. */
size_t sward_min_triangles(const Tessellator *tess, Skeleton *skeleton, const sward_mesh *full);

/* simplify_tubes.c */

/* Fills in the measures that are for tubes. */
void sward_measure_tubes(Simplifier *simplifier);

/* Gives the tubes the coarsest detail of all, and returns their count of triangles. */
size_t sward_strip_tubes(Skeleton *skeleton);

/* Gives the tubes the finest detail that fits a budget, which must cover stripped tubes. Returns
 * their count of triangles. */
size_t sward_fit_tubes_to_budget(Simplifier *simplifier, size_t budget);

/* Gives every tube one more side if that takes no more than `*spare` triangles, and subtracts them.
 * Returns whether it did. */
bool sward_add_tube_sides(Skeleton *skeleton, size_t *spare);

/* Thickens the tubes, to make up for the sides and limbs that they have lost. */
void sward_thicken_tubes(Simplifier *simplifier);

/* Moves what grows from a limb that has lost joints, so that it stays attached. */
void sward_follow_straightened_tubes(Simplifier *simplifier);

/* thin_blades.c */

/* Omits all but `kept` blades of a kind, and sets the `area_scale` of those. */
void sward_thin_blades(Simplifier *simplifier, PartKind kind, size_t kept);

/* fit_blades.c */

/* Resizes the blades until the silhouettes match the full mesh's, and leaves the result in
 * `tess->mesh`. Returns false if out of memory. */
bool sward_fit_blades(Simplifier *simplifier);

#endif
