/* docs/examples/pose.glsl does the same in a shader, and must be changed with this file. */
#include "export/pose.h"

#include "math/quat.h"
#include "world/world.h"

/* A fallen plant's angle from the vertical on level ground, in degrees. It is under 90 because
 * the leaves prop the plant up. */
#define FALLEN_ANGLE 82

#define UNMAPPED UINT32_MAX

bool sward_pose_buffers_init(PoseBuffers *buffers, Memory *memory, const ExportScene *scene) {
    size_t vertices = 0, indices = 0;
    for (const SharedMesh *shared = scene->meshes.items;
         shared < scene->meshes.items + scene->meshes.count; shared++) {
        vertices = max_size(vertices, shared->is_bendable ? shared->mesh->vertex_count : 0);
        indices = max_size(indices, shared->is_bendable ? shared->mesh->index_count : 0);
    }
    buffers->vertices = sward_allocate(memory, vertices, sizeof *buffers->vertices);
    buffers->remap = sward_allocate(memory, vertices, sizeof *buffers->remap);
    buffers->indices = sward_allocate(memory, indices, sizeof *buffers->indices);
    return buffers->vertices && buffers->remap && buffers->indices;
}

void sward_pose_buffers_release(PoseBuffers *buffers, Memory *memory) {
    sward_release(memory, buffers->vertices);
    sward_release(memory, buffers->remap);
    sward_release(memory, buffers->indices);
}

/* Returns whether the triangle that starts at `index` has burnt away. A plant burns from the top
 * down, with a random offset for each run of four triangles. The first section, which is the
 * stems, lasts a little longer than the rest. */
static bool is_triangle_dissolved(const sward_mesh *mesh, const sward_section *section,
                                  size_t index, float dissolve) {
    double y = 0;
    for (size_t k = 0; k < 3; k++)
        y += mesh->vertices[mesh->indices[index + k]].position[1] / 3;
    /* The `dissolve` at which it goes is 85% its depth below the top, and 15% random. */
    double threshold = 0.85 * clamp(1 - y / mesh->height, 0, 1) + 0.15 * random_unit(0, index / 12);
    return threshold * (section == mesh->sections ? 1 : 0.9) < dissolve;
}

/* Copies the triangles that have not burnt away, and the vertices that they use, into the
 * buffers. */
static void compact_undissolved(PoseBuffers *buffers, const sward_mesh *mesh, float dissolve,
                                PosedMesh *posed) {
    /* This fills the map with UNMAPPED. */
    memset(buffers->remap, 0xff, mesh->vertex_count * sizeof *buffers->remap);
    uint32_t *kept = buffers->indices;
    posed->vertex_count = 0;
    for (size_t s = 0; s < mesh->section_count; s++) {
        const sward_section *section = &mesh->sections[s];
        const uint32_t *first = kept;
        size_t first_vertex = posed->vertex_count;
        for (size_t i = section->first_index; i < section->first_index + section->index_count;
             i += 3)
            for (size_t k = is_triangle_dissolved(mesh, section, i, dissolve) ? 3 : 0; k < 3; k++) {
                uint32_t vertex = *kept++ = mesh->indices[i + k];
                if (buffers->remap[vertex] != UNMAPPED)
                    continue;
                buffers->remap[vertex] = (uint32_t)posed->vertex_count;
                buffers->vertices[posed->vertex_count++] = mesh->vertices[vertex];
            }
        posed->vertex_counts[s] = posed->vertex_count - first_vertex;
        posed->index_counts[s] = (size_t)(kept - first);
    }
    posed->vertices = buffers->vertices;
    posed->indices = buffers->indices;
    posed->remap = buffers->remap;
}

typedef struct Topple {
    sward_vec2 direction;
    double degrees;
} Topple;

/* A plant turns about its root in the direction of its bend. At a `fall` of 1 it lies along the
 * slope of the ground. */
static Topple topple_of(const Land *land, const MeshInstance *instance) {
    const PlantPose *plant = instance->plant;
    sward_vec3 direction = {plant->bend_x, 0, plant->bend_z};
    direction = vec3_dot(direction, direction) > 0 ? vec3_normalize(direction)
                                                   : affine_from_quaternion(instance->rotation).x;
    double height = plant->species->height * instance->scale.y;
    sward_vec3 tip = vec3_mul_add(instance->position, direction, height);
    double slope = (land_height(land, tip.x, tip.z) -
                    land_height(land, instance->position.x, instance->position.z)) /
                   height;
    /* This is atan(slope), in degrees. */
    double slope_angle = sward_yaw_from_direction((sward_vec2){1, -slope});
    return (Topple){vec3_xz(direction), plant->fall * (FALLEN_ANGLE - slope_angle)};
}

void sward_topple_rotation(const ExportScene *scene, const MeshInstance *instance,
                           float rotation[4]) {
    Topple topple = topple_of(&scene->world->land, instance);
    SinCos half = sward_sin_cos(topple.degrees / 2);
    Quat fall = {
        {to_float(half.sin * topple.direction.z), 0, to_float(-half.sin * topple.direction.x)},
        to_float(half.cos)};
    Quat q = quat_mul(fall, (Quat){{rotation[0], rotation[1], rotation[2]}, rotation[3]});
    memcpy(rotation, (float[]){q.v.x, q.v.y, q.v.z, q.w}, 4 * sizeof *rotation);
}

/* Takes back the lowering of the stems' bases as a plant falls, since they then come into view. The
 * mesh's bounds are from before the lowering. */
static void raise_bases(sward_vertex *vertices, size_t count, const SharedMesh *shared,
                        float fall) {
    float lowest = to_float(shared->mesh->min[1] - shared->bases.depth * (1 - fall));
    for (size_t i = 0; i < count; i++)
        if (vertices[i].position[1] < lowest)
            vertices[i].position[1] = lowest;
}

PosedMesh sward_dissolve_instance(PoseBuffers *buffers, const ExportScene *scene,
                                  const MeshInstance *instance) {
    const sward_mesh *mesh = scene->meshes.items[instance->mesh_index].mesh;
    float dissolve = instance->plant ? instance->plant->dissolve : 0;
    if (dissolve >= 1)
        return (PosedMesh){.vertex_count = 0};
    PosedMesh posed = {.vertices = mesh->vertices, mesh->vertex_count, mesh->indices};
    for (size_t s = 0; s < mesh->section_count; s++) {
        posed.vertex_counts[s] = mesh->sections[s].vertex_count;
        posed.index_counts[s] = mesh->sections[s].index_count;
    }
    if (dissolve > 0)
        compact_undissolved(buffers, mesh, dissolve, &posed);
    return posed;
}

PosedMesh sward_pose_instance(PoseBuffers *buffers, const ExportScene *scene,
                              const MeshInstance *instance) {
    const sward_mesh *mesh = scene->meshes.items[instance->mesh_index].mesh;
    const PlantPose *plant = instance->plant;
    PosedMesh posed = sward_dissolve_instance(buffers, scene, instance);
    posed.transform = affine_from_quaternion(instance->rotation);

    if (plant && posed.vertex_count > 0) {
        if (posed.vertices != buffers->vertices)
            posed.vertices = memcpy(buffers->vertices, mesh->vertices,
                                    mesh->vertex_count * sizeof *mesh->vertices);

        float fall = has_index(plant->body) ? 1 : plant->fall;
        if (fall > 0)
            raise_bases(buffers->vertices, posed.vertex_count,
                        &scene->meshes.items[instance->mesh_index], fall);

        /* A broken plant straightens as it falls. The bend is converted from world to local
         * space. */
        sward_vec3 bend = affine_inverse_rotate(
            &posed.transform,
            vec3_scale((sward_vec3){plant->bend_x, 0, plant->bend_z}, 1 - plant->fall));
        sward_bend(buffers->vertices, posed.vertex_count, mesh->height, to_float(bend.x),
                   to_float(bend.z));
        if (plant->fall > 0) {
            Topple topple = topple_of(&scene->world->land, instance);
            Affine tilt = affine_tilt(topple.direction, topple.degrees);
            posed.transform = affine_mul(&tilt, posed.transform);
        }
    }
    posed.transform =
        affine_with_origin(affine_scaled(posed.transform, instance->scale), instance->position);
    return posed;
}
