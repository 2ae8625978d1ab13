/* Writes a snapshot as a NumPy .npz archive, with one array for each column. */
#include "base/text.h"
#include "formats/npy.h"
#include "formats/snapshot_write.h"

/* Decodes UTF-8 into `out`, which may be NULL, and returns the number of code points. */
static size_t to_utf32(const char *text, uint32_t *out) {
    size_t length = 0;
    for (uint32_t code_point; *text; length++) {
        text += sward_utf8_read(text, &code_point);
        if (out)
            out[length] = code_point;
    }
    return length;
}

/* Adds one string for each species, as an array of fixed-width UTF-32 strings. NumPy can load those
 * without pickle. */
static bool add_species_strings(ZipWriter *zip, const sward_world *world, size_t field) {
    size_t count = sward_species_count(world), width = 1;
    for (size_t i = 0; i < count; i++)
        width = max_size(width, to_utf32(sward_species_string(world, i, field), NULL));
    Memory *memory = &zip->writer->memory;
    uint32_t *code_points = sward_allocate_zeroed(memory, count, width * sizeof *code_points);
    if (!code_points)
        return false;
    for (size_t i = 0; i < count; i++)
        to_utf32(sward_species_string(world, i, field), code_points + i * width);

    char dtype[24];
    snprintf(dtype, sizeof dtype, "<U%lu", (unsigned long)width);
    bool added = sward_npz_add_array(
        zip, sward_key_path("species", sward_species_string_keys[field]), dtype,
        sward_npy_shape(count, 0), code_points, count * width * sizeof *code_points);
    sward_release(memory, code_points);
    return added;
}

static bool add_table(ZipWriter *zip, const Table *table, ColumnSet columns) {
    for (size_t i = 0; i < table->column_count; i++) {
        const Column *column = &table->columns[i];
        if ((columns >> i & 1) &&
            !sward_npz_add_array(
                zip, sward_key_path(table->name, column->name), sward_npy_dtypes[column->type],
                sward_npy_shape(table_shown_rows(table), 0), sward_table_data(table, i),
                table_shown_rows(table) * sward_type_size(column->type)))
            return false;
    }
    return true;
}

bool sward_write_npz_snapshot(sward_writer *writer, const SnapshotSelection *selection) {
    ZipWriter *zip = sward_zip_open(writer);
    if (!zip)
        return false;
    const sward_world *world = selection->world;
    double time = clock_time(world->clock);
    bool ok = sward_npz_add_array(zip, (KeyPath){"frame"}, "<i8", (KeyPath){""},
                                  &world->clock.frame, sizeof(int64_t)) &&
              sward_npz_add_array(zip, (KeyPath){"time"}, "<f8", (KeyPath){""}, &time, sizeof time);
    for (size_t field = 0; field < SPECIES_STRING_COUNT; field++)
        ok = ok && add_species_strings(zip, world, field);
    for (size_t i = 0; i < TABLE_COUNT; i++)
        ok = ok && add_table(zip, sward_world_table(world, i), selection->columns[i]);
    sward_zip_close(zip);
    return ok;
}
