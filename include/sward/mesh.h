/* Generating procedural plant meshes, and bending them. These calls need no world. docs/meshes.md
 * describes the generators. */
#ifndef SWARD_MESH_H
#define SWARD_MESH_H

#include "basics.h"
#include "host.h"

/* The generator that builds a mesh. */
typedef enum sward_mesh_type {
    SWARD_MESH_FLOWER = 0,
    SWARD_MESH_VINE = 1,
    SWARD_MESH_BAMBOO = 2,
    SWARD_MESH_GRASS = 3,
    SWARD_MESH_TREE = 4
} sward_mesh_type;

/* The outline of a leaf. */
typedef enum sward_leaf_shape {
    SWARD_LEAF_OVAL = 0,
    SWARD_LEAF_LANCE = 1,
    SWARD_LEAF_HEART = 2,
    SWARD_LEAF_LOBED = 3,
    SWARD_LEAF_BLADE = 4,
    SWARD_LEAF_FROND = 5
} sward_leaf_shape;

/* The overall shape of a tree's branches. */
typedef enum sward_crown {
    SWARD_CROWN_ROUND = 0, /* Like a broadleaf tree. */
    SWARD_CROWN_CONE = 1   /* Like a conifer. */
} sward_crown;

/* A transform in a part's local space, where +Y runs along the part and +Z points out of a leaf's
 * upper face. It scales first, then rotates, and then translates. */
typedef struct sward_transform {
    sward_vec3 position; /* The translation in metres. */
    sward_vec3 rotation; /* Euler angles in degrees, applied about X, then Y, then Z. */
    sward_vec3 scale;    /* The factor for each axis. A negative factor mirrors the part. */
} sward_transform;

/* The appearance of all the parts of one kind, such as the leaves. */
typedef struct sward_part_style {
    double color[3];           /* Red, green and blue in sRGB, from 0 to 1. */
    sward_transform transform; /* It applies to each such part and to the parts attached to it. */
} sward_part_style;

/* The parameters of a procedural plant. The defaults describe a flower. For any other type, start
 * from sward_mesh_preset instead of setting `type`, and leave the members that the type does not
 * use at 0. Lengths are in metres and angles in degrees. */
typedef struct sward_mesh_desc {
    size_t struct_size;
    sward_mesh_type type;
    sward_leaf_shape leaf_shape;
    uint64_t seed;    /* Each seed gives a different plant. */
    double variation; /* How much the seed matters, from 0 (perfectly regular) to 1. */

    int32_t segments; /* How many segments the stem, trunk or seed stalk has along its length. */
    int32_t sides;    /* How many sides the stem has at the finest level of detail. */
    double segment_length; /* The length of each segment. */
    double stem_radius;    /* The stem's radius at the root. */
    double taper;          /* The fraction of that radius that is lost by the tip. */
    double curve;          /* The angle through which the stem arches over its length. */
    double bare;           /* The fraction of the stem below its first leaves or branches. */

    int32_t leaves; /* The count per flower stem, per bamboo node, or per longest twig of a tree. */
    int32_t petals; /* How many petals surround a flower's head. */
    double leaf_length;  /* The length of a full-grown leaf or blade of grass. */
    double leaf_width;   /* The width at the widest point. */
    double leaf_angle;   /* The angle between a leaf and its stem. */
    double leaf_curl;    /* The angle through which a leaf droops by its tip. */
    double leaf_fold;    /* The angle at which each half of a leaf rises from the midrib. */
    double leaf_stalk;   /* The length of the stalk between the stem and a leaf. */
    double petal_length; /* The length from the head outward. */
    double petal_width;  /* The width at the widest point. */
    double petal_tilt;   /* 0 lays the petals flat, and 90 makes a cup. */
    double petal_curl;   /* The angle through which a petal curls outward, or inward if negative. */
    double head_radius;  /* The radius of a flower's disc, or of a seed head of grass. */
    double head_height;  /* The head's height above the tip of the stem. */

    /* These two are for a vine. */
    double curve_step; /* How much further each segment leans than the one before. */
    double curve_max;  /* The lean at which the vine turns back. */

    /* These three are for grass. */
    int32_t blades; /* How many blades the tuft has. */
    int32_t stalks; /* How many stems with a seed head it has. */
    double spread;  /* The tuft's radius at the ground. */

    /* These seven are for a tree. */
    int32_t levels;   /* How many levels of branches there are. 0 is a trunk alone. */
    int32_t branches; /* How many branches grow from the trunk. */
    int32_t twigs;    /* How many grow from each of the longest branches, at every further level. */
    sward_crown crown;
    double branch_length; /* The length of the longest branch, as a fraction of the trunk's. */
    double branch_angle;  /* The angle between a branch and the trunk. */
    double branch_rise;   /* The angle through which a branch curves up, or droops if negative. */

    /* The style of each kind of part. The stem's transform applies once, at the root. */
    sward_part_style stem, leaf, petal, head;
} sward_mesh_desc;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_mesh_init(sward_mesh_desc *desc, size_t struct_size);
static inline sward_mesh_desc sward_mesh_defaults(void) {
    sward_mesh_desc desc;
    sward_mesh_init(&desc, sizeof desc);
    return desc;
}

/* Fills `desc`, which must have come from sward_mesh_defaults(), with a preset. `name` is a type
 * ("flower", "vine", "bamboo", "grass" or "tree"), "broadleaf", "conifer", or the name of a
 * built-in species. The call fails for any other name. */
SWARD_API sward_status sward_mesh_preset(sward_mesh_desc *desc, const char *name,
                                         sward_error *error);

/* One parameter of a mesh description as text, for an editor's panel or `sward plant --list`. */
typedef struct sward_parameter {
    char key[48];     /* Its scene key, such as "petals". */
    char value[104];  /* Its current value as JSON. */
    char range[104];  /* The values that it accepts, in words. */
    const char *help; /* A static string that explains it. */
} sward_parameter;

/* Lists the parameters that apply to the description's type. Call it with index 0, 1, ... until it
 * returns false. It also returns false if `desc` is invalid. */
SWARD_API bool sward_mesh_parameter(const sward_mesh_desc *desc, size_t index,
                                    sward_parameter *parameter);

/* One vertex, in the plant's local space: the root is at the origin, and +Y is up. */
typedef struct sward_vertex {
    float position[3]; /* In metres. */
    float normal[3];   /* A unit vector. */
    float uv[2];       /* Texture coordinates, in which v runs along the part. */
    uint8_t shade[4];  /* An RGBA vertex colour that multiplies the section's, in linear space. */
} sward_vertex;

/* A submesh: the triangles that share one material. They use only the section's own range of
 * vertices. */
typedef struct sward_section {
    const char *name;                    /* "stem", "leaf", "petal", "head" or "billboard". */
    float color[3];                      /* The material's base colour in linear RGB. */
    float roughness;                     /* The material's roughness, from 0 to 1. */
    bool is_two_sided;                   /* If true, draw the section without back-face culling. */
    uint32_t first_vertex, vertex_count; /* Its range in the mesh's `vertices`. */
    uint32_t first_index, index_count;   /* Its range in the mesh's `indices`. */
} sward_section;

/* One node of the plant's hierarchy, such as a single stem or leaf. */
typedef struct sward_part {
    const char *kind;   /* The name of the section that it belongs to. */
    uint32_t number;    /* Its index among the parts of that kind. */
    int32_t parent;     /* The index of its parent, which is always an earlier part, or -1. */
    float matrix[4][3]; /* Its X, Y and Z axes and its origin, in its parent's space. */
    /* Its range in the mesh's `indices`, which is empty if the level of detail omits the part. */
    uint32_t first_index, index_count;
} sward_part;

/* An indexed triangle mesh, which owns its arrays. Front faces wind counter-clockwise. */
typedef struct sward_mesh {
    const sward_vertex *vertices;
    const uint32_t *indices; /* Three for each triangle. */
    const sward_section *sections;
    const sward_part *parts;
    size_t vertex_count, index_count, section_count, part_count;
    float min[3], max[3]; /* The axis-aligned bounding box of the vertices. */
    float height;         /* The plant's height in metres, to pass to sward_bend. */
} sward_mesh;

/* Options for building a mesh from its description. */
typedef struct sward_detail_desc {
    size_t struct_size;
    double height; /* Scales the mesh to this height in metres. SWARD_AUTO leaves it unscaled. */
    int32_t lod;   /* The level of detail, from 0 (finest) to 2. */
    bool double_sided;         /* Whether leaves and petals get separate back faces. */
    sward_allocator allocator; /* Supplies the mesh's memory. */
    int32_t reserved;          /* Padding, for programs built against 1.0. Do not set it. */
    int32_t triangles;         /* The most triangles that the mesh may have, or 0 for no budget. */
    int32_t texture_size;      /* A texture's longer side: a power of two from 32 to 2048. */
    bool textures;             /* Whether stems get bark, and leaves and petals become cards. */
    /* Whether to replace the plant with crossed quads that show pictures of it. The mesh has no
     * parts, and one section, whose texture holds four pictures that are `texture_size` square.
     * They show the full plant, so `lod` and `triangles` must be 0. */
    bool billboard;
} sward_detail_desc;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_detail_init(sward_detail_desc *desc, size_t struct_size);
static inline sward_detail_desc sward_detail_defaults(void) {
    sward_detail_desc desc;
    sward_detail_init(&desc, sizeof desc);
    return desc;
}

/* Generates a mesh. The same arguments give the same bytes on every platform. Free `*mesh` with
 * sward_mesh_destroy. `detail` may be NULL for the defaults. */
SWARD_API sward_status sward_mesh_create(const sward_mesh_desc *desc,
                                         const sward_detail_desc *detail, sward_mesh **mesh,
                                         sward_error *error);

/* Enough levels for a mesh of any size. */
#define SWARD_MAX_CHAIN_LEVELS 16

/* The budgets of a plant's levels of detail, finest first. Each has a quarter of the triangles of
 * the one before, which suits twice the distance. */
typedef struct sward_lod_chain {
    size_t struct_size;
    int32_t count; /* How many levels there are, without the billboard. It is at least 1. */
    /* For each level, the `triangles` to put in a sward_detail_desc. */
    int32_t triangles[SWARD_MAX_CHAIN_LEVELS];
    int32_t min_triangles; /* The smallest budget that the plant can meet. */
    /* Whether the plant's billboard follows the last level, which it does if it has fewer
     * triangles. */
    bool has_billboard;
} sward_lod_chain;

/* Both give an empty struct. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_lod_chain_init(sward_lod_chain *chain, size_t struct_size);
static inline sward_lod_chain sward_lod_chain_defaults(void) {
    sward_lod_chain chain;
    sward_lod_chain_init(&chain, sizeof chain);
    return chain;
}

/* Plans the chain whose first level is the mesh that sward_mesh_create gives for the same
 * arguments. `detail` may be NULL for the defaults, and must set neither `lod` nor `billboard`.
 * `chain` must have come from sward_lod_chain_defaults(). */
SWARD_API sward_status sward_mesh_lod_chain(const sward_mesh_desc *desc,
                                            const sward_detail_desc *detail, sward_lod_chain *chain,
                                            sward_error *error);

/* The picture on a section. A surface's colour is the product of the texture's, the vertex's
 * `shade` and the section's `color`, which is white if it has a texture. */
typedef struct sward_section_texture {
    size_t struct_size; /* The library sets it. */
    /* Red, green and blue in sRGB, and then alpha, which is not premultiplied. The first row is at
     * v = 0, and each row starts at u = 0. */
    const uint8_t *pixels;
    int32_t width, height; /* In pixels. Each is a power of two. */
    bool is_alpha_tested;  /* If true, draw only where alpha is at least a half. */
    bool repeats;          /* If true, it tiles in u and v. If false, clamp to its edges. */
} sward_section_texture;

/* Returns the texture of the section at that index, or NULL if it has none. The mesh owns it, and
 * must have come from sward_mesh_create. */
SWARD_API const sward_section_texture *sward_mesh_texture(const sward_mesh *mesh, size_t section);

/* Frees a mesh and its arrays. `mesh` may be NULL. */
SWARD_API void sward_mesh_destroy(sward_mesh *mesh);

/* Bends the positions and normals of `count` vertices in place, so pass a copy of a mesh's
 * vertices. The tip of a plant of the given height moves sideways by (bend_x, bend_z) * height, in
 * the mesh's local space, and drops so that an upright stem keeps its length. docs/meshes.md has
 * the same deformation as a vertex shader. */
SWARD_API void sward_bend(sward_vertex *vertices, size_t count, float height, float bend_x,
                          float bend_z);

#endif
