#ifndef SWARD_WORLD_WORLD_H
#define SWARD_WORLD_WORLD_H

#include "actors/projectiles.h"
#include "bodies/bodies.h"
#include "fire/wildfire.h"
#include "plants/patch.h"
#include "world/probes.h"

#include <sward/world.h>

struct sward_world {
    Memory memory;
    Jobs jobs;
    sward_world_desc desc; /* without what it points to */
    Clock clock;
    Land land;
    Wind wind;
    Forces forces;
    Plants plants;
    Wildfire wildfire;
    Bodies bodies;
    Walkers walkers;
    Projectiles projectiles;
    Probes probes;
    Events events;
};

static inline Obstacles world_obstacles(const sward_world *world) {
    return (Obstacles){&world->land, &world->bodies, &world->walkers};
}

/* Its plants are const if the world is. */
FireScene sward_world_fire_scene(const sward_world *world);

/* What plants are placed among, brought up to date. */
Site sward_world_site(sward_world *world);

sward_place sward_world_place(const sward_world *world, sward_vec2 point);

/* The scene has the first at its top, and the second under "world". */
extern const FieldTable sward_clock_fields, sward_world_fields;

/* A system's revision goes up when a wrong result of it is corrected. */
typedef struct Model {
    const char *name;
    uint64_t revision;
} Model;

/* Ends with a NULL name. */
extern const Model sward_models[];

#endif
