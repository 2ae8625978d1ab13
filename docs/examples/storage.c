/* Loads a level from memory, and streams a mesh of it to the host's callbacks. It opens no file. */
#include <stdio.h>
#include <string.h>
#include <sward/sward.h>

static sward_status load_level(sward_world **world, sward_error *error) {
    const char *json = "{\"version\": 2, \"plants\": [{\"file\": \"../props/trees.csv\"}]}";
    const char *csv = "species,x,z\ntree,10,10\ntree,14,12\n";
    sward_storage *files;
    if (sward_storage_create(NULL, &files, error))
        return error->status;

    sward_scene_desc desc = sward_scene_defaults();
    desc.storage = files;
    desc.path = "levels/one.json";
    sward_scene *scene = NULL;
    int failed = sward_storage_put(files, desc.path, json, strlen(json), error) ||
                 sward_storage_put(files, "props/trees.csv", csv, strlen(csv), error) ||
                 sward_scene_load(&desc, &scene, error) ||
                 sward_scene_create_world(scene, NULL, world, error);
    sward_scene_destroy(scene);
    sward_storage_destroy(files);
    return failed ? error->status : SWARD_OK;
}

/* A stand-in for a console's save area, which has a quota. A GLB is one file, so the area itself
 * can be the file's handle. */
typedef struct SaveArea {
    size_t used, quota;
} SaveArea;

static void *open_file(void *context, const char *path, sward_reply *reply) {
    (void)reply;
    printf("writing %s\n", path);
    return context;
}

static void write_file(void *context, void *file, const void *bytes, size_t size,
                       sward_reply *reply) {
    (void)context, (void)bytes;
    SaveArea *area = file;
    if (size > area->quota - area->used)
        sward_reply_error(reply, "the save area is full");
    else
        area->used += size;
}

static void close_file(void *context, void *file, bool keep, sward_reply *reply) {
    (void)context, (void)reply;
    printf("%s %zu bytes\n", keep ? "kept" : "dropped", ((SaveArea *)file)->used);
}

int main(void) {
    SaveArea area = {.quota = 16 << 20};
    sward_storage_desc callbacks = sward_storage_defaults();
    callbacks.open = open_file;
    callbacks.write = write_file;
    callbacks.close = close_file;
    callbacks.context = &area;

    sward_export_desc mesh = sward_export_defaults();
    mesh.path = "one.glb";
    sward_world *world = NULL;
    sward_error error;
    int failed = load_level(&world, &error) ||
                 sward_storage_create(&callbacks, &mesh.storage, &error) ||
                 sward_export_write(world, &mesh, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    sward_storage_destroy(mesh.storage);
    sward_world_destroy(world);
    return failed;
}
