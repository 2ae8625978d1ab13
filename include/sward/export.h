/* Meshes and whole worlds as OBJ and GLB files. docs/meshes.md describes what they hold. */
#ifndef SWARD_EXPORT_H
#define SWARD_EXPORT_H

#include "mesh.h"

typedef enum sward_up_axis {
    SWARD_UP_Y = 0,
    SWARD_UP_Z = 1
} sward_up_axis;

/* Called now and then during long work. Return false to give it up, which leaves no file. */
typedef bool sward_progress(void *context, uint64_t done, uint64_t total);

typedef struct sward_export_desc {
    size_t struct_size;
    const char *path; /* ends in .glb; or in .obj, which gets an .mtl beside it */
    sward_up_axis up; /* this and `scale` are for OBJ; a GLB is always Y-up, in metres */
    double scale;

    /* The rest are for a world. */
    int32_t lod;
    bool double_sided;
    sward_area area;
    sward_progress *progress; /* may be NULL */
    void *progress_context;
} sward_export_desc;

SWARD_DEFAULTS(export)

/* `name` is the object's in the file. */
SWARD_API sward_status sward_mesh_write(const sward_mesh *mesh, const char *name,
                                        const sward_export_desc *desc, sward_error *error);

/* The present frame. It takes memory for one mesh of each kind, however many there are. */
SWARD_API sward_status sward_export_write(const sward_world *world, const sward_export_desc *desc,
                                          sward_error *error);

typedef struct sward_export_size {
    uint64_t objects, triangles;
    uint64_t bytes; /* exact for GLB, and within about a tenth for OBJ */
} sward_export_size;

SWARD_API sward_status sward_export_measure(const sward_world *world, const sward_export_desc *desc,
                                            sward_export_size *size, sward_error *error);

#endif
