/* Support for renderers: a fixed-timestep accumulator, interpolated poses, instance buffers for
 * plants, and a top-down texture for grass that is generated on the GPU. None of these calls
 * changes a world's hash. */
#ifndef SWARD_RENDER_H
#define SWARD_RENDER_H

#include "bodies.h"
#include "events.h"

/* A fixed-timestep accumulator, which turns variable frame times into whole steps. */
typedef struct sward_pacer {
    int32_t rate; /* Steps per second. */
    /* The most steps that one frame of the host may take. Time beyond that is dropped, so that a
     * slow host does not fall ever further behind. */
    int32_t most_steps;
    double blend; /* The time left over, as a fraction of a step. Use it to interpolate. */
} sward_pacer;

/* Returns a pacer for the world's rate, which allows a quarter of a second of steps per frame. */
SWARD_API sward_pacer sward_pacer_for(const sward_world *world);

/* Adds the duration of one frame of the host, updates `blend`, and returns how many times to call
 * sward_world_step. */
SWARD_API int32_t sward_pacer_advance(sward_pacer *pacer, double seconds);

/* Where to draw a body, a walker, a projectile or a brand. */
typedef struct sward_pose {
    sward_vec3 position;       /* The point that the "x", "y" and "z" of its table give. */
    sward_quaternion rotation; /* The identity for all but a body. */
} sward_pose;

/* Writes a pose for each row of the table of bodies, walkers, projectiles or embers, up to
 * `capacity`. `*count` gets the number of rows. `blend` interpolates from the previous frame (0) to
 * the current one (1).
 *
 * The first call with a `blend` under 1 makes the world keep the previous poses from then on. Until
 * the next step, whatever has just been added, updated or restored has its current pose. */
SWARD_API sward_status sward_poses_fill(sward_world *world, sward_list table, double blend,
                                        sward_pose *poses, size_t capacity, size_t *count,
                                        sward_error *error);

/* The same for one id, such as that of the walker that a camera follows. */
SWARD_API sward_status sward_pose_get(sward_world *world, sward_list table, uint32_t id,
                                      double blend, sward_pose *pose, sward_error *error);

/* As a byte offset, means that the value is not to be written. Every offset defaults to this. */
#define SWARD_UNWANTED (-1)

/* The layout of the host's instance buffer, and which plants to write to it. */
typedef struct sward_instances_desc {
    size_t struct_size;
    void *buffer;         /* The host's memory. It may be NULL if `capacity` is 0. */
    size_t stride;        /* Bytes from one instance to the next. */
    size_t capacity;      /* How many instances the buffer can hold. */
    sward_vec2 min, max;  /* Selects plants with min <= position < max. The default is all. */
    int32_t only_species; /* Selects the species with this id, or all of them if it is -1. */
    double blend; /* Interpolates bend and fall from the previous frame (0) to the current (1). */
    sward_vec3 origin; /* Subtracted from every position, for camera-relative rendering. */

    /* The rest are byte offsets within an instance, or SWARD_UNWANTED. They need no alignment, and
     * the other bytes of an instance are left untouched. */
    int32_t position; /* 3 floats: the base of the stem, in metres from `origin`. */
    int32_t bend; /* 2 floats: the tip's offset along world x and z, as a fraction of the height. */
    int32_t yaw;  /* A float: the rotation about +Y in degrees. */
    int32_t scale;    /* A float that multiplies the species' height. */
    int32_t fall;     /* A float that goes from 0 (standing) to 1 (lying) after the plant breaks. */
    int32_t dissolve; /* A float that goes from 0 to 1 as the plant burns away. */
    int32_t id;       /* A uint32_t: the plant's id. */
    int32_t species;  /* A uint32_t: the id of its species. */
    int32_t state;    /* A uint8_t: SWARD_IDLE or another state from plants.h. */
    int32_t fire;     /* A uint8_t: SWARD_UNBURNT, SWARD_BURNING or SWARD_BURNT. */
    int32_t stubble;  /* A float: the height in metres at which it is cut off, or 0 if it is not. */

    /* A plant that has fallen as a body (see trunks.h) is written where that body is, with no bend
     * or fall. It is still selected by the place where it grew. */
    int32_t rotation; /* 4 floats: x, y, z and w of its whole rotation, to use instead of `yaw`. */
    int32_t body;     /* An int32_t: the id of that body, or -1. */
} sward_instances_desc;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_instances_init(sward_instances_desc *desc, size_t struct_size);
static inline sward_instances_desc sward_instances_defaults(void) {
    sward_instances_desc desc;
    sward_instances_init(&desc, sizeof desc);
    return desc;
}

/* Writes the selected plants to the buffer, up to its capacity. `*count` gets the number of
 * selected plants, which may be more than were written, so a capacity of 0 only counts them.
 *
 * The first call with a `blend` under 1 makes the world keep each plant's previous bend from then
 * on. Until the next step there is no previous bend, and the current one is written. */
SWARD_API sward_status sward_instances_fill(sward_world *world, const sward_instances_desc *desc,
                                            size_t *count, sward_error *error);

/* The layout of a top-down texture, and the ground that it covers. The first row is the
 * northernmost, and each row runs from west to east. */
typedef struct sward_texture_desc {
    size_t struct_size;
    void *buffer;          /* The host's memory, with room for `height` rows. */
    size_t stride;         /* Bytes from one texel to the next. */
    size_t row_stride;     /* Bytes from one row to the next. 0 means `width * stride`. */
    int32_t width, height; /* The size in texels. */
    sward_vec2 min, max;   /* The north-west and south-east corners of the ground, in metres. */
    int32_t only_species;  /* Selects the species with this id, or all of them if it is -1. */
    double blend;       /* Interpolates the bend from the previous frame (0) to the current (1). */
    double wind_height; /* How far over the ground the wind is sampled, in metres. */

    /* These are byte offsets within a texel, or SWARD_UNWANTED. A texel with no plants takes its
     * bend, scorch and flame from the plants of the eight texels around it. */
    int32_t bend;   /* 2 floats: the mean bend of the texel's plants along x and z. */
    int32_t wind;   /* 2 floats: the wind along x and z at the texel's centre, in m/s. */
    int32_t scorch; /* A float: the mean `dissolve` of its plants. */
    int32_t flame;  /* A float: the fraction of its plants that are burning. */
    int32_t plants; /* A float: how many plants stand in the texel. */

    /* Fills holes where plants are sparser than texels. A texel with no plants in it or around it
     * takes its bend, scorch and flame from the nearest texel that has some, up to this many metres
     * away. Its `plants` stays 0. The default is 0, and SWARD_NEVER leaves no hole at all. */
    double fill_distance;

    /* The byte offset of a float: the fraction of the texel's plants that are cut. A texel with no
     * plants takes it from those around it, as it does `flame`. */
    int32_t cut;
} sward_texture_desc;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_texture_init(sward_texture_desc *desc, size_t struct_size);
static inline sward_texture_desc sward_texture_defaults(void) {
    sward_texture_desc desc;
    sward_texture_init(&desc, sizeof desc);
    return desc;
}

/* Writes the wanted values of every texel to the buffer, using the world's threads. A `blend` under
 * 1 works as it does for sward_instances_fill. */
SWARD_API sward_status sward_texture_fill(sward_world *world, const sward_texture_desc *desc,
                                          sward_error *error);

#endif
