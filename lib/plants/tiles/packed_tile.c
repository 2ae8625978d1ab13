#include "plants/tiles/packed_tile.h"

#include "state/serializer.h"

#include <stdlib.h>

/* An awake tile's planes are saved this many bytes at a time. */
#define PLANE_WINDOW 8192

static size_t plane_size(const PackedTile *packed) {
    return ceil_div(packed->slots, 8);
}

/* Returns where a plane's bytes start, counted from the first plane's. */
static size_t plane_offset(const PackedTile *packed, size_t plane) {
    size_t offset = 0;
    for (size_t earlier = 0; earlier < plane; earlier++)
        offset += packed->planes[earlier] == PLANE_MIXED ? plane_size(packed) : 0;
    return offset;
}

static uint8_t *plane_bytes(const PackedTile *packed, size_t plane) {
    return (uint8_t *)(packed->details + packed->detail_count) + plane_offset(packed, plane);
}

/* Allocates a tile with this header, and zeros after it. */
static PackedTile *allocate_tile(Memory *memory, const PackedTile *header) {
    size_t size =
        sizeof *header + header->detail_count * sizeof(PlantDetail) + plane_offset(header, PLANES);
    PackedTile *packed = sward_allocate_zeroed(memory, size, 1);
    if (packed)
        *packed = *header;
    return packed;
}

static bool is_in_plane(const PlantColumns *rows, size_t row, size_t plane) {
    return plane == PLANE_BURNT
               ? rows->fire[row] == SWARD_BURNT
               : rows->state[row] == (plane == PLANE_CUT ? SWARD_CUT : SWARD_BROKEN);
}

static bool needs_detail(const PlantColumns *rows, size_t row) {
    return rows->state[row] == SWARD_BROKEN ||
           (rows->fire[row] == SWARD_BURNT && rows->dissolve[row] != 1) ||
           (rows->generation && rows->generation[row]) ||
           (rows->fallen_body && rows->fallen_body[row]) ||
           (rows->dry_at && rows->dry_at[row] != 0);
}

static PlantDetail detail_of(const PlantColumns *rows, size_t row, uint32_t tile_id) {
    bool is_broken = rows->state[row] == SWARD_BROKEN;
    return (PlantDetail){.dry_at = rows->dry_at ? rows->dry_at[row] : 0,
                         .dry_time = rows->dry_time ? rows->dry_time[row] : 0,
                         .dissolve = rows->fire[row] == SWARD_BURNT ? rows->dissolve[row] : 0,
                         .velocity_x = is_broken ? rows->velocity_x[row] : 0,
                         .velocity_z = is_broken ? rows->velocity_z[row] : 0,
                         .generation = rows->generation ? rows->generation[row] : 0,
                         .fallen_body = rows->fallen_body ? rows->fallen_body[row] : 0,
                         .species = rows->species[row],
                         .slot = rows->id[row] - tile_id};
}

static int compare_details(const void *first, const void *second) {
    const PlantDetail *a = first, *b = second;
    if (a->species != b->species)
        return a->species < b->species ? -1 : 1;
    return (a->slot > b->slot) - (a->slot < b->slot);
}

/* Sets the bits of a plane in `size` zeroed bytes, which start at its byte `first`. */
static void fill_plane(uint8_t *bytes, size_t first, size_t size, const PlantColumns *rows,
                       const Tile *tile, size_t plane) {
    for (size_t row = tile->rows.first; row < tile->rows.first + tile->rows.count; row++) {
        uint32_t slot = rows->id[row] - tile->id;
        if (slot / 8 - first < size)
            bytes[slot / 8 - first] |= (uint8_t)(is_in_plane(rows, row, plane) << slot % 8);
    }
}

static void fill_tile(PackedTile *packed, const PlantColumns *rows, const Tile *tile) {
    for (size_t plane = 0; plane < PLANES; plane++)
        if (packed->planes[plane] == PLANE_MIXED)
            fill_plane(plane_bytes(packed, plane), 0, plane_size(packed), rows, tile, plane);
    for (size_t row = tile->rows.first, count = 0; count < packed->detail_count; row++)
        if (needs_detail(rows, row))
            packed->details[count++] = detail_of(rows, row, tile->id);
}

static PlaneKind plane_kind(uint64_t set, uint32_t count) {
    return set == 0 ? PLANE_CLEAR : set == count ? PLANE_FULL : PLANE_MIXED;
}

/* Only a changed plant has a hash, so a chunk's current hash of 0 saves reading its rows. */
static bool is_known_to_be_new(const Plants *plants, const Tile *tile) {
    for (size_t i = 0; i < tile->chunks.count; i++) {
        const Chunk *chunk = &plants->chunks.items[tile->chunks.first + i];
        if (!chunk->hash.is_current || chunk->hash.value != 0 || chunk->unhashed)
            return false;
    }
    return true;
}

/* Fills in a packed tile's header. Returns false if the tile is as new. */
static bool measure_tile(const Plants *plants, const Tile *tile, PackedTile *header) {
    if (is_known_to_be_new(plants, tile))
        return false;
    const PlantColumns *rows = &plants->rows;
    *header =
        (PackedTile){tile->id, .slots = sward_tiled_patch_of(plants, tile->id)->recipe->grid.slots};
    TileTotals *totals = &header->totals;
    for (size_t row = tile->rows.first; row < tile->rows.first + tile->rows.count; row++) {
        totals->hash += sward_changed_plant_hash(plants, row);
        totals->burnt += is_in_plane(rows, row, PLANE_BURNT);
        totals->broken += is_in_plane(rows, row, PLANE_BROKEN);
        totals->cut += is_in_plane(rows, row, PLANE_CUT);
        header->has_upright |= plant_is_standing(plants, row) && rows->fire[row] != SWARD_BURNT;
        header->detail_count += needs_detail(rows, row);
    }
    header->planes[PLANE_BURNT] = (uint8_t)plane_kind(totals->burnt, tile->rows.count);
    header->planes[PLANE_BROKEN] = (uint8_t)plane_kind(totals->broken, tile->rows.count);
    header->planes[PLANE_CUT] = (uint8_t)plane_kind(totals->cut, tile->rows.count);
    return totals->burnt + totals->cut + header->detail_count > 0;
}

bool sward_tile_pack(const Plants *plants, Memory *memory, const Tile *tile,
                     const PackedTile **packed) {
    PackedTile header;
    *packed = NULL;
    if (!measure_tile(plants, tile, &header))
        return true;
    PackedTile *filled = allocate_tile(memory, &header);
    if (filled)
        fill_tile(filled, &plants->rows, tile);
    *packed = filled;
    return filled != NULL;
}

static bool has_bit(const PackedTile *packed, size_t plane, uint32_t slot) {
    return packed->planes[plane] == PLANE_MIXED
               ? plane_bytes(packed, plane)[slot / 8] >> slot % 8 & 1
               : packed->planes[plane] == PLANE_FULL;
}

bool sward_packed_plant_is_upright(const PackedTile *packed, uint32_t id) {
    for (size_t plane = 0; plane < PLANES; plane++)
        if (has_bit(packed, plane, id - packed->id))
            return false;
    return true;
}

static void apply_detail(const PlantColumns *rows, size_t row, const PlantDetail *detail) {
    rows->dissolve[row] = rows->fire[row] == SWARD_BURNT ? detail->dissolve : 0;
    rows->velocity_x[row] = detail->velocity_x;
    rows->velocity_z[row] = detail->velocity_z;
    if (detail->generation)
        rows->generation[row] = detail->generation;
    if (detail->fallen_body)
        rows->fallen_body[row] = detail->fallen_body;
    if (detail->dry_at != 0) {
        rows->dry_at[row] = detail->dry_at;
        rows->dry_time[row] = detail->dry_time;
    }
}

void sward_tile_unpack(const PackedTile *packed, const PlantColumns *rows, IndexRange range) {
    for (size_t row = range.first; row < range.first + range.count; row++) {
        uint32_t slot = rows->id[row] - packed->id;
        bool is_burnt = has_bit(packed, PLANE_BURNT, slot);
        rows->fire[row] = is_burnt ? SWARD_BURNT : SWARD_UNBURNT;
        rows->dissolve[row] = is_burnt;
        rows->state[row] = has_bit(packed, PLANE_CUT, slot)      ? SWARD_CUT
                           : has_bit(packed, PLANE_BROKEN, slot) ? SWARD_BROKEN
                                                                 : SWARD_IDLE;
        const PlantDetail *detail =
            bsearch(&(PlantDetail){.species = rows->species[row], .slot = slot}, packed->details,
                    packed->detail_count, sizeof *detail, compare_details);
        if (detail)
            apply_detail(rows, row, detail);
    }
}

/* `sign` is 1 or -1, in modular arithmetic. */
static void add_totals(TileTotals *sum, TileTotals term, uint64_t sign) {
    sum->hash += sign * term.hash;
    sum->burnt += sign * term.burnt;
    sum->broken += sign * term.broken;
    sum->cut += sign * term.cut;
}

bool sward_sleeping_tile_add(Tiles *tiles, Memory *memory, const PackedTile *packed) {
    if (!sward_map_reserve(&tiles->asleep_by_id, memory) || !PUSH(memory, &tiles->asleep, packed))
        return false;
    sward_map_insert(&tiles->asleep_by_id, mix64(packed->id), (uint32_t)tiles->asleep.count - 1);
    add_totals(&tiles->asleep_totals, packed->totals, 1);
    return true;
}

void sward_sleeping_tile_remove(Tiles *tiles, Memory *memory, const PackedTile *packed) {
    const PackedTile *last = tiles->asleep.items[--tiles->asleep.count];
    uint32_t index = *sward_map_find(&tiles->asleep_by_id, mix64(packed->id));
    tiles->asleep.items[index] = last;
    *sward_map_find(&tiles->asleep_by_id, mix64(last->id)) = index;
    sward_map_remove(&tiles->asleep_by_id, mix64(packed->id));
    add_totals(&tiles->asleep_totals, packed->totals, UINT64_MAX);
    sward_release(memory, packed);
}

static void serialize_detail(Serializer *serializer, PlantDetail *detail) {
    SERIALIZE(serializer, detail->species);
    SERIALIZE(serializer, detail->slot);
    SERIALIZE_FLOATS(serializer, detail->dissolve, 1);
    SERIALIZE_FLOATS(serializer, detail->velocity_x, 2);
    SERIALIZE_FLOATS(serializer, detail->velocity_z, 2);
    SERIALIZE(serializer, detail->generation);
    SERIALIZE(serializer, detail->fallen_body);
    sward_serialize_time(serializer, &detail->dry_at);
    SERIALIZE_FLOATS(serializer, detail->dry_time, UNBOUNDED);
}

/* Returns false if out of memory. */
static bool enable_columns(PlantColumns *rows, Memory *memory, const PlantDetail *detail) {
    const struct {
        bool is_needed;
        const void *column;
    } columns[] = {{detail->generation != 0, &rows->generation},
                   {detail->fallen_body != 0, &rows->fallen_body},
                   {detail->dry_at != 0, &rows->dry_at},
                   {detail->dry_at != 0, &rows->dry_time}};
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        if (columns[i].is_needed &&
            !sward_table_enable_column(&rows->table, memory, columns[i].column))
            return false;
    return true;
}

static void serialize_header(Serializer *serializer, PackedTile *header) {
    size_t detail_count = header->detail_count;
    if (!serializer->reading)
        sward_serialize_bool(serializer, &(bool){true});
    SERIALIZE(serializer, header->id);
    SERIALIZE(serializer, header->planes);
    sward_serialize_count(serializer, &detail_count, MAX_TILE_SLOTS);
    header->detail_count = (uint32_t)detail_count;
}

static void write_sleeping(Serializer *serializer, const PackedTile *packed) {
    PackedTile header = *packed;
    serialize_header(serializer, &header);
    for (size_t i = 0; i < packed->detail_count; i++) {
        PlantDetail detail = packed->details[i];
        serialize_detail(serializer, &detail);
    }
    sward_serialize_bytes(serializer, plane_bytes(packed, 0), plane_offset(packed, PLANES));
}

/* Writes the bytes that the tile would have if it were asleep. A save allocates nothing. */
static void write_awake(Serializer *serializer, const Plants *plants, const Tile *tile) {
    const PlantColumns *rows = &plants->rows;
    PackedTile header;
    if (!measure_tile(plants, tile, &header))
        return;
    serialize_header(serializer, &header);
    for (size_t row = tile->rows.first; row < tile->rows.first + tile->rows.count; row++)
        if (needs_detail(rows, row)) {
            PlantDetail detail = detail_of(rows, row, tile->id);
            serialize_detail(serializer, &detail);
        }
    for (size_t plane = 0; plane < PLANES; plane++)
        for (size_t first = 0; header.planes[plane] == PLANE_MIXED && first < plane_size(&header);
             first += PLANE_WINDOW) {
            uint8_t bytes[PLANE_WINDOW] = {0};
            size_t size = min_size(PLANE_WINDOW, plane_size(&header) - first);
            fill_plane(bytes, first, size, rows, tile, plane);
            sward_serialize_bytes(serializer, bytes, size);
        }
}

void sward_tile_changes_write(Serializer *serializer, const Plants *plants, uint32_t id) {
    const Tile *tile = awake_tile(plants, id);
    if (tile)
        write_awake(serializer, plants, tile);
    else
        write_sleeping(serializer, sleeping_tile(plants, id));
}

const PackedTile *sward_tile_changes_read(Serializer *serializer, Plants *plants) {
    PackedTile header = {0};
    serialize_header(serializer, &header);
    const Patch *patch = sward_tiled_patch_of(plants, header.id);
    for (size_t plane = 0; plane < PLANES; plane++)
        serializer_require(serializer, header.planes[plane] <= PLANE_MIXED);
    if (!serializer_require(serializer, patch && tile_id_of_plant(patch, header.id) == header.id) ||
        !patch)
        return NULL;
    header.slots = patch->recipe->grid.slots;
    PackedTile *packed = allocate_tile(serializer->memory, &header);
    if (!serializer_check_alloc(serializer, packed) || !packed)
        return NULL;
    for (size_t i = 0; i < packed->detail_count; i++) {
        PlantDetail *detail = &packed->details[i];
        serialize_detail(serializer, detail);
        if (serializer_require(serializer, i == 0 || compare_details(detail - 1, detail) < 0))
            serializer_check_alloc(serializer,
                                   enable_columns(&plants->rows, serializer->memory, detail));
    }
    sward_serialize_bytes(serializer, plane_bytes(packed, 0), plane_offset(packed, PLANES));
    return packed;
}
