#include "base/storage_path.h"

#include <string.h>

#define SLASHES "/\\"

/* A root is any leading slashes, or a first segment that ends in a colon, with its slashes. */
static size_t root_length(const char *path) {
    size_t length = strcspn(path, SLASHES);
    if (length > 0 && (path[length - 1] != ':' || !path[length]))
        return 0;
    return length + strspn(path + length, SLASHES);
}

sward_status sward_storage_path(const char *path, StoragePath *normal, sward_error *error) {
    path = path ? path : "";
    if (strlen(path) >= sizeof normal->text)
        return FAIL(error, SWARD_BAD_INPUT, "%s: the path is longer than %d bytes; shorten it",
                    sward_path_tail(path), (int)sizeof normal->text - 1);
    char *text = normal->text;
    size_t root = root_length(path), end = root;
    for (size_t i = 0; i < root; i++)
        text[i] = (char)(path[i] == '\\' ? '/' : path[i]);

    /* Each segment is copied with a slash after it, and the last slash becomes the NUL. */
    size_t depth = 0; /* how many segments a ".." can cancel */
    for (const char *segment = path + root; *segment; segment += strspn(segment, SLASHES)) {
        size_t length = strcspn(segment, SLASHES);
        bool is_parent = length == 2 && memcmp(segment, "..", 2) == 0;
        if (is_parent && depth > 0) {
            depth--;
            do
                end--;
            while (end > root && text[end - 1] != '/');
        } else if (length != 1 || segment[0] != '.') {
            depth += !is_parent;
            memcpy(text + end, segment, length);
            end += length;
            text[end++] = '/';
        }
        segment += length;
    }
    if (depth == 0)
        return FAIL(error, SWARD_BAD_INPUT, "the path \"%s\" names no file; end it in a name",
                    sward_path_tail(path));
    text[end - 1] = '\0';
    return SWARD_OK;
}
