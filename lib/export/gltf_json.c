/* Each primitive has one buffer view of interleaved vertices, and one of indices. */
#include "export/gltf_json.h"

#include "base/number.h"
#include "math/vec3.h"

/* The OpenGL constants that glTF uses for component types, buffer targets and samplers. */
enum {
    GL_UNSIGNED_BYTE = 5121,
    GL_UNSIGNED_SHORT = 5123,
    GL_UNSIGNED_INT = 5125,
    GL_FLOAT = 5126,
    GL_LINEAR = 9729,
    GL_LINEAR_MIPMAP_LINEAR = 9987,
    GL_REPEAT = 10497,
    GL_CLAMP_TO_EDGE = 33071,
    GL_ARRAY_BUFFER = 34962,
    GL_ELEMENT_ARRAY_BUFFER = 34963
};

static const struct {
    const char *name, *type;
    int component_type;
    size_t offset;
} attributes[] = {
    {"POSITION", "VEC3", GL_FLOAT, offsetof(GltfVertex, position)},
    {"NORMAL", "VEC3", GL_FLOAT, offsetof(GltfVertex, normal)},
    {"TEXCOORD_0", "VEC2", GL_FLOAT, offsetof(GltfVertex, uv)},
    {"COLOR_0", "VEC4", GL_UNSIGNED_BYTE, offsetof(GltfVertex, color)},
    {"TEXCOORD_1", "VEC2", GL_FLOAT, offsetof(GltfVertex, bend)},
    {"TEXCOORD_2", "VEC2", GL_FLOAT, offsetof(GltfVertex, height)},
};

typedef struct GltfJson {
    Gltf *gltf;
    sward_writer *writer;
    size_t attribute_count; /* those that the file's vertices have */
    const char *separator;  /* written before the next array element */
    uint64_t count;         /* of the meshes, accessors, views or bytes that the array has used */
} GltfJson;

#define WRITE_FORMAT(json, ...) sward_write_format((json)->writer, __VA_ARGS__)

static void begin_array(GltfJson *json, const char *prefix) {
    sward_write_text(json->writer, prefix);
    json->separator = "";
    json->count = 0;
}

static void begin_element(GltfJson *json) {
    sward_write_text(json->writer, json->separator);
    json->separator = ",";
}

/* Writes `prefix` and then a JSON array, or a bare number if `count` is 1. */
static void write_floats(GltfJson *json, const char *prefix, const float *values, size_t count) {
    sward_write_text(json->writer, prefix);
    for (size_t i = 0; i < count; i++) {
        sward_write_text(json->writer, i > 0 ? "," : count > 1 ? "[" : "");
        sward_write_cell(json->writer, SWARD_FLOAT32, values, i);
    }
    sward_write_text(json->writer, count > 1 ? "]" : "");
}

/* Starts an array element that is an object, whose name is the parts that are not NULL, joined by
 * underscores. */
static void begin_named_object(GltfJson *json, const char *first, const char *second,
                               const char *third) {
    const char *parts[] = {first, second, third}, *separator = "{\"name\":\"";
    begin_element(json);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i]) {
            sward_write_text(json->writer, separator);
            sward_write_json_escaped(json->writer, parts[i]);
            separator = "_";
        }
    sward_write_char(json->writer, '"');
}

static sward_number_text format_integer(uint64_t number) {
    sward_number_text result;
    result.text[sward_print_int(result.text, (int64_t)number)] = '\0';
    return result;
}

static void write_plant_extras(GltfJson *json, const PlantPose *plant, uint8_t fire) {
    sward_write_text(json->writer, ",\"species\":");
    sward_write_json_text(json->writer, plant->species->name);
    if (plant->species->asset) {
        sward_write_text(json->writer, ",\"asset\":");
        sward_write_json_text(json->writer, plant->species->asset);
    }
    write_floats(json, ",\"height\":", (float[]){(float)plant->species->height}, 1);
    write_floats(json, ",\"bend\":", (float[]){plant->bend_x, plant->bend_z}, 2);
    write_floats(json, ",\"fall\":", &plant->fall, 1);
    write_floats(json, ",\"dissolve\":", &plant->dissolve, 1);
    WRITE_FORMAT(json, ",\"state\":%d,\"fire\":%d", plant->state, fire);
    if (has_index(plant->body))
        WRITE_FORMAT(json, ",\"body\":%s", format_integer(get_index(plant->body)).text);
}

static void write_placement(GltfJson *json, const MeshInstance *instance) {
    const ExportScene *scene = json->gltf->scene;
    float position[3], scale[3], rotation[4];
    vec3_to_floats(instance->position, position);
    vec3_to_floats(instance->scale, scale);
    for (size_t i = 0; i < 4; i++)
        rotation[i] = to_float(instance->rotation[i]);
    if (is_posed_export(scene) && instance->plant && instance->plant->fall > 0)
        sward_topple_rotation(scene, instance, rotation);
    write_floats(json, ",\"translation\":", position, 3);
    write_floats(json, ",\"rotation\":", rotation, 4);
    write_floats(json, ",\"scale\":", scale, 3);
}

static sward_status write_node(void *context, const MeshInstance *instance) {
    GltfJson *json = context;
    GltfMesh mesh = sward_gltf_mesh_of(json->gltf, instance, GLTF_COUNTS);
    if (mesh.primitive_count == 0)
        return SWARD_OK;
    sward_number_text id = format_integer(instance->id);
    begin_named_object(json, mesh.shared->name, instance->table ? id.text : NULL, NULL);
    WRITE_FORMAT(json, ",\"mesh\":%s",
                 format_integer(mesh.instance ? json->count++ : instance->mesh_index).text);
    if (instance->table) {
        write_placement(json, instance);
        WRITE_FORMAT(json, ",\"extras\":{\"table\":\"%s\",\"id\":%s", instance->table, id.text);
        if (instance->plant)
            write_plant_extras(json, instance->plant, instance->fire);
        else if (instance->fire != SWARD_UNBURNT)
            WRITE_FORMAT(json, ",\"fire\":%d", instance->fire);
        sward_write_char(json->writer, '}');
    }
    sward_write_char(json->writer, '}');
    return sward_writer_check(json->writer, json->gltf->error);
}

static void write_mesh(void *context, const GltfMesh *mesh) {
    GltfJson *json = context;
    sward_number_text number =
        format_integer(mesh->instance ? mesh->instance->id : mesh->shared->variant);
    begin_named_object(json, mesh->shared->name,
                       mesh->instance || mesh->shared->variant > 0 ? number.text : NULL, NULL);
    for (size_t i = 0; i < mesh->primitive_count; i++) {
        WRITE_FORMAT(json, "%s{\"attributes\":", i > 0 ? "," : ",\"primitives\":[");
        for (size_t k = 0; k < json->attribute_count; k++)
            WRITE_FORMAT(json, "%c\"%s\":%s", k > 0 ? ',' : '{', attributes[k].name,
                         format_integer(json->count++).text);
        WRITE_FORMAT(json, "},\"indices\":%s,\"material\":%s}", format_integer(json->count++).text,
                     format_integer(mesh->primitives[i].material).text);
    }
    sward_write_text(json->writer, "]}");
}

static void write_material(GltfJson *json, const ExportMaterial *material) {
    const float *color = material->color;
    const ExportTexture *texture = texture_of(json->gltf->scene, material);
    begin_named_object(json, material->owner, material->section, material->fire);
    write_floats(json, ",\"pbrMetallicRoughness\":{\"metallicFactor\":0,\"baseColorFactor\":",
                 (float[]){color[0], color[1], color[2], 1}, 4);
    if (texture)
        WRITE_FORMAT(json, ",\"baseColorTexture\":{\"index\":%s}",
                     format_integer(material->texture - 1).text);
    write_floats(json, ",\"roughnessFactor\":", &material->roughness, 1);
    sward_write_char(json->writer, '}');
    if (material->emission[0] > 0)
        write_floats(json, ",\"emissiveFactor\":", material->emission, 3);
    if (texture && texture->is_alpha_tested)
        sward_write_text(json->writer, ",\"alphaMode\":\"MASK\",\"alphaCutoff\":0.5");
    WRITE_FORMAT(json, ",\"doubleSided\":%s}", material->is_two_sided ? "true" : "false");
}

/* Texture i has image i, which is buffer view i. Sampler 0 clamps, and sampler 1 repeats. */
static void write_textures(GltfJson *json) {
    const ExportScene *scene = json->gltf->scene;
    begin_array(json, "],\"textures\":[");
    for (size_t i = 0; i < scene->textures.count; i++) {
        begin_element(json);
        WRITE_FORMAT(json, "{\"source\":%s,\"sampler\":%d}", format_integer(i).text,
                     scene->textures.items[i].repeats);
    }
    begin_array(json, "],\"images\":[");
    for (size_t i = 0; i < scene->textures.count; i++) {
        const ExportTexture *texture = &scene->textures.items[i];
        begin_named_object(json, texture->owner, texture->section, NULL);
        WRITE_FORMAT(json, ",\"bufferView\":%s,\"mimeType\":\"image/png\"}",
                     format_integer(i).text);
    }
    begin_array(json, "],\"samplers\":[");
    const int wraps[] = {GL_CLAMP_TO_EDGE, GL_REPEAT};
    for (size_t i = 0; i < COUNT_OF(wraps); i++) {
        begin_element(json);
        WRITE_FORMAT(json, "{\"magFilter\":%d,\"minFilter\":%d,\"wrapS\":%d,\"wrapT\":%d}",
                     GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR, wraps[i], wraps[i]);
    }
}

static void write_primitive_accessors(GltfJson *json, const GltfPrimitive *primitive) {
    sward_number_text vertex_view = format_integer(json->count++),
                      index_view = format_integer(json->count++);
    float min[3], max[3];
    sward_vertex_bounds(primitive->vertices, primitive->vertex_count, min, max);
    for (size_t i = 0; i < json->attribute_count; i++) {
        begin_element(json);
        WRITE_FORMAT(json, "{\"bufferView\":%s,\"byteOffset\":%d,\"componentType\":%d,",
                     vertex_view.text, (int)attributes[i].offset, attributes[i].component_type);
        WRITE_FORMAT(json, "\"type\":\"%s\",\"count\":%s%s", attributes[i].type,
                     format_integer(primitive->vertex_count).text,
                     attributes[i].component_type == GL_FLOAT ? "" : ",\"normalized\":true");
        if (i == 0) { /* glTF requires the bounds of POSITION */
            write_floats(json, ",\"min\":", min, 3);
            write_floats(json, ",\"max\":", max, 3);
        }
        sward_write_char(json->writer, '}');
    }
    WRITE_FORMAT(json, ",{\"bufferView\":%s,\"componentType\":%d,\"type\":\"SCALAR\",\"count\":%s}",
                 index_view.text,
                 gltf_index_size(primitive) == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                 format_integer(primitive->index_count).text);
}

static void write_accessors(void *context, const GltfMesh *mesh) {
    for (size_t i = 0; i < mesh->primitive_count; i++)
        write_primitive_accessors(context, &mesh->primitives[i]);
}

/* Starts the view of the buffer's next `size` bytes, and leaves its object open. */
static void begin_buffer_view(GltfJson *json, uint64_t size) {
    begin_element(json);
    WRITE_FORMAT(json, "{\"buffer\":0,\"byteOffset\":%s,\"byteLength\":%s",
                 format_integer(json->count).text, format_integer(size).text);
    json->count += gltf_aligned(size);
}

static void write_buffer_views(void *context, const GltfMesh *mesh) {
    GltfJson *json = context;
    size_t stride = gltf_vertex_size(json->gltf);
    for (size_t i = 0; i < mesh->primitive_count; i++) {
        const GltfPrimitive *primitive = &mesh->primitives[i];
        begin_buffer_view(json, (uint64_t)primitive->vertex_count * stride);
        WRITE_FORMAT(json, ",\"byteStride\":%d,\"target\":%d}", (int)stride, GL_ARRAY_BUFFER);
        begin_buffer_view(json, (uint64_t)primitive->index_count * gltf_index_size(primitive));
        WRITE_FORMAT(json, ",\"target\":%d}", GL_ELEMENT_ARRAY_BUFFER);
    }
}

sward_status sward_gltf_write_json(Gltf *gltf) {
    const ExportScene *scene = gltf->scene;
    GltfJson document = {gltf, .writer = gltf->writer}, *json = &document;
    for (size_t i = 0; i < COUNT_OF(attributes); i++)
        json->attribute_count += attributes[i].offset < gltf_vertex_size(gltf);

    begin_array(json, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"sward\"},\"scene\":0,"
                      "\"scenes\":[{\"nodes\":[");
    for (uint64_t node = 0; node < gltf->node_count; node++) {
        begin_element(json);
        sward_write_integer(json->writer, (int64_t)node);
    }
    begin_array(json, "]}],\"nodes\":[");
    json->count = sward_gltf_shared_mesh_count(scene);
    TRY(sward_export_scene_visit(scene, &gltf->passes, write_node, json, gltf->error));

    begin_array(json, "],\"meshes\":[");
    TRY(sward_gltf_visit_meshes(gltf, GLTF_COUNTS, write_mesh, json));

    begin_array(json, "],\"materials\":[");
    for (size_t i = 0; i < scene->materials.count; i++)
        write_material(json, &scene->materials.items[i]);
    if (scene->textures.count > 0)
        write_textures(json);

    begin_array(json, "],\"accessors\":[");
    json->count = scene->textures.count;
    TRY(sward_gltf_visit_meshes(gltf, GLTF_VERTICES, write_accessors, json));

    begin_array(json, "],\"bufferViews\":[");
    for (size_t i = 0; i < scene->textures.count; i++) {
        begin_buffer_view(json, scene->textures.items[i].png.count);
        sward_write_char(json->writer, '}');
    }
    TRY(sward_gltf_visit_meshes(gltf, GLTF_COUNTS, write_buffer_views, json));

    WRITE_FORMAT(json, "],\"buffers\":[{\"byteLength\":%s}]}",
                 format_integer(gltf->buffer_size).text);
    while (writer_size(json->writer) % 4 != 0)
        sward_write_char(json->writer, ' ');
    return SWARD_OK;
}
