/* Finds the plants that ignite or break as a world runs. */
#ifndef SWARD_CLI_SIMULATION_DAMAGE_H
#define SWARD_CLI_SIMULATION_DAMAGE_H

#include <sward/sward.h>

typedef struct Damage {
    sward_event_type type; /* SWARD_EVENT_IGNITE or SWARD_EVENT_BREAK */
    uint32_t plant_id;
    double x, z, time;
} Damage;

typedef void DamageVisitor(void *context, const Damage *damage);

/* Visits the damage that a world has from before a run, within `region`. The world does not know
 * when that was done, so it gets the current time. At frame 0 there is none. */
void visit_earlier_damage(const sward_world *world, const sward_visit_desc *region,
                          DamageVisitor *visit, void *context);

/* Visits the damage of the latest step. */
void visit_new_damage(const sward_world *world, DamageVisitor *visit, void *context);

#endif
