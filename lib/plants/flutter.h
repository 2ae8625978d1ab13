/* Flutter keeps plants swaying in a steady wind. Two waves, one along the wind and one across it,
 * are added to each spring's target, with phases that are a hash of the plant's position.
 *
 * A spring's response to a wave depends on the step rate. So each wave is divided by the transfer
 * function of the stepped spring, and the bend itself follows the wave that is wanted.
 * Saves are decoded with flutter_phases and flutter_sine, so changing either changes the format. */
#ifndef SWARD_PLANTS_FLUTTER_H
#define SWARD_PLANTS_FLUTTER_H

#include "math/simd.h"
#include "plants/damped_spring.h"

#include <sward/species.h>

/* A phase is an unsigned integer that wraps round once in each cycle. */
typedef struct FlutterWave {
    uint64_t phase_per_step;
    uint32_t phase_lead; /* makes up for the spring's lag */
    float amplitude;     /* as a share of the lean */
} FlutterWave;

typedef struct Flutter {
    FlutterWave along, across;
    float inv_max_lean;
} Flutter;

/* `desc->flutter` must not be SWARD_AUTO. `spring` is the species' spring at that step rate. */
Flutter sward_flutter(const sward_species_desc *desc, const DampedSpring *spring, double rate);

static inline bool flutter_is_on(const Flutter *flutter) {
    return flutter->across.amplitude > 0;
}

typedef struct FlutterPhases {
    UintW along, across;
} FlutterPhases;

/* Without the cube, the hash would be linear enough to make stripes of plants on a grid. */
ALWAYS_INLINE FlutterPhases flutter_phases(Vec2W position) {
    UintW key = simd_to_bits(position.x) * 0x9e3779b1u + simd_to_bits(position.z);
    key ^= key >> 15;
    UintW hash = key * key * key;
    return (FlutterPhases){hash, hash << 10};
}

/* Returns `amplitude` times the sine of each phase. Two parabolas stand in for the sine. */
ALWAYS_INLINE FloatW flutter_sine(UintW phases, float amplitude) {
    FloatW angle = simd_from_int(phases); /* 2^31 is half a turn */
    return angle * (0x1p31f - simd_abs(angle)) * (amplitude * 0x1p-60f);
}

ALWAYS_INLINE FloatW flutter_wave_at(const FlutterWave *wave, int64_t frame, UintW phases) {
    uint32_t now = (uint32_t)((uint64_t)frame * wave->phase_per_step >> 32) + wave->phase_lead;
    return flutter_sine(phases + now, wave->amplitude);
}

/* Returns the target of plants at `position`, to which a wind along the unit vector `direction`
 * gives that lean. */
ALWAYS_INLINE Vec2W flutter_target(const Flutter *flutter, int64_t frame, Vec2W position,
                                   Vec2W direction, FloatW lean) {
    FlutterPhases phases = flutter_phases(position);
    /* A plant that the wind has pressed flat can still move across it, but no further along it. */
    FloatW slack = 1.0f - lean * flutter->inv_max_lean;
    FloatW along = lean + lean * slack * flutter_wave_at(&flutter->along, frame, phases.along);
    FloatW across = lean * flutter_wave_at(&flutter->across, frame, phases.across);
    return (Vec2W){direction.x * along - direction.z * across,
                   direction.z * along + direction.x * across};
}

#endif
