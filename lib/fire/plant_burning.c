#include "fire/plant_burning.h"

#include "fire/body_fire.h"
#include "fire/front_spread.h"
#include "fire/spotting.h"
#include "fire/time_scan.h"
#include "plants/regrowth.h"
#include "plants/trunk_changes.h"

static bool may_reach_body(const SpreadContext *spread, PlantRef plant) {
    return UNLIKELY(spread->has_combustibles) && plant_is_near_body_fuel(spread, plant);
}

/* A plant with no fuel in range sleeps until it burns out, unless something may regrow within this
 * step or a flammable body is near. */
static bool can_sleep(const SpreadContext *spread, const BurningPlant *burning) {
    return burning->no_fuel_epoch == spread->wildfire->fuel.epoch && !spread->may_gain_fuel &&
           !may_reach_body(spread, burning->plant);
}

/* Queues a burning plant's next attempt, unless it can sleep. */
static void schedule_attempt(const SpreadContext *spread, size_t index) {
    BurningPlant *burning = &spread->wildfire->burning.items[index];
    burning->sleeps = can_sleep(spread, burning);
    bool will_attempt = !burning->sleeps && burning->next_attempt_time < burning->burnout_time;
    spread->wildfire->timers.wake_times.items[index] =
        (float)mind(will_attempt ? burning->next_attempt_time : burning->burnout_time,
                    burning->next_throw_time);
    if (will_attempt)
        schedule_event(spread, burning->next_attempt_time, FIRE_EVENT_PLANT_ATTEMPT, index);
}

/* The sum is made one interval at a time, to round as it does for a plant that stays awake. */
static inline double first_attempt_from(const BurningPlant *burning, const Plants *plants,
                                        double from) {
    double time = burning->next_attempt_time;
    while (time < from)
        time += plant_species(plants, burning->plant)->desc->spread_interval;
    return time;
}

double sward_next_attempt_time(const BurningPlant *burning, const Plants *plants, Clock now) {
    return burning->is_out ? 0 : first_attempt_from(burning, plants, step_cutoff_time(now));
}

void sward_wildfire_skip_missed_attempts(Wildfire *wildfire, const Plants *plants, Clock now) {
    for (size_t i = 0; i < wildfire->burning.count; i++) {
        BurningPlant *burning = &wildfire->burning.items[i];
        burning->next_attempt_time = sward_next_attempt_time(burning, plants, now);
    }
}

void sward_wildfire_on_interval_changed(Wildfire *wildfire, const Plants *plants,
                                        uint32_t species_index) {
    for (size_t i = 0; i < wildfire->burning.count; i++) {
        BurningPlant *burning = &wildfire->burning.items[i];
        if (!burning->is_out && plant_chunk(plants, burning->plant)->species_index == species_index)
            burning->phase_hash =
                (uint32_t)hash_bytes(0, &burning->next_attempt_time, sizeof(double));
    }
    wildfire->burning_hash.is_current = false;
}

static uint64_t burning_hash(const SpreadContext *spread, const BurningPlant *burning) {
    return sward_burning_plant_hash(spread->wildfire, spread->environment->plants, burning);
}

/* Queues a burning plant's events for the rest of this step. Rain brings its burnout forward. */
static void schedule_burning_plant(const SpreadContext *spread, size_t index) {
    const Rains *rains = &spread->wildfire->rains;
    BurningPlant *burning = &spread->wildfire->burning.items[index];
    if (rains->active.count > 0) {
        double since = maxd(burning->ignition_time, spread->start_time);
        const Shower *shower = sward_rain_first_shower(rains, spread->environment->plants,
                                                       spread->environment->barriers.occluders,
                                                       burning->plant.row, since);
        if (shower && maxd(shower->start, since) < burning->burnout_time) {
            HASH_SUM_REMOVE(&spread->wildfire->burning_hash, burning_hash(spread, burning));
            burning->burnout_time = maxd(shower->start, since);
            burning->extinguished_by = (int32_t)shower->id;
            HASH_SUM_ADD(&spread->wildfire->burning_hash, burning_hash(spread, burning));
        }
    }
    schedule_attempt(spread, index);
    schedule_throw(spread, index);
    schedule_event(spread, burning->burnout_time, FIRE_EVENT_PLANT_BURNOUT, index);
}

BurningPlant sward_new_burning_plant(const Plants *plants, PlantRef plant, double time,
                                     FireOrigin origin) {
    const sward_species_desc *species = plant_species(plants, plant)->desc;
    /* A random phase in (0, 1] keeps neighbours from making their attempts at the same time. */
    double phase = 1 - random_unit(~sward_burn_key(plants, plant, time), 0);
    return (BurningPlant){.plant = plant,
                          .ignition_time = time,
                          .burnout_time = time + species->burn_time,
                          .inv_burn_time = 1 / species->burn_time,
                          .next_attempt_time = time + phase * species->spread_interval,
                          .next_throw_time = SWARD_NEVER,
                          .origin = origin,
                          .extinguished_by = -1};
}

/* Adds a plant to the end of the burning list, without queueing its events. `due` is the ignition
 * that it has, or NULL. Returns false if memory runs out, or already has in this step. */
static bool start_burning(const SpreadContext *spread, PlantRef plant, double time,
                          FireOrigin origin, DueIgnition *due) {
    Wildfire *wildfire = spread->wildfire;
    Plants *plants = spread->environment->plants;
    ASSERT(plants->rows.fire[plant.row] == SWARD_UNBURNT);
    BurningPlant burning = sward_new_burning_plant(plants, plant, time, origin);
    burning.next_throw_time = sward_next_throw_time(plants, plant, time);
    if (spread->step->out_of_memory ||
        !step_check_alloc(spread->step,
                          wildfire_reserve_burning(wildfire, spread->step->memory, 1)))
        return false;
    wildfire->burning.items[wildfire->burning.count] = burning;
    wildfire_reset_timer(wildfire, wildfire->burning.count++);

    if (due)
        sward_front_remove(wildfire, plants, due);
    HASH_SUM_ADD(&wildfire->burning_hash, burning_hash(spread, &burning));
    plant_will_change(plants, plant_chunk(plants, plant), plant.row);
    plants->rows.fire[plant.row] = SWARD_BURNING;
    plants->rows.dissolve[plant.row] = burnt_fraction(&burning, spread->end_time);
    sward_fuel_consume(&wildfire->fuel, plants, plant);
    plant_chunk(plants, plant)->burning_count++;
    plant_chunk(plants, plant)->fire_dirty = true;
    wildfire->burning_count++;
    wildfire->ignited++;

    FireIncident *incident = &wildfire->incidents.items[origin.incident];
    incident->ignited++;
    incident->burning_count++;
    Event event = plant_event(plants, SWARD_EVENT_IGNITE, plant.row, time);
    event.other = incident->source;
    event.other_user = incident->user;
    step_emit(spread->step, &event);
    double x = event.position.x - origin.x, z = event.position.z - origin.z;
    wildfire->max_spread_squared = maxd(wildfire->max_spread_squared, x * x + z * z);
    return true;
}

void sward_plant_fire_start(const SpreadContext *spread, const IgnitionAttempt *attempt,
                            PlantRef plant) {
    size_t index = spread->wildfire->burning.count;
    if (!start_burning(spread, plant, attempt->time, attempt->origin,
                       front_find(&spread->wildfire->front, spread->environment->plants, plant)))
        return;
    /* A front starts at once. An attempt starts it, since a host's act must not allocate here. */
    if (plant_species(spread->environment->plants, plant)->has_spread_speed)
        spread->wildfire->burning.items[index].next_attempt_time = attempt->time;
    schedule_burning_plant(spread, index);
}

/* Sends the front on from a burning plant, which sleeps if that leaves it no fuel. Returns true if
 * it has plants to roll for. */
static bool spread_front(const SpreadContext *spread, BurningPlant *burning, double time,
                         const FrontMotion *motion) {
    FuelLeft left = sward_front_spread(spread, burning, time, motion);
    if (!left.for_front && !left.for_rolls)
        burning->no_fuel_epoch = spread->wildfire->fuel.epoch;
    return left.for_rolls;
}

void sward_plant_fire_arrive(const SpreadContext *spread, DueIgnition *arriving) {
    size_t index = spread->wildfire->burning.count;
    DueIgnition due = *arriving; /* a copy, since igniting removes it */
    if (!start_burning(spread, due.target, due.time, due.origin, arriving))
        return;
    if (plant_species(spread->environment->plants, due.target)->has_spread_speed)
        spread_front(spread, &spread->wildfire->burning.items[index], due.time, &due.motion);
    schedule_burning_plant(spread, index);
}

/* Rolls an attempt and ignites the plants that catch. Returns false if it found no fuel. */
static bool ignite_plants(const SpreadContext *spread, const IgnitionAttempt *attempt) {
    bool has_fuel = sward_roll_ignitions(spread, attempt);
    for (size_t i = 0; i < spread->wildfire->pending_ignitions.count; i++)
        sward_plant_fire_start(spread, attempt, spread->wildfire->pending_ignitions.items[i].plant);
    return has_fuel;
}

void sward_resolve_attempt(const SpreadContext *spread, const IgnitionAttempt *attempt) {
    if (spread->has_combustibles)
        sward_ignite_bodies(spread, attempt);
    ignite_plants(spread, attempt);
}

void sward_on_plant_attempt(const SpreadContext *spread, TimedEvent timed_event) {
    Wildfire *wildfire = spread->wildfire;
    /* Work on a copy, because new ignitions may reallocate the list. */
    BurningPlant source = wildfire->burning.items[timed_event.index];
    bool may_reach_plant = source.no_fuel_epoch != wildfire->fuel.epoch,
         is_near_body = may_reach_body(spread, source.plant);
    if (may_reach_plant &&
        plant_species(spread->environment->plants, source.plant)->has_spread_speed)
        may_reach_plant = spread_front(spread, &source, timed_event.time, NULL);
    if (may_reach_plant || is_near_body) {
        IgnitionAttempt attempt = sward_make_spread_attempt(spread, &source, timed_event.time);
        if (is_near_body)
            sward_ignite_bodies(spread, &attempt);
        if (may_reach_plant && !ignite_plants(spread, &attempt) &&
            (spread->is_wind_steady || !sward_plant_has_fuel_in_range(spread, source.plant)))
            source.no_fuel_epoch = wildfire->fuel.epoch;
    }
    source.next_attempt_time +=
        plant_species(spread->environment->plants, source.plant)->desc->spread_interval;
    wildfire->burning.items[timed_event.index] = source;
    schedule_attempt(spread, timed_event.index);
}

void sward_plant_fire_stop(const SpreadContext *spread, size_t index, double time,
                           const EntityRef *extinguisher) {
    Wildfire *wildfire = spread->wildfire;
    Plants *plants = spread->environment->plants;
    BurningPlant *burning = &wildfire->burning.items[index];
    PlantRef plant = burning->plant;
    ASSERT(!burning->is_out && plant_chunk(plants, plant)->burning_count > 0);
    bool is_extinguished = extinguisher != NULL;
    HASH_SUM_REMOVE(&wildfire->burning_hash, burning_hash(spread, burning));
    plant_will_change(plants, plant_chunk(plants, plant), plant.row);
    plants->rows.dissolve[plant.row] = is_extinguished ? burnt_fraction(burning, time) : 1;
    plants->rows.fire[plant.row] = SWARD_BURNT;
    plant_chunk(plants, plant)->burning_count--;
    plant_chunk(plants, plant)->fire_dirty = true;
    burning->is_out = true;
    wildfire->timers.wake_times.items[index] = TIMER_STOPPED;
    wildfire->burning_count--;
    wildfire->incidents.items[burning->origin.incident].burning_count--;
    wildfire->last_burnout_time = time;
    note_trunk_change(plants, plant, is_extinguished ? TRUNK_EXTINGUISHED : TRUNK_GONE,
                      (sward_vec2){0, 0}, spread->step);

    Event event = plant_event(
        plants, is_extinguished ? SWARD_EVENT_EXTINGUISH : SWARD_EVENT_BURN_OUT, plant.row, time);
    const FireIncident *incident = &wildfire->incidents.items[burning->origin.incident];
    event.other = is_extinguished ? *extinguisher : incident->source;
    event.other_user = is_extinguished ? 0 : incident->user;
    step_emit(spread->step, &event);
    step_check_alloc(spread->step, sward_plant_schedule_regrowth(plants, spread->step->memory,
                                                                 plant, SWARD_BURNT, time));
}

void sward_on_plant_burnout(const SpreadContext *spread, TimedEvent timed_event) {
    int32_t rain = spread->wildfire->burning.items[timed_event.index].extinguished_by;
    sward_plant_fire_stop(spread, timed_event.index, timed_event.time,
                          rain >= 0 ? &(EntityRef){SWARD_LIST_RAIN, (uint32_t)rain} : NULL);
}

/* Replaces a plant that is out with the last one that burns, if any follows it. */
static void drop_plant(Wildfire *wildfire, size_t index) {
    float *wake_times = wildfire->timers.wake_times.items;
    while (index < --wildfire->burning.count) {
        size_t last = wildfire->burning.count;
        if (wake_times[last] == TIMER_STOPPED)
            continue;
        wildfire->burning.items[index] = wildfire->burning.items[last];
        wildfire_reset_timer(wildfire, index);
        wake_times[index] = wake_times[last];
        return;
    }
}

/* Drops or wakes the listed plants. One that has slept skips the attempts that it missed. */
static void visit_plants(const SpreadContext *spread, const uint32_t *indices, size_t count,
                         float wake_by) {
    Wildfire *wildfire = spread->wildfire;
    const float *wake_times = wildfire->timers.wake_times.items;
    double previous_cutoff = step_cutoff_time(previous_frame(spread->step->clock));
    for (size_t i = 0; i < count; i++)
        prefetch(&wildfire->burning.items[indices[i]], sizeof(BurningPlant));
    for (size_t i = 0; i < count; i++) {
        size_t index = indices[i];
        if (index < wildfire->burning.count && wake_times[index] == TIMER_STOPPED)
            drop_plant(wildfire, index);
        if (index >= wildfire->burning.count)
            return;
        BurningPlant *burning = &wildfire->burning.items[index];
        if (wake_times[index] > wake_by && !may_reach_body(spread, burning->plant))
            continue;
        if (!can_sleep(spread, burning))
            burning->next_attempt_time =
                first_attempt_from(burning, spread->environment->plants, previous_cutoff);
        schedule_burning_plant(spread, index);
    }
}

/* Rain or new fuel wakes every plant, and a flammable body may wake any. */
void sward_burning_plants_update(const SpreadContext *spread) {
    Wildfire *wildfire = spread->wildfire;
    bool wake_all = wildfire->rains.active.count > 0 || spread->may_gain_fuel ||
                    wildfire->scheduled_epoch != wildfire->fuel.epoch;
    wildfire->scheduled_epoch = wildfire->fuel.epoch;
    float wake_by = wake_all ? SWARD_NEVER : (float)spread->cutoff_time;
    TimeScan *scan = SIMD_PICK(spread->step->jobs->simd, sward_scan_times);
    DissolveKernel *dissolve = SIMD_PICK(spread->step->jobs->simd, sward_dissolve_plants);
    for (size_t first = 0; first < wildfire->burning.count; first += SCAN_BATCH) {
        uint32_t found[SCAN_BATCH];
        size_t count = scan(wildfire->timers.wake_times.items, first, wildfire->burning.count,
                            spread->has_combustibles ? SWARD_NEVER : wake_by, found);
        visit_plants(spread, found, count, wake_by);
    }
    dissolve(&wildfire->timers, wildfire->burning.count, spread->end_time,
             spread->environment->plants->rows.dissolve);
}

void sward_burning_plants_wake(SpreadContext *spread, double time) {
    if (spread->may_gain_fuel)
        return;
    spread->may_gain_fuel = true;
    for (size_t i = 0; i < spread->wildfire->burning.count; i++) {
        BurningPlant *burning = &spread->wildfire->burning.items[i];
        if (burning->is_out || !burning->sleeps)
            continue;
        burning->next_attempt_time = first_attempt_from(burning, spread->environment->plants, time);
        schedule_attempt(spread, i);
    }
}
