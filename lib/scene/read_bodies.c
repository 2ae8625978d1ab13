/* Reads `bodies`, including the keys that only a scene has: the geometry of a mesh or a hull, which
 * is either written out or in an OBJ file. Bodies whose geometry has the same content share it. */
#include "base/hash.h"
#include "scene/files.h"
#include "scene/obj_file.h"

typedef struct SceneBody {
    sward_body_desc desc;
    const char *file;
    ObjSelection selection;
} SceneBody;

#define DESC SceneBody
static const Field geometry_keys[] = {
    {"points", .type = FIELD_CUSTOM, .variants = GEOMETRY_VARIANTS,
     .help = "The points, [[x, y, z], ...], in metres from the body's position."},
    {"triangles", .type = FIELD_CUSTOM, .variants = VARIANT(SWARD_BODY_MESH),
     .help = "Three indices into the points, from 0, for each triangle: [[a, b, c], ...]."},
    {FIELD(file, TEXT), .variants = GEOMETRY_VARIANTS,
     .help = "A Wavefront OBJ file, relative to the scene, instead of points and triangles."},
    {"object", offsetof(DESC, selection.object), FIELD_TEXT, .variants = GEOMETRY_VARIANTS,
     .help = "The name of the one object or group to take from the file."},
    {"unit", offsetof(DESC, selection.unit), FIELD_REAL, .variants = GEOMETRY_VARIANTS,
     FILE_UNIT_RANGE, .help = "The file's unit of length."},
    {"axes", .type = FIELD_CUSTOM, .variants = GEOMETRY_VARIANTS,
     .help = "The file's axes for x, y and z: [\"x\", \"z\", \"-y\"] reads a Z-up file."},
};
const FieldTable sward_scene_body_fields = {FIELD_TABLE("bodies", geometry_keys),
                                            .base = &sward_body_fields};
#undef DESC

/* In `geometry_keys`, those before this one give the geometry instead of a file. Those after it are
 * options for reading the file. */
#define FILE_KEY 2

/* The maps are keyed by hashes, and give indices. */
typedef struct BodyReader {
    sward_scene *scene;
    const JsonReader *json;
    ARRAY(ObjFile) files;
    HashMap file_by_path, geometry_by_selection, geometry_by_content;
} BodyReader;

static sward_status locate_error(const BodyReader *reader, const cJSON *node, sward_status status) {
    return sward_json_locate_error(reader->json->json, node, status, reader->json->error);
}

static sward_status remember(BodyReader *reader, HashMap *map, uint64_t key, size_t index) {
    if (!sward_map_reserve(map, &reader->scene->memory))
        return NO_MEMORY(reader->json->error);
    sward_map_insert(map, key, (uint32_t)index);
    return SWARD_OK;
}

/* Checks that each of the entry's geometry keys suits its shape and the other keys. */
static sward_status check_keys(const JsonReader *reader, const cJSON *node, const SceneBody *body) {
    if (body->desc.shape == SWARD_BODY_UNSET)
        return SWARD_OK; /* It is reported as missing. */
    for (size_t i = 0; i < COUNT_OF(geometry_keys); i++) {
        const cJSON *member = json_member(node, geometry_keys[i].name);
        if (member && !(geometry_keys[i].variants & VARIANT(body->desc.shape)))
            return FAIL_AT_KEY(reader->json, member, reader->error,
                               "means nothing for the shape \"%s\"; remove it",
                               json_member(node, "shape")->valuestring);
        if (member && geometry_keys[i].type == FIELD_TEXT && !member->valuestring[0])
            return FAIL_AT_VALUE(reader->json, member, reader->error,
                                 "is empty; write some text, or leave the key out");
        if (member && i < FILE_KEY && body->file)
            return FAIL_AT_KEY(reader->json, member, reader->error,
                               "cannot be combined with \"file\"; keep only one");
        if (member && i > FILE_KEY && !body->file)
            return FAIL_AT_KEY(reader->json, member, reader->error,
                               "applies only to a \"file\"; remove it");
    }
    if (shape_has_geometry(body->desc.shape) && !body->file && !json_member(node, "points"))
        return FAIL_AT_VALUE(reader->json, node, reader->error, "needs a \"file\", or \"points\"%s",
                             body->desc.shape == SWARD_BODY_MESH ? " and \"triangles\"" : "");
    return SWARD_OK;
}

static sward_status read_points(const JsonReader *reader, const cJSON *list,
                                sward_geometry_desc *desc) {
    static const Field point_field = {.type = FIELD_REAL,
                                      .length = 3,
                                      .min = -MAX_GEOMETRY_COORDINATE,
                                      .max = MAX_GEOMETRY_COORDINATE,
                                      .unit = "m"};
    void *buffer;
    TRY(sward_read_alloc_list(reader, list, SWARD_MAX_GEOMETRY_POINTS, 3 * sizeof(float), &buffer,
                              &desc->point_count));
    float *next = buffer;
    desc->points = next;
    for (const cJSON *item = json_first_child(list); item; item = item->next, next += 3) {
        sward_vec3 point;
        TRY(sward_read_field(reader, item, &point_field, &point));
        vec3_to_floats(point, next);
    }
    return SWARD_OK;
}

static sward_status read_triangles(const JsonReader *reader, const cJSON *list,
                                   sward_geometry_desc *desc) {
    static const Field triangle_field = {
        .type = FIELD_INT, .length = 3, .max = SWARD_MAX_GEOMETRY_POINTS - 1};
    void *buffer;
    TRY(sward_read_alloc_list(reader, list, SWARD_MAX_GEOMETRY_TRIANGLES, 3 * sizeof(uint32_t),
                              &buffer, &desc->triangle_count));
    uint32_t *next = buffer;
    desc->triangles = next;
    for (const cJSON *item = json_first_child(list); item; item = item->next, next += 3)
        TRY(sward_read_field(reader, item, &triangle_field, next));
    return SWARD_OK;
}

/* Gives the id that a geometry will have, and adds it to the scene unless an equal one is there. */
static sward_status intern_geometry(BodyReader *reader, const SceneGeometry *geometry,
                                    uint32_t *id) {
    sward_scene *scene = reader->scene;
    sward_geometry_desc defaults = sward_geometry_defaults();
    uint64_t content = sward_fields_hash(0, &sward_geometry_fields, &geometry->desc, &defaults);
    const uint32_t *known = sward_map_find(&reader->geometry_by_content, content);
    *id = known ? *known : (uint32_t)scene->geometries.count;
    if (known)
        return SWARD_OK;
    TRY(sward_scene_locate_geometry_error(
        scene, geometry,
        sward_fields_check(&sward_geometry_fields, &geometry->desc, sward_geometry_fields.name,
                           reader->json->error),
        reader->json->error));
    scene->hash = hash_number(scene->hash, content);
    if (!PUSH(&scene->memory, &scene->geometries, *geometry))
        return NO_MEMORY(reader->json->error);
    return remember(reader, &reader->geometry_by_content, content, *id);
}

/* Gives the file whose path is at `node`, which is read and parsed only the first time. */
static sward_status open_file(BodyReader *reader, const cJSON *node, const ObjFile **file) {
    static const SizeLimit limit = {MAX_OBJ_BYTES, .remedy = "split it"};
    Memory *memory = &reader->scene->memory;
    uint64_t key = hash_text(0, node->valuestring);
    const uint32_t *known = sward_map_find(&reader->file_by_path, key);
    if (known) {
        *file = &reader->files.items[*known];
        return SWARD_OK;
    }
    if (!RESERVE(memory, &reader->files, reader->files.count + 1))
        return NO_MEMORY(reader->json->error);
    SceneFile source;
    TRY(sward_scene_read_file(reader->scene, reader->json, node, FILE_TEXT, limit, &source));
    ObjFile *added = &reader->files.items[reader->files.count++];
    *added = (ObjFile){source.path, .text = source.contents};
    *file = added;
    TRY(sward_obj_parse(added, memory, reader->json->error));
    return remember(reader, &reader->file_by_path, key, reader->files.count - 1);
}

static uint64_t selection_key(const SceneBody *body) {
    const ObjSelection *selection = &body->selection;
    uint64_t key = hash_text((uint64_t)body->desc.shape, body->file);
    key = selection->object ? hash_text(key, selection->object) : key;
    for (size_t i = 0; i < 3; i++) {
        double factor = selection->axes[i].sign * selection->unit;
        key = hash_bytes(hash_number(key, selection->axes[i].column), &factor, sizeof factor);
    }
    return key;
}

static sward_status read_file_geometry(BodyReader *reader, SceneBody *body,
                                       SceneGeometry *geometry) {
    const JsonReader *json = reader->json;
    uint32_t *id = &body->desc.geometry.value;
    TRY(sward_read_axes(json, json_member(geometry->node, "axes"), body->selection.axes));
    uint64_t key = selection_key(body);
    const uint32_t *known = sward_map_find(&reader->geometry_by_selection, key);
    if (known) {
        *id = *known;
        return SWARD_OK;
    }
    const ObjFile *file;
    TRY(open_file(reader, json_member(geometry->node, "file"), &file));
    geometry->path = file->name;
    TRY(locate_error(
        reader, geometry->node,
        sward_obj_select(file, &body->selection, json->arena, &geometry->desc, json->error)));
    TRY(intern_geometry(reader, geometry, id));
    return remember(reader, &reader->geometry_by_selection, key, *id);
}

static sward_status read_geometry(BodyReader *reader, const cJSON *node, SceneBody *body) {
    SceneGeometry geometry = {sward_geometry_defaults(), .node = node};
    geometry.desc.shape = body->desc.shape;
    if (body->file)
        return read_file_geometry(reader, body, &geometry);
    TRY(read_points(reader->json, json_member(node, "points"), &geometry.desc));
    TRY(read_triangles(reader->json, json_member(node, "triangles"), &geometry.desc));
    return intern_geometry(reader, &geometry, &body->desc.geometry.value);
}

static sward_status read_body(BodyReader *reader, const cJSON *node, sward_body_desc *desc) {
    SceneBody body;
    sward_fields_default_in(&sward_scene_body_fields, &body, reader->scene->root.world.version);
    body.desc.struct_size = sizeof body.desc;
    TRY(sward_read_object(reader->json, node, &sward_scene_body_fields, &body));
    TRY(check_keys(reader->json, node, &body));
    if (shape_has_geometry(body.desc.shape))
        TRY(read_geometry(reader, node, &body));
    TRY(sward_read_validate(reader->json, node, &sward_body_fields, &body.desc));
    *desc = body.desc;
    sward_scene_hash_entry(reader->scene, &sward_body_fields, desc, NULL);
    return SWARD_OK;
}

sward_status sward_read_bodies(sward_scene *scene, const JsonReader *json, DescArray *descs) {
    const cJSON *list = json_member(scene->json.root, "bodies");
    TRY(sward_read_alloc_list(json, list, MAX_ENTITIES, sizeof(sward_body_desc), &descs->items,
                              &descs->count));
    BodyReader reader = {scene, .json = json};
    sward_body_desc *desc = descs->items;
    sward_status status = SWARD_OK;
    for (const cJSON *node = json_first_child(list); node && status == SWARD_OK; node = node->next)
        status = read_body(&reader, node, desc++);

    for (size_t i = 0; i < reader.files.count; i++)
        sward_obj_release(&reader.files.items[i], &scene->memory);
    sward_release(&scene->memory, reader.files.items);
    sward_map_release(&reader.file_by_path, &scene->memory);
    sward_map_release(&reader.geometry_by_selection, &scene->memory);
    sward_map_release(&reader.geometry_by_content, &scene->memory);
    return status;
}

sward_status sward_scene_locate_geometry_error(const sward_scene *scene,
                                               const SceneGeometry *geometry, sward_status status,
                                               sward_error *error) {
    if (status != SWARD_BAD_INPUT || !error || !geometry->path)
        return sward_json_locate_error(&scene->json, geometry->node, status, error);
    const char *list = strchr(error->key, '.');
    return FAIL_AT_VALUE(&scene->json, json_member(geometry->node, "file"), error, "%s: %s: %s",
                         sward_path_tail(geometry->path), list ? list + 1 : error->key,
                         sward_error_cause(error));
}
