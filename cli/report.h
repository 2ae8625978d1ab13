/* Named results on standard output: aligned lines for people, or one JSON object on a line. */
#ifndef SWARD_CLI_REPORT_H
#define SWARD_CLI_REPORT_H

#include "messages.h"

typedef struct Report {
    sward_writer *writer;
    bool json;
    bool empty;  /* nothing is in the innermost object yet */
    bool nested; /* within a group */
} Report;

Exit report_open(Report *report, bool json);
Exit report_close(Report *report);

/* SWARD_AUTO shows as "none", or null. */
void report_number(Report *report, const char *name, double value);
void report_text(Report *report, const char *name, const char *text);
void report_hash(Report *report, const char *name, uint64_t hash);

/* What follows, to the end, is within this group. */
void report_group(Report *report, const char *name);

#endif
