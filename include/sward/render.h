/* For renderers: fixed steps from uneven frames, instance buffers, and a texture for GPU grass. */
#ifndef SWARD_RENDER_H
#define SWARD_RENDER_H

#include "basics.h"

typedef struct sward_pacer {
    int32_t rate;
    int32_t most_steps; /* in one frame; time beyond that is dropped, so a slow host can catch up */
    double blend;       /* how far the host's time is from the latest step to the next: 0 to 1 */
} sward_pacer;

/* For that world's rate, and a quarter of a second's steps at most. */
SWARD_API sward_pacer sward_pacer_for(const sward_world *world);

/* Adds the time of a host's frame, and returns how many steps to take. */
SWARD_API int32_t sward_pacer_advance(sward_pacer *pacer, double seconds);

/* In place of an offset: the host does not want this. It is the default of each. */
#define SWARD_UNWANTED (-1)

/* Where each value goes within an instance, in bytes. They need no alignment, and the rest of an
 * instance is left alone. */
typedef struct sward_instances_desc {
    size_t struct_size;
    void *buffer;
    size_t stride, capacity; /* bytes an instance, and instances */
    sward_vec2 min, max;  /* plants that stand at min or beyond, and short of max; all by default */
    int32_t only_species; /* its number; -1 is all */
    double blend;         /* bend and fall are this far from the frame before to the present one */
    sward_vec3 origin;    /* is taken from positions */

    int32_t position;                   /* 3 floats */
    int32_t bend;                       /* 2 floats: x and z */
    int32_t yaw, scale, fall, dissolve; /* a float each */
    int32_t id, species;                /* a uint32_t each */
    int32_t state, fire;                /* a uint8_t each */
} sward_instances_desc;

SWARD_DEFAULTS(instances)

/* `count` gets how many there are, which may be more than were written. A blend under 1 makes the
 * world keep each plant's last bend from then on; until the next step it has only the present one.
 */
SWARD_API sward_status sward_instances_fill(sward_world *world, const sward_instances_desc *desc,
                                            size_t *count, sward_error *error);

/* Rows run from north to south. Each value is of floats, at its offset within a texel. */
typedef struct sward_texture_desc {
    size_t struct_size;
    void *buffer;
    size_t stride, row_stride; /* bytes a texel, and a row; a row_stride of 0 leaves no gaps */
    int32_t width, height;
    sward_vec2 min, max; /* the ground that it spans */
    int32_t only_species;
    double blend;
    double wind_height; /* metres over the ground */

    int32_t
        bend; /* x and z: the mean of the texel's plants, or else of those in the eight round it */
    int32_t wind;   /* x and z in m/s, at its middle */
    int32_t scorch; /* the mean of `dissolve`, likewise */
    int32_t flame;  /* the share that is burning */
    int32_t plants; /* how many stand in it */
} sward_texture_desc;

SWARD_DEFAULTS(texture)

SWARD_API sward_status sward_texture_fill(sward_world *world, const sward_texture_desc *desc,
                                          sward_error *error);

#endif
