#include "world/acts.h"

#include "fire/plant_burning.h"
#include "plants/felling.h"
#include "plants/forest_trees.h"
#include "plants/regrowth.h"
#include "plants/trunk_changes.h"
#include "world/fallen_bodies.h"
#include "world/trunk_couplings.h"
#include "world/users.h"

/* Regrowing a burning plant first puts it out, which changes its trunk twice. */
#define MAX_CHANGES_PER_TRUNK 2

typedef struct Act {
    sward_world *world;
    const ActCall *call;
    const SortItem *targets;
    size_t count;
    EntityRef cause;
    double time;
    SpreadContext spread; /* for a step of no length */
} Act;

bool sward_act_applies(const sward_world *world, const Plants *plants, PlantRef plant,
                       sward_act act) {
    uint8_t state = plants->rows.state[plant.row], fire = plants->rows.fire[plant.row];
    switch (act) {
    case SWARD_ACT_IGNITE:
        return fire == SWARD_UNBURNT && state != SWARD_CUT &&
               sward_chunk_has_fuel(plants, plant_chunk(plants, plant));
    case SWARD_ACT_EXTINGUISH:
        return fire == SWARD_BURNING || front_find(&world->wildfire.front, plants, plant);
    case SWARD_ACT_WET:
        return true;
    case SWARD_ACT_BREAK:
        return plant_can_be_felled(plants, plant.row, SWARD_BROKEN);
    case SWARD_ACT_CUT:
        return plant_can_be_felled(plants, plant.row, SWARD_CUT);
    case SWARD_ACT_REGROW:
        return fire != SWARD_UNBURNT || !plant_is_standing(plants, plant.row);
    case SWARD_ACT_UNSET:
        break;
    }
    return false;
}

static bool puts_out(sward_act act) {
    return act == SWARD_ACT_EXTINGUISH || act == SWARD_ACT_WET || act == SWARD_ACT_REGROW;
}

/* How many of an act's targets there are of the kinds that need memory. */
typedef struct TargetCounts {
    size_t burning, regrowing, trunks, bodies;
} TargetCounts;

static TargetCounts count_targets(const Act *act) {
    const Plants *plants = &act->world->plants;
    TargetCounts counts = {0};
    for (size_t i = 0; i < act->count; i++) {
        PlantRef plant = sward_plant_at_row(plants, act->targets[i].index);
        const Species *species = plant_species(plants, plant);
        counts.burning += plants->rows.fire[plant.row] == SWARD_BURNING;
        counts.regrowing += species->desc->regrow_time > 0;
        counts.trunks +=
            species_affects_bodies(species) || plant_has_fallen_as_body(plants, plant.row);
        counts.bodies += species->desc->fall_as_body && plant_is_standing(plants, plant.row);
    }
    return counts;
}

/* Indexes the fire's lists that an act will search. Returns false if out of memory. */
static bool index_fire(sward_world *world, size_t burning_targets) {
    Wildfire *wildfire = &world->wildfire;
    return (burning_targets == 0 ||
            sward_index_burning_plants(wildfire, &world->plants, &world->memory)) &&
           (wildfire->front.due.count == 0 ||
            sward_index_due_ignitions(wildfire, &world->plants, &world->memory));
}

/* Allocates all that the act needs. Returns false if out of memory. */
static bool reserve(Act *act) {
    sward_world *world = act->world;
    Memory *memory = &world->memory;
    Plants *plants = &world->plants;
    Wildfire *wildfire = &world->wildfire;
    sward_act kind = act->call->desc.act;
    TargetCounts counts = count_targets(act);
    size_t event_count = (kind == SWARD_ACT_WET ? 0 : act->count) + counts.burning;
    if (!RESERVE(memory, &world->events.pending, world->events.pending.count + event_count))
        return false;
    if (kind == SWARD_ACT_IGNITE)
        return sward_fuel_refresh(&wildfire->fuel, plants, memory) &&
               RESERVE(memory, &wildfire->incidents, wildfire->incidents.count + 1) &&
               wildfire_reserve_burning(wildfire, memory, act->count);

    bool may_cancel = (kind == SWARD_ACT_CUT || kind == SWARD_ACT_REGROW) &&
                      plants->regrowth.count + counts.regrowing > 0;
    return RESERVE(memory, &plants->regrowth, plants->regrowth.count + counts.regrowing) &&
           RESERVE(memory, &plants->trunk_changes, MAX_CHANGES_PER_TRUNK * counts.trunks) &&
           (!may_cancel ||
            sward_table_enable_column(&plants->rows.table, memory, &plants->rows.generation)) &&
           (kind != SWARD_ACT_WET || sward_rains_reserve(&wildfire->rains, plants, memory, 0)) &&
           (puts_out(kind) ? index_fire(world, counts.burning)
                           : sward_fallen_bodies_reserve(world, counts.bodies));
}

/* Each plant is the origin of its own spread, and they all belong to the act's incident. */
static void ignite(const Act *act, PlantRef plant) {
    const PlantColumns *rows = &act->world->plants.rows;
    FireOrigin origin = {(uint32_t)act->world->wildfire.incidents.count - 1, rows->x[plant.row],
                         rows->z[plant.row]};
    sward_plant_fire_start(&act->spread, &(IgnitionAttempt){.time = act->time, .origin = origin},
                           plant);
}

static void put_out(const Act *act, PlantRef plant) {
    Wildfire *wildfire = &act->world->wildfire;
    const Plants *plants = &act->world->plants;
    sward_cancel_due_ignitions(wildfire, plants, plant, act->time);
    if (plants->rows.fire[plant.row] == SWARD_BURNING)
        sward_plant_fire_stop(&act->spread,
                              sward_find_burning_plant(wildfire, plants->rows.id[plant.row]),
                              act->time, &act->cause);
}

static sward_vec2 fall_direction(const Act *act, PlantRef plant) {
    const ActCall *call = act->call;
    if (call->desc.direction != SWARD_AUTO)
        return sward_direction_from_yaw(call->desc.direction);
    if (call->is_by_area && call->area.kind == SWARD_AREA_CIRCLE)
        return sward_fall_away_from(&act->world->plants, plant,
                                    (sward_vec2){call->area.circle[0], call->area.circle[1]});
    return sward_fall_at_random(&act->world->plants, plant);
}

static void fell(const Act *act, PlantRef plant, uint8_t state) {
    sward_plant_fell(&act->world->plants, plant,
                     &(Felling){state, fall_direction(act, plant), act->cause, act->time},
                     act->spread.step);
}

static void regrow(const Act *act, PlantRef plant) {
    Plants *plants = &act->world->plants;
    StepContext *step = act->spread.step;
    step_check_alloc(step, sward_plant_cancel_regrowth(plants, step->memory, plant));
    if (sward_plant_regrow(plants, plant, act->time, act->cause, step))
        sward_fuel_restore(&act->world->wildfire.fuel, plants, plant.chunk);
}

static void act_on_target(const Act *act, size_t index) {
    sward_world *world = act->world;
    Plants *plants = &world->plants;
    const sward_act_desc *desc = &act->call->desc;
    PlantRef plant = sward_plant_at_row(plants, act->targets[index].index);
    if (puts_out(desc->act))
        put_out(act, plant);

    if (desc->act == SWARD_ACT_IGNITE)
        ignite(act, plant);
    else if (desc->act == SWARD_ACT_WET)
        sward_wet_plant(plants, plant, act->time, desc->dry_time);
    else if (desc->act == SWARD_ACT_BREAK || desc->act == SWARD_ACT_CUT)
        fell(act, plant, desc->act == SWARD_ACT_CUT ? SWARD_CUT : SWARD_BROKEN);
    else if (desc->act == SWARD_ACT_REGROW)
        regrow(act, plant);
    world->wind.global.changed |= sward_forests_sync_tree(plants, &world->land.forests, plant);
}

/* Does what the end of a step would do for the changed plants. */
static void finish(const Act *act) {
    Plants *plants = &act->world->plants;
    for (size_t i = 0; i < act->count; i++) {
        Chunk *chunk = plant_chunk(plants, sward_plant_at_row(plants, act->targets[i].index));
        if (chunk->state_dirty || chunk->fire_dirty)
            sward_chunk_flush_dirty(plants, chunk);
    }
    step_check_alloc(act->spread.step, sward_world_apply_trunk_changes(act->world));
}

bool sward_act_on(sward_world *world, const ActCall *call, const SortItem *targets, size_t count) {
    if (count == 0)
        return true;
    double time = clock_time(world->clock);
    StepContext step = {world->clock, &world->memory, &world->jobs, &world->events,
                        .is_between_steps = true};
    FireEnvironment environment = sward_world_fire_environment(world);
    EntityRef cause = {call->desc.cause_table,
                       call->desc.cause_table == SWARD_LIST_NONE ? 0 : call->desc.cause_id};
    Act act = {world,
               call,
               targets,
               count,
               cause,
               time,
               .spread = {&world->wildfire, &environment, &step, .start_time = time,
                          .end_time = time, .cutoff_time = step_cutoff_time(world->clock)}};
    bool ok = reserve(&act);
    if (ok && call->desc.act == SWARD_ACT_IGNITE)
        world->wildfire.incidents.items[world->wildfire.incidents.count++] =
            (FireIncident){cause, .user = sward_world_user(world, cause), .budget = INT64_MAX};
    for (size_t i = 0; ok && i < count; i++)
        act_on_target(&act, i);
    if (ok)
        finish(&act);
    ASSERT(!step.out_of_memory);
    return ok;
}
