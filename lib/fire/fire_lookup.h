/* Finds a plant's place in the fire's lists, for the host's acts between two steps. The first act
 * that needs an index builds it, in one pass, and the later ones share it. Steps keep no index.
 *
 * An index stays valid until the next step or restore, because plants keep their ids, no entry
 * moves in the list of burning plants, and no ignition becomes due. */
#ifndef SWARD_FIRE_FIRE_LOOKUP_H
#define SWARD_FIRE_FIRE_LOOKUP_H

#include "plants/plants.h"

typedef struct IdLink {
    uint32_t id, value;
    OptionalIndex next; /* the link before it in its bucket */
} IdLink;

/* A multimap from plant ids, with separate chaining. It has no buckets until it is built. */
typedef struct IdIndex {
    ARRAY(OptionalIndex) buckets; /* the latest link of each; their count is a power of two */
    ARRAY(IdLink) links;
} IdIndex;

typedef struct FireLookup {
    IdIndex burning;           /* gives a plant's index in the list of burning plants */
    size_t burning_end;        /* how much of that list it covers */
    IdIndex sources;           /* gives the slots of the ignitions that are due from a plant */
    ARRAY(uint32_t) cancelled; /* scratch space, for indices into the front's `due` */
} FireLookup;

typedef struct Wildfire Wildfire;

static inline void fire_lookup_invalidate(FireLookup *lookup) {
    lookup->burning.buckets.count = lookup->sources.buckets.count = 0;
}

void sward_fire_lookup_release(FireLookup *lookup, Memory *memory);

/* Each of these brings an index up to date, and returns false if out of memory. */
bool sward_index_burning_plants(Wildfire *wildfire, const Plants *plants, Memory *memory);
bool sward_index_due_ignitions(Wildfire *wildfire, const Plants *plants, Memory *memory);

/* Returns where a burning plant is in the fire's list. The burning plants must be indexed. */
size_t sward_find_burning_plant(const Wildfire *wildfire, uint32_t id);

/* Cancels the ignitions that are due from a plant, or to it. They must be indexed. */
void sward_cancel_due_ignitions(Wildfire *wildfire, const Plants *plants, PlantRef plant,
                                double time);

#endif
