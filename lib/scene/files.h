/* The one way to read a scene's files: from its storage if it has one, or else from the disk. */
#ifndef SWARD_SCENE_FILES_H
#define SWARD_SCENE_FILES_H

#include "base/text_file.h"
#include "scene/scene.h"

typedef enum FileKind {
    FILE_BINARY,
    FILE_TEXT /* converted to UTF-8, and ended with a NUL */
} FileKind;

typedef struct SceneFile {
    const char *path; /* lives as long as the scene */
    Text contents;    /* the caller releases its bytes to the scene's memory */
} SceneFile;

/* Reads the file whose path is the value of `node`, and records that the scene depends on it. A
 * relative path starts from the scene's folder. Backslashes count as slashes on every platform.
 * Errors are located at `node`. The caller adds what it takes from the file to the scene's hash. */
sward_status sward_scene_read_file(sward_scene *scene, const JsonReader *reader, const cJSON *node,
                                   FileKind kind, SizeLimit limit, SceneFile *file);

/* Reads `path` as it stands. `name` is used in error messages. */
sward_status sward_scene_read_path(sward_scene *scene, const char *path, const char *name,
                                   FileKind kind, SizeLimit limit, Text *contents,
                                   sward_error *error);

#endif
