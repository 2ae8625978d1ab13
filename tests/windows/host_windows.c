/* A Windows host. It runs the scene that it is given on several threads, or else runs its own and
 * writes files too. It has no manifest, so its code page lacks the letters in these paths. */
#include <windows.h>

#include "compat/require.h"

#include <inttypes.h>
#include <tlhelp32.h>

#define FOLDER "草地 🌾"

static int count_own_threads(void) {
    HANDLE snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
    THREADENTRY32 thread = {.dwSize = sizeof thread};
    int count = 0;
    for (BOOL more = Thread32First(snapshot, &thread); more; more = Thread32Next(snapshot, &thread))
        count += thread.th32OwnerProcessID == GetCurrentProcessId();
    CloseHandle(snapshot);
    return count;
}

static bool stop_export(void *context, uint64_t done, uint64_t total) {
    (void)context, (void)done, (void)total;
    return false;
}

static void write_files(sward_world *world) {
    /* The second save replaces the first. */
    REQUIRE_OK(sward_save_file(world, NULL, FOLDER "/сейв.save", &error));
    REQUIRE_OK(sward_save_file(world, NULL, FOLDER "/сейв.save", &error));
    REQUIRE_OK(sward_restore_file(world, FOLDER "/сейв.save", NULL, &error));
    REQUIRE_OK(sward_save_file(world, NULL, "caf\xe9.save", &error)); /* in code page 1252 */
    REQUIRE(sward_save_file(world, NULL, "無/a.save", &error) == SWARD_DISK_FAILURE);
    printf("%s\n", error.message);

    sward_export_desc mesh = sward_export_defaults();
    mesh.path = FOLDER "\\corner.obj";
    mesh.lod = 2;
    mesh.area = (sward_area){.kind = SWARD_AREA_RECT, .rect = {0, 0, 6, 6}};
    REQUIRE_OK(sward_export_write(world, &mesh, &error));
    mesh.path = FOLDER "/άκυρο.glb";
    mesh.area = (sward_area){.kind = SWARD_AREA_WORLD};
    mesh.progress = stop_export;
    REQUIRE(sward_export_write(world, &mesh, &error) == SWARD_CANCELLED);
}

int main(int argc, char **argv) {
    REQUIRE(GetACP() == 1252);
    sward_scene_desc desc = sward_scene_defaults();
    desc.path = argc > 1 ? argv[1] : FOLDER "/сцена.json";
    sward_host_desc host = sward_host_defaults();
    host.threads = 3;
    sward_scene *scene;
    sward_world *world;
    REQUIRE_OK(sward_scene_load(&desc, &scene, &error));
    REQUIRE_OK(sward_scene_create_world(scene, &host, &world, &error));

    uint64_t hash = sward_run_hash(0, sward_world_hash(world));
    while (sward_world_frame(world) < sward_scene_last_frame(scene)) {
        REQUIRE_OK(sward_world_step(world, &error));
        hash = sward_run_hash(hash, sward_world_hash(world));
    }
    printf("hash %016" PRIx64 "\nthreads %d\ncores %d\navx2 %d\n", hash, count_own_threads(),
           sward_core_count(), sward_simd_available(SWARD_SIMD_AVX2));

    if (argc == 1)
        write_files(world);
    sward_world_destroy(world);
    sward_scene_destroy(scene);
    REQUIRE(count_own_threads() == 1);

    DWORD_PTR allowed, present;
    REQUIRE(GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present));
    REQUIRE(SetProcessAffinityMask(GetCurrentProcess(), allowed & -allowed));
    REQUIRE(sward_core_count() == 1);
    return 0;
}
