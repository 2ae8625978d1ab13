/* The JSON document of a glTF 2.0 file. */
#ifndef SWARD_EXPORT_GLTF_JSON_H
#define SWARD_EXPORT_GLTF_JSON_H

#include "export/gltf_meshes.h"

/* Writes the document, padded to four bytes. The file's totals must have been counted. */
sward_status sward_gltf_write_json(Gltf *gltf);

#endif
