/* Reading whole files into memory. Text may be UTF-8 or UTF-16, with or without a byte order
 * mark (BOM), and is converted to UTF-8 without one. */
#ifndef SWARD_BASE_TEXT_FILE_H
#define SWARD_BASE_TEXT_FILE_H

#include "base/error.h"
#include "base/memory.h"

#include <sward/storage.h>

/* A file's contents. Text is NUL-terminated UTF-8 that has not been validated, and `size`
 * excludes the NUL. Free `bytes` with sward_release. */
typedef struct Text {
    char *bytes;
    size_t size;
} Text;

/* Judges a file by its size and its first bytes, before the rest is read. */
typedef sward_status SizeCheck(const void *context, const char *name, const Text *start,
                               uint64_t size, sward_error *error);

/* The largest size to accept, and the advice that the error gives for a larger file. */
typedef struct SizeLimit {
    uint64_t bytes;
    const char *remedy;
    SizeCheck *check; /* for a lower limit that depends on the kind of file, or NULL */
    const void *context;
} SizeLimit;

/* Reads a binary file, with no conversion and no terminating NUL. If `storage` is NULL it reads the
 * disk, where `path` may be "-" for standard input. `name` is used in error messages. */
sward_status sward_file_read(Text *text, Memory *memory, const sward_storage *storage,
                             const char *path, const char *name, SizeLimit limit,
                             sward_error *error);

/* Reads a text file in the same way, and converts it to UTF-8. */
sward_status sward_text_read(Text *text, Memory *memory, const sward_storage *storage,
                             const char *path, const char *name, SizeLimit limit,
                             sward_error *error);

/* Copies a binary file that is already in memory. */
sward_status sward_file_copy(Text *text, Memory *memory, const void *bytes, size_t size,
                             const char *name, SizeLimit limit, sward_error *error);

/* Converts the result of sward_file_read or sward_file_copy to text. It is freed on failure. */
sward_status sward_text_to_utf8(Text *text, Memory *memory, const char *name, sward_error *error);

/* Copies a text file that is already in memory, and converts it to UTF-8. */
sward_status sward_text_decode(Text *text, Memory *memory, const void *bytes, size_t size,
                               const char *name, SizeLimit limit, sward_error *error);

typedef struct Location {
    char text[448];
} Location;

/* Returns "name:line:column" for a pointer into the text. Lines and columns count from 1, and
 * columns count code points. */
Location sward_text_locate(const Text *text, const char *name, const char *place);

#endif
