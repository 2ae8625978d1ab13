/* Contact patches between a convex shape and a mesh, and their reduction to manifolds. Vectors are
 * in the shape's frame, relative to its centre. */
#ifndef SWARD_COLLISION_MESH_PATCHES_H
#define SWARD_COLLISION_MESH_PATCHES_H

#include "collision/collide_triangle.h"

#define MAX_PATCHES 12
#define MAX_PATCH_POINTS 24

/* The contact points that share one axis. Its plane touches the mesh, and the shape is in front of
 * it. Separations are those at the start of the motion. */
typedef struct ContactPatch {
    SeparatingAxis axis;
    float plane;    /* dot(axis.normal, p) for each point p of the plane */
    float fraction; /* how much of the motion is done when the shape gets there */
    float closing;  /* how far the whole motion takes the shape against the normal */
    size_t count;
    ManifoldPoint points[MAX_PATCH_POINTS];
} ContactPatch;

/* Adds the points whose separation is at most `reach`. A full patch is reduced first. */
void sward_patch_add(ContactPatch *patch, const ManifoldPoint *points, size_t count, float reach);

/* Turns patches into at most MAX_PAIR_MANIFOLDS manifolds, and returns their number. Of too many,
 * those that do not touch are dropped, and then those with the most similar normals are merged.
 * Each manifold's first point is its deepest. */
size_t sward_patches_to_manifolds(ContactPatch *patches, size_t count, const Convex *convex,
                                  Manifold *manifolds);

#endif
