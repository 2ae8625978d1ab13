/* The fire's front in species with a `spread_speed`: the unburnt plants that it is on its way to,
 * each with the earliest time at which it gets there. front_spread.c works out those times. */
#ifndef SWARD_FIRE_FRONT_H
#define SWARD_FIRE_FRONT_H

#include "fire/agenda.h"
#include "fire/origin.h"
#include "fire/wavelet.h"
#include "plants/plants.h"

/* How the front moves as it reaches a plant. */
typedef struct FrontMotion {
    Wavelet wavelet;
    float ray_x, ray_z; /* from the point that it seems to come from to the plant, in metres */
    float delay;        /* how late the plant ignites, as a run (see hops.h) */
    float drift;    /* how far the latest hops have strayed to one side of the ray, in reaches */
    float slowness; /* the slope's factor on the time, averaged along the ray */
} FrontMotion;

/* An ignition that is on its way from one plant to another. It outlives the source's flames. */
typedef struct DueIgnition {
    double time, start_time; /* when it arrives, and when it set out */
    PlantRef target, source;
    FrontMotion motion;
    FireOrigin origin;
    uint32_t slot; /* BLOCK_ROWS * its DueBlock's index + its target's offset in that block */
} DueIgnition;

/* The ignitions that are due in one block of plants. A burning plant's neighbours lie in a few
 * blocks, so it looks up each block once. */
typedef struct DueBlock {
    RowMask rows;                 /* the plants that have one */
    uint32_t first_id;            /* of the block's first plant, which stays so as rows move */
    OptionalIndex next_free;      /* used only while `rows` is 0 */
    uint32_t indices[BLOCK_ROWS]; /* into the front's `due` */
    double times[BLOCK_ROWS];     /* SWARD_NEVER for a plant that has none */
} DueBlock;

/* The latest wavelet that was worked out in this step. In a uniform wind, it serves every plant. */
typedef struct WaveletMemo {
    const Species *species;
    float wind_x, wind_z;
    Wavelet wavelet;
    double run_scale; /* 1 / (1 - its eccentricity) */
    double shape;     /* its length over its breadth */
} WaveletMemo;

typedef struct Front {
    ARRAY(DueIgnition) due; /* at most one for each target, in an order that changes no result */
    ARRAY(float) times;     /* the time of each, rounded for time_scan.h */
    ARRAY(DueBlock) blocks;
    OptionalIndex first_free; /* the head of the list of unused blocks */
    HashMap by_first_id;      /* the indices of the blocks that are in use */
    /* The arrivals of the current step. Each has its target's id as the kind, which breaks
     * ties, and its slot as the index. One that no longer matches its slot is ignored. */
    Agenda arrivals;
    float wind_x, wind_z; /* the mean wind when all were last timed; unused while none is due */
    CachedHash hash;      /* the sum over `due` */
    WaveletMemo memo;
} Front;

typedef struct Wildfire Wildfire;

/* The map hashes by a key's low bits, so those are a Fibonacci hash of the id above them. */
static inline uint64_t front_key(uint32_t plant_id) {
    return (uint64_t)plant_id << 32 | (plant_id * 0x9e3779b97f4a7c15u) >> 32;
}

static inline uint32_t offset_in_block(const Plants *plants, PlantRef plant) {
    return (plant.row - plant_chunk(plants, plant)->first) % BLOCK_ROWS;
}

/* Returns what is due in the block that starts at `first_row`, or NULL if nothing is. */
static inline DueBlock *front_find_block(const Front *front, const Plants *plants,
                                         size_t first_row) {
    const uint32_t *index =
        sward_map_find(&front->by_first_id, front_key(plants->rows.id[first_row]));
    return index ? &front->blocks.items[*index] : NULL;
}

/* Returns the ignition that is due for one plant of a block, or NULL. The block may be NULL. */
static inline DueIgnition *due_in_block(const Front *front, const DueBlock *block, size_t offset) {
    return block && block->rows >> offset & 1 ? &front->due.items[block->indices[offset]] : NULL;
}

/* Returns the ignition that has a slot, or NULL. */
static inline DueIgnition *due_in_slot(const Front *front, uint32_t slot) {
    return due_in_block(front, &front->blocks.items[slot / BLOCK_ROWS], slot % BLOCK_ROWS);
}

/* Returns the ignition that is due for a plant, or NULL. */
static inline DueIgnition *front_find(const Front *front, const Plants *plants, PlantRef plant) {
    if (front->due.count == 0)
        return NULL;
    uint32_t offset = offset_in_block(plants, plant);
    return due_in_block(front, front_find_block(front, plants, plant.row - offset), offset);
}

static inline void front_note_wind(Front *front, const WindState *wind) {
    front->wind_x = wind->direction_x * wind->speed;
    front->wind_z = wind->direction_z * wind->speed;
}

/* Makes the next whole second time the due ignitions again, as a change of wind does. */
static inline void front_request_review(Front *front) {
    front->wind_x = UNBOUNDED;
}

void sward_front_release(Front *front, Memory *memory);

/* An ignition is written in place, between two calls. This first one returns where: at `old`, which
 * is the one that its target has, or at a new entry if that is NULL. It returns NULL if out of
 * memory. The entry's `target` and `slot` are set. */
DueIgnition *sward_front_begin_put(Wildfire *wildfire, const Plants *plants, Memory *memory,
                                   DueIgnition *old, PlantRef target);
void sward_front_end_put(Wildfire *wildfire, const Plants *plants, const DueIgnition *due);

/* Removes an ignition. The last one takes its place. */
void sward_front_remove(Wildfire *wildfire, const Plants *plants, DueIgnition *due);

/* Removes an ignition that will not happen, which leaves its target to any plant that still burns.
 */
void sward_front_cancel(Wildfire *wildfire, const Plants *plants, DueIgnition *due, double time);

/* Queues an ignition's arrival if that is before `cutoff`. Returns false if out of memory. */
static inline bool front_enqueue(Front *front, const Plants *plants, Memory *memory,
                                 const DueIgnition *due, double cutoff) {
    return due->time >= cutoff ||
           agenda_add(&front->arrivals, memory,
                      (TimedEvent){due->time, plants->rows.id[due->target.row], due->slot});
}

/* Takes the earliest arrival from the queue. Returns its ignition, or NULL if that is gone. */
DueIgnition *sward_front_dequeue(Front *front, const Plants *plants);

/* Cancels the ignitions from and to the plants of a patch, and renumbers the rest. */
void sward_front_on_plants_removed(Wildfire *wildfire, const Plants *plants, PlantRemoval removal,
                                   double time);

uint64_t sward_front_hash(Wildfire *wildfire, const Plants *plants);

/* This must follow the plants and the incidents. */
void sward_front_serialize(Wildfire *wildfire, Serializer *serializer, Plants *plants, Clock now);

#endif
