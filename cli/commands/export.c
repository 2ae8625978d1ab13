/* `sward export` writes a scene's geometry as OBJ or GLB. */
#include "commands/command.h"
#include "console/messages.h"
#include "console/progress.h"
#include "files/directories.h"
#include "options/export_options.h"
#include "platform/signals.h"
#include "simulation/frame_files.h"
#include "util/string_utils.h"

#include <inttypes.h>
#include <stdlib.h>

#define LARGE_EXPORT_BYTES 500e6 /* the size at which a warning is printed */

typedef struct ExportJob {
    const Options *options;
    FrameFiles files;
    sward_export_desc desc;
} ExportJob;

/* The progress callback of an export. It returns false to cancel. In a sequence, the progress bar
 * counts frames instead of objects. */
static bool show_progress(void *context, uint64_t done, uint64_t total) {
    const FrameFiles *files = context;
    if (!files->is_sequence)
        progress_update("object", (int64_t)done, (int64_t)total);
    return !is_interrupted();
}

/* Warns about a large export, and fails if it will not fit on the disk. It measures the first
 * frame, before any time is spent on stepping; fire can only make later frames smaller. */
static ExitStatus check_export_size(const ExportJob *job, const Simulation *simulation) {
    const Options *options = job->options;
    sward_export_desc desc = job->desc;
    desc.path = options->output_file;
    sward_export_size size;
    sward_error error;
    TRY(check_status(sward_export_measure(simulation->world, &desc, &size, &error), &error));

    int64_t files =
        job->files.is_sequence ? simulation_output_frame_count(simulation, options->every) : 1;
    char *first = frame_files_path(&job->files, simulation->first_frame);
    double bytes = (double)size.bytes * (double)files, available = free_disk_space_for(first);
    free(first);
    if (bytes < LARGE_EXPORT_BYTES && bytes < available)
        return EXIT_OK;
    bool is_obj = ends_with(options->output_file, ".obj");
    print_stderr("sward: %s: %" PRIu64 " objects with %" PRIu64 " triangles, in %" PRId64
                 " file%s, need about %s; for less, use --area X0,Z0,X1,Z1%s%s%s",
                 options->output_file, size.objects, size.triangles, files, files > 1 ? "s" : "",
                 format_size(bytes).text, files > 1 ? ", a larger --every" : "",
                 (is_obj || desc.posed) && desc.lod < 2 ? ", --lod 2" : "",
                 desc.posed ? ", or a .glb without --posed, which shares meshes"
                 : is_obj   ? ", or a .glb, which shares meshes"
                            : "");
    if (bytes < available)
        return EXIT_OK;
    return FAIL(EXIT_FAULT, "%s: the disk has only %s free", options->output_file,
                format_size(available).text);
}

static ExitStatus write_meshes(sward_world *world, const char *path, void *context) {
    ExportJob *job = context;
    sward_error error;
    job->desc.path = path;
    if (!job->files.is_sequence)
        progress_start(!has_option(job->options, OPTION_QUIET));
    return check_status(sward_export_write(world, &job->desc, &error), &error);
}

static ExitStatus export_frame(Simulation *simulation, void *context) {
    ExportJob *job = context;
    return frame_files_write(&job->files, simulation, write_meshes, job);
}

static ExitStatus export_scene(const Options *options) {
    ExportJob job = {.options = options};
    TRY(parse_export_options("export", options, &job.desc));
    job.desc.posed = has_option(options, OPTION_POSED);

    Simulation simulation;
    ExitStatus outcome = simulation_open(&simulation, options->operands.items[0], options, NULL);
    if (outcome == EXIT_OK)
        outcome = frame_files_start(&job.files, options);
    if (outcome == EXIT_OK)
        outcome = check_export_size(&job, &simulation);
    job.desc.progress = show_progress;
    job.desc.progress_context = &job.files;
    if (outcome == EXIT_OK)
        outcome = simulation_run(&simulation, options, export_frame, &job);
    simulation_close(&simulation);
    return outcome;
}

const Command export_command = {
    "export",
    "SCENE",
    "write the world's meshes, as OBJ or GLB",
    "Writes the world's geometry at --frame N or at the last frame. An OBJ file holds\n"
    "a posed copy of every plant. So does a GLB file with --posed; without it, a GLB\n"
    "holds shared meshes and a node for each plant. With --every N it writes a\n"
    "sequence, named FILE_000060.obj and so on. A pattern such as -o frame_%04d.obj\n"
    "numbers the files 0, 1, 2, ... instead.",
    OPTION_FRAME | OPTION_EVERY | OPTION_AREA | OPTION_POSED | MESH_OPTIONS | RUN_OPTIONS,
    export_scene,
};
