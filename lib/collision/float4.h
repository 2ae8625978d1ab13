/* Operations on four lanes, for searching the vertices and faces of a polyhedron. They give the
 * same bits on every platform. */
#ifndef SWARD_COLLISION_FLOAT4_H
#define SWARD_COLLISION_FLOAT4_H

#include "math/vec3f.h"
#include "platform/four_lanes.h"

#define FLOAT4_LOWEST ((UnalignedFloat4){-FLT_MAX, -FLT_MAX, -FLT_MAX, -FLT_MAX})

ALWAYS_INLINE Int4 int4_select(Int4 mask, Int4 if_set, Int4 if_clear) {
    return (mask & if_set) | (~mask & if_clear);
}

ALWAYS_INLINE UnalignedFloat4 float4_max(UnalignedFloat4 a, UnalignedFloat4 b) {
    return (UnalignedFloat4)int4_select(a > b, (Int4)a, (Int4)b);
}

ALWAYS_INLINE UnalignedFloat4 float4_min(UnalignedFloat4 a, UnalignedFloat4 b) {
    return (UnalignedFloat4)int4_select(a < b, (Int4)a, (Int4)b);
}

ALWAYS_INLINE UnalignedFloat4 float4_abs(UnalignedFloat4 v) {
    return (UnalignedFloat4)((Int4)v & INT32_MAX);
}

ALWAYS_INLINE float float4_largest(UnalignedFloat4 v) {
    return maxf(maxf(v[0], v[1]), maxf(v[2], v[3]));
}

/* Returns item `index` of an array that is stored in groups of four. */
ALWAYS_INLINE float float4_item(const UnalignedFloat4 *groups, size_t index) {
    return ((const float *)groups)[index];
}

/* A search for the largest of some values, which come in groups of four. */
typedef struct ArgMax {
    UnalignedFloat4 values; /* the largest so far in each lane */
    Int4 groups;            /* the group that it came from */
} ArgMax;

#define ARG_MAX_START ((ArgMax){FLOAT4_LOWEST, {0, 0, 0, 0}})

ALWAYS_INLINE void arg_max_add(ArgMax *search, UnalignedFloat4 values, size_t group) {
    search->groups =
        int4_select(values > search->values, (Int4){0, 0, 0, 0} + (int32_t)group, search->groups);
    search->values = float4_max(values, search->values);
}

/* Returns the index of the largest value, and sets `largest`. A tie goes to the lower lane, so a
 * spare lane that repeats the last item never wins. */
ALWAYS_INLINE size_t arg_max_result(const ArgMax *search, float *largest) {
    UnalignedFloat4 v = search->values;
    size_t low = v[1] > v[0], high = 2 + (size_t)(v[3] > v[2]);
    size_t lane = maxf(v[2], v[3]) > maxf(v[0], v[1]) ? high : low;
    *largest = float4_largest(v);
    return 4 * (size_t)search->groups[lane] + lane;
}

#endif
