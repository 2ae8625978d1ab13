#include "files/png_decoder.h"

#ifdef SWARD_WITHOUT_PNG

void decode_png(void *context, const void *bytes, size_t size, sward_reply *reply) {
    (void)context, (void)bytes, (void)size;
    sward_reply_error(reply, "this sward was built without libpng; install it and build again, or "
                             "use an .asc file");
}

#else

#include "util/memory.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIGNATURE_SIZE 8

typedef struct PngDecoder {
    const png_byte *bytes;
    size_t size, offset;
    sward_reply *reply;
    png_byte *samples;
    png_byte palette[PNG_MAX_PALETTE_LENGTH][4];
} PngDecoder;

static void read_bytes(png_structp png, png_bytep out, size_t count) {
    PngDecoder *decoder = png_get_io_ptr(png);
    if (count > decoder->size - decoder->offset)
        png_error(png, "the file ends early");
    memcpy(out, decoder->bytes + decoder->offset, count);
    decoder->offset += count;
}

static void report_error(png_structp png, png_const_charp message) {
    PngDecoder *decoder = png_get_error_ptr(png);
    char cause[256];
    snprintf(cause, sizeof cause, "%s, at byte %lu; export it again", message,
             (unsigned long)decoder->offset);
    sward_reply_error(decoder->reply, cause);
    png_longjmp(png, 1);
}

/* libpng warns of such things as colour profiles, which data does not use. */
static void ignore_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

/* Joins the palette's colours and their alphas. Returns the number of colours. */
static size_t read_palette(png_structp png, png_infop info, PngDecoder *decoder) {
    png_colorp colours = NULL;
    png_bytep alphas = NULL;
    int colour_count = 0, alpha_count = 0;
    png_get_PLTE(png, info, &colours, &colour_count);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    for (int i = 0; i < colour_count; i++) {
        png_byte *rgba = decoder->palette[i];
        rgba[0] = colours[i].red;
        rgba[1] = colours[i].green;
        rgba[2] = colours[i].blue;
        rgba[3] = i < alpha_count ? alphas[i] : UINT8_MAX;
    }
    return (size_t)colour_count;
}

/* libpng's simplified API would apply gamma, so this uses the full one. */
static void read_image(png_structp png, png_infop info, PngDecoder *decoder) {
    png_set_read_fn(png, decoder, read_bytes);
    /* Skip all metadata, for which libpng would allocate whatever size a damaged file claims. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    sward_image image = sward_image_defaults();
    image.columns = (int32_t)png_get_image_width(png, info);
    image.rows = (int32_t)png_get_image_height(png, info);
    image.channels = png_get_channels(png, info);
    image.bits = png_get_bit_depth(png, info);
    if ((int64_t)image.columns * image.rows > (int64_t)SWARD_MAX_RASTER_CELLS) {
        char cause[128];
        snprintf(cause, sizeof cause, "%ld x %ld pixels are more than 4097 x 4097; scale it down",
                 (long)image.columns, (long)image.rows);
        sward_reply_error(decoder->reply, cause);
        return;
    }
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE) {
        image.palette = decoder->palette[0];
        image.palette_count = read_palette(png, info, decoder);
    }

    png_set_packing(png); /* a byte for each sample of 1, 2 or 4 bits */
    png_set_swap(png);    /* PNG is big-endian, and sward's platforms are little-endian */
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    size_t row_size = png_get_rowbytes(png, info), rows = (size_t)image.rows;
    image.samples = decoder->samples = xcalloc(rows, row_size);
    for (int pass = 0; pass < passes; pass++)
        for (size_t row = 0; row < rows; row++)
            png_read_row(png, decoder->samples + row * row_size, NULL);
    sward_reply_image(decoder->reply, &image);
}

/* libpng leaves by longjmp on an error, so all that must be freed belongs to the caller. */
static void try_read_image(png_structp png, png_infop info, PngDecoder *decoder) {
    if (setjmp(png_jmpbuf(png)) == 0)
        read_image(png, info, decoder);
}

void decode_png(void *context, const void *bytes, size_t size, sward_reply *reply) {
    (void)context;
    if (size < SIGNATURE_SIZE || png_sig_cmp(bytes, 0, SIGNATURE_SIZE) != 0) {
        sward_reply_error(reply, "it is neither a PNG nor an ESRI ASCII grid; export it as one");
        return;
    }
    PngDecoder decoder = {bytes, size, .reply = reply};
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &decoder, report_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    if (info)
        try_read_image(png, info, &decoder);
    else
        sward_reply_error(reply, "libpng could not start");
    png_destroy_read_struct(&png, &info, NULL);
    free(decoder.samples);
}

#endif
