#include "plants/trunks.h"

#include "collision/ray_cast.h"
#include "plants/plant_index.h"
#include "plants/tiles/packed_tile.h"

/* Culling widens a search by this many metres. That is more than the padding of a trunk's AABB,
 * so whether a trunk is visited depends only on the trunk. */
#define CULLING_SLACK 0.5f

Trunk sward_trunk_of(const Plants *plants, const Species *species, uint32_t row) {
    float scale = plants->rows.scale[row], radius = species->trunk_radius * scale;
    /* The heights of the segment's ends over the root. A stubby trunk is a half-buried sphere. */
    float top = species->height * scale - radius, bottom = minf(top, 0);
    return (Trunk){vec3_mul_add(plant_root(plants, row), VEC3_UP, (top + bottom) / 2),
                   (top - bottom) / 2, radius, plants->rows.id[row],
                   row < plants->untiled.rows ? some_index(row) : NO_INDEX};
}

Trunk sward_trunk_at_row(const Plants *plants, uint32_t row) {
    return sward_trunk_of(
        plants, sward_species_by_id(&plants->species_table, plants->rows.species[row]), row);
}

Trunk sward_trunk_by_id(const Plants *plants, uint32_t id) {
    StandIn stand_in;
    FoundPlant found = {.plants = plants};
    sward_plant_read(plants, id, &stand_in, &found);
    return sward_trunk_of(found.plants, plant_species(found.plants, found.ref), found.ref.row);
}

bool sward_is_tiled_trunk_standing(const Plants *plants, uint32_t id) {
    PlantRef plant;
    if (sward_tiles_find_plant(plants, id, &plant))
        return is_trunk_standing(plants, plant.row);
    const PackedTile *packed =
        sleeping_tile(plants, tile_id_of_plant(sward_tiled_patch_of(plants, id), id));
    return !packed || sward_packed_plant_is_upright(packed, id);
}

typedef struct TrunkSearch {
    const Plants *plants;
    Aabb bounds;        /* of the region */
    SlabSegment region; /* a box or a thick segment */
    bool includes_fallen;
    TrunkVisitor *visit;
    void *context;
    const double *limit; /* of a segment, or NULL */
} TrunkSearch;

static void search_block(const TrunkSearch *search, const ChunkSearch *chunks, size_t block,
                         float reach) {
    const Plants *plants = chunks->plants;
    const Chunk *chunk = chunks->chunk;
    const Aabb *bounds = &search->bounds;
    float min_x = bounds->min[AXIS_X] - reach, max_x = bounds->max[AXIS_X] + reach,
          min_z = bounds->min[AXIS_Z] - reach, max_z = bounds->max[AXIS_Z] + reach;
    EACH_BLOCK_ROW (row, chunk, block) {
        float x = plants->rows.x[row], z = plants->rows.z[row];
        if ((x < min_x) | (x > max_x) | (z < min_z) | (z > max_z) ||
            !(search->includes_fallen || is_trunk_standing(plants, row)))
            continue;
        Trunk trunk = sward_trunk_of(plants, chunk_species(plants, chunk), row);
        Aabb aabb = trunk_aabb(&trunk);
        if (aabb_overlaps(&aabb, bounds))
            search->visit(search->context, &trunk);
    }
}

static float trunk_reach(const Species *species, const void *context) {
    (void)context;
    return species->trunk_radius > 0 ? species->trunk_radius : UNWANTED;
}

static void run_search(const TrunkSearch *search) {
    const Plants *plants = search->plants;
    if (!may_have_trunks(plants))
        return;
    /* The index holds stems, and a trunk reaches under its root by up to its diameter. */
    SlabSegment region = search->region;
    region.start.max[AXIS_Y] += 2 * plants->max_trunk_radius;
    region.start = aabb_inflate(region.start, CULLING_SLACK);
    SearchScope scope = {trunk_reach, .only = search->includes_fallen ? 0 : ONLY_UPRIGHT};
    ChunkSearch chunks;
    EACH_WANTED_CHUNK (chunks, plants, region, &scope) {
        float radius = chunk_species(plants, chunks.chunk)->trunk_radius * chunks.chunk->max_scale;
        if (radius > 0)
            EACH_BIT (block, sward_chunk_search_blocks(&chunks, radius))
                search_block(search, &chunks, block, radius + CULLING_SLACK);
        if (search->limit && *search->limit < 1)
            chunks.region = slab_shortened(region, *search->limit);
    }
}

void sward_trunks_query_aabb(const Plants *plants, const Aabb *aabb, TrunkVisitor *visit,
                             void *context) {
    run_search(&(TrunkSearch){plants, *aabb, slab_box(*aabb), false, visit, context, NULL});
}

void sward_trunks_query_with_fallen(const Plants *plants, const Aabb *aabb, TrunkVisitor *visit,
                                    void *context) {
    run_search(&(TrunkSearch){plants, *aabb, slab_box(*aabb), true, visit, context, NULL});
}

void sward_trunks_query_segment(const Plants *plants, sward_vec3 from, sward_vec3 to, double radius,
                                const double *limit, TrunkVisitor *visit, void *context) {
    Aabb aabb = aabb_along(from, to, radius);
    run_search(
        &(TrunkSearch){plants, aabb, slab_segment(from, to, radius), false, visit, context, limit});
}

TrunkHit sward_cast_at_trunk(const Trunk *trunk, sward_vec3 from, sward_vec3 translation) {
    Shape shape = trunk_shape(trunk);
    TrunkHit hit = {.id = trunk->id, .normal = VEC3F_UP};
    hit.fraction =
        sward_ray_vs_shape(&shape, vec3_sub(from, trunk->centre), translation, &hit.normal);
    return hit;
}

typedef struct TrunkCast {
    sward_vec3 from, translation;
    TrunkHit hit;
} TrunkCast;

static void cast_at_trunk(void *context, const Trunk *trunk) {
    TrunkCast *cast = context;
    TrunkHit hit = sward_cast_at_trunk(trunk, cast->from, cast->translation);
    if (is_earlier_trunk_hit(hit, cast->hit))
        cast->hit = hit;
}

TrunkHit sward_trunks_cast(const Plants *plants, sward_vec3 from, sward_vec3 to) {
    TrunkCast cast = {from, vec3_sub(to, from), .hit.fraction = NO_HIT};
    sward_trunks_query_segment(plants, from, to, 0, &cast.hit.fraction, cast_at_trunk, &cast);
    return cast.hit;
}

static bool is_nearer(NearTrunk a, NearTrunk b) {
    return a.distance < b.distance || (a.distance == b.distance && a.id < b.id);
}

bool sward_near_trunks_insert(NearTrunks *near, NearTrunk trunk) {
    bool has_room = near->count < MAX_NEAR_TRUNKS;
    if (!has_room && !is_nearer(trunk, near->items[near->count - 1]))
        return false;
    near->count += has_room;
    size_t slot = near->count - 1;
    for (; slot > 0 && is_nearer(trunk, near->items[slot - 1]); slot--)
        near->items[slot] = near->items[slot - 1];
    near->items[slot] = trunk;
    return has_room;
}
