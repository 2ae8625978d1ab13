/* What is the same on every system. The rest is in filesystem_posix.c and filesystem_windows.c. */
#include "platform/filesystem.h"

#include "util/string_utils.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void remove_directory(const char *path) {
    rmdir(path);
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool list_directory(const char *dir, StringList *paths) {
    DIR *stream = opendir(dir);
    if (!stream)
        return false;
    for (const struct dirent *entry; (entry = readdir(stream));)
        if (entry->d_name[0] != '.')
            string_list_push(
                paths, xasprintf("%s%s%s", dir, ends_with(dir, "/") ? "" : "/", entry->d_name));
    closedir(stream);
    if (paths->count > 1)
        qsort(paths->items, paths->count, sizeof *paths->items, compare_strings);
    return true;
}
