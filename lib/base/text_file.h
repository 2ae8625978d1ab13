/* Text files as people save them: with a BOM or without, in UTF-8 or UTF-16. */
#ifndef SWARD_BASE_TEXT_FILE_H
#define SWARD_BASE_TEXT_FILE_H

#include "base/error.h"
#include "base/memory.h"

/* UTF-8, not yet checked, followed by a NUL. Free `bytes` with sward_release. */
typedef struct Text {
    char *bytes;
    size_t size;
} Text;

typedef struct SizeLimit {
    uint64_t bytes;
    const char *remedy;
} SizeLimit;

/* `path` may be "-" for standard input. `name` is what messages call it. */
sward_status sward_text_read(Text *text, Memory *memory, const char *path, const char *name,
                             SizeLimit limit, sward_error *error);

/* The same for bytes, which are left as they are and get no NUL. */
sward_status sward_file_read(Text *text, Memory *memory, const char *path, const char *name,
                             SizeLimit limit, sward_error *error);

sward_status sward_text_decode(Text *text, Memory *memory, const void *bytes, size_t size,
                               const char *name, SizeLimit limit, sward_error *error);

typedef struct Location {
    char text[448];
} Location;

/* "name:line:column" of a byte, counting characters from 1. */
Location sward_text_locate(const Text *text, const char *name, size_t offset);

#endif
