/* File operations that ISO C lacks, or that differ between POSIX, Windows and WASI. Paths are
 * in UTF-8. */
#ifndef SWARD_PLATFORM_FILES_H
#define SWARD_PLATFORM_FILES_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define PATH_BUFFER_SIZE 4096

static inline bool is_path_separator(char c) {
#ifdef _WIN32
    return c == '/' || c == '\\';
#else
    return c == '/';
#endif
}

/* Returns whether the path names something other than a regular file, such as a pipe, a device
 * or an open descriptor. Such a path must be written directly, because a rename would replace it
 * with a regular file. */
bool sward_path_is_special(const char *path);

/* If `path` is a symbolic link, returns its target, which is stored in `buffer`. Otherwise, and
 * always on Windows and WASI, returns `path`. */
const char *sward_path_resolve_link(const char *path, char buffer[PATH_BUFFER_SIZE]);

/* Use these in place of fopen and remove, which do not take UTF-8 on Windows. */
FILE *sward_file_open(const char *path, const char *mode);
void sward_file_remove(const char *path);

/* Creates a file and opens it for binary writing. Returns NULL on failure, with errno set to
 * EEXIST if the file already exists.
 *
 * If there is a file at `replaced`, the new one gets its permissions: on POSIX its mode, and its
 * owner and group where that is allowed, and on Windows its access control list. WASI has none. */
FILE *sward_file_create(const char *path, const char *replaced);

bool sward_path_exists(const char *path);

/* Waits until a flushed file's data is on the disk. Returns false and sets errno on failure. */
bool sward_file_sync(FILE *file);

/* Renames a file, replacing any file at `to`. Returns false and sets errno on failure. */
bool sward_file_rename(const char *from, const char *to);

/* Gets the size of an open file in bytes. Returns false, and leaves `size` alone, if it is not a
 * regular file. */
bool sward_file_size(FILE *file, uint64_t *size);

#endif
