/* Events report what happened during the latest step. They are the rows of the "events" table (see
 * tables.h), which every step starts afresh. docs/formats.md describes its columns. */
#ifndef SWARD_EVENTS_H
#define SWARD_EVENTS_H

#include "basics.h"
#include "writer.h"

/* The values of the table's "type" column. */
typedef enum sward_event_type {
    SWARD_EVENT_EXPLOSION = 0,  /* An explosion went off, perhaps as a body burst. */
    SWARD_EVENT_IGNITE = 1,     /* A plant or a body caught fire. */
    SWARD_EVENT_BURN_OUT = 2,   /* A plant or a body finished burning. */
    SWARD_EVENT_EXTINGUISH = 3, /* A burning plant or body was put out. */
    SWARD_EVENT_REGROW = 4,     /* A burnt, broken or cut plant grew back. */
    SWARD_EVENT_BREAK = 5,      /* A plant broke, or a shock broke a body. */
    SWARD_EVENT_HIT = 6,        /* A projectile hit something. */
    SWARD_EVENT_IMPACT = 7,     /* A body or a walker hit something at more than 1 m/s. */
    SWARD_EVENT_CUT = 8,        /* A plant was cut. */

    /* These, and walkers' impacts, are reported only if the world's `damage_events` is on. */
    SWARD_EVENT_BLAST = 9,   /* An explosion's shock reached a walker or a body. */
    SWARD_EVENT_SCORCH = 10, /* A walker or a body is in flames. */
    SWARD_EVENT_SPLASH = 11, /* Something entered water. */

    SWARD_EVENT_EMBER_LAUNCH = 12, /* A burning plant threw a brand. */
    SWARD_EVENT_EMBER_LAND = 13    /* A brand came down, and perhaps started a spot fire. */
} sward_event_type;

/* The type of object that an id refers to. Each type numbers its ids separately, so events (in the
 * columns "table" and "other_table"), hits and outlines give one of these with each id. */
typedef enum sward_list {
    SWARD_LIST_NONE = 0, /* There is no object. */
    SWARD_LIST_PLANTS = 1,
    SWARD_LIST_EXPLOSIONS = 2,
    SWARD_LIST_FIRES = 3,
    SWARD_LIST_RAIN = 4,
    SWARD_LIST_BENDERS = 5,
    SWARD_LIST_WIND_ZONES = 6,
    SWARD_LIST_SHELTERS = 7,
    SWARD_LIST_PROJECTILES = 8,
    SWARD_LIST_GROUND = 9, /* The terrain, whose id is always 0. */
    SWARD_LIST_FORESTS = 10,
    SWARD_LIST_CROSSINGS = 11,
    SWARD_LIST_BODIES = 12,
    SWARD_LIST_WALKERS = 13,
    SWARD_LIST_CUTTERS = 14,
    SWARD_LIST_RIVERS = 15,     /* The id is what the "river" column of the "rivers" table holds. */
    SWARD_LIST_LAKES = 16,      /* The id is what the "lake" column of the "lakes" table holds. */
    SWARD_LIST_BODY_FIRES = 17, /* The reach of a burning body, by its id. Only outlines have it. */
    SWARD_LIST_EMBERS = 18,     /* Brands in flight. */
    SWARD_LIST_VIEWS = 19
} sward_list;

/* One event. docs/formats.md says what each member means for each type. */
typedef struct sward_event {
    size_t struct_size;
    sward_event_type type;

    /* The subject, to which it happened. */
    sward_list table;
    uint32_t id;
    uint64_t user;

    /* The cause, or what the subject met. If there is none, these are SWARD_LIST_NONE, 0 and 0. */
    sward_list other_table;
    uint32_t other_id;
    uint64_t other_user;

    double time; /* World time in seconds. */
    sward_vec3 position;
    double strength; /* The amount, such as a speed or the seconds spent in flames. */
} sward_event;

/* Both give an empty event. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_event_init(sward_event *event, size_t struct_size);
static inline sward_event sward_event_defaults(void) {
    sward_event event;
    sward_event_init(&event, sizeof event);
    return event;
}

/* Lists the latest step's events. Call it with index 0, 1, ... until it returns false. `event` must
 * have come from sward_event_defaults(). An event has the user values of its subject and its cause
 * even if those are gone by now, as a projectile is once it has hit. */
SWARD_API bool sward_event_at(const sward_world *world, size_t index, sward_event *event);

/* Gives a body, a walker or a projectile a new user value. Unlike an update, it does not restart
 * the thing's motion, so it changes no hash and one peer may do it alone. A fire or an explosion
 * that the thing has already caused keeps the old value. */
SWARD_API sward_status sward_user_set(sward_world *world, sward_list table, uint32_t id,
                                      uint64_t user, sward_error *error);

/* Appends the latest step's events to `writer` as JSON Lines, with the types of events and objects
 * spelt as names. The call fails if any write to `writer` has failed so far. */
SWARD_API sward_status sward_events_write(const sward_world *world, sward_writer *writer,
                                          sward_error *error);

#endif
