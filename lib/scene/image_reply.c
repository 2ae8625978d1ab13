/* Takes the image that a host's decoder answers with. */
#include "base/number.h"
#include "base/reply.h"
#include "scene/raster.h"

static const FieldTable image_table = {"image", .size = sizeof(sward_image)};

void sward_image_init(sward_image *image, size_t struct_size) {
    sward_desc_init(&image_table, image, struct_size);
}

static bool is_valid_image(const sward_image *image) {
    if (!image || image->struct_size < sizeof *image)
        return false;
    bool fits_palette =
        image->channels == 1 && image->bits <= 8 && image->palette_count <= PALETTE_SIZE;
    return image->samples && image->columns > 0 && image->rows > 0 && image->channels >= 1 &&
           image->channels <= 4 && image->bits >= 1 && image->bits <= 16 &&
           (!image->palette || fits_palette);
}

static sward_status copy_image(const sward_reply *reply, const sward_image *image) {
    if (!is_valid_image(image))
        return FAIL(reply->error, SWARD_BAD_INPUT,
                    "%s: the host's decoder gave an invalid sward_image; check its members",
                    sward_path_tail(reply->name));
    if ((double)image->columns * image->rows > SWARD_MAX_RASTER_CELLS)
        return FAIL(reply->error, SWARD_BAD_INPUT,
                    "%s: has %s x %s pixels, which is more than 4097 x 4097; scale it down",
                    sward_path_tail(reply->name), NUMBER(image->columns), NUMBER(image->rows));
    Raster *raster = reply->result;
    raster->columns = (size_t)image->columns;
    raster->rows = (size_t)image->rows;
    raster->channels = (size_t)image->channels;
    raster->type = image->bits <= 8 ? SAMPLE_U8 : SAMPLE_U16LE;
    raster->largest = (1 << image->bits) - 1;
    raster->has_palette = image->palette != NULL;
    if (image->palette)
        memcpy(raster->palette, image->palette, image->palette_count * sizeof *raster->palette);

    size_t size = raster->columns * raster->rows * raster->channels * sample_size(raster->type);
    raster->samples = sward_allocate(reply->memory, size, 1);
    if (!raster->samples)
        return NO_MEMORY(reply->error);
    memcpy(raster->samples, image->samples, size);
    return SWARD_OK;
}

void sward_reply_image(sward_reply *reply, const sward_image *image) {
    if (reply->is_answered || reply->request != REQUEST_DECODE)
        return;
    reply->is_answered = true;
    reply->status = copy_image(reply, image);
}
