/* Reads the vertices and faces of a Wavefront OBJ file. A file is parsed once (obj_parse.c), and
 * any number of geometries are then taken from it (obj_select.c). */
#ifndef SWARD_SCENE_OBJ_FILE_H
#define SWARD_SCENE_OBJ_FILE_H

#include "base/hash_map.h"
#include "base/text_file.h"
#include "scene/axes.h"

#include <sward/geometry.h>

/* A whole file also has the limits of one geometry on its vertices and triangles. */
#define MAX_OBJ_BYTES ((uint64_t)1 << 30)
#define MAX_FACE_CORNERS 4096

/* A piece of a file's text. */
typedef struct TextSpan {
    const char *start;
    size_t length;
} TextSpan;

typedef struct ObjVertex {
    sward_vec3 position; /* in the file's own unit and axes */
    const char *statement;
} ObjVertex;

/* A run of statements that are all in the same object and groups. */
typedef struct ObjPart {
    TextSpan object, groups; /* what follows the latest "o" and "g" */
    size_t first_vertex, end_vertex;
    size_t first_index, end_index;
} ObjPart;

/* An item in the list of the parts that have one name. */
typedef struct ObjLink {
    uint32_t part_index;
    uint32_t next; /* an index into the file's `links`, or NO_LINK */
} ObjLink;

#define NO_LINK UINT32_MAX

typedef struct ObjFile {
    const char *name;
    Text text;
    ARRAY(ObjVertex) vertices;
    ARRAY(uint32_t) indices; /* three for each triangle, counted from 0 */
    ARRAY(ObjPart) parts;
    ARRAY(ObjLink) links;
    HashMap first_links; /* by the hash of a name */
} ObjFile;

/* Parses a file whose `name` and `text` are set, and whose other members are zero. Faces are
 * triangulated. The file must be released even if this fails. */
sward_status sward_obj_parse(ObjFile *file, Memory *memory, sward_error *error);

/* Lists the parts under the names of their objects and groups. Returns false if out of memory. */
bool sward_obj_index_names(ObjFile *file, Memory *memory);

/* Returns the start of a name's list, or of the list of all parts if `name` is NULL. */
uint32_t sward_obj_first_link(const ObjFile *file, const char *name);

/* Frees the file's text and arrays. */
void sward_obj_release(ObjFile *file, Memory *memory);

/* What to take from a file, and how to convert it. */
typedef struct ObjSelection {
    const char *object; /* the name of an object or a group, or NULL for the whole file */
    double unit;        /* metres */
    AxisMapping axes[3];
} ObjSelection;

/* Sets the points and triangles of a description whose `shape` is set, from the arena. The points
 * are the vertices that the selected faces use, in the file's order. A hull takes no triangles, and
 * if there are no faces it takes the selected vertices. */
sward_status sward_obj_select(const ObjFile *file, const ObjSelection *selection, Arena *arena,
                              sward_geometry_desc *desc, sward_error *error);

#endif
