/* Loads a snapshot file in any format, and gives a host access to its columns. */
#include "formats/snapshot_read.h"

#include "base/text.h"
#include "platform/float_env.h"

#include <string.h>
#include <sward/world.h>

#define MAX_SNAPSHOT_COLUMNS 1000

sward_status sward_snapshot_reader_add_column(const SnapshotReader *reader, const char *name,
                                              sward_type type) {
    sward_snapshot *snapshot = reader->snapshot;
    SnapshotColumn column = {.type = type};
    char *dot = strchr(name, '.') ? column.name + strcspn(name, ".") : NULL;
    if (strlen(name) + 2 > sizeof column.name || snapshot->columns.count == MAX_SNAPSHOT_COLUMNS)
        return FAIL_CORRUPT(reader, "it has too many columns, or a column's name is too long");
    /* A name without a table is stored after an empty table name. */
    memcpy(column.name + !dot, name, strlen(name) + 1);
    if (dot)
        *dot = '\0';
    for (size_t i = 0; i < snapshot->columns.count; i++)
        if (memcmp(snapshot->columns.items[i].name, column.name, sizeof column.name) == 0)
            return FAIL_CORRUPT(reader, "it has a duplicate column");
    return PUSH(&snapshot->memory, &snapshot->columns, column) ? SWARD_OK
                                                               : NO_MEMORY(reader->error);
}

static sward_status read_text_snapshot(SnapshotReader *reader) {
    Memory *memory = &reader->snapshot->memory;
    Text raw = reader->file;
    reader->file.bytes = NULL;
    sward_status status =
        sward_text_decode(&reader->file, memory, raw.bytes, raw.size, reader->path,
                          (SizeLimit){.bytes = UINT64_MAX}, reader->error);
    sward_release(memory, raw.bytes);
    TRY(status);

    sward_world_desc desc = sward_world_defaults();
    sward_host_desc host = sward_host_defaults();
    host.allocator = memory->host;
    sward_world *schema_world;
    TRY(sward_world_create(&desc, &host, &schema_world, reader->error));
    size_t length = strlen(reader->path);
    if (length > 4 && sward_equals_ignore_case(reader->path + length - 4, 4, ".csv"))
        status = sward_read_csv_snapshot(reader, schema_world);
    else
        status = sward_read_json_snapshot(reader, schema_world);
    sward_world_destroy(schema_world);
    return status;
}

static sward_status read_snapshot(SnapshotReader *reader, const sward_storage *storage) {
    static const SizeLimit limit = {(uint64_t)64 << 30, .remedy = "write fewer columns"};
    TRY(sward_file_read(&reader->file, &reader->snapshot->memory, storage, reader->path,
                        reader->path, limit, reader->error));
    TRY(reader->file.size >= 2 && memcmp(reader->file.bytes, "PK", 2) == 0
            ? sward_read_npz_snapshot(reader)
            : read_text_snapshot(reader));

    sward_column column, previous = {.table = ""};
    for (size_t i = 0; sward_snapshot_column(reader->snapshot, i, &column); i++, previous = column)
        if (column.table[0] && strcmp(column.table, previous.table) == 0 &&
            column.count != previous.count)
            return FAIL_CORRUPT(reader, "the columns of a table differ in length");
    return SWARD_OK;
}

sward_status sward_snapshot_load_in(const sward_storage *storage, const char *path,
                                    const sward_allocator *allocator, sward_snapshot **snapshot,
                                    sward_error *error) {
    DEFAULT_FLOAT_ENV;
    *snapshot = NULL;
    Memory memory = sward_memory(allocator);
    sward_snapshot *result = sward_allocate(&memory, 1, sizeof *result);
    if (!result)
        return NO_MEMORY(error);
    *result = (sward_snapshot){memory, .frame = -1};
    SnapshotReader reader = {result, path ? path : "", .error = error};
    sward_status status = read_snapshot(&reader, storage);
    sward_release(&result->memory, reader.file.bytes);
    if (status == SWARD_OK)
        *snapshot = result;
    else
        sward_snapshot_destroy(result);
    return status;
}

sward_status sward_snapshot_load(const char *path, const sward_allocator *allocator,
                                 sward_snapshot **snapshot, sward_error *error) {
    return sward_snapshot_load_in(NULL, path, allocator, snapshot, error);
}

void sward_snapshot_destroy(sward_snapshot *snapshot) {
    if (!snapshot)
        return;
    for (size_t i = 0; i < snapshot->columns.count; i++)
        sward_release(&snapshot->memory, snapshot->columns.items[i].data.items);
    sward_release(&snapshot->memory, snapshot->columns.items);
    sward_release_owner(&snapshot->memory, snapshot);
}

int64_t sward_snapshot_frame(const sward_snapshot *snapshot) {
    return snapshot->frame;
}

bool sward_snapshot_column(const sward_snapshot *snapshot, size_t index, sward_column *column) {
    if (index >= snapshot->columns.count)
        return false;
    const SnapshotColumn *stored = &snapshot->columns.items[index];
    *column =
        (sward_column){stored->name, stored->name + strlen(stored->name) + 1, stored->type,
                       stored->data.items, stored->data.count / sward_type_size(stored->type)};
    return true;
}
