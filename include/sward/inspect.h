/* Debugging aids: outlines of entities for debug drawing, and warnings about likely mistakes. */
#ifndef SWARD_INSPECT_H
#define SWARD_INSPECT_H

#include "basics.h"
#include "bodies.h"
#include "events.h"

/* The region that an entity occupies or affects in the current frame, seen from above. It is a
 * circle, a ring, a sector or a box. Lengths are in metres. */
typedef struct sward_outline {
    sward_list list;     /* The entity's type. */
    uint32_t id;         /* The entity's id. */
    sward_vec3 centre;   /* The centre in world space. */
    double radius;       /* 0 for a box, and SWARD_NEVER for rain that falls everywhere. */
    double inner_radius; /* A vortex's core, or a blast wave's trailing edge. Otherwise it is 0. */
    sward_vec2 size;     /* The full extents of a box along its local x and z. */
    double direction;    /* The yaw of a box or the heading of a cone, in degrees. */
    double cone;         /* The full angle of a cone of flame in degrees. Otherwise it is 360. */
} sward_outline;

/* Receives one outline, which is valid only during the call. */
typedef void sward_outline_visitor(void *context, const sward_outline *outline);

/* Calls `visit` for every body and walker, and for every zone, shelter, bender, cutter, view,
 * explosion, source of fire and shower that is active in the current frame. A burning body has a
 * second outline, in SWARD_LIST_BODY_FIRES. `visit` must not change the world. */
SWARD_API void sward_world_outlines(const sward_world *world, sward_outline_visitor *visit,
                                    void *context);

/* Receives the three corners of one triangle, which are valid only during the call. */
typedef void sward_triangle_visitor(void *context, const sward_vec3 *corners);

/* Calls `visit` for each triangle on the surface of a mesh or a hull, whose outline is only a box
 * around it. The corners are in world space. They keep a mesh's winding, and run anticlockwise seen
 * from outside a hull. A body of any other shape has no triangles. `visit` must not change the
 * world. */
SWARD_API sward_status sward_body_triangles(const sward_world *world, sward_body_id id,
                                            sward_triangle_visitor *visit, void *context,
                                            sward_error *error);

/* Receives the text of one warning, which is valid only during the call. */
typedef void sward_warning_visitor(void *context, const char *warning);

/* Calls `visit` for each part of the setup that is valid but probably not intended, such as a field
 * that is too sparse for fire to spread. `sward check` prints the same warnings. The call fails
 * only if memory runs out. */
SWARD_API sward_status sward_world_warnings(sward_world *world, sward_warning_visitor *visit,
                                            void *context, sward_error *error);

#endif
