/* Files that appear whole or not at all: written under a temporary name, then renamed. */
#ifndef SWARD_WRITER_H
#define SWARD_WRITER_H

#include "basics.h"
#include "host.h"

typedef struct sward_writer sward_writer;

/* "-" is standard output. That, a pipe or a device is written directly. `allocator` may be NULL. */
SWARD_API sward_status sward_writer_open(const char *path, const sward_allocator *allocator,
                                         sward_writer **writer, sward_error *error);

/* A failure to write is kept for sward_writer_finish to report. */
SWARD_API void sward_write(sward_writer *writer, const void *bytes, size_t size);
SWARD_API void sward_write_text(sward_writer *writer, const char *text);

/* Writes `text` as a JSON string, with its quotes. */
SWARD_API void sward_write_json_text(sward_writer *writer, const char *text);

/* As a cell of CSV: quoted if need be, and never as something that a spreadsheet would run. */
SWARD_API void sward_write_csv_text(sward_writer *writer, const char *text);

/* Both free the writer, whatever happens. sward_writer_discard accepts NULL. */
SWARD_API sward_status sward_writer_finish(sward_writer *writer, sward_error *error);
SWARD_API void sward_writer_discard(sward_writer *writer);

#endif
