#include "util/string_list.h"

#include "util/memory.h"
#include "util/string_utils.h"

#include <stdlib.h>
#include <string.h>

void string_list_push(StringList *list, char *text) {
    /* No capacity is stored: the array grows whenever the count is 0 or a power of two. */
    bool is_full = (list->count & (list->count - 1)) == 0;
    if (is_full)
        list->items = xrealloc(list->items, (2 * list->count + 1) * sizeof *list->items);
    list->items[list->count++] = text;
}

void string_list_push_copy(StringList *list, const char *text) {
    string_list_push(list, xasprintf("%s", text));
}

void string_list_free(StringList *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (StringList){0};
}

char *string_list_join(const StringList *list, char separator) {
    size_t size = 1;
    for (size_t i = 0; i < list->count; i++)
        size += strlen(list->items[i]) + 1;
    char *text = xcalloc(size, 1), *end = text;
    for (size_t i = 0; i < list->count; i++) {
        if (i > 0)
            *end++ = separator;
        for (const char *c = list->items[i]; *c; c++)
            *end++ = *c;
    }
    return text;
}
