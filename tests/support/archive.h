/* A host's archive of files, whose storage callbacks can fail at one chosen call. */
#ifndef SWARD_TESTS_SUPPORT_ARCHIVE_H
#define SWARD_TESTS_SUPPORT_ARCHIVE_H

#include "support/test.h"

#define ARCHIVE_PATH_SIZE 128

typedef struct ArchiveFile {
    char path[ARCHIVE_PATH_SIZE];
    char *bytes;
    size_t size;
    bool is_open, has_failed, is_kept;
} ArchiveFile;

typedef struct Archive {
    ArchiveFile files[32];
    size_t count, kept_count;
    long calls, failing; /* Call number `failing` reports the error "the card is out". */
    char failed_path[ARCHIVE_PATH_SIZE];
    bool failed_to_close;
} Archive;

/* Describes a storage whose files are in `archive`. */
sward_storage_desc archive_desc(Archive *archive);

/* Returns a file that was written and kept. The test fails if there is none. */
const ArchiveFile *kept_file(const Archive *archive, const char *path);

/* Asserts that every file was closed, and frees the files and their storage. */
void release_archive(Archive *archive, sward_storage *storage);

#endif
