/* All that differs between POSIX, Windows and WASI. */
#ifndef SWARD_CLI_SYSTEM_H
#define SWARD_CLI_SYSTEM_H

#include <stdbool.h>

#ifdef _WIN32
#define SLASHES "/\\"
#else
#define SLASHES "/"
#endif

/* Makes the standard streams binary, and a closed pipe or a size limit a failed write. */
void prepare_process(void);

/* While they are deferred, Ctrl-C and a plain kill are only noted, for the work to end where it
 * leaves no half file. A second one means "now". Calls nest, on any threads. */
void defer_signals(bool deferred);
bool is_interrupted(void);

/* False, with errno set, if it fails. */
bool make_one_folder(const char *path);

bool is_link(const char *path);

/* Bytes that can still be written in a folder; as good as endless if the system will not say. */
double free_space(const char *folder);

/* From the root, with forward slashes; as it was, if the system will not say. Free it. */
char *full_path(const char *path);

#endif
