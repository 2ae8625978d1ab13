/* Reading and writing without a file system. A storage is a set of named files that either lives
 * in memory or is served by the host's callbacks. It can stand in for the disk wherever sward takes
 * a path: as the `storage` of a description, or in the `_in` variant of a call, such as
 * sward_replay_load_in. There, NULL means the disk. The files have the same bytes as on disk, and
 * each appears complete or not at all.
 *
 * Paths. A storage has no folders to create, and "-" is a name like any other. Paths are
 * case-sensitive, and are normalized first: backslashes become slashes, and "./a//b/../c" becomes
 * "a/c". A root such as "/", "C:/" or "res://" is kept, and so is a ".." that has nothing to
 * cancel.
 *
 * Threads. Callbacks run during the call that needs them, on its thread, and sward takes no lock.
 * A storage of callbacks is therefore as thread-safe as they are. Any number of threads may read a
 * storage in memory at once, but a thread that writes or removes files must have it to itself. */
#ifndef SWARD_STORAGE_H
#define SWARD_STORAGE_H

#include "host.h"

/* A set of named files, in memory or served by the host. */
typedef struct sward_storage sward_storage;

/* Takes a callback's answer. It is valid until the callback returns, and keeps the first answer. */
typedef struct sward_reply sward_reply;

/* Answers with the whole of a file, which is copied. */
SWARD_API void sward_reply_file(sward_reply *reply, const void *bytes, size_t size);

/* Fails the call that is under way: with SWARD_DISK_FAILURE if it is writing, and otherwise with
 * SWARD_BAD_INPUT. The message gives the file's name, and then `cause`. */
SWARD_API void sward_reply_error(sward_reply *reply, const char *cause);

/* Reads a whole file, and answers with sward_reply_file or sward_reply_error. */
typedef void sward_file_reader(void *context, const char *path, sward_reply *reply);

/* The next three write a file from start to end, and answer only to report an error. Several files
 * may be open at once, such as an OBJ file and its MTL file, or the tables of a CSV snapshot.
 *
 * This one begins a file, and returns the host's own handle for it, or NULL if it fails. */
typedef void *sward_file_opener(void *context, const char *path, sward_reply *reply);

/* Appends `size` bytes, which is never 0. After an error, the file gets no further writes. */
typedef void sward_file_writer(void *context, void *file, const void *bytes, size_t size,
                               sward_reply *reply);

/* Ends a file. It is called exactly once for each handle. If `keep` is true, the file is complete
 * and replaces any other at its path. Otherwise the call failed or was cancelled, so drop it. */
typedef void sward_file_closer(void *context, void *file, bool keep, sward_reply *reply);

/* With no callbacks, a storage keeps its files in memory. A host that only reads needs only `read`,
 * and one that only writes needs the other three. */
typedef struct sward_storage_desc {
    size_t struct_size;
    sward_allocator allocator; /* Supplies the storage itself, and any files in memory. */
    sward_file_reader *read;
    sward_file_opener *open;
    sward_file_writer *write;
    sward_file_closer *close;
    void *context; /* Passed to all four. */
} sward_storage_desc;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_storage_init(sward_storage_desc *desc, size_t struct_size);
static inline sward_storage_desc sward_storage_defaults(void) {
    sward_storage_desc desc;
    sward_storage_init(&desc, sizeof desc);
    return desc;
}

/* Creates a storage. If `desc` is NULL, it is an empty one in memory. Free `*storage` with
 * sward_storage_destroy. */
SWARD_API sward_status sward_storage_create(const sward_storage_desc *desc, sward_storage **storage,
                                            sward_error *error);

/* Frees a storage and its files in memory. Finish or discard its recorders and writers first.
 * Whatever was loaded from it remains valid. `storage` may be NULL. */
SWARD_API void sward_storage_destroy(sward_storage *storage);

/* Writes a copy of `bytes` as a whole file, replacing any other at `path`. If the call fails, the
 * storage is unchanged. `bytes` may be NULL if `size` is 0. */
SWARD_API sward_status sward_storage_put(sward_storage *storage, const char *path,
                                         const void *bytes, size_t size, sward_error *error);

/* A file in memory. Its pointers are valid until it is replaced or removed. The calls below see
 * only such files, so to them a storage of callbacks is empty. */
typedef struct sward_stored_file {
    const char *path;  /* The normalized path. */
    const void *bytes; /* They are followed by a null, so a text file is also a string. */
    size_t size;       /* The number of bytes, without that null. */
} sward_stored_file;

/* Looks up a file without copying it. A path that has no file gives SWARD_BAD_INPUT. */
SWARD_API sward_status sward_storage_get(const sward_storage *storage, const char *path,
                                         sward_stored_file *file, sward_error *error);

/* Lists the files, sorted by path. Call it with index 0, 1, ... until it returns false. */
SWARD_API bool sward_storage_file(const sward_storage *storage, size_t index,
                                  sward_stored_file *file);

/* Removes a file and frees its memory. A path that has no file gives SWARD_BAD_INPUT. */
SWARD_API sward_status sward_storage_remove(sward_storage *storage, const char *path,
                                            sward_error *error);

/* Removes every file. One that is still being written appears when it is finished. */
SWARD_API void sward_storage_clear(sward_storage *storage);

#endif
