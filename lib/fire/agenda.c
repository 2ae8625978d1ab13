#include "fire/agenda.h"

#include "math/elementary.h"

/* Times are rounded to keys of two bytes, or of one if there are no more events than this. The
 * radix sort makes a pass for each byte. */
#define FEW_EVENTS 96

void sward_agenda_release(Agenda *agenda, Memory *memory) {
    sward_release(memory, agenda->unsorted.items);
    sward_release(memory, agenda->sorted.items);
    sward_release(memory, agenda->queue.items);
    sward_release(memory, agenda->order.items);
}

/* The few events that the rounding leaves out of order go into the queue. */
bool sward_agenda_sort(Agenda *agenda, Memory *memory, double start, double end) {
    const TimedEvent *events = agenda->unsorted.items;
    size_t count = agenda->unsorted.count;
    agenda->is_open = false;
    if (count == 0)
        return true;
    if (!RESERVE(memory, &agenda->order, 2 * count) || !RESERVE(memory, &agenda->sorted, count))
        return false;
    SortItem *order = agenda->order.items;
    double last_key = count <= FEW_EVENTS ? UINT8_MAX : UINT16_MAX,
           scale = last_key / (end - start);
    for (uint32_t i = 0; i < count; i++)
        order[i] = (SortItem){(uint32_t)clamp((events[i].time - start) * scale, 0, last_key), i};
    sward_radix_sort(order, order + count, count);

    TimedEvent *sorted = agenda->sorted.items;
    size_t kept = 0;
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        TimedEvent event = events[order[i].index];
        if (kept > 0 && event_precedes(&event, &sorted[kept - 1]))
            ok &= sward_event_queue_push(&agenda->queue, memory, event);
        else
            sorted[kept++] = event;
    }
    agenda->sorted.count = kept;
    return ok;
}
