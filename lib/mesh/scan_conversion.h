/* Scan conversion: finding the samples of a picture that a triangle covers, a row at a time. */
#ifndef SWARD_MESH_SCAN_CONVERSION_H
#define SWARD_MESH_SCAN_CONVERSION_H

#include "math/elementary.h"

/* A run of rows, or of the samples in a row, up to but not including `end`. */
typedef struct SampleRun {
    int64_t first, end;
} SampleRun;

/* A triangle in coordinates in which the samples are at whole numbers. */
typedef struct ScanTriangle {
    double x[3], y[3];
} ScanTriangle;

/* Converts a fraction of a picture's side, which has `samples` samples, to those coordinates. */
static inline double sample_coordinate(double fraction, int32_t samples) {
    return fraction * samples - 0.5;
}

/* Returns twice the signed area. */
static inline double scan_area(const ScanTriangle *triangle) {
    const double *x = triangle->x, *y = triangle->y;
    return (x[1] - x[0]) * (y[2] - y[0]) - (x[2] - x[0]) * (y[1] - y[0]);
}

/* A triangle that has no area has no rows. */
static inline SampleRun scan_rows(const ScanTriangle *triangle, int32_t height) {
    const double *y = triangle->y;
    if (absd(scan_area(triangle)) < 1e-9)
        return (SampleRun){0, 0};
    return (SampleRun){ceil_to_int(maxd(mind(mind(y[0], y[1]), y[2]), 0)),
                       ceil_to_int(mind(maxd(maxd(y[0], y[1]), y[2]), height))};
}

static inline SampleRun scan_columns(const ScanTriangle *triangle, int64_t row, int32_t width) {
    const double *x = triangle->x, *y = triangle->y;
    double left = width, right = 0, at = (double)row;
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++) {
        size_t j = (i + 2) % 3;
        if ((y[i] <= at) != (y[j] <= at)) {
            double crossing = lerp(x[i], x[j], (at - y[i]) / (y[j] - y[i]));
            left = mind(left, crossing);
            right = maxd(right, crossing);
        }
    }
    return (SampleRun){ceil_to_int(maxd(left, 0)), ceil_to_int(mind(right, width))};
}

/* How the barycentric weight of one corner changes from sample to sample. */
typedef struct WeightSlope {
    double per_x, per_y;
} WeightSlope;

/* Gives the slopes for the second and third corners. */
static inline void scan_slopes(const ScanTriangle *triangle, WeightSlope *b, WeightSlope *c) {
    const double *x = triangle->x, *y = triangle->y;
    double area = scan_area(triangle);
    *b = (WeightSlope){(y[2] - y[0]) / area, (x[0] - x[2]) / area};
    *c = (WeightSlope){(y[0] - y[1]) / area, (x[1] - x[0]) / area};
}

static inline double scan_weight(const ScanTriangle *triangle, WeightSlope slope, int64_t column,
                                 int64_t row) {
    return slope.per_x * ((double)column - triangle->x[0]) +
           slope.per_y * ((double)row - triangle->y[0]);
}

/* Blends a value at the three corners by the weights of the second and the third. */
static inline double blend_corners(double first, double second, double third, double b, double c) {
    return (1 - b - c) * first + b * second + c * third;
}

#endif
