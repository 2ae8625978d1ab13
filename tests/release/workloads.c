/* This file uses only the interface of release 1.0, and scenes of version 1. */
#include "workloads.h"

#include <stdio.h>
#include <stdlib.h>
#include <sward/sward.h>
#include <time.h>

#define STEPS_PER_TURN 20
#define PYRAMID_ROWS 100

struct Race {
    sward_world *world;
    sward_world *control; /* if there is one, its time is subtracted */
    void *save;
    size_t save_size;
    int turns_left;
};

static sward_error error;

static void require(sward_status status) {
    if (status != SWARD_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* `override` may be NULL. */
static sward_world *load_world(const char *path, const char *override) {
    sward_scene_desc desc = sward_scene_defaults();
    desc.path = path;
    desc.overrides = &override;
    desc.override_count = override != NULL;
    sward_host_desc host = sward_host_defaults();
    host.threads = 1;
    sward_scene *scene;
    sward_world *world;
    require(sward_scene_load(&desc, &scene, &error));
    require(sward_scene_create_world(scene, &host, &world, &error));
    sward_scene_destroy(scene);
    return world;
}

static Race *start_race(sward_world *world, int turns) {
    Race *race = malloc(sizeof *race);
    *race = (Race){.world = world, .turns_left = turns};
    return race;
}

static bool end_turn(Race *race) {
    if (--race->turns_left > 0)
        return true;
    sward_world_destroy(race->world);
    sward_world_destroy(race->control);
    free(race->save);
    free(race);
    return false;
}

static double time_steps(sward_world *world) {
    double started = cpu_seconds();
    for (int i = 0; i < STEPS_PER_TURN; i++)
        require(sward_world_step(world, &error));
    return cpu_seconds() - started;
}

/* Each of these scenes lasts 600 frames. */
static Race *start_scene(const char *path) {
    return start_race(load_world(path, NULL), 600 / STEPS_PER_TURN);
}

static Race *start_meadow(void) {
    return start_scene("fixtures/meadow.json");
}

static Race *start_battle(void) {
    return start_scene("fixtures/battle.json");
}

static Race *start_storm(void) {
    return start_scene("fixtures/storm.json");
}

static Race *start_stacks(void) {
    return start_scene("fixtures/stacks.json");
}

/* The crates of stacks.json, in a wall that has one crate fewer in each row. */
static Race *start_pyramid(void) {
    sward_world *world = load_world("fixtures/stacks.json", "bodies=[]");
    sward_body_desc crates = sward_body_defaults();
    crates.shape = SWARD_BODY_BOX;
    crates.size = (sward_vec3){1, 1, 1};
    crates.mass = 10;
    crates.restitution = 0.1;
    crates.wind_scale = 0;
    for (int row = 0; row < PYRAMID_ROWS; row++)
        for (int i = 0; i < PYRAMID_ROWS - row; i++) {
            crates.position = (sward_vec3){i + 0.5 * row, row + 0.5, 0};
            require(sward_body_add(world, &crates, NULL, &error));
        }
    return start_race(world, 200 / STEPS_PER_TURN);
}

static bool step_turn(Race *race, double *seconds) {
    *seconds += time_steps(race->world);
    return end_turn(race);
}

static Race *start_wildfire(void) {
    Race *race = start_race(load_world("fixtures/wildfire.json", NULL), 6000 / STEPS_PER_TURN);
    race->control = load_world("fixtures/wildfire.json", "fires=[]");
    return race;
}

static bool burn_turn(Race *race, double *seconds) {
    *seconds += time_steps(race->world) - time_steps(race->control);
    if (sward_world_fire_outlook(race->world) == SWARD_FIRE_OUT)
        race->turns_left = 1;
    return end_turn(race);
}

static Race *start_restores(void) {
    Race *race = start_race(load_world("fixtures/meadow.json", NULL), 20);
    time_steps(race->world);
    race->save_size = sward_save_size(race->world);
    race->save = malloc(race->save_size);
    require(sward_save(race->world, NULL, race->save, race->save_size, &error));
    return race;
}

static bool restore_turn(Race *race, double *seconds) {
    double started = cpu_seconds();
    require(sward_restore(race->world, race->save, race->save_size, NULL, &error));
    *seconds += cpu_seconds() - started;
    return end_turn(race);
}

static Race *start_trees(void) {
    return start_race(NULL, 40);
}

static bool tree_turn(Race *race, double *seconds) {
    sward_mesh_desc desc = sward_mesh_defaults();
    require(sward_mesh_preset(&desc, "tree", &error));
    double started = cpu_seconds();
    for (int i = 0; i < 10; i++) {
        sward_mesh *mesh;
        desc.seed++;
        require(sward_mesh_create(&desc, NULL, &mesh, &error));
        sward_mesh_destroy(mesh);
    }
    *seconds += cpu_seconds() - started;
    return end_turn(race);
}

const Workload workloads[] = {
    {"meadow", "a step of the meadow", "at least 1", start_meadow, step_turn},
    {"battle", "a step of the battle", "at least 1.6", start_battle, step_turn},
    {"wildfire", "the whole wildfire", "at least 2", start_wildfire, burn_turn},
    {"storm", "the storm", "at least 1.25", start_storm, step_turn},
    {"stacks", "the stacks", "at least 1.25", start_stacks, step_turn},
    {"pyramid", "a pyramid of 5,050 boxes", "at least 1.25", start_pyramid, step_turn},
    {"restore", "restoring a save of the meadow", "at least 3", start_restores, restore_turn},
    {"tree", "growing a tree's mesh", "at least 2", start_trees, tree_turn},
    {NULL}};
