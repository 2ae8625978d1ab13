/* Properties of the standard streams. */
#ifndef SWARD_CLI_PLATFORM_STREAMS_H
#define SWARD_CLI_PLATFORM_STREAMS_H

#include <stdbool.h>

/* Stops Windows from translating line endings on the standard streams, and has its console show
 * UTF-8. */
void prepare_streams(void);

bool is_stderr_terminal(void);

#endif
