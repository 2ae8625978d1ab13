/* Bakes a plant into pictures on four upright planes that cross at its root.
 *
 * If every plane showed the whole plant, their overlap would be too dense. So each shows only the
 * parts that are near it, as in a billboard cloud. A part is always on its nearest plane, and also
 * on those that are no more than a `reach` further away. The reach is chosen so that the planes
 * together cover as much as the plant does. */
#include "mesh/billboard.h"

#include "math/vec2.h"
#include "mesh/rasteriser.h"

#define PLANES 4      /* the texture holds their pictures two by two */
#define PLANE_BANDS 3 /* the quads of a plane, from bottom to top, so that it can bend */
#define GUTTER 2      /* the transparent texels round each picture */
#define SURVEY_SIZE 128

/* Back faces are this fraction of the plant's height behind front faces. A renderer that does not
 * cull then still shows the right ones. */
#define FACE_GAP 4e-4

typedef struct Plane {
    sward_vec2 right, facing; /* its horizontal axes */
    sward_range across;       /* the plant's extent along `right` */
    /* A coarse picture of the whole plant, whose depth is the least reach that covers a sample. */
    Raster survey;
} Plane;

typedef struct Baker {
    const sward_mesh *plant;
    sward_range upward; /* the plant's extent along +Y */
    Plane planes[PLANES];
    double srgb_of_shade[256];
    float (*part_reaches)[PLANES]; /* the least reach that puts each part on each plane */
} Baker;

static double offset_along(const sward_vertex *vertex, sward_vec2 axis) {
    return vertex->position[0] * axis.x + vertex->position[2] * axis.z;
}

static double fraction_of_range(sward_range range, double value) {
    return (value - range.min) / (range.max - range.min);
}

/* Gives a flat plant some extent. */
static sward_range widen_to(sward_range range, double least) {
    return (sward_range){mind(range.min, range.max - least), range.max};
}

static Plane plane_through(const sward_mesh *plant, size_t index) {
    sward_vec2 right = sward_direction_from_yaw(180.0 * (double)index / PLANES);
    sward_range across = {DBL_MAX, -DBL_MAX};
    for (size_t i = 0; i < plant->vertex_count; i++) {
        double offset = offset_along(&plant->vertices[i], right);
        across = (sward_range){mind(across.min, offset), maxd(across.max, offset)};
    }
    return (Plane){right, {-right.z, right.x}, .across = widen_to(across, plant->height / 100)};
}

/* A leaf is as far from a plane as its middle is. A stem is as far as its nearest point, so that a
 * trunk is on every plane. */
static double part_distance(const sward_mesh *plant, const sward_part *part, const Plane *plane) {
    double low = DBL_MAX, high = -DBL_MAX;
    for (size_t i = part->first_index; i < part->first_index + part->index_count; i++) {
        double offset = offset_along(&plant->vertices[plant->indices[i]], plane->facing);
        low = mind(low, offset);
        high = maxd(high, offset);
    }
    return strcmp(part->kind, "leaf") == 0 ? absd(low + high) / 2 : maxd(maxd(low, -high), 0);
}

static void find_part_reaches(Baker *baker, size_t index) {
    const sward_part *part = &baker->plant->parts[index];
    float *reaches = baker->part_reaches[index];
    /* A flower stays whole. */
    if (strcmp(part->kind, "petal") == 0) {
        memcpy(reaches, baker->part_reaches[part->parent], sizeof *baker->part_reaches);
        return;
    }
    double distances[PLANES], nearest = DBL_MAX;
    for (size_t i = 0; i < PLANES; i++) {
        distances[i] = part_distance(baker->plant, part, &baker->planes[i]);
        nearest = mind(nearest, distances[i]);
    }
    for (size_t i = 0; i < PLANES; i++)
        reaches[i] = to_float(distances[i] - nearest);
}

static double linear_to_srgb(double linear) {
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * sward_power(linear, 1 / 2.4) - 0.055;
}

static RasterVertex project_vertex(const Baker *baker, const Plane *plane,
                                   const sward_vertex *vertex, Color color) {
    /* A little of the sky's light is baked in, which sets each leaf off from its neighbours. */
    double light = 0.92 + 0.16 * absd(vertex->normal[1]);
    const double *srgb = baker->srgb_of_shade;
    return (RasterVertex){fraction_of_range(plane->across, offset_along(vertex, plane->right)),
                          fraction_of_range(baker->upward, vertex->position[1]),
                          -offset_along(vertex, plane->facing),
                          vertex->uv[0],
                          vertex->uv[1],
                          {light * color.red * srgb[vertex->shade[0]],
                           light * color.green * srgb[vertex->shade[1]],
                           light * color.blue * srgb[vertex->shade[2]]}};
}

/* Draws the parts that `reach` puts on a plane. In the plane's survey, a part's depth is its own
 * reach. */
static void draw_parts(const Baker *baker, size_t plane_index, double reach, Raster *raster) {
    const sward_mesh *plant = baker->plant;
    const Plane *plane = &baker->planes[plane_index];
    for (size_t s = 0; s < plant->section_count; s++) {
        const sward_section *section = &plant->sections[s];
        const sward_section_texture *texture = sward_mesh_texture(plant, s);
        Color color = {linear_to_srgb(section->color[0]), linear_to_srgb(section->color[1]),
                       linear_to_srgb(section->color[2])};
        for (size_t p = 0; p < plant->part_count; p++) {
            const sward_part *part = &plant->parts[p];
            double part_reach = baker->part_reaches[p][plane_index];
            if (part_reach > reach || strcmp(part->kind, section->name) != 0)
                continue;
            for (size_t i = part->first_index; i < part->first_index + part->index_count; i += 3) {
                RasterVertex corners[3];
                for (size_t k = 0; k < 3; k++) {
                    corners[k] = project_vertex(baker, plane,
                                                &plant->vertices[plant->indices[i + k]], color);
                    if (raster == &plane->survey)
                        corners[k].depth = part_reach;
                }
                sward_raster_draw(raster, corners, texture);
            }
        }
    }
}

/* Returns the area that the plant covers, as a mean over the views that face each plane. Areas are
 * in metres across times rows of a survey. */
static double plant_coverage(const Baker *baker) {
    double area = 0;
    for (const Plane *plane = baker->planes; plane < baker->planes + PLANES; plane++)
        for (size_t i = 0; i < (size_t)SURVEY_SIZE * SURVEY_SIZE; i++)
            if (plane->survey.depths[i] != UNCOVERED)
                area += (plane->across.max - plane->across.min) / SURVEY_SIZE;
    return area / PLANES;
}

/* Returns the area that the planes cover at a reach, for a viewer whose right is at that yaw. */
static double billboard_coverage(const Baker *baker, double reach, double yaw) {
    double slants[PLANES];
    sward_range view = {DBL_MAX, -DBL_MAX};
    for (size_t i = 0; i < PLANES; i++) {
        const Plane *plane = &baker->planes[i];
        slants[i] = vec2_dot(plane->right, sward_direction_from_yaw(yaw));
        double from = slants[i] * plane->across.min, to = slants[i] * plane->across.max;
        view = (sward_range){mind(view.min, mind(from, to)), maxd(view.max, maxd(from, to))};
    }
    size_t covered = 0;
    for (size_t x = 0; x < SURVEY_SIZE; x++) {
        bool is_covered[SURVEY_SIZE] = {false};
        double offset = lerp(view.min, view.max, ((double)x + 0.5) / SURVEY_SIZE);
        for (size_t i = 0; i < PLANES; i++) {
            const Plane *plane = &baker->planes[i];
            double column = SURVEY_SIZE * fraction_of_range(plane->across, offset / slants[i]);
            for (size_t y = 0; column >= 0 && column < SURVEY_SIZE && y < SURVEY_SIZE; y++)
                is_covered[y] |= plane->survey.depths[y * SURVEY_SIZE + (size_t)column] <= reach;
        }
        for (size_t y = 0; y < SURVEY_SIZE; y++)
            covered += is_covered[y];
    }
    return (double)covered * (view.max - view.min) / SURVEY_SIZE;
}

/* Finds, by bisection, the reach at which the planes cover as much as the plant. */
static double choose_reach(const Baker *baker) {
    sward_range reach = {0, 0};
    for (const Plane *plane = baker->planes; plane < baker->planes + PLANES; plane++)
        reach.max = maxd(reach.max, maxd(plane->across.max, -plane->across.min));
    double target = plant_coverage(baker);
    for (int step = 0; step < 8; step++) {
        double middle = (reach.min + reach.max) / 2, area = 0;
        /* Each view is a quarter of the way from one plane to the next, so none is edge-on. */
        for (size_t view = 0; view < PLANES; view++)
            area += billboard_coverage(baker, middle, 180 * ((double)view + 0.25) / PLANES);
        *(area / PLANES < target ? &reach.min : &reach.max) = middle;
    }
    return (reach.min + reach.max) / 2;
}

/* Adds one face of a plane. `side` is 1 for the front, and -1 for the back. The normals point up
 * and away from the middle, as those of a round crown do. */
static void add_plane_face(Mesh *mesh, const Baker *baker, size_t index, double side,
                           int32_t size) {
    const Plane *plane = &baker->planes[index];
    uint32_t first = (uint32_t)mesh->vertices.count;
    double gutter = (double)GUTTER / size;
    for (uint32_t corner = 0; corner < 2 * (PLANE_BANDS + 1); corner++) {
        uint32_t band = corner / 2, column = (uint32_t)index % 2, row = (uint32_t)index / 2;
        double x = corner % 2, y = (double)band / PLANE_BANDS;
        sward_vec2 position =
            vec2_mul_add(vec2_scale(plane->facing, side * FACE_GAP / 2 * baker->plant->height),
                         plane->right, lerp(plane->across.min, plane->across.max, x));
        sward_vec2 outward =
            vec2_mul_add(vec2_scale(plane->facing, 0.45 * side), plane->right, x - 0.5);
        sward_vertex *vertex = &mesh->vertices.items[mesh->vertices.count++];
        *vertex = (sward_vertex){.uv = {(float)((column + lerp(gutter, 1 - gutter, x)) / 2),
                                        (float)((row + lerp(gutter, 1 - gutter, y)) / 2)},
                                 .shade = {255, 255, 255, 255}};
        vec3_to_floats(
            (sward_vec3){position.x, lerp(baker->upward.min, baker->upward.max, y), position.z},
            vertex->position);
        vec3_to_floats(vec3_normalize((sward_vec3){outward.x, lerp(0.5, 1, y), outward.z}),
                       vertex->normal);
    }
    static const uint32_t quad[] = {0, 1, 3, 0, 3, 2};
    for (uint32_t band = 0; band < PLANE_BANDS; band++)
        for (size_t i = 0; i < 6; i++)
            mesh->indices.items[mesh->indices.count++] =
                first + 2 * band + quad[side > 0 ? i : 5 - i];
}

static bool add_planes(Mesh *mesh, const Baker *baker, int32_t size) {
    size_t faces = (size_t)2 * PLANES;
    if (!sward_mesh_reserve(mesh, faces * 2 * (PLANE_BANDS + 1), faces * 6 * PLANE_BANDS))
        return false;
    sward_mesh_begin_section(mesh, "billboard", (const double[]){1, 1, 1}, 0.9);
    for (size_t face = 0; face < faces; face++)
        add_plane_face(mesh, baker, face / 2, face % 2 ? -1 : 1, size);
    sward_mesh_end_section(mesh);
    sward_mesh_finish(mesh);
    mesh->view.height = baker->plant->height;
    return true;
}

static bool survey_plant(Baker *baker, Memory *memory) {
    baker->part_reaches =
        sward_allocate(memory, baker->plant->part_count, sizeof *baker->part_reaches);
    if (!baker->part_reaches)
        return false;
    for (size_t i = 0; i < baker->plant->part_count; i++)
        find_part_reaches(baker, i);
    for (size_t i = 0; i < PLANES; i++) {
        if (!sward_raster_create(&baker->planes[i].survey, SURVEY_SIZE, SURVEY_SIZE, memory))
            return false;
        draw_parts(baker, i, DBL_MAX, &baker->planes[i].survey);
    }
    return true;
}

static bool bake_pictures(Mesh *mesh, const Baker *baker, int32_t size) {
    Canvas canvas = sward_mesh_add_texture(mesh, 0, 2 * size, 2 * size, TEXTURE_CUTOUT);
    int32_t samples = SUPERSAMPLING * (size - 2 * GUTTER);
    Raster raster;
    bool ok = sward_raster_create(&raster, samples, samples, &mesh->memory) && canvas.texels;
    double reach = choose_reach(baker);
    for (int32_t i = 0; ok && i < PLANES; i++) {
        sward_raster_clear(&raster);
        draw_parts(baker, (size_t)i, reach, &raster);
        sward_raster_resolve(&raster, canvas, i % 2 * size + GUTTER, i / 2 * size + GUTTER);
    }
    sward_raster_release(&raster, &mesh->memory);
    return ok && sward_canvas_bleed(canvas, &mesh->memory);
}

Mesh *sward_billboard_create(const Mesh *plant, int32_t size) {
    Mesh *mesh = sward_mesh_new(&plant->memory.host);
    if (!mesh)
        return NULL;
    const sward_mesh *view = &plant->view;
    Baker baker = {
        view, .upward = widen_to((sward_range){view->min[1], view->max[1]}, view->height / 100)};
    for (size_t i = 0; i < PLANES; i++)
        baker.planes[i] = plane_through(view, i);
    for (size_t i = 0; i < COUNT_OF(baker.srgb_of_shade); i++)
        baker.srgb_of_shade[i] = linear_to_srgb((double)i / 255);

    bool ok = add_planes(mesh, &baker, size) && survey_plant(&baker, &mesh->memory) &&
              bake_pictures(mesh, &baker, size);
    for (size_t i = 0; i < PLANES; i++)
        sward_raster_release(&baker.planes[i].survey, &mesh->memory);
    sward_release(&mesh->memory, baker.part_reaches);
    if (ok)
        return mesh;
    sward_mesh_destroy(&mesh->view);
    return NULL;
}
