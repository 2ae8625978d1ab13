#include "world/scorch.h"

#include "actors/character_controller.h"
#include "fire/flame_reach.h"
#include "math/random.h"
#include "world/world.h"

#include <stdlib.h>

typedef enum FlameKind {
    FLAME_OPEN,
    FLAME_OF_PLANT,
    FLAME_OF_BODY
} FlameKind;

/* A flame that stays in one place during its samples. */
typedef struct Flame {
    FlameKind kind;
    EntityRef cause;
    uint64_t user; /* the cause's */
    SampleSet samples;
    FlameVolume volume; /* of an open flame */
    PlacedShape fuel;   /* the stem or the body that is burning */
    float reach;        /* how far the flames extend from that, in metres */
    Upright upright;    /* of an open flame or a plant's */
} Flame;

typedef struct ScorchSearch {
    sward_world *world;
    StepContext *step;
    int64_t first_sample, sample_count;
    Flame flame; /* the one whose targets are being visited */
} ScorchSearch;

void sward_scorches_release(Scorches *scorches, Memory *memory) {
    sward_scorch_targets_release(&scorches->targets, memory);
    sward_release(memory, scorches->chunk_has_target.items);
    sward_release(memory, scorches->list.items);
    sward_map_release(&scorches->index, memory);
}

/* Sample k is at (k + 1/2) / SCORCH_RATE seconds. Returns the first at or after a frame. */
static int64_t first_sample_from(Clock frame) {
    return (frame.frame * 2 * SCORCH_RATE + frame.rate - 1) / (2 * (int64_t)frame.rate);
}

static double sample_time(const ScorchSearch *search, int64_t index) {
    return ((double)(search->first_sample + index) + 0.5) / SCORCH_RATE;
}

static SampleSet samples_between(const ScorchSearch *search, double from, double to) {
    SampleSet samples = 0;
    if (to <= sample_time(search, 0))
        return 0;
    for (int64_t i = 0; i < search->sample_count; i++)
        samples |= (SampleSet)(sample_time(search, i) >= from && sample_time(search, i) < to) << i;
    return samples;
}

static int64_t first_of(SampleSet samples) {
    return __builtin_ctzll(samples);
}

static bool flame_touches(const Flame *flame, Barriers barriers, PlacedShape target) {
    switch (flame->kind) {
    case FLAME_OPEN:
        return sward_distance_from_volume(barriers, &flame->volume, &flame->upright, target) !=
               SWARD_NEVER;
    case FLAME_OF_PLANT:
        return sward_stem_flame_reaches(barriers, flame->fuel, flame->reach, flame->upright,
                                        target);
    case FLAME_OF_BODY:
        break;
    }
    /* A burning body is always in its own flames. */
    return target.id.plus_one == flame->fuel.id.plus_one ||
           sward_distance_from_body(barriers, flame->fuel, flame->reach,
                                    flame->reach / (float)FLAME_RADIUS_RATIO, target,
                                    false) != SWARD_NEVER;
}

/* Keys sort bodies before walkers, then by the target's row, and then by the cause. */
static uint64_t scorch_key(sward_list list, size_t row, EntityRef cause) {
    return (uint64_t)(list == SWARD_LIST_WALKERS) << 63 | (uint64_t)row << 37 |
           (uint64_t)cause.list << 32 | cause.id;
}

/* Adds the samples at which the current flame touches a target. The target has come in a straight
 * line, by `travel`. */
static void test_target(const ScorchSearch *search, EntityRef subject, size_t row,
                        PlacedShape target, sward_vec3 travel) {
    const Flame *flame = &search->flame;
    Scorches *scorches = &search->world->scorches;
    StepContext *step = search->step;
    uint64_t key = scorch_key(subject.list, row, flame->cause);
    const uint32_t *index = sward_map_find(&scorches->index, mix64(key));
    SampleSet known = index ? scorches->list.items[*index].samples : 0, found = 0;
    sward_vec3 end = target.position;
    for (SampleSet left = flame->samples & ~known; left;) {
        /* One test serves for all the samples of a target that is still. */
        SampleSet tested = vec3_dot(travel, travel) == 0 ? left : (SampleSet)1 << first_of(left);
        double fraction = step_fraction(step->clock, sample_time(search, first_of(left)));
        target.position = vec3_mul_add(end, travel, fraction - 1);
        found |= flame_touches(flame, world_barriers(search->world), target) ? tested : 0;
        left &= ~tested;
    }

    Scorch scorch = {
        key,
        {SWARD_EVENT_SCORCH, subject, flame->cause, .position = end, .other_user = flame->user},
        found};
    if (index)
        scorches->list.items[*index].samples |= found;
    else if (found && step_check_alloc(step, sward_map_reserve(&scorches->index, step->memory) &&
                                                 PUSH(step->memory, &scorches->list, scorch)))
        sward_map_insert(&scorches->index, mix64(key), (uint32_t)scorches->list.count - 1);
}

static void test_body(void *context, size_t row) {
    const ScorchSearch *search = context;
    const Body *body = &search->world->bodies.list.items[row];
    uint32_t id = search->world->bodies.rows.id[row];
    if (body_takes_damage(body))
        test_target(search, (EntityRef){SWARD_LIST_BODIES, id}, row,
                    (PlacedShape){&body->shape, body->position, some_index(id)},
                    sward_body_travel(search->world, row));
}

static void test_walker(void *context, size_t row) {
    const ScorchSearch *search = context;
    const Walkers *walkers = &search->world->walkers;
    UprightCapsule capsule = walker_capsule(walkers, row);
    test_target(search, (EntityRef){SWARD_LIST_WALKERS, walkers->id[row]}, row,
                (PlacedShape){&capsule.shape, .position = capsule.centre},
                sward_walker_travel(walkers, row));
}

/* Tests all that may have come within `reach` of a segment. */
static void test_targets_near(ScorchSearch *search, sward_vec3 from, sward_vec3 to, double reach) {
    sward_scorch_targets_query(search->world, aabb_along(from, to, reach), test_body, test_walker,
                               search);
}

/* A single spark lasts no time, so it scorches nothing. */
static void test_open_flame(ScorchSearch *search, const Entity *fire) {
    const sward_fire_desc *desc = entity_desc(fire);
    SampleSet samples = desc->interval > 0 ? samples_between(search, fire->start, fire->end) : 0;
    for (; samples; samples &= samples - 1) {
        FlameVolume volume =
            sward_flame_volume(fire, &search->world->land, sample_time(search, first_of(samples)));
        Upright upright = flame_upright(&volume);
        search->flame = (Flame){FLAME_OPEN,
                                {SWARD_LIST_FIRES, fire->id},
                                entity_user(fire),
                                (SampleSet)1 << first_of(samples),
                                volume,
                                .upright = upright};
        test_targets_near(search, upright.foot, upright.foot, desc->radius);
    }
}

static void test_burning_body(ScorchSearch *search, const Combustible *body, Burn burn) {
    float reach = (float)(FLAME_RADIUS_RATIO * body->fuel.spread_radius);
    for (SampleSet samples = samples_between(search, burn.start, burn.end); samples;
         samples &= samples - 1) {
        const FireIncident *incident = &search->world->wildfire.incidents.items[burn.incident];
        sward_vec3 position = sward_combustible_position(body, search->step->clock,
                                                         sample_time(search, first_of(samples)));
        search->flame = (Flame){FLAME_OF_BODY,
                                incident->source,
                                incident->user,
                                (SampleSet)1 << first_of(samples),
                                .fuel = {&body->shape, position, some_index(body->id)},
                                .reach = reach};
        test_targets_near(search, position, position, shape_bounding_radius(&body->shape) + reach);
    }
}

static void test_burning_plant(ScorchSearch *search, const BurningPlant *burning) {
    SampleSet samples = samples_between(search, burning->ignition_time, burning->burnout_time);
    if (!samples)
        return;
    const Plants *plants = &search->world->plants;
    const Chunk *chunk = plant_chunk(plants, burning->plant);
    const FireIncident *incident =
        &search->world->wildfire.incidents.items[burning->origin.incident];
    Upright stem = plant_stem(plants, chunk, burning->plant.row);
    Shape segment = capsule_shape(to_float(stem.height / 2), 0, MAT3_IDENTITY);
    search->flame =
        (Flame){FLAME_OF_PLANT,
                incident->source,
                incident->user,
                samples,
                .fuel = {&segment, .position = upright_middle(stem)},
                (float)plant_flame_radius(plants, chunk, plants->rows.scale[burning->plant.row]),
                plant_flame_upright(plants, chunk, burning->plant.row)};
    test_targets_near(search, stem.foot, vec3_mul_add(stem.foot, VEC3_UP, stem.height),
                      search->flame.reach);
}

typedef struct TargetSearch {
    const Bodies *bodies;
    bool is_found;
} TargetSearch;

static void note_body(void *context, size_t row) {
    TargetSearch *search = context;
    search->is_found |= body_takes_damage(&search->bodies->list.items[row]);
}

static void note_walker(void *context, size_t row) {
    (void)row;
    ((TargetSearch *)context)->is_found = true;
}

static bool has_target_near(const ScorchSearch *search, const Chunk *chunk) {
    const sward_world *world = search->world;
    double reach = plant_flame_radius(&world->plants, chunk, chunk->max_scale);
    TargetSearch targets = {&world->bodies, .is_found = false};
    sward_scorch_targets_query(search->world, aabb_near(&chunk->bounds, reach), note_body,
                               note_walker, &targets);
    return targets.is_found;
}

/* Most of a large fire is far from any target, so whole chunks are ruled out first. */
static void test_burning_plants(ScorchSearch *search) {
    const Plants *plants = &search->world->plants;
    const Wildfire *wildfire = &search->world->wildfire;
    Scorches *scorches = &search->world->scorches;
    if (wildfire->burning.count == 0 ||
        !step_check_alloc(search->step, RESERVE(search->step->memory, &scorches->chunk_has_target,
                                                plants->chunks.count)))
        return;
    bool *has_target = scorches->chunk_has_target.items, any_has_target = false;
    for (size_t i = 0; i < plants->chunks.count; i++) {
        const Chunk *chunk = &plants->chunks.items[i];
        has_target[i] =
            (chunk->burning_count > 0 || chunk->fire_dirty) && has_target_near(search, chunk);
        any_has_target |= has_target[i];
    }
    for (size_t i = 0; any_has_target && i < wildfire->burning.count; i++)
        if (has_target[wildfire->burning.items[i].plant.chunk])
            test_burning_plant(search, &wildfire->burning.items[i]);
}

static int compare_keys(const void *first, const void *second) {
    const Scorch *a = first, *b = second;
    return (a->key > b->key) - (a->key < b->key);
}

static void emit_scorches(const ScorchSearch *search, Scorches *scorches) {
    if (scorches->list.count > 1)
        qsort(scorches->list.items, scorches->list.count, sizeof(Scorch), compare_keys);
    for (size_t i = 0; i < scorches->list.count; i++) {
        Scorch *scorch = &scorches->list.items[i];
        scorch->event.time = sample_time(search, first_of(scorch->samples));
        for (SampleSet left = scorch->samples; left; left &= left - 1)
            scorch->event.strength += 1.0 / SCORCH_RATE;
        step_emit(search->step, &scorch->event);
        sward_map_remove(&scorches->index, mix64(scorch->key));
    }
    scorches->list.count = 0;
}

void sward_report_scorches(sward_world *world, StepContext *step) {
    const Wildfire *wildfire = &world->wildfire;
    const Combustibles *combustibles = &wildfire->combustibles;
    int64_t first = first_sample_from(previous_frame(step->clock));
    ScorchSearch search = {world, step, first,
                           .sample_count = first_sample_from(step->clock) - first};
    size_t target_count = world->bodies.list.count + world->walkers.table.count,
           flame_count = wildfire->fires.schedule.active.count + wildfire->burning.count +
                         combustibles->list.count;
    /* A step that ran out of memory may have left stale entries among the burning plants. */
    if (!step_reports(step, SWARD_EVENT_SCORCH) || step->out_of_memory ||
        search.sample_count == 0 || target_count == 0 || flame_count == 0)
        return;
    sward_scorch_targets_index(world, step);
    EACH_ACTIVE (fire, &wildfire->fires)
        test_open_flame(&search, fire);
    for (size_t i = 0; i < combustibles->list.count; i++)
        test_burning_body(&search, &combustibles->list.items[i],
                          combustible_latest_burn(&combustibles->list.items[i]));
    test_burning_plants(&search);
    emit_scorches(&search, &world->scorches);
}
