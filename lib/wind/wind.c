#include "wind/wind.h"

static float breeze_factor(const Breeze *breeze, float x, float z, float height) {
    float factor = breeze->gusts.count > 0 ? 0 : 1;
    for (size_t i = 0; i < breeze->gusts.count; i++) {
        GustCell cell = gust_cell(&breeze->gusts.items[i], x, z);
        factor += gust_in_cell(&cell, x, z);
    }
    return breeze->shear > 0 ? factor * breeze_profile(breeze, height) : factor;
}

Air sward_wind_sample(const Wind *wind, const Land *land, sward_vec3 point) {
    const Breeze *breeze = &wind->weather.breeze;
    float height = to_float(point.y - land_height(land, point.x, point.z));
    float speed =
        breeze->speed * breeze_factor(breeze, to_float(point.x), to_float(point.z), height);
    return (Air){to_float(breeze->x * speed), 0, to_float(breeze->z * speed)};
}
