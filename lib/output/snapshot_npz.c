/* A snapshot as NumPy's .npz: a ZIP of .npy files. */
#include "base/text.h"
#include "output/snapshot.h"
#include "output/zip.h"

#define NPY_HEADER 128
#define SCALAR SIZE_MAX

static const char *const numpy_types[] = {[SWARD_UINT8] = "|u1",
                                          [SWARD_INT32] = "<i4",
                                          [SWARD_UINT32] = "<u4",
                                          [SWARD_FLOAT32] = "<f4",
                                          [SWARD_FLOAT64] = "<f8"};

static bool add_array(Zip *zip, Key name, const char *type, size_t count, const void *data,
                      size_t item_size) {
    char shape[24] = "",
         header[NPY_HEADER] = {'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, NPY_HEADER - 10};
    if (count != SCALAR)
        snprintf(shape, sizeof shape, "%lu,", (unsigned long)count);
    size_t used = 10 + (size_t)snprintf(header + 10, sizeof header - 10,
                                        "{'descr': '%s', 'fortran_order': False, 'shape': (%s), }",
                                        type, shape);
    memset(header + used, ' ', sizeof header - used);
    header[NPY_HEADER - 1] = '\n';
    return sward_zip_add(zip, sward_key(name.text, "npy").text, header, sizeof header, data,
                         (count == SCALAR ? 1 : count) * item_size);
}

/* Returns the number of characters; `out` may be NULL. */
static size_t to_utf32(const char *text, uint32_t *out) {
    size_t length = 0;
    for (uint32_t code; *text; length++) {
        text += sward_utf8_read(text, &code);
        if (out)
            out[length] = code;
    }
    return length;
}

/* As fixed-width strings, which NumPy loads without pickle. */
static bool add_species_texts(Zip *zip, const sward_world *world, size_t text) {
    size_t count = world->plants.flora.species.count, width = 1;
    for (size_t i = 0; i < count; i++)
        width = max_size(width, to_utf32(sward_species_text(world, i, text), NULL));
    Memory *memory = &zip->writer->memory;
    uint32_t *codes = sward_allocate_zeroed(memory, count, width * sizeof *codes);
    if (!codes)
        return false;
    for (size_t i = 0; i < count; i++)
        to_utf32(sward_species_text(world, i, text), codes + i * width);

    char type[24];
    snprintf(type, sizeof type, "<U%lu", (unsigned long)width);
    bool added = add_array(zip, sward_key("species", sward_species_texts[text]), type, count, codes,
                           width * sizeof *codes);
    sward_release(memory, codes);
    return added;
}

static bool add_table(Zip *zip, const Table *table, ColumnSet columns) {
    for (size_t i = 0; i < table->column_count; i++) {
        const Column *column = &table->columns[i];
        if ((columns >> i & 1) &&
            !add_array(zip, sward_key(table->name, column->name), numpy_types[column->type],
                       table->count, sward_table_data(table, i), sward_type_size(column->type)))
            return false;
    }
    return true;
}

bool sward_write_npz(sward_writer *writer, const Snapshot *snapshot) {
    Zip *zip = sward_zip_open(writer);
    if (!zip)
        return false;
    const sward_world *world = snapshot->world;
    double time = clock_time(world->clock);
    bool fits =
        add_array(zip, (Key){"frame"}, "<i8", SCALAR, &world->clock.frame, sizeof(int64_t)) &&
        add_array(zip, (Key){"time"}, "<f8", SCALAR, &time, sizeof time);
    for (size_t text = 0; text < SPECIES_TEXTS; text++)
        fits = fits && add_species_texts(zip, world, text);
    for (size_t i = 0; i < TABLE_COUNT; i++)
        fits = fits && add_table(zip, sward_world_table(world, i), snapshot->columns[i]);
    sward_zip_close(zip);
    return fits;
}
