/* cJSON builds the tree, but accepts too much, knows no positions, and reads numbers by the
 * locale. This pass goes first: it checks the text strictly, notes where each value is, and makes a
 * plain copy of the same length without comments, trailing commas or numbers. */
#ifndef SWARD_SCENE_JSON_SCAN_H
#define SWARD_SCENE_JSON_SCAN_H

#include "base/text_file.h"

#define MAX_VALUES 4000000
#define MAX_NESTING 64

typedef struct Source {
    const char *name;
    Text text;
    bool is_override; /* a place in it is just its name */
} Source;

/* Where a value and its key start. */
typedef struct Mark {
    uint32_t source;
    uint32_t key, value;
} Mark;

typedef ARRAY(Mark) Marks;

/* Appends a mark for each value, parents first. `plain` starts as a copy of the source's text. */
sward_status sward_json_scan(const Source *source, uint32_t source_index, char *plain, Marks *marks,
                             Memory *memory, sward_error *error);

/* The length of the number or bare word at `text`. */
size_t sward_json_token_length(const char *text);

Location sward_source_locate(const Source *source, size_t offset);

#endif
