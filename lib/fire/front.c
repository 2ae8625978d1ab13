/* The set of due ignitions: adding, removing, hashing and serializing them. */
#include "fire/burning_serialize.h"
#include "state/delta_coder.h"

/* No number in a FrontMotion can exceed this, even with the longest reach. */
#define MAX_MOTION 1e15

#define MOTION_FLOATS (sizeof(FrontMotion) / sizeof(float))

void sward_front_release(Front *front, Memory *memory) {
    sward_release(memory, front->due.items);
    sward_release(memory, front->times.items);
    sward_release(memory, front->blocks.items);
    sward_map_release(&front->by_first_id, memory);
    sward_agenda_release(&front->arrivals, memory);
}

static DueBlock *slot_block(const Front *front, uint32_t slot) {
    return &front->blocks.items[slot / BLOCK_ROWS];
}

/* Starts using an empty block for the plants from `first_row`. Returns NULL if out of memory. */
static DueBlock *open_block(Front *front, const Plants *plants, Memory *memory, size_t first_row) {
    bool is_new = !has_index(front->first_free);
    if (!sward_map_reserve(&front->by_first_id, memory) ||
        !RESERVE(memory, &front->blocks, front->blocks.count + is_new))
        return NULL;
    uint32_t index = is_new ? (uint32_t)front->blocks.count++ : get_index(front->first_free);
    DueBlock *block = &front->blocks.items[index];
    if (is_new) {
        *block = (DueBlock){0};
        for (size_t i = 0; i < BLOCK_ROWS; i++)
            block->times[i] = SWARD_NEVER;
    }
    front->first_free = block->next_free;
    block->first_id = plants->rows.id[first_row];
    sward_map_insert(&front->by_first_id, front_key(block->first_id), index);
    return block;
}

static void close_block(Front *front, DueBlock *block) {
    sward_map_remove(&front->by_first_id, front_key(block->first_id));
    block->next_free = front->first_free;
    front->first_free = some_index((size_t)(block - front->blocks.items));
}

static FireIncident *incident_of(const Wildfire *wildfire, const DueIgnition *due) {
    return &wildfire->incidents.items[due->origin.incident];
}

static uint64_t due_hash(const Wildfire *wildfire, const Plants *plants, const DueIgnition *due) {
    uint64_t hash = incident_source_hash(incident_of(wildfire, due));
    const uint32_t ids[] = {plants->rows.id[due->target.row], plants->rows.id[due->source.row]};
    HASH_FOLD(hash, ids);
    HASH_FOLD_RANGE(hash, due->time, due->start_time);
    HASH_FOLD(hash, due->motion);
    return mix64(hash);
}

/* These two keep the hash and the incident's count in step with the set. */
static inline void count_in(Wildfire *wildfire, const Plants *plants, const DueIgnition *due) {
    HASH_SUM_ADD(&wildfire->front.hash, due_hash(wildfire, plants, due));
    incident_of(wildfire, due)->burning_count++;
}

static inline void count_out(Wildfire *wildfire, const Plants *plants, const DueIgnition *due) {
    HASH_SUM_REMOVE(&wildfire->front.hash, due_hash(wildfire, plants, due));
    incident_of(wildfire, due)->burning_count--;
}

/* Gives a slot to the last ignition of the list. Returns false if out of memory. */
static bool assign_slot(Front *front, const Plants *plants, Memory *memory, DueIgnition *due) {
    uint32_t offset = offset_in_block(plants, due->target), first_row = due->target.row - offset;
    DueBlock *block = front_find_block(front, plants, first_row);
    if (!RESERVE(memory, &front->times, front->times.count + 1) ||
        (!block && !(block = open_block(front, plants, memory, first_row))))
        return false;
    due->slot = (uint32_t)(block - front->blocks.items) * BLOCK_ROWS + offset;
    block->rows |= (RowMask)1 << offset;
    block->indices[offset] = (uint32_t)front->times.count++;
    return true;
}

DueIgnition *sward_front_begin_put(Wildfire *wildfire, const Plants *plants, Memory *memory,
                                   DueIgnition *old, PlantRef target) {
    Front *front = &wildfire->front;
    if (old) {
        count_out(wildfire, plants, old);
        return old;
    }
    if (!RESERVE(memory, &front->due, front->due.count + 1))
        return NULL;
    DueIgnition *due = &front->due.items[front->due.count];
    due->target = target;
    if (!assign_slot(front, plants, memory, due))
        return NULL;
    front->due.count++;
    return due;
}

void sward_front_end_put(Wildfire *wildfire, const Plants *plants, const DueIgnition *due) {
    Front *front = &wildfire->front;
    slot_block(front, due->slot)->times[due->slot % BLOCK_ROWS] = due->time;
    front->times.items[due - front->due.items] = (float)due->time;
    count_in(wildfire, plants, due);
}

void sward_front_remove(Wildfire *wildfire, const Plants *plants, DueIgnition *due) {
    Front *front = &wildfire->front;
    count_out(wildfire, plants, due);
    uint32_t slot = due->slot, index = (uint32_t)(due - front->due.items);
    *due = front->due.items[--front->due.count];
    front->times.items[index] = front->times.items[--front->times.count];
    slot_block(front, due->slot)->indices[due->slot % BLOCK_ROWS] = index;

    DueBlock *block = slot_block(front, slot);
    block->times[slot % BLOCK_ROWS] = SWARD_NEVER;
    block->rows &= ~((RowMask)1 << slot % BLOCK_ROWS);
    if (block->rows == 0)
        close_block(front, block);
}

void sward_front_cancel(Wildfire *wildfire, const Plants *plants, DueIgnition *due, double time) {
    sward_front_remove(wildfire, plants, due);
    wildfire->fuel.epoch++;
    wildfire->last_burnout_time = maxd(wildfire->last_burnout_time, time);
}

/* Consecutive arrivals are scattered along the front, so each would start with cache misses. */
ALWAYS_INLINE void prefetch_arrivals(const Front *front, const Plants *plants) {
    const TimedEvent *later = agenda_look_ahead(&front->arrivals, 2),
                     *next = agenda_look_ahead(&front->arrivals, 0);
    if (later)
        prefetch(slot_block(front, later->index), sizeof(DueBlock));
    const DueIgnition *due = next ? due_in_slot(front, next->index) : NULL;
    if (due)
        prefetch_plant(plants, due->target);
}

DueIgnition *sward_front_dequeue(Front *front, const Plants *plants) {
    TimedEvent arrival = agenda_take(&front->arrivals, agenda_first(&front->arrivals));
    prefetch_arrivals(front, plants);
    DueIgnition *due = due_in_slot(front, arrival.index);
    return due && due->time == arrival.time && plants->rows.id[due->target.row] == arrival.kind
               ? due
               : NULL;
}

void sward_front_on_plants_removed(Wildfire *wildfire, const Plants *plants, PlantRemoval removal,
                                   double time) {
    Front *front = &wildfire->front;
    /* Cancelling reads the plants' ids, so it is finished before any row is renumbered. */
    for (size_t i = front->due.count; i-- > 0;) {
        DueIgnition *due = &front->due.items[i];
        if (is_removed(plants, due->target, removal) || is_removed(plants, due->source, removal))
            sward_front_cancel(wildfire, plants, due, time);
    }
    for (size_t i = 0; i < front->due.count; i++) {
        follow_removal(&front->due.items[i].target, removal);
        follow_removal(&front->due.items[i].source, removal);
    }
}

uint64_t sward_front_hash(Wildfire *wildfire, const Plants *plants) {
    Front *front = &wildfire->front;
    if (!front->hash.is_current) {
        front->hash = cached_hash(0);
        for (size_t i = 0; i < front->due.count; i++)
            front->hash.value += due_hash(wildfire, plants, &front->due.items[i]);
    }
    uint64_t hash = front->hash.value;
    return front->due.count > 0 ? HASH_FOLD_RANGE(hash, front->wind_x, front->wind_z) : 0;
}

typedef struct FrontLoadContext {
    Wildfire *wildfire;
    Plants *plants;
    Clock now;
    DeltaCoder times, start_times, targets, sources, motions[MOTION_FLOATS];
} FrontLoadContext;

static bool is_valid(const FrontLoadContext *load, const DueIgnition *due) {
    const PlantColumns *rows = &load->plants->rows;
    const FrontMotion *motion = &due->motion;
    return rows->fire[due->target.row] == SWARD_UNBURNT &&
           !front_find(&load->wildfire->front, load->plants, due->target) &&
           due->origin.incident < load->wildfire->incidents.count &&
           due->time >= step_cutoff_time(load->now) && motion->wavelet.head_speed > 0 &&
           vec2_length(wavelet_eccentricity(motion->wavelet)) < 0.999 && motion->delay >= 0 &&
           motion->slowness > 0;
}

static void serialize_motion(Serializer *serializer, DeltaCoder *coders, FrontMotion *motion,
                             const FrontMotion *last) {
    for (size_t i = 0; i < MOTION_FLOATS; i++)
        sward_serialize_float_delta(serializer, &coders[i], (float *)motion + i,
                                    ((const float *)last)[i], MAX_MOTION);
}

/* Each ignition is predicted from the one before it in the list. */
static void serialize_due(Serializer *serializer, void *item, void *context) {
    FrontLoadContext *load = context;
    Front *front = &load->wildfire->front;
    DueIgnition *due = item;
    bool is_first = due == front->due.items;
    DueIgnition last = is_first ? (DueIgnition){0} : due[-1];
    sward_serialize_time_delta(serializer, &load->start_times, &due->start_time, last.start_time);
    sward_serialize_time_delta(serializer, &load->times, &due->time, clock_time(load->now));
    if (!sward_serialize_plant_ref(serializer, &load->sources, load->plants, &due->source,
                                   is_first ? NULL : &last.source))
        return;
    sward_serialize_plant_ref(serializer, &load->targets, load->plants, &due->target, &due->source);
    serialize_motion(serializer, load->motions, &due->motion, &last.motion);
    bool has_origin = !origins_equal(due->origin, last.origin);
    sward_serialize_bool(serializer, &has_origin);
    if (has_origin)
        sward_serialize_origin(serializer, &due->origin);
    else if (serializer->reading)
        due->origin = last.origin;
    if (!serializer_is_loading(serializer) ||
        !serializer_require(serializer, is_valid(load, due)) ||
        !serializer_check_alloc(serializer,
                                assign_slot(front, load->plants, serializer->memory, due)))
        return;
    sward_front_end_put(load->wildfire, load->plants, due);
}

void sward_front_serialize(Wildfire *wildfire, Serializer *serializer, Plants *plants, Clock now) {
    Front *front = &wildfire->front;
    SERIALIZE_ARRAY(serializer, &front->due, MAX_ID, serialize_due,
                    (&(FrontLoadContext){wildfire, plants, .now = now}));
    if (front->due.count > 0) {
        SERIALIZE_FLOATS(serializer, front->wind_x, UNBOUNDED);
        SERIALIZE_FLOATS(serializer, front->wind_z, UNBOUNDED);
    }
    if (serializer->is_checkpoint) {
        SERIALIZE_ARRAY(serializer, &front->times, SIZE_MAX, NULL, NULL);
        SERIALIZE_ARRAY(serializer, &front->blocks, SIZE_MAX, NULL, NULL);
        SERIALIZE(serializer, front->first_free);
        sward_serialize_map(serializer, &front->by_first_id);
        SERIALIZE(serializer, front->hash);
    }
}
