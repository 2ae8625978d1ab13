/* The host's acts on plants. An act runs the same code as a step does, with a StepContext that
 * keeps its events for the next step. api/acts.c has the public calls, which choose the plants. */
#ifndef SWARD_WORLD_ACTS_H
#define SWARD_WORLD_ACTS_H

#include "base/radix_sort.h"
#include "world/world.h"

#include <sward/plant_acts.h>

/* All the arguments of an act, as an input log holds them. */
typedef struct ActCall {
    sward_act_desc desc; /* Its `struct_size` is this struct's, and its `filter` is not used. */
    sward_plant_filter filter;
    const uint32_t *ids;
    size_t id_count;
    bool is_by_area;
    sward_area area;
} ActCall;

extern const FieldTable sward_act_call_fields;

/* Validates an act, makes it and logs it. `affected` may be NULL. */
sward_status sward_act_call(sward_world *world, const ActCall *call, size_t *affected,
                            sward_error *error);

/* Whether an act would do anything to a plant of `plants`, which may be a stand-in. */
bool sward_act_applies(const sward_world *world, const Plants *plants, PlantRef plant,
                       sward_act act);

/* Acts on plants to which the act applies. Each target's key is its id and its index is its row,
 * and they are sorted by id. Returns false, and changes nothing, if there is no memory. */
bool sward_act_on(sward_world *world, const ActCall *call, const SortItem *targets, size_t count);

#endif
