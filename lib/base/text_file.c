#include "base/text_file.h"

#include "base/number.h"
#include "base/storage.h"
#include "base/text.h"
#include "platform/files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* A pipe's size is unknown until it has been read into memory, so it has a lower limit. */
#define STREAM_LIMIT ((uint64_t)256 << 20)

#define MIN_READ_SIZE 4096 /* bytes */

static sward_status reject_size(const char *name, SizeLimit limit, sward_error *error) {
    return FAIL(error, SWARD_BAD_INPUT, "%s: is larger than the limit of %s MiB; %s",
                sward_path_tail(name), NUMBER((double)(limit.bytes >> 20)), limit.remedy);
}

static sward_status check_size(const char *name, Text start, uint64_t size, SizeLimit limit,
                               sward_error *error) {
    if (size > limit.bytes || size > SIZE_MAX / 2)
        return reject_size(name, limit, error);
    return limit.check ? limit.check(limit.context, name, &start, size, error) : SWARD_OK;
}

static sward_status reject_unreadable(const char *name, int error_number, sward_error *error) {
    if (error_number == EIO)
        return FAIL(error, SWARD_DISK_FAILURE, "%s: cannot be read: %s", sward_path_tail(name),
                    strerror(error_number));
    return FAIL(error, SWARD_BAD_INPUT, "%s: cannot be read: %s; check the path",
                sward_path_tail(name), strerror(error_number));
}

/* Detects the encoding: 0 for UTF-8, 1 for big-endian UTF-16, and 2 for little-endian UTF-16. The
 * UTF-16 BOM is U+FEFF. Without one, UTF-16 is recognised by the zero byte in an ASCII first
 * character. */
static size_t detect_encoding(const Text *text) {
    const unsigned char *bytes = (const unsigned char *)text->bytes;
    if (text->size < 2)
        return 0;
    if ((bytes[0] == 0xff && bytes[1] == 0xfe) || (bytes[0] != 0 && bytes[1] == 0))
        return 2;
    return (bytes[0] == 0xfe && bytes[1] == 0xff) || (bytes[0] == 0 && bytes[1] != 0);
}

/* Reads a 16-bit code unit. `high_byte` is 0 for big-endian text and 1 for little-endian. */
static uint32_t utf16_code_unit(const Text *text, size_t offset, size_t high_byte) {
    const unsigned char *bytes = (const unsigned char *)text->bytes + offset;
    return (uint32_t)bytes[high_byte] << 8 | bytes[1 - high_byte];
}

static sward_status decode_utf16(Text *text, Memory *memory, size_t high_byte, const char *name,
                                 sward_error *error) {
    if (text->size % 2 != 0)
        return FAIL(error, SWARD_BAD_INPUT,
                    "%s: UTF-16 text ends in half a character; save it again as UTF-8",
                    sward_path_tail(name));
    /* A code unit needs at most three bytes of UTF-8. */
    Text utf8 = {sward_allocate(memory, text->size / 2 + 1, 3), 0};
    if (!utf8.bytes)
        return NO_MEMORY(error);

    /* An unpaired surrogate is passed through, so that the parser rejects it with a line and
     * column. */
    for (size_t offset = 0; offset < text->size; offset += 2) {
        uint32_t code = utf16_code_unit(text, offset, high_byte);
        uint32_t next = offset + 2 < text->size ? utf16_code_unit(text, offset + 2, high_byte) : 0;
        bool is_surrogate_pair = code >> 10 == 0xd800 >> 10 && next >> 10 == 0xdc00 >> 10;
        if (is_surrogate_pair) {
            code = 0x10000 + ((code & 0x3ff) << 10 | (next & 0x3ff));
            offset += 2;
        }
        utf8.size += sward_utf8_write(utf8.bytes + utf8.size, code);
    }
    sward_release(memory, text->bytes);
    *text = utf8;
    return SWARD_OK;
}

sward_status sward_text_to_utf8(Text *text, Memory *memory, const char *name, sward_error *error) {
    size_t encoding = detect_encoding(text);
    sward_status status =
        encoding ? decode_utf16(text, memory, encoding - 1, name, error) : SWARD_OK;
    if (status != SWARD_OK) {
        sward_release(memory, text->bytes);
        *text = (Text){0};
        return status;
    }
    if (text->size >= 3 && memcmp(text->bytes, "\xef\xbb\xbf", 3) == 0) {
        text->size -= 3;
        memmove(text->bytes, text->bytes + 3, text->size);
    }
    text->bytes[text->size] = '\0';
    return SWARD_OK;
}

sward_status sward_file_copy(Text *text, Memory *memory, const void *bytes, size_t size,
                             const char *name, SizeLimit limit, sward_error *error) {
    TRY(check_size(name, (Text){(char *)bytes, size}, size, limit, error));
    *text = (Text){sward_allocate(memory, size + 1, 1), size};
    if (!text->bytes)
        return NO_MEMORY(error);
    if (size > 0)
        memcpy(text->bytes, bytes, size);
    return SWARD_OK;
}

sward_status sward_text_decode(Text *text, Memory *memory, const void *bytes, size_t size,
                               const char *name, SizeLimit limit, sward_error *error) {
    TRY(sward_file_copy(text, memory, bytes, size, name, limit, error));
    return sward_text_to_utf8(text, memory, name, error);
}

typedef ARRAY(char) Bytes;

/* Makes room for a little more than `size` bytes in all, and fills it as far as the file goes. */
static sward_status read_more(Bytes *bytes, Memory *memory, FILE *file, const char *name,
                              size_t size, sward_error *error) {
    if (!RESERVE(memory, bytes, size + MIN_READ_SIZE))
        return NO_MEMORY(error);
    /* One byte stays spare, for the NUL that ends a text. */
    bytes->count += fread(bytes->items + bytes->count, 1, bytes->capacity - bytes->count - 1, file);
    return ferror(file) ? reject_unreadable(name, errno, error) : SWARD_OK;
}

static sward_status read_all(Bytes *bytes, Memory *memory, FILE *file, const char *name,
                             SizeLimit limit, sward_error *error) {
    uint64_t expected = 0;
    if (!sward_file_size(file, &expected) && limit.bytes > STREAM_LIMIT) {
        limit.bytes = STREAM_LIMIT;
        limit.remedy = "save it as a regular file";
    }
    /* The first read is short, so that a file that is too large is refused at once. */
    TRY(read_more(bytes, memory, file, name, 0, error));
    TRY(check_size(name, (Text){bytes->items, bytes->count}, expected, limit, error));
    while (!feof(file) && bytes->count <= limit.bytes)
        TRY(read_more(bytes, memory, file, name, max_size((size_t)expected, bytes->count), error));
    return check_size(name, (Text){bytes->items, bytes->count}, bytes->count, limit, error);
}

sward_status sward_file_read(Text *text, Memory *memory, const sward_storage *storage,
                             const char *path, const char *name, SizeLimit limit,
                             sward_error *error) {
    if (storage)
        return sward_storage_read(text, memory, storage, path, name, limit, error);
    FILE *file = strcmp(path, "-") == 0 ? stdin : sward_file_open(path, "rb");
    if (!file)
        return reject_unreadable(name, errno, error);
    Bytes bytes = {0};
    sward_status status = read_all(&bytes, memory, file, name, limit, error);
    if (file != stdin)
        fclose(file);
    if (status != SWARD_OK) {
        sward_release(memory, bytes.items);
        return status;
    }
    *text = (Text){bytes.items, bytes.count};
    return SWARD_OK;
}

sward_status sward_text_read(Text *text, Memory *memory, const sward_storage *storage,
                             const char *path, const char *name, SizeLimit limit,
                             sward_error *error) {
    TRY(sward_file_read(text, memory, storage, path, name, limit, error));
    return sward_text_to_utf8(text, memory, name, error);
}

Location sward_text_locate(const Text *text, const char *name, const char *place) {
    unsigned long line = 1, column = 1;
    for (const char *at = text->bytes; at < place; at++) {
        if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
            line++;
            column = 1;
        } else if ((*at & 0xc0) != 0x80) { /* not a continuation byte */
            column++;
        }
    }
    Location location;
    snprintf(location.text, sizeof location.text, "%.400s:%lu:%lu", sward_path_tail(name), line,
             column);
    return location;
}
