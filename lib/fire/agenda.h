/* The events of one step, in the order of an EventQueue. Most are known when the step starts, so
 * those are sorted once. That costs less than a heap, and shows which events come next, so that
 * their data can be prefetched. */
#ifndef SWARD_FIRE_AGENDA_H
#define SWARD_FIRE_AGENDA_H

#include "base/event_queue.h"
#include "base/radix_sort.h"

/* A zero-initialised agenda is empty. */
typedef struct Agenda {
    ARRAY(TimedEvent) unsorted; /* those added between agenda_open and sward_agenda_sort */
    ARRAY(TimedEvent) sorted;
    size_t next;           /* the first of `sorted` that has not been taken */
    EventQueue queue;      /* those added later */
    ARRAY(SortItem) order; /* scratch space for sorting */
    bool is_open;
} Agenda;

static inline bool event_precedes(const TimedEvent *a, const TimedEvent *b) {
    if (a->time != b->time)
        return a->time < b->time;
    return a->kind != b->kind ? a->kind < b->kind : a->index < b->index;
}

void sward_agenda_release(Agenda *agenda, Memory *memory);

/* Starts collecting events to sort. The agenda must be empty. */
static inline void agenda_open(Agenda *agenda) {
    agenda->unsorted.count = agenda->sorted.count = agenda->next = 0;
    agenda->is_open = true;
}

/* Adds an event. Returns false if out of memory. */
static inline bool agenda_add(Agenda *agenda, Memory *memory, TimedEvent event) {
    return agenda->is_open ? PUSH(memory, &agenda->unsorted, event)
                           : sward_event_queue_push(&agenda->queue, memory, event);
}

/* Sorts the events that have been collected, which is fastest if they lie between `start` and
 * `end`. Returns false, and may lose some, if out of memory. */
bool sward_agenda_sort(Agenda *agenda, Memory *memory, double start, double end);

/* Returns the sorted event that has `ahead` others before it, or NULL. */
static inline const TimedEvent *agenda_look_ahead(const Agenda *agenda, size_t ahead) {
    size_t place = agenda->next + ahead;
    return place < agenda->sorted.count ? &agenda->sorted.items[place] : NULL;
}

/* Returns the earliest event, or NULL if there is none. */
static inline const TimedEvent *agenda_first(const Agenda *agenda) {
    const TimedEvent *sorted = agenda_look_ahead(agenda, 0), *queued = agenda->queue.items;
    return agenda->queue.count > 0 && (!sorted || event_precedes(queued, sorted)) ? queued : sorted;
}

/* Removes and returns the event that agenda_first has just given. */
static inline TimedEvent agenda_take(Agenda *agenda, const TimedEvent *first) {
    return first == agenda->queue.items ? sward_event_queue_pop(&agenda->queue)
                                        : agenda->sorted.items[agenda->next++];
}

#endif
