/* The targets that the wind gives to the plants' springs, in SIMD. A target is the bend at which a
 * spring would come to rest. */
#ifndef SWARD_PLANTS_SWAY_TARGETS_H
#define SWARD_PLANTS_SWAY_TARGETS_H

#include "plants/sway_stages.h"

/* Returns the lean that a wind causes: max_lean * k^2 / (1 + k^2), where k is `load_factor`, the
 * wind speed times the species' compliance. It is quadratic in a light wind, as drag is. */
ALWAYS_INLINE FloatW wind_lean(const Species *species, FloatW load_factor) {
    return species->max_lean - species->max_lean / (1.0f + load_factor * load_factor);
}

ALWAYS_INLINE Vec2W fluttering_target(const SwayInputs *inputs, size_t row, Vec2W direction,
                                      FloatW lean) {
    Vec2W position = {simd_load(inputs->stems.x + row), simd_load(inputs->stems.z + row)};
    return flutter_target(&inputs->species.flutter, inputs->frame, position, direction, lean);
}

/* Returns the target that the global wind alone gives to the SIMD vector of plants at `row`. */
ALWAYS_INLINE Vec2W global_wind_target(const SwayInputs *inputs, size_t row, bool flutters) {
    Vec2W direction = {simd_splat(inputs->global.direction_x),
                       simd_splat(inputs->global.direction_z)};
    FloatW lean =
        wind_lean(&inputs->species, simd_load(inputs->wind->exposure + row) * inputs->load_factor);
    return flutters ? fluttering_target(inputs, row, direction, lean)
                    : (Vec2W){direction.x * lean, direction.z * lean};
}

/* Returns the target from the total wind for each plant that is in a wind zone, and `outside` for
 * the others. The row must be in one of the zones' blocks. */
ALWAYS_INLINE Vec2W zone_wind_target(const SwayInputs *inputs, size_t row, bool flutters,
                                     Vec2W outside) {
    const ZoneWind *zones = &inputs->wind->zones;
    UintW in_zone =
        MASK(simd_load(zones->x + row) != 0.0f) | MASK(simd_load(zones->z + row) != 0.0f);
    Vec2W wind = chunk_wind_at(inputs->wind, &inputs->global, row);
    FloatW speed = simd_sqrt(simd_max(length_squared(wind), simd_splat(1e-18f)));
    FloatW lean = wind_lean(&inputs->species, speed * inputs->species.compliance);
    Vec2W target =
        flutters ? fluttering_target(inputs, row, (Vec2W){wind.x / speed, wind.z / speed}, lean)
                 : (Vec2W){wind.x * (lean / speed), wind.z * (lean / speed)};
    return select_vec2(in_zone, target, outside);
}

/* Sets a block's targets from the global wind and the zones. */
ALWAYS_INLINE void set_wind_targets(const SwayInputs *inputs, SwayWorkspace *workspace,
                                    size_t block, bool flutters) {
    EACH_VECTOR_UNROLLED (row, block)
        *target_at(workspace, row) =
            global_wind_target(inputs, row, flutters && inputs->global.speed > 0);
    if (has_block(inputs->wind->zones.blocks, block))
        EACH_VECTOR (row, workspace->chunk, block)
            *target_at(workspace, row) =
                zone_wind_target(inputs, row, flutters, *target_at(workspace, row));
}

#endif
