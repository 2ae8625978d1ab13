#include "platform/process.h"

#include "platform/os.h"
#include "util/string_list.h"
#include "util/string_utils.h"

#if defined(_WIN32)
#include <process.h>
#include <string.h>
#elif defined(IS_POSIX)
#include <spawn.h>
#include <sys/wait.h>
extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it
#endif

#ifdef _WIN32
/* Windows joins the arguments into one command line, which the program splits again. Backslashes
 * are escapes there only if they lead up to a quote. */
static char *quote_argument(const char *argument) {
    char *text = xasprintf("\"");
    for (const char *c = argument; *c; c++) {
        char after_backslashes = c[strspn(c, "\\")];
        bool needs_escape = after_backslashes == '"' || after_backslashes == '\0';
        append_format(&text, needs_escape ? "\\%c" : "%c", *c);
    }
    append_format(&text, "\"");
    return text;
}
#endif

int spawn_and_wait(char *const *arguments) {
#if defined(_WIN32)
    StringList quoted = {0};
    for (char *const *argument = arguments; *argument; argument++)
        string_list_push(&quoted, quote_argument(*argument));
    string_list_push(&quoted, NULL);
    int status = (int)_spawnvp(_P_WAIT, arguments[0], (const char *const *)quoted.items);
    string_list_free(&quoted);
    return status;
#elif defined(IS_POSIX)
    pid_t child;
    int status;
    if (posix_spawnp(&child, arguments[0], NULL, NULL, arguments, environ) != 0 ||
        waitpid(child, &status, 0) < 0)
        return -1;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
#else
    (void)arguments;
    return -1;
#endif
}
