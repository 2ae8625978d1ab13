#include "formats/png_write.h"

#include "formats/crc32.h"

#include <stdlib.h>
#include <string.h>

/* A filter predicts each byte from its neighbours, and only the difference is stored. */
typedef enum PngFilter {
    PNG_NONE,
    PNG_SUB,
    PNG_UP,
    PNG_AVERAGE,
    PNG_PAETH
} PngFilter;

static int paeth_predictor(int left, int up, int corner) {
    int to_left = abs(up - corner), to_up = abs(left - corner),
        to_corner = abs(left + up - 2 * corner);
    return to_left <= to_up && to_left <= to_corner ? left : to_up <= to_corner ? up : corner;
}

/* Writes the filter's number and the row's differences, and returns the sum of their sizes. */
static size_t filter_png_row(PngImage image, size_t y, PngFilter filter, uint8_t *out) {
    size_t stride = image.width * image.channels, cost = 0;
    const uint8_t *row = image.pixels + y * stride, *above = y > 0 ? row - stride : NULL;
    *out++ = (uint8_t)filter;
    for (size_t i = 0; i < stride; i++) {
        bool has_left = i >= image.channels;
        int left = has_left ? row[i - image.channels] : 0, up = above ? above[i] : 0,
            corner = has_left && above ? above[i - image.channels] : 0;
        out[i] = (uint8_t)(row[i] - (filter == PNG_SUB       ? left
                                     : filter == PNG_UP      ? up
                                     : filter == PNG_AVERAGE ? (left + up) / 2
                                     : filter == PNG_PAETH   ? paeth_predictor(left, up, corner)
                                                             : 0));
        cost += out[i] < 128 ? out[i] : 256u - out[i];
    }
    return cost;
}

/* Appends the compressed rows, each with the filter that leaves the least of it. */
static bool append_png_rows(Memory *memory, PngImage image, ByteArray *out) {
    size_t stride = 1 + image.width * image.channels;
    uint8_t *rows = sward_allocate(memory, image.height, stride);
    for (size_t y = 0; rows && y < image.height; y++) {
        PngFilter best = PNG_NONE;
        size_t least = SIZE_MAX;
        for (PngFilter filter = PNG_NONE; filter <= PNG_PAETH; filter++) {
            size_t cost = filter_png_row(image, y, filter, rows + y * stride);
            best = cost < least ? filter : best;
            least = min_size(least, cost);
        }
        filter_png_row(image, y, best, rows + y * stride);
    }
    bool ok = rows && sward_deflate(memory, rows, image.height * stride, out);
    sward_release(memory, rows);
    return ok;
}

static void store_big_endian(uint8_t *bytes, size_t value) {
    for (size_t i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(value >> (24 - 8 * i));
}

typedef struct PngWriter {
    Memory *memory;
    ByteArray *out;
    size_t chunk; /* where the current chunk starts */
    Crc32Tables crc;
} PngWriter;

static bool append_png_bytes(PngWriter *png, const void *bytes, size_t size) {
    if (!RESERVE(png->memory, png->out, png->out->count + size))
        return false;
    memcpy(png->out->items + png->out->count, bytes, size);
    png->out->count += size;
    return true;
}

/* A chunk is the length of its data, its type, the data, and a checksum of the last two. */
static bool begin_png_chunk(PngWriter *png, const char *type) {
    png->chunk = png->out->count;
    return append_png_bytes(png, "\0\0\0", 4) && append_png_bytes(png, type, 4);
}

static bool end_png_chunk(PngWriter *png) {
    uint8_t *chunk = png->out->items + png->chunk, checksum[4];
    size_t length = png->out->count - png->chunk - 8;
    store_big_endian(chunk, length);
    store_big_endian(checksum, sward_crc32_update(&png->crc, 0, chunk + 4, 4 + length));
    return append_png_bytes(png, checksum, sizeof checksum);
}

bool sward_png_encode(Memory *memory, PngImage image, ByteArray *out) {
    static const uint8_t color_types[] = {[1] = 0, [2] = 4, [3] = 2, [4] = 6};
    uint8_t header[13] = {[8] = 8 /* bits in a channel */, [9] = color_types[image.channels]};
    store_big_endian(header, image.width);
    store_big_endian(header + 4, image.height);

    PngWriter png = {memory, .out = out};
    sward_crc32_init_tables(&png.crc);
    return append_png_bytes(&png, "\x89PNG\r\n\x1a\n", 8) && begin_png_chunk(&png, "IHDR") &&
           append_png_bytes(&png, header, sizeof header) && end_png_chunk(&png) &&
           begin_png_chunk(&png, "IDAT") && append_png_rows(memory, image, out) &&
           end_png_chunk(&png) && begin_png_chunk(&png, "IEND") && end_png_chunk(&png);
}
