/* Noting, searching and serializing past roofs. */
#include "fire/past_roofs.h"

#include "state/serializer.h"

#include <stdlib.h>

static const void *built_block(const PastRoof *roof) {
    const Shape *shape = &roof->occluder.shape;
    return shape->type == SHAPE_HULL   ? (const void *)shape->hull
           : shape->type == SHAPE_MESH ? shape->mesh
                                       : NULL;
}

static void release_roof(const PastRoof *roof, Memory *memory) {
    sward_release(memory, roof->geometry);
    sward_release(memory, built_block(roof));
}

void sward_past_roofs_release(PastRoofs *roofs, Memory *memory) {
    for (size_t i = 0; i < roofs->list.count; i++)
        release_roof(&roofs->list.items[i], memory);
    sward_release(memory, roofs->list.items);
    sward_bvh_release(&roofs->bvh, memory);
}

static void build_bvh(PastRoofs *roofs) {
    bvh_clear(&roofs->bvh);
    for (size_t i = 0; i < roofs->list.count; i++)
        bvh_add(&roofs->bvh, roofs->list.items[i].occluder.bounds);
    sward_bvh_build(&roofs->bvh);
    roofs->hash.is_current = false;
}

/* Hashes all of a roof but its eras. */
static uint64_t solid_hash(const PastRoof *roof) {
    const Occluder *occluder = &roof->occluder;
    uint64_t hash = hash_start((uint64_t)roof->geometry_id << 32 | occluder->id);
    uint32_t type = occluder->shape.type;
    HASH_FOLD(hash, type);
    HASH_FOLD(hash, occluder->position);
    return HASH_FOLD_RANGE(hash, occluder->shape.half_extents, occluder->shape.axes);
}

/* Returns NULL if the geometry has been removed. */
static const Entity *find_geometry(const Geometries *geometries, uint32_t id) {
    size_t index;
    return sward_entities_find(&geometries->entities, id, &index, NULL) == SWARD_OK
               ? &geometries->entities.items[index]
               : NULL;
}

/* The result holds no references yet. */
static PastRoof roof_of(const Bodies *bodies, const Occluder *occluder, uint32_t era) {
    PastRoof roof = {*occluder, .eras = {era, OPEN_ERA}};
    size_t row;
    if (shape_has_block(&occluder->shape) &&
        sward_entities_find(&bodies->entities, occluder->id, &row, NULL) == SWARD_OK) {
        const sward_body_desc *body = entity_desc(&bodies->entities.items[row]);
        roof.geometry_id = body->geometry.value;
        roof.geometry = find_geometry(&bodies->geometries, roof.geometry_id)->prototype;
    }
    return roof;
}

static int compare_roofs(const void *first, const void *second) {
    const PastRoof *a = first, *b = second;
    if (a->occluder.id != b->occluder.id)
        return a->occluder.id < b->occluder.id ? -1 : 1;
    return (a->eras.first > b->eras.first) - (a->eras.first < b->eras.first);
}

/* Ends the roofs whose occluders have gone or changed. Returns true if there are any. */
static bool end_roofs(PastRoofs *roofs, const Bodies *bodies, uint32_t era) {
    bool has_changed = false;
    for (size_t i = 0; i < roofs->list.count; i++) {
        PastRoof *roof = &roofs->list.items[i];
        if (roof->eras.end != OPEN_ERA)
            continue;
        const Occluder *occluder = sward_occluders_find(&bodies->occluders, roof->occluder.id);
        PastRoof present = occluder ? roof_of(bodies, occluder, era) : *roof;
        if (!occluder || solid_hash(&present) != solid_hash(roof)) {
            roof->eras.end = era;
            has_changed = true;
        }
    }
    return has_changed;
}

/* Appends a roof for each occluder that has none standing. Returns true if there are any. */
static bool begin_roofs(PastRoofs *roofs, const Bodies *bodies, uint32_t era) {
    size_t old_count = roofs->list.count;
    for (size_t i = 0, next = 0; i < bodies->occluders.list.count; i++) {
        const Occluder *occluder = &bodies->occluders.list.items[i];
        bool stands = false;
        for (; next < old_count && roofs->list.items[next].occluder.id <= occluder->id; next++)
            stands = roofs->list.items[next].occluder.id == occluder->id &&
                     roofs->list.items[next].eras.end == OPEN_ERA;
        if (stands)
            continue;
        PastRoof *roof = &roofs->list.items[roofs->list.count++];
        *roof = roof_of(bodies, occluder, era);
        sward_retain(roof->geometry);
        sward_retain(built_block(roof));
    }
    return roofs->list.count > old_count;
}

bool sward_past_roofs_note(PastRoofs *roofs, Memory *memory, const Bodies *bodies) {
    if (roofs->revision == bodies->occluders.revision)
        return true;
    size_t most = roofs->list.count + bodies->occluders.list.count;
    if (!RESERVE(memory, &roofs->list, most) || !sward_bvh_reserve(&roofs->bvh, memory, most))
        return false;
    roofs->revision = bodies->occluders.revision;
    bool has_ended = end_roofs(roofs, bodies, roofs->era + 1);
    if (begin_roofs(roofs, bodies, roofs->era + 1) || has_ended) {
        roofs->era++;
        qsort(roofs->list.items, roofs->list.count, sizeof(PastRoof), compare_roofs);
        build_bvh(roofs);
    }
    return true;
}

void sward_past_roofs_forget(PastRoofs *roofs, Memory *memory, uint32_t era) {
    size_t kept = 0, count = roofs->list.count;
    for (size_t i = 0; i < count; i++)
        if (roofs->list.items[i].eras.end > era)
            roofs->list.items[kept++] = roofs->list.items[i];
        else
            release_roof(&roofs->list.items[i], memory);
    roofs->list.count = kept;
    if (kept < count)
        build_bvh(roofs);
    if (era == OPEN_ERA)
        roofs->revision = roofs->era = 0;
}

const PastRoof *sward_past_roof_over(const PastRoofs *roofs, sward_vec3 point, uint32_t era) {
    Aabb column = column_above(point);
    BvhQuery query;
    EACH_OVERLAP (query, &roofs->bvh, &column) {
        const PastRoof *roof = &roofs->list.items[query.found];
        if (era >= roof->eras.first && era < roof->eras.end &&
            sward_occluder_covers(&roof->occluder, point))
            return roof;
    }
    return NULL;
}

uint64_t sward_past_roofs_hash(PastRoofs *roofs) {
    if (!roofs->hash.is_current) {
        roofs->hash = cached_hash(0);
        for (size_t i = 0; i < roofs->list.count; i++) {
            uint64_t hash = solid_hash(&roofs->list.items[i]);
            roofs->hash.value += mix64(HASH_FOLD(hash, roofs->list.items[i].eras));
        }
    }
    return roofs->hash.value;
}

/* Builds a geometry that only past roofs have, from the description in a save. */
static Geometry load_geometry(Serializer *serializer, PastRoof *roof,
                              const Geometries *geometries) {
    sward_geometry_desc desc;
    CheckedDesc checked;
    Geometry built = {NULL, NULL};
    sward_serialize_desc(serializer, &sward_geometry_fields, &desc);
    if (serializer_ok(serializer) &&
        serializer_check_status(
            serializer, sward_entities_check(&geometries->entities, &desc, &checked, NULL)) &&
        serializer_check_alloc(serializer,
                               (roof->geometry = sward_prototype_create(
                                    serializer->memory, &sward_geometry_fields, checked.desc))))
        serializer_check_status(
            serializer,
            sward_geometry_build(serializer->memory, (const void *)checked.desc, &built, NULL));
    return built;
}

/* A geometry that the world still has is saved as its id alone. */
static void serialize_geometry(Serializer *serializer, PastRoof *roof,
                               const Geometries *geometries) {
    SERIALIZE(serializer, roof->geometry_id);
    const Entity *listed = find_geometry(geometries, roof->geometry_id);
    if (!serializer->reading) {
        if (!listed)
            sward_serialize_desc(serializer, &sward_geometry_fields, (void *)roof->geometry->desc);
        return;
    }
    Geometry built = listed ? geometries->list.items[listed - geometries->entities.items]
                            : load_geometry(serializer, roof, geometries);
    if (!geometry_block(built))
        return;
    ShapeDef def = {built.hull ? SHAPE_HULL : SHAPE_MESH, .hull = built.hull, .mesh = built.mesh};
    roof->occluder.shape = sward_shape_create(&def, roof->occluder.shape.axes);
    if (listed) {
        roof->geometry = sward_retain(listed->prototype);
        sward_retain(built_block(roof));
    }
}

typedef struct RoofContext {
    const PastRoofs *roofs;
    const Geometries *geometries;
} RoofContext;

static void serialize_roof(Serializer *serializer, void *item, void *data) {
    const RoofContext *context = data;
    PastRoof *roof = item;
    SERIALIZE(serializer, roof->occluder.id);
    SERIALIZE(serializer, roof->eras);
    sward_serialize_occluder(serializer, &roof->occluder);
    bool is_in_order = roof == context->roofs->list.items || compare_roofs(roof - 1, roof) < 0;
    if (serializer_require(serializer, is_in_order) && shape_has_block(&roof->occluder.shape))
        serialize_geometry(serializer, roof, context->geometries);
}

void sward_past_roofs_serialize(PastRoofs *roofs, Serializer *serializer,
                                const Geometries *geometries) {
    for (size_t i = 0; i < roofs->list.count; i++) {
        sward_serializer_release_block(serializer, roofs->list.items[i].geometry);
        sward_serializer_release_block(serializer, built_block(&roofs->list.items[i]));
    }
    SERIALIZE_ARRAY(serializer, &roofs->list, SIZE_MAX, serialize_roof,
                    (&(RoofContext){roofs, geometries}));
    for (size_t i = 0; i < roofs->list.count; i++) {
        sward_serializer_retain_block(serializer, roofs->list.items[i].geometry);
        sward_serializer_retain_block(serializer, built_block(&roofs->list.items[i]));
    }
    SERIALIZE(serializer, roofs->era);
    if (serializer_is_restoring(serializer) &&
        serializer_check_alloc(
            serializer, sward_bvh_reserve(&roofs->bvh, serializer->memory, roofs->list.count))) {
        roofs->revision = 0;
        build_bvh(roofs);
    }
}
