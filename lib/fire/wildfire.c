/* The fire's step: putting attempts, burn-outs and regrowth in time order, and carrying them out.
 */
#include "fire/spread.h"

/* What is on the agenda; this is the order of those at the same instant. */
enum {
    PLANT_GOES_OUT,
    BLAST_ATTEMPTS,
    FLAME_ATTEMPTS,
    PLANT_ATTEMPTS
};

void sward_wildfire_open(Wildfire *wildfire, uint64_t seed) {
    *wildfire = (Wildfire){.fires = sward_roster(&sward_fire_fields, seed),
                           .rains.roster = sward_roster(&sward_rain_fields, seed)};
}

void sward_wildfire_release(Wildfire *wildfire, Memory *memory) {
    sward_roster_release(&wildfire->fires, memory);
    sward_rains_release(&wildfire->rains, memory);
    sward_fuel_release(&wildfire->fuel, memory);
    sward_release(memory, wildfire->blazes.items);
    sward_release(memory, wildfire->burning.items);
    sward_release(memory, wildfire->agenda.items);
    sward_release(memory, wildfire->catching.items);
}

/* Only what falls within this step. */
static void schedule(const Spreading *spreading, double time, uint32_t kind, size_t index) {
    Step *step = spreading->step;
    if (time < spreading->horizon)
        step_needs(step, sward_agenda_add(&spreading->wildfire->agenda, step->memory,
                                          (Due){time, kind, (uint32_t)index}));
}

static Chunk *chunk_of(const Spreading *spreading, PlantAt plant) {
    return &spreading->scene->plants->chunks.items[plant.chunk];
}

static const sward_species_desc *species_of(const Spreading *spreading, PlantAt plant) {
    return chunk_species(spreading->scene->plants, chunk_of(spreading, plant))->desc;
}

/* A starved plant's attempts cannot light anything, so it sleeps until it goes out; unless
 * something may regrow before the step is over. */
static void schedule_attempt(const Spreading *spreading, size_t index) {
    Burning *burning = &spreading->wildfire->burning.items[index];
    bool sleeps = burning->starved_in == spreading->wildfire->fuel.epoch && !spreading->may_regrow;
    bool attempts = !sleeps && burning->next_attempt < burning->out_at;
    burning->wakes_at = attempts ? burning->next_attempt : burning->out_at;
    if (attempts)
        schedule(spreading, burning->next_attempt, PLANT_ATTEMPTS, index);
}

static inline float dissolved(const Burning *burning, double time) {
    return to_float(clamp((time - burning->lit_at) * burning->per_burn_time, 0, 1));
}

/* Puts a burning plant's part in the rest of this step on the agenda. */
static void tend(const Spreading *spreading, size_t index) {
    const Rains *rains = &spreading->wildfire->rains;
    Burning *burning = &spreading->wildfire->burning.items[index];
    if (rains->falling.count > 0) {
        double since = greater(burning->lit_at, spreading->began);
        const Shower *shower =
            sward_rain_first_on(rains, spreading->scene->plants, burning->plant.row, since);
        if (shower && greater(shower->from, since) < burning->out_at) {
            burning->out_at = greater(shower->from, since);
            burning->doused_by = (int32_t)shower->id;
        }
    }
    schedule_attempt(spreading, index);
    schedule(spreading, burning->out_at, PLANT_GOES_OUT, index);
}

static void ignite(const Spreading *spreading, const Attempt *attempt, PlantAt plant) {
    Wildfire *wildfire = spreading->wildfire;
    Plants *plants = spreading->scene->plants;
    const sward_species_desc *species = species_of(spreading, plant);
    double phase = 1 - random_share(~sward_burn_key(plants, plant, attempt->time), 0);
    Burning burning = {.plant = plant,
                       .lit_at = attempt->time,
                       .out_at = attempt->time + species->burn_time,
                       .per_burn_time = 1 / species->burn_time,
                       .next_attempt = attempt->time + phase * species->spread_interval,
                       .lineage = attempt->lineage,
                       .doused_by = -1};
    if (!step_needs(spreading->step, PUSH(spreading->step->memory, &wildfire->burning, burning)))
        return;

    plants->rows.fire[plant.row] = SWARD_BURNING;
    plants->rows.dissolve[plant.row] = dissolved(&burning, spreading->ends);
    sward_fuel_spend(&wildfire->fuel, plants, plant);
    chunk_of(spreading, plant)->burning++;
    wildfire->alight++;
    wildfire->ignited++;

    Blaze *blaze = &wildfire->blazes.items[attempt->lineage.blaze];
    blaze->lit++;
    Event event = plant_event(plants, SWARD_EVENT_IGNITE, plant.row, attempt->time);
    event.other = blaze->source;
    step_event(spreading->step, &event);
    double x = event.at.x - attempt->lineage.x, z = event.at.z - attempt->lineage.z;
    wildfire->reach_squared = greater(wildfire->reach_squared, x * x + z * z);
    tend(spreading, wildfire->burning.count - 1);
}

/* Returns whether there was any fuel in reach. */
static bool carry_out(const Spreading *spreading, const Attempt *attempt) {
    bool has_fuel = sward_attempt(spreading, attempt);
    for (size_t i = 0; i < spreading->wildfire->catching.count; i++)
        ignite(spreading, attempt, spreading->wildfire->catching.items[i].plant);
    return has_fuel;
}

static void plant_attempts(const Spreading *spreading, Due due) {
    Wildfire *wildfire = spreading->wildfire;
    Burning source = wildfire->burning.items[due.index]; /* a copy, since the list may grow */
    if (source.starved_in != wildfire->fuel.epoch) {
        Attempt attempt = sward_plant_attempt(spreading, &source, due.time);
        if (!carry_out(spreading, &attempt) && !sward_plant_has_prospects(spreading, source.plant))
            source.starved_in = wildfire->fuel.epoch;
    }
    source.next_attempt += species_of(spreading, source.plant)->spread_interval;
    wildfire->burning.items[due.index] = source;
    schedule_attempt(spreading, due.index);
}

static void plant_goes_out(const Spreading *spreading, Due due) {
    Wildfire *wildfire = spreading->wildfire;
    Plants *plants = spreading->scene->plants;
    Burning *burning = &wildfire->burning.items[due.index];
    PlantAt plant = burning->plant;
    bool is_doused = burning->doused_by >= 0;
    plants->rows.dissolve[plant.row] = is_doused ? dissolved(burning, due.time) : 1;
    plants->rows.fire[plant.row] = SWARD_BURNT;
    chunk_of(spreading, plant)->burning--;
    chunk_of(spreading, plant)->charred = true;
    burning->is_out = true;
    wildfire->alight--;
    wildfire->last_out = due.time;

    Event event = plant_event(plants, is_doused ? SWARD_EVENT_EXTINGUISH : SWARD_EVENT_BURN_OUT,
                              plant.row, due.time);
    event.other = is_doused ? (Subject){SWARD_LIST_RAIN, (uint32_t)burning->doused_by}
                            : wildfire->blazes.items[burning->lineage.blaze].source;
    step_event(spreading->step, &event);
    step_needs(spreading->step, sward_plant_will_regrow(plants, spreading->step->memory, plant,
                                                        SWARD_BURNT, due.time));
}

/* Gives a fire or an explosion its blaze, at its first attempt. Its `slot` is 1 + the index. */
static void attempt_from(const Spreading *spreading, Thing *thing, sward_list list, int32_t budget,
                         Attempt attempt) {
    Wildfire *wildfire = spreading->wildfire;
    if (thing->slot == 0) {
        if (!step_needs(spreading->step, PUSH(spreading->step->memory, &wildfire->blazes,
                                              (Blaze){.source = {list, thing->id}})))
            return;
        thing->slot = (uint32_t)wildfire->blazes.count;
    }
    wildfire->blazes.items[thing->slot - 1].budget = budget < 0 ? INT64_MAX : budget;
    attempt.lineage = (Lineage){thing->slot - 1, attempt.reach.sphere.x, attempt.reach.sphere.z};
    carry_out(spreading, &attempt);
}

static void flame_attempts(const Spreading *spreading, Due due) {
    Thing *fire = &spreading->wildfire->fires.things.items[due.index];
    const sward_fire_desc *desc = thing_desc(fire);
    int64_t number = sward_flame_next_attempt(fire, due.time);
    attempt_from(spreading, fire, SWARD_LIST_FIRES, desc->budget,
                 (Attempt){sward_flame_reach(fire, spreading->scene->land, due.time), due.time,
                           .key = random_key(fire->key, (uint64_t)number)});
    schedule(spreading, sward_flame_attempt_time(fire, number + 1), FLAME_ATTEMPTS, due.index);
}

static void blast_attempts(const Spreading *spreading, Due due) {
    Thing *explosion = &spreading->scene->explosions->things.items[due.index];
    sward_vec3 centre = land_locate(spreading->scene->land, explosion, due.time);
    Sphere sphere = {to_float(centre.x), to_float(centre.y), to_float(centre.z),
                     (float)sward_blast(thing_desc(explosion)).radius};
    attempt_from(spreading, explosion, SWARD_LIST_EXPLOSIONS, -1,
                 (Attempt){{.sphere = sphere}, due.time, .key = explosion->key});
}

static void schedule_sources(const Spreading *spreading) {
    Wildfire *wildfire = spreading->wildfire;
    Clock now = spreading->step->clock;
    for (size_t i = 0; i < wildfire->fires.things.count; i++) {
        const Thing *fire = &wildfire->fires.things.items[i];
        if (fire->start >= spreading->horizon)
            continue;
        int64_t number = sward_flame_next_attempt(fire, step_horizon(clock_before(now)));
        schedule(spreading, sward_flame_attempt_time(fire, number), FLAME_ATTEMPTS, i);
    }
    for (size_t i = 0; i < spreading->scene->explosions->things.count; i++) {
        const Thing *explosion = &spreading->scene->explosions->things.items[i];
        if (thing_starts(explosion, now) &&
            ((const sward_explosion_desc *)thing_desc(explosion))->ignite)
            schedule(spreading, explosion->start, BLAST_ATTEMPTS, i);
    }
}

/* Most burning plants only dissolve a little further. */
static void tend_burning(const Spreading *spreading) {
    Wildfire *wildfire = spreading->wildfire;
    bool wakes_all = wildfire->rains.falling.count > 0 || spreading->may_regrow ||
                     wildfire->tended_in != wildfire->fuel.epoch;
    wildfire->tended_in = wildfire->fuel.epoch;
    double wakes_before = wakes_all ? SWARD_NEVER : spreading->horizon, ends = spreading->ends;
    double slept_until = step_horizon(clock_before(spreading->step->clock));
    float *dissolve = spreading->scene->plants->rows.dissolve;

    for (size_t i = 0; i < wildfire->burning.count; i++) {
        Burning *burning = &wildfire->burning.items[i];
        while (burning->is_out && i < --wildfire->burning.count)
            *burning = wildfire->burning.items[wildfire->burning.count];
        if (burning->is_out)
            break;
        dissolve[burning->plant.row] = dissolved(burning, ends);
        if (burning->wakes_at >= wakes_before)
            continue;
        while (wakes_all && burning->next_attempt < slept_until)
            burning->next_attempt += species_of(spreading, burning->plant)->spread_interval;
        tend(spreading, i);
    }
}

/* Whether anything can regrow within this step, be it something that is still alight. */
static bool may_regrow(const Plants *plants, const Spreading *spreading) {
    return (plants->regrowth.count > 0 && plants->regrowth.items[0].time < spreading->horizon) ||
           plants->flora.quickest_regrowth < 2 * (spreading->ends - spreading->began);
}

static void regrow_until(const Spreading *spreading, double time) {
    Plants *plants = spreading->scene->plants;
    while (plants->regrowth.count > 0 && plants->regrowth.items[0].time <= time &&
           plants->regrowth.items[0].time < spreading->horizon) {
        uint32_t row = plants->regrowth.items[0].index;
        if (sward_plants_regrow_next(plants, spreading->step))
            sward_fuel_restore(&spreading->wildfire->fuel, plants,
                               sward_plant_at_row(plants, row).chunk);
    }
}

/* Attempts jump about the front, so each would start by waiting for its plant. */
static void fetch_for_next(const Spreading *spreading) {
    const Wildfire *wildfire = spreading->wildfire;
    const Due *next = wildfire->agenda.items;
    if (wildfire->agenda.count == 0 ||
        (next->kind != PLANT_ATTEMPTS && next->kind != PLANT_GOES_OUT))
        return;
    const PlantRows *rows = &spreading->scene->plants->rows;
    size_t row = wildfire->burning.items[next->index].plant.row;
    const void *wanted[] = {rows->id + row, rows->x + row, rows->y + row, rows->z + row,
                            rows->scale + row};
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        __builtin_prefetch(wanted[i]);
}

void sward_wildfire_step(Wildfire *wildfire, const FireScene *scene, Step *step) {
    static void (*const handlers[])(const Spreading *, Due) = {[PLANT_GOES_OUT] = plant_goes_out,
                                                               [BLAST_ATTEMPTS] = blast_attempts,
                                                               [FLAME_ATTEMPTS] = flame_attempts,
                                                               [PLANT_ATTEMPTS] = plant_attempts};
    Spreading spreading = {wildfire,
                           scene,
                           step,
                           SIMD_PICK(step->jobs->simd, sward_find_fuel),
                           clock_time(clock_before(step->clock)),
                           clock_time(step->clock),
                           .horizon = step_horizon(step->clock)};
    sward_wildfire_tidy(wildfire, scene->explosions);
    spreading.may_regrow = may_regrow(scene->plants, &spreading);
    sward_rains_advance(&wildfire->rains, scene->plants, scene->land, step->clock);

    bool may_burn =
        wildfire->alight + wildfire->fires.things.count + scene->explosions->things.count > 0;
    if (may_burn &&
        step_needs(step, sward_fuel_refresh(&wildfire->fuel, scene->plants, step->memory))) {
        schedule_sources(&spreading);
        tend_burning(&spreading);
    }
    while (wildfire->agenda.count > 0) {
        regrow_until(&spreading, wildfire->agenda.items[0].time);
        Due due = sward_agenda_take(&wildfire->agenda);
        fetch_for_next(&spreading);
        handlers[due.kind](&spreading, due);
    }
    regrow_until(&spreading, spreading.horizon);
}
