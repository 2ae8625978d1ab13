/* --set: changes the tree before it is read, so an override is checked like any other text. */
#include "base/number.h"
#include "base/text.h"
#include "scene/json.h"

#include <stdio.h>
#include <string.h>

typedef struct Override {
    Json *json;
    const char *assignment;
    const char *rest; /* of the path, which ends at `end` */
    const char *end;
    int mark; /* the value's, which what is made on the way shares */
    sward_error *error;
} Override;

#define REFUSE_OVERRIDE(override, format, ...)                                                \
    FAIL((override)->error, SWARD_BAD_INPUT, "--set %.200s: " format, (override)->assignment, \
         __VA_ARGS__)

static bool is_separator(char c) {
    return c == '.' || c == '[' || c == ']';
}

static size_t step_length(const Override *override, const char *step) {
    size_t length = 0;
    while (step + length < override->end && !is_separator(step[length]))
        length++;
    return length;
}

static const char *after_step(const Override *override, size_t length) {
    const char *next = override->rest + length;
    while (next < override->end && is_separator(*next))
        next++;
    return next;
}

static const char *name_of(const cJSON *parent, const cJSON *child) {
    return cJSON_IsObject(parent) ? child->string
                                  : cJSON_GetStringValue(json_member(child, "name"));
}

/* A name may hold dots, so the longest that the path starts with wins. */
static cJSON *child_by_name(const Override *override, const cJSON *parent, size_t *length) {
    cJSON *best = NULL;
    size_t left = (size_t)(override->end - override->rest);
    for (cJSON *child = parent->child; child; child = child->next) {
        const char *name = name_of(parent, child);
        size_t size = name ? strlen(name) : 0;
        if (size > 0 && size <= left && memcmp(name, override->rest, size) == 0 &&
            (size == left || is_separator(override->rest[size])) && (!best || size > *length)) {
            best = child;
            *length = size;
        }
    }
    return best;
}

/* NULL in `child` means that it is to be made. */
static sward_status find_child(const Override *override, const cJSON *parent, cJSON **child,
                               size_t *length) {
    *length = step_length(override, override->rest);
    *child = NULL;
    if (*length == 0)
        return REFUSE_OVERRIDE(override, "%s", "the path is empty; write it as in wind.speed=12");
    if (!cJSON_IsObject(parent) && !cJSON_IsArray(parent))
        return REFUSE_OVERRIDE(override, "\"%.*s\" has no parts; set it whole",
                               (int)(override->rest - override->assignment - 1),
                               override->assignment);

    uint64_t index;
    if (cJSON_IsArray(parent) && sward_parse_unsigned(override->rest, *length, &index)) {
        size_t count = sward_json_length(parent);
        if (index > count)
            return REFUSE_OVERRIDE(override,
                                   "there is no entry %.*s; the list has %lu, counted from 0",
                                   (int)*length, override->rest, (unsigned long)count);
        *child = cJSON_GetArrayItem(parent, (int)index);
        return SWARD_OK;
    }
    *child = child_by_name(override, parent, length);
    if (!*child && cJSON_IsArray(parent))
        return REFUSE_OVERRIDE(override, "no entry is named \"%.*s\"; use its name or its index",
                               (int)*length, override->rest);
    return SWARD_OK;
}

/* Takes over `item`, even on failure. */
static sward_status put(const Override *override, cJSON *parent, cJSON *old, cJSON *item,
                        size_t length) {
    if (item && cJSON_IsObject(parent) && (item->string = cJSON_malloc(length + 1))) {
        memcpy(item->string, override->rest, length);
        item->string[length] = '\0';
    }
    if (!item || (cJSON_IsObject(parent) && !item->string)) {
        cJSON_Delete(item);
        return NO_MEMORY(override->error);
    }
    if (old)
        cJSON_ReplaceItemViaPointer(parent, old, item);
    else
        cJSON_AddItemToArray(parent, item);
    return SWARD_OK;
}

static sward_status assign(Override *override, cJSON **value) {
    cJSON *parent = override->json->root, *child;
    for (int depth = 0; depth < MAX_NESTING; depth++, parent = child) {
        size_t length;
        TRY(find_child(override, parent, &child, &length));
        const char *next = after_step(override, length);
        if (next == override->end) {
            cJSON *item = *value;
            *value = NULL;
            return put(override, parent, child, item, length);
        }
        if (!child) {
            uint64_t index;
            bool is_list = sward_parse_unsigned(next, step_length(override, next), &index);
            child = is_list ? cJSON_CreateArray() : cJSON_CreateObject();
            if (child)
                child->valueint = override->mark;
            TRY(put(override, parent, NULL, child, length));
        }
        override->rest = next;
    }
    return REFUSE_OVERRIDE(override, "is nested deeper than the limit of %d", MAX_NESTING);
}

/* A shell eats quotes, so a bare word is taken as text. */
static bool is_bare_word(const char *value) {
    static const char *const words[] = {"true", "false", "null", NULL};
    return (is_letter(value[0]) || (value[0] & 0x80)) && !strpbrk(value, "\"\\") &&
           sward_keyword_index(words, value) < 0;
}

sward_status sward_json_override(Json *json, const char *assignment, sward_error *error) {
    Override override = {json, assignment, assignment, strchr(assignment, '='), .error = error};
    if (!override.end)
        return REFUSE_OVERRIDE(&override, "%s", "has no value; write it as in wind.speed=12");

    const char *value = override.end + 1, *quote = is_bare_word(value) ? "\"" : "";
    size_t room = strlen(value) + sizeof "\"\"";
    Source source = {assignment, {sward_allocate(json->memory, room, 1), 0}, true};
    if (!source.text.bytes)
        return NO_MEMORY(error);
    source.text.size = (size_t)snprintf(source.text.bytes, room, "%s%s%s", quote, value, quote);

    cJSON *tree;
    TRY(sward_json_parse(json, source, &tree, error));
    override.mark = tree->valueint;
    sward_status status = assign(&override, &tree);
    cJSON_Delete(tree);
    return status;
}
