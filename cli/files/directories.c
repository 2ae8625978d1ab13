#include "files/directories.h"

#include "console/messages.h"
#include "files/paths.h"
#include "platform/filesystem.h"
#include "util/string_utils.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

ExitStatus make_directories(const char *path) {
    char *parent = xasprintf("%s", path);
    for (char *slash = parent; (slash = strpbrk(slash + 1, PATH_SEPARATORS));) {
        char separator = *slash;
        *slash = '\0';
        make_directory(parent); /* A real failure here is reported for the full path below. */
        *slash = separator;
    }
    free(parent);
    int error_number = make_directory(path) ? 0 : errno;
    if (is_directory(path))
        return EXIT_OK;
    if (error_number == EEXIST || error_number == ENOTDIR)
        return FAIL(EXIT_BAD_INPUT, "%s: a file is in the way of this folder; choose another",
                    path);
    return FAIL(EXIT_FAULT, "%s: the folder cannot be created: %s", path, strerror(error_number));
}

ExitStatus make_parent_directories(const char *file) {
    if (dirname_length(file) <= 1)
        return EXIT_OK;
    char *dir = xasprintf("%.*s", dirname_length(file) - 1, file);
    ExitStatus outcome = make_directories(dir);
    free(dir);
    return outcome;
}

double disk_usage(const char *dir, const char *prefix, const char *suffix) {
    StringList paths = {0};
    list_directory(dir, &paths);
    double bytes = 0;
    for (size_t i = 0; i < paths.count; i++)
        if (basename_matches(paths.items[i], prefix, suffix))
            bytes += file_size(paths.items[i]);
    string_list_free(&paths);
    return bytes;
}

double free_disk_space_for(const char *file) {
    char *dir = xasprintf("%.*s.", dirname_length(file), file);
    double space = free_disk_space(dir);
    free(dir);
    return space;
}
