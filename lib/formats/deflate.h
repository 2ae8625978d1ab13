/* A small compressor for filtered image rows, in the zlib format (RFC 1950 and RFC 1951). It codes
 * runs of one byte and no other matches, and then applies one Huffman code to the whole. */
#ifndef SWARD_FORMATS_DEFLATE_H
#define SWARD_FORMATS_DEFLATE_H

#include "base/memory.h"

typedef ARRAY(uint8_t) ByteArray;

/* Appends the compressed bytes to `out`. Returns false if out of memory. */
bool sward_deflate(Memory *memory, const uint8_t *bytes, size_t size, ByteArray *out);

#endif
