/* How plants are stored: their columns, and the blocks, chunks and patches that divide them. */
#ifndef SWARD_PLANTS_STORAGE_H
#define SWARD_PLANTS_STORAGE_H

#include "math/aabb.h"
#include "state/entity.h"
#include "state/state_hash.h"
#include "state/table.h"

/* Both counts are 32, so that a set of a block's rows or of a chunk's blocks is one bit mask. */
#define BLOCK_ROWS 32
#define CHUNK_BLOCKS 32
#define CHUNK_ROWS ((size_t)BLOCK_ROWS * CHUNK_BLOCKS)
typedef uint32_t RowMask, BlockMask;

/* Returns a mask of the lowest `count` bits. `count` is at most 32. */
static inline uint32_t low_bits_mask(size_t count) {
    ASSERT(count <= 32);
    return (uint32_t)(((uint64_t)1 << count) - 1);
}

/* One row per plant. The first group of columns is the public "plants" table. */
typedef struct PlantColumns {
    Table table;
    uint32_t *id, *species;
    float *x, *y, *z, *yaw, *scale;
    float *bend_x, *bend_z;
    uint8_t *state, *fire;
    float *dissolve, *fall;

    /* The bend's velocity divided by the natural angular frequency. For a broken plant, it is the
     * unit direction of the fall instead. */
    float *velocity_x, *velocity_z;

    /* Run-length encoding of each chunk's gust cells, stored from the chunk's first row: each value
     * counts consecutive rows that are in the same cell. */
    uint8_t *cell_runs;

    /* Maps ids to rows within each patch, with both counted from the patch's first. */
    uint32_t *row_of_id;

    /* These are NULL until the world has a bender or an explosion. */
    float *recovery_steps; /* steps left until the plant is idle again */
    uint32_t *held_press;  /* the press that holds it down; see trail_packing.h */

    /* These are NULL until the world has rain. */
    double *dry_at;  /* the time at which the plant is fully dry, in seconds */
    float *dry_time; /* how long that drying takes, in seconds */

    /* How often the plant's regrowth has been cancelled; see regrowth.c. NULL until one is. */
    uint32_t *generation;

    /* The index of the forest tree whose canopy covers the plant, or 0 for none. It is NULL until
     * the world has a forest. */
    uint32_t *cover_tree;

    /* 1 + the id of the body that it fell as, which the host may have removed since, or 0. It is
     * NULL until a plant falls as a body. */
    uint32_t *fallen_body;

    /* The previous frame's bends. They are NULL until a host asks for interpolated bends. */
    float *previous_bend_x, *previous_bend_z;
} PlantColumns;

/* One row per block. Each mask has a bit for each of the block's plants. */
typedef struct BlockColumns {
    Table table;
    float *min_x, *min_y, *min_z, *max_x, *max_y, *max_z; /* the AABB of the stems */
    RowMask *bending, *restoring;
    RowMask *broken; /* broken or cut, so that every other plant is standing */
    RowMask *cut;
    RowMask *newly_broken; /* broken in this step, and not yet reported */
    RowMask *unburnt;
    RowMask *unhashed; /* left out of the chunk's `hash`; valid only for its `unhashed` blocks */
} BlockColumns;

/* Up to CHUNK_ROWS consecutive plants of one patch and one species. */
typedef struct Chunk {
    uint32_t first, count; /* its range of rows */
    uint32_t first_block;
    uint32_t species_index; /* into the species table */
    Aabb bounds;            /* of its stems */
    bool is_flat;           /* all its roots have the same y */

    float max_scale; /* the largest `scale` of its plants */

    uint32_t run_count;  /* how many values of `cell_runs` it uses */
    float run_cell_size; /* the gust cell size that those runs were built for */

    /* Each mask marks the blocks that have at least one plant in that state. */
    BlockMask bending;
    BlockMask disturbed; /* bending or restoring */
    BlockMask broken, cut, newly_broken, unburnt;

    BlockMask covered;       /* under a forest tree, whether or not that tree is standing */
    uint64_t cover_revision; /* the forests' revision when `covered` was computed */

    /* Breaking must test it against the wind in the next step, even if the wind is steady. */
    bool needs_wind_test;
    bool wind_test_deferred; /* see sward_break_deferred */

    /* Every plant is motionless at the lean that the global wind gives it, so sway can skip it. */
    bool at_rest;

    /* The groups of columns that this step has changed (see dirty_pages.c). */
    bool bend_dirty, state_dirty, trail_dirty, runs_dirty, fire_dirty;
    int64_t previous_bend_frame; /* the frame whose step last saved its previous bends */

    OptionalIndex tile;  /* its place among the awake tiles, if its patch is tiled */
    uint64_t key;        /* the patch's random key for fire */
    uint32_t first_id;   /* the patch's first plant id */
    uint32_t first_tree; /* as in Patch */
    float moisture;
    uint32_t burning_count;

    BlockMask unhashed; /* the blocks with plants that `hash` leaves out */
    CachedHash hash;    /* the sum over its changed plants; see plants_hash.c */
} Chunk;

typedef struct Recipe Recipe;

/* The plants that one `plants` entry made. Their ids are consecutive, and so are their rows. A
 * tiled patch has no rows of its own, and its `count` is of ids, which need not all be plants. */
typedef struct Patch {
    uint32_t id;
    uint32_t first_id, count, first_row;
    uint32_t first_tree; /* the forests' tree index for `first_id`, or 0 if it is not a forest */
    float moisture;
    EntryTag tag;
    uint64_t user;
    CachedHash hash;      /* of its plants as they were placed */
    const Recipe *recipe; /* NULL unless it is tiled */
} Patch;

/* Sorted by plant id. */
typedef ARRAY(Patch) Patches;

/* Returns the patch that holds a plant id, or NULL. */
static inline const Patch *patch_of_id(const Patches *patches, uint32_t id) {
    const Patch *patch = patches->items;
    for (size_t remaining = patches->count; remaining > 1; remaining -= remaining / 2)
        patch += patch[remaining / 2].first_id <= id ? remaining / 2 : 0;
    return patches->count > 0 && id - patch->first_id < patch->count ? patch : NULL;
}

/* A number of rows, blocks and chunks, or a place in each of those. */
typedef struct PlantCounts {
    uint32_t rows, blocks, chunks;
} PlantCounts;

static inline PlantCounts counts_add(PlantCounts a, PlantCounts b) {
    return (PlantCounts){a.rows + b.rows, a.blocks + b.blocks, a.chunks + b.chunks};
}

static inline PlantCounts counts_sub(PlantCounts a, PlantCounts b) {
    return (PlantCounts){a.rows - b.rows, a.blocks - b.blocks, a.chunks - b.chunks};
}

/* Returns what a run of plants of one species takes. */
static inline PlantCounts counts_of_run(uint32_t rows) {
    return (PlantCounts){rows, (uint32_t)ceil_div(rows, BLOCK_ROWS),
                         (uint32_t)ceil_div(rows, CHUNK_ROWS)};
}

/* A contiguous range of rows or of chunks. */
typedef struct IndexRange {
    uint32_t first, count;
} IndexRange;

/* Adjusts `*index` for the removal of a range. Returns false if the index was in that range. */
static inline bool remap_after_removal(uint32_t *index, IndexRange removed) {
    if (*index - removed.first < removed.count)
        return false;
    *index -= *index > removed.first ? removed.count : 0;
    return true;
}

/* A plant's chunk index and its row in the whole table. */
typedef struct PlantRef {
    uint32_t chunk, row;
} PlantRef;

#endif
