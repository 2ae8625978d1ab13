#include "simulation/frame_files.h"

#include "console/messages.h"
#include "files/directories.h"
#include "files/frame_pattern.h"
#include "files/paths.h"
#include "platform/filesystem.h"

#include <stdlib.h>

ExitStatus frame_files_start(FrameFiles *files, const Options *options) {
    bool is_pattern = is_frame_pattern(options->output_file);
    *files = (FrameFiles){options, is_pattern, is_pattern || has_option(options, OPTION_EVERY), 0};
    TRY(check_frame_pattern(options->output_file));
    char *first = frame_files_path(files, 0);
    ExitStatus outcome = make_parent_directories(first);
    free(first);
    return outcome;
}

char *frame_files_path(const FrameFiles *files, int64_t frame) {
    const char *name = files->options->output_file;
    return files->is_pattern ? expand_frame_pattern(name, files->count)
                             : numbered_path(name, files->is_sequence ? 6 : 0, frame);
}

static void warn_of_older_frames(const FrameFiles *files) {
    char *next = expand_frame_pattern(files->options->output_file, files->count);
    if (file_exists(next))
        print_stderr("%s: warning: it is left from a longer sequence, and will be read as part of "
                     "this one; remove it",
                     next);
    free(next);
}

ExitStatus frame_files_write(FrameFiles *files, const Simulation *simulation, FrameWriter *write,
                             void *context) {
    const Options *options = files->options;
    bool is_last = simulation_is_finished(simulation);
    if (files->is_sequence ? !simulation_is_output_frame(simulation, options->every) : !is_last)
        return EXIT_OK;

    char *path = frame_files_path(files, sward_world_frame(simulation->world));
    ExitStatus outcome = make_parent_directories(path);
    if (outcome == EXIT_OK)
        outcome = write(simulation->world, path, context);
    if (outcome == EXIT_OK && !has_option(options, OPTION_QUIET))
        print_stdout("%s", path);
    free(path);
    files->count++;
    if (outcome == EXIT_OK && is_last && files->is_pattern)
        warn_of_older_frames(files);
    return outcome;
}
