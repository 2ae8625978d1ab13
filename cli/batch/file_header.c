#include "batch/file_header.h"

#include "console/messages.h"
#include "util/string_utils.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const FileHeader journal_header = {"sward-runs\n", 2}, sums_header = {"sward-sums\n", 2};

uint32_t header_version(const void *bytes, size_t size, const FileHeader *current) {
    FileHeader header;
    if (size < sizeof header || memcmp(bytes, current->magic, sizeof current->magic) != 0)
        return 1;
    memcpy(&header, bytes, sizeof header);
    return header.version;
}

uint32_t file_version(FILE *file, const FileHeader *current) {
    FileHeader header;
    return header_version(&header, fread(&header, 1, sizeof header, file), current);
}

static ExitStatus check_file_version(const char *path, const FileHeader *current) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return EXIT_OK;
    uint32_t version = file_version(file, current);
    fclose(file);
    if (version > current->version)
        return FAIL(EXIT_BAD_INPUT,
                    "%s: has format version %" PRIu32 ", and this sward reads up to %" PRIu32
                    "; use the sward that wrote it, or another folder",
                    path, version, current->version);
    return EXIT_OK;
}

ExitStatus check_file_versions(const BatchPlan *plan) {
    char *path = xasprintf("%s/runs.bin", plan->dir);
    ExitStatus outcome = check_file_version(path, &journal_header);
    for (uint64_t point = 0; outcome == EXIT_OK && point < plan->point_count; point++) {
        replace_string(&path, plan_path(plan, "maps/point_", point, ".sums"));
        outcome = check_file_version(path, &sums_header);
    }
    free(path);
    return outcome;
}
