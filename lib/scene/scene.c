/* Loads a scene: parses its text, applies the overrides and reads each section. The public
 * accessors of a scene are here too. */
#include "scene/scene.h"

#include "base/hash.h"
#include "platform/float_env.h"
#include "replay/container.h"
#include "scene/files.h"
#include "scene/read_area.h"
#include "world/world.h"

#include <string.h>

static const SizeLimit scene_size_limit = {(uint64_t)64 << 20,
                                           .remedy = "put plants and geometry in a \"file\""};

static const FieldTable scene_desc_fields = {.name = "scene", .size = sizeof(sward_scene_desc)};

void sward_scene_init(sward_scene_desc *desc, size_t struct_size) {
    sward_desc_init(&scene_desc_fields, desc, struct_size);
}

void sward_scene_hash_entry(sward_scene *scene, const FieldTable *table, const void *desc,
                            const void *base) {
    _Alignas(max_align_t) char defaults[MAX_DESC_SIZE];
    ASSERT(table->size <= sizeof defaults);
    if (!base)
        sward_fields_default_in(table, defaults, scene->root.world.version);
    scene->hash =
        sward_fields_hash(hash_text(scene->hash, table->name), table, desc, base ? base : defaults);
}

/* Fills a description with its defaults, then reads and validates `node` unless it is NULL. */
static sward_status read_desc(sward_scene *scene, const JsonReader *reader, const cJSON *node,
                              const FieldTable *table, void *desc) {
    sward_fields_default_in(table, desc, scene->root.world.version);
    memcpy(desc, &table->size, sizeof table->size); /* its `struct_size` */
    if (!node)
        return SWARD_OK;
    TRY(sward_read_object(reader, node, table, desc));
    const Field *field;
    for (size_t i = 0; (field = sward_field_at(table, i)); i++)
        if (field->type == FIELD_AREA && json_member(node, field->name))
            TRY(sward_read_area(scene, reader, json_member(node, field->name),
                                (void *)((char *)desc + field->offset)));
    return sward_read_validate(reader, node, table, desc);
}

static sward_status read_weights(sward_scene *scene, const JsonReader *reader) {
    const FieldTable *table = &sward_force_weights_fields;
    TRY(read_desc(scene, reader, json_member(scene->json.root, table->name), table,
                  &scene->weights));
    sward_force_weights_desc defaults = sward_force_weights_defaults();
    scene->hash += sward_fields_hash(0, table, &scene->weights, &defaults);
    return SWARD_OK;
}

sward_status sward_read_entries(sward_scene *scene, const JsonReader *reader,
                                const FieldTable *table, DescArray *descs) {
    const cJSON *list = json_member(scene->json.root, table->name);
    TRY(sward_read_alloc_list(reader, list, MAX_ENTITIES, table->size, &descs->items,
                              &descs->count));
    char *desc = descs->items;
    for (const cJSON *node = json_first_child(list); node; node = node->next, desc += table->size) {
        TRY(read_desc(scene, reader, node, table, desc));
        sward_scene_hash_entry(scene, table, desc, NULL);
    }
    return SWARD_OK;
}

static bool starts_as(Text text, const ContainerFormat *format) {
    size_t size = strlen(format->magic);
    return text.size >= size && memcmp(text.bytes, format->magic, size) == 0;
}

/* A save or an input log is easily given in place of its scene. */
static sward_status check_is_scene(JsonSource source, sward_error *error) {
    bool is_save = starts_as(source.text, &sward_save_format);
    if (!is_save && !starts_as(source.text, &sward_log_format))
        return SWARD_OK;
    return FAIL(error, SWARD_BAD_INPUT, "%s: is %s, not a scene; give the scene, and this with %s",
                sward_path_tail(source.name), is_save ? "a save" : "an input log",
                is_save ? "--resume" : "--inputs");
}

static sward_status parse_document(sward_scene *scene, const sward_scene_desc *desc,
                                   sward_error *error) {
    if (!desc->path && !desc->text)
        return REJECT(error, "scene.path", "is missing; give a path or the text");
    bool is_stdin = !desc->storage && desc->path && strcmp(desc->path, "-") == 0;
    JsonSource source = {.name = sward_arena_copy_text(&scene->arena, is_stdin     ? "<stdin>"
                                                                      : desc->path ? desc->path
                                                                                   : "<scene>")};
    if (!source.name)
        return NO_MEMORY(error);
    scene->path = desc->path && !is_stdin ? source.name : NULL;
    if (scene->path && !desc->text && !PUSH(&scene->memory, &scene->files, scene->path))
        return NO_MEMORY(error);
    if (desc->text)
        TRY(sward_text_decode(&source.text, &scene->memory, desc->text, desc->text_size,
                              source.name, scene_size_limit, error));
    else
        TRY(sward_scene_read_path(scene, desc->path, source.name, FILE_TEXT, scene_size_limit,
                                  &source.text, error));
    if (check_is_scene(source, error) != SWARD_OK) {
        sward_release(&scene->memory, source.text.bytes);
        return SWARD_BAD_INPUT;
    }
    TRY(sward_json_parse(&scene->json, source, &scene->json.root, error));

    for (size_t i = 0; i < desc->override_count && cJSON_IsObject(scene->json.root); i++) {
        const char *assignment = sward_arena_copy_text(&scene->arena, desc->overrides[i]);
        TRY(assignment ? sward_json_override(&scene->json, assignment, error) : NO_MEMORY(error));
    }
    return SWARD_OK;
}

/* The order of the sections is part of the scene's hash. */
static sward_status load_scene(sward_scene *scene, const sward_scene_desc *desc,
                               sward_error *error) {
    JsonReader reader = {&scene->json, &scene->arena, error};
    TRY(parse_document(scene, desc, error));
    TRY(sward_read_root(scene, &reader));
    TRY(sward_read_wind(scene, &reader));
    TRY(sward_read_land(scene, &reader));
    TRY(read_weights(scene, &reader));
    for (size_t i = 0; i < ENTITY_TYPE_COUNT; i++)
        if (sward_entity_types[i] == &sward_body_entity_type)
            TRY(sward_read_bodies(scene, &reader, &scene->entities[i]));
        else
            TRY(sward_read_entries(scene, &reader, sward_entity_types[i]->fields,
                                   &scene->entities[i]));
    TRY(sward_read_expectations(scene, &reader));
    TRY(sward_read_species(scene, &reader));
    return sward_read_plants(scene, &reader);
}

sward_status sward_scene_load(const sward_scene_desc *desc, sward_scene **scene,
                              sward_error *error) {
    DEFAULT_FLOAT_ENV;
    *scene = NULL;
    sward_scene_desc checked;
    TRY(sward_desc_import(&scene_desc_fields, desc, &checked, error));
    Memory memory = sward_memory(&checked.allocator);
    sward_scene *loaded = sward_allocate(&memory, 1, sizeof *loaded);
    if (!loaded)
        return NO_MEMORY(error);
    *loaded = (sward_scene){.memory = memory,
                            .storage = checked.storage,
                            .decode_image = checked.decode_image,
                            .decode_context = checked.decode_context};
    loaded->arena.memory = loaded->json.memory = &loaded->memory;

    sward_status status = load_scene(loaded, &checked, error);
    if (status == SWARD_OK)
        *scene = loaded;
    else
        sward_scene_destroy(loaded);
    return status;
}

void sward_scene_destroy(sward_scene *scene) {
    if (!scene)
        return;
    sward_species_table_release(&scene->species_table, &scene->memory);
    sward_json_release(&scene->json);
    sward_release(&scene->memory, scene->files.items);
    sward_release(&scene->memory, scene->geometries.items);
    sward_release(&scene->memory, scene->masks.items);
    sward_map_release(&scene->mask_by_source, &scene->memory);
    sward_arena_release(&scene->arena);
    sward_release_owner(&scene->memory, scene);
}

const char *sward_scene_name(const sward_scene *scene) {
    return scene->root.name ? scene->root.name : "";
}

const char *sward_scene_file(const sward_scene *scene, size_t index) {
    return index < scene->files.count ? scene->files.items[index] : NULL;
}

double sward_scene_duration(const sward_scene *scene) {
    return scene->root.duration;
}

int64_t sward_scene_last_frame(const sward_scene *scene) {
    DEFAULT_FLOAT_ENV;
    return frame_at_or_after(scene->root.duration, scene->root.world.rate);
}

uint64_t sward_scene_hash(const sward_scene *scene) {
    return scene->hash;
}

bool sward_scene_model(const sward_scene *scene, size_t index, sward_model *model) {
    if (!sward_model_at(index, model))
        return false;
    for (size_t i = 0; i < ENTITY_TYPE_COUNT; i++)
        if (sward_entity_types[i] == sward_models[index].subject && scene->entities[i].count == 0)
            model->revision = FIRST_REVISION;
    return true;
}
