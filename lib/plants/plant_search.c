#include "plants/plant_search.h"

#include "math/segment2d.h"
#include "math/vec3.h"
#include "plants/plant_index.h"

/* The search for the nearest plant starts with this radius, in metres, and multiplies it by
 * RADIUS_GROWTH until it finds one. */
#define FIRST_RADIUS 0.5
#define RADIUS_GROWTH 4

/* Returns the blocks of the search's chunk in which a plant may pass the filter. */
static BlockMask candidate_blocks(const ChunkSearch *search, const sward_plant_filter *filter) {
    const Chunk *chunk = search->chunk;
    BlockMask blocks = UINT32_MAX;
    if (!(filter->only & SWARD_ONLY_STANDING))
        blocks &= chunk->broken;
    if ((filter->only & ANY_FIRE) == SWARD_ONLY_UNBURNT)
        blocks &= chunk->unburnt;
    if ((filter->only & ANY_FIRE) == SWARD_ONLY_BURNING && chunk->burning_count == 0)
        return 0;
    return blocks && sward_filter_accepts_species(filter, search->plants, chunk)
               ? blocks & sward_chunk_search_blocks(search, 0)
               : 0;
}

static SlabSegment column_around(sward_vec2 centre, double radius) {
    return slab_box(aabb_around((float)centre.x, 0, (float)centre.z, (float)radius, UNBOUNDED));
}

static SlabSegment volume_region(const Volume *volume) {
    sward_vec3 origin = volume->origin, half = volume->half_size;
    if (volume->kind == VOLUME_CIRCLE)
        return column_around(vec3_xz(origin), volume->radius);
    if (volume->kind == VOLUME_CAPSULE)
        return slab_segment(origin, volume->end, volume->radius);
    /* A thick segment along the longer side fits a long, thin box closely at any yaw. */
    sward_vec2 axis = volume->x_axis;
    sward_vec3 along = half.x > half.z ? (sward_vec3){axis.x * half.x, 0, axis.z * half.x}
                                       : (sward_vec3){-axis.z * half.z, 0, axis.x * half.z};
    SlabSegment region =
        slab_segment(vec3_sub(origin, along), vec3_add(origin, along), mind(half.x, half.z));
    Aabb heights = aabb_around(0, (float)origin.y, 0, 0, (float)half.y);
    region.start.min[AXIS_Y] = heights.min[AXIS_Y];
    region.start.max[AXIS_Y] = heights.max[AXIS_Y];
    return region;
}

/* In these two tests, `root` is relative to the volume's origin. */
static bool stem_touches_box(const Volume *box, sward_vec3 root, double height) {
    return absd(vec2_dot(box->x_axis, vec3_xz(root))) <= box->half_size.x &&
           absd(vec2_cross(box->x_axis, vec3_xz(root))) <= box->half_size.z &&
           root.y <= box->half_size.y && root.y + height >= -box->half_size.y;
}

/* The closest points of two segments, as in Ericson's Real-Time Collision Detection, 5.1.9. */
static bool stem_touches_capsule(const Volume *capsule, sward_vec3 root, double height) {
    sward_vec3 axis = vec3_sub(capsule->end, capsule->origin), on_stem = root;
    double abreast = closest_on_segment((sward_vec2){0, 0}, vec3_xz(axis), vec3_xz(root)).t;
    on_stem.y = clamp(axis.y * abreast, root.y, root.y + height);
    double t = clamp(vec3_dot(on_stem, axis) / maxd(vec3_dot(axis, axis), DBL_MIN), 0, 1);
    sward_vec3 gap = vec3_mul_add(on_stem, axis, -t);
    return vec3_dot(gap, gap) <= capsule->radius * capsule->radius;
}

static RowMask rows_in_volume(const Plants *plants, const Chunk *chunk, size_t block,
                              const Volume *volume) {
    double species_height = chunk_species(plants, chunk)->height;
    RowMask found = 0;
    size_t bit = 0;
    EACH_BLOCK_ROW (row, chunk, block) {
        sward_vec3 root = vec3_sub(plant_root(plants, row), volume->origin);
        bool touches =
            volume->kind == VOLUME_CIRCLE
                ? root.x * root.x + root.z * root.z <= volume->radius * volume->radius
            : volume->kind == VOLUME_BOX
                ? stem_touches_box(volume, root, species_height * plants->rows.scale[row])
                : stem_touches_capsule(volume, root, species_height * plants->rows.scale[row]);
        found |= (RowMask)touches << bit++;
    }
    return found;
}

void sward_plants_find(const Plants *plants, const Volume *volume, const sward_plant_filter *filter,
                       LowestIds *ids) {
    bool tests_rows = filter->only != (ANY_CONDITION | ANY_FIRE);
    SearchScope scope = sward_filter_scope(filter);
    ChunkSearch search;
    EACH_WANTED_CHUNK (search, plants, volume_region(volume), &scope)
        EACH_BIT (block, candidate_blocks(&search, filter))
            EACH_BIT (bit, rows_in_volume(search.plants, search.chunk, block, volume)) {
                size_t row = search.chunk->first + block * BLOCK_ROWS + bit;
                if (!tests_rows || filter_accepts_row(filter, &search.plants->rows, row))
                    lowest_ids_add(ids, search.plants->rows.id[row]);
            }
}

typedef struct Nearest {
    sward_vec2 point;
    double squared_distance; /* of the best plant so far, or of the limit if there is none */
    uint32_t id;
} Nearest;

static double squared_distance_to_block(const BlockColumns *blocks, size_t index,
                                        sward_vec2 point) {
    sward_vec2 gap = {clamp(point.x, blocks->min_x[index], blocks->max_x[index]) - point.x,
                      clamp(point.z, blocks->min_z[index], blocks->max_z[index]) - point.z};
    return vec2_dot(gap, gap);
}

static void find_nearer_in_chunk(Nearest *best, const ChunkSearch *search,
                                 const sward_plant_filter *filter) {
    const PlantColumns *rows = &search->plants->rows;
    EACH_BIT (block, candidate_blocks(search, filter)) {
        if (squared_distance_to_block(&search->plants->blocks, search->chunk->first_block + block,
                                      best->point) > best->squared_distance)
            continue;
        EACH_BLOCK_ROW (row, search->chunk, block) {
            sward_vec2 gap = {rows->x[row] - best->point.x, rows->z[row] - best->point.z};
            double squared = vec2_dot(gap, gap);
            if ((squared < best->squared_distance ||
                 (squared == best->squared_distance && rows->id[row] < best->id)) &&
                filter_accepts_row(filter, rows, row))
                *best = (Nearest){best->point, squared, rows->id[row]};
        }
    }
}

static uint32_t nearest_within(const Plants *plants, sward_vec2 point, double radius,
                               const sward_plant_filter *filter) {
    Nearest best = {point, radius * radius, SWARD_NO_PLANT};
    SearchScope scope = sward_filter_scope(filter);
    ChunkSearch search;
    EACH_WANTED_CHUNK (search, plants, column_around(point, radius), &scope) {
        find_nearer_in_chunk(&best, &search, filter);
        /* The rest of the search need only look as far as the best so far. */
        search.region = column_around(point, square_root(best.squared_distance));
    }
    return best.id;
}

uint32_t sward_plants_find_nearest(const Plants *plants, sward_vec2 point, double max_distance,
                                   const sward_plant_filter *filter) {
    /* No plant is further away than the sum of these two. */
    Rect bounds = sward_plants_bounds(plants);
    double furthest_x = maxd(point.x - bounds.min.x, bounds.max.x - point.x),
           furthest_z = maxd(point.z - bounds.min.z, bounds.max.z - point.z);
    double limit = mind(max_distance, FIRST_RADIUS + absd(furthest_x) + absd(furthest_z)),
           radius = FIRST_RADIUS;
    while (radius < limit) {
        uint32_t id = nearest_within(plants, point, radius, filter);
        if (id != SWARD_NO_PLANT)
            return id;
        radius *= RADIUS_GROWTH;
    }
    return nearest_within(plants, point, limit, filter);
}
