/* The set of due ignitions: adding, removing, hashing and serializing them. */
#include "fire/burning_serialize.h"
#include "state/delta_coder.h"

/* No number in a FrontMotion can exceed this, even with the longest reach. */
#define MAX_MOTION 1e15

#define MOTION_FLOATS (sizeof(FrontMotion) / sizeof(float))

void sward_front_release(Front *front, Memory *memory) {
    sward_release(memory, front->due.items);
    sward_map_release(&front->by_target, memory);
    sward_release(memory, front->arrivals.items);
}

static uint64_t target_key(const Plants *plants, const DueIgnition *due) {
    return front_key(plants->rows.id[due->target.row]);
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
static void count_in(Wildfire *wildfire, const Plants *plants, const DueIgnition *due) {
    HASH_SUM_ADD(&wildfire->front.hash, due_hash(wildfire, plants, due));
    incident_of(wildfire, due)->burning_count++;
}

static void count_out(Wildfire *wildfire, const Plants *plants, const DueIgnition *due) {
    HASH_SUM_REMOVE(&wildfire->front.hash, due_hash(wildfire, plants, due));
    incident_of(wildfire, due)->burning_count--;
}

bool sward_front_put(Wildfire *wildfire, const Plants *plants, Memory *memory, DueIgnition *old,
                     const DueIgnition *due) {
    Front *front = &wildfire->front;
    if (old) {
        count_out(wildfire, plants, old);
        *old = *due;
    } else {
        if (!sward_map_reserve(&front->by_target, memory) || !PUSH(memory, &front->due, *due))
            return false;
        sward_map_insert(&front->by_target, target_key(plants, due),
                         (uint32_t)front->due.count - 1);
    }
    count_in(wildfire, plants, due);
    return true;
}

void sward_front_remove(Wildfire *wildfire, const Plants *plants, DueIgnition *due) {
    Front *front = &wildfire->front;
    const DueIgnition *last = &front->due.items[--front->due.count];
    count_out(wildfire, plants, due);
    *sward_map_find(&front->by_target, target_key(plants, last)) =
        (uint32_t)(due - front->due.items);
    sward_map_remove(&front->by_target, target_key(plants, due));
    *due = *last;
}

void sward_front_cancel(Wildfire *wildfire, const Plants *plants, DueIgnition *due, double time) {
    sward_front_remove(wildfire, plants, due);
    wildfire->fuel.epoch++;
    wildfire->last_burnout_time = maxd(wildfire->last_burnout_time, time);
}

bool sward_front_enqueue(Front *front, const Plants *plants, Memory *memory, const DueIgnition *due,
                         Clock now) {
    int64_t next_second = now.frame / now.rate + 1;
    return due->time >= (double)next_second ||
           sward_event_queue_push(
               &front->arrivals, memory,
               (TimedEvent){due->time, .index = plants->rows.id[due->target.row]});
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
           !front_find(&load->wildfire->front, rows->id[due->target.row]) &&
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
        !serializer_check_alloc(
            serializer,
            sward_map_reserve(&front->by_target, serializer->memory) &&
                sward_front_enqueue(front, load->plants, serializer->memory, due, load->now)))
        return;
    sward_map_insert(&front->by_target, target_key(load->plants, due),
                     (uint32_t)(due - front->due.items));
    count_in(load->wildfire, load->plants, due);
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
        sward_serialize_map(serializer, &front->by_target);
        SERIALIZE_ARRAY(serializer, &front->arrivals, SIZE_MAX, NULL, NULL);
        SERIALIZE(serializer, front->hash);
    }
}
