/* Serializes the record of a planting site, in a save. */
#include "land/mask.h"
#include "plants/tiles/site_record.h"
#include "state/serializer.h"

/* Serializes the count of an ARRAY in the record, and allocates its items when reading. */
#define SERIALIZE_COUNT(serializer, record, array, limit)                        \
    serialize_count(serializer, record, &(array)->items, &(array)->count, limit, \
                    sizeof *(array)->items)

/* `pointer` is the address of the pointer to the items. Returns the items, or NULL if there are
 * none, as there are after a failure. */
static void *serialize_count(Serializer *serializer, SiteRecord *record, void *pointer,
                             size_t *count, size_t limit, size_t size) {
    void *items = NULL;
    sward_serialize_count(serializer, count, limit);
    if (*count == 0)
        return NULL;
    if (!serializer->reading) {
        memcpy(&items, pointer, sizeof items);
        return items;
    }
    items = sward_arena_allocate(record->arena, *count, size);
    memcpy(pointer, &items, sizeof items);
    *count = serializer_check_alloc(serializer, items) ? *count : 0;
    return items;
}

/* Hands a new block over to the record. */
static void adopt(Serializer *serializer, SiteRecord *record, const void *block) {
    serializer_check_alloc(serializer, block && sward_arena_retain(record->arena, block));
    sward_release(serializer->memory, block);
}

/* A mask that the world still has is stored only once, with the land. */
static void serialize_mask(Serializer *serializer, SiteRecord *record, Entity *mask,
                           const EntityList *live) {
    SERIALIZE(serializer, mask->id);
    size_t index;
    Prototype *current = sward_entities_find(live, mask->id, &index, NULL) == SWARD_OK
                             ? live->items[index].prototype
                             : NULL;
    bool is_current = mask->prototype == current;
    sward_serialize_bool(serializer, &is_current);
    if (is_current) {
        if (serializer->reading && serializer_require(serializer, current))
            adopt(serializer, record, mask->prototype = sward_retain(current));
        return;
    }
    sward_mask_desc read, valid;
    sward_serialize_desc(serializer, &sward_mask_fields,
                         serializer->reading ? &read : (void *)mask->prototype->desc);
    if (serializer_is_loading(serializer) &&
        serializer_check_status(serializer,
                                sward_desc_import(&sward_mask_fields, &read, &valid, NULL)))
        adopt(serializer, record,
              mask->prototype =
                  sward_prototype_create(serializer->memory, &sward_mask_fields, &valid));
}

static void serialize_outline(Serializer *serializer, SiteRecord *record, Polygon *outline) {
    size_t count = outline->count;
    sward_vec2 *vertices = serialize_count(serializer, record, &outline->vertices, &count,
                                           MAX_POLYGON_VERTICES, sizeof *vertices);
    sward_serialize_doubles(serializer, vertices, count * sizeof *vertices, MAX_COORDINATE);
    Memory memory = sward_arena_memory(record->arena);
    if (serializer->reading && serializer_require(serializer, count >= 3))
        serializer_check_status(serializer,
                                sward_polygon_init(outline, &memory, vertices, count, NULL, NULL));
}

static void serialize_crossings(Serializer *serializer, SiteRecord *record) {
    Crossings *crossings = &record->land.crossings;
    float **columns[] = DECK_COLUMNS(crossings);
    size_t *count = &crossings->table.count;
    sward_serialize_count(serializer, count, MAX_CROSSINGS);
    for (size_t i = 0; i < COUNT_OF(columns) && *count > 0 && serializer_ok(serializer); i++) {
        if (serializer->reading)
            *columns[i] = sward_arena_allocate(record->arena, *count, sizeof(float));
        if (serializer_check_alloc(serializer, *columns[i]))
            sward_serialize_floats(serializer, *columns[i], *count * sizeof(float), WORLD_BOUND);
    }
    for (size_t row = 0; serializer_is_loading(serializer) && row < *count; row++)
        serializer_require(serializer, !vec2_equal(deck_endpoint(crossings, row, false),
                                                   deck_endpoint(crossings, row, true)));
}

static void serialize_shelter(Serializer *serializer, Shelter *shelter) {
    SERIALIZE(serializer, shelter->shape);
    sward_serialize_floats(serializer, &shelter->x, RANGE_SIZE(shelter->x, shelter->axis_z),
                           WORLD_BOUND);
    serializer_require(serializer, shelter->shape == SWARD_SHELTER_BOX ||
                                       shelter->shape == SWARD_SHELTER_SPHERE ||
                                       shelter->shape == SWARD_SHELTER_CYLINDER);
}

/* A geometry is stored as the host gave it, and built again. A hull has no triangles. */
static void serialize_geometry(Serializer *serializer, SiteRecord *record,
                               RecordedGeometry *geometry) {
    sward_geometry_desc *source = &geometry->source;
    Geometry *built = &geometry->built;
    float *points = serialize_count(serializer, record, &source->points, &source->point_count,
                                    SWARD_MAX_GEOMETRY_POINTS, 3 * sizeof *points);
    sward_serialize_floats(serializer, points, source->point_count * 3 * sizeof *points,
                           MAX_GEOMETRY_COORDINATE);
    uint32_t *triangles =
        serialize_count(serializer, record, &source->triangles, &source->triangle_count,
                        SWARD_MAX_GEOMETRY_TRIANGLES, 3 * sizeof *triangles);
    sward_serialize_bytes(serializer, triangles, source->triangle_count * 3 * sizeof *triangles);
    if (!serializer->reading ||
        !serializer_require(serializer, source->point_count >= (triangles ? 3 : 4)))
        return;
    for (size_t i = 0; i < 3 * source->triangle_count; i++)
        if (!serializer_require(serializer, triangles[i] < source->point_count))
            return;
    Memory *memory = serializer->memory;
    sward_status status =
        triangles ? sward_triangle_mesh_build(memory, points, source->point_count, triangles,
                                              source->triangle_count, &built->mesh, NULL)
                  : sward_hull_build(memory, points, source->point_count, &built->hull, NULL);
    if (serializer_check_status(serializer, status))
        adopt(serializer, record, geometry_block(*built));
}

static void serialize_hull_or_mesh(Serializer *serializer, const SiteRecord *record, Shape *shape) {
    size_t index = serializer->reading ? 0 : sward_site_record_find_geometry(record, shape);
    sward_serialize_size(serializer, &index, UINT32_MAX);
    if (!serializer->reading || !serializer_require(serializer, index < record->geometries.count))
        return;
    Geometry built = record->geometries.items[index].built;
    ShapeDef def = {built.hull ? SHAPE_HULL : SHAPE_MESH, .hull = built.hull, .mesh = built.mesh};
    *shape = sward_shape_create(&def, shape->axes);
}

static void serialize_occluder(Serializer *serializer, const SiteRecord *record,
                               Occluder *occluder) {
    sward_serialize_occluder(serializer, occluder);
    if (shape_has_block(&occluder->shape))
        serialize_hull_or_mesh(serializer, record, &occluder->shape);
}

void sward_site_record_serialize(Serializer *serializer, SiteRecord *record, const Land *land) {
    EntityList *masks = &record->land.masks;
    SERIALIZE_COUNT(serializer, record, masks, land->masks.next_id);
    for (size_t i = 0; i < masks->count && serializer_ok(serializer); i++) {
        serialize_mask(serializer, record, &masks->items[i], &land->masks);
        serializer_require(serializer, i == 0 || masks->items[i - 1].id < masks->items[i].id);
    }
    Forests *forests = &record->land.forests;
    SERIALIZE_COUNT(serializer, record, &forests->list, MAX_FORESTS);
    for (size_t i = 0; i < forests->list.count && serializer_ok(serializer); i++)
        serialize_outline(serializer, record, &forests->list.items[i].outline);
    serialize_crossings(serializer, record);
    SERIALIZE_COUNT(serializer, record, &record->shelters.active, MAX_ID);
    for (size_t i = 0; i < record->shelters.active.count && serializer_ok(serializer); i++)
        serialize_shelter(serializer, &record->shelters.active.items[i]);
    SERIALIZE_COUNT(serializer, record, &record->geometries, MAX_ID);
    for (size_t i = 0; i < record->geometries.count && serializer_ok(serializer); i++)
        serialize_geometry(serializer, record, &record->geometries.items[i]);
    SERIALIZE_COUNT(serializer, record, &record->occluders.list, MAX_ID);
    for (size_t i = 0; i < record->occluders.list.count && serializer_ok(serializer); i++)
        serialize_occluder(serializer, record, &record->occluders.list.items[i]);
}
