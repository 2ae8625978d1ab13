/* The MTL material file and the textures that accompany an OBJ file, and names that are safe in
 * them. */
#ifndef SWARD_EXPORT_MTL_H
#define SWARD_EXPORT_MTL_H

#include "base/writer.h"
#include "export/export_scene.h"

typedef struct ObjName {
    char text[224];
} ObjName;

/* Turns a name into a single token that OBJ readers accept. If it had to be changed or
 * truncated, a hash of the original is appended, so that different names stay different. */
ObjName sward_obj_sanitize_name(const char *name, size_t length);

/* Writes a material's name, as both files spell it. `owner` is its sanitised owner. */
void sward_mtl_write_name(sward_writer *writer, const ExportMaterial *material,
                          const ObjName *owner);

/* The writers of an OBJ file's companions, to be finished together with its own. */
typedef ARRAY(sward_writer *) WriterList;

/* Writes the MTL file and the textures beside an open OBJ file, and its `mtllib` statement. Their
 * writers are added to `writers` even if this fails. */
sward_status sward_mtl_write(const ExportScene *scene, sward_writer *obj, Memory *memory,
                             WriterList *writers, sward_error *error);

#endif
