/* Reads the input as a terrain's file or a mask's: an ESRI ASCII grid, raw samples of each type, or
 * an image from a host's decoder. */
#include "fuzz.h"

#include <stdio.h>

#define IMAGE_HEADER_SIZE 4

typedef struct Input {
    const uint8_t *bytes;
    size_t size;
} Input;

static void read_input(void *context, const char *path, sward_reply *reply) {
    (void)path;
    const Input *input = context;
    sward_reply_file(reply, input->bytes, input->size);
}

/* The first bytes are the columns, rows, channels and bits. A palette shares the samples' bytes. */
static void decode_input(void *context, const void *bytes, size_t size, sward_reply *reply) {
    (void)context;
    const uint8_t *header = bytes;
    if (size < IMAGE_HEADER_SIZE)
        return;
    size -= IMAGE_HEADER_SIZE;
    sward_image image = {sizeof image,  header[0],      header[1],
                         header[2] % 8, header[3] % 32, header + IMAGE_HEADER_SIZE};
    image.palette = header[2] >= 128 ? image.samples : NULL;
    image.palette_count = size / 4;
    if ((long)image.columns * image.rows * image.channels * (image.bits > 8 ? 2 : 1) <= (long)size)
        sward_reply_image(reply, &image);
}

/* The first byte picks the keys of a terrain, or from 128 on those of a mask. */
static bool fuzz_raster(const uint8_t *data, size_t size) {
    static const char *const sources[] = {
        "\"file\": \"a.asc\"",
        "\"file\": \"a.png\", \"height\": 50",
        "\"file\": \"a\", \"height\": 50",
        "\"file\": \"a\", \"height\": 50, \"format\": \"u16be\", \"rows\": 3",
        "\"file\": \"a\", \"height\": 50, \"format\": \"u8\", \"columns\": 3",
        "\"file\": \"a\", \"format\": \"f32le\""};
    static const char *const rules[] = {"refuse", "nearest", "lowest"};
    static const char *const masks[] = {"", ", \"values\": [0, 1, 97]", ", \"channel\": \"a\"",
                                        ", \"values\": [98], \"channel\": \"g\""};
    static const char *const methods[] = {"grid", "count", "spacing"};
    char text[256];
    Input input = {data + 1, size - 1};
    sward_scene_desc desc = sward_scene_defaults();
    desc.text = text;
    desc.text_size = (size_t)snprintf(
        text, sizeof text, "{\"terrain\": {%s, \"no_data\": \"%s\", \"flip\": %s}}",
        sources[data[0] % 6], rules[data[0] / 6 % 3], data[0] / 18 % 2 ? "true" : "false");
    if (data[0] >= 128)
        desc.text_size = (size_t)snprintf(text, sizeof text,
                                          "{\"plants\": [{\"species\": \"tree\", \"%s\": 9, "
                                          "\"area\": {\"mask\": {\"file\": \"a\"%s}}}]}",
                                          methods[data[0] % 3], masks[data[0] % 4]);
    sward_storage_desc files = sward_storage_defaults();
    files.read = read_input;
    files.context = &input;
    sward_storage *storage;
    require(sward_storage_create(&files, &storage, NULL) == SWARD_OK, "there is no storage");
    desc.storage = storage;
    desc.decode_image = decode_input;
    bool is_accepted = fuzz_scene_desc(desc);
    sward_storage_destroy(storage);
    return is_accepted;
}

FUZZ_INITIALIZE {
    static const uint8_t grid[] =
        "\006ncols 2 nrows 2 xllcorner 0 yllcorner 0 cellsize 9 1 2 3 nan",
                         image[] = "\001\002\002\001\010abcd";
    require(fuzz_raster(grid, sizeof grid - 1), "a valid grid is refused");
    require(fuzz_raster(image, sizeof image - 1), "a valid image is refused");
    static const uint8_t mask[] = "\201\002\002\001\010abcd";
    require(fuzz_raster(mask, sizeof mask - 1), "a valid mask is refused");
    return 0;
}

FUZZ_TARGET {
    if (size >= 1)
        fuzz_raster(data, size);
    return 0;
}
