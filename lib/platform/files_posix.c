/* Files on POSIX systems, and on WASI. */
#include "platform/files.h"

#ifndef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool sward_file_size(FILE *file, uint64_t *size) {
    struct stat info;
    if (fstat(fileno(file), &info) != 0 || !S_ISREG(info.st_mode))
        return false;
    *size = (uint64_t)info.st_size;
    return true;
}

FILE *sward_file_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

void sward_file_remove(const char *path) {
    remove(path);
}

bool sward_path_exists(const char *path) {
    struct stat info;
    return stat(path, &info) == 0;
}

bool sward_path_is_special(const char *path) {
    struct stat info;
    if (strncmp(path, "/dev/std", strlen("/dev/std")) == 0 ||
        strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0)
        return true;
    return stat(path, &info) == 0 ? !S_ISREG(info.st_mode) : lstat(path, &info) == 0;
}

const char *sward_path_resolve_link(const char *path, char buffer[PATH_BUFFER_SIZE]) {
#ifndef __wasi__
    struct stat info;
    if (lstat(path, &info) == 0 && S_ISLNK(info.st_mode) && realpath(path, buffer))
        return buffer;
#endif
    (void)buffer;
    return path;
}

#ifdef __wasi__

FILE *sward_file_create(const char *path, const char *replaced) {
    (void)replaced;
    return fopen(path, "wbx");
}

#else

/* A failure is not an error, because some file systems have no owners or modes. */
static void copy_permissions(int descriptor, const struct stat *from) {
    /* Only root may give a file away, but anyone may give it to one of their groups. */
    bool has_group = fchown(descriptor, from->st_uid, from->st_gid) == 0 ||
                     fchown(descriptor, (uid_t)-1, from->st_gid) == 0;
    mode_t mode = from->st_mode & 0777;
    /* A different group gets no more than everyone had. */
    fchmod(descriptor, has_group ? mode : mode & (0707 | (mode & 0007) << 3));
}

FILE *sward_file_create(const char *path, const char *replaced) {
    struct stat old;
    if (stat(replaced, &old) != 0)
        return fopen(path, "wbx");

    /* It starts private, so that nobody can open it who could not open the old one. */
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, 0600);
    if (descriptor < 0)
        return NULL;
    copy_permissions(descriptor, &old);
    FILE *file = fdopen(descriptor, "wb");
    if (!file) {
        close(descriptor);
        remove(path);
        errno = ENOMEM;
    }
    return file;
}

#endif

/* A file system that cannot sync says so with EINVAL or ENOTSUP, and nothing more can be done. */
bool sward_file_sync(FILE *file) {
    return fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP;
}

bool sward_file_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

#endif
