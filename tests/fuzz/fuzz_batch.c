/* Reads the input as a batch folder, and merges it into another. The input is the manifest, a zero
 * byte, the record of one run, and the map counts of its point. */
#include "fuzz.h"

#include "batch/checksum.h"
#include "batch/journal.h"
#include "batch/manifest.h"
#include "batch/shard_merge.h"
#include "files/directories.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>

/* A larger batch is valid too, but slow. */
#define MAX_POINTS 8
#define MAX_SEEDS 1000

/* Corrects the checksum in the last bytes, so that the fuzzer reaches the code behind it. */
static void fix_checksum(char *bytes, size_t size) {
    if (size < sizeof(uint64_t))
        return;
    uint64_t checksum = compute_checksum(bytes, size - sizeof checksum);
    memcpy(bytes + size - sizeof checksum, &checksum, sizeof checksum);
}

static bool write_folder(char *bytes, size_t size) {
    size_t manifest_size = strnlen(bytes, size);
    if (manifest_size + 1 + sizeof(RunRecord) > size)
        return false;
    char *record = bytes + manifest_size + 1, *counts = record + sizeof(RunRecord);
    size_t counts_size = size - (size_t)(counts - bytes);
    fix_checksum(record, sizeof(RunRecord));
    fix_checksum(counts, counts_size);
    require(make_directories("shard/maps") == EXIT_OK, "cannot make a folder");
    write_input_file("shard/batch.txt", bytes, manifest_size);
    write_input_file("shard/runs.bin", record, sizeof(RunRecord));
    write_input_file("shard/maps/point_000000.sums", counts, counts_size);
    return true;
}

static bool is_small_batch(void) {
    BatchPlan plan;
    bool is_small = plan_load(&plan, "shard") == EXIT_OK && plan.point_count <= MAX_POINTS &&
                    plan.seed_count <= MAX_SEEDS;
    plan_free(&plan);
    return is_small;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

static bool merge_folder(void) {
    nftw("merged", remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    Options options;
    char *arguments[] = {"shard", "--out", "merged", "--jobs", "1", NULL};
    bool is_merged = parse_options(&options, "merge", ~(OptionSet)0, arguments) == EXIT_OK &&
                     merge_shards(&options) == EXIT_OK;
    free_options(&options);
    return is_merged;
}

static bool fuzz_batch(const uint8_t *data, size_t size) {
    char *bytes = memcpy(malloc(size), data, size);
    bool is_merged = write_folder(bytes, size) && is_small_batch() && merge_folder();
    free(bytes);
    return is_merged;
}

FUZZ_INITIALIZE {
    static const uint8_t valid[300] = "sward-batch 1\nmodels\nshard 0/1\n";
    require(fuzz_batch(valid, sizeof valid), "a valid folder is refused");
    return 0;
}

FUZZ_TARGET {
    fuzz_batch(data, size);
    return 0;
}
