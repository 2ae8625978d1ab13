#include "messages.h"

#include "progress.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_line(FILE *stream, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

static void print_line(FILE *stream, const char *format, va_list arguments) {
    char raw[8192], safe[sizeof raw];
    vsnprintf(raw, sizeof raw, format, arguments);
    progress_clear();
    fprintf(stream, "%s\n", sward_text_printable(raw, safe, sizeof safe));
    fflush(stream);
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(stdout, format, arguments);
    va_end(arguments);
}

void warn(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(stderr, format, arguments);
    va_end(arguments);
}

Exit outcome_of(sward_status status, const sward_error *error) {
    if (status == SWARD_OK)
        return EXIT_OK;
    warn("%s", error->message);
    return status == SWARD_BAD_INPUT   ? EXIT_BAD_INPUT
           : status == SWARD_CANCELLED ? EXIT_INTERRUPTED
                                       : EXIT_FAULT;
}

void *must_resize(void *block, size_t size) {
    block = realloc(block, size);
    if (!block)
        exit((int)COMPLAIN(EXIT_FAULT, "out of memory"));
    return block;
}

void *must_clear(size_t count, size_t size) {
    return memset(must_resize(NULL, count * size), 0, count * size);
}

char *must_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = must_resize(NULL, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void replace_text(char **text, char *new_text) {
    free(*text);
    *text = new_text;
}

Amount bytes_text(double bytes) {
    static const char *const units[] = {"kB", "MB", "GB", "TB", "PB"};
    size_t unit = 0;
    for (bytes /= 1000; bytes >= 1000 && unit + 1 < COUNT_OF(units); unit++)
        bytes /= 1000;
    Amount amount;
    snprintf(amount.text, sizeof amount.text, "%.1f %s", bytes, units[unit]);
    return amount;
}
