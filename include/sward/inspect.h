/* Looking a world over: where its things reach, and what is likely a mistake. */
#ifndef SWARD_INSPECT_H
#define SWARD_INSPECT_H

#include "basics.h"
#include "events.h"

/* A thing's range in the present frame, seen from above, for debug drawing. */
typedef struct sward_outline {
    sward_list list;
    uint32_t id;
    sward_vec3 centre;
    double radius;       /* 0 for a box; SWARD_NEVER for rain that falls everywhere */
    double inner_radius; /* of a vortex's core, or of a ring's trailing edge; else 0 */
    sward_vec2 size;     /* of a box */
    double direction;    /* a box's yaw, or where a cone points */
    double cone;         /* 360 unless it is one */
} sward_outline;

typedef void sward_outline_visitor(void *context, const sward_outline *outline);

/* Visits every zone, shelter, bender, shock, open flame and rain that acts now, and every body and
 * walker. */
SWARD_API void sward_world_outlines(const sward_world *world, sward_outline_visitor *visit,
                                    void *context);

typedef void sward_warning_visitor(void *context, const char *warning);

/* Reports what is valid but will disappoint, such as a field too thin to carry its fire. */
SWARD_API sward_status sward_world_warnings(sward_world *world, sward_warning_visitor *visit,
                                            void *context, sward_error *error);

#endif
