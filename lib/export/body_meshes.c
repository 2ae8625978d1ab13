/* Exports bodies and walkers as scaled instances of a few shared primitive meshes. A hull or a
 * mesh is an instance of its geometry's triangles. */
#include "base/hash.h"
#include "bodies/geometry_surface.h"
#include "export/export_scene.h"
#include "mesh/primitives.h"
#include "world/fallen_bodies.h"

/* A capsule's straight part is rounded to this many steps per diameter, so that capsules of similar
 * proportions share a mesh. */
#define LENGTH_STEPS 64

#define SURFACE_ROUGHNESS 0.8

typedef struct Appearance {
    const char *name;
    double color[3]; /* sRGB */
    bool is_two_sided;
} Appearance;

static const Appearance dynamic_appearance = {"body", .color = {0.72, 0.52, 0.3}};
static const Appearance static_appearance = {"static_body", .color = {0.62, 0.6, 0.56}};
static const Appearance mesh_appearance = {"mesh_body", {0.62, 0.6, 0.56}, .is_two_sided = true};
static const Appearance walker_appearance = {"walker", .color = {0.25, 0.4, 0.8}};

typedef enum PrimitiveType {
    PRIMITIVE_BOX,
    PRIMITIVE_CYLINDER,
    PRIMITIVE_CAPSULE,
    PRIMITIVE_GEOMETRY
} PrimitiveType;

/* Identifies a shared mesh, which has unit width unless it is a geometry. A sphere is a capsule
 * with no straight part. */
typedef struct Primitive {
    const Appearance *appearance;
    PrimitiveType type;
    int64_t variant;    /* the steps in a capsule's straight part, or a geometry's id */
    const Shape *shape; /* one that has the geometry */
} Primitive;

static Primitive primitive_for_shape(const Shape *shape, const Appearance *appearance) {
    if (is_round(shape))
        return (Primitive){appearance, PRIMITIVE_CAPSULE,
                           .variant =
                               round_to_int(LENGTH_STEPS * shape->half_extents.y / shape->radius)};
    return (Primitive){appearance,
                       shape->type == SHAPE_CYLINDER ? PRIMITIVE_CYLINDER : PRIMITIVE_BOX,
                       .variant = 0};
}

static sward_vec3 primitive_scale(const Shape *shape) {
    double width = 2 * shape->radius;
    return is_round(shape) ? (sward_vec3){width, width, width}
                           : vec3_scale(to_vec3d(shape->half_extents), 2);
}

static MeshInstance body_instance(const Bodies *bodies, size_t row, Primitive *primitive) {
    const Body *body = &bodies->list.items[row];
    const sward_body_desc *desc = entity_desc(&bodies->entities.items[row]);
    const Appearance *appearance = desc->shape == SWARD_BODY_MESH ? &mesh_appearance
                                   : body->inv_mass > 0           ? &dynamic_appearance
                                                                  : &static_appearance;
    bool has_geometry = shape_has_geometry(desc->shape);
    *primitive = has_geometry ? (Primitive){appearance, PRIMITIVE_GEOMETRY, desc->geometry.value,
                                            &body->shape}
                              : primitive_for_shape(&body->shape, appearance);
    Quat rotation = body->rotation;
    return (MeshInstance){.table = "bodies",
                          .id = bodies->rows.id[row],
                          .position = body_origin(body),
                          .scale =
                              has_geometry ? (sward_vec3){1, 1, 1} : primitive_scale(&body->shape),
                          .rotation = {rotation.v.x, rotation.v.y, rotation.v.z, rotation.w},
                          .fire = body_fire(bodies, row)};
}

/* Returns the instance of a body or walker, without its `mesh_index`, and sets `primitive` to the
 * mesh that it needs. `index` counts the bodies first and then the walkers. */
static MeshInstance primitive_instance(const sward_world *world, size_t index,
                                       Primitive *primitive) {
    if (index < world->bodies.list.count)
        return body_instance(&world->bodies, index, primitive);
    size_t row = index - world->bodies.list.count;
    UprightCapsule capsule = walker_capsule(&world->walkers, row);
    *primitive = primitive_for_shape(&capsule.shape, &walker_appearance);
    return (MeshInstance){.table = "walkers",
                          .id = world->walkers.id[row],
                          .position = capsule.centre,
                          .scale = primitive_scale(&capsule.shape),
                          .rotation = {0, 0, 0, 1}};
}

static uint64_t primitive_key(Primitive primitive) {
    uint64_t geometry = hash_number(primitive.type, (uint64_t)primitive.variant);
    return hash_text(geometry, primitive.appearance->name);
}

/* Adds a triangle that has its own vertices, so that it is flat-shaded. There must be space. */
static void add_flat_triangle(void *context, const sward_vec3 *corners) {
    Mesh *mesh = context;
    sward_vec3 normal = vec3_normalize(
        vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])));
    for (size_t i = 0; i < 3; i++) {
        mesh->indices.items[mesh->indices.count++] = (uint32_t)mesh->vertices.count;
        sward_vertex *vertex = &mesh->vertices.items[mesh->vertices.count++];
        *vertex =
            (sward_vertex){.uv = {(float)(i & 1), (float)(i >> 1)}, .shade = {255, 255, 255, 255}};
        vec3_to_floats(corners[i], vertex->position);
        vec3_to_floats(normal, vertex->normal);
    }
}

static bool add_surface(Mesh *mesh, const Shape *shape) {
    size_t corner_count = 3 * sward_shape_triangle_count(shape);
    if (!sward_mesh_reserve(mesh, corner_count, corner_count))
        return false;
    sward_shape_visit_triangles(shape, add_flat_triangle, mesh);
    return true;
}

static bool add_primitive_geometry(Mesh *mesh, Primitive primitive) {
    switch (primitive.type) {
    case PRIMITIVE_BOX:
        return sward_mesh_add_box(mesh, &AFFINE_IDENTITY);
    case PRIMITIVE_CYLINDER:
        return sward_mesh_add_cylinder(mesh);
    case PRIMITIVE_GEOMETRY:
        return add_surface(mesh, primitive.shape);
    default:
        return sward_mesh_add_capsule(mesh, (double)primitive.variant / LENGTH_STEPS);
    }
}

static sward_status add_primitive_mesh(ExportScene *scene, Primitive primitive,
                                       sward_error *error) {
    Mesh *mesh = sward_map_reserve(&scene->primitive_meshes, &scene->memory)
                     ? sward_mesh_new(&scene->memory.host)
                     : NULL;
    if (!mesh)
        return NO_MEMORY(error);
    sward_mesh_begin_section(mesh, "surface", primitive.appearance->color, SURFACE_ROUGHNESS)
        ->is_two_sided = primitive.appearance->is_two_sided;
    if (!add_primitive_geometry(mesh, primitive)) {
        sward_mesh_destroy(&mesh->view);
        return NO_MEMORY(error);
    }
    sward_mesh_end_section(mesh);
    sward_mesh_finish(mesh);
    TRY(sward_export_scene_add_mesh(scene, &mesh->view, primitive.appearance->name, error));

    /* Meshes with the same appearance share the material of the first of them. */
    SharedMesh *shared = &scene->meshes.items[scene->meshes.count - 1];
    for (SharedMesh *other = scene->meshes.items; other < shared; other++)
        if (other->name == shared->name && other->material_owner < shared->material_owner)
            shared->material_owner = other->material_owner;
    shared->variant = (uint32_t)scene->meshes.count - 1 - shared->material_owner;
    sward_map_insert(&scene->primitive_meshes, primitive_key(primitive),
                     (uint32_t)scene->meshes.count - 1);
    return SWARD_OK;
}

static size_t body_and_walker_count(const sward_world *world) {
    return world->bodies.list.count + world->walkers.table.count;
}

/* A mesh may be a whole level, whose origin is nowhere near the area. So it is exported, whole, if
 * its bounds overlap the area's. A fallen plant's body is left out, since the plant is exported. */
static bool is_exported(const ExportScene *scene, size_t index, sward_vec3 position) {
    const Bodies *bodies = &scene->world->bodies;
    uint32_t plant_id;
    if (index < bodies->list.count && sward_find_fallen_plant(scene->world, index, &plant_id))
        return false;
    if (index >= bodies->list.count || bodies->list.items[index].shape.type != SHAPE_MESH ||
        scene->desc->area.kind == SWARD_AREA_WORLD)
        return sward_export_scene_contains(scene, position);
    sward_vec3 centre;
    Shape box = sward_mesh_body_box(&bodies->list.items[index], &centre);
    Vec3f extents = shape_aabb_extents(&box);
    const Region *region = &scene->region;
    return centre.x + extents.x >= region->min.x && centre.x - extents.x <= region->max.x &&
           centre.z + extents.z >= region->min.z && centre.z - extents.z <= region->max.z;
}

sward_status sward_export_scene_add_bodies(ExportScene *scene, sward_error *error) {
    for (size_t i = 0; i < body_and_walker_count(scene->world); i++) {
        Primitive primitive;
        if (!is_exported(scene, i, primitive_instance(scene->world, i, &primitive).position))
            continue;
        if (!sward_map_find(&scene->primitive_meshes, primitive_key(primitive)))
            TRY(add_primitive_mesh(scene, primitive, error));
        SharedMesh *shared =
            &scene->meshes
                 .items[*sward_map_find(&scene->primitive_meshes, primitive_key(primitive))];
        shared->instance_count++;
        shared->unburnt_count++;
    }
    return SWARD_OK;
}

sward_status sward_export_scene_visit_bodies(const ExportScene *scene, InstanceVisitor *visit,
                                             void *context) {
    for (size_t i = 0; i < body_and_walker_count(scene->world); i++) {
        Primitive primitive;
        MeshInstance instance = primitive_instance(scene->world, i, &primitive);
        if (!is_exported(scene, i, instance.position))
            continue;
        instance.mesh_index = *sward_map_find(&scene->primitive_meshes, primitive_key(primitive));
        TRY(visit(context, &instance));
    }
    return SWARD_OK;
}
