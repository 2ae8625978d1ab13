/* `sward plant` generates the mesh of a single plant. */
#include "commands/command.h"
#include "console/messages.h"
#include "console/report.h"
#include "files/directories.h"
#include "files/paths.h"
#include "options/export_options.h"
#include "platform/filesystem.h"
#include "platform/signals.h"
#include "util/string_utils.h"

#include <stdlib.h>
#include <string.h>

static void print_parameters(const sward_mesh_desc *desc) {
    sward_parameter parameter;
    for (size_t i = 0; sward_mesh_parameter(desc, i, &parameter); i++)
        print_stdout("%-25s %-17s %s (%s)", parameter.key, parameter.value, parameter.help,
                     parameter.range);
}

static ExitStatus report_parameters(const sward_mesh_desc *desc) {
    Report report;
    TRY(report_open(&report, true));
    sward_parameter parameter;
    for (size_t i = 0; sward_mesh_parameter(desc, i, &parameter); i++) {
        report_begin_object(&report, parameter.key);
        report_string(&report, "value", parameter.value);
        report_string(&report, "range", parameter.range);
        report_string(&report, "help", parameter.help);
        report_end(&report);
    }
    return report_close(&report);
}

static ExitStatus report_mesh(const char *path, const sward_mesh *mesh, const Options *options) {
    if (!has_option(options, OPTION_JSON)) {
        if (!has_option(options, OPTION_QUIET))
            print_stdout("%s: %zu vertices, %zu triangles, %.3g m tall", path, mesh->vertex_count,
                         mesh->index_count / 3, mesh->height);
        return EXIT_OK;
    }
    Report report;
    TRY(report_open(&report, true));
    report_string(&report, "file", path);
    report_number(&report, "vertices", (double)mesh->vertex_count);
    report_number(&report, "triangles", (double)mesh->index_count / 3);
    report_number(&report, "height", mesh->height);
    return report_close(&report);
}

/* Generates one mesh and writes it as an object named after the file, without its extension. */
static ExitStatus write_mesh(const sward_mesh_desc *desc, const sward_detail_desc *detail,
                             const sward_export_desc *export_desc, const Options *options) {
    if (is_interrupted())
        return FAIL(EXIT_INTERRUPTED, "interrupted before %s", export_desc->path);
    sward_mesh *mesh;
    sward_error error;
    TRY(check_status(sward_mesh_create(desc, detail, &mesh, &error), &error));
    const char *name = export_desc->path + dirname_length(export_desc->path);
    char *object = xasprintf("%.*s", (int)(strlen(name) - strlen(".obj")), name);
    ExitStatus outcome = make_parent_directories(export_desc->path);
    if (outcome == EXIT_OK)
        outcome = check_status(sward_mesh_write(mesh, object, export_desc, &error), &error);
    if (outcome == EXIT_OK)
        outcome = report_mesh(export_desc->path, mesh, options);
    free(object);
    sward_mesh_destroy(mesh);
    return outcome;
}

static char *level_path(const char *path, int32_t level) {
    const char *extension = strrchr(path, '.');
    return xasprintf("%.*s_LOD%d%s", (int)(extension - path), path, (int)level, extension);
}

/* Writes each level of the plant's chain to a file of its own, and then any billboard. */
static ExitStatus write_chain(const sward_mesh_desc *desc, const sward_detail_desc *finest,
                              const sward_export_desc *export_desc, const Options *options) {
    sward_lod_chain chain = sward_lod_chain_defaults();
    sward_error error;
    TRY(check_status(sward_mesh_lod_chain(desc, finest, &chain, &error), &error));
    ExitStatus outcome = EXIT_OK;
    int32_t levels = chain.count + chain.has_billboard;
    for (int32_t level = 0; level < levels && outcome == EXIT_OK; level++) {
        sward_detail_desc detail = *finest;
        detail.billboard = level == chain.count;
        detail.triangles = detail.billboard ? 0 : chain.triangles[level];
        char *path = level_path(export_desc->path, level);
        sward_export_desc file = *export_desc;
        file.path = path;
        outcome = write_mesh(desc, &detail, &file, options);
        free(path);
    }
    char *next = level_path(export_desc->path, levels);
    if (outcome == EXIT_OK && file_exists(next))
        print_warning(next, "it is left from a longer chain; remove it and any after it");
    free(next);
    return outcome;
}

static ExitStatus parse_detail(const Options *options, const sward_export_desc *export_desc,
                               sward_detail_desc *detail) {
    if (has_option(options, OPTION_LOD) && has_option(options, OPTION_TRIANGLES | OPTION_LODS))
        return FAIL(EXIT_BAD_INPUT, "--lod and %s both choose the detail; remove one",
                    has_option(options, OPTION_LODS) ? "--lods" : "--triangles");
    if (has_option(options, OPTION_BILLBOARD) &&
        has_option(options, OPTION_LOD | OPTION_TRIANGLES | OPTION_LODS))
        return FAIL(EXIT_BAD_INPUT,
                    "--billboard has one level of detail; remove --lod, --lods and --triangles");

    *detail = sward_detail_defaults();
    detail->lod = (int32_t)options->lod;
    detail->triangles = (int32_t)options->triangles;
    detail->billboard = has_option(options, OPTION_BILLBOARD);
    detail->double_sided = export_desc->double_sided;
    /* A billboard has a texture of its own, so there a size does not ask for more. */
    detail->textures = has_option(options, OPTION_BILLBOARD | OPTION_LODS)
                           ? has_option(options, OPTION_TEXTURES)
                           : export_desc->textures;
    detail->texture_size = export_desc->texture_size;
    if (has_option(options, OPTION_HEIGHT))
        detail->height = options->height;
    return EXIT_OK;
}

static ExitStatus generate_plants(const Options *options) {
    sward_error error;
    sward_mesh_desc desc = sward_mesh_defaults();
    /* The error message starts with a key that means nothing on the command line, so skip it. */
    if (sward_mesh_preset(&desc, options->operands.items[0], &error) != SWARD_OK)
        return FAIL(EXIT_BAD_INPUT, "%s", error.message + strlen(error.key) + strlen(": "));
    TRY(check_status(sward_mesh_override(&desc, (const char *const *)options->overrides.items,
                                         options->overrides.count, &error),
                     &error));
    if (has_option(options, OPTION_LIST) && has_option(options, OPTION_JSON))
        return report_parameters(&desc);
    if (has_option(options, OPTION_LIST)) {
        print_parameters(&desc);
        return EXIT_OK;
    }

    sward_export_desc export_desc;
    TRY(parse_export_options("plant", options, &export_desc));
    sward_detail_desc detail;
    TRY(parse_detail(options, &export_desc, &detail));
    defer_signals(true);
    ExitStatus outcome = EXIT_OK;
    for (int64_t i = 0; i < options->count && outcome == EXIT_OK; i++, desc.seed++) {
        char *path =
            numbered_path(options->output_file, has_option(options, OPTION_COUNT) ? 3 : 0, i);
        export_desc.path = path;
        outcome = has_option(options, OPTION_LODS)
                      ? write_chain(&desc, &detail, &export_desc, options)
                      : write_mesh(&desc, &detail, &export_desc, options);
        free(path);
    }
    return outcome;
}

const Command plant_command = {
    "plant",
    "TYPE",
    "generate one plant's mesh, as OBJ or GLB",
    "Generates the mesh of one plant. TYPE is flower, vine, bamboo, grass, tree,\n"
    "broadleaf, conifer or a built-in species. --list shows its parameters, and --set\n"
    "changes one, as in petals=8.",
    OPTION_LIST | OPTION_SET | OPTION_SEED | OPTION_COUNT | OPTION_HEIGHT | OPTION_JSON |
        OPTION_TRIANGLES | OPTION_LODS | OPTION_BILLBOARD | MESH_OPTIONS | COMMON_OPTIONS,
    generate_plants,
};
