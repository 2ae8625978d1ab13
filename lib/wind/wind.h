/* The wind field. */
#ifndef SWARD_WIND_WIND_H
#define SWARD_WIND_WIND_H

#include "land/land.h"
#include "wind/weather.h"

typedef struct Wind {
    Weather weather;
} Wind;

typedef struct Air {
    float x, y, z; /* m/s */
} Air;

/* The same bits as a plant at that point reads. */
Air sward_wind_sample(const Wind *wind, const Land *land, sward_vec3 point);

#endif
