/* Sums the optical depths of the crowns on a line of sight. */
#include "math/vec2.h"
#include "plants/blocks.h"
#include "plants/crowns.h"
#include "plants/plant_index.h"

/* A vertical line counts as this long on the ground, in metres, so that it has a slope. */
#define LEAST_RUN 1e-9

/* A line of sight, as a run along the ground and a rise for each metre of it. */
typedef struct SightLine {
    float x, y, z; /* its lower end */
    float direction_x, direction_z, run, slope;
} SightLine;

static SightLine sight_line(sward_vec3 from, sward_vec3 to) {
    sward_vec2 delta = vec2_sub(vec3_xz(to), vec3_xz(from));
    double run = vec2_distance(vec3_xz(from), vec3_xz(to));
    if (run < LEAST_RUN)
        delta = (sward_vec2){run = LEAST_RUN, 0};
    return (SightLine){to_float(from.x),
                       to_float(from.y),
                       to_float(from.z),
                       to_float(delta.x / run),
                       to_float(delta.z / run),
                       (float)run,
                       to_float((to.y - from.y) / run)};
}

/* Clips the line to each crown's circle, and compares the heights of that part with the crown's. */
ALWAYS_INLINE RowMask crowns_on_line(const SightLine *line, const Stems *stems,
                                     const Species *species, size_t block) {
    RowMask found = 0;
    EACH_VECTOR_UNROLLED (row, block) {
        FloatW x = simd_load(stems->x + row) - line->x, z = simd_load(stems->z + row) - line->z,
               y = simd_load(stems->y + row) - line->y, scale = simd_load(stems->scale + row);
        FloatW along = x * line->direction_x + z * line->direction_z,
               across = x * line->direction_z - z * line->direction_x,
               radius = scale * species->crown_radius;
        FloatW squared_half_chord = radius * radius - across * across;
        FloatW half_chord = simd_sqrt(simd_max(squared_half_chord, simd_splat(0)));
        FloatW enters = simd_max(along - half_chord, simd_splat(0)),
               leaves = simd_min(along + half_chord, simd_splat(line->run));
        found |= to_row_mask(MASK(squared_half_chord >= 0) & MASK(enters <= leaves) &
                                 MASK(enters * line->slope <= y + scale * stems->height) &
                                 MASK(leaves * line->slope >= y + scale * species->crown_bottom),
                             row_offset);
    }
    return found;
}

/* Returns how many of a block's `rows` are standing, and have not burnt out. */
static size_t count_with_crowns(const Plants *plants, const Chunk *chunk, size_t block,
                                RowMask rows) {
    size_t index = chunk->first_block + block;
    rows &= block_row_mask(chunk, block) & ~plants->blocks.broken[index];
    size_t count = (size_t)__builtin_popcount(rows & plants->blocks.unburnt[index]);
    if (chunk->burning_count > 0)
        EACH_BIT (bit, rows & ~plants->blocks.unburnt[index])
            count += plants->rows.fire[chunk->first + block * BLOCK_ROWS + bit] == SWARD_BURNING;
    return count;
}

static float crown_reach(const Species *species, const void *context) {
    (void)context;
    return species->optical_depth > 0 ? species->crown_radius : UNWANTED;
}

OpticalDepth SIMD_NAME(sward_crown_depth)(const Plants *plants, sward_vec3 from, sward_vec3 to) {
    ASSERT(from.y <= to.y);
    const SightLine line = sight_line(from, to);
    OpticalDepth depth = 0;
    static const SearchScope scope = {crown_reach, .only = ONLY_UPRIGHT};
    ChunkSearch search;
    EACH_WANTED_CHUNK (search, plants, slab_segment(from, to, 0), &scope) {
        const Chunk *chunk = search.chunk;
        const Species *species = chunk_species(plants, chunk);
        if (species->optical_depth == 0)
            continue;
        const Stems stems = chunk_stems(search.plants, chunk);
        BlockMask blocks =
            sward_chunk_search_blocks(&search, species->crown_radius * chunk->max_scale);
        EACH_BIT (block, chunk->burning_count > 0 ? blocks : blocks & chunk->unburnt) {
            RowMask rows = crowns_on_line(&line, &stems, species, block);
            depth += species->optical_depth * count_with_crowns(search.plants, chunk, block, rows);
            if (depth >= OPAQUE_DEPTH)
                return depth;
        }
    }
    return depth;
}
