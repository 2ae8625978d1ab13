#include "scene/files.h"

#include "base/text.h"

static bool is_slash(char c) {
    return c == '/' || c == '\\';
}

/* Records a file that the scene depends on, and returns its path, or NULL if out of memory. */
static const char *add_file(sward_scene *scene, const char *file) {
    bool absolute = is_slash(file[0]) || (is_letter(file[0]) && file[1] == ':');
    const char *folder = absolute ? "" : scene->path ? scene->path : "./";
    size_t length = strlen(folder), size = strlen(file) + 1;
    while (length > 0 && !is_slash(folder[length - 1]))
        length--;
    char *path = sward_arena_allocate(&scene->arena, length + size, 1);
    for (size_t i = 0; path && i < length + size; i++)
        path[i] = (char)(i < length                   ? folder[i]
                         : is_slash(file[i - length]) ? '/'
                                                      : file[i - length]);
    return path && PUSH(&scene->memory, &scene->files, path) ? path : NULL;
}

sward_status sward_scene_read_path(sward_scene *scene, const char *path, const char *name,
                                   FileKind kind, SizeLimit limit, Text *contents,
                                   sward_error *error) {
    TRY(sward_file_read(contents, &scene->memory, scene->storage, path, name, limit, error));
    return kind == FILE_TEXT ? sward_text_to_utf8(contents, &scene->memory, name, error) : SWARD_OK;
}

sward_status sward_scene_read_file(sward_scene *scene, const JsonReader *reader, const cJSON *node,
                                   FileKind kind, SizeLimit limit, SceneFile *file) {
    if (!cJSON_IsString(node))
        return fail_type_mismatch(reader, node, "the path of a file");
    *file = (SceneFile){.path = add_file(scene, node->valuestring)};
    if (!file->path)
        return NO_MEMORY(reader->error);
    sward_status status = sward_scene_read_path(scene, file->path, file->path, kind, limit,
                                                &file->contents, reader->error);
    return sward_json_locate_error(reader->json, node, status, reader->error);
}
