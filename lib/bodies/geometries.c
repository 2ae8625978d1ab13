/* Builds, finds, removes and serializes a world's geometries. */
#include "bodies/geometries.h"

#include "state/serializer.h"

sward_status sward_geometry_build(Memory *memory, const sward_geometry_desc *desc,
                                  Geometry *geometry, sward_error *error) {
    *geometry = (Geometry){NULL, NULL};
    sward_status status =
        desc->shape == SWARD_BODY_HULL
            ? sward_hull_build(memory, desc->points, desc->point_count, &geometry->hull, error)
            : sward_triangle_mesh_build(memory, desc->points, desc->point_count, desc->triangles,
                                        desc->triangle_count, &geometry->mesh, error);
    return status == SWARD_BAD_INPUT ? REJECT_NESTED(error, sward_geometry_fields.name) : status;
}

void sward_geometries_release(Geometries *geometries, Memory *memory) {
    for (size_t i = 0; i < geometries->list.count; i++)
        sward_release(memory, geometry_block(geometries->list.items[i]));
    sward_release(memory, geometries->list.items);
    sward_entities_release(&geometries->entities, memory);
}

sward_status sward_geometries_add(Geometries *geometries, Memory *memory,
                                  const sward_geometry_desc *desc, Clock now, uint32_t *id,
                                  sward_error *error) {
    CheckedDesc checked;
    TRY(sward_entities_prepare(&geometries->entities, memory, desc, &checked, error));
    if (!RESERVE(memory, &geometries->list, geometries->list.count + 1))
        return NO_MEMORY(error);
    Geometry geometry;
    TRY(sward_geometry_build(memory, (const void *)checked.desc, &geometry, error));
    sward_status status =
        sward_entities_commit(&geometries->entities, memory, &checked, now, id, error);
    if (status == SWARD_OK)
        geometries->list.items[geometries->list.count++] = geometry;
    else
        sward_release(memory, geometry_block(geometry));
    return status;
}

void sward_geometries_remove_at(Geometries *geometries, Memory *memory, size_t index) {
    ASSERT(index < geometries->list.count);
    Geometry *geometry = &geometries->list.items[index];
    sward_release(memory, geometry_block(*geometry));
    memmove(geometry, geometry + 1, (--geometries->list.count - index) * sizeof *geometry);
    sward_entities_remove(&geometries->entities, memory, index);
}

sward_status sward_geometries_check_body(const Geometries *geometries, const sward_body_desc *body,
                                         sward_error *error) {
    if (!shape_has_geometry(body->shape))
        return SWARD_OK;
    size_t index;
    uint32_t id = body->geometry.value;
    if (sward_entities_find(&geometries->entities, id, &index, NULL) != SWARD_OK)
        return REJECT_ID(error, "bodies.geometry", id, geometries->entities.next_id);
    const sward_geometry_desc *desc = entity_desc(&geometries->entities.items[index]);
    if (desc->shape != body->shape)
        return REJECT(error, "bodies.geometry", "id %lu is a %s; give the body the same shape",
                      (unsigned long)id, desc->shape == SWARD_BODY_HULL ? "hull" : "mesh");
    return SWARD_OK;
}

Geometry sward_geometry_of_body(const Geometries *geometries, const sward_body_desc *body) {
    ASSERT(shape_has_geometry(body->shape) &&
           sward_geometries_check_body(geometries, body, NULL) == SWARD_OK);
    size_t index;
    sward_entities_find(&geometries->entities, body->geometry.value, &index, NULL);
    return geometries->list.items[index];
}

/* A checkpoint shares the built blocks. */
static void share_built(Geometries *geometries, Serializer *serializer) {
    for (size_t i = 0; i < geometries->list.count; i++)
        sward_serializer_release_block(serializer, geometry_block(geometries->list.items[i]));
    SERIALIZE_ARRAY(serializer, &geometries->list, SIZE_MAX, NULL, NULL);
    for (size_t i = 0; i < geometries->list.count; i++)
        sward_serializer_retain_block(serializer, geometry_block(geometries->list.items[i]));
}

/* Builds each geometry of a save again from its description, which has been validated. */
static void rebuild(Geometries *geometries, Serializer *serializer) {
    Memory *memory = serializer->memory;
    serializer_check_alloc(serializer,
                           RESERVE(memory, &geometries->list, geometries->entities.count));
    EACH_ENTITY (entity, &geometries->entities) {
        Geometry geometry;
        if (serializer_ok(serializer) &&
            serializer_check_status(
                serializer, sward_geometry_build(memory, entity_desc(entity), &geometry, NULL)))
            geometries->list.items[geometries->list.count++] = geometry;
    }
}

void sward_geometries_serialize(Geometries *geometries, Serializer *serializer, Clock now) {
    if (!serializer_has_version(serializer, 2))
        return;
    sward_serialize_entities(serializer, &geometries->entities, now);
    if (serializer->is_checkpoint)
        share_built(geometries, serializer);
    else if (serializer_is_loading(serializer))
        rebuild(geometries, serializer);
}
