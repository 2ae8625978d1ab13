/* Serializes references to things, the last step's events, and those that wait for the next. */
#include "state/events.h"

void sward_serialize_ref(Serializer *serializer, EntityRef *ref) {
    uint8_t list = (uint8_t)ref->list;
    SERIALIZE(serializer, list);
    SERIALIZE(serializer, ref->id);
    if (serializer->reading)
        ref->list = (sward_list)list;
    serializer_require(serializer, sward_is_valid_ref(*ref));
}

static void serialize_event(Serializer *serializer, void *item, void *context) {
    (void)context;
    Event *event = item;
    uint8_t type = (uint8_t)event->type;
    SERIALIZE(serializer, type);
    if (serializer->reading && serializer_require(serializer, sward_is_valid_event_type(type)))
        event->type = (sward_event_type)type;
    sward_serialize_ref(serializer, &event->subject);
    sward_serialize_ref(serializer, &event->other);
    sward_serialize_time(serializer, &event->time);
    SERIALIZE_DOUBLES(serializer, event->position, WORLD_BOUND);
    SERIALIZE_DOUBLES(serializer, event->strength, WORLD_BOUND);
    SERIALIZE(serializer, event->user);
    SERIALIZE(serializer, event->other_user);
}

void sward_events_serialize(Events *events, Serializer *serializer) {
    SERIALIZE_CACHED(serializer, events->enabled_types);
    if (serializer->is_checkpoint)
        sward_checkpoint_table(serializer, &events->table);
    else
        sward_serialize_first_rows(serializer, &events->table, events->table.count, SIZE_MAX,
                                   serializer_has_version(serializer, 2) ? CELLS_DELTA
                                                                         : CELLS_PLAIN);
    if (serializer_has_version(serializer, 2))
        SERIALIZE_ARRAY(serializer, &events->pending, SIZE_MAX, serialize_event, NULL);
}
