/* Creates a world from a loaded scene, using only the public calls, and traces their errors back
 * to the scene's text. */
#include "scene/scene.h"

#include <string.h>

typedef struct WorldBuilder {
    const sward_scene *scene;
    sward_world *world;
    sward_error *error;
} WorldBuilder;

static const cJSON *find_section(const WorldBuilder *builder, const char *key) {
    return json_member(builder->scene->json.root, key);
}

static sward_status locate_error(const WorldBuilder *builder, const cJSON *node,
                                 sward_status status) {
    return sward_json_locate_error(&builder->scene->json, node, status, builder->error);
}

static sward_status apply_wind(const WorldBuilder *builder) {
    const sward_scene *scene = builder->scene;
    TRY(locate_error(builder, find_section(builder, "wind"),
                     sward_wind_set(builder->world, &scene->wind, builder->error)));
    for (size_t i = 0; i < scene->wind_change_count; i++) {
        const WindChange *change = &scene->wind_changes[i].change;
        TRY(locate_error(builder, scene->wind_changes[i].node,
                         sward_wind_change(builder->world, &change->desc, change->time,
                                           change->fade, builder->error)));
    }
    return SWARD_OK;
}

static sward_status add_geometries(const WorldBuilder *builder) {
    const sward_scene *scene = builder->scene;
    for (size_t i = 0; i < scene->geometries.count; i++) {
        const SceneGeometry *geometry = &scene->geometries.items[i];
        sward_status status =
            sward_geometry_add(builder->world, &geometry->desc, NULL, builder->error);
        TRY(sward_scene_locate_geometry_error(scene, geometry, status, builder->error));
    }
    return SWARD_OK;
}

sward_status sward_scene_add_entities(const sward_scene *scene, size_t type_index, size_t first,
                                      sward_world *world, sward_error *error) {
    const EntityType *type = sward_entity_types[type_index];
    const char *descs = scene->entities[type_index].items;
    const cJSON *node = json_first_child(json_member(scene->json.root, type->fields->name));
    for (size_t i = 0; node; node = node->next, i++) {
        if (i < first)
            continue;
        sward_status status =
            sward_entity_change(world, type, VERB_ADD, NULL, descs + i * type->fields->size, error);
        TRY(sward_json_locate_error(&scene->json, node, status, error));
    }
    return SWARD_OK;
}

/* Adds the plants. All entries are estimated first, so that an excessive total is rejected
 * before any memory is allocated. */
static sward_status add_plants(const WorldBuilder *builder) {
    const cJSON *list = find_section(builder, "plants");
    const sward_plants_desc *desc = builder->scene->plants;
    size_t total = 0, count;
    for (const cJSON *node = json_first_child(list); node && total <= SWARD_MAX_PLANTS;
         node = node->next, total += count)
        TRY(locate_error(builder, node,
                         sward_plants_estimate(builder->world, desc++, &count, builder->error)));
    TRY(locate_error(builder, list, sward_plants_reserve(builder->world, total, builder->error)));

    desc = builder->scene->plants;
    for (const cJSON *node = json_first_child(list); node; node = node->next)
        TRY(locate_error(builder, node,
                         sward_plants_add(builder->world, desc++, NULL, builder->error)));
    return SWARD_OK;
}

static sward_status add_forests(const WorldBuilder *builder) {
    const sward_forest_desc *desc = builder->scene->forests.items;
    for (const cJSON *node = json_first_child(find_section(builder, "forests")); node;
         node = node->next)
        TRY(locate_error(builder, node,
                         sward_forest_add(builder->world, desc++, NULL, builder->error)));
    return SWARD_OK;
}

static sward_status populate_world(const WorldBuilder *builder) {
    TRY(apply_wind(builder));
    TRY(sward_force_weights_set(builder->world, &builder->scene->weights, builder->error));
    TRY(add_geometries(builder));
    size_t fires = 0;
    for (size_t i = 0; i < ENTITY_TYPE_COUNT; i++)
        if (sward_entity_types[i] == &sward_fire_entity_type)
            fires = i;
        else
            TRY(sward_scene_add_entities(builder->scene, i, 0, builder->world, builder->error));
    TRY(add_forests(builder));
    for (size_t i = 0; i < builder->scene->masks.count; i++)
        TRY(sward_mask_add(builder->world, &builder->scene->masks.items[i].desc, NULL,
                           builder->error));
    TRY(add_plants(builder));
    TRY(locate_error(builder, find_section(builder, "forests"),
                     sward_forests_grow(builder->world, builder->error)));
    /* Fires come last, because those at random places look for fuel. */
    return sward_scene_add_entities(builder->scene, fires, 0, builder->world, builder->error);
}

sward_status sward_scene_create_world(const sward_scene *scene, const sward_host_desc *host,
                                      sward_world **world, sward_error *error) {
    sward_status status = sward_world_create(&scene->root.world, host, world, error);
    WorldBuilder builder = {scene, *world, error};
    /* The terrain and water are generated with the world, so their errors are located here. */
    static const char *const land_keys[] = {"terrain", "rivers", "lakes"};
    for (size_t i = 0; status == SWARD_BAD_INPUT && error && i < COUNT_OF(land_keys); i++)
        if (strncmp(error->key, land_keys[i], strlen(land_keys[i])) == 0)
            return locate_error(&builder, find_section(&builder, land_keys[i]), status);
    TRY(status);
    status = populate_world(&builder);
    if (status != SWARD_OK) {
        sward_world_destroy(*world);
        *world = NULL;
    }
    return status;
}
