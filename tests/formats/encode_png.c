/* encode_png WIDTH HEIGHT CHANNELS: turns the pixels on standard input into a PNG file. */
#include "formats/png_write.h"

#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments) {
    static uint8_t pixels[1 << 20];
    if (count != 4)
        return 2;
    PngImage image = {pixels, strtoul(arguments[1], NULL, 10), strtoul(arguments[2], NULL, 10),
                      strtoul(arguments[3], NULL, 10)};
    Memory memory = sward_memory(NULL);
    ByteArray png = {0};
    bool ok =
        fread(pixels, 1, sizeof pixels, stdin) == image.width * image.height * image.channels &&
        sward_png_encode(&memory, image, &png) &&
        fwrite(png.items, 1, png.count, stdout) == png.count;
    sward_release(&memory, png.items);
    return !ok;
}
