/* Calls a storage's callbacks, and turns their answers into statuses. */
#ifndef SWARD_BASE_STORAGE_H
#define SWARD_BASE_STORAGE_H

#include "base/memory_files.h"
#include "base/text_file.h"

struct sward_storage {
    sward_storage_desc desc; /* with the host's callbacks, or else those of `files` */
    MemoryFiles files;
};

/* Does what sward_file_read does, for a storage that is not NULL. */
sward_status sward_storage_read(Text *text, Memory *memory, const sward_storage *storage,
                                const char *path, const char *name, SizeLimit limit,
                                sward_error *error);

/* A file that is being written to a storage. */
typedef struct StorageStream {
    const sward_storage_desc *callbacks;
    const char *path; /* normalized, and borrowed from the caller */
    void *handle;     /* NULL unless the file is open */
} StorageStream;

/* Even if this fails, the stream may have a handle that must be closed. */
sward_status sward_stream_open(StorageStream *stream, sward_storage *storage, const char *path,
                               sward_error *error);
sward_status sward_stream_write(const StorageStream *stream, const void *bytes, size_t size,
                                sward_error *error);
sward_status sward_stream_close(StorageStream *stream, bool keep, sward_error *error);

#endif
