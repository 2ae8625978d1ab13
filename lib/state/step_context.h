/* The context that every system is given during a step. */
#ifndef SWARD_STATE_STEP_CONTEXT_H
#define SWARD_STATE_STEP_CONTEXT_H

#include "state/clock.h"
#include "state/events.h"

typedef struct StepContext {
    Clock clock; /* the frame at which the step ends */
    Memory *memory;
    Jobs *jobs;
    Events *events;
    bool out_of_memory; /* set by step_check_alloc */

    /* Any other failure, which the step also reports only when it ends. `error` may be NULL. */
    sward_status status;
    sward_error *error;

    /* A call of the host's is running part of a system, so events wait for the next step. Such a
     * call must first reserve all that it needs, in `Events.pending` too. */
    bool is_between_steps;
} StepContext;

/* Records a failed allocation, and returns `allocated`. The step carries on without whatever needed
 * the memory, and reports the failure when it ends. */
static inline bool step_check_alloc(StepContext *step, bool allocated) {
    step->out_of_memory |= !allocated;
    return allocated;
}

/* Whether the world reports this type of event. If not, a system can skip detecting it. */
static inline bool step_reports(const StepContext *step, sward_event_type type) {
    return step->events->enabled_types >> type & 1;
}

static inline bool step_reports_damage(const StepContext *step) {
    return step->events->enabled_types & DAMAGE_EVENT_TYPES;
}

/* Adds an event to the step's table, if the world reports its type. Once memory has run out it asks
 * for no more, since millions of events may follow and each refusal is slow. */
static inline void step_emit(StepContext *step, const Event *event) {
    const Table *table = &step->events->table;
    if (step_reports(step, event->type) &&
        !(step->out_of_memory && table->count == table->capacity))
        step_check_alloc(step, step->is_between_steps
                                   ? sward_events_defer(step->events, step->memory, *event)
                                   : sward_events_add(step->events, step->memory, event));
}

#endif
