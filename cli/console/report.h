/* Prints named values to standard output, either as aligned lines of text or as one line of
 * JSON. */
#ifndef SWARD_CLI_CONSOLE_REPORT_H
#define SWARD_CLI_CONSOLE_REPORT_H

#include "util/exit_status.h"

#include <sward/sward.h>

typedef struct Report {
    sward_writer *writer;
    bool is_json;
    bool is_empty;            /* the innermost open object or array has no items yet */
    char closing_brackets[8]; /* one for each open object or array, outermost first */
} Report;

ExitStatus report_open(Report *report, bool is_json);

/* Closes any open objects and arrays, and flushes the output. */
ExitStatus report_close(Report *report);

/* Adds a number. SWARD_AUTO is shown as "none" in text and as null in JSON. */
void report_number(Report *report, const char *name, double value);

/* Adds a number that may be an estimate. If it is, text says so after it, and JSON has a further
 * key, such as "plants_is_estimate". */
void report_estimate(Report *report, const char *name, double value, bool is_estimate);

void report_string(Report *report, const char *name, const char *text);
void report_hash(Report *report, const char *name, uint64_t hash);

/* These open a nested object or array, which lasts until report_end() or report_close(). Items
 * of an array take NULL as their name. In a text report an object only adds a blank line, and
 * arrays and report_end() must not be used. */
void report_begin_object(Report *report, const char *name);
void report_begin_array(Report *report, const char *name);
void report_end(Report *report);

/* Adds a value that is already encoded as JSON. */
void report_raw(Report *report, const char *name, const char *json);

#endif
