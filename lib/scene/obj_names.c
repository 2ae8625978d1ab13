/* Indexes the parts of an OBJ file by name, so that a body finds its own among thousands. */
#include "base/hash.h"
#include "scene/obj_file.h"

#include <string.h>

/* The key of the list that has every part. */
#define WHOLE_FILE 0

static uint64_t name_key(TextSpan name) {
    return hash_bytes(0, name.start, name.length);
}

/* Puts a part at the front of a name's list, unless it is there. Returns false if out of memory. */
static bool link_part(ObjFile *file, Memory *memory, uint64_t key, uint32_t part) {
    if (!sward_map_reserve(&file->first_links, memory))
        return false;
    if (!sward_map_find(&file->first_links, key))
        sward_map_insert(&file->first_links, key, NO_LINK);
    uint32_t *first = sward_map_find(&file->first_links, key);
    if (*first != NO_LINK && file->links.items[*first].part_index == part)
        return true;
    if (!PUSH(memory, &file->links, ((ObjLink){part, *first})))
        return false;
    *first = (uint32_t)file->links.count - 1;
    return true;
}

/* A "g" statement lists several groups, but some exporters write one name that has spaces. */
static bool link_groups(ObjFile *file, Memory *memory, uint32_t part) {
    TextSpan groups = file->parts.items[part].groups;
    bool ok = link_part(file, memory, name_key(groups), part);
    for (const char *word = groups.start; ok && word < groups.start + groups.length;) {
        size_t length = strcspn(word, " \t\r\n");
        ok = link_part(file, memory, name_key((TextSpan){word, length}), part);
        word += length + 1;
    }
    return ok;
}

/* The last part is linked first, which leaves each list in the file's order. */
bool sward_obj_index_names(ObjFile *file, Memory *memory) {
    const char *object_start = NULL;
    uint64_t object_key = 0;
    bool ok = true;
    for (uint32_t part = (uint32_t)file->parts.count; ok && part-- > 0;) {
        TextSpan object = file->parts.items[part].object;
        object_key = object.start == object_start ? object_key : name_key(object);
        object_start = object.start;
        ok = link_part(file, memory, WHOLE_FILE, part) &&
             link_part(file, memory, object_key, part) && link_groups(file, memory, part);
    }
    return ok;
}

uint32_t sward_obj_first_link(const ObjFile *file, const char *name) {
    const uint32_t *first = sward_map_find(
        &file->first_links, name ? name_key((TextSpan){name, strlen(name)}) : WHOLE_FILE);
    return first ? *first : NO_LINK;
}
