/* Benders are spheres that plants lean away from. Each is swept along its motion in a step, so a
 * fast one misses no plant. */
#ifndef SWARD_PLANTS_BENDERS_H
#define SWARD_PLANTS_BENDERS_H

#include "land/land.h"
#include "math/bvh.h"
#include "state/step_context.h"

#include <sward/forces.h>

/* One straight segment of a bender's motion within a step, in world space. */
typedef struct BenderSweep {
    float x, y, z; /* the sphere's centre at the start */
    float delta_x, delta_y, delta_z;
    float inv_length_squared, inv_length_xz_squared; /* 0 if that length is about zero */
    float inv_radius_squared;
    float step_fraction; /* the fraction of the step that the segment takes */
    float strength;
    float heading_x, heading_z; /* the horizontal unit direction of motion */
    float lateral_bias; /* 0 at rest, and near 1 when so fast that it pushes only sideways */
    float middle_x, middle_z, reach_squared; /* a circle round all that it can touch */
} BenderSweep;

typedef struct Benders {
    EntityList entities;
    ARRAY(BenderSweep) sweeps; /* this step's, indexed as in `bvh` */
    Bvh bvh;
} Benders;

extern const FieldTable sward_bender_fields;

void sward_benders_release(Benders *benders, Memory *memory);

/* Starts a step's sweeps with those of the bender entities. Bodies, walkers and projectiles then
 * add theirs, and after that the caller builds `bvh`. */
void sward_benders_build_sweeps(Benders *benders, const Land *land, StepContext *step);

/* Adds a sweep from `from` to `to` that takes `step_fraction` of the step. */
void sward_benders_add_sweep(Benders *benders, StepContext *step, sward_bending bending,
                             sward_vec3 from, sward_vec3 to, double step_fraction);

#endif
