/* Generated plant meshes, and how they bend. They need no world. docs/meshes.md has the rules. */
#ifndef SWARD_MESH_H
#define SWARD_MESH_H

#include "basics.h"
#include "host.h"

typedef enum sward_mesh_type {
    SWARD_MESH_FLOWER = 0,
    SWARD_MESH_VINE = 1,
    SWARD_MESH_BAMBOO = 2,
    SWARD_MESH_GRASS = 3,
    SWARD_MESH_TREE = 4
} sward_mesh_type;

typedef enum sward_leaf_shape {
    SWARD_LEAF_OVAL = 0,
    SWARD_LEAF_LANCE = 1,
    SWARD_LEAF_HEART = 2,
    SWARD_LEAF_LOBED = 3,
    SWARD_LEAF_BLADE = 4,
    SWARD_LEAF_FROND = 5
} sward_leaf_shape;

typedef enum sward_crown {
    SWARD_CROWN_ROUND = 0,
    SWARD_CROWN_CONE = 1
} sward_crown;

/* In a part's own axes: +Y along it, and +Z out of a leaf's upper face. It scales, turns about X, Y
 * and Z in that order, and then moves. */
typedef struct sward_transform {
    sward_vec3 position, rotation, scale;
} sward_transform;

typedef struct sward_part_style {
    double color[3]; /* sRGB, from 0 to 1 */
    sward_transform transform;
} sward_part_style;

/* The defaults are a flower. Start any other type from sward_mesh_preset, not by setting `type`.
 * What a type does not use stays 0. */
typedef struct sward_mesh_desc {
    size_t struct_size;
    sward_mesh_type type;
    sward_leaf_shape leaf_shape;
    uint64_t seed;
    double variation;
    int32_t segments, sides;
    double segment_length, stem_radius, taper, curve, bare;
    int32_t leaves, petals;
    double leaf_length, leaf_width, leaf_angle, leaf_curl, leaf_fold, leaf_stalk;
    double petal_length, petal_width, petal_tilt, petal_curl;
    double head_radius, head_height;
    double curve_step, curve_max;
    int32_t blades, stalks;
    double spread;
    int32_t levels, branches, twigs;
    sward_crown crown;
    double branch_length, branch_angle, branch_rise;
    sward_part_style stem, leaf, petal, head;
} sward_mesh_desc;

SWARD_DEFAULTS(mesh)

/* Overwrites `desc`, which came from sward_mesh_defaults(), with a type's defaults: "flower",
 * "vine", "bamboo", "grass" or "tree". Or with "broadleaf", "conifer", or a built-in species'. */
SWARD_API sward_status sward_mesh_preset(sward_mesh_desc *desc, const char *name,
                                         sward_error *error);

/* For an editor's panel, or `sward plant --list`. */
typedef struct sward_parameter {
    char key[48];
    char value[104]; /* as JSON */
    char range[104];
    const char *help; /* lives as long as the program */
} sward_parameter;

/* Lists the parameters that its type has: call with index 0, 1, ... until it returns false. */
SWARD_API bool sward_mesh_parameter(const sward_mesh_desc *desc, size_t index,
                                    sward_parameter *parameter);

typedef struct sward_vertex {
    float position[3];
    float normal[3];
    float uv[2];      /* v runs along the part */
    uint8_t shade[4]; /* RGBA, which multiplies the section's colour in linear light */
} sward_vertex;

/* The triangles of one material. They use only the section's own vertices. */
typedef struct sward_section {
    const char *name; /* "stem", "leaf", "petal" or "head" */
    float color[3];   /* in linear light */
    float roughness;
    bool is_two_sided; /* draw it without culling */
    uint32_t first_vertex, vertex_count;
    uint32_t first_index, index_count;
} sward_section;

typedef struct sward_part {
    const char *kind;   /* its section's name */
    uint32_t number;    /* among those of its kind */
    int32_t parent;     /* an earlier part, or -1 */
    float matrix[4][3]; /* its X, Y and Z axes and its origin, in its parent's axes */
    uint32_t first_index, index_count; /* none, if the level of detail leaves it out */
} sward_part;

/* Triangles run counter-clockwise. Vertices are in the plant's axes, with its root at the origin.
 */
typedef struct sward_mesh {
    const sward_vertex *vertices;
    const uint32_t *indices;
    const sward_section *sections;
    const sward_part *parts;
    size_t vertex_count, index_count, section_count, part_count;
    float min[3], max[3];
    float height; /* for sward_bend */
} sward_mesh;

typedef struct sward_detail_desc {
    size_t struct_size;
    double height;     /* scales it to this; SWARD_AUTO leaves it as it grew */
    int32_t lod;       /* from 0, the finest, to 2 */
    bool double_sided; /* gives leaves and petals back faces of their own */
    sward_allocator allocator;
} sward_detail_desc;

SWARD_DEFAULTS(detail)

/* `detail` may be NULL. */
SWARD_API sward_status sward_mesh_create(const sward_mesh_desc *desc,
                                         const sward_detail_desc *detail, sward_mesh **mesh,
                                         sward_error *error);

/* Accepts NULL. */
SWARD_API void sward_mesh_destroy(sward_mesh *mesh);

/* Bends vertices in place, toward a tip at (bend_x, bend_z) * height in the mesh's own axes. */
SWARD_API void sward_bend(sward_vertex *vertices, size_t count, float height, float bend_x,
                          float bend_z);

#endif
