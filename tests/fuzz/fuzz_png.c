/* Reads the input as a PNG heightmap and as a mask, with the command line's decoder. */
#include "fuzz.h"

#include "files/png_decoder.h"
#include "formats/crc32.h"

#include <stdlib.h>
#include <string.h>

#define SIGNATURE_SIZE 8
#define CHUNK_OVERHEAD 12 /* its length, its type and its CRC */

/* Corrects each chunk's CRC, so that the fuzzer reaches the code behind that check. */
static void fix_chunk_checksums(uint8_t *png, size_t size) {
    static Crc32Tables tables;
    if (!tables.slices[0][1])
        sward_crc32_init_tables(&tables);
    for (size_t offset = SIGNATURE_SIZE; offset + CHUNK_OVERHEAD <= size;) {
        uint32_t length;
        memcpy(&length, png + offset, sizeof length);
        length = __builtin_bswap32(length);
        if (length > size - offset - CHUNK_OVERHEAD)
            return;
        uint32_t crc =
            __builtin_bswap32(sward_crc32_update(&tables, 0, png + offset + 4, length + 4));
        offset += length + CHUNK_OVERHEAD;
        memcpy(png + offset - sizeof crc, &crc, sizeof crc);
    }
}

static bool fuzz_scene_with_png(const char *text) {
    sward_scene_desc desc = sward_scene_defaults();
    desc.text = text;
    desc.text_size = strlen(text);
    desc.decode_image = decode_png;
    return fuzz_scene_desc(desc);
}

static bool fuzz_png(const uint8_t *data, size_t size) {
    uint8_t *png = memcpy(malloc(size), data, size);
    fix_chunk_checksums(png, size);
    write_input_file("input.png", png, size);
    free(png);
    fuzz_scene_with_png("{\"plants\": [{\"species\": \"tree\", \"grid\": 30,"
                        " \"area\": {\"mask\": {\"file\": \"input.png\"}}}]}");
    return fuzz_scene_with_png("{\"terrain\": {\"file\": \"input.png\", \"height\": 50}}");
}

FUZZ_INITIALIZE {
    /* Four black pixels, with no CRCs yet. */
    static const uint8_t valid[] = "\211PNG\r\n\032\n"
                                   "\0\0\0\015IHDR\0\0\0\2\0\0\0\2\010\0\0\0\0...."
                                   "\0\0\0\021IDAT\170\1\1\6\0\371\377\0\0\0\0\0\0\0\6\0\1...."
                                   "\0\0\0\0IEND....";
    require(fuzz_png(valid, sizeof valid - 1), "a valid image is refused");
    return 0;
}

FUZZ_TARGET {
    fuzz_png(data, size);
    return 0;
}
