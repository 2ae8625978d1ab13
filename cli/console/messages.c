#include "console/messages.h"

#include "console/progress.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local StringList *captured_lines;

void capture_stderr(StringList *lines) {
    captured_lines = lines;
}

bool is_capturing_stderr(void) {
    return captured_lines != NULL;
}

static void vprint_line(FILE *stream, const char *format, va_list args) PRINTF_LIKE(2, 0);

static void vprint_line(FILE *stream, const char *format, va_list args) {
    char raw[8192], sanitized[sizeof raw];
    vsnprintf(raw, sizeof raw, format, args);
    if (captured_lines && stream == stderr) {
        string_list_push_copy(captured_lines, raw);
        return;
    }
    progress_clear();
    fprintf(stream, "%s\n", sward_text_printable(raw, sanitized, sizeof sanitized));
    fflush(stream);
}

void print_stdout(const char *format, ...) {
    va_list args;
    va_start(args, format);
    vprint_line(stdout, format, args);
    va_end(args);
}

void print_stderr(const char *format, ...) {
    va_list args;
    va_start(args, format);
    vprint_line(stderr, format, args);
    va_end(args);
}

void print_warning(void *path, const char *warning) {
    const char *name = strcmp(path, "-") == 0 ? "<stdin>" : path, *cause = NULL;
    size_t length = strlen(name);
    if (strncmp(warning, name, length) == 0 && warning[length] == ':')
        cause = strstr(warning + length, ": ");
    if (cause)
        print_stderr("%.*s: warning%s", (int)(cause - warning), warning, cause);
    else
        print_stderr("%s: warning: %s", name, warning);
}

ExitStatus check_status(sward_status status, const sward_error *error) {
    if (status == SWARD_OK)
        return EXIT_OK;
    print_stderr("%s", error->message);
    return status == SWARD_BAD_INPUT   ? EXIT_BAD_INPUT
           : status == SWARD_CANCELLED ? EXIT_INTERRUPTED
                                       : EXIT_FAULT;
}
