/* The rigid bodies of a world.
 *
 * A step is divided into ticks of at most 1/60 s. Each tick runs the broad phase, which also wakes
 * bodies that are about to be touched, then the narrow phase, then the contact solver, and finally
 * puts resting islands to sleep.
 *
 * A body's row is its index in the entity list, in `list` and in the "bodies" table. Rows are in id
 * order. */
#ifndef SWARD_BODIES_BODIES_H
#define SWARD_BODIES_BODIES_H

#include "bodies/body.h"
#include "bodies/contact.h"
#include "bodies/motion.h"
#include "collision/occluders.h"
#include "plants/trunk_cache.h"
#include "state/step_context.h"
#include "wind/wind.h"

/* The revision of the bodies' behaviour, which traces record. */
#define BODIES_MODEL 2

#define MIN_TICK_RATE 60 /* Hz */

/* Returns the number of ticks into which a step is divided, so that each lasts at most 1/60 s. */
static inline int32_t ticks_per_step(int32_t rate) {
    return (MIN_TICK_RATE + rate - 1) / rate;
}

/* The columns of the "bodies" table, which hosts read. Angular velocities are in degrees per
 * second. */
typedef struct BodyRows {
    Table table;
    uint32_t *id;
    double *x, *y, *z;
    float *qx, *qy, *qz, *qw, *vx, *vy, *vz, *wx, *wy, *wz;
    uint8_t *asleep;
    int32_t *plant; /* optional; read it with body_plant_id */
    uint8_t *fire;  /* optional; read it with body_fire */
} BodyRows;

/* A set of whole islands that is solved as one unit. */
typedef struct IslandBatch {
    uint32_t first_index, body_count;      /* its range of solver indices */
    uint32_t first_contact, contact_count; /* its room in Bodies.spans and .sorted_contacts */
    uint32_t first_wide, wide_count;       /* its range of wide contacts */
    uint32_t level;                        /* see SOLVER_LEVELS */
} IslandBatch;

/* What presses on an awake body. Masses are in kg. */
typedef struct BodyLoad {
    float mass;      /* its own */
    float heaviest;  /* the largest mass among it and the bodies that press on it */
    float total;     /* the mass of the heaviest column of bodies that it carries, with its own */
    float sag;       /* the sum of total / mass over the overloaded bodies of that column */
    uint32_t pushes; /* a bit for each axis direction in which a contact pushes it */
    bool is_struck;  /* one of its contacts is closing or opening */
} BodyLoad;

/* The range of `sorted_contacts` that is packed into one WideContact. */
typedef struct ContactSpan {
    uint32_t first, count, colour;
} ContactSpan;

/* Each pair belongs to one of its two bodies, and a body owns at most this many. The limit keeps
 * the cost linear when many bodies overlap at one point. */
#define MAX_PAIRS_PER_BODY 32

/* What the broad phase finds near an awake body. */
typedef struct Neighbours {
    uint16_t ground_contacts;
    uint8_t trunk_contacts;
    bool is_too_wide; /* It spans too many tiled trunks, and so touches none. */
    uint32_t count;
    uint32_t rows[MAX_PAIRS_PER_BODY]; /* its partners in the pairs that it owns, ascending */
} Neighbours;

/* The few facts about an awake body that are read for all of them, or for each of its pairs. */
typedef struct BodyProxy {
    float size;     /* the sum of the squares of its half extents and its radius */
    float inv_mass; /* 0 if it is kinematic */
} BodyProxy;

/* Bodies that meet more slowly than this, in m/s, neither bounce nor report an impact. */
#define IMPACT_THRESHOLD 1

/* An awake body before a tick moves it. */
typedef struct TickStart {
    sward_vec3 lowest_point;
    float speed;
    uint32_t row;
} TickStart;

typedef struct Bodies {
    EntityList entities;
    BodyRows rows;
    ARRAY(Body) list;
    Geometries geometries;
    Occluders occluders; /* the static bodies again, in a world with `occlusion` */

    /* Each item's `key` is the row of an awake body. The radix sort needs twice the capacity. */
    ARRAY(SortItem) awake;
    ARRAY(uint32_t) resting_rows; /* the row of each AABB in `resting_tree` */
    ARRAY(uint32_t) awake_rows;   /* the same for `awake_tree` */
    Bvh awake_tree;               /* it is built in the order of `awake` */
    Bvh resting_tree;             /* static and sleeping bodies */
    size_t indexed_count;         /* the rows that the trees were built from; see queries.c */
    size_t asleep_count;
    bool awake_changed;     /* `awake` needs sorting, and its tree rebuilding */
    bool resting_changed;   /* `resting_tree` needs rebuilding */
    bool trees_are_current; /* the trees hold the indexed bodies, at their current positions */
    bool may_bend;          /* some body bends plants, or once did */

    ContactArray contacts, previous_contacts;

    /* Parts of the state hash. The first is also out of date while `resting_changed` is set. */
    CachedHash resting_hash, contacts_hash;

    TrunkCaches trunk_caches; /* empty in a world without trunks */

    /* The rest is scratch space, which means nothing between ticks. */
    ARRAY(TickStart) tick_starts; /* empty unless splashes are reported */
    ARRAY(uint32_t) doomed;       /* the rows of the bodies that have `is_doomed` set */
    ARRAY(ContactEdge) edges;     /* one for each contact */

    /* These are indexed by awake slot. */
    ARRAY(BodyProxy) proxies;
    ARRAY(Neighbours) neighbours;
    ARRAY(uint32_t) contact_ends; /* a body's contacts start where the previous slot's end */
    ARRAY(uint32_t) parents;      /* see islands.h */
    ARRAY(BodyLoad) loads;
    ARRAY(uint32_t) batch_of; /* an index into `batches` */
    ARRAY(uint32_t) solver_indices;

    /* These are indexed by solver index. */
    ARRAY(uint32_t) solver_slots; /* the awake slot */
    ARRAY(uint64_t) colours_used; /* a bit for the graph colour of each contact with points */
    BodyMotion *motions;          /* in `motion_buffer` */
    ARRAY(WideForces) forces;     /* one for every WIDE_LANES */

    ARRAY(IslandBatch) batches;
    ARRAY(SortItem) sorted_contacts; /* indices of contacts, by batch and colour */
    ARRAY(ContactSpan) spans;

    /* These are used from their first cache line boundary. */
    ARRAY(char) motion_buffer, wide_buffer;
} Bodies;

/* The parts of the world that bodies and walkers read. */
typedef struct Environment {
    const Land *land;
    const Wind *wind;
    const sward_world_desc *world;
    const Plants *plants; /* for their trunks */
} Environment;

/* The context of one tick. Times are in seconds. */
typedef struct Tick {
    Bodies *bodies;
    Environment env;
    StepContext *step;
    float dt;
    double end_time;
} Tick;

void sward_bodies_init(Bodies *bodies, uint64_t seed);
void sward_bodies_release(Bodies *bodies, Memory *memory);

/* Reserves space for `count` bodies in all. Returns false if there is no memory. */
bool sward_bodies_reserve(Bodies *bodies, Memory *memory, size_t count);
bool sward_island_batches_reserve(Bodies *bodies, Memory *memory, size_t count);

void sward_bodies_serialize(Bodies *bodies, Serializer *serializer, const Land *land, Clock now);
uint64_t sward_bodies_hash(Bodies *bodies, const Jobs *jobs);

static inline void bodies_swap_contacts(Bodies *bodies) {
    ContactArray swapped = bodies->previous_contacts;
    bodies->previous_contacts = bodies->contacts;
    bodies->contacts = swapped;
}

static inline uint8_t body_fire(const Bodies *bodies, size_t row) {
    return bodies->rows.fire ? bodies->rows.fire[row] : SWARD_UNBURNT;
}

/* Returns the row of the body in an awake slot. Slots count from 1. */
static inline uint32_t awake_row(const Bodies *bodies, size_t slot) {
    ASSERT(slot >= 1 && slot <= bodies->awake.count);
    return bodies->awake.items[slot - 1].key;
}

static inline Body *awake_body(const Bodies *bodies, size_t slot) {
    return &bodies->list.items[awake_row(bodies, slot)];
}

/* A parallel loop over the awake bodies gives this many to each job, if each takes little work. */
#define BODIES_PER_JOB 256

/* Builds the bodies of entities that were just added, or of one that was updated, and wakes the
 * bodies near them. Space for them must have been reserved. */
void sward_bodies_on_changed(Bodies *bodies, const Land *land, size_t first, size_t count);

/* Rebuilds the occluders, if they are enabled. Space must have been reserved. */
void sward_bodies_rebuild_occluders(Bodies *bodies);

/* Removes the bodies in some rows, which must ascend, and wakes their neighbours. Later rows move
 * up. The caller removes the entities. */
void sward_bodies_remove(Bodies *bodies, const uint32_t *rows, size_t count);

/* Marks a body for sward_world_remove_doomed_bodies. */
static inline void body_doom(Bodies *bodies, size_t row) {
    if (!bodies->list.items[row].is_doomed)
        bodies->doomed.items[bodies->doomed.count++] = (uint32_t)row;
    bodies->list.items[row].is_doomed = true;
}

#define NO_PLANT (-1)

/* The index of `plant` among the table's columns. */
#define BODY_PLANT_COLUMN 15

/* Returns the id of the plant that fell as this body, or NO_PLANT. */
static inline int32_t body_plant_id(const Bodies *bodies, size_t row) {
    return table_shows(&bodies->rows.table, BODY_PLANT_COLUMN) ? bodies->rows.plant[row] : NO_PLANT;
}

/* Sets that id, and brings its column into use. The column must have been allocated. */
void sward_body_set_plant(Bodies *bodies, Memory *memory, size_t row, uint32_t plant_id);

/* Copies a body's state into the table. The caller marks the row as dirty. */
void sward_body_write_row(Bodies *bodies, size_t row);

/* Wakes a body and the rest of its island, and restarts its sleep timer. A static body stays as it
 * is. */
void sward_body_wake(Bodies *bodies, size_t row);

/* Wakes the sleeping dynamic bodies that overlap an AABB. */
void sward_bodies_wake_in_aabb(Bodies *bodies, const Aabb *aabb);

/* Rebuilds the BVH of static and sleeping bodies, if it is out of date. */
void sward_bodies_build_resting_tree(Bodies *bodies);

typedef void BodyVisitor(void *context, size_t row);

/* Visits every body whose AABB overlaps `aabb`. It scans those that the trees do not hold,
 * which is all of them if the trees are out of date. */
void sward_bodies_query_aabb(const Bodies *bodies, const Aabb *aabb, BodyVisitor *visit,
                             void *context);

/* Visits every body within `radius` of a segment, and some that are near it. */
void sward_bodies_query_segment(const Bodies *bodies, sward_vec3 from, sward_vec3 to, double radius,
                                BodyVisitor *visit, void *context);

/* Sorts the awake list by row and rebuilds both BVHs, if they are out of date. `jobs` may be NULL.
 */
void sward_bodies_build_trees(Bodies *bodies);
void sward_bodies_build_trees_in_parallel(Bodies *bodies, Jobs *jobs);

/* Rebuilds the trees only if queries would be slow without that. */
void sward_bodies_prepare_queries(Bodies *bodies);

void sward_bodies_step(Bodies *bodies, Environment env, StepContext *step);

/* Wakes the sleeping bodies that the wind could now move. It runs once a step. */
void sward_bodies_wake_by_wind(const Tick *tick);

/* The stages of a tick, in order. A stage returns false if it ran out of memory. */
bool sward_bodies_broad_phase(const Tick *tick);
void sward_bodies_narrow_phase(const Tick *tick);
bool sward_bodies_solve(const Tick *tick);
void sward_bodies_stop_tunnelling(const Tick *tick);
void sward_bodies_sleep_islands(const Tick *tick);

/* Returns the acceleration that the wind would give the body if it were at rest. */
Vec3f sward_body_wind_acceleration(const Body *body, Environment env);

/* body_splashes.c. Call these before and after the solver moves the bodies. */

void sward_bodies_prepare_splashes(const Tick *tick);
void sward_bodies_report_splashes(const Tick *tick);

#endif
