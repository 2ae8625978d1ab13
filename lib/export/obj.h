/* Export as Wavefront OBJ. */
#ifndef SWARD_EXPORT_OBJ_H
#define SWARD_EXPORT_OBJ_H

#include "export/export_scene.h"

/* Writes the OBJ file at the description's path, and its MTL file and textures beside it. */
sward_status sward_obj_write(const ExportScene *scene, sward_error *error);

/* Estimates the files' size in bytes, without posing or formatting anything. */
uint64_t sward_obj_estimate_size(const ExportScene *scene);

#endif
