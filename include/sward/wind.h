/* The one wind field that everything reads. */
#ifndef SWARD_WIND_H
#define SWARD_WIND_H

#include "basics.h"

typedef struct sward_wind_desc {
    size_t struct_size;
    sward_range speed;         /* m/s */
    double speed_interval;     /* seconds between draws of the speed */
    double direction;          /* where it blows to */
    double deviation;          /* degrees either side of `direction` */
    double direction_interval; /* seconds between draws of the heading */
    double gust;               /* standard deviation of the speed over its mean */
    double gust_size;          /* metres across a gust */
    double pulse;              /* flurries a second */
    double pulse_strength;     /* the share of the speed that a flurry adds at its peak */
    double roughness;          /* metres; 0 is the same wind at every height */
} sward_wind_desc;

SWARD_DEFAULTS(wind)

/* Replaces the global wind at once. Changes that have not begun stay scheduled. */
SWARD_API sward_status sward_wind_set(sward_world *world, const sward_wind_desc *desc,
                                      sward_error *error);

/* Turns the global wind into `desc` over `fade` seconds from `time`, or from now if that is past.
 */
SWARD_API sward_status sward_wind_change(sward_world *world, const sward_wind_desc *desc,
                                         double time, double fade, sward_error *error);

/* Drops the changes that have not begun. */
SWARD_API void sward_wind_cancel_changes(sward_world *world);

/* Overwrites `desc` with the wind that holds, or that is fading in. */
SWARD_API sward_status sward_wind_get(const sward_world *world, sward_wind_desc *desc,
                                      sward_error *error);

/* The wind in m/s in the present frame. `point.y` may be SWARD_ON_GROUND. Points beyond 100 km
 * read as the nearest point within.
 *
 * After a step, any number of threads may ask at once. After a change to the wind, its zones or its
 * shelters, the first call brings the field up to date, and must be alone. */
SWARD_API sward_vec3 sward_wind_at(sward_world *world, sward_vec3 point);

#endif
