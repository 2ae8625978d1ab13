/* Bakes a plant into the pictures on its billboard's planes.
 *
 * If every plane showed the whole plant, their overlap would be too dense. So each shows only the
 * parts that are near it, as in a billboard cloud. A part is always on its nearest plane, and also
 * on those that are no more than a `reach` further away. Each plane's reach is chosen so that the
 * planes together cover as much as the plant does. */
#include "mesh/billboard_reach.h"

/* The fraction of a plane's width that middle_discount affects. */
#define MIDDLE_WIDTH 0.35

typedef struct Baker {
    const sward_mesh *plant;
    const BillboardPlane *planes;
    bool has_crown;
    float (*part_reaches)[BILLBOARD_PLANES]; /* the least reach that puts each part on each plane */
    RasterVertex *vertices;                  /* the plant's, as the current view sees them */
    Framebuffer surveys[BILLBOARD_PLANES];   /* see billboard_reach.h */
    Framebuffer from_above, picture;
} Baker;

static sward_range part_extent(const sward_mesh *plant, const sward_part *part, sward_vec2 axis) {
    sward_range extent = {DBL_MAX, -DBL_MAX};
    for (size_t i = part->first_index; i < part->first_index + part->index_count; i++) {
        double offset = offset_along(&plant->vertices[plant->indices[i]], axis);
        extent = (sward_range){mind(extent.min, offset), maxd(extent.max, offset)};
    }
    return extent;
}

/* A leaf is as far from a plane as its middle is. A stem is as far as its nearest point, so that a
 * trunk is on every plane. */
static double part_distance(const sward_mesh *plant, const sward_part *part,
                            const BillboardPlane *plane) {
    sward_range extent = part_extent(plant, part, plane->facing);
    return strcmp(part->kind, "leaf") == 0 ? absd(extent.min + extent.max) / 2
                                           : maxd(maxd(extent.min, -extent.max), 0);
}

/* The planes crowd together at the trunk, so few of a crown's leaves are near any of them there. A
 * plane's middle therefore takes leaves from further off: this factor scales the reach that they
 * need. */
static double middle_discount(const BillboardPlane *plane, double from_middle) {
    double fraction = from_middle / (MIDDLE_WIDTH * (plane->across.max - plane->across.min) / 2);
    return smoothstep(fraction);
}

static void find_part_reaches(Baker *baker, size_t index) {
    const sward_part *part = &baker->plant->parts[index];
    float *reaches = baker->part_reaches[index];
    /* A flower stays whole. */
    if (strcmp(part->kind, "petal") == 0) {
        memcpy(reaches, baker->part_reaches[part->parent], sizeof *baker->part_reaches);
        return;
    }
    double distances[BILLBOARD_PLANES], nearest = DBL_MAX, second = DBL_MAX;
    for (size_t i = 0; i < BILLBOARD_PLANES; i++) {
        distances[i] = part_distance(baker->plant, part, &baker->planes[i]);
        second = mind(second, maxd(distances[i], nearest));
        nearest = mind(nearest, distances[i]);
    }
    /* A head is on two planes, since it would be missed when one is seen edge-on. */
    double allowed = strcmp(part->kind, "head") == 0 ? second : nearest;
    bool is_crown_leaf = baker->has_crown && strcmp(part->kind, "leaf") == 0;
    for (size_t i = 0; i < BILLBOARD_PLANES; i++) {
        double from_middle = distances[(i + BILLBOARD_PLANES / 2) % BILLBOARD_PLANES];
        reaches[i] =
            to_float((distances[i] - allowed) *
                     (is_crown_leaf ? middle_discount(&baker->planes[i], from_middle) : 1));
    }
}

/* Puts each stem on every plane that shows what it carries. */
static void connect_parts(Baker *baker) {
    for (size_t index = baker->plant->part_count; index-- > 0;) {
        int32_t parent = baker->plant->parts[index].parent;
        for (size_t i = 0; parent >= 0 && i < BILLBOARD_PLANES; i++)
            baker->part_reaches[parent][i] =
                (float)mind(baker->part_reaches[parent][i], baker->part_reaches[index][i]);
    }
}

static void view_from_side(Baker *baker, const BillboardPlane *plane) {
    for (size_t i = 0; i < baker->plant->vertex_count; i++) {
        const sward_vertex *vertex = &baker->plant->vertices[i];
        baker->vertices[i].x = fraction_of_range(plane->across, offset_along(vertex, plane->right));
        baker->vertices[i].y = fraction_of_range(plane->upward, vertex->position[1]);
        baker->vertices[i].depth = -offset_along(vertex, plane->facing);
    }
}

/* Depths are fractions of the plant's height, down from its top. */
static void view_from_above(Baker *baker) {
    const BillboardPlane *first = &baker->planes[0],
                         *crossing = &baker->planes[BILLBOARD_PLANES / 2];
    for (size_t i = 0; i < baker->plant->vertex_count; i++) {
        const sward_vertex *vertex = &baker->plant->vertices[i];
        baker->vertices[i] = (RasterVertex){
            fraction_of_range(first->across, offset_along(vertex, first->right)),
            fraction_of_range(crossing->across, offset_along(vertex, crossing->right)),
            1 - fraction_of_range(first->upward, vertex->position[1]), .u = vertex->uv[0],
            .v = vertex->uv[1]};
    }
}

/* Draws a part in the current view. A `depth` that is not NULL replaces that of its vertices. */
static void draw_part(const Baker *baker, size_t index, const float *depth, Framebuffer *buffer) {
    const sward_mesh *plant = baker->plant;
    const sward_part *part = &plant->parts[index];
    size_t section = 0;
    while (section + 1 < plant->section_count &&
           plant->sections[section + 1].first_index <= part->first_index)
        section++;
    const sward_section_texture *texture = sward_mesh_texture(plant, section);
    for (size_t i = part->first_index; i < part->first_index + part->index_count; i += 3) {
        RasterVertex corners[3];
        for (size_t k = 0; k < 3; k++) {
            corners[k] = baker->vertices[plant->indices[i + k]];
            corners[k].depth = depth ? *depth : corners[k].depth;
        }
        sward_framebuffer_draw(buffer, corners, texture);
    }
}

static double linear_to_srgb(double linear) {
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * sward_power(linear, 1 / 2.4) - 0.055;
}

/* Returns the light from the sky at a vertex, in the view from above, as a factor in sRGB.
 * Flat planes cannot shade one leaf from another, so this is baked in. */
static double skylight(const Baker *baker, size_t index) {
    const RasterVertex *vertex = &baker->vertices[index];
    size_t column = (size_t)clamp(vertex->x * SURVEY_SIZE, 0, SURVEY_SIZE - 1),
           row = (size_t)clamp(vertex->y * SURVEY_SIZE, 0, SURVEY_SIZE - 1);
    double buried = vertex->depth - baker->from_above.depths[row * SURVEY_SIZE + column];
    /* Leaves that face different ways stand out from each other. */
    sward_vec3 normal = vec3_from_floats(baker->plant->vertices[index].normal);
    double facing = absd(vec3_dot(normal, (sward_vec3){0.6, 0.64, 0.48}));
    return lerp(1, 0.72, smoothstep(buried / 0.05)) * lerp(0.74, 1.16, facing);
}

static void color_vertices(Baker *baker) {
    const sward_mesh *plant = baker->plant;
    view_from_above(baker);
    for (size_t i = 0; i < plant->part_count; i++)
        draw_part(baker, i, NULL, &baker->from_above);

    double srgb[UINT8_MAX + 1];
    for (size_t i = 0; i < COUNT_OF(srgb); i++)
        srgb[i] = linear_to_srgb((double)i / UINT8_MAX);
    for (const sward_section *s = plant->sections; s < plant->sections + plant->section_count;
         s++) {
        Color color = {linear_to_srgb(s->color[0]), linear_to_srgb(s->color[1]),
                       linear_to_srgb(s->color[2])};
        for (size_t i = s->first_vertex; i < s->first_vertex + s->vertex_count; i++) {
            const uint8_t *shade = plant->vertices[i].shade;
            baker->vertices[i].color =
                color_scale((Color){color.red * srgb[shade[0]], color.green * srgb[shade[1]],
                                    color.blue * srgb[shade[2]]},
                            skylight(baker, i));
        }
    }
}

static void survey_plant(Baker *baker) {
    size_t count = baker->plant->part_count;
    for (size_t i = 0; i < count; i++)
        find_part_reaches(baker, i);
    connect_parts(baker);
    for (size_t plane = 0; plane < BILLBOARD_PLANES; plane++) {
        view_from_side(baker, &baker->planes[plane]);
        for (size_t i = 0; i < count; i++)
            draw_part(baker, i, &baker->part_reaches[i][plane], &baker->surveys[plane]);
    }
}

static void bake_picture(Baker *baker, size_t plane, double reach) {
    view_from_side(baker, &baker->planes[plane]);
    sward_framebuffer_clear(&baker->picture);
    for (size_t i = 0; i < baker->plant->part_count; i++)
        if (baker->part_reaches[i][plane] <= reach)
            draw_part(baker, i, NULL, &baker->picture);
    sward_framebuffer_resolve(&baker->picture, baker->planes[plane].picture);
}

bool sward_billboard_bake(const sward_mesh *plant, bool has_crown,
                          const BillboardPlane planes[BILLBOARD_PLANES], Memory *memory) {
    Arena arena = {.memory = memory};
    Baker baker = {.plant = plant, .planes = planes, .has_crown = has_crown};
    baker.part_reaches =
        sward_arena_allocate(&arena, plant->part_count, sizeof *baker.part_reaches);
    baker.vertices = sward_arena_allocate(&arena, plant->vertex_count, sizeof *baker.vertices);
    int32_t samples = SUPERSAMPLING * planes[0].picture.width;
    bool ok = baker.part_reaches && baker.vertices &&
              sward_framebuffer_create(&baker.picture, samples, samples, &arena) &&
              sward_framebuffer_create(&baker.from_above, SURVEY_SIZE, SURVEY_SIZE, &arena);
    for (size_t i = 0; i < BILLBOARD_PLANES; i++)
        ok = ok && sward_framebuffer_create(&baker.surveys[i], SURVEY_SIZE, SURVEY_SIZE, &arena);
    if (ok) {
        color_vertices(&baker);
        survey_plant(&baker);
        double reaches[BILLBOARD_PLANES];
        sward_choose_reaches(planes, baker.surveys, reaches);
        for (size_t i = 0; i < BILLBOARD_PLANES; i++)
            bake_picture(&baker, i, reaches[i]);
    }
    sward_arena_release(&arena);
    return ok;
}
