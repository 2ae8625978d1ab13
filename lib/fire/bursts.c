/* Bodies that burst, because they burn out or a shock breaks them. This is a discrete-event
 * simulation: bursts are taken in order of time and then of id, and each one's explosion queues the
 * bodies that it breaks within the step. So a whole chain has exact times at any rate. */
#include "collision/closest_points.h"
#include "fire/body_fire.h"
#include "plants/shock_falloff.h"

typedef struct BurstContext {
    Combustibles *combustibles;
    const FireEnvironment *environment;
    EntityList *explosions;
    StepContext *step;
    EventQueue *queue;
    double start_time, cutoff_time;
    double min_break_shock; /* or SWARD_NEVER if no body can break */
    bool is_indexed;
} BurstContext;

/* A burst's event has the index of its combustible as its `kind`, and its cause as its `index`. The
 * cause is 1 + the id of an explosion, or this. */
#define CAUSE_BURNOUT 0

/* An explosion that no burst of this step has spawned is an event too, of this `kind`. */
#define EXISTING_EXPLOSION UINT32_MAX

/* Queues a burst, unless it is in a later step or the body bursts earlier. */
static void schedule_burst(const BurstContext *context, size_t index, double time, uint32_t cause) {
    Combustible *combustible = &context->combustibles->list.items[index];
    if (time < mind(context->cutoff_time, combustible->removal_time) &&
        step_check_alloc(context->step,
                         sward_event_queue_push(context->queue, context->step->memory,
                                                (TimedEvent){time, (uint32_t)index, cause})))
        combustible->removal_time = time;
}

/* An explosion, with what is needed to find when its shock breaks a body. */
typedef struct Blast {
    const Entity *explosion;
    sward_vec3 centre;
    BlastDimensions size;
    Shock shock; /* for its falloff; the times in it are too coarse to use */
    double from; /* when it starts to act in this step */
} Blast;

/* Returns when the falloff at `distance` is first above `limit`, from `blast->from` on. */
static double time_above(const Blast *blast, float distance, double limit) {
    double wave_start = blast->explosion->start + blast->size.shock_time;
    if (blast->from < wave_start && instant_falloff(&blast->shock, distance) > limit)
        return blast->from;
    if (blast->shock.inv_wave_range == 0 || wave_falloff(&blast->shock, distance) <= limit)
        return SWARD_NEVER;
    double speed = ((const sward_explosion_desc *)entity_desc(blast->explosion))->wave_speed;
    double arrival = wave_start + (distance - blast->size.radius) / speed,
           time = maxd(arrival, maxd(wave_start, blast->from));
    return time < arrival + blast->size.wave_width / speed ? time : SWARD_NEVER;
}

/* Returns when a blast breaks a body, or SWARD_NEVER. It acts at the body's nearest point. */
static double breaking_time(const BurstContext *context, const Blast *blast,
                            const Combustible *combustible) {
    sward_vec3 position =
        sward_combustible_position(combustible, context->step->clock, blast->from);
    Vec3f offset = to_vec3f(vec3_sub(blast->centre, position));
    float distance = norm(sub(offset, sward_closest_point(&combustible->shape, offset)));
    double limit = combustible->break_shock / blast->shock.strength;
    if (time_above(blast, distance, limit) >= mind(context->cutoff_time, combustible->removal_time))
        return SWARD_NEVER;
    float exposure =
        sward_blast_exposure(context->environment->barriers, blast->centre, &combustible->shape,
                             position, some_index(combustible->id));
    return exposure > 0 ? time_above(blast, distance, limit / exposure) : SWARD_NEVER;
}

static bool can_break(const Combustible *combustible) {
    return combustible->break_shock > 0 && combustible->removal_time > 0;
}

/* Queues the bodies that an explosion breaks in this step. */
static void schedule_breaks(BurstContext *context, const Entity *explosion) {
    const sward_explosion_desc *desc = entity_desc(explosion);
    if (desc->strength <= context->min_break_shock)
        return;
    Combustibles *combustibles = context->combustibles;
    if (!context->is_indexed)
        sward_combustibles_index(combustibles, can_break);
    context->is_indexed = true;

    sward_vec3 centre =
        land_entity_position(context->environment->land, explosion, explosion->start);
    Blast blast = {explosion, centre, sward_blast_dimensions(desc),
                   sward_explosion_shock(explosion, centre, context->step->clock),
                   maxd(explosion->start, context->start_time)};
    float reach = max_breaking_distance(&blast.shock, (float)context->min_break_shock);
    Aabb box = aabb_around(blast.shock.x, blast.shock.y, blast.shock.z, reach, reach);
    BvhQuery query;
    EACH_OVERLAP (query, &combustibles->bvh, &box) {
        size_t index = combustibles->indexed.items[query.found];
        const Combustible *combustible = &combustibles->list.items[index];
        if (combustible->removal_time > blast.from)
            schedule_burst(context, index, breaking_time(context, &blast, combustible),
                           explosion->id + 1);
        /* Explosions come in time order, so no later one can break this body any sooner. */
        if (combustible->removal_time <= blast.from)
            sward_bvh_set_enabled(&combustibles->bvh, query.leaf, false);
    }
}

static void detonate(BurstContext *context, const Entity *body, sward_vec3 position, double time) {
    const sward_body_desc *body_desc = entity_desc(body);
    sward_explosion_desc desc = sward_explosion_from_charge(&body_desc->explosion);
    desc.position = vec3_clamped(position, MAX_COORDINATE);
    desc.time = time;
    desc.user = body_desc->user;
    StepContext *step = context->step;
    EntityList *explosions = context->explosions;
    if (!step_check_alloc(step,
                          sward_entities_spawn(explosions, step->memory, &desc, body->random_key,
                                               previous_frame(step->clock))))
        return;
    Entity *explosion = &explosions->items[explosions->count - 1];
    explosion->cause = (EntityRef){SWARD_LIST_BODIES, body->id};
    schedule_breaks(context, explosion);
}

static void on_burst(BurstContext *context, TimedEvent timed_event) {
    const Combustible *combustible = &context->combustibles->list.items[timed_event.kind];
    if (timed_event.time > combustible->removal_time)
        return; /* Something else burst it first. */
    Bodies *bodies = context->environment->bodies;
    size_t row;
    sward_entities_find(&bodies->entities, combustible->id, &row, NULL);
    body_doom(bodies, row);

    Event event = sward_combustible_event(combustible, SWARD_EVENT_BREAK, context->step->clock,
                                          timed_event.time);
    event.other = (EntityRef){SWARD_LIST_EXPLOSIONS, timed_event.index - 1};
    if (timed_event.index != CAUSE_BURNOUT)
        step_emit(context->step, &event);
    if (combustible->explodes)
        detonate(context, &bodies->entities.items[row], event.position, event.time);
}

/* Plans the end of each burn, and queues the bodies that burst then. One that has caught fire and
 * burnt out within the previous step could not be foreseen, and bursts as this one starts. */
static void schedule_burnouts(BurstContext *context, const Wildfire *wildfire) {
    for (size_t i = 0; i < context->combustibles->list.count; i++) {
        Combustible *combustible = &context->combustibles->list.items[i];
        if (can_break(combustible))
            context->min_break_shock = mind(context->min_break_shock, combustible->break_shock);
        if (combustible->fire == SWARD_BURNT && combustible->explodes)
            schedule_burst(context, i, context->start_time, CAUSE_BURNOUT);
        if (combustible->fire != SWARD_BURNING)
            continue;
        sward_body_fire_plan_end(wildfire, context->environment, combustible, context->step->clock);
        if (combustible->explodes && combustible->burn_end.reason == BURN_ENDS_SPENT)
            schedule_burst(context, i, combustible->burn_end.time, CAUSE_BURNOUT);
    }
}

bool sward_bodies_burst(Wildfire *wildfire, const FireEnvironment *environment,
                        EntityList *explosions, StepContext *step) {
    BurstContext context = {&wildfire->combustibles,
                            environment,
                            explosions,
                            step,
                            &wildfire->agenda.queue,
                            clock_time(previous_frame(step->clock)),
                            step_cutoff_time(step->clock),
                            .min_break_shock = SWARD_NEVER};
    schedule_burnouts(&context, wildfire);
    EACH_ACTIVE (explosion, explosions)
        if (context.min_break_shock != SWARD_NEVER && entity_active_in_step(explosion, step->clock))
            step_check_alloc(
                step, sward_event_queue_push(
                          context.queue, step->memory,
                          (TimedEvent){maxd(explosion->start, context.start_time),
                                       EXISTING_EXPLOSION, entity_index(explosions, explosion)}));
    while (context.queue->count > 0) {
        TimedEvent timed_event = sward_event_queue_pop(context.queue);
        if (timed_event.kind == EXISTING_EXPLOSION)
            schedule_breaks(&context, &explosions->items[timed_event.index]);
        else
            on_burst(&context, timed_event);
    }
    return environment->bodies->doomed.count > 0;
}
