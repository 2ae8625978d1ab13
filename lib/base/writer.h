/* Buffered output to a file on the disk or in a storage. Writes do not report errors themselves:
 * the first failure is recorded, and sward_writer_check or sward_writer_finish reports it. */
#ifndef SWARD_BASE_WRITER_H
#define SWARD_BASE_WRITER_H

#include "base/storage.h"

#include <stdio.h>
#include <sward/tables.h>
#include <sward/writer.h>

#define WRITER_BUFFER_SIZE 65536

struct sward_writer {
    Memory memory;
    char *path;

    /* At most one of these is open. With neither, the bytes are only counted. */
    StorageStream stream;
    FILE *file;

    char *temp_path;    /* NULL if the file is written directly */
    bool has_temp_file; /* The file at `temp_path` is this writer's, to rename or remove. */

    /* Whether the file must reach the disk before it is renamed into place. It starts as true if a
     * file is being replaced, since a power cut could otherwise lose both. */
    bool must_sync;

    sward_error failure; /* the first one, or SWARD_OK */
    uint64_t flushed;    /* bytes that have left the buffer */
    size_t used;         /* bytes in the buffer */
    char buffer[WRITER_BUFFER_SIZE];
};

/* Opens a writer that discards its output and only counts the bytes. */
sward_status sward_writer_open_counter(const sward_allocator *allocator, sward_writer **writer,
                                       sward_error *error);

static inline bool writer_only_counts(const sward_writer *writer) {
    return !writer->file && !writer->stream.handle;
}

/* Returns how many bytes have been written so far. */
static inline uint64_t writer_size(const sward_writer *writer) {
    return writer->flushed + writer->used;
}

void sward_writer_flush(sward_writer *writer);

/* Returns space for `size` bytes, for formatting directly into the buffer. Follow it with
 * writer_commit. */
static inline char *writer_reserve(sward_writer *writer, size_t size) {
    ASSERT(size <= WRITER_BUFFER_SIZE);
    if (UNLIKELY(size > WRITER_BUFFER_SIZE - writer->used))
        sward_writer_flush(writer);
    return writer->buffer + writer->used;
}

/* Keeps the reserved bytes up to `end`. */
static inline void writer_commit(sward_writer *writer, const char *end) {
    ASSERT(end >= writer->buffer + writer->used && end <= writer->buffer + WRITER_BUFFER_SIZE);
    writer->used = (size_t)(end - writer->buffer);
}

/* Returns the error of any write that has failed so far, so that a long task can stop early. */
sward_status sward_writer_check(const sward_writer *writer, sward_error *error);

/* Writes the last bytes, and closes a file on the disk without putting it in place yet. Nothing
 * more may be written. */
sward_status sward_writer_end(sward_writer *writer, sward_error *error);

/* Finishes files that belong together. They are put in place, in order, only if `status` is
 * SWARD_OK and all were written whole. It frees the writers, and returns the first failure. If
 * `status` is a failure, any of them may be NULL. */
sward_status sward_writers_finish(sward_writer *const *writers, size_t count, sward_status status,
                                  sward_error *error);

/* Writes printf-style output, truncated to 1,000 bytes. The format must not print floating-point
 * numbers, whose form would depend on the locale. */
void sward_write_format(sward_writer *writer, const char *format, ...) PRINTF_LIKE(2);

/* Writes a string with JSON escapes, but without the surrounding quotes. */
void sward_write_json_escaped(sward_writer *writer, const char *text);

void sward_write_char(sward_writer *writer, char c);
void sward_write_integer(sward_writer *writer, int64_t value);
void sward_write_double(sward_writer *writer, double value);

/* Writes a hash as 16 hexadecimal digits. */
void sward_write_hash(sward_writer *writer, uint64_t hash);

/* Writes one row of a column as text that parses back to exactly the same value. */
void sward_write_cell(sward_writer *writer, sward_type type, const void *data, size_t row);

/* The same for JSON, whose numbers lose digits from 2^53. Such an integer is put in quotes. */
void sward_write_json_cell(sward_writer *writer, sward_type type, const void *data, size_t row);

#endif
