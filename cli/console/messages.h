/* Prints results, warnings and errors for the user. */
#ifndef SWARD_CLI_CONSOLE_MESSAGES_H
#define SWARD_CLI_CONSOLE_MESSAGES_H

#include "util/exit_status.h"
#include "util/macros.h"
#include "util/string_list.h"

#include <sward/sward.h>

/* These print one line, adding the newline. They clear the progress bar first, and replace
 * characters that are unsafe for a terminal. */
void print_stdout(const char *format, ...) PRINTF_LIKE(1, 2);
void print_stderr(const char *format, ...) PRINTF_LIKE(1, 2);

/* Prints "PATH: warning: ..." to standard error, or "PATH:LINE:COLUMN: warning: ..." if the
 * warning starts with a place in that file. It is a sward_warning_visitor. */
void print_warning(void *path, const char *warning);

/* Redirects this thread's print_stderr() lines into a list, until it is called again with NULL. */
void capture_stderr(StringList *lines);
bool is_capturing_stderr(void);

/* Prints "sward: " and a formatted message to standard error, and evaluates to `status`. */
#define FAIL(status, ...) (print_stderr("sward: " __VA_ARGS__), (ExitStatus)(status))

/* Converts the result of a library call to an exit status, printing the error if the call
 * failed. */
ExitStatus check_status(sward_status status, const sward_error *error);

#endif
