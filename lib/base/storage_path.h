/* Normalizes the paths of files in a storage, so that each file has one name. */
#ifndef SWARD_BASE_STORAGE_PATH_H
#define SWARD_BASE_STORAGE_PATH_H

#include "base/error.h"

typedef struct StoragePath {
    char text[4096];
} StoragePath;

/* Applies the rules in sward/storage.h. It rejects a path that is too long, or that has no name
 * left, such as "a/..". `path` may be NULL, which is rejected too. */
sward_status sward_storage_path(const char *path, StoragePath *normal, sward_error *error);

#endif
