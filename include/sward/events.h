/* What happened in the latest step is in the "events" table (tables.h). */
#ifndef SWARD_EVENTS_H
#define SWARD_EVENTS_H

#include "basics.h"
#include "writer.h"

/* The `type` column. */
typedef enum sward_event_type {
    SWARD_EVENT_EXPLOSION = 0,
    SWARD_EVENT_IGNITE = 1,
    SWARD_EVENT_BURN_OUT = 2,
    SWARD_EVENT_EXTINGUISH = 3,
    SWARD_EVENT_REGROW = 4,
    SWARD_EVENT_BREAK = 5,
    SWARD_EVENT_HIT = 6,
    SWARD_EVENT_IMPACT = 7
} sward_event_type;

/* What an id counts in: the `table` and `other_table` columns. */
typedef enum sward_list {
    SWARD_LIST_NONE = 0,
    SWARD_LIST_PLANTS = 1,
    SWARD_LIST_EXPLOSIONS = 2,
    SWARD_LIST_FIRES = 3,
    SWARD_LIST_RAIN = 4,
    SWARD_LIST_BENDERS = 5,
    SWARD_LIST_WIND_ZONES = 6,
    SWARD_LIST_SHELTERS = 7,
    SWARD_LIST_PROJECTILES = 8,
    SWARD_LIST_GROUND = 9, /* whose id is 0 */
    SWARD_LIST_FORESTS = 10,
    SWARD_LIST_CROSSINGS = 11,
    SWARD_LIST_BODIES = 12,
    SWARD_LIST_WALKERS = 13
} sward_list;

/* Appends the latest step's events as JSON Lines, with types and lists by name. */
SWARD_API sward_status sward_events_write(const sward_world *world, sward_writer *writer,
                                          sward_error *error);

#endif
