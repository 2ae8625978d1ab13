/* `species`: a map from names to what differs from a built-in. */
#include "base/hash.h"
#include "scene/scene.h"

typedef struct SceneSpecies {
    sward_species_desc desc;
    const char *base;
} SceneSpecies;

#define DESC SceneSpecies
static const Field base_field[] = {
    {FIELD(base, TEXT), .help = "The built-in to start from; by default the one of the same name."},
};
const FieldTable sward_scene_species_fields = {FIELD_TABLE("species", base_field),
                                               .base = &sward_species_fields};
#undef DESC

/* No hash covers it, since it changes no frame. */
static sward_status read_own_mesh(const Reader *reader, const cJSON *node,
                                  sward_species_desc *desc) {
    if (!node)
        return SWARD_OK;
    sward_mesh_desc *mesh = sward_arena_take(reader->arena, 1, sizeof *mesh);
    if (!mesh)
        return NO_MEMORY(reader->error);
    *mesh = *species_mesh(desc);
    desc->mesh = mesh;
    return sward_read_mesh(reader, node, mesh);
}

/* Gives the species, and in `hash` what it says beyond its base. */
static sward_status read_one(const Reader *reader, const cJSON *node, sward_species_desc *desc,
                             uint64_t *hash) {
    const sward_species_desc *namesake = sward_builtin_named(node->string);
    const char *base = cJSON_GetStringValue(json_member(node, "base"));
    if (!base && namesake && strcmp(namesake->name, node->string) == 0)
        base = namesake->name;

    sward_species_desc start = sward_species_defaults();
    if (base)
        TRY(sward_json_place_error(reader->json, node,
                                   sward_species_base(&start, base, reader->error), reader->error));
    SceneSpecies species = {start, NULL};
    species.desc.name = node->string;
    TRY(sward_read_object(reader, node, &sward_scene_species_fields, &species));
    *desc = species.desc;
    uint64_t difference = sward_fields_hash(0, &sward_species_fields, desc, &start);
    TRY(read_own_mesh(reader, json_member(node, "mesh"), desc));
    *hash = difference ? hash_text(difference, base ? start.name : "") : 0;
    return sward_read_check(reader, node, &sward_species_fields, desc);
}

static sward_status read_all(sward_scene *scene, const Reader *reader, const cJSON *map,
                             sward_species_desc *descs, Map *seen) {
    for (const cJSON *node = json_first(map); node; node = node->next) {
        if (sward_is_comment(node) && !cJSON_IsObject(node))
            continue;
        uint64_t name = hash_text(0, node->string), hash;
        if (sward_map_find(seen, name))
            return REFUSE_KEY(reader->json, node, reader->error, "duplicate key; keep one of them");
        if (!sward_map_reserve(seen, &scene->memory))
            return NO_MEMORY(reader->error);
        sward_map_insert(seen, name, 0);
        TRY(read_one(reader, node, &descs[scene->top.world.species_count++], &hash));
        scene->hash += hash; /* a sum, since keys may be in any order */
    }
    return SWARD_OK;
}

sward_status sward_read_species(sward_scene *scene, const Reader *reader) {
    const cJSON *map = json_member(scene->json.root, "species");
    if (map && !cJSON_IsObject(map))
        return refuse_type(reader, map, "an object from names to species");
    size_t count = sward_json_length(map);
    if (count > MAX_THINGS)
        return REFUSE_VALUE(reader->json, map, reader->error, "are over the limit of %d; use fewer",
                            MAX_THINGS);
    sward_species_desc *descs = sward_arena_take(reader->arena, count, sizeof *descs);
    if (!descs)
        return NO_MEMORY(reader->error);

    Map seen = {0};
    sward_status status = read_all(scene, reader, map, descs, &seen);
    sward_map_release(&seen, &scene->memory);
    TRY(status);

    sward_world_desc *world = &scene->top.world;
    world->species = descs;
    status = sward_flora_init(&scene->flora, &scene->memory, descs, world->species_count,
                              world->rate, reader->error);
    return sward_json_place_error(reader->json, map, status, reader->error);
}
