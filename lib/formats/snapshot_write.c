/* Writes snapshots: selects the columns, opens the files, and passes them to a format's writer. */
#include "formats/snapshot_write.h"

#include "platform/float_env.h"

#include <sward/snapshot.h>

static const char *const format_names[] = {"npz", "json", "csv", NULL};

#define DESC sward_snapshot_desc
static const Field snapshot_fields[] = {
    {FIELD(format, ENUM), .keywords = format_names, .help = "The file format."},
};
static const FieldTable snapshot_table = {FIELD_TABLE("snapshot", snapshot_fields)};
#undef DESC

const char *const sward_species_string_keys[SPECIES_STRING_COUNT] = {"name", "asset"};

void sward_snapshot_init(sward_snapshot_desc *desc, size_t struct_size) {
    sward_desc_init(&snapshot_table, desc, struct_size);
}

const char *sward_species_string(const sward_world *world, size_t species, size_t field) {
    const sward_species_desc *desc =
        sward_species_get(world, (sward_species_id){(uint32_t)species});
    if (!desc)
        return "";
    return field == SPECIES_NAME ? desc->name : desc->asset ? desc->asset : "";
}

/* Selects the tables and columns named in `only`, which are separated by commas or spaces. If it is
 * NULL, every visible column is selected. */
static sward_status select_columns(SnapshotSelection *selection, const char *only,
                                   sward_error *error) {
    for (size_t i = 0; i < TABLE_COUNT; i++)
        selection->columns[i] =
            only ? 0 : sward_table_visible_columns(sward_world_table(selection->world, i));
    while (only) {
        size_t table, length = strcspn(only += strspn(only, " "), ", ");
        ColumnSet columns;
        TRY(sward_world_select(selection->world, only, length, &table, &columns, error));
        selection->columns[table] |= columns;
        only += length + strspn(only + length, ", ");
        if (!*only)
            break;
    }
    return SWARD_OK;
}

typedef struct SnapshotOutput {
    SnapshotSelection selection;
    sward_snapshot_desc desc;
    uint64_t *byte_count; /* if set, bytes are counted here and not written */

    /* The files so far: at most one for each table, and one for the species. */
    sward_writer *writers[TABLE_COUNT + 1];
    size_t writer_count;
} SnapshotOutput;

/* Opens "stem.format", or "stem.table.csv" if `table_name` is not NULL. */
static sward_status open_output_file(const SnapshotOutput *output, const char *table_name,
                                     sward_writer **writer, sward_error *error) {
    const sward_allocator *allocator = &output->selection.world->memory.host;
    if (output->byte_count)
        return sward_writer_open_counter(allocator, writer, error);

    Memory memory = sward_memory(allocator);
    size_t capacity =
        strlen(output->desc.stem) + (table_name ? strlen(table_name) : 0) + sizeof "..json";
    char *path = sward_allocate(&memory, capacity, 1);
    if (!path)
        return NO_MEMORY(error);
    snprintf(path, capacity, "%s%s%s.%s", output->desc.stem, table_name ? "." : "",
             table_name ? table_name : "", format_names[output->desc.format]);
    sward_status status =
        sward_writer_open_in(output->desc.storage, path, allocator, writer, error);
    sward_release(&memory, path);
    return status;
}

/* Adds a file to those that are put in place together, once all of them have been written. */
static sward_status end_output_file(SnapshotOutput *output, sward_writer *writer,
                                    sward_error *error) {
    output->writers[output->writer_count++] = writer;
    if (output->byte_count)
        *output->byte_count += writer_size(writer);
    writer->must_sync = false; /* A run may write one in every frame, and can be repeated. */
    return sward_writer_end(writer, error);
}

static sward_status write_csv_files(SnapshotOutput *output, sward_error *error) {
    const SnapshotSelection *selection = &output->selection;
    sward_writer *writer;
    for (size_t i = 0; i < TABLE_COUNT; i++) {
        const Table *table = sward_world_table(selection->world, i);
        if (!selection->columns[i])
            continue;
        TRY(open_output_file(output, table->name, &writer, error));
        sward_write_csv_table(writer, table, selection->columns[i]);
        TRY(end_output_file(output, writer, error));
    }

    /* The species' names need a file of their own, which is written only if the plants' `species`
     * column is. */
    const Table *plants = &selection->world->plants.rows.table;
    size_t index = sward_world_table_named(selection->world, plants->name, strlen(plants->name));
    if (!(selection->columns[index] & sward_table_column(plants, "species", strlen("species"))))
        return SWARD_OK;
    TRY(open_output_file(output, "species", &writer, error));
    sward_write_species_csv(writer, selection->world);
    return end_output_file(output, writer, error);
}

static sward_status write_single_file(SnapshotOutput *output, sward_error *error) {
    sward_writer *writer;
    TRY(open_output_file(output, NULL, &writer, error));
    if (output->desc.format == SWARD_FORMAT_JSON) {
        sward_write_json_snapshot(writer, &output->selection);
    } else if (!sward_write_npz_snapshot(writer, &output->selection)) {
        sward_writer_discard(writer);
        return NO_MEMORY(error);
    }
    return end_output_file(output, writer, error);
}

static sward_status write_snapshot(const sward_world *world, const sward_snapshot_desc *desc,
                                   uint64_t *byte_count, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    SnapshotOutput output = {.selection.world = world, .byte_count = byte_count};
    TRY(sward_desc_import(&snapshot_table, desc, &output.desc, error));
    if (!byte_count && !output.desc.stem)
        return REJECT(error, "snapshot.stem", "is missing; give the path without its extension");
    TRY(select_columns(&output.selection, output.desc.only, error));
    sward_status status = output.desc.format == SWARD_FORMAT_CSV
                              ? write_csv_files(&output, error)
                              : write_single_file(&output, error);
    return sward_writers_finish(output.writers, output.writer_count, status, error);
}

sward_status sward_snapshot_write(const sward_world *world, const sward_snapshot_desc *desc,
                                  sward_error *error) {
    return write_snapshot(world, desc, NULL, error);
}

sward_status sward_snapshot_size(const sward_world *world, const sward_snapshot_desc *desc,
                                 uint64_t *size, sward_error *error) {
    *size = 0;
    return write_snapshot(world, desc, size, error);
}
