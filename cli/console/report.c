#include "console/report.h"

#include "console/messages.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

ExitStatus report_open(Report *report, bool is_json) {
    sward_error error;
    *report = (Report){.is_json = is_json, .is_empty = true, .closing_brackets = "}"};
    TRY(check_status(sward_writer_open("-", NULL, &report->writer, &error), &error));
    if (is_json)
        sward_write_text(report->writer, "{");
    return EXIT_OK;
}

ExitStatus report_close(Report *report) {
    sward_error error;
    while (report->is_json && report->closing_brackets[0])
        report_end(report);
    sward_write_text(report->writer, "\n");
    return check_status(sward_writer_finish(report->writer, &error), &error);
}

/* Writes the separator that precedes a value, and its name if it has one. */
static void write_key(Report *report, const char *name) {
    char text[128];
    if (!name)
        snprintf(text, sizeof text, "%s", report->is_empty ? "" : ", ");
    else if (report->is_json)
        snprintf(text, sizeof text, "%s\"%s\": ", report->is_empty ? "" : ", ", name);
    else
        snprintf(text, sizeof text, "%s%-15s ", report->is_empty ? "" : "\n", name);
    sward_write_text(report->writer, text);
    report->is_empty = false;
}

void report_number(Report *report, const char *name, double value) {
    write_key(report, name);
    if (value == SWARD_AUTO)
        sward_write_text(report->writer, report->is_json ? "null" : "none");
    else
        sward_write_text(report->writer, sward_text_of(value).text);
}

void report_estimate(Report *report, const char *name, double value, bool is_estimate) {
    report_number(report, name, value);
    char key[64];
    snprintf(key, sizeof key, "%s_is_estimate", name);
    if (is_estimate && report->is_json)
        report_raw(report, key, "true");
    else if (is_estimate)
        sward_write_text(report->writer, " (an estimate)");
}

void report_string(Report *report, const char *name, const char *text) {
    char sanitized[4096];
    write_key(report, name);
    if (report->is_json)
        sward_write_json_text(report->writer, text);
    else
        sward_write_text(report->writer, sward_text_printable(text, sanitized, sizeof sanitized));
}

void report_hash(Report *report, const char *name, uint64_t hash) {
    char text[17];
    snprintf(text, sizeof text, "%016" PRIx64, hash);
    report_string(report, name, text);
}

void report_raw(Report *report, const char *name, const char *json) {
    write_key(report, name);
    sward_write_text(report->writer, json);
}

static void begin_container(Report *report, const char *name, const char *opener, char closer) {
    report_raw(report, name, opener);
    report->closing_brackets[strlen(report->closing_brackets)] = closer;
    report->is_empty = true;
}

void report_begin_object(Report *report, const char *name) {
    if (report->is_json)
        begin_container(report, name, "{", '}');
    else
        sward_write_text(report->writer, "\n");
}

void report_begin_array(Report *report, const char *name) {
    begin_container(report, name, "[", ']');
}

void report_end(Report *report) {
    char *closer = &report->closing_brackets[strlen(report->closing_brackets) - 1];
    sward_write_text(report->writer, closer);
    *closer = '\0';
    report->is_empty = false;
}
