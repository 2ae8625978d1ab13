/* The files that draw and export write: which frames get one, and what it is called. */
#ifndef SWARD_CLI_SIMULATION_FRAME_FILES_H
#define SWARD_CLI_SIMULATION_FRAME_FILES_H

#include "simulation/simulation.h"

typedef struct FrameFiles {
    const Options *options;
    bool is_pattern;  /* -o is a pattern, whose files are numbered 0, 1, 2, ... */
    bool is_sequence; /* there is a pattern or --every; otherwise only the last frame is written */
    int64_t count;    /* how many have been written */
} FrameFiles;

typedef ExitStatus FrameWriter(sward_world *world, const char *path, void *context);

/* Checks -o and makes the first file's folder, so that a bad path fails before the run. */
ExitStatus frame_files_start(FrameFiles *files, const Options *options);

/* Returns the path of the next file, if it is of `frame`. The caller frees it. */
char *frame_files_path(const FrameFiles *files, int64_t frame);

/* If the current frame gets a file, makes its folder, calls `write` and prints its path. */
ExitStatus frame_files_write(FrameFiles *files, const Simulation *simulation, FrameWriter *write,
                             void *context);

#endif
