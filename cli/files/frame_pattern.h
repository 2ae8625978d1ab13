/* File names with a place for a number, as ffmpeg reads them: frame_%04d.png. */
#ifndef SWARD_CLI_FILES_FRAME_PATTERN_H
#define SWARD_CLI_FILES_FRAME_PATTERN_H

#include "util/exit_status.h"

#include <stdbool.h>
#include <stdint.h>

/* Returns whether a path holds a number such as %d or %04d. Any other path is an ordinary name,
 * whatever percent signs it has. */
bool is_frame_pattern(const char *path);

/* Fails if a path is a pattern that ffmpeg could not read. */
ExitStatus check_frame_pattern(const char *path);

/* Returns the path that a valid pattern gives a number. The caller frees it. */
char *expand_frame_pattern(const char *pattern, int64_t number);

#endif
