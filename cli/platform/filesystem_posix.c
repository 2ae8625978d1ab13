/* The file system on POSIX systems, and on WASI. */
#include "platform/filesystem.h"

#include "platform/os.h"
#include "util/string_utils.h"

#ifndef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef IS_POSIX
#include <sys/statvfs.h>
#endif

bool file_exists(const char *path) {
    struct stat info;
    return stat(path, &info) == 0;
}

bool is_directory(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

bool is_symlink(const char *path) {
    struct stat info;
    return lstat(path, &info) == 0 && S_ISLNK(info.st_mode);
}

bool is_same_file(const char *first, const char *second) {
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

double file_size(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 ? (double)info.st_size : 0;
}

double free_disk_space(const char *dir) {
#ifdef IS_POSIX
    struct statvfs disk;
    if (statvfs(dir, &disk) == 0 && disk.f_blocks > 0)
        return (double)disk.f_bavail * (double)disk.f_frsize;
#else
    (void)dir;
#endif
    return 1e30;
}

char *absolute_path(const char *path) {
#ifdef IS_POSIX
    char *resolved = realpath(path, NULL);
#else
    char *resolved = NULL;
#endif
    return resolved ? resolved : xasprintf("%s", path);
}

bool make_directory(const char *path) {
    return mkdir(path, 0777) == 0;
}

char *make_temp_directory(void) {
#ifdef IS_POSIX
    const char *parent = getenv("TMPDIR");
    char *path = xasprintf("%s/sward-XXXXXX", parent && parent[0] ? parent : "/tmp");
    bool created = mkdtemp(path) != NULL;
#else
    char *path = NULL;
    bool created = false;
#endif
    if (!created)
        replace_string(&path, NULL);
    return path;
}

bool seek_file(FILE *file, uint64_t offset) {
    return fseeko(file, (off_t)offset, SEEK_SET) == 0;
}

bool try_lock_file(FILE *file) {
#ifdef IS_POSIX
    /* Any other error means that the file system has no locks, which counts as success. */
    struct flock lock = {.l_type = F_WRLCK};
    return fcntl(fileno(file), F_SETLK, &lock) == 0 || (errno != EAGAIN && errno != EACCES);
#else
    (void)file;
    return true;
#endif
}

#endif
