#include "platform/streams.h"

#include <stdio.h>
#include <unistd.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <windows.h>

/* A console outlives the program, so it gets its own code page back. */
static UINT console_code_page;

static void restore_console(void) {
    SetConsoleOutputCP(console_code_page);
}
#endif

void prepare_streams(void) {
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    console_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);
#endif
}

bool is_stderr_terminal(void) {
    return isatty(STDERR_FILENO);
}
