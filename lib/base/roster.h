/* The things of one list of the scene, such as its probes: their ids, names, random keys and
 * descriptions. The copies of a repeated entry share one description. */
#ifndef SWARD_BASE_ROSTER_H
#define SWARD_BASE_ROSTER_H

#include "base/names.h"
#include "base/repeat.h"

#define POSITION_FIELDS                                                                        \
    {FIELD(position, POSITION), .help = "Where it is: [x, y, z], or [x, z] on the ground."}, { \
        FIELD(above, REAL), COORDINATES, .help = "Raises what is given as [x, z]."             \
    }
#define PLACE_FIELDS                                                                 \
    POSITION_FIELDS, {                                                               \
        FIELD(path, PATH),                                                           \
            .help = "In place of position: [[t, x, z], ...] or [[t, x, y, z], ...]." \
    }

/* What the roster reads from a description, by the names of its fields. */
typedef struct Common {
    const char *name;
    sward_vec3 position;
    double above;
    sward_path path;
    sward_repeat repeat;
} Common;

typedef struct Entry {
    Common common;
    size_t users, room;
    double desc[]; /* packed */
} Entry;

typedef struct Thing {
    Entry *entry;
    uint32_t id;
    EntryTag tag;
    uint64_t key;      /* of its random draws */
    sward_vec3 offset; /* of this copy */
    double delay;
} Thing;

typedef struct Roster {
    const FieldTable *fields;
    uint64_t seed;
    Names names;
    uint32_t next_id;
    ARRAY(Thing) things; /* in the order of their ids */
} Roster;

static inline const void *thing_desc(const Thing *thing) {
    return thing->entry->desc;
}

/* Where a thing is. If `on_ground`, y is its height over the ground. */
typedef struct Spot {
    sward_vec3 point;
    bool on_ground;
} Spot;

Spot sward_thing_spot(const Thing *thing, double time);

Roster sward_roster(const FieldTable *fields, uint64_t seed);
void sward_roster_release(Roster *roster, Memory *memory);

/* A caller's description, checked. */
typedef struct NewThings {
    _Alignas(max_align_t) char desc[DESC_ROOM];
    Common common;
    size_t packed_size;
    size_t count;
} NewThings;

/* Adding takes two calls, so that a system can make its own room between them. The second appends
 * a thing for each copy; `id` may be NULL. */
sward_status sward_roster_prepare(Roster *roster, Memory *memory, const void *given,
                                  NewThings *adding, sward_error *error);
sward_status sward_roster_commit(Roster *roster, Memory *memory, const NewThings *adding,
                                 uint32_t *id, sward_error *error);

sward_status sward_roster_find(const Roster *roster, uint32_t id, size_t *index,
                               sward_error *error);

/* Gives one thing a new description. It keeps its id, name and random key. */
sward_status sward_roster_update(Roster *roster, Memory *memory, size_t index, const void *given,
                                 sward_error *error);

void sward_roster_remove(Roster *roster, Memory *memory, size_t index, size_t count);

#endif
