/* Writes binary glTF 2.0 (GLB). The file has two parts, which glTF calls chunks: JSON and binary
 * data. The header holds the length of the JSON, so that is generated twice, the first time only to
 * measure it. Each mesh section becomes a glTF primitive, with one buffer view of interleaved
 * vertices and one of indices. */
#include "export/glb.h"

#include "base/number.h"
#include "base/writer.h"

#include <string.h>
#include <sward/plants.h>

/* The OpenGL constants that glTF uses for component types and buffer targets. */
enum {
    GL_UNSIGNED_BYTE = 5121,
    GL_UNSIGNED_SHORT = 5123,
    GL_UNSIGNED_INT = 5125,
    GL_FLOAT = 5126,
    GL_ARRAY_BUFFER = 34962,
    GL_ELEMENT_ARRAY_BUFFER = 34963
};

/* An interleaved vertex. For wind shaders, `bend` holds (h^2, h), where h is the vertex's height
 * as a fraction of the plant's. */
typedef struct GlbVertex {
    float position[3], normal[3], uv[2], bend[2];
    uint8_t color[4];
} GlbVertex;

static const struct {
    const char *name, *type;
    int component_type;
    size_t offset;
} attributes[] = {
    {"POSITION", "VEC3", GL_FLOAT, offsetof(GlbVertex, position)},
    {"NORMAL", "VEC3", GL_FLOAT, offsetof(GlbVertex, normal)},
    {"TEXCOORD_0", "VEC2", GL_FLOAT, offsetof(GlbVertex, uv)},
    {"TEXCOORD_1", "VEC2", GL_FLOAT, offsetof(GlbVertex, bend)},
    {"COLOR_0", "VEC4", GL_UNSIGNED_BYTE, offsetof(GlbVertex, color)},
};

typedef struct GlbWriter {
    const ExportScene *scene;
    sward_writer *writer;
    sward_error *error;
    const char *separator;               /* written before the next array element */
    uint64_t section_index, binary_size; /* running totals */
} GlbWriter;

#define WRITE_FORMAT(glb, ...) sward_write_format((glb)->writer, __VA_ARGS__)

static void begin_array(GlbWriter *glb, const char *prefix) {
    sward_write_text(glb->writer, prefix);
    glb->separator = "";
}

static void begin_element(GlbWriter *glb) {
    sward_write_text(glb->writer, glb->separator);
    glb->separator = ",";
}

/* Writes `prefix` and then a JSON array, or a bare number if `count` is 1. */
static void write_floats(GlbWriter *glb, const char *prefix, const float *values, size_t count) {
    sward_write_text(glb->writer, prefix);
    for (size_t i = 0; i < count; i++) {
        sward_write_text(glb->writer, i > 0 ? "," : count > 1 ? "[" : "");
        sward_write_cell(glb->writer, SWARD_FLOAT32, values, i);
    }
    sward_write_text(glb->writer, count > 1 ? "]" : "");
}

/* Starts an array element that is an object named "name_suffix", or just "name" if `suffix` is
 * empty. The suffix is not escaped. */
static void begin_named_object(GlbWriter *glb, const char *name, const char *suffix) {
    begin_element(glb);
    sward_write_text(glb->writer, "{\"name\":\"");
    sward_write_json_escaped(glb->writer, name);
    sward_write_text(glb->writer, suffix[0] ? "_" : "");
    sward_write_text(glb->writer, suffix);
    sward_write_char(glb->writer, '"');
}

static sward_number_text format_integer(uint64_t number) {
    sward_number_text result;
    result.text[sward_print_int(result.text, (int64_t)number)] = '\0';
    return result;
}

static void write_plant_extras(GlbWriter *glb, const PlantPose *plant) {
    sward_write_text(glb->writer, ",\"species\":");
    sward_write_json_text(glb->writer, plant->species->name);
    if (plant->species->asset) {
        sward_write_text(glb->writer, ",\"asset\":");
        sward_write_json_text(glb->writer, plant->species->asset);
    }
    write_floats(glb, ",\"height\":", (float[]){(float)plant->species->height}, 1);
    write_floats(glb, ",\"bend\":", (float[]){plant->bend_x, plant->bend_z}, 2);
    write_floats(glb, ",\"fall\":", &plant->fall, 1);
    write_floats(glb, ",\"dissolve\":", &plant->dissolve, 1);
    WRITE_FORMAT(glb, ",\"state\":%d,\"fire\":%d", plant->state, plant->fire);
    if (has_index(plant->body))
        WRITE_FORMAT(glb, ",\"body\":%s", format_integer(get_index(plant->body)).text);
}

static sward_status write_node(void *context, const MeshInstance *instance) {
    GlbWriter *glb = context;
    begin_named_object(glb, glb->scene->meshes.items[instance->mesh_index].name,
                       instance->table ? format_integer(instance->id).text : "");
    WRITE_FORMAT(glb, ",\"mesh\":%s", format_integer(instance->mesh_index).text);
    if (instance->table) {
        float position[3], scale[3], rotation[4];
        vec3_to_floats(instance->position, position);
        vec3_to_floats(instance->scale, scale);
        for (size_t i = 0; i < 4; i++)
            rotation[i] = to_float(instance->rotation[i]);
        write_floats(glb, ",\"translation\":", position, 3);
        write_floats(glb, ",\"rotation\":", rotation, 4);
        write_floats(glb, ",\"scale\":", scale, 3);
        WRITE_FORMAT(glb, ",\"extras\":{\"table\":\"%s\",\"id\":%s", instance->table,
                     format_integer(instance->id).text);
        if (instance->plant)
            write_plant_extras(glb, instance->plant);
        else if (instance->body_fire != SWARD_UNBURNT)
            WRITE_FORMAT(glb, ",\"fire\":%d", instance->body_fire);
        sward_write_char(glb->writer, '}');
    }
    sward_write_char(glb->writer, '}');
    return sward_writer_check(glb->writer, glb->error);
}

/* Returns the bytes per index. glTF forbids the 16-bit index 65535, which means primitive
 * restart. */
static size_t index_size(const sward_section *section) {
    return section->vertex_count <= UINT16_MAX ? 2 : 4;
}

/* Returns the padding that rounds a size up to a multiple of four bytes. */
static uint64_t padding_after(uint64_t size) {
    return (0 - size) % 4;
}

typedef void SectionWriter(GlbWriter *glb, const SharedMesh *shared, const sward_section *section);

static void for_each_section(GlbWriter *glb, SectionWriter *write_section) {
    const SharedMesh *meshes = glb->scene->meshes.items;
    glb->section_index = 0;
    for (const SharedMesh *shared = meshes; shared < meshes + glb->scene->meshes.count; shared++)
        for (size_t s = 0; s < shared->mesh->section_count; s++, glb->section_index++)
            write_section(glb, shared, &shared->mesh->sections[s]);
}

/* Returns which of its owner's materials a section uses. Stubble may lack some of the sections. */
static size_t material_of(const ExportScene *scene, const SharedMesh *shared, size_t section) {
    const sward_mesh *owner = scene->meshes.items[shared->material_owner].mesh;
    for (size_t i = section; i < owner->section_count; i++)
        if (strcmp(owner->sections[i].name, shared->mesh->sections[section].name) == 0)
            return i;
    return section;
}

static void write_material(GlbWriter *glb, const SharedMesh *shared, const sward_section *section) {
    if (shared != &glb->scene->meshes.items[shared->material_owner])
        return;
    begin_named_object(glb, shared->name, section->name);
    write_floats(glb, ",\"pbrMetallicRoughness\":{\"metallicFactor\":0,\"baseColorFactor\":",
                 (float[]){section->color[0], section->color[1], section->color[2], 1}, 4);
    write_floats(glb, ",\"roughnessFactor\":", &section->roughness, 1);
    WRITE_FORMAT(glb, "},\"doubleSided\":%s}", section->is_two_sided ? "true" : "false");
}

static void write_buffer_views(GlbWriter *glb, const SharedMesh *shared,
                               const sward_section *section) {
    (void)shared;
    uint64_t vertex_bytes = (uint64_t)section->vertex_count * sizeof(GlbVertex),
             index_bytes = (uint64_t)section->index_count * index_size(section);
    begin_element(glb);
    WRITE_FORMAT(
        glb, "{\"buffer\":0,\"byteOffset\":%s,\"byteLength\":%s,\"byteStride\":%d,\"target\":%d},",
        format_integer(glb->binary_size).text, format_integer(vertex_bytes).text,
        (int)sizeof(GlbVertex), GL_ARRAY_BUFFER);
    WRITE_FORMAT(glb, "{\"buffer\":0,\"byteOffset\":%s,\"byteLength\":%s,\"target\":%d}",
                 format_integer(glb->binary_size + vertex_bytes).text,
                 format_integer(index_bytes).text, GL_ELEMENT_ARRAY_BUFFER);
    glb->binary_size += vertex_bytes + index_bytes + padding_after(index_bytes);
}

static void write_accessors(GlbWriter *glb, const SharedMesh *shared,
                            const sward_section *section) {
    float min[3], max[3];
    sward_vertex_bounds(shared->mesh->vertices + section->first_vertex, section->vertex_count, min,
                        max);
    for (size_t i = 0; i < COUNT_OF(attributes); i++) {
        begin_element(glb);
        WRITE_FORMAT(
            glb,
            "{\"bufferView\":%s,\"byteOffset\":%d,\"componentType\":%d,\"type\":\"%s\",\"count\":%"
            "s%s",
            format_integer(2 * glb->section_index).text, (int)attributes[i].offset,
            attributes[i].component_type, attributes[i].type,
            format_integer(section->vertex_count).text,
            attributes[i].component_type == GL_FLOAT ? "" : ",\"normalized\":true");
        if (i == 0) { /* glTF requires the bounds of POSITION */
            write_floats(glb, ",\"min\":", min, 3);
            write_floats(glb, ",\"max\":", max, 3);
        }
        sward_write_char(glb->writer, '}');
    }
    WRITE_FORMAT(glb, ",{\"bufferView\":%s,\"componentType\":%d,\"type\":\"SCALAR\",\"count\":%s}",
                 format_integer(2 * glb->section_index + 1).text,
                 index_size(section) == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                 format_integer(section->index_count).text);
}

/* Writes the elements of the "meshes" array. `first_materials` is scratch space with one entry
 * per mesh. */
static void write_meshes(GlbWriter *glb, uint64_t *first_materials) {
    uint64_t accessor = 0, material_count = 0;
    for (size_t i = 0; i < glb->scene->meshes.count; i++) {
        const SharedMesh *shared = &glb->scene->meshes.items[i];
        first_materials[i] = material_count;
        material_count += shared->material_owner == i ? shared->mesh->section_count : 0;
        begin_named_object(glb, shared->name,
                           shared->variant > 0 ? format_integer(shared->variant).text : "");
        for (size_t s = 0; s < shared->mesh->section_count; s++) {
            WRITE_FORMAT(glb, "%s{\"attributes\":", s > 0 ? "," : ",\"primitives\":[");
            for (size_t k = 0; k < COUNT_OF(attributes); k++)
                WRITE_FORMAT(glb, "%c\"%s\":%s", k > 0 ? ',' : '{', attributes[k].name,
                             format_integer(accessor++).text);
            WRITE_FORMAT(glb, "},\"indices\":%s,", format_integer(accessor++).text);
            WRITE_FORMAT(glb, "\"material\":%s}",
                         format_integer(first_materials[shared->material_owner] +
                                        material_of(glb->scene, shared, s))
                             .text);
        }
        sward_write_text(glb->writer, "]}");
    }
}

static sward_status write_json_chunk(GlbWriter *glb) {
    begin_array(glb, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"sward\"},\"scene\":0,"
                     "\"scenes\":[{\"nodes\":[");
    for (uint64_t node = 0; node < glb->scene->instance_count; node++) {
        begin_element(glb);
        sward_write_integer(glb->writer, (int64_t)node);
    }
    begin_array(glb, "]}],\"nodes\":[");
    TRY(sward_export_scene_visit(glb->scene, write_node, glb, glb->error));

    Memory *memory = &glb->writer->memory;
    uint64_t *first_materials = sward_allocate(memory, glb->scene->meshes.count, sizeof(uint64_t));
    if (!first_materials)
        return NO_MEMORY(glb->error);
    begin_array(glb, "],\"meshes\":[");
    write_meshes(glb, first_materials);
    sward_release(memory, first_materials);

    begin_array(glb, "],\"materials\":[");
    for_each_section(glb, write_material);
    begin_array(glb, "],\"accessors\":[");
    for_each_section(glb, write_accessors);
    begin_array(glb, "],\"bufferViews\":[");
    glb->binary_size = 0;
    for_each_section(glb, write_buffer_views);
    WRITE_FORMAT(glb, "],\"buffers\":[{\"byteLength\":%s}]}",
                 format_integer(glb->binary_size).text);
    sward_write(glb->writer, "   ", (size_t)padding_after(writer_size(glb->writer)));
    return SWARD_OK;
}

/* Writes a section's vertices and indices to the binary chunk. The v coordinate is flipped,
 * because glTF's texture origin is at the top. */
static void write_section_data(GlbWriter *glb, const SharedMesh *shared,
                               const sward_section *section) {
    const sward_mesh *mesh = shared->mesh;
    for (size_t i = 0; i < section->vertex_count; i++) {
        const sward_vertex *vertex = &mesh->vertices[section->first_vertex + i];
        float height_fraction =
            shared->is_bendable ? to_float(clamp(vertex->position[1] / mesh->height, 0, 1)) : 0;
        GlbVertex packed = {.uv = {vertex->uv[0], 1 - vertex->uv[1]},
                            .bend = {height_fraction * height_fraction, height_fraction}};
        memcpy(packed.position, vertex->position, sizeof packed.position);
        memcpy(packed.normal, vertex->normal, sizeof packed.normal);
        memcpy(packed.color, vertex->shade, sizeof packed.color);
        sward_write(glb->writer, &packed, sizeof packed);
    }
    for (size_t i = 0; i < section->index_count; i++) {
        uint32_t index = mesh->indices[section->first_index + i] - section->first_vertex;
        sward_write(glb->writer, &index, index_size(section));
    }
    sward_write(glb->writer, "\0\0\0", (size_t)padding_after(writer_size(glb->writer)));
}

/* The 12-byte file header, and an 8-byte header for each of the two chunks. */
#define GLB_HEADERS_SIZE 28

/* Computes `json_size` and `glb->binary_size`, and rejects a scene that is too large for the
 * format. */
static sward_status measure_json_chunk(GlbWriter *glb, uint64_t *json_size) {
    TRY(sward_writer_open_counter(&glb->scene->memory.host, &glb->writer, glb->error));
    sward_status status = write_json_chunk(glb);
    *json_size = writer_size(glb->writer);
    sward_writer_discard(glb->writer);
    TRY(status);
    if (GLB_HEADERS_SIZE + *json_size + glb->binary_size > UINT32_MAX)
        return FAIL(glb->error, SWARD_BAD_INPUT,
                    "%s: would be over the 4 GiB that a GLB can hold; export a smaller area",
                    sward_path_tail(glb->scene->desc->path));
    return SWARD_OK;
}

sward_status sward_glb_size(const ExportScene *scene, uint64_t *size, sward_error *error) {
    GlbWriter glb = {scene, .error = error};
    TRY(measure_json_chunk(&glb, size));
    *size += GLB_HEADERS_SIZE + glb.binary_size;
    return SWARD_OK;
}

sward_status sward_glb_write(const ExportScene *scene, sward_error *error) {
    GlbWriter glb = {scene, .error = error};
    uint64_t json_size;
    TRY(measure_json_chunk(&glb, &json_size));
    TRY(sward_writer_open_in(scene->desc->storage, scene->desc->path, &scene->memory.host,
                             &glb.writer, error));

    /* The glTF version, then the lengths of the file, the JSON chunk and the binary chunk. */
    const uint32_t header_fields[] = {2, (uint32_t)(GLB_HEADERS_SIZE + json_size + glb.binary_size),
                                      (uint32_t)json_size, (uint32_t)glb.binary_size};
    sward_write_text(glb.writer, "glTF");
    sward_write(glb.writer, header_fields, 3 * sizeof *header_fields);
    sward_write_text(glb.writer, "JSON");
    sward_status status = write_json_chunk(&glb);
    if (status != SWARD_OK) {
        sward_writer_discard(glb.writer);
        return status;
    }
    sward_write(glb.writer, &header_fields[3], sizeof *header_fields);
    sward_write(glb.writer, "BIN", sizeof "BIN");
    for_each_section(&glb, write_section_data);
    return sward_writer_finish(glb.writer, error);
}
