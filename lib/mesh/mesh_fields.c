#include "mesh/mesh_fields.h"

#include "base/number.h"
#include "mesh/generators.h"

/* These limits keep the memory for building one mesh to about a gigabyte. A facet is one side of
 * one tube. */
#define MAX_PARTS 400000
#define MAX_FACETS 1500000

const char *const sward_mesh_type_names[] = {"flower", "vine", "bamboo", "grass", "tree", NULL};
static const char *const leaf_shape_names[] = {"oval",  "lance", "heart", "lobed",
                                               "blade", "frond", NULL};
static const char *const crown_names[] = {"round", "cone", NULL};

static sward_status check_transform(const void *desc, sward_error *error) {
    sward_vec3 scale = ((const sward_transform *)desc)->scale;
    if (mind(mind(absd(scale.x), absd(scale.y)), absd(scale.z)) < 0.001)
        return REJECT(error, "scale",
                      "flattens the part; keep each factor at least 0.001 away from 0");
    return SWARD_OK;
}

static sward_status check_mesh(const void *mesh, sward_error *error) {
    const sward_mesh_desc *desc = mesh;
    PartCounts counts = generator_for_type(desc->type)->count_parts(desc);
    if (counts.tubes + counts.blades > MAX_PARTS)
        return REJECT(error, counts.dominant_key,
                      "with the other counts makes up to %s parts, over the limit of %d; lower "
                      "one of them",
                      NUMBER(counts.tubes + counts.blades), MAX_PARTS);
    if (counts.tubes * desc->sides > MAX_FACETS)
        return REJECT(error, "sides",
                      "times %s segments is over the limit of %d; use fewer of either",
                      NUMBER(counts.tubes), MAX_FACETS);
    return SWARD_OK;
}

/* Declares a field whose default comes from the chosen preset. */
#define PRESET(member, kind) FIELD(member, kind), .from_preset = true
#define PART_SIZE_RANGE .min = 0.0001, .max = 1000, .unit = "m"
#define DEGREES(low, high) .min = (low), .max = (high), .unit = "degrees"

#define DESC sward_transform
static const Field transform_fields[] = {
    {PRESET(position, REAL), .length = 3, .min = -1000, .max = 1000, .unit = "m",
     .help = "The translation in the part's local space, where +Y runs along the part and +Z "
             "points out of a leaf's upper face."},
    {PRESET(rotation, REAL), .length = 3, DEGREES(-360, 360),
     .help = "Euler angles, applied about X, then Y, then Z."},
    {PRESET(scale, REAL), .length = 3, .min = -1000, .max = 1000,
     .help = "The factor for each axis. A negative factor mirrors the part."},
};
static const FieldTable transform_table = {FIELD_TABLE("transform", transform_fields),
                                           .check = check_transform};
#undef DESC

#define DESC sward_part_style
static const Field style_fields[] = {
    {PRESET(color, REAL), .length = 3, .max = 1, .help = "Red, green and blue, in sRGB."},
    {FIELD(transform, OBJECT), .table = &transform_table,
     .help = "Applies to each such part and to the parts attached to it. The stem's transform "
             "applies once, at the root."},
};
static const FieldTable style_table = {FIELD_TABLE("stem, leaf, petal and head", style_fields)};
#undef DESC

#define FLOWER VARIANT(SWARD_MESH_FLOWER)
#define VINE VARIANT(SWARD_MESH_VINE)
#define BAMBOO VARIANT(SWARD_MESH_BAMBOO)
#define GRASS VARIANT(SWARD_MESH_GRASS)
#define TREE VARIANT(SWARD_MESH_TREE)

#define DESC sward_mesh_desc
static const Field mesh_fields[] = {
    {PRESET(type, ENUM), .keywords = sward_mesh_type_names,
     .help = "The type of plant to generate."},
    {FIELD(seed, SEED), .help = "Each seed gives a different plant."},
    {PRESET(variation, REAL), .max = 1,
     .help = "How much the seed matters; 0 is perfectly regular."},
    {PRESET(segments, INT), .min = 1, .max = 10000,
     .help = "The number of segments in the stem, trunk or seed stalk."},
    {PRESET(segment_length, REAL), PART_SIZE_RANGE, .help = "The length of each segment."},
    {PRESET(stem_radius, REAL), PART_SIZE_RANGE, .help = "The stem's radius at the root."},
    {PRESET(taper, REAL), .max = 1,
     .help = "The fraction of the stem's radius that is lost by the tip."},
    {PRESET(sides, INT), .min = 3, .max = 256,
     .help = "The number of sides of the stem at the finest level of detail."},
    {PRESET(curve, REAL), DEGREES(-360, 360), .variants = FLOWER | GRASS | TREE,
     .help = "How far the stem arches over its length."},
    {PRESET(bare, REAL), .max = 0.99, .variants = FLOWER | BAMBOO | TREE,
     .help = "The fraction of the stem below its first leaves or branches."},
    {PRESET(leaves, INT), .max = 1000, .variants = FLOWER | BAMBOO | TREE,
     .help =
         "The number of leaves per flower stem, per bamboo node, or per longest twig of a tree."},
    {PRESET(leaf_shape, ENUM), .keywords = leaf_shape_names, .help = "The outline of a leaf."},
    {PRESET(leaf_length, REAL), PART_SIZE_RANGE,
     .help = "The length of a full-grown leaf or blade of grass."},
    {PRESET(leaf_width, REAL), PART_SIZE_RANGE, .help = "A leaf's width at its widest point."},
    {PRESET(leaf_angle, REAL), DEGREES(0, 180), .help = "The angle between a leaf and its stem."},
    {PRESET(leaf_curl, REAL), DEGREES(-180, 180), .help = "How far a leaf droops by its tip."},
    {PRESET(leaf_fold, REAL), DEGREES(-80, 80),
     .help = "How far each half of a leaf rises from the midrib."},
    {PRESET(leaf_stalk, REAL), PART_SIZE_RANGE, .allow_zero = true,
     .help = "The length of the stalk between the stem and a leaf."},
    {PRESET(petals, INT), .max = 1000, .variants = FLOWER,
     .help = "The number of petals, spaced evenly around the head."},
    {PRESET(petal_length, REAL), PART_SIZE_RANGE, .variants = FLOWER,
     .help = "A petal's length, from the head outward."},
    {PRESET(petal_width, REAL), PART_SIZE_RANGE, .variants = FLOWER,
     .help = "A petal's width at its widest point."},
    {PRESET(petal_tilt, REAL), DEGREES(-90, 90), .variants = FLOWER,
     .help = "How far the petals tilt up; 0 is flat, and 90 makes a cup."},
    {PRESET(petal_curl, REAL), DEGREES(-180, 180), .variants = FLOWER,
     .help = "How far a petal curls outward by its tip, or inward if negative."},
    {PRESET(head_radius, REAL), PART_SIZE_RANGE, .variants = FLOWER | GRASS,
     .help = "The radius of a flower's disc or a seed head."},
    {PRESET(head_height, REAL), PART_SIZE_RANGE, .variants = FLOWER | GRASS,
     .help = "The head's height above the tip of the stem."},
    {PRESET(curve_step, REAL), DEGREES(0, 45), .variants = VINE,
     .help = "How much further each segment leans than the one before."},
    {PRESET(curve_max, REAL), DEGREES(0, 180), .variants = VINE,
     .help = "The lean at which the vine turns back."},
    {PRESET(blades, INT), .min = 1, .max = 100000, .variants = GRASS,
     .help = "The number of blades in the tuft."},
    {PRESET(stalks, INT), .max = 1000, .variants = GRASS,
     .help = "The number of stems with a seed head."},
    {PRESET(spread, REAL), PART_SIZE_RANGE, .allow_zero = true, .variants = GRASS,
     .help = "The tuft's radius at the ground."},
    {PRESET(levels, INT), .max = 6, .variants = TREE,
     .help = "The number of levels of branches; 0 is a trunk alone."},
    {PRESET(branches, INT), .min = 1, .max = 1000, .variants = TREE,
     .help = "The number of branches on the trunk."},
    {PRESET(twigs, INT), .min = 1, .max = 100, .variants = TREE,
     .help = "The number of twigs on each of the longest branches, at every further level."},
    {PRESET(crown, ENUM), .keywords = crown_names, .variants = TREE,
     .help = "The shape of the crown: round for a broadleaf, or a cone for a conifer."},
    {PRESET(branch_length, REAL), .min = 0.01, .max = 10, .variants = TREE,
     .help = "The length of the longest branch, as a fraction of the trunk's."},
    {PRESET(branch_angle, REAL), DEGREES(0, 150), .variants = TREE,
     .help = "The angle between a branch and the trunk."},
    {PRESET(branch_rise, REAL), DEGREES(-180, 180), .variants = TREE,
     .help = "How far a branch curves upward, or droops if negative."},
    {FIELD(stem, OBJECT), .table = &style_table, .help = "The `color` and `transform` of stems."},
    {FIELD(leaf, OBJECT), .table = &style_table, .help = "The `color` and `transform` of leaves."},
    {FIELD(petal, OBJECT), .table = &style_table, .variants = FLOWER,
     .help = "The `color` and `transform` of petals."},
    {FIELD(head, OBJECT), .table = &style_table, .variants = FLOWER | GRASS,
     .help = "The `color` and `transform` of heads."},
};
const FieldTable sward_mesh_fields = {FIELD_TABLE("mesh", mesh_fields), .check = check_mesh};
#undef DESC

sward_status sward_check_texture_size(int32_t size, sward_error *error) {
    if (size & (size - 1))
        return REJECT(error, "texture_size", "must be a power of two, such as 256, but is %d",
                      (int)size);
    return SWARD_OK;
}

static sward_status check_detail(const void *desc, sward_error *error) {
    const sward_detail_desc *detail = desc;
    if (detail->lod > 0 && detail->triangles > 0)
        return REJECT(error, "triangles", "and `lod` both choose the detail; set only one of them");
    if (detail->billboard && (detail->lod > 0 || detail->triangles > 0))
        return REJECT(error, detail->lod > 0 ? "lod" : "triangles",
                      "must be 0 for a billboard, which has one level of detail");
    return sward_check_texture_size(detail->texture_size, error);
}

#define DESC sward_detail_desc
static const Field detail_fields[] = {
    {FIELD(height, REAL), .default_value = {SWARD_AUTO}, .min = 0.001, .max = 1000, .unit = "m"},
    DETAIL_FIELDS(0),
    {FIELD(triangles, INT), .max = INT32_MAX},
    {FIELD(billboard, BOOL)},
};
const FieldTable sward_detail_fields = {FIELD_TABLE("detail", detail_fields),
                                        .check = check_detail};
#undef DESC

void sward_detail_init(sward_detail_desc *desc, size_t struct_size) {
    sward_desc_init(&sward_detail_fields, desc, struct_size);
}
