/* Export as binary glTF 2.0 (GLB). */
#ifndef SWARD_EXPORT_GLB_H
#define SWARD_EXPORT_GLB_H

#include "export/export_scene.h"

/* Writes the GLB file at the description's path. */
sward_status sward_glb_write(const ExportScene *scene, sward_error *error);

/* Computes the file's exact size, without writing it. */
sward_status sward_glb_measure(const ExportScene *scene, sward_export_size *size,
                               sward_error *error);

#endif
