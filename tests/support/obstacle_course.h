/* A world with one of each thing that the recipe of a tiled entry records. */
#ifndef SWARD_TEST_OBSTACLE_COURSE_H
#define SWARD_TEST_OBSTACLE_COURSE_H

#include "support/geometries.h"
#include "support/worlds.h"

#define OBSTACLE_COURSE                                                                      \
    "{'version': 2, 'world': {'max': [40, 40], 'occlusion': %s}, "                           \
    "'terrain': {'hills': {'height': 2, 'wavelength': 40}}, "                                \
    "'rivers': [{'points': [[0, 30], [40, 32]], 'width': 4}], "                              \
    "'crossings': [{'position': [20, 31], 'width': 5}], "                                    \
    "'forests': [{'polygon': [[30, 2], [38, 2], [34, 12]], 'spacing': 5}], "                 \
    "'shelters': [{'shape': 'box', 'size': [5, 2, 3], 'yaw': 30, 'position': [6, 6], "       \
    "'solid': true}, {'shape': 'cylinder', 'radius': 2, 'height': 3, 'position': [14, 6], "  \
    "'solid': true}, {'shape': 'sphere', 'radius': 2, 'position': [22, 6], 'solid': true}, " \
    "{'shape': 'sphere', 'radius': 3, 'position': [30, 20]}], "                              \
    "'bodies': [{'shape': 'capsule', 'radius': 1, 'height': 4, 'position': [22, 16], 'mass': 0}]}"

static inline void add_rock(sward_world *world, sward_body_shape shape, double x, double z) {
    sward_geometry_desc geometry = pyramid(shape);
    sward_body_desc rock = sward_body_defaults();
    assert_ok(sward_geometry_add(world, &geometry, &rock.geometry, &last_error));
    rock.shape = shape;
    rock.mass = 0;
    rock.position = (sward_vec3){x, SWARD_ON_GROUND, z};
    assert_ok(sward_body_add(world, &rock, NULL, &last_error));
}

/* A mask of 4 by 3 cells that fades from `peak` in the west to nothing. */
static inline sward_mask_desc fading_mask(float cells[12], float peak) {
    for (int i = 0; i < 12; i++)
        cells[i] = i % 4 < 2 ? peak : i % 4 == 2 ? peak / 2 : 0;
    sward_mask_desc desc = sward_mask_defaults();
    desc.floats = cells;
    desc.float_count = 12;
    desc.columns = 4;
    return desc;
}

/* It has two rocks, which are geometries 0 and 1, and mask 0. `host` may be NULL. */
static inline sward_world *obstacle_course(const sward_host_desc *host, bool has_occlusion) {
    const char *occlusion = has_occlusion ? "true" : "false";
    sward_world *world = host ? make_world_with_host(host, OBSTACLE_COURSE, occlusion)
                              : make_world(OBSTACLE_COURSE, occlusion);
    add_rock(world, SWARD_BODY_HULL, 5, 15);
    add_rock(world, SWARD_BODY_MESH, 12, 15);
    float cells[12];
    sward_mask_desc mask = fading_mask(cells, 1);
    assert_ok(sward_mask_add(world, &mask, NULL, &last_error));
    return world;
}

/* A tiled `grid` under mask 0, which keeps out of the forests and off a path. */
static inline sward_plants_desc course_plants(void) {
    static const sward_species_weight mix[] = {{"grass_small", 3}, {"tree", 1}};
    static const sward_vec2 path[] = {{0, 22}, {40, 24}};
    static sward_area excluded[2] = {{.kind = SWARD_AREA_FORESTS}};
    excluded[1] = sward_line_area(path, 2, 1);
    sward_plants_desc desc = sward_plants_defaults();
    desc.mix = mix;
    desc.mix_count = 2;
    desc.grid = 0.5;
    desc.tile = 8;
    desc.area = sward_mask_area((sward_mask_id){0});
    desc.exclude = excluded;
    desc.exclude_count = 2;
    return desc;
}

#endif
