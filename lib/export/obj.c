/* Writes Wavefront OBJ. The format has no instancing, so each instance is posed, transformed to
 * world space and written out in full. */
#include "export/obj.h"

#include "export/decimal_format.h"
#include "export/mtl.h"
#include "export/pose.h"

#define MAX_LINE_LENGTH 192
#define UNIT_DECIMALS 4 /* for normals and texture coordinates */

/* The last decimal place of a position is at most this fraction of the mesh's size. A single
 * mesh is written finely enough to keep its thinnest triangle. In a scene, a reader's float32
 * would lose that precision anyway. */
#define SINGLE_MESH_RESOLUTION (MIN_FEATURE_FRACTION / 10)
#define SCENE_RESOLUTION 2e-5

typedef struct ObjWriter {
    const ExportScene *scene;
    Memory memory;
    sward_writer *writer;
    WriterList writers; /* of all the files */
    sward_error *error;
    PoseBuffers pose_buffers;
    Affine file_transform; /* applies the requested up axis and scale */
    uint64_t *first_uvs;   /* per mesh, the OBJ index of its first UV; 0 until they are written */
    uint64_t vertex_count, uv_count;
    const char *object_name; /* of the current "o" statement */
    ObjName sanitized_name;
} ObjWriter;

/* Returns how many decimals an instance's positions need. In a scene, a mesh counts as at most 5
 * m in size, so that large ones stay precise. */
static size_t position_decimals(const ExportScene *scene, const SharedMesh *shared, double scale) {
    const sward_mesh *mesh = shared->mesh;
    double size = 0;
    for (size_t axis = 0; axis < 3; axis++)
        size = maxd(size, maxd(mesh->max[axis], -mesh->min[axis]));
    double max_resolution =
        scene->world ? mind(size * scale, 5) * SCENE_RESOLUTION : size * SINGLE_MESH_RESOLUTION;

    size_t count = 1;
    double resolution = 0.1;
    /* The 1e-6 keeps rounding from adding a decimal when the two are equal. */
    while (resolution > max_resolution * scene->desc->scale * (1 + 1e-6) && count < MAX_DECIMALS) {
        resolution /= 10;
        count++;
    }
    return count;
}

ALWAYS_INLINE char *put_vector(char *cursor, sward_vec3 v, Precision precision) {
    cursor =
        put_fixed(put_fixed(put_fixed(cursor, v.x, precision), v.y, precision), v.z, precision);
    *cursor = '\n';
    return cursor + 1;
}

static void write_vertices(ObjWriter *obj, const PosedMesh *posed, Precision precision) {
    Affine transform = affine_mul(&obj->file_transform, posed->transform),
           normal_matrix = affine_normal_matrix(&transform);
    Precision unit_precision = make_precision(UNIT_DECIMALS);
    for (size_t i = 0; i < posed->vertex_count; i++) {
        char *cursor = writer_reserve(obj->writer, MAX_LINE_LENGTH);
        *cursor++ = 'v';
        sward_vec3 position =
            affine_transform_point(&transform, vec3_from_floats(posed->vertices[i].position));
        writer_commit(obj->writer, put_vector(cursor, position, precision));
    }
    for (size_t i = 0; i < posed->vertex_count; i++) {
        char *cursor = writer_reserve(obj->writer, MAX_LINE_LENGTH);
        *cursor++ = 'v';
        *cursor++ = 'n';
        sward_vec3 normal =
            affine_transform_vector(&normal_matrix, vec3_from_floats(posed->vertices[i].normal));
        writer_commit(obj->writer, put_vector(cursor, vec3_normalize(normal), unit_precision));
    }
}

/* Writes a mesh's texture coordinates, which all its instances share. */
static void write_uvs(ObjWriter *obj, uint32_t mesh_index) {
    const sward_mesh *mesh = obj->scene->meshes.items[mesh_index].mesh;
    Precision unit_precision = make_precision(UNIT_DECIMALS);
    obj->first_uvs[mesh_index] = obj->uv_count + 1;
    obj->uv_count += mesh->vertex_count;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        char *cursor = writer_reserve(obj->writer, MAX_LINE_LENGTH);
        *cursor++ = 'v';
        *cursor++ = 't';
        cursor = put_fixed(put_fixed(cursor, mesh->vertices[i].uv[0], unit_precision),
                           mesh->vertices[i].uv[1], unit_precision);
        *cursor++ = '\n';
        writer_commit(obj->writer, cursor);
    }
}

/* Writes " v/vt/vn". The position and normal have the same index, so its digits are converted
 * once. In a single mesh the UV has that index too. */
ALWAYS_INLINE char *put_face_vertex(char *cursor, uint64_t vertex, uint64_t uv) {
    *cursor++ = ' ';
    if (UNLIKELY(vertex >= TEN_TO_THE_8)) {
        cursor = put_integer(cursor, vertex);
        *cursor = '/';
        cursor = put_integer(cursor + 1, uv);
        *cursor = '/';
        return put_integer(cursor + 1, vertex);
    }
    PackedDigits digits = pack_digits((uint32_t)vertex);
    cursor = put_digits(cursor, digits.packed, digits.count);
    *cursor++ = '/';
    cursor =
        uv == vertex ? put_digits(cursor, digits.packed, digits.count) : put_integer(cursor, uv);
    *cursor++ = '/';
    return put_digits(cursor, digits.packed, digits.count);
}

static void write_faces(ObjWriter *obj, const PosedMesh *posed, uint64_t first_uv, size_t first,
                        size_t count) {
    for (const uint32_t *corner = posed->indices + first, *end = corner + count; corner < end;) {
        char *cursor = writer_reserve(obj->writer, MAX_LINE_LENGTH);
        *cursor++ = 'f';
        for (size_t k = 0; k < 3; k++, corner++) {
            uint64_t vertex =
                obj->vertex_count + 1 + (posed->remap ? posed->remap[*corner] : *corner);
            cursor = put_face_vertex(cursor, vertex, first_uv + *corner);
        }
        *cursor++ = '\n';
        writer_commit(obj->writer, cursor);
    }
}

static void write_usemtl(ObjWriter *obj, const MeshInstance *instance, size_t section) {
    uint32_t material = sward_posed_material(obj->scene, instance, section);
    sward_write_text(obj->writer, "usemtl ");
    sward_mtl_write_name(obj->writer, &obj->scene->materials.items[material], &obj->sanitized_name);
}

/* Writes a section of a single plant with a group for each part. The material is repeated in
 * every group, because some readers reset it there. */
static void write_part_groups(ObjWriter *obj, const MeshInstance *instance, const PosedMesh *posed,
                              size_t section) {
    const sward_mesh *mesh = obj->scene->meshes.items[instance->mesh_index].mesh;
    for (const sward_part *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
        if (part->index_count == 0 || strcmp(part->kind, mesh->sections[section].name) != 0)
            continue;
        sward_write_text(obj->writer, "g ");
        sward_write_text(obj->writer, part->kind);
        sward_write_char(obj->writer, '_');
        sward_write_integer(obj->writer, part->number);
        sward_write_char(obj->writer, '\n');
        write_usemtl(obj, instance, section);
        write_faces(obj, posed, obj->first_uvs[instance->mesh_index], part->first_index,
                    part->index_count);
    }
}

static sward_status write_instance(void *context, const MeshInstance *instance) {
    ObjWriter *obj = context;
    const SharedMesh *shared = &obj->scene->meshes.items[instance->mesh_index];
    PosedMesh posed = sward_pose_instance(&obj->pose_buffers, obj->scene, instance);
    if (posed.vertex_count == 0)
        return SWARD_OK;
    if (shared->name != obj->object_name) {
        obj->object_name = shared->name;
        obj->sanitized_name = sward_obj_sanitize_name(shared->name, strlen(shared->name));
        sward_write_format(obj->writer, "o %s\n", obj->sanitized_name.text);
    }
    if (!obj->first_uvs[instance->mesh_index])
        write_uvs(obj, instance->mesh_index);
    write_vertices(obj, &posed,
                   make_precision(position_decimals(obj->scene, shared, instance->scale.y)));

    for (size_t s = 0, first = 0; s < shared->mesh->section_count; first += posed.index_counts[s++])
        if (!obj->scene->world && shared->mesh->part_count > 0) {
            write_part_groups(obj, instance, &posed, s);
        } else if (posed.index_counts[s] > 0) {
            write_usemtl(obj, instance, s);
            write_faces(obj, &posed, obj->first_uvs[instance->mesh_index], first,
                        posed.index_counts[s]);
        }
    obj->vertex_count += posed.vertex_count;
    return sward_writer_check(obj->writer, obj->error);
}

static sward_status write_files(ObjWriter *obj) {
    const ExportScene *scene = obj->scene;
    obj->first_uvs = sward_allocate_zeroed(&obj->memory, scene->meshes.count, sizeof(uint64_t));
    if (!obj->first_uvs || !sward_pose_buffers_init(&obj->pose_buffers, &obj->memory, scene))
        return NO_MEMORY(obj->error);
    TRY(sward_writer_open_in(scene->desc->storage, scene->desc->path, &obj->memory.host,
                             &obj->writer, obj->error));
    /* The OBJ file is put in place last, so that it never appears without its materials. */
    sward_status status =
        sward_mtl_write(scene, obj->writer, &obj->memory, &obj->writers, obj->error);
    if (!PUSH(&obj->memory, &obj->writers, obj->writer)) {
        sward_writer_discard(obj->writer);
        return NO_MEMORY(obj->error);
    }
    TRY(status);
    return sward_export_scene_visit(scene, &(ExportPasses){.count = 1}, write_instance, obj,
                                    obj->error);
}

sward_status sward_obj_write(const ExportScene *scene, sward_error *error) {
    double scale = scene->desc->scale;
    Affine axes = scene->desc->up == SWARD_UP_Z ? sward_affine_rotation(AFFINE_IDENTITY.x, 90)
                                                : AFFINE_IDENTITY;
    ObjWriter obj = {scene, sward_memory(&scene->memory.host), .error = error,
                     .file_transform = affine_scaled(axes, (sward_vec3){scale, scale, scale})};
    sward_status status = write_files(&obj);
    status = sward_writers_finish(obj.writers.items, obj.writers.count, status, error);
    sward_release(&obj.memory, obj.writers.items);
    sward_pose_buffers_release(&obj.pose_buffers, &obj.memory);
    sward_release(&obj.memory, obj.first_uvs);
    return status;
}

static double digit_count(double number) {
    return number < 10 ? 1 : 1 + digit_count(number / 10);
}

/* Adds up the typical lengths of the lines. The constants count keywords, separators and signs,
 * and indices and coordinates are taken at half of their largest value. */
uint64_t sward_obj_estimate_size(const ExportScene *scene) {
    const SharedMesh *meshes = scene->meshes.items;
    double vertices = 0, uvs = 0, bytes = 0;
    for (size_t i = 0; i < scene->meshes.count; i++) {
        vertices += meshes[i].unburnt_count * (double)meshes[i].mesh->vertex_count;
        uvs += (double)meshes[i].mesh->vertex_count;
    }
    const Region *region = &scene->region;
    double max_coordinate =
        maxd(maxd(region->max.x, -region->min.x), maxd(region->max.z, -region->min.z));
    /* A position has about one digit before the point in y, and more in x and z. */
    double integer_digits = 1 + 2 * digit_count(max_coordinate * scene->desc->scale / 2);
    /* "f", a newline, and three times " v/vt/vn". */
    double face_bytes = 2 + 3 * (3 + 2 * digit_count(vertices / 2) + digit_count(uvs / 2));
    for (size_t i = 0; i < scene->meshes.count; i++) {
        const sward_mesh *mesh = meshes[i].mesh;
        /* A "v" line, and then a "vn" line, which takes about 13.5 bytes besides its decimals. */
        double vertex_bytes = 8 + integer_digits +
                              3 * (double)position_decimals(scene, &meshes[i], 1) + 13.5 +
                              3 * UNIT_DECIMALS;
        /* The last term is a "usemtl" line for each section. */
        bytes += meshes[i].unburnt_count *
                 ((double)mesh->vertex_count * vertex_bytes +
                  (double)mesh->index_count / 3 * face_bytes +
                  (double)(mesh->section_count * (13 + strlen(meshes[i].name))));
    }
    for (size_t i = 0; i < scene->textures.count; i++)
        bytes +=
            (double)(scene->textures.items[i].png.count + scene->textures.items[i].mask_png.count);
    /* Add the "vt" lines, which instances share. */
    return (uint64_t)(bytes + uvs * (9 + 2 * UNIT_DECIMALS));
}
