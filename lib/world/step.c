/* The step, which advances a world by one frame.
 *
 * It runs each system once, in a fixed order. A system sees this step's results from those before
 * it, and the previous step's from those after it. The order also sets the order of the events
 * table, so changing it changes hashes. */
#include "plants/forest_trees.h"
#include "plants/tiles/reach.h"
#include "platform/float_env.h"
#include "world/couplings.h"
#include "world/forest_edit.h"
#include "world/schedules.h"
#include "world/tile_couplings.h"
#include "world/trunk_couplings.h"

static void move_things(sward_world *world, Environment environment, StepContext *step) {
    /* Benders start a new list of sweeps, the segments along which plants are pushed aside in this
     * step. Walkers, bodies and projectiles add their own to it. */
    sward_benders_build_sweeps(&world->forces.benders, &world->land, step);

    /* Walkers move before bodies, so that a body responds in the step in which it is pushed. */
    sward_walkers_step(&world->walkers, &world->bodies, environment, step);

    /* Rigid bodies: broad phase, narrow phase, contact solver and sleeping. Walkers then follow
     * the bodies that carry or push them. */
    sward_combustibles_begin_step(&world->wildfire.combustibles, &world->bodies);
    sward_scorch_targets_begin_step(&world->scorches.targets, &world->bodies, step);
    sward_bodies_step(&world->bodies, environment, step);
    sward_walkers_finish_step(&world->walkers, &world->bodies, &world->forces.benders, step);
    sward_add_body_benders(world, step);

    /* Projectiles are cast against the new positions of walkers and bodies. They are the last to
     * add sweeps, so the BVH over the sweeps can then be built. */
    sward_projectiles_step(&world->projectiles, world_obstacles(world), world->desc.gravity,
                           &world->forces, step);
    sward_bvh_build_in_parallel(&world->forces.benders.bvh, step->jobs);
}

sward_status sward_world_step(sward_world *world, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    if (clock_time(world->clock) >= MAX_TIME)
        return REJECT(error, NULL,
                      "the world has reached the time limit of 1e9 s; create a new one");

    /* Forests that were added since the last step get their trees. This comes before the clock
     * moves, so that a failure leaves the world at the same frame. */
    TRY(sward_world_grow_forests(world, error));

    sward_previous_poses_record(&world->previous_poses, &world->memory, &world->bodies,
                                &world->walkers);
    world->clock.frame++;
    StepContext step = {.clock = world->clock,
                        .memory = &world->memory,
                        .jobs = &world->jobs,
                        .events = &world->events,
                        .error = error};
    step_check_alloc(&step, sward_events_start_step(&world->events, &world->memory));
    Environment environment = world_environment(world);
    FireEnvironment fire_environment = sward_world_fire_environment(world);

    /* Entities that are due become active, and those that are over end. */
    sward_world_advance_schedules(world);

    /* 1. Wind comes first, because walkers, bodies, plants, fire and probes all sample it. */
    sward_wind_advance(&world->wind, &world->land, step.clock);

    /* Tiles come into view, leave it, and go to sleep. Whatever needs one later wakes it. */
    sward_world_update_tiles(world, &step);

    /* 2. Benders, walkers, bodies and projectiles move. */
    move_things(world, environment, &step);

    /* 3. Explosions follow projectiles, so that a hit detonates in the same step, as does every
     * body that bursts. Their impulses change the velocities of bodies and walkers now, and their
     * positions in the next step. */
    sward_occluders_update_bvh(&world->bodies.occluders);
    sward_world_burst_bodies(world, &step);
    sward_explosions_advance(&world->forces.explosions, &world->land, &step);
    sward_refuse_wide_shocks(&world->plants, &world->forces.explosions, &step);
    sward_apply_blast_impulses(world, &step);

    /* 4. Plants sway and break, now that the wind, the sweeps and the shocks are all known. */
    sward_plants_step(&world->plants, &world->land, &world->wind, &world->forces,
                      &world->bodies.occluders, &step);

    /* 5. Fire spreads, rain falls, and plants are cut and regrow, all in time order. This follows
     * the explosions, which can ignite plants. */
    sward_cutters_sweep(&world->cutters, &world->plants, &world->land, &step);
    fire_environment.cutters = &world->cutters;
    sward_wildfire_step(&world->wildfire, &fire_environment, &step);
    sward_report_scorches(world, &step);

    /* 6. Forest cover follows the trees that have just broken, burnt or regrown. The plants have
     * now seen the wind's `changed` flag, so it is reset here. It stays set if the cover has
     * changed, so that plants at rest sample the wind again in the next step. */
    world->wind.global.changed = sward_forests_sync_trees(&world->plants, &world->land.forests);

    /* Bodies follow those trees too: they wake, and fallen ones come and go. */
    step_check_alloc(&step, sward_world_apply_trunk_changes(world));

    /* 7. Probes come last, because they report the finished frame. */
    sward_probes_sample(world, 0, world->probes.entities.count);

    /* Plants and events defer marking their rows dirty, so that it is done only once in a step. */
    sward_plants_flush_dirty(&world->plants);
    sward_table_mark_dirty(&world->events.table, NULL, 0, world->events.table.count);
    return step.out_of_memory ? sward_report_no_memory(&world->plants, error) : step.status;
}
