/* A plant's skeleton: a hierarchy of parts that have transforms and dimensions but no vertices.
 * The generators lay out the skeleton, and the tessellator turns it into triangles at a level of
 * detail (LOD).
 *
 * In its local space, a part runs along +Y, and a leaf's upper face looks along +Z. Lengths are
 * in metres and angles in degrees.
 *
 * Each part is a tube (a stem segment or a head) or a blade (any leaf or petal). A head is a
 * flower's central disc or a grass's seed head. The bare numbers in the generators only shape the
 * plant's look, and those that multiply rng_jitter are the largest random departures. */
#ifndef SWARD_MESH_SKELETON_H
#define SWARD_MESH_SKELETON_H

#include "base/memory.h"
#include "math/affine.h"
#include "mesh/mesh_rng.h"

#include <sward/mesh.h>

#define MAX_LOD 2 /* the coarsest that a host can ask for; 0 is the finest */

/* Only a budget takes a part this far. It is MAX_LOD, but tubes are open and stalks are flat. */
#define SKETCH_LOD 3

#define NO_PART (-1)

/* The angle between successive leaves in spiral phyllotaxis, at which no two ever line up. */
#define GOLDEN_ANGLE 137.50776405

/* These values key the random streams, so reordering them would change every plant. */
typedef enum PartKind {
    PART_STEM,
    PART_LEAF,
    PART_PETAL,
    PART_HEAD,
    PART_KIND_COUNT
} PartKind;

/* How a tube's radius varies along its length. */
typedef enum TubeProfile {
    PROFILE_CURVED,   /* a plain taper, with a middle ring to follow a curve */
    PROFILE_STRAIGHT, /* a plain taper, with rings only at its ends */
    PROFILE_FLARED,   /* wider at the base, like a trunk */
    PROFILE_JOINTED,  /* swollen at both ends, like bamboo */
    PROFILE_DOME,     /* a flower's head */
    PROFILE_SPIKE     /* a seed head */
} TubeProfile;

/* The shape of a stem segment or a head. */
typedef struct Tube {
    TubeProfile profile;
    int32_t sides;
    float start_radius, end_radius;
    bool continues_parent; /* starts from its parent's last ring */
    bool is_last;          /* if false, a stem segment continues in the next part */
    bool has_bark;
} Tube;

/* The shape of a leaf or a petal. */
typedef struct Blade {
    float width, stalk_length;
    float yaw;         /* sideways angle at the end of its stalk */
    float curl, twist; /* total angles over its length */
    float fold;        /* angle at which each half rises from the midrib */
    /* One of a tree's many leaves. It is drawn one LOD coarser, and may be moved off its twig. */
    bool is_in_crown;
} Blade;

/* How finely to tessellate a part. */
typedef struct PartDetail {
    bool is_omitted;
    uint8_t lod; /* selects a tube's rings or a blade's ribs */

    /* These are for tubes. */
    uint16_t sides;
    bool skips_last_ring; /* the next segment then spans both */
    bool is_pointed;      /* its last ring is a single vertex */
} PartDetail;

typedef struct Part {
    PartKind kind;
    int32_t parent;
    Affine local;  /* relative to its parent */
    Affine global; /* relative to the plant's root */
    float length;
    float tint[3];   /* multiplies the section's colour */
    int32_t max_lod; /* the coarsest LOD that includes it */
    PartDetail detail;
    union {
        Tube tube;
        Blade blade;
    };
} Part;

/* `parts` is allocated in full before a generator starts, so pointers into it stay valid. A
 * parent always comes before its children. */
typedef struct Skeleton {
    const sward_mesh_desc *desc;
    Part *parts;
    int32_t count, capacity;
    bool has_kind[PART_KIND_COUNT];
    sward_simd simd;        /* the back end for its leaves; all give the same bits */
    bool has_dense_foliage; /* so many leaves that each LOD may keep only half of them */
} Skeleton;

static inline bool is_blade(PartKind kind) {
    return kind == PART_LEAF || kind == PART_PETAL;
}

/* Returns the orientation of a part that grows out of a stem, in the stem's space. Its +Y is
 * `degrees` away from the stem's axis, toward the yaw `azimuth`, and its +Z faces the stem's
 * tip. */
Affine sward_branch_frame(double azimuth, double degrees);

/* The parameters of a stem, trunk or branch, which is grown as a chain of tube segments. */
typedef struct Limb {
    int32_t parent;
    Affine base; /* relative to the parent part */
    int32_t segments;
    double segment_length, radius, taper;
    double curve;        /* total bend toward its local +X */
    double upward_curve; /* total bend toward the plant's +Y */
    double joint_jitter; /* largest random bend per axis at each joint */
    TubeProfile first_profile, profile;
    int32_t sides, max_lod;
    bool has_bark;
    MeshRng rng;
    int32_t first_part; /* set when the limb is grown */
} Limb;

/* Returns the main stem that the description specifies, starting at the origin. */
Limb sward_default_stem(const Skeleton *skeleton, MeshRng rng);

/* Adds all of a limb's segments to the skeleton. */
void sward_grow_limb(Skeleton *skeleton, Limb *limb);

/* Adds one segment of a limb, with `rotation` relative to the previous one. Segments must be
 * added in order, with no other parts between them. */
void sward_grow_segment(Skeleton *skeleton, Limb *limb, int32_t index, Affine rotation);

/* A point on a limb's axis. */
typedef struct LimbPoint {
    int32_t part;
    sward_vec3 position; /* in that part's local space */
    double radius;
} LimbPoint;

/* Returns the point `t` segments from the base of a grown limb. A point exactly at a joint
 * belongs to the segment below it. */
LimbPoint sward_limb_point(const Skeleton *skeleton, const Limb *limb, double t);

/* Adds a leaf of `scale` times the description's size, with random variation. The caller may
 * adjust the returned part. */
Part *sward_grow_leaf(Skeleton *skeleton, int32_t parent, Affine local, double scale, MeshRng rng);

/* Adds the description's head at the tip of a limb, and returns its part index. */
int32_t sward_grow_head(Skeleton *skeleton, const Limb *limb, TubeProfile profile);

/* Appends a part. The caller fills in its `tube` or `blade`. */
Part *sward_grow_part(Skeleton *skeleton, PartKind kind, int32_t parent, Affine local,
                      double length);

const sward_part_style *sward_style_for_part(const sward_mesh_desc *desc, PartKind kind);

/* Applies the description's transform for each kind of part, and recomputes the global
 * transforms. It runs after the generator, which relies on every transform being rigid. */
void sward_skeleton_apply_transforms(Skeleton *skeleton);

/* Sets every part's detail to that of a LOD. It omits thin limbs, but no leaves. */
void sward_skeleton_set_lod(Skeleton *skeleton, int32_t lod);

#endif
