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
} PartMeasure;

typedef struct Simplifier {
    Tessellator *tess; /* builds the simplified mesh */
    Skeleton *skeleton;
    const sward_mesh *full;
    Arena arena;
    PartMeasure *measures; /* one for each part */
    int32_t *order;        /* scratch space, with an entry for each part */
} Simplifier;

/* Both build `tess->mesh` from a skeleton whose full mesh is `full`, and return false if out of
 * memory. The first keeps half of the leaves at LOD 1 and a quarter at LOD 2. The second takes a
 * budget from sward_min_triangles up. */
bool sward_simplify_to_lod(Tessellator *tess, Skeleton *skeleton, const sward_mesh *full,
                           int32_t lod);
bool sward_simplify_to_budget(Tessellator *tess, Skeleton *skeleton, const sward_mesh *full,
                              size_t budget);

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

/* Thickens the tubes, to make up for the sides and limbs that they have lost. */
void sward_thicken_tubes(Simplifier *simplifier);

/* thin_blades.c */

/* Omits all but `kept` blades of a kind, and sets the `area_scale` of those. */
void sward_thin_blades(Simplifier *simplifier, PartKind kind, size_t kept);

/* fit_blades.c */

/* Resizes the blades until the silhouettes match the full mesh's, and leaves the result in
 * `tess->mesh`. Returns false if out of memory. */
bool sward_fit_blades(Simplifier *simplifier);

#endif
