#include "world/scorch_targets.h"

#include "actors/character_controller.h"
#include "base/sorted_ids.h"
#include "fire/flame_reach.h"
#include "world/world.h"

/* A query is widened by how far its targets have moved in the step, up to this many
 * metres. Those that have moved further are found by their own paths. */
#define MAX_SLOW_TRAVEL 0.5

static void release_fast_targets(FastTargets *fast, Memory *memory) {
    sward_release(memory, fast->rows.items);
    sward_bvh_release(&fast->paths, memory);
}

void sward_scorch_targets_release(ScorchTargets *targets, Memory *memory) {
    sward_release(memory, targets->starts.items);
    release_fast_targets(&targets->fast_bodies, memory);
    release_fast_targets(&targets->fast_walkers, memory);
}

void sward_scorch_targets_begin_step(ScorchTargets *targets, Bodies *bodies, StepContext *step) {
    targets->starts.count = 0;
    if (!step_reports(step, SWARD_EVENT_SCORCH) || bodies->awake.count == 0 ||
        !step_check_alloc(step, RESERVE(step->memory, &targets->starts, bodies->awake.count)))
        return;
    sward_bodies_build_trees(bodies); /* This sorts the awake bodies. */
    for (size_t i = 0; i < bodies->awake.count; i++) {
        size_t row = bodies->awake.items[i].key;
        targets->starts.items[targets->starts.count++] =
            (BodyStart){bodies->rows.id[row], bodies->list.items[row].position};
    }
}

sward_vec3 sward_body_travel(const sward_world *world, size_t row) {
    const ScorchTargets *targets = &world->scorches.targets;
    size_t index = sorted_ids_find(IDS_OF(&targets->starts), world->bodies.rows.id[row]);
    return index < targets->starts.count ? vec3_sub(world->bodies.list.items[row].position,
                                                    targets->starts.items[index].position)
                                         : (sward_vec3){0, 0, 0};
}

sward_vec3 sward_walker_travel(const Walkers *walkers, size_t row) {
    return vec3_sub(walker_foot(walkers, row), walkers->controllers.items[row].start);
}

/* Makes sure that queries will find a target anywhere on its way to where it is now. */
static void note_travel(ScorchTargets *targets, FastTargets *fast, size_t row, PlacedShape target,
                        sward_vec3 travel, StepContext *step) {
    Memory *memory = step->memory;
    double distance = vec3_length(travel);
    if (distance <= MAX_SLOW_TRAVEL)
        targets->max_travel = maxd(targets->max_travel, distance);
    else if (step_check_alloc(step, sward_bvh_reserve(&fast->paths, memory, fast->rows.count + 1) &&
                                        PUSH(memory, &fast->rows, (uint32_t)row)))
        bvh_add(&fast->paths,
                aabb_along(vec3_sub(target.position, travel), target.position,
                           shape_bounding_radius(target.shape) + SPECULATIVE_DISTANCE));
}

static void index_walkers(ScorchTargets *targets, const Walkers *walkers, StepContext *step) {
    FastTargets *fast = &targets->fast_walkers;
    fast->rows.count = 0;
    bvh_clear(&fast->paths);
    for (size_t row = 0; row < walkers->table.count; row++) {
        UprightCapsule capsule = walker_capsule(walkers, row);
        note_travel(targets, fast, row, (PlacedShape){&capsule.shape, .position = capsule.centre},
                    sward_walker_travel(walkers, row), step);
    }
    sward_bvh_build(&fast->paths);
}

static void index_bodies(ScorchTargets *targets, const Bodies *bodies, StepContext *step) {
    FastTargets *fast = &targets->fast_bodies;
    fast->rows.count = 0;
    bvh_clear(&fast->paths);
    for (size_t i = 0, row = 0; i < targets->starts.count; i++) {
        const BodyStart *start = &targets->starts.items[i];
        while (row < bodies->list.count && bodies->rows.id[row] < start->id)
            row++;
        if (row == bodies->list.count || bodies->rows.id[row] != start->id)
            continue;
        const Body *body = &bodies->list.items[row];
        note_travel(targets, fast, row, (PlacedShape){&body->shape, .position = body->position},
                    vec3_sub(body->position, start->position), step);
    }
    sward_bvh_build(&fast->paths);
}

void sward_scorch_targets_index(sward_world *world, StepContext *step) {
    ScorchTargets *targets = &world->scorches.targets;
    targets->max_travel = 0;
    sward_bodies_build_trees(&world->bodies);
    index_bodies(targets, &world->bodies, step);
    index_walkers(targets, &world->walkers, step);
}

void sward_scorch_targets_query(const sward_world *world, Aabb aabb, BodyVisitor *visit_body,
                                BodyVisitor *visit_walker, void *context) {
    const ScorchTargets *targets = &world->scorches.targets;
    BvhQuery query;
    EACH_OVERLAP (query, &targets->fast_bodies.paths, &aabb)
        visit_body(context, targets->fast_bodies.rows.items[query.found]);
    EACH_OVERLAP (query, &targets->fast_walkers.paths, &aabb)
        visit_walker(context, targets->fast_walkers.rows.items[query.found]);
    aabb = aabb_near(&aabb, targets->max_travel);
    sward_bodies_query_aabb(&world->bodies, &aabb, visit_body, context);
    sward_walkers_query_aabb(&world->walkers, &aabb, visit_walker, context);
}
