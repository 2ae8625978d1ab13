/* Tessellation: turning the parts of a skeleton into vertices and triangles. */
#ifndef SWARD_MESH_TESSELLATOR_H
#define SWARD_MESH_TESSELLATOR_H

#include "mesh/mesh.h"
#include "mesh/skeleton.h"

/* Bits for the masks that say which levels of detail (LODs) use a row of a profile or outline
 * table. */
enum {
    LOD0 = 1 << 0,
    LOD1 = 1 << 1,
    LOD2 = 1 << 2,
    ALL_LODS = LOD0 | LOD1 | LOD2
};

static inline unsigned lod_bit(const Part *part) {
    return 1u << min_size(part->detail.lod, MAX_LOD);
}

/* Consecutive vertices that form a tube's ring or a blade's rib. Where a part comes to a point,
 * there is only one. */
typedef struct VertexRow {
    uint32_t first, count;
} VertexRow;

typedef struct Tessellator {
    Mesh *mesh; /* with space reserved for the current part */
    const sward_mesh_desc *desc;
    bool double_sided;
    bool is_textured;     /* blades are then cards */
    double min_thickness; /* metres; thinner triangles are dropped */
    PartKind too_fine;    /* the first kind that lost most of its triangles, or PART_KIND_COUNT */

    /* The part being tessellated, and what prepare_to_emit derives from its transform. */
    const Part *part;
    Affine normal_matrix;
    bool is_mirrored;

    VertexRow previous_ring; /* the last ring of the previous tube segment */
    double previous_v;       /* the texture coordinate at that ring */
} Tessellator;

/* Replaces the geometry of `tess->mesh` with that of the skeleton, each part at its own detail.
 * Returns false if out of memory. */
bool sward_tessellate(Tessellator *tess, const Skeleton *skeleton);

/* Returns how many triangles a part has at its detail, with back faces, and before any slivers are
 * dropped. */
size_t sward_part_triangle_count(const Tessellator *tess, const Part *part);

/* Returns the name of the section that holds the parts of a kind. */
const char *sward_part_kind_name(PartKind kind);

typedef struct GeometrySize {
    size_t vertices, indices;
} GeometrySize;

/* These return upper bounds on the geometry of one part. */
GeometrySize sward_tube_max_size(const Part *part);
GeometrySize sward_blade_max_size(const Tessellator *tess, const Part *part);
GeometrySize sward_card_size(const Tessellator *tess, const Part *part); /* it is exact */

size_t sward_tube_triangle_count(const Part *part);
size_t sward_blade_triangle_count(const Tessellator *tess, const Part *part);

/* These append the geometry of `tess->part` to the mesh. */
void sward_tessellate_tube(Tessellator *tess);
void sward_tessellate_card(Tessellator *tess);

/* Appends a leaf's stalk, if it has one, as one triangle or as a prism of six. All of it has the
 * texture coordinates (u, v). */
void sward_add_stalk(Tessellator *tess, bool is_flat, double u, double v);

/* A vertex in the part's local space. The normal need not have unit length. */
typedef struct LocalVertex {
    sward_vec3 position, normal;
    double u, v;
    double brightness;
    double green_shift; /* the fraction of red to remove */
} LocalVertex;

static inline uint32_t next_vertex_index(const Tessellator *tess) {
    return (uint32_t)tess->mesh->vertices.count;
}

/* Call this for each part, before emit_vertex and emit_triangle. */
static inline void prepare_to_emit(Tessellator *tess) {
    tess->normal_matrix = affine_normal_matrix(&tess->part->global);
    tess->is_mirrored = affine_is_mirrored(&tess->part->global);
}

/* Turns a fraction into a byte. It lets a value just under 1 still truncate to 255. */
#define SHADE_SCALE 255.5

/* Transforms a vertex to the plant's space, and appends it to the mesh. */
ALWAYS_INLINE void emit_vertex(Tessellator *tess, LocalVertex local) {
    ASSERT(tess->mesh->vertices.count < tess->mesh->vertices.capacity);
    sward_vertex *vertex = &tess->mesh->vertices.items[tess->mesh->vertices.count++];
    vec3_to_floats(affine_transform_point(&tess->part->global, local.position), vertex->position);
    vec3_to_floats(vec3_normalize(affine_transform_vector(&tess->normal_matrix, local.normal)),
                   vertex->normal);
    vertex->uv[0] = (float)local.u;
    vertex->uv[1] = (float)local.v;
    const float *tint = tess->part->tint;
    vertex->shade[0] =
        (uint8_t)(SHADE_SCALE * local.brightness * tint[0] * (1 - local.green_shift));
    vertex->shade[1] = (uint8_t)(SHADE_SCALE * local.brightness * tint[1]);
    vertex->shade[2] = (uint8_t)(SHADE_SCALE * local.brightness * tint[2]);
    vertex->shade[3] = UINT8_MAX;
}

/* Appends a triangle that is counter-clockwise in the part's local space. A triangle with a
 * repeated vertex, as at a pointed tip, is skipped. */
ALWAYS_INLINE void emit_triangle(Tessellator *tess, uint32_t a, uint32_t b, uint32_t c) {
    if (a == b || b == c || c == a)
        return;
    ASSERT(tess->mesh->indices.count + 3 <= tess->mesh->indices.capacity);
    uint32_t *corners = tess->mesh->indices.items + tess->mesh->indices.count;
    corners[0] = a;
    corners[1] = tess->is_mirrored ? c : b;
    corners[2] = tess->is_mirrored ? b : c;
    tess->mesh->indices.count += 3;
}

/* Returns the mesh index of a row's vertex. A row that is a single point gives it for any
 * `index`. */
static inline uint32_t row_vertex(VertexRow row, uint32_t index) {
    return row.first + (row.count > 1 ? index : 0);
}

#endif
