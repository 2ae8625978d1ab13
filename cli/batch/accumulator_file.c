#include "batch/accumulator_file.h"

#include "batch/checksum.h"
#include "batch/file_header.h"
#include "files/directories.h"
#include "files/file_io.h"
#include "util/memory.h"
#include "util/string_utils.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_VARINT_BYTES 10 /* for 64 bits, at 7 bits per byte */
#define COUNTERS_WITHOUT_ARRIVALS COUNTER_REACHED

static_assert(sizeof(Grid) == 40, "Grid is stored raw");

/* Returns where the varint ends. */
static const uint8_t *read_varint(const uint8_t *cursor, const uint8_t *end, uint64_t *value) {
    for (unsigned shift = 0; cursor < end; shift += 7) {
        *value |= (uint64_t)(*cursor & 127) << shift % 64;
        if (*cursor++ <= 127)
            break;
    }
    return cursor;
}

/* These bounds are far wider than those of any world's grid. A NaN is outside them. */
static bool is_plausible_grid(const Grid *grid, uint64_t max_side) {
    return grid->columns <= max_side && grid->rows <= max_side && grid_cell_count(grid) > 0 &&
           grid->cell_size > 1e-12 && grid->cell_size < 1e12 && fabs(grid->min.x) < 1e12 &&
           fabs(grid->min.z) < 1e12;
}

/* Decodes all that lies between the header and the checksum. */
static void decode_counts(Accumulator *accumulator, const uint8_t *cursor, const uint8_t *end,
                          size_t counters_per_cell) {
    size_t size = (size_t)(end - cursor);
    Grid grid;
    if (size < sizeof grid + seed_bitmap_size(accumulator))
        return;
    memcpy(&grid, cursor, sizeof grid);
    if (!is_plausible_grid(&grid, (uint64_t)accumulator->plan->map_size) ||
        grid_cell_count(&grid) > size)
        return;
    accumulator_set_grid(accumulator, grid, (MapBounds){0});
    accumulator->lacks_arrivals = counters_per_cell < COUNTERS_PER_CELL;
    memcpy(accumulator->seed_bitmap, cursor + sizeof grid, seed_bitmap_size(accumulator));
    for (uint64_t seed = 0; seed < accumulator->plan->seed_count; seed++)
        accumulator->run_count += accumulator_has_run(accumulator, seed);

    cursor += sizeof grid + seed_bitmap_size(accumulator);
    for (size_t cell = 0; cell < grid_cell_count(&grid); cell++)
        for (size_t i = 0; i < counters_per_cell; i++)
            cursor = read_varint(cursor, end, &accumulator->counters[cell * COUNTERS_PER_CELL + i]);
    if ((size_t)(end - cursor) == sizeof(MapBounds))
        memcpy(&accumulator->map_bounds, cursor, sizeof(MapBounds));
}

/* If the file is damaged, the accumulator stays empty. */
static void decode_file(Accumulator *accumulator, const uint8_t *bytes, size_t size) {
    uint64_t checksum;
    if (size <= sizeof(FileHeader) + sizeof checksum)
        return;
    size -= sizeof checksum;
    memcpy(&checksum, bytes + size, sizeof checksum);
    if (checksum != compute_checksum(bytes, size))
        return;
    const uint8_t *after_header = bytes + sizeof(FileHeader);
    if (header_version(bytes, size, &sums_header) == 1)
        decode_counts(accumulator, bytes, bytes + size, COUNTERS_WITHOUT_ARRIVALS);
    else if (*after_header <= COUNTERS_PER_CELL)
        decode_counts(accumulator, after_header + 1, bytes + size, *after_header);
}

Accumulator accumulator_load(const BatchPlan *plan, uint64_t point) {
    Accumulator accumulator = accumulator_create(plan, point);
    size_t size;
    char *path = plan_path(plan, "maps/point_", point, ".sums"), *bytes = read_file(path, &size);
    if (bytes)
        decode_file(&accumulator, (const uint8_t *)bytes, size);
    free(bytes);
    free(path);
    return accumulator;
}

/* These two return where the next item goes. */
static uint8_t *write_bytes(uint8_t *cursor, const void *bytes, size_t size) {
    memcpy(cursor, bytes, size);
    return cursor + size;
}

static uint8_t *write_varint(uint8_t *cursor, uint64_t value) {
    for (; value > 127; value >>= 7)
        *cursor++ = (uint8_t)(value | 128);
    *cursor++ = (uint8_t)value;
    return cursor;
}

/* Returns the file's bytes, which the caller frees. */
static uint8_t *encode_file(const Accumulator *accumulator, size_t *size) {
    size_t cells = grid_cell_count(&accumulator->grid);
    uint8_t counters_per_cell =
        accumulator->lacks_arrivals ? COUNTERS_WITHOUT_ARRIVALS : COUNTERS_PER_CELL;
    uint8_t *bytes =
        xrealloc(NULL, sizeof(FileHeader) + 1 + sizeof(Grid) + seed_bitmap_size(accumulator) +
                           cells * counters_per_cell * MAX_VARINT_BYTES + sizeof(MapBounds) +
                           sizeof(uint64_t));
    uint8_t *cursor = write_bytes(bytes, &sums_header, sizeof sums_header);
    *cursor++ = counters_per_cell;
    cursor = write_bytes(cursor, &accumulator->grid, sizeof(Grid));
    cursor = write_bytes(cursor, accumulator->seed_bitmap, seed_bitmap_size(accumulator));
    for (size_t cell = 0; cell < cells; cell++)
        for (size_t i = 0; i < counters_per_cell; i++)
            cursor = write_varint(cursor, accumulator->counters[cell * COUNTERS_PER_CELL + i]);
    if (is_on_map(accumulator->map_bounds))
        cursor = write_bytes(cursor, &accumulator->map_bounds, sizeof(MapBounds));
    uint64_t checksum = compute_checksum(bytes, (size_t)(cursor - bytes));
    *size = (size_t)(write_bytes(cursor, &checksum, sizeof checksum) - bytes);
    return bytes;
}

ExitStatus accumulator_save(const Accumulator *accumulator) {
    size_t size;
    uint8_t *bytes = encode_file(accumulator, &size);
    char *path = plan_path(accumulator->plan, "maps/point_", accumulator->point, ".npz");
    remove(path);
    replace_string(&path, plan_path(accumulator->plan, "maps/point_", accumulator->point, ".sums"));
    ExitStatus outcome = make_parent_directories(path);
    if (outcome == EXIT_OK)
        outcome = write_file_atomic(path, bytes, size);
    free(path);
    free(bytes);
    return outcome;
}
