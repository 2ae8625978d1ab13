/* The fire's step, a discrete-event simulation. Ignition attempts and burnouts that fall within the
 * step go into a priority queue, and are handled in time order, interleaved with regrowth and cuts.
 */
#include "fire/body_fire.h"
#include "fire/front_spread.h"
#include "fire/plant_burning.h"
#include "fire/spotting.h"
#include "plants/regrowth.h"

#define PLANT_EVENTS (1u << FIRE_EVENT_PLANT_ATTEMPT | 1u << FIRE_EVENT_PLANT_BURNOUT)

static bool makes_any_attempt(const Entity *fire) {
    return sward_flame_attempt_time(fire, 0) != SWARD_NEVER;
}

void sward_wildfire_init(Wildfire *wildfire, uint64_t seed) {
    *wildfire =
        (Wildfire){.fires = sward_scheduled_list(&sward_fire_fields, seed, makes_any_attempt),
                   .rains.entities = sward_scheduled_list(&sward_rain_fields, seed, NULL)};
    sward_embers_setup(&wildfire->embers);
}

void sward_wildfire_release(Wildfire *wildfire, Memory *memory) {
    sward_entities_release(&wildfire->fires, memory);
    sward_rains_release(&wildfire->rains, memory);
    sward_fuel_release(&wildfire->fuel, memory);
    sward_front_release(&wildfire->front, memory);
    sward_combustibles_release(&wildfire->combustibles, memory);
    sward_embers_release(&wildfire->embers, memory);
    sward_release(memory, wildfire->incidents.items);
    sward_release(memory, wildfire->burning.items);
    burn_timers_release(&wildfire->timers, memory);
    sward_fire_lookup_release(&wildfire->lookup, memory);
    sward_agenda_release(&wildfire->agenda, memory);
    sward_release(memory, wildfire->pending_ignitions.items);
}

/* Resolves an attempt by a flame or an explosion, and creates its incident at the first attempt. A
 * negative `budget` means no limit. */
static void resolve_source_attempt(const SpreadContext *spread, Entity *entity, sward_list list,
                                   int32_t budget, IgnitionAttempt attempt) {
    Wildfire *wildfire = spread->wildfire;
    if (!has_index(entity->state.incident)) {
        if (!step_check_alloc(spread->step, PUSH(spread->step->memory, &wildfire->incidents,
                                                 (FireIncident){.source = {list, entity->id}})))
            return;
        entity->state.incident = some_index(wildfire->incidents.count - 1);
    }
    uint32_t incident = get_index(entity->state.incident);
    wildfire->incidents.items[incident].budget = budget < 0 ? INT64_MAX : budget;
    wildfire->incidents.items[incident].user = entity_user(entity);
    attempt.origin = (FireOrigin){incident, attempt.volume.sphere.x, attempt.volume.sphere.z};
    sward_resolve_attempt(spread, &attempt);
}

static void on_flame_attempt(const SpreadContext *spread, TimedEvent timed_event) {
    Entity *fire = &spread->wildfire->fires.items[timed_event.index];
    const sward_fire_desc *desc = entity_desc(fire);
    int64_t attempt_index = sward_flame_next_attempt(fire, timed_event.time);
    resolve_source_attempt(
        spread, fire, SWARD_LIST_FIRES, desc->budget,
        (IgnitionAttempt){sward_flame_volume(fire, spread->environment->land, timed_event.time),
                          timed_event.time,
                          .key = random_key(fire->random_key, (uint64_t)attempt_index)});
    schedule_event(spread, sward_flame_attempt_time(fire, attempt_index + 1),
                   FIRE_EVENT_FLAME_ATTEMPT, timed_event.index);
}

static void on_blast_attempt(const SpreadContext *spread, TimedEvent timed_event) {
    Entity *explosion = &spread->environment->explosions->items[timed_event.index];
    sward_vec3 centre =
        land_entity_position(spread->environment->land, explosion, timed_event.time);
    Sphere sphere = {to_float(centre.x), to_float(centre.y), to_float(centre.z),
                     (float)sward_blast_dimensions(entity_desc(explosion)).radius};
    resolve_source_attempt(
        spread, explosion, SWARD_LIST_EXPLOSIONS, -1,
        (IgnitionAttempt){
            {.sphere = sphere}, timed_event.time, .key = explosion->random_key, .is_blast = true});
}

/* Queues the first attempt in this step of each flame and each igniting explosion. */
static void schedule_sources(const SpreadContext *spread) {
    Wildfire *wildfire = spread->wildfire;
    Clock now = spread->step->clock;
    EACH_ACTIVE (fire, &wildfire->fires) {
        if (fire->start >= spread->cutoff_time)
            continue;
        int64_t attempt_index =
            sward_flame_next_attempt(fire, step_cutoff_time(previous_frame(now)));
        schedule_event(spread, sward_flame_attempt_time(fire, attempt_index),
                       FIRE_EVENT_FLAME_ATTEMPT, entity_index(&wildfire->fires, fire));
    }
    const EntityList *explosions = spread->environment->explosions;
    EACH_ACTIVE (explosion, explosions)
        if (entity_starts_in_step(explosion, now) && sward_explosion_ignites(explosion))
            schedule_event(spread, explosion->start, FIRE_EVENT_BLAST_ATTEMPT,
                           entity_index(explosions, explosion));
}

/* Returns true if any plant can regrow within this step, including one that is still burning. */
static bool may_regrow(const Plants *plants, const SpreadContext *spread) {
    return (plants->regrowth.count > 0 && plants->regrowth.items[0].time < spread->cutoff_time) ||
           plants->species_table.min_regrow_time < 2 * (spread->end_time - spread->start_time);
}

/* Returns true if the wind has stayed the same at every point for a second. A plant's reach then
 * stays put, so it can sleep as soon as that is empty. The next change wakes every plant, and the
 * wait keeps that rare. */
static bool watch_wind(Wildfire *wildfire, const FireEnvironment *environment, Clock now) {
    SteadyWind *steady = &wildfire->steady_wind;
    uint64_t cover_revision = environment->land->forests.revision;
    if (!environment->wind->global.changed && environment->wind->zones.active.count == 0 &&
        cover_revision == steady->cover_revision)
        return ++steady->steps >= now.rate;
    wildfire->fuel.epoch += steady->steps >= now.rate;
    *steady = (SteadyWind){0, cover_revision};
    return false;
}

static void regrow_next(const SpreadContext *spread) {
    const FireEnvironment *environment = spread->environment;
    Plants *plants = environment->plants;
    double time = plants->regrowth.items[0].time;
    Regrown regrown = sward_plants_regrow_next(plants, spread->step);
    if (regrown.is_fuel_again)
        sward_fuel_restore(&spread->wildfire->fuel, plants, regrown.plant.chunk);
    if (regrown.is_found && environment->cutters->sweeps.count > 0)
        sward_cutters_on_regrowth(environment->cutters, plants, environment->land, regrown.plant,
                                  time, spread->step);
}

/* Applies each regrowth and each cut that is due by `time` and within this step, in time order. */
static void regrow_and_cut_until(const SpreadContext *spread, double time) {
    Plants *plants = spread->environment->plants;
    Cutters *cutters = spread->environment->cutters;
    for (;;) {
        double cut_time = next_cut_time(cutters);
        double regrowth_time =
            plants->regrowth.count > 0 ? plants->regrowth.items[0].time : SWARD_NEVER;
        if (regrowth_time <= mind(time, cut_time) && regrowth_time < spread->cutoff_time)
            regrow_next(spread);
        else if (cut_time <= time)
            sward_cutters_cut_next(cutters, plants, spread->step);
        else
            return;
    }
}

/* Returns the burning plant of a sorted event some way ahead, or NULL. */
static const BurningPlant *plant_ahead(const Wildfire *wildfire, size_t ahead) {
    const TimedEvent *event = agenda_look_ahead(&wildfire->agenda, ahead);
    return event && (1u << event->kind & PLANT_EVENTS) ? &wildfire->burning.items[event->index]
                                                       : NULL;
}

/* Consecutive events are scattered along the fire front, so each would start with cache misses. A
 * plant's entry is prefetched first, and its row once that has arrived. */
ALWAYS_INLINE void prefetch_events(const SpreadContext *spread) {
    const BurningPlant *later = plant_ahead(spread->wildfire, 6),
                       *sooner = plant_ahead(spread->wildfire, 3);
    if (later)
        prefetch(later, sizeof *later);
    if (sooner)
        prefetch_plant(spread->environment->plants, sooner->plant);
}

/* Handles the step's events in time order. Arrivals of the front come first in a tie. */
static void handle_events(SpreadContext *spread) {
    static void (*const handlers[])(const SpreadContext *, TimedEvent) = {
        [FIRE_EVENT_PLANT_BURNOUT] = sward_on_plant_burnout,
        [FIRE_EVENT_BLAST_ATTEMPT] = on_blast_attempt,
        [FIRE_EVENT_FLAME_ATTEMPT] = on_flame_attempt,
        [FIRE_EVENT_PLANT_ATTEMPT] = sward_on_plant_attempt,
        [FIRE_EVENT_BODY_BURNOUT] = sward_on_body_burnout,
        [FIRE_EVENT_BODY_ATTEMPT] = sward_on_body_attempt,
        [FIRE_EVENT_BRAND_THROW] = sward_on_brand_throw,
        [FIRE_EVENT_BRAND_LANDING] = sward_on_brand_landing};
    Agenda *agenda = &spread->wildfire->agenda;
    for (;;) {
        double arrival_time = next_arrival_time(spread);
        const TimedEvent *first = agenda_first(agenda);
        double time = first ? mind(first->time, arrival_time) : arrival_time;
        if (time == SWARD_NEVER)
            return;
        regrow_and_cut_until(spread, time);
        if (time == arrival_time) {
            sward_front_arrive_next(spread);
        } else {
            TimedEvent timed_event = agenda_take(agenda, first);
            prefetch_events(spread);
            handlers[timed_event.kind](spread, timed_event);
        }
    }
}

void sward_wildfire_step(Wildfire *wildfire, const FireEnvironment *environment,
                         StepContext *step) {
    SpreadContext spread = {wildfire,
                            environment,
                            step,
                            SIMD_PICK(step->jobs->simd, sward_find_fuel),
                            clock_time(previous_frame(step->clock)),
                            clock_time(step->clock),
                            .cutoff_time = step_cutoff_time(step->clock),
                            .has_combustibles = wildfire->combustibles.list.count > 0};
    fire_lookup_invalidate(&wildfire->lookup);
    sward_wildfire_compact_incidents(wildfire, environment->explosions);
    spread.may_gain_fuel = may_regrow(environment->plants, &spread);
    spread.is_wind_steady = watch_wind(wildfire, environment, step->clock);
    sward_rains_advance(&wildfire->rains, environment->plants, environment->land,
                        environment->bodies, step);

    bool may_burn = wildfire->burning.count > 0 || wildfire_live_count(wildfire) > 0 ||
                    wildfire->fires.schedule.active.count > 0 ||
                    environment->explosions->schedule.active.count > 0;
    if (may_burn && step_check_alloc(step, sward_fuel_refresh(&wildfire->fuel, environment->plants,
                                                              step->memory))) {
        agenda_open(&wildfire->agenda);
        if (spread.has_combustibles)
            sward_body_fires_schedule_all(&spread);
        schedule_sources(&spread);
        sward_brands_schedule(&spread);
        sward_front_begin_step(&spread);
        sward_burning_plants_update(&spread);
        step_check_alloc(step, sward_agenda_sort(&wildfire->agenda, step->memory, spread.start_time,
                                                 spread.end_time));
    }
    handle_events(&spread);
    sward_front_finish_step(&spread);
    regrow_and_cut_until(&spread, spread.end_time);
    sward_embers_finish_step(&wildfire->embers, step->clock);
    if (spread.has_combustibles)
        sward_body_fires_finish_step(&spread);
}
