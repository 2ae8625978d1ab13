/* Works out the vertices of a batch of blades. An outline is swept along the midrib, and its two
 * halves are folded up from it. */
#include "math/wide_doubles.h"
#include "mesh/blade_batch.h"

/* The last of a shade's four bytes, in a little-endian integer. */
#define OPAQUE_ALPHA (~0xffffff)

/* The blades that are in the lanes. Their vertices are in their own spaces until they are stored.
 */
typedef struct Sweep {
    BladeBatch *batch;
    size_t first; /* the blade in lane 0 */
    AffineD global;
    AffineD frames[MAX_RIBS]; /* of the midrib, at each rib; the first is at its base */
    DoubleD length, half_width, curl, twist, tint[3];
    SinCosD fold;
    size_t vertex_count;
    Vec3D positions[MAX_BLADE_VERTICES], normals[MAX_BLADE_VERTICES];
} Sweep;

static void begin_sweep(Sweep *sweep, BladeBatch *batch, size_t first) {
    Affine root_frames[DOUBLE_LANES];
    const void *parts[DOUBLE_LANES], *roots[DOUBLE_LANES];
    for (size_t lane = 0; lane < DOUBLE_LANES; lane++) {
        parts[lane] = batch->blades[first + lane];
        root_frames[lane] = blade_root(&batch->blades[first + lane]->blade);
        roots[lane] = &root_frames[lane];
    }
    sweep->batch = batch;
    sweep->first = first;
    sweep->vertex_count = 0;
    sweep->global = wide_gather_affine(parts, offsetof(Part, global));
    sweep->frames[0] = wide_gather_affine(roots, 0);
    sweep->length = wide_gather_float(parts, offsetof(Part, length));
    sweep->half_width = wide_gather_float(parts, offsetof(Part, blade.width)) / 2;
    sweep->curl = wide_gather_float(parts, offsetof(Part, blade.curl));
    sweep->twist = wide_gather_float(parts, offsetof(Part, blade.twist));
    for (size_t i = 0; i < 3; i++)
        sweep->tint[i] = wide_gather_float(parts, offsetof(Part, tint) + i * sizeof(float));
    sweep->fold = batch->pattern.is_folded
                      ? wide_sin_cos(wide_gather_float(parts, offsetof(Part, blade.fold)))
                      : (SinCosD){wide_splat(0), wide_splat(1)};
}

ALWAYS_INLINE void add_vertex(Sweep *sweep, Vec3D position, Vec3D normal) {
    sweep->positions[sweep->vertex_count] = position;
    sweep->normals[sweep->vertex_count++] = normal;
}

/* Finds the midrib's frame at each rib, as follow_midrib does. The sines are found first, since
 * they are slow but do not wait for each other. */
static void follow_midribs(Sweep *sweep) {
    const BladePattern *pattern = &sweep->batch->pattern;
    SinCosD curls[MAX_RIBS], twists[MAX_RIBS];
    for (size_t i = 1; i < pattern->rib_count; i++) {
        double t = pattern->ribs[i]->midrib_t;
        curls[i] = wide_sin_cos(sweep->curl * t * (0.35 + 0.65 * t));
        twists[i] = wide_sin_cos(sweep->twist * t);
    }
    AffineD *frames = sweep->frames;
    const AffineD *root = &frames[0];
    for (size_t i = 1; i < pattern->rib_count; i++) {
        double span = pattern->ribs[i]->midrib_t - pattern->ribs[i - 1]->midrib_t;
        Vec3D y = wide_mul_add(wide_scale(root->y, curls[i].cos), root->z, -curls[i].sin);
        Vec3D z = wide_mul_add(wide_scale(root->z, curls[i].cos), root->y, curls[i].sin);
        Vec3D origin = wide_mul_add(frames[i - 1].origin, wide_add(frames[i - 1].y, y),
                                    span * sweep->length / 2);
        frames[i] = (AffineD){root->x, y, z, origin};
        wide_roll(&frames[i], twists[i]);
    }
}

/* `frame` has its origin on the midrib and its +Y along it. */
ALWAYS_INLINE void add_rib(Sweep *sweep, const Rib *rib, const AffineD *frame) {
    SinCosD fold = sweep->fold;
    DoubleD lateral = rib->width * sweep->half_width;
    DoubleD forward = (rib->edge_t - rib->midrib_t) * sweep->length;
    for (int side = -1; rib->width > 0 && side <= 1; side += 2) {
        Vec3D edge = {(double)side * lateral * fold.cos, forward, lateral * fold.sin};
        add_vertex(
            sweep, wide_transform_point(frame, edge),
            wide_mul_add(wide_scale(frame->x, (double)-side * fold.sin), frame->z, fold.cos));
    }
    if (rib->width == 0 || sweep->batch->pattern.is_folded)
        add_vertex(sweep, frame->origin, frame->z);
}

/* Stores a coordinate as floats, and returns it as it was rounded. */
ALWAYS_INLINE DoubleD store_rounded(float *to, DoubleD value) {
    FloatD rounded = wide_to_float(value);
    memcpy(to, &rounded, sizeof rounded);
    return wide_from_float(rounded);
}

ALWAYS_INLINE Vec3D store_vec3(float to[3][BATCH_BLADES], size_t first, Vec3D v) {
    return (Vec3D){store_rounded(&to[0][first], v.x), store_rounded(&to[1][first], v.y),
                   store_rounded(&to[2][first], v.z)};
}

/* Takes the vertices to the plant's space and stores them in the batch, as emit_vertex would. */
static void store_vertices(Sweep *sweep) {
    size_t first = sweep->first, count = sweep->vertex_count;
    AffineD normal_matrix = wide_normal_matrix(&sweep->global);
    for (size_t i = 0; i < count; i++)
        sweep->normals[i] =
            wide_normalize(wide_transform_vector(&normal_matrix, sweep->normals[i]));
    for (size_t i = 0; i < count; i++) {
        BatchVertex *vertex = &sweep->batch->vertices[i];
        sweep->positions[i] = store_vec3(vertex->position, first,
                                         wide_transform_point(&sweep->global, sweep->positions[i]));
        sweep->normals[i] = store_vec3(vertex->normal, first, sweep->normals[i]);
        double brightness = SHADE_SCALE * sweep->batch->pattern.brightness[i];
        IntD shade = CONVERT_LANES(brightness * sweep->tint[0], IntD) |
                     CONVERT_LANES(brightness * sweep->tint[1], IntD) << 8 |
                     CONVERT_LANES(brightness * sweep->tint[2], IntD) << 16 | OPAQUE_ALPHA;
        memcpy(vertex->shade + first, &shade, sizeof shade);
    }
}

/* Returns the lanes in which sward_mesh_clean_triangles would leave every triangle as it is. */
static MaskD clean_lanes(const Sweep *sweep, DoubleD handedness, double min_thickness) {
    const BladePattern *pattern = &sweep->batch->pattern;
    const double thin = min_thickness * min_thickness;
    MaskD is_clean = ~(MaskD){0};
    for (size_t i = 0; i < pattern->triangle_count; i++) {
        const uint8_t *corners = pattern->triangles[i];
        Vec3D ab = wide_sub(sweep->positions[corners[1]], sweep->positions[corners[0]]);
        Vec3D ac = wide_sub(sweep->positions[corners[2]], sweep->positions[corners[0]]);
        Vec3D face_normal = wide_cross(ab, ac), bc = wide_sub(ac, ab);
        DoubleD squared = wide_dot(face_normal, face_normal);
        /* The sum is at least the longest edge's square, and is quicker to find. */
        DoubleD edges = wide_dot(ab, ab) + wide_dot(ac, ac) + wide_dot(bc, bc);
        is_clean &= (MaskD)(squared > thin * edges);
#pragma GCC unroll 3
        for (size_t k = 0; k < 3; k++) {
            DoubleD alignment = handedness * wide_dot(face_normal, sweep->normals[corners[k]]);
            is_clean &= (MaskD)(alignment * wide_abs(alignment) >=
                                MIN_NORMAL_COSINE * MIN_NORMAL_COSINE * squared);
        }
    }
    return is_clean;
}

void SIMD_NAME(sward_sweep_blades)(BladeBatch *batch, double min_thickness) {
    const BladePattern *pattern = &batch->pattern;
    for (size_t first = 0; first < batch->count; first += DOUBLE_LANES) {
        Sweep sweep;
        begin_sweep(&sweep, batch, first);
        follow_midribs(&sweep);
        for (size_t i = 0; i < pattern->rib_count; i++)
            add_rib(&sweep, pattern->ribs[i], &sweep.frames[i]);
        store_vertices(&sweep);
        DoubleD handedness = wide_handedness(&sweep.global);
        MaskD is_clean = clean_lanes(&sweep, handedness, min_thickness);
        for (size_t lane = 0; lane < DOUBLE_LANES; lane++) {
            batch->is_mirrored[first + lane] = handedness[lane] < 0;
            batch->is_clean[first + lane] = is_clean[lane] != 0;
        }
    }
}
