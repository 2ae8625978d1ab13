/* Builds the command lines that repeat a run. */
#ifndef SWARD_CLI_VERIFY_COMMAND_LINE_H
#define SWARD_CLI_VERIFY_COMMAND_LINE_H

#include "util/string_list.h"

#include <sward/sward.h>

/* Appends the --set, --resume, --inputs and --branch options of a run. Options that end the run are
 * left out. */
void push_config_args(StringList *args, const sward_trace_desc *config);

/* Returns the shell command "sward NAME PATH ..." for a run. A negative `last_frame` omits
 * --frames. The caller frees the text. */
char *format_command(const char *name, const char *path, const sward_trace_desc *config,
                     int64_t last_frame);

#endif
