#include "math/wide_doubles.h"
#include "mesh/leaf_frames.h"

/* As sward_branch_frame, but with an origin. */
ALWAYS_INLINE AffineD wide_branch_frame(SinCosD azimuth, SinCosD angle, Vec3D origin) {
    DoubleD x = azimuth.cos, z = 0 - azimuth.sin;
    Vec3D axis = {x * angle.sin, angle.cos, z * angle.sin};
    Vec3D normal = {-x * angle.cos, angle.sin, -z * angle.cos};
    return (AffineD){wide_cross(axis, normal), axis, normal, origin};
}

void SIMD_NAME(sward_leaf_frames)(LeafGroup *group) {
    size_t count = group->count;
    for (size_t first = 0; first < count; first += DOUBLE_LANES) {
        const void *lanes[DOUBLE_LANES];
        for (size_t lane = 0; lane < DOUBLE_LANES; lane++)
            lanes[lane] = &group->aims[min_size(first + lane, count - 1)];
        SinCosD azimuth = wide_sin_cos(wide_gather_double(lanes, offsetof(LeafAim, azimuth)));
        SinCosD angle = wide_sin_cos(wide_gather_double(lanes, offsetof(LeafAim, angle)));
        SinCosD roll = wide_sin_cos(wide_gather_double(lanes, offsetof(LeafAim, roll)));
        AffineD frame =
            wide_branch_frame(azimuth, angle, wide_gather_vec3(lanes, offsetof(LeafAim, position)));
        wide_roll_toward(&frame, wide_gather_vec3(lanes, offsetof(LeafAim, up)));
        wide_roll(&frame, roll);
#pragma GCC unroll 4
        for (size_t lane = 0; lane < DOUBLE_LANES; lane++)
            group->frames[first + lane] =
                (Affine){vec3_in_lane(&frame.x, lane), vec3_in_lane(&frame.y, lane),
                         vec3_in_lane(&frame.z, lane), vec3_in_lane(&frame.origin, lane)};
    }
}
