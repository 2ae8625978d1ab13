/* Encodes an image as PNG. The same pixels give the same bytes on every platform. */
#ifndef SWARD_FORMATS_PNG_WRITE_H
#define SWARD_FORMATS_PNG_WRITE_H

#include "formats/deflate.h"

typedef struct PngImage {
    const uint8_t *pixels; /* a byte for each channel, with the top row first */
    size_t width, height;
    size_t channels; /* 1 for grey, 2 for grey and alpha, 3 for RGB or 4 for RGBA */
} PngImage;

/* Appends the file to `out`. Returns false if out of memory. */
bool sward_png_encode(Memory *memory, PngImage image, ByteArray *out);

#endif
