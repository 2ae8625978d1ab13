#include "plants/tiles/site_record.h"

#include "state/area.h"

void sward_site_record_init(SiteRecord *record, Arena *arena, const Land *land) {
    record->site =
        (PlantingSite){&record->land, &record->shelters, .occluders = &record->occluders};
    record->arena = arena;
    record->land.min = land->min;
    record->land.max = land->max;
    record->land.terrain = land->terrain;
    record->land.rivers = land->rivers;
    record->land.lakes = land->lakes;
    record->land.masks.fields = land->masks.fields;
    record->land.masks.next_id = land->masks.next_id;
    record->shelters.is_record = true;
}

/* Whether the description's area or one of its exclusions is of a kind, and is this mask if it is
 * one. */
static bool refers_to(const sward_plants_desc *desc, sward_area_kind kind, uint32_t mask) {
    for (size_t i = 0; i <= desc->exclude_count; i++) {
        const sward_area *area = i < desc->exclude_count ? &desc->exclude[i] : &desc->area;
        if (area->kind == kind && (kind != SWARD_AREA_MASK || area_mask_id(area) == mask))
            return true;
    }
    return false;
}

static bool record_forests(SiteRecord *record, Memory *memory, const Forests *forests) {
    if (!RESERVE(memory, &record->land.forests.list, forests->list.count))
        return false;
    for (size_t i = 0; i < forests->list.count; i++) {
        const Polygon *outline = &forests->list.items[i].outline;
        if (!sward_arena_retain(record->arena, outline->vertices) ||
            !sward_arena_retain(record->arena, outline->slab_edges) ||
            !PUSH(memory, &record->land.forests.list, (Forest){.outline = *outline}))
            return false;
    }
    return true;
}

bool sward_site_record_areas(SiteRecord *record, const Land *land, const sward_plants_desc *desc) {
    Memory memory = sward_arena_memory(record->arena);
    EACH_ENTITY (mask, &land->masks)
        if (refers_to(desc, SWARD_AREA_MASK, mask->id) &&
            (!sward_arena_retain(record->arena, mask->prototype) ||
             !PUSH(&memory, &record->land.masks,
                   (Entity){.prototype = mask->prototype, .id = mask->id})))
            return false;
    return !refers_to(desc, SWARD_AREA_FORESTS, 0) ||
           record_forests(record, &memory, &land->forests);
}

static bool record_crossings(SiteRecord *record, const Crossings *crossings, Rect bounds) {
    Crossings *copy = &record->land.crossings;
    float *const *from[] = DECK_COLUMNS(crossings);
    float **to[] = DECK_COLUMNS(copy);
    for (size_t i = 0; i < COUNT_OF(to) && crossings->table.count > 0; i++)
        if (!(*to[i] = sward_arena_allocate(record->arena, crossings->table.count, sizeof(float))))
            return false;
    for (size_t row = 0; row < crossings->table.count; row++) {
        if (!rects_overlap(aabb_rect(crossings->bvh.boxes.items[row]), bounds, 0))
            continue;
        for (size_t i = 0; i < COUNT_OF(to); i++)
            (*to[i])[copy->table.count] = (*from[i])[row];
        copy->table.count++;
    }
    return true;
}

/* Returns a box around a shelter, without its wake, and with room for rounding. */
static Aabb solid_shelter_bounds(const Shelter *shelter) {
    double cos = absd(shelter->axis_x), sin = absd(shelter->axis_z);
    sward_vec3 centre = {shelter->x, shelter->y, shelter->z};
    sward_vec3 half = {cos * shelter->half_x + sin * shelter->half_z, shelter->half_y,
                       sin * shelter->half_x + cos * shelter->half_z};
    return aabb_along(vec3_sub(centre, half), vec3_mul_add(centre, half, 1), 0.05);
}

static bool record_shelters(SiteRecord *record, Memory *memory, const Shelters *shelters,
                            Rect bounds) {
    for (size_t i = 0; i < shelters->active.count; i++) {
        const Shelter *shelter = &shelters->active.items[i];
        if (shelter_is_solid(&shelters->entities.items[shelter->entity]) &&
            rects_overlap(aabb_rect(solid_shelter_bounds(shelter)), bounds, 0) &&
            !PUSH(memory, &record->shelters.active, *shelter))
            return false;
    }
    return true;
}

static bool is_built_from(const Shape *shape, Geometry geometry) {
    return shape->type == SHAPE_HULL ? shape->hull == geometry.hull : shape->mesh == geometry.mesh;
}

size_t sward_site_record_find_geometry(const SiteRecord *record, const Shape *shape) {
    size_t index = 0;
    while (index < record->geometries.count &&
           !is_built_from(shape, record->geometries.items[index].built))
        index++;
    return index;
}

static bool record_geometry(SiteRecord *record, Memory *memory, const PlantingSite *site,
                            const Shape *shape) {
    if (sward_site_record_find_geometry(record, shape) < record->geometries.count)
        return true;
    size_t index = 0;
    while (!is_built_from(shape, site->built_geometries[index]))
        index++;
    const Entity *entity = &site->geometries->items[index];
    const sward_geometry_desc *source = entity_desc(entity);
    RecordedGeometry geometry = {site->built_geometries[index], .source = *source};
    return sward_arena_retain(record->arena, entity->prototype) &&
           sward_arena_retain(record->arena, geometry_block(geometry.built)) &&
           PUSH(memory, &record->geometries, geometry);
}

static bool record_occluders(SiteRecord *record, Memory *memory, const PlantingSite *site,
                             Rect bounds) {
    for (size_t i = 0; i < site->occluders->list.count; i++) {
        const Occluder *occluder = &site->occluders->list.items[i];
        if (!rects_overlap(aabb_rect(occluder->bounds), bounds, 0))
            continue;
        if (!PUSH(memory, &record->occluders.list, *occluder) ||
            (shape_has_block(&occluder->shape) &&
             !record_geometry(record, memory, site, &occluder->shape)))
            return false;
    }
    return true;
}

bool sward_site_record_obstacles(SiteRecord *record, const PlantingSite *site, Rect bounds) {
    Memory memory = sward_arena_memory(record->arena);
    return record_crossings(record, &site->land->crossings, bounds) &&
           (site->occluders->is_enabled ? record_occluders(record, &memory, site, bounds)
                                        : record_shelters(record, &memory, site->shelters, bounds));
}

static uint64_t geometry_hash(const sward_geometry_desc *source) {
    uint64_t hash = hash_bytes(0, source->points, source->point_count * 3 * sizeof(float));
    return hash_bytes(hash, source->triangles, source->triangle_count * 3 * sizeof(uint32_t));
}

bool sward_site_record_index(SiteRecord *record) {
    Memory memory = sward_arena_memory(record->arena);
    Land *land = &record->land;
    Shelters *shelters = &record->shelters;
    Occluders *occluders = &record->occluders;
    if (!sward_bvh_reserve(&land->forests.bvh, &memory, land->forests.list.count) ||
        !sward_bvh_reserve(&land->crossings.bvh, &memory, land->crossings.table.count) ||
        !sward_bvh_reserve(&shelters->bvh, &memory, shelters->active.count) ||
        !sward_bvh_reserve(&occluders->bvh, &memory, occluders->list.count))
        return false;
    sward_forests_update_bvh(&land->forests);
    sward_crossings_update_bvh(&land->crossings, land->terrain.bounds, 0,
                               land->crossings.table.count);
    for (size_t i = 0; i < shelters->active.count; i++)
        bvh_add(&shelters->bvh, solid_shelter_bounds(&shelters->active.items[i]));
    sward_bvh_build(&shelters->bvh);
    sward_occluders_update_bvh(occluders);
    occluders->is_enabled = has_occluders(occluders);
    for (size_t i = 0; i < record->geometries.count; i++)
        record->geometries.items[i].hash = geometry_hash(&record->geometries.items[i].source);
    return true;
}
