/* The file system on Windows. The narrow calls take UTF-8, because sward.manifest asks for it. */
#include "platform/filesystem.h"

#include "util/string_utils.h"

#ifdef _WIN32

#include <direct.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static bool has_attribute(const char *path, DWORD attribute) {
    DWORD attributes = GetFileAttributesA(path);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & attribute;
}

bool file_exists(const char *path) {
    return GetFileAttributesA(path) != INVALID_FILE_ATTRIBUTES;
}

bool is_directory(const char *path) {
    return has_attribute(path, FILE_ATTRIBUTE_DIRECTORY);
}

bool is_symlink(const char *path) {
    return has_attribute(path, FILE_ATTRIBUTE_REPARSE_POINT);
}

/* Returns false unless the path leads to a regular file. */
static bool get_file_info(const char *path, BY_HANDLE_FILE_INFORMATION *info) {
    HANDLE file = CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) // NOLINT(performance-no-int-to-ptr)
        return false;
    bool found = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, info);
    CloseHandle(file);
    return found;
}

bool is_same_file(const char *first, const char *second) {
    BY_HANDLE_FILE_INFORMATION a, b;
    return get_file_info(first, &a) && get_file_info(second, &b) &&
           a.dwVolumeSerialNumber == b.dwVolumeSerialNumber &&
           a.nFileIndexHigh == b.nFileIndexHigh && a.nFileIndexLow == b.nFileIndexLow;
}

double file_size(const char *path) {
    BY_HANDLE_FILE_INFORMATION info;
    return get_file_info(path, &info) ? info.nFileSizeHigh * 0x1p32 + info.nFileSizeLow : 0;
}

double free_disk_space(const char *dir) {
    ULARGE_INTEGER bytes;
    return GetDiskFreeSpaceExA(dir, &bytes, NULL, NULL) ? (double)bytes.QuadPart : 1e30;
}

char *absolute_path(const char *path) {
    char *resolved = _fullpath(NULL, path, 0);
    for (char *slash = resolved; slash && (slash = strchr(slash, '\\'));)
        *slash = '/';
    return resolved ? resolved : xasprintf("%s", path);
}

bool make_directory(const char *path) {
    return _mkdir(path) == 0;
}

char *make_temp_directory(void) {
    char *path = _tempnam(NULL, "sward");
    if (path && !make_directory(path))
        replace_string(&path, NULL);
    return path;
}

bool seek_file(FILE *file, uint64_t offset) {
    return fseeko64(file, (off64_t)offset, SEEK_SET) == 0;
}

/* Nobody else can read a byte that is locked, so this locks one far beyond the end of the file. */
bool try_lock_file(FILE *file) {
    HANDLE handle = (HANDLE)_get_osfhandle(_fileno(file)); // NOLINT(performance-no-int-to-ptr)
    DWORD offset_high = 1 << 30;
    /* Any other error means that the file system has no locks, which counts as success. */
    return LockFile(handle, 0, offset_high, 1, 0) || GetLastError() != ERROR_LOCK_VIOLATION;
}

#endif
