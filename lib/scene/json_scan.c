/* A recursive-descent scanner for JSON with comments and trailing commas. */
#include "scene/json_scan.h"

#include "base/number.h"
#include "base/text.h"
#include "math/elementary.h"

#include <stdio.h>
#include <string.h>

#define QUOTED_TOKEN(token) #token
#define QUOTED(macro) QUOTED_TOKEN(macro)

/* One segment of the path to the value being scanned: a key, or an array index if `key` is NULL. */
typedef struct PathSegment {
    const char *key;
    size_t key_length;
    size_t index;
} PathSegment;

typedef struct Scanner {
    const JsonSource *source;
    uint32_t source_index;
    const char *text, *cursor, *end;
    char *sanitized; /* a copy of the text, rewritten as strict JSON for cJSON */
    JsonPositions *positions;
    Memory *memory;
    sward_error *error;
    PathSegment path[JSON_MAX_DEPTH];
    size_t depth;
} Scanner;

Location sward_json_source_locate(const JsonSource *source, size_t offset) {
    if (!source->is_override)
        return sward_text_locate(&source->text, source->name, source->text.bytes + offset);
    Location location;
    snprintf(location.text, sizeof location.text, "--set %.200s", source->name);
    return location;
}

static sward_status syntax_error(const Scanner *scanner, const char *at, const char *cause) {
    char path[200] = "";
    for (size_t i = 0, used = 0; i < scanner->depth && used < 100; i++, used = strlen(path)) {
        PathSegment segment = scanner->path[i];
        if (segment.key)
            snprintf(path + used, sizeof path - used, "%s%.*s", i ? "." : "",
                     (int)min_size(segment.key_length, 60), segment.key);
        else
            snprintf(path + used, sizeof path - used, "[%lu]", (unsigned long)segment.index);
    }
    return FAIL(scanner->error, SWARD_BAD_INPUT, "%s: %s%s%s",
                sward_json_source_locate(scanner->source, (size_t)(at - scanner->text)).text, path,
                path[0] ? ": " : "", cause);
}

static sward_status fail_unexpected(const Scanner *scanner, const char *expected) {
    char cause[200];
    uint32_t code_point;
    size_t size = sward_utf8_read(scanner->cursor, &code_point);
    if (scanner->cursor == scanner->end)
        snprintf(cause, sizeof cause, "the text ends where %s should come; is it cut short?",
                 expected);
    else if (code_point == 0)
        snprintf(cause, sizeof cause, "found a zero byte where %s should come; save it as text",
                 expected);
    else
        snprintf(cause, sizeof cause, "found '%.*s' where %s should come%s", (int)max_size(size, 1),
                 scanner->cursor, expected,
                 code_point == '\'' ||
                         (code_point >= 0x2018 && code_point <= 0x201e) /* curly quotes */
                     ? "; use plain \" quotes"
                     : "");
    return syntax_error(scanner, scanner->cursor, cause);
}

static void blank_out(Scanner *scanner, const char *from, const char *to) {
    memset(scanner->sanitized + (from - scanner->text), ' ', (size_t)(to - from));
}

/* Skips white space and comments. */
static sward_status skip_whitespace(Scanner *scanner) {
    for (;;) {
        const char *start = scanner->cursor += strspn(scanner->cursor, " \t\r\n");
        if (start[0] == '/' && start[1] == '/') {
            scanner->cursor += strcspn(start, "\r\n");
        } else if (start[0] == '/' && start[1] == '*') {
            const char *comment_end = start + 2;
            while (comment_end < scanner->end && !(comment_end[0] == '*' && comment_end[1] == '/'))
                comment_end++;
            if (comment_end == scanner->end)
                return syntax_error(scanner, start, "this comment never ends; close it with */");
            scanner->cursor = comment_end + 2;
        } else if (start[0] == '\xc2' && start[1] == '\xa0') {
            scanner->cursor += 2; /* a no-break space, as pasted from a web page */
        } else {
            return SWARD_OK;
        }
        blank_out(scanner, start, scanner->cursor);
    }
}

/* Returns the UTF-16 code unit of the \uXXXX escape at `text`, or -1 if there is none. */
static long parse_unicode_escape(const char *text) {
    if (text[0] != '\\' || text[1] != 'u')
        return -1;
    long code_unit = 0;
    for (int i = 2; i < 6; i++) {
        if (hex_value(text[i]) < 0)
            return -1;
        code_unit = code_unit * 16 + hex_value(text[i]);
    }
    return code_unit;
}

static sward_status scan_escape(Scanner *scanner) {
    const char *at = scanner->cursor;
    if (at[1] && strchr("\"\\/bfnrt", at[1])) {
        scanner->cursor += 2;
        return SWARD_OK;
    }
    long code_unit = parse_unicode_escape(at);
    if (code_unit < 0)
        return syntax_error(scanner, at,
                            "this is not an escape; write \\\\ for a backslash, or / in a path");
    if (code_unit == 0)
        return syntax_error(scanner, at, "text cannot hold \\u0000; remove it");
    bool is_surrogate_pair = code_unit >= 0xd800 && code_unit < 0xdc00 &&
                             parse_unicode_escape(at + 6) >= 0xdc00 &&
                             parse_unicode_escape(at + 6) < 0xe000;
    if (code_unit >= 0xd800 && code_unit < 0xe000 && !is_surrogate_pair)
        return syntax_error(scanner, at,
                            "this is half of a surrogate pair; write the character itself");
    scanner->cursor += is_surrogate_pair ? 12 : 6;
    return SWARD_OK;
}

static sward_status scan_string(Scanner *scanner) {
    const char *start = scanner->cursor++;
    while (*scanner->cursor != '"') {
        uint32_t code_point;
        size_t size = sward_utf8_read(scanner->cursor, &code_point);
        if (scanner->cursor == scanner->end || code_point == '\n' || code_point == '\r')
            return syntax_error(scanner, start,
                                "this text never ends; close it with \" on the same line");
        if (size == 0)
            return syntax_error(scanner, scanner->cursor,
                                "this is not UTF-8; save the file as UTF-8");
        if (code_point < ' ' && code_point != '\t')
            return syntax_error(scanner, scanner->cursor,
                                "text cannot hold a control character; escape it");
        if (code_point == '\\')
            TRY(scan_escape(scanner));
        else
            scanner->cursor += size;
    }
    scanner->cursor++;
    return SWARD_OK;
}

size_t sward_json_token_length(const char *text) {
    size_t length = 0;
    while (is_digit(text[length]) || is_letter(text[length]) ||
           (text[length] && strchr("+-._", text[length])))
        length++;
    return length;
}

/* Scans a number, or true, false or null in any letter case. */
static sward_status scan_literal(Scanner *scanner) {
    static const char *const keywords[] = {"true", "false", "null"};
    const char *start = scanner->cursor;
    size_t length = sward_json_token_length(start);
    if (length == 0)
        return fail_unexpected(scanner, "a value");
    scanner->cursor += length;
    char *sanitized = scanner->sanitized + (start - scanner->text);

    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (sward_equals_ignore_case(start, length, keywords[i])) {
            memcpy(sanitized, keywords[i], length);
            return SWARD_OK;
        }

    double number;
    if (!sward_parse_real(start, length, '.', &number)) {
        char cause[160];
        snprintf(cause, sizeof cause, "%.*s is not a number; %s", (int)min_size(length, 60), start,
                 "write numbers as 12, 0.5 or 1.2e3, and text in double quotes");
        return syntax_error(scanner, start, cause);
    }
    if (absd(number) > DBL_MAX)
        return syntax_error(scanner, start, "this number is too large to hold; use a smaller one");
    blank_out(scanner, start, scanner->cursor);
    *sanitized = '0'; /* a placeholder for the number, which has been parsed here */
    return SWARD_OK;
}

static sward_status scan_value(Scanner *scanner, const char *key);

/* Scans "key": value. It pushes the key onto the path, and the caller pops it. */
static sward_status scan_member(Scanner *scanner) {
    const char *key = scanner->cursor;
    if (*key != '"')
        return fail_unexpected(scanner, "a key in double quotes");
    TRY(scan_string(scanner));
    ASSERT(scanner->depth < JSON_MAX_DEPTH);
    scanner->path[scanner->depth++] =
        (PathSegment){.key = key + 1, .key_length = (size_t)(scanner->cursor - key) - 2};
    TRY(skip_whitespace(scanner));
    if (*scanner->cursor != ':')
        return fail_unexpected(scanner, "':'");
    scanner->cursor++;
    TRY(skip_whitespace(scanner));
    return scan_value(scanner, key);
}

static sward_status scan_container(Scanner *scanner, char closer) {
    if (scanner->depth == JSON_MAX_DEPTH)
        return syntax_error(
            scanner, scanner->cursor,
            "is nested deeper than the limit of " QUOTED(JSON_MAX_DEPTH) "; flatten it");
    scanner->cursor++;
    TRY(skip_whitespace(scanner));
    for (size_t index = 0; *scanner->cursor != closer; index++) {
        if (closer == ']')
            scanner->path[scanner->depth++] = (PathSegment){.index = index};
        TRY(closer == ']' ? scan_value(scanner, scanner->cursor) : scan_member(scanner));
        scanner->depth--;

        TRY(skip_whitespace(scanner));
        if (*scanner->cursor == closer)
            break;
        if (*scanner->cursor != ',')
            return fail_unexpected(scanner, closer == ']' ? "',' or ']'" : "',' or '}'");
        const char *comma = scanner->cursor++;
        TRY(skip_whitespace(scanner));
        if (*scanner->cursor == closer)
            blank_out(scanner, comma, comma + 1);
    }
    scanner->cursor++;
    return SWARD_OK;
}

static sward_status scan_value(Scanner *scanner, const char *key) {
    if (scanner->positions->count >= JSON_MAX_VALUES)
        return syntax_error(
            scanner, scanner->cursor,
            "the scene has more than the limit of " QUOTED(
                JSON_MAX_VALUES) " values; put plants in a \"file\", or use \"repeat\"");
    JsonPosition position = {scanner->source_index, (uint32_t)(key - scanner->text),
                             (uint32_t)(scanner->cursor - scanner->text)};
    if (!PUSH(scanner->memory, scanner->positions, position))
        return NO_MEMORY(scanner->error);

    switch (*scanner->cursor) {
    case '{':
        return scan_container(scanner, '}');
    case '[':
        return scan_container(scanner, ']');
    case '"':
        return scan_string(scanner);
    default:
        return scan_literal(scanner);
    }
}

sward_status sward_json_scan(const JsonSource *source, uint32_t source_index, char *sanitized,
                             JsonPositions *positions, Memory *memory, sward_error *error) {
    const char *text = source->text.bytes;
    Scanner scanner = {source,    source_index, text,   text,  text + source->text.size,
                       sanitized, positions,    memory, error, .depth = 0};
    TRY(skip_whitespace(&scanner));
    if (scanner.cursor == scanner.end && !source->is_override)
        return syntax_error(&scanner, scanner.cursor, "the scene is empty; the smallest is {}");
    TRY(scan_value(&scanner, scanner.cursor));
    TRY(skip_whitespace(&scanner));
    if (scanner.cursor != scanner.end)
        return syntax_error(
            &scanner, scanner.cursor,
            "there is text after the end; remove it, or look for a bracket that closes "
            "too early");
    return SWARD_OK;
}
