/* Reports the top-down outline of each active entity's shape or area of effect, for debug drawing.
 * An outline's `cone` is its angular width in degrees, so 360 is the whole shape. */
#include "bodies/geometry_surface.h"
#include "platform/float_env.h"
#include "world/world.h"

#include <sward/inspect.h>
#include <sward/views.h>

/* Fills in the shape of an entity's outline. Returns false if there is nothing to draw at `now`. */
typedef bool OutlineFunction(const Entity *entity, Clock now, sward_outline *outline);

static bool outline_zone(const Entity *entity, Clock now, sward_outline *outline) {
    const sward_zone_desc *desc = entity_desc(entity);
    outline->radius = desc->radius;
    outline->inner_radius = desc->type == SWARD_ZONE_VORTEX ? sward_vortex_core_radius(desc) : 0;
    return entity_active_at(entity, now);
}

static bool outline_shelter(const Entity *entity, Clock now, sward_outline *outline) {
    const sward_shelter_desc *desc = entity_desc(entity);
    if (desc->shape == SWARD_SHELTER_BOX)
        outline->size = (sward_vec2){desc->size.x, desc->size.z};
    else
        outline->radius = desc->radius;
    outline->direction = desc->yaw;
    return entity_active_at(entity, now);
}

static bool outline_bender(const Entity *entity, Clock now, sward_outline *outline) {
    outline->radius = ((const sward_bender_desc *)entity_desc(entity))->radius;
    return entity_active_at(entity, now);
}

static bool outline_cutter(const Entity *entity, Clock now, sward_outline *outline) {
    outline->radius = ((const sward_cutter_desc *)entity_desc(entity))->radius;
    return entity_active_at(entity, now);
}

static bool outline_view(const Entity *entity, Clock now, sward_outline *outline) {
    outline->radius = ((const sward_view_desc *)entity_desc(entity))->radius;
    return entity_active_at(entity, now);
}

/* An explosion is a disc until its blast wave passes the blast radius, and then the ring that the
 * wave covers. */
static bool outline_explosion(const Entity *entity, Clock now, sward_outline *outline) {
    BlastDimensions blast = sward_blast_dimensions(entity_desc(entity));
    double front = sward_blast_wavefront(entity, clock_time(now));
    outline->radius = clamp(front, blast.radius, maxd(blast.wave_radius, blast.radius));
    outline->inner_radius = front > blast.radius ? maxd(front - blast.wave_width, 0) : 0;
    bool has_wave = blast.wave_radius > blast.radius && outline->inner_radius < outline->radius;
    return entity_active_in_step(entity, now) && (front <= blast.radius || has_wave);
}

static bool outline_fire(const Entity *entity, Clock now, sward_outline *outline) {
    const sward_fire_desc *desc = entity_desc(entity);
    outline->radius = desc->radius;
    outline->cone = desc->cone;
    outline->direction = sward_entity_direction(entity, &desc->direction, clock_time(now));
    return sward_flame_is_visible(entity, now);
}

static bool outline_rain(const Entity *entity, Clock now, sward_outline *outline) {
    outline->radius = ((const sward_rain_desc *)entity_desc(entity))->radius;
    /* Rain without a radius falls everywhere. */
    if (outline->radius == SWARD_AUTO) {
        outline->radius = SWARD_NEVER;
        outline->centre = (sward_vec3){0};
    }
    return entity_active_at(entity, now);
}

/* Returns a shape's width along `direction`, and moves `centre` to the middle of that width. */
static double fit_along(const Shape *shape, Vec3f direction, sward_vec3 *centre) {
    double ahead = shape_support_distance(shape, direction),
           behind = shape_support_distance(shape, mul(direction, -1));
    *centre = vec3_mul_add(*centre, to_vec3d(direction), (ahead - behind) / 2);
    return ahead + behind;
}

/* Approximates a collision shape as seen from above. A sphere, a cylinder or an upright capsule
 * gives a circle. Any other shape gives a bounding rectangle, aligned with one of its more
 * horizontal axes. */
static sward_outline outline_of_shape(const Shape *shape, sward_vec3 centre) {
    sward_outline outline = {.centre = centre, .cone = 360};
    const Vec3f *axes = shape->axes.col;
    size_t up_axis = absf(axes[0].y) > maxf(absf(axes[1].y), absf(axes[2].y)) ? 0
                     : absf(axes[1].y) > absf(axes[2].y)                      ? 1
                                                                              : 2;
    if (shape->type == SHAPE_CYLINDER ||
        (is_round(shape) && (shape->half_extents.y == 0 || up_axis == 1))) {
        outline.radius = shape->radius + shape->half_extents.x;
        return outline;
    }
    Vec3f direction = axes[is_round(shape) ? 1 : (up_axis + 1) % 3];
    direction = normalize_or((Vec3f){direction.x, 0, direction.z}, (Vec3f){1, 0, 0});
    outline.size.x = fit_along(shape, direction, &outline.centre);
    outline.size.z = fit_along(shape, cross(direction, VEC3F_UP), &outline.centre);
    outline.direction = sward_yaw_from_direction((sward_vec2){direction.x, direction.z});
    return outline;
}

static sward_outline outline_of_body(const Body *body) {
    if (body->shape.type != SHAPE_MESH)
        return outline_of_shape(&body->shape, body->position);
    sward_vec3 centre;
    Shape box = sward_mesh_body_box(body, &centre);
    return outline_of_shape(&box, centre);
}

/* Widens the outline of a burning body to all that it can ignite. */
static sward_outline outline_of_body_fire(sward_outline outline, const Entity *body) {
    double reach = ((const sward_body_desc *)entity_desc(body))->fuel.spread_radius;
    outline.list = SWARD_LIST_BODY_FIRES;
    if (outline.radius > 0)
        outline.radius += reach;
    else
        outline.size = (sward_vec2){outline.size.x + 2 * reach, outline.size.z + 2 * reach};
    return outline;
}

static void outline_bodies_and_walkers(const sward_world *world, sward_outline_visitor *visit,
                                       void *context) {
    for (size_t row = 0; row < world->bodies.list.count; row++) {
        sward_outline outline = outline_of_body(&world->bodies.list.items[row]);
        outline.list = SWARD_LIST_BODIES;
        outline.id = world->bodies.rows.id[row];
        visit(context, &outline);
        if (body_fire(&world->bodies, row) != SWARD_BURNING)
            continue;
        outline = outline_of_body_fire(outline, &world->bodies.entities.items[row]);
        visit(context, &outline);
    }
    for (size_t row = 0; row < world->walkers.table.count; row++)
        visit(context, &(sward_outline){SWARD_LIST_WALKERS, world->walkers.id[row],
                                        walker_capsule(&world->walkers, row).centre,
                                        walker_desc(&world->walkers, row)->radius, .cone = 360});
}

void sward_world_outlines(const sward_world *world, sward_outline_visitor *visit, void *context) {
    DEFAULT_FLOAT_ENV;
    const struct {
        const EntityList *entities;
        sward_list list;
        OutlineFunction *outline;
    } types[] = {{&world->wildfire.rains.entities, SWARD_LIST_RAIN, outline_rain},
                 {&world->wind.zones.entities, SWARD_LIST_WIND_ZONES, outline_zone},
                 {&world->wind.shelters.entities, SWARD_LIST_SHELTERS, outline_shelter},
                 {&world->forces.benders.entities, SWARD_LIST_BENDERS, outline_bender},
                 {&world->cutters.entities, SWARD_LIST_CUTTERS, outline_cutter},
                 {&world->forces.explosions.entities, SWARD_LIST_EXPLOSIONS, outline_explosion},
                 {&world->wildfire.fires, SWARD_LIST_FIRES, outline_fire},
                 {&world->plants.tiles.views, SWARD_LIST_VIEWS, outline_view}};
    outline_bodies_and_walkers(world, visit, context);
    for (size_t type = 0; type < COUNT_OF(types); type++)
        EACH_ACTIVE (entity, types[type].entities) {
            sward_outline outline = {
                types[type].list, entity->id,
                land_entity_position(&world->land, entity, clock_time(world->clock)), .cone = 360};
            if (types[type].outline(entity, world->clock, &outline))
                visit(context, &outline);
        }
}

/* Passes triangles on to a host's visitor, after moving them into world space. */
typedef struct PosedVisitor {
    const Mat3 *axes;
    sward_vec3 origin;
    sward_triangle_visitor *visit;
    void *context;
} PosedVisitor;

static void visit_posed(void *context, const sward_vec3 *corners) {
    const PosedVisitor *posed = context;
    sward_vec3 moved[3];
    for (size_t i = 0; i < 3; i++)
        moved[i] = vec3_add(posed->origin, to_vec3d(to_world(posed->axes, to_vec3f(corners[i]))));
    posed->visit(posed->context, moved);
}

sward_status sward_body_triangles(const sward_world *world, sward_body_id id,
                                  sward_triangle_visitor *visit, void *context,
                                  sward_error *error) {
    DEFAULT_FLOAT_ENV;
    const Bodies *bodies = &world->bodies;
    size_t row;
    TRY(sward_entities_find(&bodies->entities, id.value, &row, error));
    const Body *body = &bodies->list.items[row];
    PosedVisitor posed = {&body->shape.axes, body_origin(body), visit, context};
    sward_shape_visit_triangles(&body->shape, visit_posed, &posed);
    return SWARD_OK;
}
