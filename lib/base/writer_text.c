/* Writing numbers and strings as text, with the escapes that JSON and CSV need. */
#include "base/number.h"
#include "base/text.h"
#include "base/writer.h"

#include <float.h>
#include <stdarg.h>
#include <string.h>

void sward_write_text(sward_writer *writer, const char *text) {
    sward_write(writer, text, strlen(text));
}

void sward_write_format(sward_writer *writer, const char *format, ...) {
    const size_t capacity = 1000 + 1; /* with the terminating zero */
    char *cursor = writer_reserve(writer, capacity);
    va_list arguments;
    va_start(arguments, format);
    writer_commit(writer, cursor + min_size((size_t)vsnprintf(cursor, capacity, format, arguments),
                                            capacity - 1));
    va_end(arguments);
}

void sward_write_char(sward_writer *writer, char c) {
    sward_write(writer, &c, 1);
}

void sward_write_integer(sward_writer *writer, int64_t value) {
    char text[NUMBER_TEXT_SIZE];
    sward_write(writer, text, sward_print_int(text, value));
}

void sward_write_double(sward_writer *writer, double value) {
    char text[NUMBER_TEXT_SIZE];
    sward_write(writer, text, sward_print_double(text, value));
}

static void write_hex(sward_writer *writer, uint64_t value, int digits) {
    while (digits-- > 0)
        sward_write_char(writer, "0123456789abcdef"[value >> 4 * digits & 15]);
}

void sward_write_hash(sward_writer *writer, uint64_t hash) {
    write_hex(writer, hash, 16);
}

/* Every int32 column holds an id or -1, and a plant's id may take all 32 bits. */
static int64_t id_or_none(int32_t cell) {
    return cell == -1 ? -1 : (int64_t)(uint32_t)cell;
}

/* Formats one value of a table column. Returns the length of the text. */
static size_t print_cell(char *out, sward_type type, const void *data, size_t row) {
    switch (type) {
    case SWARD_UINT8:
        return sward_print_int(out, ((const uint8_t *)data)[row]);
    case SWARD_INT32:
        return sward_print_int(out, id_or_none(((const int32_t *)data)[row]));
    case SWARD_UINT32:
        return sward_print_int(out, ((const uint32_t *)data)[row]);
    case SWARD_UINT64:
        return sward_print_unsigned(out, ((const uint64_t *)data)[row]);
    case SWARD_FLOAT32:
        return sward_print_float(out, ((const float *)data)[row]);
    default:
        return sward_print_double(out, ((const double *)data)[row]);
    }
}

void sward_write_cell(sward_writer *writer, sward_type type, const void *data, size_t row) {
    char text[NUMBER_TEXT_SIZE] = "";
    size_t length = print_cell(text, type, data, row);
    sward_write(writer, text, length);

    /* Many readers parse "-0" as an integer, which loses its sign. */
    if (length == 2 && text[0] == '-' && text[1] == '0')
        sward_write_text(writer, ".0");
}

void sward_write_json_cell(sward_writer *writer, sward_type type, const void *data, size_t row) {
    bool is_quoted = type == SWARD_UINT64 && ((const uint64_t *)data)[row] >> DBL_MANT_DIG;
    if (is_quoted)
        sward_write_char(writer, '"');
    sward_write_cell(writer, type, data, row);
    if (is_quoted)
        sward_write_char(writer, '"');
}

void sward_write_json_escaped(sward_writer *writer, const char *text) {
    while (*text) {
        uint32_t code_point;
        size_t size = sward_utf8_read(text, &code_point);
        /* Control characters are escaped, and invalid UTF-8 becomes the replacement character. */
        if (size == 0 || code_point < ' ' || (code_point >= 0x7f && code_point < 0xa0)) {
            sward_write_text(writer, "\\u");
            write_hex(writer, size ? code_point : 0xfffd, 4);
        } else {
            if (code_point == '"' || code_point == '\\')
                sward_write_char(writer, '\\');
            sward_write(writer, text, size);
        }
        text += max_size(size, 1);
    }
}

void sward_write_json_text(sward_writer *writer, const char *text) {
    sward_write_char(writer, '"');
    sward_write_json_escaped(writer, text);
    sward_write_char(writer, '"');
}

void sward_write_csv_text(sward_writer *writer, const char *text) {
    /* A spreadsheet would run such a cell as a formula, so it gets a leading apostrophe. */
    bool is_formula = text[0] && strchr("=+-@\t\r", text[0]);
    if (!is_formula && !strpbrk(text, "\",;\t\r\n")) {
        sward_write_text(writer, text);
        return;
    }
    sward_write_text(writer, is_formula ? "\"'" : "\"");
    for (; *text; text++) {
        if (*text == '"')
            sward_write_char(writer, '"');
        sward_write_char(writer, *text);
    }
    sward_write_char(writer, '"');
}
