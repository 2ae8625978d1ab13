/* Buffered, atomic file output. A regular file is written under a temporary name and renamed
 * when it is complete, so a reader never sees part of one. */
#include "base/writer.h"

#include "base/storage_path.h"
#include "platform/files.h"

#include <errno.h>
#include <string.h>

/* How many temporary names to try. A name may be in use by another process that is writing the
 * same file, or left over from one that was killed. */
#define MAX_TEMP_ATTEMPTS 10000

static sward_status fail_write(const char *path, int error_number, sward_error *error) {
    const char *hint = error_number == ENOSPC   ? "; free some space, or write less"
                       : error_number == ENOENT ? "; make its folder first"
                                                : "";
    return FAIL(error, SWARD_DISK_FAILURE, "%s: cannot be written: %s%s", sward_path_tail(path),
                strerror(error_number), hint);
}

static sward_status open_file(sward_writer *writer, const char *path, sward_error *error) {
    bool is_stdout = strcmp(path, "-") == 0, is_direct = is_stdout || sward_path_is_special(path);

    /* Replace the target of a symbolic link, and keep the link itself. */
    char target[PATH_BUFFER_SIZE];
    path = is_direct ? path : sward_path_resolve_link(path, target);
    writer->path = sward_copy_text(&writer->memory, is_stdout ? "standard output" : path);
    if (!writer->path)
        return NO_MEMORY(error);
    if (is_direct) {
        writer->file = is_stdout ? stdout : sward_file_open(path, "ab");
        return writer->file ? SWARD_OK : fail_write(path, errno, error);
    }

    size_t size = strlen(path) + sizeof ".4294967295.tmp";
    writer->temp_path = sward_allocate(&writer->memory, size, 1);
    if (!writer->temp_path)
        return NO_MEMORY(error);
    writer->must_sync = sward_path_exists(path);
    for (unsigned attempt = 0; attempt < MAX_TEMP_ATTEMPTS; attempt++) {
        snprintf(writer->temp_path, size, "%s.%u.tmp", path, attempt);
        writer->file = sward_file_create(writer->temp_path, path);
        writer->has_temp_file = writer->file != NULL;
        if (writer->has_temp_file)
            return SWARD_OK;
        if (errno != EEXIST)
            break;
    }
    return fail_write(path, errno, error);
}

static sward_status open_stream(sward_writer *writer, sward_storage *storage, const char *path,
                                sward_error *error) {
    StoragePath normal;
    TRY(sward_storage_path(path, &normal, error));
    writer->path = sward_copy_text(&writer->memory, normal.text);
    if (!writer->path)
        return NO_MEMORY(error);
    return sward_stream_open(&writer->stream, storage, writer->path, error);
}

sward_status sward_writer_open_counter(const sward_allocator *allocator, sward_writer **writer,
                                       sward_error *error) {
    Memory memory = sward_memory(allocator);
    *writer = sward_allocate_zeroed(&memory, 1, sizeof **writer);
    if (!*writer)
        return NO_MEMORY(error);
    (*writer)->memory = memory;
    return SWARD_OK;
}

sward_status sward_writer_open_in(sward_storage *storage, const char *path,
                                  const sward_allocator *allocator, sward_writer **writer,
                                  sward_error *error) {
    *writer = NULL;
    if (!path || !path[0])
        return FAIL(error, SWARD_BAD_INPUT, "the path of a file to write is empty");
    /* A writer only counts bytes until it is given a file. */
    TRY(sward_writer_open_counter(allocator, writer, error));
    sward_status status =
        storage ? open_stream(*writer, storage, path, error) : open_file(*writer, path, error);
    if (status != SWARD_OK) {
        sward_writer_discard(*writer);
        *writer = NULL;
    }
    return status;
}

sward_status sward_writer_open(const char *path, const sward_allocator *allocator,
                               sward_writer **writer, sward_error *error) {
    return sward_writer_open_in(NULL, path, allocator, writer, error);
}

static bool has_failed(const sward_writer *writer) {
    return writer->failure.status != SWARD_OK;
}

static void record_failure(sward_writer *writer, bool failed) {
    if (failed && !has_failed(writer))
        fail_write(writer->path, errno ? errno : EIO, &writer->failure);
}

static void write_unbuffered(sward_writer *writer, const void *bytes, size_t size) {
    if (writer->file && !has_failed(writer))
        record_failure(writer, fwrite(bytes, 1, size, writer->file) != size);
    if (writer->stream.handle && !has_failed(writer))
        sward_stream_write(&writer->stream, bytes, size, &writer->failure);
    writer->flushed += size;
}

void sward_writer_flush(sward_writer *writer) {
    write_unbuffered(writer, writer->buffer, writer->used);
    if (writer->file)
        record_failure(writer, fflush(writer->file) != 0);
    writer->used = 0;
}

void sward_write(sward_writer *writer, const void *bytes, size_t size) {
    if (size > WRITER_BUFFER_SIZE - writer->used)
        sward_writer_flush(writer);
    if (size >= WRITER_BUFFER_SIZE) {
        write_unbuffered(writer, bytes, size);
    } else if (size > 0) {
        memcpy(writer->buffer + writer->used, bytes, size);
        writer->used += size;
    }
}

sward_status sward_writer_check(const sward_writer *writer, sward_error *error) {
    if (has_failed(writer) && error)
        *error = writer->failure;
    return writer->failure.status;
}

sward_status sward_writer_end(sward_writer *writer, sward_error *error) {
    sward_writer_flush(writer);
    if (writer->file) {
        if (writer->must_sync && writer->temp_path && !has_failed(writer))
            record_failure(writer, !sward_file_sync(writer->file));
        record_failure(writer,
                       (writer->file == stdout ? fflush(stdout) : fclose(writer->file)) != 0);
        writer->file = NULL;
    }
    return sward_writer_check(writer, error);
}

static sward_status put_in_place(sward_writer *writer, sward_error *error) {
    if (writer->stream.handle)
        return sward_stream_close(&writer->stream, true, error);
    if (writer->has_temp_file && !sward_file_rename(writer->temp_path, writer->path))
        return fail_write(writer->path, errno, error);
    writer->has_temp_file = false;
    return SWARD_OK;
}

sward_status sward_writers_finish(sward_writer *const *writers, size_t count, sward_status status,
                                  sward_error *error) {
    for (size_t i = 0; i < count && status == SWARD_OK; i++)
        status = sward_writer_end(writers[i], error);
    for (size_t i = 0; i < count && status == SWARD_OK; i++)
        status = put_in_place(writers[i], error);
    for (size_t i = 0; i < count; i++)
        sward_writer_discard(writers[i]);
    return status;
}

sward_status sward_writer_finish(sward_writer *writer, sward_error *error) {
    return sward_writers_finish(&writer, 1, SWARD_OK, error);
}

void sward_writer_discard(sward_writer *writer) {
    if (!writer)
        return;
    if (writer->stream.handle)
        sward_stream_close(&writer->stream, false, NULL);
    if (writer->file && writer->file != stdout)
        fclose(writer->file);
    if (writer->has_temp_file)
        sward_file_remove(writer->temp_path);
    sward_release(&writer->memory, writer->path);
    sward_release(&writer->memory, writer->temp_path);
    sward_release_owner(&writer->memory, writer);
}
