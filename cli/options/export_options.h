/* The options that the plant and export commands share. */
#ifndef SWARD_CLI_OPTIONS_EXPORT_OPTIONS_H
#define SWARD_CLI_OPTIONS_EXPORT_OPTIONS_H

#include "options/options.h"

#include <sward/sward.h>

#define MESH_OPTIONS                                                               \
    (OPTION_OUTPUT | OPTION_LOD | OPTION_DOUBLE_SIDED | OPTION_UP | OPTION_SCALE | \
     OPTION_TEXTURES | OPTION_TEXTURE_SIZE)

/* Validates the mesh options and converts them to an export description, without its path.
 * `command` is the name to use in error messages. */
ExitStatus parse_export_options(const char *command, const Options *options,
                                sward_export_desc *desc);

#endif
