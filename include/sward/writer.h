/* Buffered, atomic file output. A file is written under a temporary name and renamed when it is
 * finished, so it appears complete or not at all. A file that replaces another gets its
 * permissions, and reaches the disk before the rename. A writer can also write to a storage. */
#ifndef SWARD_WRITER_H
#define SWARD_WRITER_H

#include "storage.h"

/* A file that is being written. Use each writer from one thread at a time. */
typedef struct sward_writer sward_writer;

/* Opens a file for writing. The path "-" means standard output, which is written directly, as are
 * pipes and devices. Free `*writer` with sward_writer_finish or sward_writer_discard; it is NULL on
 * failure. `allocator` may be NULL. */
SWARD_API sward_status sward_writer_open(const char *path, const sward_allocator *allocator,
                                         sward_writer **writer, sward_error *error);

/* The same, to `storage`, or to the disk if that is NULL. */
SWARD_API sward_status sward_writer_open_in(sward_storage *storage, const char *path,
                                            const sward_allocator *allocator, sward_writer **writer,
                                            sward_error *error);

/* Appends `size` bytes. If this or any other write fails, sward_writer_finish reports it. */
SWARD_API void sward_write(sward_writer *writer, const void *bytes, size_t size);

/* Appends a string without its terminating null. */
SWARD_API void sward_write_text(sward_writer *writer, const char *text);

/* Appends `text` as a JSON string, with quotes and escapes. */
SWARD_API void sward_write_json_text(sward_writer *writer, const char *text);

/* Appends `text` as one CSV cell, quoted if necessary. Text that a spreadsheet would run as a
 * formula gets a leading apostrophe. */
SWARD_API void sward_write_csv_text(sward_writer *writer, const char *text);

/* Closes the file and renames it into place. If any write has failed, it deletes the temporary file
 * and reports the failure instead. It frees the writer in either case. */
SWARD_API sward_status sward_writer_finish(sward_writer *writer, sward_error *error);

/* Deletes the temporary file, and frees the writer. `writer` may be NULL. */
SWARD_API void sward_writer_discard(sward_writer *writer);

#endif
