/* A growable array of strings that owns its items. A zeroed StringList is empty. */
#ifndef SWARD_CLI_UTIL_STRING_LIST_H
#define SWARD_CLI_UTIL_STRING_LIST_H

#include <stddef.h>

typedef struct StringList {
    char **items;
    size_t count;
} StringList;

/* Appends a heap string, or NULL, and takes ownership of it. */
void string_list_push(StringList *list, char *text);
void string_list_push_copy(StringList *list, const char *text);
void string_list_free(StringList *list);

/* Returns the items with a separator between each two. The caller frees the result. */
char *string_list_join(const StringList *list, char separator);

#endif
