/* Walkers go where they want unless something is in the way; they are not solved like bodies. */
#ifndef SWARD_ACTORS_WALKERS_H
#define SWARD_ACTORS_WALKERS_H

#include "bodies/bodies.h"
#include "plants/benders.h"

#include <sward/walkers.h>

typedef struct Walkers {
    Table table;
    uint32_t *id;
    double *x, *y, *z;
    float *vx, *vy, *vz;
    uint8_t *grounded, *crouched;
    uint32_t *waypoint; /* the next of its route */
    float *steer_x, *steer_z;
    uint8_t *orders; /* for the next step: a bit for each deed, and STEERED */

    Roster roster;
    BoxTree tree;
    bool is_indexed;
} Walkers;

#define STEERED 0x80

/* The share of its height and speed that is left when it crouches. */
#define CROUCHING 0.6

extern const FieldTable sward_walker_fields;

void sward_walkers_open(Walkers *walkers, uint64_t seed);
void sward_walkers_release(Walkers *walkers, Memory *memory);
bool sward_walkers_reserve(Walkers *walkers, Memory *memory, size_t count);

void sward_walkers_keep(Walkers *walkers, Tape *tape, Clock now);

/* For things of the roster that have been added or updated. */
void sward_walkers_set(Walkers *walkers, const Land *land, size_t first, size_t count);

/* Gives its description its present place, and what is left of its route. */
void sward_walker_describe(const Walkers *walkers, size_t row, sward_walker_desc *desc);

static inline const sward_walker_desc *walker_desc(const Walkers *walkers, size_t row) {
    return thing_desc(&walkers->roster.things.items[row]);
}

static inline sward_vec3 walker_foot(const Walkers *walkers, size_t row) {
    return (sward_vec3){walkers->x[row], walkers->y[row], walkers->z[row]};
}

/* An upright capsule, by its foot. */
typedef struct Figure {
    Solid solid;
    sward_vec3 centre;
} Figure;

static inline Figure figure_at(sward_vec3 foot, double radius, double height) {
    double core = greater(height / 2 - radius, 0);
    return (Figure){{{0, to_float(core), 0}, (float)radius, .axes = UPRIGHT},
                    vec3_along(foot, UPWARD, core + radius)};
}

static inline double walker_height(const Walkers *walkers, size_t row) {
    const sward_walker_desc *desc = walker_desc(walkers, row);
    return greater(desc->height * (walkers->crouched[row] ? CROUCHING : 1), 2 * desc->radius);
}

static inline Figure walker_figure(const Walkers *walkers, size_t row) {
    return figure_at(walker_foot(walkers, row), walker_desc(walkers, row)->radius,
                     walker_height(walkers, row));
}

static inline Box figure_box(const Figure *figure, double margin) {
    float reach = figure->solid.radius + (float)margin;
    return box_around((float)figure->centre.x, (float)figure->centre.y, (float)figure->centre.z,
                      reach, reach + figure->solid.half.y);
}

void sward_walkers_index(Walkers *walkers);
void sward_walkers_near(const Walkers *walkers, const Box *box, BodyVisitor *visit, void *context);

void sward_walkers_step(Walkers *walkers, Bodies *bodies, Surroundings around, Benders *benders,
                        Step *step);

#endif
