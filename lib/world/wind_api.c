#include "base/float_env.h"
#include "world/world.h"

sward_status sward_wind_set(sward_world *world, const sward_wind_desc *desc, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    world->wind.stale = true;
    return sward_weather_set(&world->wind.weather, desc, world->clock, error);
}

sward_status sward_wind_change(sward_world *world, const sward_wind_desc *desc, double time,
                               double fade, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    return sward_weather_schedule(&world->wind.weather, &world->memory, desc, time, fade,
                                  world->clock, error);
}

sward_vec3 sward_wind_at(sward_world *world, sward_vec3 point) {
    DEFAULT_FLOAT_ENV;
    sward_wind_refresh(&world->wind, &world->land, world->clock);
    Air air = sward_wind_sample(&world->wind, &world->land, land_admit(&world->land, point));
    return (sward_vec3){air.x, air.y, air.z};
}
