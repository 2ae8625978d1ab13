/* Leaves and petals are tessellated a few at a time, with one in each SIMD lane. The blades of a
 * batch have the same outline and LOD, and so the same triangles. */
#ifndef SWARD_MESH_BLADE_BATCH_H
#define SWARD_MESH_BLADE_BATCH_H

#include "mesh/blade_outline.h"
#include "platform/cpu.h"

#define BATCH_BLADES 4
#define MAX_BLADE_VERTICES (3 * MAX_RIBS)
#define MAX_BLADE_TRIANGLES (4 * MAX_RIBS)

/* What all the blades of one outline and LOD have in common. A rib's vertices are its left edge,
 * its right edge and then, if the blade is folded, its middle. A rib of no width has only that. */
typedef struct BladePattern {
    bool is_folded;
    size_t rib_count, vertex_count, triangle_count;
    const Rib *ribs[MAX_RIBS];
    float uv[MAX_BLADE_VERTICES][2];
    double brightness[MAX_BLADE_VERTICES];
    uint8_t triangles[MAX_BLADE_TRIANGLES][3];
} BladePattern;

/* One vertex of each blade, in the plant's space. */
typedef struct BatchVertex {
    float position[3][BATCH_BLADES], normal[3][BATCH_BLADES];
    uint8_t shade[BATCH_BLADES][4];
} BatchVertex;

typedef struct BladeBatch {
    BladePattern pattern;
    const Part *blades[BATCH_BLADES]; /* those from `count` on repeat the last */
    size_t count;
    size_t used; /* how many have been appended to the mesh */

    BatchVertex vertices[MAX_BLADE_VERTICES];
    bool is_mirrored[BATCH_BLADES];
    bool is_clean[BATCH_BLADES]; /* sward_mesh_clean_triangles would change nothing */
} BladeBatch;

/* Works out the second group of members from the first. */
typedef void BladeSweep(BladeBatch *batch, double min_thickness);
SIMD_DECLARE(BladeSweep, sward_sweep_blades);

/* The batches of one section, by LOD. */
typedef struct BladeBatches {
    const Skeleton *skeleton;
    BladeBatch by_lod[MAX_LOD + 1];
} BladeBatches;

void sward_blade_batches_init(BladeBatches *batches, const Skeleton *skeleton, PartKind kind);

/* Appends the geometry of `tess->part` to the mesh. It must be called for each blade of the section
 * that is not omitted, in order. Returns whether the triangles are known to need no clean-up. */
bool sward_tessellate_blade(Tessellator *tess, BladeBatches *batches);

#endif
