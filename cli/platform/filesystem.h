/* The file system operations that standard C lacks. */
#ifndef SWARD_CLI_PLATFORM_FILESYSTEM_H
#define SWARD_CLI_PLATFORM_FILESYSTEM_H

#include "util/string_list.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#ifdef _WIN32
#define PATH_SEPARATORS "/\\"
#else
#define PATH_SEPARATORS "/"
#endif

/* Returns true for anything that exists at the path, including a directory. */
bool file_exists(const char *path);
bool is_directory(const char *path);
bool is_symlink(const char *path);

/* Returns true if both paths lead to the same existing regular file. */
bool is_same_file(const char *first, const char *second);

/* Returns a file's size in bytes, or 0 if it does not exist. */
double file_size(const char *path);

/* Returns the bytes available on a directory's disk, or a huge number if that is unknown. */
double free_disk_space(const char *dir);

/* Returns the absolute form of a path with forward slashes, or a plain copy if it cannot be
 * resolved. The caller frees it. */
char *absolute_path(const char *path);

/* Creates one directory. On failure it returns false and sets errno. */
bool make_directory(const char *path);

/* Creates a new temporary directory and returns its path, or NULL on failure. The caller frees the
 * path. */
char *make_temp_directory(void);

/* Removes a directory if it is empty. */
void remove_directory(const char *path);

/* Appends the paths of a directory's entries, except hidden ones, and sorts the list. On failure it
 * returns false and sets errno. */
bool list_directory(const char *dir, StringList *paths);

/* Seeks to a byte offset, which may be too large for fseek(). Returns false on failure. */
bool seek_file(FILE *file, uint64_t offset);

/* Takes an advisory write lock, which lasts until the file is closed or the process ends. Returns
 * false if another process holds it. WASI takes no lock and always succeeds. */
bool try_lock_file(FILE *file);

#endif
