/* The public calls that write saves and input logs to files, and restore a save from one. */
#include "base/text_file.h"
#include "base/writer.h"
#include "replay/recording.h"
#include "replay/save_format.h"

static sward_status write_file(const Memory *memory, sward_storage *storage, const char *path,
                               const void *bytes, size_t size, sward_error *error) {
    sward_writer *writer;
    TRY(sward_writer_open_in(storage, path, &memory->host, &writer, error));
    writer->must_sync = true;
    sward_write(writer, bytes, size);
    return sward_writer_finish(writer, error);
}

sward_status sward_save_file_in(const sward_world *world, const sward_save_label *label,
                                sward_storage *storage, const char *path, sward_error *error) {
    Memory memory = sward_memory(&world->memory.host);
    size_t size = sward_save_size(world);
    void *save = sward_allocate(&memory, size, 1);
    sward_status status = save ? sward_save(world, label, save, size, error) : NO_MEMORY(error);
    if (status == SWARD_OK)
        status = write_file(&memory, storage, path, save, size, error);
    sward_release(&memory, save);
    return status;
}

sward_status sward_save_file(const sward_world *world, const sward_save_label *label,
                             const char *path, sward_error *error) {
    return sward_save_file_in(world, label, NULL, path, error);
}

sward_status sward_restore_file_in(sward_world *world, const sward_storage *storage,
                                   const char *path, sward_save_label *label, sward_error *error) {
    static const SizeLimit limit = {(uint64_t)64 << 30, .remedy = "check which file this is"};
    Text file;
    path = path ? path : "";
    TRY(sward_file_read(&file, &world->memory, storage, path, path, limit, error));
    sward_status status = sward_restore_named(world, file.bytes, file.size, path, label, error);
    sward_release(&world->memory, file.bytes);
    return status;
}

sward_status sward_restore_file(sward_world *world, const char *path, sward_save_label *label,
                                sward_error *error) {
    return sward_restore_file_in(world, NULL, path, label, error);
}

sward_status sward_inputs_write_in(sward_world *world, sward_storage *storage, const char *path,
                                   sward_error *error) {
    Serializer serializer = {.memory = &world->memory};
    sward_status status = sward_log_serialize(world, &serializer, error);
    if (status == SWARD_OK)
        status = write_file(&world->memory, storage, path, serializer.bytes.items,
                            serializer.offset, error);
    sward_serializer_release(&serializer);
    return status;
}

sward_status sward_inputs_write(sward_world *world, const char *path, sward_error *error) {
    return sward_inputs_write_in(world, NULL, path, error);
}
