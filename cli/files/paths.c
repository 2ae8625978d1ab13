#include "files/paths.h"

#include "platform/filesystem.h"
#include "util/string_utils.h"

#include <stdlib.h>
#include <string.h>

bool is_stdout(const char *path) {
    return path && strcmp(path, "-") == 0;
}

int dirname_length(const char *file) {
    size_t length = strlen(file);
    while (length > 0 && !strchr(PATH_SEPARATORS, file[length - 1]))
        length--;
    return (int)length;
}

bool basename_matches(const char *path, const char *prefix, const char *suffix) {
    return strncmp(strrchr(path, '/') + 1, prefix, strlen(prefix)) == 0 && ends_with(path, suffix);
}

char *relative_path(const char *base_file, const char *path) {
    if (!path)
        return NULL;
    char *base_dir = xasprintf("%.*s.", dirname_length(base_file), base_file),
         *absolute_dir = absolute_path(base_dir);
    char *from = xasprintf("%s%s", absolute_dir, ends_with(absolute_dir, "/") ? "" : "/"),
         *to = absolute_path(path);
    size_t common_length = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        common_length = from[i] == '/' ? i + 1 : common_length;
    char *relative = xasprintf("%s", to + common_length);
    for (const char *rest = from + common_length; common_length > 0 && *rest; rest++)
        if (*rest == '/')
            replace_string(&relative, xasprintf("../%s", relative));
    free(base_dir);
    free(absolute_dir);
    free(from);
    free(to);
    return relative;
}

char *resolve_path(const char *base_file, const char *path) {
    if (!path)
        return NULL;
    bool is_absolute = strspn(path, PATH_SEPARATORS) > 0 || (path[0] && path[1] == ':');
    return xasprintf("%.*s%s", is_absolute ? 0 : dirname_length(base_file), base_file, path);
}

char *numbered_path(const char *path, int digits, int64_t number) {
    const char *extension = strrchr(path, '.');
    if (digits == 0)
        return xasprintf("%s", path);
    return xasprintf("%.*s_%0*lld%s", (int)(extension - path), path, digits, (long long)number,
                     extension);
}

char *trace_path_for(const char *scene) {
    size_t length = strlen(scene) - (ends_with(scene, ".json") ? strlen(".json") : 0);
    return xasprintf("%.*s.trace", (int)length, scene);
}
