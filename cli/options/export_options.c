#include "options/export_options.h"

#include "console/messages.h"
#include "util/string_utils.h"

ExitStatus parse_export_options(const char *command, const Options *options,
                                sward_export_desc *desc) {
    const char *path = options->output_file;
    if (!path || !(ends_with(path, ".obj") || ends_with(path, ".glb")))
        return FAIL(EXIT_BAD_INPUT, "%s needs a file to write: -o FILE.obj or -o FILE.glb",
                    command);
    if (ends_with(path, ".glb") && has_option(options, OPTION_UP | OPTION_SCALE))
        return FAIL(EXIT_BAD_INPUT,
                    "%s applies only to OBJ, since GLB is always Y-up and in metres; remove it",
                    has_option(options, OPTION_UP) ? "--up" : "--scale");

    *desc = sward_export_defaults();
    desc->up = (sward_up_axis)options->up;
    desc->double_sided = has_option(options, OPTION_DOUBLE_SIDED);
    desc->textures = has_option(options, OPTION_TEXTURES | OPTION_TEXTURE_SIZE);
    if (has_option(options, OPTION_TEXTURE_SIZE))
        desc->texture_size = (int32_t)options->texture_size;
    if (has_option(options, OPTION_SCALE))
        desc->scale = options->scale;
    if (has_option(options, OPTION_LOD))
        desc->lod = (int32_t)options->lod;
    if (has_option(options, OPTION_AREA)) {
        const double *area = options->area;
        desc->area = (sward_area){SWARD_AREA_RECT, .rect = {area[0], area[1], area[2], area[3]}};
    }
    return EXIT_OK;
}
