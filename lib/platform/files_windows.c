/* Files on Windows. Only its wide calls can name every file, so paths are converted to UTF-16. */
#include "platform/files.h"

#ifdef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <sys/stat.h>
#define NOGDI /* It would define Polygon, which the amalgamation has too. */
#include <windows.h>

#ifdef _MSC_VER
#pragma comment(lib, "advapi32") /* for GetFileSecurityW */
#endif

typedef struct WideText {
    wchar_t units[PATH_BUFFER_SIZE];
} WideText;

/* Text that is not UTF-8 is taken to be in the process's code page, as release 1.0 took all paths.
 * Text that is too long becomes empty, which names no file. */
static WideText widen(const char *text) {
    WideText wide;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide.units,
                             PATH_BUFFER_SIZE) &&
        !MultiByteToWideChar(CP_ACP, 0, text, -1, wide.units, PATH_BUFFER_SIZE))
        wide.units[0] = L'\0';
    return wide;
}

static int last_error_as_errno(void) {
    switch (GetLastError()) {
    case ERROR_FILE_EXISTS:
        return EEXIST;
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        return ENOENT;
    case ERROR_DISK_FULL:
        return ENOSPC;
    case ERROR_INVALID_NAME:
        return EINVAL;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    default:
        return EACCES;
    }
}

bool sward_file_size(FILE *file, uint64_t *size) {
    struct _stat64 info;
    if (_fstat64(_fileno(file), &info) != 0 || (info.st_mode & _S_IFMT) != _S_IFREG)
        return false;
    *size = (uint64_t)info.st_size;
    return true;
}

FILE *sward_file_open(const char *path, const char *mode) {
    return _wfopen(widen(path).units, widen(mode).units);
}

void sward_file_remove(const char *path) {
    DeleteFileW(widen(path).units);
}

bool sward_path_exists(const char *path) {
    return GetFileAttributesW(widen(path).units) != INVALID_FILE_ATTRIBUTES;
}

bool sward_path_is_special(const char *path) {
    return _stricmp(path, "nul") == 0 || strncmp(path, "\\\\.\\", 4) == 0;
}

const char *sward_path_resolve_link(const char *path, char buffer[PATH_BUFFER_SIZE]) {
    (void)buffer;
    return path;
}

FILE *sward_file_create(const char *path, const char *replaced) {
    DWORD security[(MAXWORD + 1024) / sizeof(DWORD)], size; /* An ACL's size has 16 bits. */
    SECURITY_ATTRIBUTES attributes = {sizeof attributes, NULL, FALSE};
    if (GetFileSecurityW(widen(replaced).units, DACL_SECURITY_INFORMATION, security,
                         sizeof security, &size))
        attributes.lpSecurityDescriptor = security;
    HANDLE handle = CreateFileW(widen(path).units, GENERIC_WRITE, FILE_SHARE_READ, &attributes,
                                CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
    if (handle == INVALID_HANDLE_VALUE) { // NOLINT(performance-no-int-to-ptr)
        errno = last_error_as_errno();
        return NULL;
    }
    return _fdopen(_open_osfhandle((intptr_t)handle, _O_WRONLY | _O_BINARY), "wb");
}

bool sward_file_sync(FILE *file) {
    return _commit(_fileno(file)) == 0;
}

bool sward_file_rename(const char *from, const char *to) {
    if (MoveFileExW(widen(from).units, widen(to).units, MOVEFILE_REPLACE_EXISTING))
        return true;
    errno = last_error_as_errno();
    return false;
}

#endif
