/* A shape against the heightfield. Sample points on the shape give candidate contacts, each with
 * its own normal. The candidates are then clustered by normal into one manifold for each slope.
 * Points are relative to the shape's centre, in the world frame. */
#include "collision/collide_terrain.h"

#include "collision/sphere_terrain.h"

/* The largest number of pieces into which an edge or a capsule's segment is divided. */
#define MAX_EDGE_SAMPLES 6

/* A shape tests about this many rows and columns of heightfield vertices at most. */
#define MAX_GRID_LINES 12

/* Candidates whose normals are within about 10 degrees go into one manifold. */
#define SAME_SLOPE_COS 0.985f

/* Normals this close, about a quarter of a degree, are taken to be those of one plane. */
#define SAME_PLANE_COS 0.99999f

typedef struct ContactCollector {
    const Terrain *terrain;
    sward_vec3 centre;
    Vec3f translation;
    float margin;
    size_t count;
    ManifoldPoint points[MAX_CANDIDATES];
    Vec3f normals[MAX_CANDIDATES];
} ContactCollector;

/* Records a candidate, unless it is too far away to touch in this tick. When the collector is full,
 * the new candidate replaces the one with the largest separation. */
ALWAYS_INLINE void add_candidate(ContactCollector *collector, Vec3f point, Vec3f normal,
                                 float separation) {
    if (separation > collector->margin + maxf(-dot(collector->translation, normal), 0))
        return;
    size_t slot = collector->count;
    if (slot == MAX_CANDIDATES)
        for (size_t i = slot = 0; i < MAX_CANDIDATES; i++)
            slot = collector->points[i].separation > collector->points[slot].separation ? i : slot;
    else
        collector->count++;
    collector->points[slot] = (ManifoldPoint){point, separation};
    collector->normals[slot] = normal;
}

ALWAYS_INLINE Vec3f ground_normal(TerrainSample ground) {
    return to_vec3f(vec3_normalize((sward_vec3){-ground.gradient.x, 1, -ground.gradient.z}));
}

static TerrainSample ground_under(const ContactCollector *collector, Vec3f point) {
    return terrain_sample(collector->terrain,
                          vec3_xz(vec3_add(collector->centre, to_vec3d(point))));
}

/* Returns the distance of a point above the plane of the triangle under it. */
ALWAYS_INLINE SurfaceDistance distance_to_plane(const ContactCollector *collector, Vec3f point) {
    TerrainSample ground = ground_under(collector, point);
    Vec3f normal = ground_normal(ground);
    return (SurfaceDistance){normal,
                             (point.y - (float)(ground.height - collector->centre.y)) * normal.y};
}

static void collect_point_contact(ContactCollector *collector, Vec3f point) {
    SurfaceDistance distance = distance_to_plane(collector, point);
    add_candidate(collector, point, distance.normal, distance.separation);
}

/* Tests a sphere against the triangles near it. The plane under its centre is enough if the ground
 * is flat, or if the centre has gone under. A motion longer than the radius is left to
 * collect_swept_contact. */
ALWAYS_INLINE void collect_sphere_contacts(ContactCollector *collector, Vec3f centre,
                                           float radius) {
    SurfaceDistance nearest[MAX_NEAREST_POINTS];
    nearest[0] = distance_to_plane(collector, centre);
    size_t count = 1;
    if (collector->terrain->heights && nearest[0].separation > 0.01f * radius) {
        float reach = radius + collector->margin, travel = norm(collector->translation);
        count = sward_terrain_nearest_points(collector->terrain,
                                             vec3_add(collector->centre, to_vec3d(centre)),
                                             reach + minf(travel, radius), reach + travel, nearest);
    }
    for (size_t i = 0; i < count; i++)
        add_candidate(collector, mul_add(centre, nearest[i].normal, -radius), nearest[i].normal,
                      nearest[i].separation - radius);
}

/* Returns the number of pieces into which an edge is divided, about two for each terrain cell. */
static size_t segment_count(const Terrain *terrain, float length) {
    return terrain->heights
               ? (size_t)mind(1 + 2 * length / mind(terrain->cell_size.x, terrain->cell_size.z),
                              MAX_EDGE_SAMPLES)
               : 1;
}

/* Tests a row of spheres along the core of a round shape, which is divided into `segments`
 * pieces. */
static void collect_round_contacts(ContactCollector *collector, const Shape *shape,
                                   size_t segments) {
    for (size_t i = 0; i <= segments; i++) {
        float t = segments ? 2 * (float)i / (float)segments - 1 : 0;
        collect_sphere_contacts(collector, mul(shape->axes.col[1], shape->half_extents.y * t),
                                shape->radius);
    }
}

/* Tests a box's corners, and points along its edges, against the ground under them. */
static void collect_box_edge_contacts(ContactCollector *collector, const Shape *box) {
    for (size_t corner = 0; corner < 8; corner++) {
        Vec3f from = shape_corner(box, corner);
        if (!collector->terrain->heights) {
            add_candidate(collector, from, VEC3F_UP, (float)(collector->centre.y + from.y));
            continue;
        }
        collect_point_contact(collector, from);
        for (size_t axis = 0; axis < 3; axis++) {
            float length = 2 * vec3f_get(box->half_extents, axis);
            size_t segments = corner >> axis & 1 ? 1 : segment_count(collector->terrain, length);
            for (size_t i = 1; i < segments; i++) {
                Vec3f point =
                    mul_add(from, box->axes.col[axis], length * (float)i / (float)segments);
                collect_point_contact(collector, point);
            }
        }
    }
}

/* Tests a hull's vertices against the ground under them, and points along its longer edges. */
static void collect_hull_edge_contacts(ContactCollector *collector, const Shape *hull) {
    const Polyhedron *polyhedron = &hull->hull->polyhedron;
    Vec3f vertices[MAX_POLYHEDRON_VERTICES];
    for (size_t i = 0; i < polyhedron->vertex_count; i++) {
        vertices[i] = to_world(&hull->axes, polyhedron_vertex(polyhedron, i));
        if (collector->terrain->heights)
            collect_point_contact(collector, vertices[i]);
        else
            add_candidate(collector, vertices[i], VEC3F_UP,
                          (float)(collector->centre.y + vertices[i].y));
    }
    if (segment_count(collector->terrain, 2 * hull->hull->outer_radius) == 1)
        return;
    for (size_t i = 0; i < polyhedron->edge_count; i++) {
        Vec3f from = vertices[polyhedron->edges[i].from],
              edge = sub(vertices[polyhedron->edges[i].to], from);
        size_t segments = segment_count(collector->terrain, norm(edge));
        for (size_t k = 1; k < segments; k++)
            collect_point_contact(collector, mul_add(from, edge, (float)k / (float)segments));
    }
}

/* Limits a slope to the range between the slopes of the ground on the two sides of a vertex.
 * `height` points at the vertex's height, which is number `index` of `count` along this axis, and
 * `stride` leads to the next. The ground is level beyond the last vertex. */
static double clamp_slope(double slope, const float *height, size_t index, size_t count,
                          size_t stride, double inv_cell_size) {
    double before = index > 0 ? (*height - *(height - stride)) * inv_cell_size : 0,
           after = index + 1 < count ? (height[stride] - *height) * inv_cell_size : 0;
    return clamp(slope, mind(before, after), maxd(before, after));
}

/* Returns a normal that the ground has at a vertex, as near to `wanted` as it can be. A peak has
 * many, but a vertex of a plane has only the plane's, so nothing catches on it. */
static Vec3f vertex_normal(const Terrain *terrain, size_t column, size_t row, Vec3f wanted) {
    const float *height = &terrain->heights[row * terrain->columns + column];
    double rise = maxd(wanted.y, 1e-3);
    sward_vec2 gradient = {clamp_slope(-wanted.x / rise, height, column, terrain->columns, 1,
                                       terrain->inv_cell_size.x),
                           clamp_slope(-wanted.z / rise, height, row, terrain->rows,
                                       terrain->columns, terrain->inv_cell_size.z)};
    return ground_normal((TerrainSample){.gradient = gradient});
}

/* Finds the face of a box that looks down on `point`, where `local_normal` is the ground's normal
 * in the box's frame. Returns false if the point is not under that face. The result's normal points
 * into the box. */
static bool find_box_face(const Shape *box, Vec3f local_normal, Vec3f point,
                          SurfaceDistance *face) {
    size_t axis = vec3f_major_axis(local_normal);
    Vec3f up = mul(box->axes.col[axis], vec3f_get(local_normal, axis) < 0 ? -1 : 1),
          local = to_local(&box->axes, point);
    bool is_under = true;
    for (size_t i = 0; i < 3; i++)
        is_under &= i == axis || absf(vec3f_get(local, i)) < vec3f_get(box->half_extents, i);
    *face = (SurfaceDistance){up, -dot(point, up) - vec3f_get(box->half_extents, axis)};
    return is_under && face->separation > -vec3f_get(box->half_extents, axis);
}

/* Does the same for a hull. Its face is the one by which a line from the point, along the ground's
 * normal, enters it. */
static bool find_hull_face(const Shape *hull, Vec3f local_normal, Vec3f point,
                           SurfaceDistance *face) {
    const Polyhedron *polyhedron = &hull->hull->polyhedron;
    Vec3f local = to_local(&hull->axes, point);
    float enter = -FLT_MAX, leave = FLT_MAX;
    for (size_t i = 0; i < polyhedron->face_count && enter < leave; i++) {
        FacePlane plane = polyhedron_plane(polyhedron, i);
        float distance = dot(local, plane.normal) - plane.offset,
              rate = dot(local_normal, plane.normal);
        if (rate > -1e-6f)
            leave = minf(leave, -distance / maxf(rate, 1e-6f));
        else if (-distance / rate > enter) {
            enter = -distance / rate;
            *face = (SurfaceDistance){to_world(&hull->axes, mul(plane.normal, -1)), distance};
        }
    }
    return enter < leave && enter + leave > 0;
}

/* Tests the heightfield's vertices against the faces of a box or a hull that look at the ground.
 * This finds peaks that lie between its edges. */
static void collect_vertex_contacts(ContactCollector *collector, const Shape *shape) {
    const Terrain *terrain = collector->terrain;
    Vec3f local_normal = to_local(&shape->axes, ground_normal(ground_under(collector, VEC3F_ZERO)));
    Vec3f half = shape_aabb_extents(shape);
    sward_vec2 extents = {half.x, half.z};
    sward_vec2 min = terrain_grid_coords(terrain, vec2_sub(vec3_xz(collector->centre), extents));
    sward_vec2 max =
        terrain_grid_coords(terrain, vec2_mul_add(vec3_xz(collector->centre), extents, 1));
    size_t stride = 1 + (size_t)mind(maxd(max.x - min.x, max.z - min.z) / MAX_GRID_LINES, 1e6);

    for (size_t row = (size_t)clamp(min.z + 1, 0, 1e9); row < terrain->rows && (double)row <= max.z;
         row += stride)
        for (size_t column = (size_t)clamp(min.x + 1, 0, 1e9);
             column < terrain->columns && (double)column <= max.x; column += stride) {
            sward_vec2 node = terrain_vertex(terrain, column, row);
            Vec3f point = to_vec3f(vec3_sub(
                (sward_vec3){node.x, terrain->heights[row * terrain->columns + column], node.z},
                collector->centre));
            SurfaceDistance face = {VEC3F_UP, 0};
            if (!(shape->type == SHAPE_HULL ? find_hull_face : find_box_face)(shape, local_normal,
                                                                              point, &face))
                continue;
            Vec3f normal = vertex_normal(terrain, column, row, face.normal);
            add_candidate(collector, mul_add(point, face.normal, face.separation), normal,
                          face.separation * dot(face.normal, normal));
        }
}

/* Keeps a fast shape from tunnelling through a hill. If the path of its centre hits the terrain in
 * this tick, the plane there gives a speculative contact. */
static void collect_swept_contact(ContactCollector *collector, const Shape *shape) {
    sward_vec3 to = vec3_add(collector->centre, to_vec3d(collector->translation));
    double t = sward_terrain_raycast(collector->terrain, collector->centre, to, 0);
    if (t == 0 || t > 1)
        return;
    Vec3f hit = mul(collector->translation, (float)t),
          normal = ground_normal(ground_under(collector, hit));
    float extent = shape_support_distance(shape, mul(normal, -1));
    add_candidate(collector, mul(normal, -extent), normal, maxf(-dot(hit, normal) - extent, 0));
}

/* Moves the deepest candidate, and all whose normal is within `min_cos` of its, into a manifold.
 * The manifold's normal is the mean of theirs, weighted towards the deepest. */
static void extract_manifold(ContactCollector *collector, ShapeType type, float min_cos,
                             Manifold *manifold) {
    ASSERT(collector->count > 0);
    size_t deepest = 0, count = 0, remaining = 0;
    for (size_t i = 1; i < collector->count; i++)
        deepest =
            collector->points[i].separation < collector->points[deepest].separation ? i : deepest;
    manifold->normal = collector->normals[deepest];
    manifold->separation = collector->points[deepest].separation;

    ManifoldPoint cluster[MAX_CANDIDATES];
    Vec3f sum = VEC3F_ZERO;
    for (size_t i = 0; i < collector->count; i++)
        if (dot(collector->normals[i], manifold->normal) > min_cos) {
            cluster[count++] = collector->points[i];
            sum = mul_add(sum, collector->normals[i],
                          1 / (collector->points[i].separation - manifold->separation + 0.001f));
        } else {
            collector->points[remaining] = collector->points[i];
            collector->normals[remaining++] = collector->normals[i];
        }
    collector->count = remaining;
    manifold->normal = normalize_or(sum, VEC3F_UP);
    if (type == SHAPE_HULL)
        sward_manifold_reduce_steadily(manifold, cluster, count);
    else
        sward_manifold_reduce(manifold, cluster, count, FLT_MAX);
}

size_t sward_collide_terrain(const Shape *shape, sward_vec3 centre, Vec3f translation,
                             const Terrain *terrain, float margin, Manifold *manifolds) {
    ContactCollector collector;
    collector.terrain = terrain;
    collector.centre = centre;
    collector.translation = translation;
    collector.margin = margin;
    collector.count = 0;

    switch (shape->type) {
    case SHAPE_SPHERE:
        collect_round_contacts(&collector, shape, 0);
        break;
    case SHAPE_CAPSULE:
        collect_round_contacts(&collector, shape,
                               segment_count(terrain, 2 * shape->half_extents.y));
        break;
    case SHAPE_HULL:
        collect_hull_edge_contacts(&collector, shape);
        if (terrain->heights)
            collect_vertex_contacts(&collector, shape);
        break;
    case SHAPE_BOX:
    case SHAPE_MESH:
    case SHAPE_CYLINDER: /* It is treated as its box. */
        collect_box_edge_contacts(&collector, shape);
        if (terrain->heights)
            collect_vertex_contacts(&collector, shape);
        break;
    }
    if (terrain->heights && norm(translation) > shape_inner_radius(shape))
        collect_swept_contact(&collector, shape);

    /* A sphere in a crease needs both normals. Their mean would miss its centre, and drive it. */
    float min_cos = shape->type == SHAPE_SPHERE ? SAME_PLANE_COS : SAME_SLOPE_COS;
    size_t manifold_count = 0;
    while (collector.count > 0 && manifold_count < MAX_GROUND_MANIFOLDS)
        extract_manifold(&collector, shape->type, min_cos, &manifolds[manifold_count++]);
    return manifold_count;
}
