/* A JSON tree whose every node knows where it came from. */
#ifndef SWARD_SCENE_JSON_H
#define SWARD_SCENE_JSON_H

#include "scene/json_scan.h"

#include <cjson/cJSON.h>

typedef struct Json {
    Memory *memory;
    cJSON *root;
    ARRAY(Source) sources;
    Marks marks; /* a node's is at its `valueint`, which is no use for anything else */
} Json;

void sward_json_release(Json *json);

/* Takes over the source's text, even on failure. Its name must outlive the tree. */
sward_status sward_json_parse(Json *json, Source source, cJSON **tree, sward_error *error);

/* Applies one "path=value" to the root. The text must outlive the tree. */
sward_status sward_json_override(Json *json, const char *assignment, sward_error *error);

/* Accepts a NULL object. */
static inline const cJSON *json_member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static inline const cJSON *json_first(const cJSON *container) {
    return container ? container->child : NULL;
}

size_t sward_json_length(const cJSON *container);

typedef enum Pointing {
    AT_KEY,
    AT_VALUE
} Pointing;

/* Sets the error to "file:line:column: path: cause". `below` goes on from the node's path. */
void sward_json_blame(const Json *json, const cJSON *node, Pointing pointing, const char *below,
                      sward_error *error, const char *cause, ...) PRINTF_LIKE(6);

#define REFUSE_VALUE(json, node, error, ...)                           \
    (sward_json_blame(json, node, AT_VALUE, NULL, error, __VA_ARGS__), \
     (sward_status)SWARD_BAD_INPUT)
#define REFUSE_KEY(json, node, error, ...) \
    (sward_json_blame(json, node, AT_KEY, NULL, error, __VA_ARGS__), (sward_status)SWARD_BAD_INPUT)

/* Gives a refusal from the library its place in the file. `node` is what the first part of the
 * error's key stands for. Returns `status`. */
sward_status sward_json_place_error(const Json *json, const cJSON *node, sward_status status,
                                    sward_error *error);

#endif
