/* The public calls that create a storage, and that manage its files in memory. */
#include "base/storage.h"
#include "base/storage_path.h"
#include "state/fields.h"

#include <sward/writer.h>

static sward_status check_storage(const void *storage, sward_error *error) {
    const sward_storage_desc *desc = storage;
    if ((desc->open || desc->write || desc->close) && !(desc->open && desc->write && desc->close))
        return REJECT(error,
                      !desc->open    ? "open"
                      : !desc->write ? "write"
                                     : "close",
                      "is missing; give all of `open`, `write` and `close`, or none");
    return SWARD_OK;
}

static const FieldTable storage_table = {
    .name = "storage", .size = sizeof(sward_storage_desc), .check = check_storage};

void sward_storage_init(sward_storage_desc *desc, size_t struct_size) {
    sward_desc_init(&storage_table, desc, struct_size);
}

sward_status sward_storage_create(const sward_storage_desc *desc, sward_storage **storage,
                                  sward_error *error) {
    *storage = NULL;
    sward_storage_desc checked = sward_storage_defaults();
    if (desc)
        TRY(sward_desc_import(&storage_table, desc, &checked, error));
    Memory memory = sward_memory(&checked.allocator);
    sward_storage *created = sward_allocate(&memory, 1, sizeof *created);
    if (!created)
        return NO_MEMORY(error);
    *created = (sward_storage){checked, {.memory = memory}};
    if (!checked.read && !checked.open)
        sward_memory_files_serve(&created->files, &created->desc);
    *storage = created;
    return SWARD_OK;
}

void sward_storage_destroy(sward_storage *storage) {
    if (!storage)
        return;
    ASSERT(storage->files.open_count == 0);
    sward_storage_clear(storage);
    sward_release(&storage->files.memory, storage->files.sorted.items);
    sward_release_owner(&storage->files.memory, storage);
}

sward_status sward_storage_put(sward_storage *storage, const char *path, const void *bytes,
                               size_t size, sward_error *error) {
    if (!bytes && size > 0)
        return REJECT(error, "bytes", "is NULL, but the size is not 0");
    sward_writer *writer;
    TRY(sward_writer_open_in(storage, path, &storage->desc.allocator, &writer, error));
    sward_write(writer, bytes, size);
    return sward_writer_finish(writer, error);
}

static sward_status find_stored_file(const sward_storage *storage, const char *path, size_t *index,
                                     sward_error *error) {
    StoragePath normal;
    TRY(sward_storage_path(path, &normal, error));
    if (!sward_memory_files_find(&storage->files, normal.text, index))
        return FAIL(error, SWARD_BAD_INPUT, "%s: " NOT_IN_STORAGE, sward_path_tail(path));
    return SWARD_OK;
}

sward_status sward_storage_get(const sward_storage *storage, const char *path,
                               sward_stored_file *file, sward_error *error) {
    size_t index;
    TRY(find_stored_file(storage, path, &index, error));
    *file = sward_memory_files_at(&storage->files, index);
    return SWARD_OK;
}

bool sward_storage_file(const sward_storage *storage, size_t index, sward_stored_file *file) {
    if (index >= storage->files.sorted.count)
        return false;
    *file = sward_memory_files_at(&storage->files, index);
    return true;
}

sward_status sward_storage_remove(sward_storage *storage, const char *path, sward_error *error) {
    size_t index;
    TRY(find_stored_file(storage, path, &index, error));
    sward_memory_files_remove(&storage->files, index);
    return SWARD_OK;
}

void sward_storage_clear(sward_storage *storage) {
    while (storage->files.sorted.count > 0)
        sward_memory_files_remove(&storage->files, storage->files.sorted.count - 1);
}
