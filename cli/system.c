#include "system.h"

#include "messages.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#endif
#ifndef __wasi__
#include <signal.h>
#endif
#if !defined(_WIN32) && !defined(__wasi__)
#include <sys/statvfs.h>
#define IS_POSIX
#endif

static atomic_int deferrals, interrupted;

#ifndef __wasi__
static void note_interruption(int number) {
    signal(number, SIG_DFL);
    if (deferrals == 0)
        raise(number);
    interrupted = 1;
}
#endif

void prepare_process(void) {
#ifndef __wasi__
    if (signal(SIGINT, note_interruption) == SIG_IGN)
        signal(SIGINT, SIG_IGN);
    signal(SIGTERM, note_interruption);
#endif
#ifdef IS_POSIX
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
#endif
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
#endif
}

void defer_signals(bool deferred) {
    deferrals += deferred ? 1 : -1;
}

bool is_interrupted(void) {
    return interrupted;
}

bool make_one_folder(const char *path) {
#ifdef _WIN32
    return mkdir(path) == 0;
#else
    return mkdir(path, 0777) == 0;
#endif
}

bool is_link(const char *path) {
#ifdef _WIN32
    DWORD attributes = GetFileAttributesA(path);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
#else
    struct stat about;
    return lstat(path, &about) == 0 && S_ISLNK(about.st_mode);
#endif
}

double free_space(const char *folder) {
#if defined(_WIN32)
    ULARGE_INTEGER bytes;
    if (GetDiskFreeSpaceExA(folder, &bytes, NULL, NULL))
        return (double)bytes.QuadPart;
#elif defined(IS_POSIX)
    struct statvfs disk;
    if (statvfs(folder, &disk) == 0 && disk.f_blocks > 0)
        return (double)disk.f_bavail * (double)disk.f_frsize;
#else
    (void)folder;
#endif
    return 1e30;
}

char *full_path(const char *path) {
#if defined(_WIN32)
    char *full = _fullpath(NULL, path, 0);
    for (char *slash = full; slash && (slash = strchr(slash, '\\'));)
        *slash = '/';
#elif defined(IS_POSIX)
    char *full = realpath(path, NULL);
#else
    char *full = NULL;
#endif
    return full ? full : must_format("%s", path);
}
