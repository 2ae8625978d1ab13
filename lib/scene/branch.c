/* Applies a scene's later overrides to a world that is already running. Every node of the JSON tree
 * knows its source, so what they changed is found by walking the tree. */
#include "base/text.h"
#include "platform/float_env.h"
#include "scene/scene.h"

#include <sward/saves.h>

#include <string.h>

typedef struct Branch {
    const sward_scene *base, *scene;
    sward_world *world;
    sward_error *error;
} Branch;

/* Returns the first node in a subtree that a later override made, or NULL. */
static const cJSON *find_change(const Branch *branch, const cJSON *node) {
    if (!node || branch->scene->json.positions.items[node->valueint].source_index >=
                     branch->base->json.sources.count)
        return node;
    const cJSON *change = NULL;
    for (const cJSON *child = node->child; child && !change; child = child->next)
        change = find_change(branch, child);
    return change;
}

static const cJSON *section_of(const sward_scene *scene, const char *key) {
    return json_member(scene->json.root, key);
}

/* Fails unless a list starts with the entries of the base's list, unchanged. */
static sward_status check_list(const Branch *branch, const cJSON *list, const cJSON *base_list) {
    const cJSON *entry = json_first_child(list);
    for (size_t i = sward_json_length(base_list); list && i > 0; i--, entry = entry->next) {
        const cJSON *change = entry ? find_change(branch, entry) : list;
        if (change)
            return FAIL_AT_VALUE(&branch->scene->json, change, branch->error,
                                 "a saved world keeps the entries that it has; add a new one, at "
                                 "index %lu",
                                 (unsigned long)sward_json_length(base_list));
    }
    return SWARD_OK;
}

/* A scene's geometries and masks have their indices as ids, which must stay as the world has them.
 */
static bool has_same_shapes(const sward_scene *scene, const sward_scene *base) {
    bool is_same = scene->geometries.count == base->geometries.count &&
                   scene->masks.count == base->masks.count;
    for (size_t i = 0; is_same && i < scene->masks.count; i++)
        is_same = scene->masks.items[i].hash == base->masks.items[i].hash;
    return is_same;
}

static sward_status check_section(const Branch *branch, const cJSON *section) {
    static const char *const free_keys[] = {"seed", "duration", "expect", "name", "comment", NULL};
    const sward_scene *base = branch->base, *scene = branch->scene;
    const cJSON *change = find_change(branch, section), *old = section_of(base, section->string);
    if (!change || sward_keyword_index(free_keys, section->string) >= 0)
        return SWARD_OK;
    if (strcmp(section->string, "wind") == 0)
        return check_list(branch, json_member(section, "changes"), json_member(old, "changes"));

    for (size_t i = 0; i < ENTITY_TYPE_COUNT; i++) {
        if (strcmp(section->string, sward_entity_types[i]->fields->name) != 0)
            continue;
        if (!has_same_shapes(scene, base))
            return FAIL_AT_VALUE(&scene->json, change, branch->error, "%s",
                                 "a saved world cannot take a new hull, mesh or mask; use a "
                                 "simpler shape");
        return check_list(branch, section, old);
    }
    return FAIL_AT_VALUE(&scene->json, change, branch->error, "%s",
                         "cannot change in a saved world; change the seed or the wind, or add to a "
                         "list such as fires or rain");
}

/* Restoring a save derives every system's random keys from the seed in it, so the world is saved
 * with the new seed and restored. */
static sward_status reseed(sward_world *world, uint64_t seed, sward_error *error) {
    uint64_t old_seed = world->desc.seed;
    if (seed == old_seed)
        return SWARD_OK;
    world->desc.seed = seed;
    size_t size = sward_save_size(world);
    Memory memory = sward_memory(&world->memory.host);
    void *save = sward_allocate(&memory, size, 1);
    sward_status status = save ? sward_save(world, NULL, save, size, error) : NO_MEMORY(error);
    world->desc.seed = old_seed;
    if (status == SWARD_OK)
        status = sward_restore(world, save, size, NULL, error);
    sward_release(&memory, save);
    return status;
}

/* Sets the keys that were overridden, and keeps the world's own values of the others. */
static sward_status set_wind(const Branch *branch) {
    const cJSON *section = section_of(branch->scene, "wind");
    sward_wind_desc wind = sward_wind_defaults();
    TRY(sward_wind_get(branch->world, &wind, branch->error));
    bool is_changed = false;
    const Field *field;
    for (size_t i = 0; (field = sward_field_at(&sward_wind_fields, i)); i++) {
        if (!find_change(branch, json_member(section, field->name)))
            continue;
        memcpy((char *)&wind + field->offset, (const char *)&branch->scene->wind + field->offset,
               sward_field_size(field));
        is_changed = true;
    }
    return is_changed ? sward_wind_set(branch->world, &wind, branch->error) : SWARD_OK;
}

static sward_status add_wind_changes(const Branch *branch) {
    for (size_t i = 0; i < branch->scene->wind_change_count; i++) {
        const SceneWindChange *entry = &branch->scene->wind_changes[i];
        if (entry->order >= branch->base->wind_change_count)
            TRY(sward_wind_change(branch->world, &entry->change.desc, entry->change.time,
                                  entry->change.fade, branch->error));
    }
    return SWARD_OK;
}

sward_status sward_scene_branch(const sward_scene *scene, const sward_scene *base,
                                sward_world *world, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    const Branch branch = {base, scene, world, error};
    for (const cJSON *section = scene->json.root->child; section; section = section->next)
        TRY(check_section(&branch, section));
    if (!world)
        return SWARD_OK;

    if (find_change(&branch, section_of(scene, "seed")))
        TRY(reseed(world, scene->root.world.seed, error));
    TRY(set_wind(&branch));
    TRY(add_wind_changes(&branch));
    for (size_t type = 0; type < ENTITY_TYPE_COUNT; type++)
        TRY(sward_scene_add_entities(scene, type, base->entities[type].count, world, error));
    return SWARD_OK;
}
