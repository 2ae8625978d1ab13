/* The orientations of a tree's many leaves, which are worked out several at a time. */
#ifndef SWARD_MESH_LEAF_FRAMES_H
#define SWARD_MESH_LEAF_FRAMES_H

#include "math/affine.h"
#include "platform/cpu.h"

/* How a leaf grows out of a stem, in the stem's space. Angles are in degrees. */
typedef struct LeafAim {
    sward_vec3 position;
    double azimuth, angle; /* as for sward_branch_frame */
    sward_vec3 up;         /* It is first rolled to face this way as nearly as it can, */
    double roll;           /* and then by this much more. */
} LeafAim;

/* It is a multiple of every back end's number of lanes. */
#define MAX_GROUP_LEAVES 16

typedef struct LeafGroup {
    size_t count;
    LeafAim aims[MAX_GROUP_LEAVES];
    Affine frames[MAX_GROUP_LEAVES];
} LeafGroup;

/* Works out a group's frames from its aims. */
typedef void LeafFrames(LeafGroup *group);
SIMD_DECLARE(LeafFrames, sward_leaf_frames);

#endif
