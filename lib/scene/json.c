#include "scene/json.h"

#include "base/number.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#ifdef __wasi__ /* which has no threads */
static cJSON *parse_alone(const char *text, size_t size) {
    return cJSON_ParseWithLengthOpts(text, size, NULL, true);
}
#else
#include <pthread.h>

/* Every parse writes a global of cJSON's. This lock is the library's only global state. */
static cJSON *parse_alone(const char *text, size_t size) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    cJSON *tree = cJSON_ParseWithLengthOpts(text, size, NULL, true);
    pthread_mutex_unlock(&lock);
    return tree;
}
#endif

void sward_json_release(Json *json) {
    cJSON_Delete(json->root);
    for (size_t i = 0; i < json->sources.count; i++)
        sward_release(json->memory, json->sources.items[i].text.bytes);
    sward_release(json->memory, json->sources.items);
    sward_release(json->memory, json->marks.items);
}

/* Gives each node its mark and its number. Returns the next mark. */
static size_t attach_marks(const Json *json, cJSON *node, size_t mark) {
    node->valueint = (int)mark;
    if (cJSON_IsNumber(node)) {
        Mark where = json->marks.items[mark];
        const char *text = json->sources.items[where.source].text.bytes + where.value;
        sward_parse_real(text, sward_json_token_length(text), '.', &node->valuedouble);
        node->valuedouble += 0; /* -0 is 0 */
    }
    mark++;
    for (cJSON *child = node->child; child; child = child->next)
        mark = attach_marks(json, child, mark);
    return mark;
}

sward_status sward_json_parse(Json *json, Source source, cJSON **tree, sward_error *error) {
    *tree = NULL;
    if (!PUSH(json->memory, &json->sources, source)) {
        sward_release(json->memory, source.text.bytes);
        return NO_MEMORY(error);
    }
    size_t size = source.text.size + 1, first_mark = json->marks.count;
    char *plain = sward_allocate(json->memory, size, 1);
    if (!plain)
        return NO_MEMORY(error);
    memcpy(plain, source.text.bytes, size);

    sward_status status = sward_json_scan(&source, (uint32_t)json->sources.count - 1, plain,
                                          &json->marks, json->memory, error);
    if (status == SWARD_OK)
        *tree = parse_alone(plain, size);
    sward_release(json->memory, plain);
    TRY(status);
    if (!*tree)
        return NO_MEMORY(error);
    attach_marks(json, *tree, first_mark);
    return SWARD_OK;
}

size_t sward_json_length(const cJSON *container) {
    size_t length = 0;
    for (const cJSON *child = json_first(container); child; child = child->next)
        length++;
    return length;
}

/* Nodes do not know their parents, so the path is searched for. False if it is not under `from`. */
static bool spell_path(const cJSON *from, const cJSON *wanted, Key *path) {
    if (from == wanted)
        return true;
    unsigned long index = 0;
    for (const cJSON *child = from->child; child; child = child->next, index++) {
        if (!spell_path(child, wanted, path))
            continue;
        Key rest = *path;
        const char *dot = rest.text[0] && rest.text[0] != '[' ? "." : "";
        if (cJSON_IsObject(from))
            snprintf(path->text, sizeof path->text, "%.40s%s%.80s", child->string, dot, rest.text);
        else
            snprintf(path->text, sizeof path->text, "[%lu]%s%.80s", index, dot, rest.text);
        return true;
    }
    return false;
}

void sward_json_blame(const Json *json, const cJSON *node, Pointing pointing, const char *below,
                      sward_error *error, const char *cause, ...) {
    if (!error)
        return;
    char said[sizeof error->message];
    va_list arguments;
    va_start(arguments, cause);
    vsnprintf(said, sizeof said, cause, arguments);
    va_end(arguments);

    Key path = {""};
    spell_path(json->root, node, &path);
    path = sward_key(path.text, below);
    Mark mark = json->marks.items[node->valueint];
    Location location = sward_source_locate(&json->sources.items[mark.source],
                                            pointing == AT_KEY ? mark.key : mark.value);
    sward_error_set(error, SWARD_BAD_INPUT, NULL, "%s: %s%s%s", location.text, path.text,
                    path.text[0] ? ": " : "", said);
    sward_text_printable(path.text, error->key, sizeof error->key);
}

static const cJSON *child_called(const cJSON *node, const char *name, size_t length) {
    uint64_t index;
    const cJSON *child = node->child;
    if (cJSON_IsObject(node)) {
        while (child && (strncmp(child->string, name, length) != 0 || child->string[length]))
            child = child->next;
        return child;
    }
    if (!sward_parse_unsigned(name, length, &index))
        return NULL;
    for (; child && index > 0; index--)
        child = child->next;
    return child;
}

sward_status sward_json_place_error(const Json *json, const cJSON *node, sward_status status,
                                    sward_error *error) {
    if (status != SWARD_BAD_INPUT || !error)
        return status;
    if (!node)
        node = json->root;
    const char *rest = error->key + strcspn(error->key, ".");
    while (*rest++) {
        size_t length = strcspn(rest, ".");
        const cJSON *child = child_called(node, rest, length);
        if (!child) {
            sward_json_blame(json, node, AT_VALUE, rest, error, "%s", sward_error_cause(error));
            return status;
        }
        node = child;
        rest += length;
    }
    return REFUSE_VALUE(json, node, error, "%s", sward_error_cause(error));
}
