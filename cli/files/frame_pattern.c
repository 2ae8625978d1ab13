#include "files/frame_pattern.h"

#include "console/messages.h"
#include "util/string_utils.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MAX_WIDTH 18

/* Returns the length of the number that `text` starts with, or 0. Unless it has a leading zero, it
 * must not run into a word, so that 50%dry and my%20drawings stay names. */
static size_t number_length(const char *text) {
    if (text[0] != '%')
        return 0;
    const char *end = text + 1 + strspn(text + 1, "0123456789");
    bool is_number = end[0] == 'd' && (text[1] == '0' || !isalpha((unsigned char)end[1]));
    return is_number ? (size_t)(end + 1 - text) : 0;
}

/* Returns the length of what `text` starts with: a number, %% or one character. */
static size_t token_length(const char *text) {
    return number_length(text) ? number_length(text) : strncmp(text, "%%", 2) == 0 ? 2 : 1;
}

static long number_width(const char *number) {
    return strtol(number + 1, NULL, 10);
}

static int count_numbers(const char *path) {
    int count = 0;
    for (; *path; path += token_length(path))
        count += number_length(path) > 0;
    return count;
}

bool is_frame_pattern(const char *path) {
    return count_numbers(path) > 0;
}

ExitStatus check_frame_pattern(const char *path) {
    if (!is_frame_pattern(path))
        return EXIT_OK;
    if (count_numbers(path) > 1)
        return FAIL(EXIT_BAD_INPUT, "-o %s: has %d numbers; use one, as in frame_%%04d", path,
                    count_numbers(path));
    for (const char *token = path; *token; token += token_length(token)) {
        if (number_length(token) && number_width(token) > MAX_WIDTH)
            return FAIL(EXIT_BAD_INPUT, "-o %s: its number is too wide; use at most %d digits",
                        path, MAX_WIDTH);
        if (*token == '%' && token_length(token) == 1)
            return FAIL(EXIT_BAD_INPUT,
                        "-o %s: has a %% that starts no number; in a pattern, write it as %%%%",
                        path);
    }
    return EXIT_OK;
}

char *expand_frame_pattern(const char *pattern, int64_t number) {
    char *path = NULL;
    for (const char *token = pattern; *token; token += token_length(token))
        if (number_length(token))
            append_format(&path, "%0*" PRId64, (int)number_width(token), number);
        else
            append_format(&path, "%c", *token);
    return path;
}
