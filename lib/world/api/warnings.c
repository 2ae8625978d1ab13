/* The public call that reports likely mistakes in a valid world. */
#include "base/number.h"
#include "plants/tiles/tiles.h"
#include "platform/float_env.h"
#include "world/world.h"

#include <stdio.h>
#include <sward/inspect.h>

/* In metres. A floor that is flush with the ground is not a mistake. */
#define MIN_BURIAL_DEPTH 0.01

/* A tile works well with about GOOD_SLOTS slots. Small ones matter only if there are many. */
#define GOOD_SLOTS 2048
#define MIN_GOOD_SLOTS 16
#define MAX_GOOD_SLOTS 100000
#define MANY_TILES 10000

typedef struct Burial {
    const Terrain *terrain;
    bool is_buried;
} Burial;

static double ground_below(const Terrain *terrain, sward_vec3 point) {
    return terrain_sample(terrain, (sward_vec2){point.x, point.z}).height;
}

static void test_corners(void *context, const sward_vec3 *corners) {
    Burial *burial = context;
    for (size_t i = 0; i < 3; i++)
        burial->is_buried &= corners[i].y < ground_below(burial->terrain, corners[i]);
}

/* Whether the body's top is below the ground at its centre. A mesh may reach far from there, so
 * each of its corners must be buried too. */
static bool is_buried(const sward_world *world, const Body *body, sward_body_id id) {
    const Terrain *terrain = &world->land.terrain;
    double top = body->position.y + shape_aabb_extents(&body->shape).y;
    Burial burial = {terrain, top + MIN_BURIAL_DEPTH < ground_below(terrain, body->position)};
    if (burial.is_buried)
        sward_body_triangles(world, id, test_corners, &burial, NULL);
    return burial.is_buried;
}

static void warn_of_buried_body(const sward_world *world, sward_warning_visitor *visit,
                                void *context) {
    const EntityList *entities = &world->bodies.entities;
    EACH_ENTITY (entity, entities) {
        const Body *body = &world->bodies.list.items[entity_index(entities, entity)];
        if (!is_buried(world, body, (sward_body_id){entity->id}))
            continue;
        char text[200];
        double ground = ground_below(&world->land.terrain, body->position);
        snprintf(text, sizeof text,
                 "body %lu is under the ground, which is at y = %s there; raise it, or give its "
                 "position as [x, z]",
                 (unsigned long)entity->id, NUMBER(sward_shortest_double((float)ground)));
        visit(context, text);
        return;
    }
}

/* Suggests the power of two that gives a tile about GOOD_SLOTS slots. */
static void warn_of_tile_size(const Patch *patch, sward_warning_visitor *visit, void *context) {
    const TileGrid *grid = &patch->recipe->grid;
    bool is_small = grid->slots < MIN_GOOD_SLOTS && grid->columns * grid->rows > MANY_TILES;
    if (grid->slots == 0 || (!is_small && grid->slots <= MAX_GOOD_SLOTS))
        return;
    double best = grid->size * square_root((double)GOOD_SLOTS / grid->slots), size = 1.0 / 64;
    while (size * 1.5 < best)
        size *= 2;
    char text[200];
    snprintf(text, sizeof text,
             "plants[%lu] has room for %lu in each tile, so %s; try a \"tile\" of %s",
             (unsigned long)patch->id, (unsigned long)grid->slots,
             is_small ? "its tiles cost more than their plants" : "waking one will stall a step",
             NUMBER(size));
    visit(context, text);
}

sward_status sward_world_warnings(sward_world *world, sward_warning_visitor *visit, void *context,
                                  sward_error *error) {
    DEFAULT_FLOAT_ENV;
    if (world->plants.first_empty_patch) {
        char text[160];
        snprintf(text, sizeof text,
                 "plants[%lu] places no plant; use a larger area or a smaller spacing, or check "
                 "its mask, exclude and altitude",
                 (unsigned long)world->plants.first_empty_patch - 1);
        visit(context, text);
    }
    EACH_TILED_PATCH (patch, &world->plants)
        warn_of_tile_size(patch, visit, context);
    warn_of_buried_body(world, visit, context);
    FireEnvironment environment = sward_world_fire_environment(world);
    if (!sward_wildfire_warn(&world->wildfire, &environment, &world->memory, world->clock, visit,
                             context))
        return NO_MEMORY(error);
    return SWARD_OK;
}
