/* A bar on standard error for long work, on a terminal only. */
#ifndef SWARD_CLI_PROGRESS_H
#define SWARD_CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

double seconds_now(void);

void progress_start(bool wanted);

/* A `last_frame` of INT64_MAX is unknown. */
void progress_show(int64_t frame, int64_t last_frame);
void progress_clear(void);

#endif
