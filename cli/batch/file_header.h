/* The header that gives the version of a batch's binary files. Release 1.0 wrote them with no
 * header, and those are version 1. */
#ifndef SWARD_CLI_BATCH_FILE_HEADER_H
#define SWARD_CLI_BATCH_FILE_HEADER_H

#include "batch/plan.h"

#include <assert.h>
#include <stdio.h>

typedef struct FileHeader {
    char magic[12];
    uint32_t version;
} FileHeader;

static_assert(sizeof(FileHeader) == 16, "FileHeader is stored raw");

/* The headers that this release writes, in runs.bin and in a .sums file. */
extern const FileHeader journal_header, sums_header;

/* Returns the version of the file that starts with `bytes`. `current` is one of the headers above,
 * and says which kind of file it is. */
uint32_t header_version(const void *bytes, size_t size, const FileHeader *current);

/* The same for a file that has just been opened. */
uint32_t file_version(FILE *file, const FileHeader *current);

/* Fails if a later release wrote any binary file in the plan's folder. Such a file would otherwise
 * look damaged, and be replaced. */
ExitStatus check_file_versions(const BatchPlan *plan);

#endif
