/* The files of a storage in memory. They are read and written through the same four callbacks as a
 * host's files are. Every path here has been normalized. */
#ifndef SWARD_BASE_MEMORY_FILES_H
#define SWARD_BASE_MEMORY_FILES_H

#include "base/memory.h"

#include <sward/storage.h>

typedef struct MemoryFile MemoryFile;

typedef struct MemoryFiles {
    Memory memory;
    ARRAY(MemoryFile *) sorted; /* the finished files, by path */
    size_t open_count; /* `sorted` has room for these too, so that closing one cannot fail */
} MemoryFiles;

/* Sets the callbacks of `desc`, and their context. */
void sward_memory_files_serve(MemoryFiles *files, sward_storage_desc *desc);

/* Returns whether there is a file at `path`. Either way, `index` gets its place in the order. */
bool sward_memory_files_find(const MemoryFiles *files, const char *path, size_t *index);

sward_stored_file sward_memory_files_at(const MemoryFiles *files, size_t index);
void sward_memory_files_remove(MemoryFiles *files, size_t index);

#define NOT_IN_STORAGE "it is not in the storage; check the path"

#endif
