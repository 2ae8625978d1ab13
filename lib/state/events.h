/* The events table, which tells a host what happened in the latest step: ignitions, impacts and so
 * on. Each step empties it, and systems add to it with step_emit. */
#ifndef SWARD_STATE_EVENTS_H
#define SWARD_STATE_EVENTS_H

#include "state/entity.h"
#include "state/serializer.h"

#include <sward/events.h>

/* One row of the table. docs/formats.md says what each member means for each type of event. */
typedef struct Event {
    sward_event_type type;
    EntityRef subject, other;
    double time;
    sward_vec3 position;
    double strength;
    /* Set these for a thing that may be gone. Otherwise leave them 0, and they are looked up. */
    uint64_t user, other_user;
} Event;

/* A set of event types: bit i stands for the sward_event_type i. */
typedef uint32_t EventTypeSet;

/* The types that every world reports. Any later type is reported only by a world that enables it,
 * so that it changes no hash of the others. Only a world that cuts plants has cuts to report, and
 * likewise with embers. */
#define DEFAULT_EVENT_TYPES                                                              \
    ((((EventTypeSet)1 << (SWARD_EVENT_CUT + 1)) - 1) | 1u << SWARD_EVENT_EMBER_LAUNCH | \
     1u << SWARD_EVENT_EMBER_LAND)

/* The types that `damage_events` enables. Walkers' impacts come with them. */
#define DAMAGE_EVENT_TYPES \
    (1u << SWARD_EVENT_BLAST | 1u << SWARD_EVENT_SCORCH | 1u << SWARD_EVENT_SPLASH)

typedef struct Events Events;

/* Returns the user value of a thing in the world that owns `events`, or 0 if it is gone. */
typedef uint64_t UserFinder(const Events *events, EntityRef thing);

struct Events {
    Table table;
    uint8_t *type, *list;
    uint32_t *id;
    uint8_t *other_list;
    int32_t *other_id;
    double *time;
    float *x, *y, *z, *strength;
    uint64_t *user, *other_user; /* always allocated; sward_events_note_user shows them */
    UserFinder *find_user;
    EventTypeSet enabled_types; /* It follows from the world's settings, so it is not saved. */

    /* What the host's calls have caused since the latest step. The next step reports it first. */
    ARRAY(Event) pending;
};

/* The names of the values of sward_event_type and of sward_list. Each array ends with NULL. */
extern const char *const sward_event_names[], *const sward_list_names[];

/* Returns false if there is no memory. */
bool sward_events_setup(Events *events, Memory *memory, UserFinder *find_user);

static inline void events_report_damage(Events *events, bool is_enabled) {
    events->enabled_types = DEFAULT_EVENT_TYPES | (is_enabled ? DAMAGE_EVENT_TYPES : 0);
}

/* Call this when a thing has been given a user value. From the first that is not 0, the table shows
 * its columns of user values. */
void sward_events_note_user(Events *events, uint64_t user);

/* Whether a loaded reference names a list, and an id that it could have. */
bool sward_is_valid_ref(EntityRef ref);

bool sward_is_valid_event_type(uint8_t type);

/* Appends an event. Returns false if there is no memory. */
bool sward_events_add(Events *events, Memory *memory, const Event *event);

/* The same, for an event that waits for the next step. Its things may be gone by then. */
bool sward_events_defer(Events *events, Memory *memory, Event event);

/* Empties the table for a new step, and moves the pending events into it. Returns false if there is
 * no memory. */
bool sward_events_start_step(Events *events, Memory *memory);

void sward_serialize_ref(Serializer *serializer, EntityRef *ref);
void sward_events_serialize(Events *events, Serializer *serializer);

/* Returns the events' part of the state hash. Only the pending ones are still to come. */
uint64_t sward_events_hash(const Events *events);

#endif
