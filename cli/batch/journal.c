#include "batch/journal.h"

#include "batch/accumulator_file.h"
#include "batch/checksum.h"
#include "batch/file_header.h"
#include "console/messages.h"
#include "files/directories.h"
#include "files/file_io.h"
#include "platform/filesystem.h"
#include "util/string_utils.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool records_agree(const RunRecord *a, const RunRecord *b) {
    size_t metric_count = a->metric_count < b->metric_count ? a->metric_count : b->metric_count;
    return memcmp(a, b, offsetof(RunRecord, metric_count)) == 0 &&
           memcmp(a->metrics, b->metrics, metric_count * sizeof *a->metrics) == 0 &&
           (a->state_hash == b->state_hash || !a->state_hash || !b->state_hash);
}

/* Recursively deletes unfinished files, which have names like NAME.0.tmp. */
static void remove_temp_files(const char *dir) {
    StringList paths = {0};
    list_directory(dir, &paths);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        size_t stem_length = strlen(path) - strlen(".tmp");
        if (ends_with(path, ".tmp") && path[stem_length - 1] >= '0' && path[stem_length - 1] <= '9')
            remove(path);
        else if (is_directory(path) && !is_symlink(path))
            remove_temp_files(path);
    }
    string_list_free(&paths);
}

static ExitStatus fail_write(const Journal *journal) {
    return FAIL(EXIT_FAULT, "%s/runs.bin: cannot be written: %s", journal->plan->dir,
                strerror(errno));
}

static void find_header(Journal *journal) {
    if (journal->file && file_version(journal->file, &journal_header) > 1)
        journal->header_size = sizeof(FileHeader);
}

/* A file with less than a header in it holds no record, so it starts afresh. */
static ExitStatus find_or_write_header(Journal *journal) {
    find_header(journal);
    if (!feof(journal->file))
        return EXIT_OK;
    journal->header_size = sizeof(FileHeader);
    return seek_file(journal->file, 0) &&
                   fwrite(&journal_header, sizeof journal_header, 1, journal->file) == 1
               ? EXIT_OK
               : fail_write(journal);
}

ExitStatus journal_open(Journal *journal, const BatchPlan *plan, bool for_writing) {
    /* The check opens the journal too, and closing it there would drop a POSIX lock. */
    if (for_writing)
        TRY(check_file_versions(plan));
    char *path = xasprintf("%s/runs.bin", plan->dir);
    /* Append mode creates the file without truncating it, but cannot write in the middle. */
    FILE *created = for_writing ? fopen(path, "ab") : NULL;
    if (created)
        fclose(created);
    *journal = (Journal){plan, .file = fopen(path, for_writing ? "r+b" : "rb")};
    free(path);
    if (!for_writing) {
        find_header(journal);
        return EXIT_OK;
    }
    if (!journal->file)
        return fail_write(journal);
    setvbuf(journal->file, NULL, _IONBF, 0);
    if (!try_lock_file(journal->file))
        return FAIL(EXIT_BAD_INPUT,
                    "%s: another batch is running in it; wait for that one, or use another folder",
                    plan->dir);
    remove_temp_files(plan->dir);
    return find_or_write_header(journal);
}

void journal_close(Journal *journal) {
    if (journal->file)
        fclose(journal->file);
}

static bool seek_to_record(const Journal *journal, uint64_t run) {
    return journal->file &&
           seek_file(journal->file,
                     journal->header_size + run / journal->plan->shard_count * sizeof(RunRecord));
}

bool journal_read(const Journal *journal, uint64_t run, RunRecord *record) {
    return seek_to_record(journal, run) && fread(record, sizeof *record, 1, journal->file) == 1 &&
           record->run == run &&
           record->checksum == compute_checksum(record, offsetof(RunRecord, checksum)) &&
           record->outcome <= EXIT_FAULT && record->metric_count <= MAX_METRICS;
}

/* Stores a run's failure message. With NULL it deletes any old message, and the failures
 * directory too if that leaves it empty. */
static ExitStatus write_message(const Journal *journal, uint64_t run, const char *message) {
    char *path = plan_path(journal->plan, "failures/", run, ".txt");
    ExitStatus outcome = message ? make_parent_directories(path) : EXIT_OK;
    if (message && outcome == EXIT_OK)
        outcome = write_file_atomic(path, message, strlen(message));
    if (!message && remove(path) == 0) {
        *strrchr(path, '/') = '\0';
        remove_directory(path);
    }
    free(path);
    return outcome;
}

ExitStatus journal_write(const Journal *journal, RunRecord record, const char *message) {
    TRY(write_message(journal, record.run, message));
    record.checksum = compute_checksum(&record, offsetof(RunRecord, checksum));
    return seek_to_record(journal, record.run) &&
                   fwrite(&record, sizeof record, 1, journal->file) == 1
               ? EXIT_OK
               : fail_write(journal);
}

char *journal_read_message(const Journal *journal, const RunRecord *record) {
    if (record->outcome == EXIT_OK)
        return NULL;
    size_t size;
    char *path = plan_path(journal->plan, "failures/", record->run, ".txt"),
         *message = read_file(path, &size);
    free(path);
    return message;
}

bool journal_is_complete(const BatchPlan *plan) {
    Journal journal;
    journal_open(&journal, plan, false);
    Accumulator accumulator = accumulator_load(plan, 0);
    bool is_complete = true;
    for (uint64_t i = 0; is_complete && i < plan_run_count(plan); i++) {
        uint64_t run = plan_run_at(plan, i);
        if (accumulator.point != plan_point_of_run(plan, run)) {
            accumulator_free(&accumulator);
            accumulator = accumulator_load(plan, plan_point_of_run(plan, run));
        }
        RunRecord record;
        is_complete =
            journal_read(&journal, run, &record) && run_is_done(plan, &record, &accumulator);
    }
    accumulator_free(&accumulator);
    journal_close(&journal);
    return is_complete;
}
