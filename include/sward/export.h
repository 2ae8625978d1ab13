/* Exporting a plant mesh or a whole world as an OBJ or GLB file. docs/meshes.md describes what the
 * files hold. */
#ifndef SWARD_EXPORT_H
#define SWARD_EXPORT_H

#include "mesh.h"
#include "storage.h"

/* The axis that points up in an exported file. */
typedef enum sward_up_axis {
    SWARD_UP_Y = 0,
    SWARD_UP_Z = 1
} sward_up_axis;

/* Receives progress reports during a long export. Return true to continue. Returning false makes
 * the export fail with SWARD_CANCELLED and leave no file. */
typedef bool sward_progress(void *context, uint64_t done, uint64_t total);

/* Where and how to export. */
typedef struct sward_export_desc {
    size_t struct_size;
    const char *path; /* It must end in .glb or .obj. An OBJ file gets an .mtl file beside it. */
    sward_up_axis up; /* For OBJ only, because a GLB file is always Y-up. */
    double scale; /* File units per metre. For OBJ only, because a GLB file is always in metres. */

    /* The rest apply only to exporting a world. */
    int32_t lod;              /* The level of detail, from 0 (finest) to 2. */
    bool double_sided;        /* Whether leaves and petals get separate back faces. */
    sward_area area;          /* The region to export. The default is the whole world. */
    sward_progress *progress; /* It may be NULL. */
    void *progress_context;   /* Passed to `progress`. */

    /* Where the files of a mesh or a world go, or NULL for the disk. */
    sward_storage *storage;

    /* These too apply only to exporting a world. A mesh is written with the textures it has. */
    int32_t texture_size; /* A texture's longer side: a power of two from 32 to 2048. */
    bool textures;        /* Whether stems get bark, and leaves and petals become cards. */
    bool posed;           /* Whether a GLB's plants are bent, felled and burnt as an OBJ's are. */
} sward_export_desc;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_export_init(sward_export_desc *desc, size_t struct_size);
static inline sward_export_desc sward_export_defaults(void) {
    sward_export_desc desc;
    sward_export_init(&desc, sizeof desc);
    return desc;
}

/* Writes one mesh, which must have come from sward_mesh_create, to a file. `name` is the object's
 * name in the file; NULL gives "plant". */
SWARD_API sward_status sward_mesh_write(const sward_mesh *mesh, const char *name,
                                        const sward_export_desc *desc, sward_error *error);

/* Writes the land, plants, bodies and walkers of the current frame to a file. The memory that it
 * needs depends on the number of distinct meshes, and not on the number of plants. */
SWARD_API sward_status sward_export_write(const sward_world *world, const sward_export_desc *desc,
                                          sward_error *error);

/* The size of an export. */
typedef struct sward_export_size {
    uint64_t objects, triangles;
    uint64_t bytes; /* This is exact for GLB, and within about 10% for OBJ. */
} sward_export_size;

/* Computes the size of what sward_export_write would write now, without writing a file. */
SWARD_API sward_status sward_export_measure(const sward_world *world, const sward_export_desc *desc,
                                            sward_export_size *size, sward_error *error);

#endif
