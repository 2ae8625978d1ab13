/* Random values for the fields of any description. C leaves the order of operands and arguments
 * unspecified, so no expression may make two draws in no fixed order. */
#ifndef SWARD_TESTS_SUPPORT_RANDOM_FIELDS_H
#define SWARD_TESTS_SUPPORT_RANDOM_FIELDS_H

#include "world/entity_type.h"

#define WORLD_SIZE 40 /* m */

/* A counter-based random stream, and storage for the arrays that a description points to. */
typedef struct GenState {
    uint64_t key, counter;
    bool full_range, is_quiet, has_tiles;
    uint64_t user_offset; /* is added to every user value */
    double now;
    sward_waypoint path[2];
    sward_vec2 corners[4];
    sward_area exclusion;
    float mask_cells[6];
    float points[3 * 9];
    uint32_t triangles[3 * 12];
    uint32_t plant_ids[4];
} GenState;

double gen_uniform(GenState *gen, double low, double high);
uint32_t gen_below(GenState *gen, size_t count);
uint64_t gen_user(GenState *gen);
sward_vec3 gen_position(GenState *gen);
sward_vec3 gen_vector(GenState *gen, double max_component);
sward_polygon gen_polygon(GenState *gen);

/* Returns a polygon, a line, or a mask that may not exist. */
sward_area gen_area(GenState *gen);

/* Sets the required fields, and about a third of the others. */
void gen_fields(GenState *gen, const FieldTable *table, void *desc);

/* Replaces the entity's position by a path of two waypoints, if its type can follow a path. */
void gen_path(GenState *gen, const FieldTable *table, void *desc);

#endif
