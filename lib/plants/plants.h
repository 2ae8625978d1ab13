/* The plants of a world, stored as a structure of arrays with one row per plant.
 *
 * A patch is the set of plants that one `plants` entry made. It occupies a contiguous range of
 * rows, sorted by species and then along a Hilbert curve, so that nearby rows are nearby plants.
 * The range is divided into chunks of one species, which are the unit of parallel work. Each chunk
 * is divided into blocks with an AABB, which are the unit of culling for forces and fire.
 *
 * A tiled patch has rows only for some of its tiles, which follow all the others; see
 * tiles/tiles.h.
 *
 * A plant's stem is the vertical segment from its root to its full height, ignoring any bend. */
#ifndef SWARD_PLANTS_PLANTS_H
#define SWARD_PLANTS_PLANTS_H

#include "base/event_queue.h"
#include "collision/exposure.h"
#include "land/tiling.h"
#include "math/random.h"
#include "plants/forces.h"
#include "plants/species.h"
#include "plants/tiles/tile_set.h"
#include "wind/gust_map.h"
#include "wind/wind.h"

#include <sward/plants.h>

#define PLANTS_MODEL 1

typedef enum TrunkChangeKind {
    TRUNK_FELLED,       /* It stood, and has been broken or cut. */
    TRUNK_EXTINGUISHED, /* Its fire was put out, so some of it is left. */
    TRUNK_GONE          /* It has burnt away, or a new plant has grown in its place. */
} TrunkChangeKind;

/* Something that has happened to a trunk, and that bodies must react to; see trunk_changes.h. */
typedef struct TrunkChange {
    PlantRef plant;
    uint32_t id;
    TrunkChangeKind kind;
    sward_vec2 direction;
} TrunkChange;

struct Plants {
    PlantColumns rows;
    BlockColumns blocks;
    ARRAY(Chunk) chunks;
    TieredBvh index;     /* see plant_index.h */
    Patches patches;     /* the untiled ones, which are also in the order of their rows */
    PlantCounts untiled; /* what those take, from the start of the tables and the chunks */
    Tiles tiles;
    SpeciesTable species_table;
    Rect bounds;            /* of the untiled plants */
    float max_trunk_radius; /* at least that of any plant, standing or not */
    GustMap gust_map;
    TilingCache tilings;
    EventQueue regrowth;              /* see regrowth.h */
    CachedHash regrowth_hash;         /* the sum over that queue */
    size_t tiled_regrowth_count;      /* how many of its entries are of tiled plants */
    ARRAY(TrunkChange) trunk_changes; /* empty between calls */
    NameRegistry names;
    uint64_t seed;
    uint32_t next_id, next_patch_id;
    /* 1 + the id of the first patch that should have filled an area but has no plants, or 0. */
    uint32_t first_empty_patch;
    uint64_t revision;        /* increases when plants are added or removed, or a species changes */
    bool any_moving;          /* some chunk is not at rest */
    bool any_needs_wind_test; /* false only if no chunk has `needs_wind_test` */
    bool prompt_breaks;       /* as in sward_world_desc; see sward_break_deferred */
    bool skips_sway;          /* steps leave out the sway kernel; this is not saved */
};

/* The inputs of a step, which every chunk reads and none changes. */
typedef struct PlantStepContext {
    const Plants *plants;
    const Land *land;
    const Wind *wind;
    const Forces *forces;
    int64_t frame;
    Barriers barriers;
} PlantStepContext;

/* Returns how many chunks hosts see. They come first. */
static inline size_t shown_chunk_count(const Plants *plants) {
    return plants->untiled.chunks + plants->tiles.shown_chunks;
}

static inline const Species *chunk_species(const Plants *plants, const Chunk *chunk) {
    return &plants->species_table.species.items[chunk->species_index];
}

/* Schedules the chunk to be tested against `break_speed` in the next step. Call it when a plant
 * becomes able to break, or gets more wind, for a reason other than a change in the global wind or
 * a zone. */
static inline void chunk_request_wind_test(Plants *plants, Chunk *chunk) {
    if (chunk_species(plants, chunk)->break_speed > 0)
        chunk->needs_wind_test = plants->any_needs_wind_test = true;
}

static inline size_t chunk_block_count(const Chunk *chunk) {
    return ceil_div(chunk->count, BLOCK_ROWS);
}

static inline Rect chunk_rect(const Chunk *chunk) {
    return aabb_rect(chunk->bounds);
}

static inline Chunk *plant_chunk(const Plants *plants, PlantRef plant) {
    return &plants->chunks.items[plant.chunk];
}

static inline const Species *plant_species(const Plants *plants, PlantRef plant) {
    return chunk_species(plants, plant_chunk(plants, plant));
}

/* Returns a plant's random key. It uses the id relative to the patch, so that adding or removing
 * other patches does not change it. */
static inline uint64_t plant_key(const Plants *plants, PlantRef plant) {
    const Chunk *chunk = plant_chunk(plants, plant);
    return random_key(chunk->key, plants->rows.id[plant.row] - chunk->first_id);
}

/* Returns a key that orders plants alike whichever tiles are awake. Use it to break ties. */
static inline uint64_t plant_order(const Plants *plants, size_t row) {
    return row < plants->untiled.rows ? row : (uint64_t)1 << 32 | plants->rows.id[row];
}

/* The plants of a patch that is about to be removed. A tiled one has no rows or chunks here. */
typedef struct PlantRemoval {
    IndexRange ids, rows, chunks;
} PlantRemoval;

static inline bool is_removed(const Plants *plants, PlantRef plant, PlantRemoval removal) {
    return plants->rows.id[plant.row] - removal.ids.first < removal.ids.count;
}

/* Renumbers a plant that is not removed. */
static inline void follow_removal(PlantRef *plant, PlantRemoval removal) {
    remap_after_removal(&plant->row, removal.rows);
    remap_after_removal(&plant->chunk, removal.chunks);
}

/* Whether a plant is neither broken nor cut. It may be burnt. */
static inline bool plant_is_standing(const Plants *plants, size_t row) {
    return plants->rows.state[row] < SWARD_BROKEN;
}

static inline bool plant_has_fallen_as_body(const Plants *plants, size_t row) {
    return plants->rows.fallen_body && plants->rows.fallen_body[row] > 0;
}

static inline sward_vec3 plant_root(const Plants *plants, size_t row) {
    return (sward_vec3){plants->rows.x[row], plants->rows.y[row], plants->rows.z[row]};
}

static inline Upright plant_stem(const Plants *plants, const Chunk *chunk, size_t row) {
    return (Upright){plant_root(plants, row),
                     (double)chunk_species(plants, chunk)->height * plants->rows.scale[row]};
}

static inline Event plant_event(const Plants *plants, sward_event_type type, size_t row,
                                double time) {
    return (Event){type,
                   {SWARD_LIST_PLANTS, plants->rows.id[row]},
                   .time = time,
                   .position = plant_root(plants, row)};
}

void sward_plants_setup(Plants *plants, uint64_t seed, void (*on_tiles_moved)(Plants *plants));
void sward_plants_release(Plants *plants, Memory *memory);
void sward_plants_serialize(Plants *plants, Serializer *serializer, const Land *land);

/* Writes or reads a reference to a plant in a save, which is shorter the closer it is to `nearby`.
 * That may be NULL. Reading wakes its tile. Returns serializer_ok. */
struct DeltaCoder;
bool sward_serialize_plant_ref(Serializer *serializer, struct DeltaCoder *coder, Plants *plants,
                               PlantRef *plant, const PlantRef *nearby);

/* Serializes which chunks are asleep. Loading computes the canopy cover, so the plants and forests
 * must have been loaded and checked. The chunks of a format 1 save all start awake. */
void sward_plants_serialize_sleep(Plants *plants, Serializer *serializer, const Land *land);

/* Returns the plants' and species' part of the state hash. */
uint64_t sward_plants_hash(Plants *plants);

/* Returns 0 for a plant that is as new: standing, unburnt and never wet. Bending is show. */
uint64_t sward_changed_plant_hash(const Plants *plants, size_t row);

/* Takes a plant out of its chunk's hash, until the next state hash puts it back. */
void sward_plant_unhash(const Plants *plants, Chunk *chunk, size_t row);

/* Call this BEFORE changing a plant's play state: whether it stands, its `fire`, its wetness or its
 * body. It may be called many times, and it writes only to the chunk and its blocks, so a job may
 * call it. */
static inline void plant_will_change(const Plants *plants, Chunk *chunk, size_t row) {
    if (chunk->hash.is_current)
        sward_plant_unhash(plants, chunk, row);
}

/* Allocates the columns that benders and explosions need. Returns false if out of memory. */
bool sward_plants_ensure_force_columns(Plants *plants, Memory *memory);

/* Returns bounds on the roots of all the plants, tiled or not. */
Rect sward_plants_bounds(const Plants *plants);

/* Finds the chunk that holds a row, by binary search. The row must exist. */
PlantRef sward_plant_at_row(const Plants *plants, uint32_t row);

/* Divides a range of rows into chunks of one species that are otherwise like `model`, and writes
 * them and their blocks from the given indices on. */
void sward_chunks_build(Plants *plants, Chunk model, IndexRange rows, uint32_t first_block,
                        uint32_t first_chunk);

/* Recomputes a chunk's AABBs and masks from its rows. */
void sward_chunk_measure(Plants *plants, Chunk *chunk);

/* The same, and it also wakes the chunk. */
void sward_chunk_refresh(Plants *plants, Chunk *chunk);

/* Makes a plant SWARD_IDLE, SWARD_BROKEN or SWARD_CUT, in its row and in the masks, and wakes its
 * chunk. The plant loses its trail, and its bend unless it is to fall from there. */
void sward_plant_set_state(Plants *plants, PlantRef plant, uint8_t state);

/* Refreshes every chunk of a species whose parameters have changed. */
void sward_plants_on_species_changed(Plants *plants, uint32_t species_index);

/* Removes a species that no plant has. */
void sward_plants_remove_species(Plants *plants, Memory *memory, uint32_t species_index);

/* Sets `prompt_breaks`. Turning it on brings forward the wind tests that have been deferred. */
void sward_plants_set_prompt_breaks(Plants *plants, bool prompt_breaks);

/* Breaks and sways the plants for one step. Regrowth is part of the fire's step. */
void sward_plants_step(Plants *plants, const Land *land, const Wind *wind, const Forces *forces,
                       const Occluders *occluders, StepContext *step);

/* Passes the chunks' dirty flags on to the tables, so that changed pages are hashed and copied
 * again, and clears the flags. */
void sward_plants_flush_dirty(Plants *plants);

/* The same for one chunk. */
void sward_chunk_flush_dirty(Plants *plants, Chunk *chunk);

#endif
