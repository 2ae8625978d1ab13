#include "world/couplings.h"

#include "fire/body_fire.h"
#include "world/entity_type.h"
#include "world/fallen_bodies.h"
#include "world/trunk_couplings.h"

void sward_world_remove_patch(sward_world *world, Patch *patch) {
    sward_wake_among_trunks(world, sward_patch_trunk_bounds(&world->plants, patch));
    sward_fallen_bodies_remove(world, patch);
    sward_world_discard_patch(world, patch);
}

void sward_world_discard_patch(sward_world *world, Patch *patch) {
    double time = clock_time(world->clock);
    PlantRemoval removal = {{patch->first_id, patch->count},
                            {patch->first_row, patch->recipe ? 0 : patch->count},
                            sward_patch_chunk_range(&world->plants, patch)};
    sward_wildfire_on_plants_removed(&world->wildfire, &world->plants, removal, time);
    sward_front_on_plants_removed(&world->wildfire, &world->plants, removal, time);
    sward_patch_destroy(&world->plants, &world->memory, patch);
}

void sward_world_before_body_changes(sward_world *world, size_t row) {
    const Bodies *bodies = &world->bodies;
    const Entity *body = &bodies->entities.items[row];
    if (bodies->occluders.is_enabled && (body_desc_is_static(entity_desc(body)) ||
                                         sward_occluders_find(&bodies->occluders, body->id)))
        sward_rains_settle(&world->wildfire.rains, &world->plants, &bodies->occluders);
}

void sward_add_body_benders(sward_world *world, StepContext *step) {
    Bodies *bodies = &world->bodies;
    for (size_t row = 0; bodies->may_bend && row < bodies->list.count; row++) {
        const sward_body_desc *desc = entity_desc(&bodies->entities.items[row]);
        if (!desc->bend.given)
            continue;
        Body *body = &bodies->list.items[row];
        sward_benders_add_sweep(&world->forces.benders, step, desc->bend, body->last_bend_position,
                                body->position, 1);
        body->last_bend_position = body->position;
    }
}

void sward_world_burst_bodies(sward_world *world, StepContext *step) {
    Wildfire *wildfire = &world->wildfire;
    Bodies *bodies = &world->bodies;
    if (wildfire->combustibles.list.count == 0)
        return;
    sward_combustibles_follow_bodies(&wildfire->combustibles, bodies);

    /* Rain may put a body out before it bursts. The fire's step then finds the same showers. */
    sward_rains_advance(&wildfire->rains, &world->plants, &world->land, bodies, step);
    FireEnvironment environment = sward_world_fire_environment(world);
    if (!sward_bodies_burst(wildfire, &environment, &world->forces.explosions.entities, step))
        return;
    sward_world_remove_doomed_bodies(world);
    sward_bodies_build_trees(bodies);
    sward_occluders_update_bvh(&bodies->occluders);
}
