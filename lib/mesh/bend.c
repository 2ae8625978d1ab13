/* Bends a plant's mesh while preserving the length of its stem.
 *
 * At a fraction t of its length, the stem is displaced sideways by bend * t^exponent of that
 * length. The derivative of this is the sine of the stem's angle from the vertical. A vertex's
 * new height is the integral of the cosine, found by four-point Gauss-Legendre quadrature.
 *
 * docs/examples/pose.glsl is the same deformation as a shader, and must be changed with this
 * file. */
#include "math/simd.h"
#include "platform/float_env.h"

#include <sward/mesh.h>

/* The Gauss-Legendre nodes and weights for the interval [0, 1]. */
#define GAUSS_POINTS 4
static const float gauss_nodes[GAUSS_POINTS] = {0.0694318f, 0.3300095f, 0.6699905f, 0.9305682f};
static const float gauss_weights[GAUSS_POINTS] = {0.1739274f, 0.3260726f, 0.3260726f, 0.1739274f};

/* The curve of a bent stem. The exponent is 2, a parabola, until the tip is horizontal. It then
 * falls to 1 as `bend` rises to 1, which keeps the sine from exceeding 1. */
typedef struct BendCurve {
    float bend, exponent;
    float direction_x, direction_z;  /* unit length */
    float slope_ratio[GAUSS_POINTS]; /* the sine at each node, over the sine at the vertex */
} BendCurve;

static float fast_pow(float base, float exponent) {
    return exponent == 1 ? base : simd_exp(exponent * simd_log(simd_max(base, 1e-12f)));
}

static float cos_from_sin(float sine) {
    return simd_sqrt(simd_max(1 - sine * sine, 0));
}

static void bend_vertex(sward_vertex *vertex, const BendCurve *curve, float height) {
    float *position = vertex->position, *normal = vertex->normal;
    float t = simd_min(position[1] / height, 1);
    /* The means are over the stem below the vertex. Times that length, they give its sideways
     * displacement and its height. */
    float mean_sine = curve->bend * fast_pow(t, curve->exponent - 1);
    float sine = simd_min(mean_sine * curve->exponent, 1), mean_cosine = 0;
    for (size_t i = 0; i < GAUSS_POINTS; i++)
        mean_cosine += gauss_weights[i] * cos_from_sin(sine * curve->slope_ratio[i]);
    position[0] += curve->direction_x * mean_sine * t * height;
    position[1] -= (1 - mean_cosine) * t * height;
    position[2] += curve->direction_z * mean_sine * t * height;

    /* Transform the normal by the inverse transpose of the deformation's Jacobian. The lower
     * limit on the cosine keeps it from vanishing where the stem lies flat. */
    float cosine = simd_max(cos_from_sin(sine), 0.02f);
    float x = normal[0] * cosine, z = normal[2] * cosine;
    float y = normal[1] - sine * (normal[0] * curve->direction_x + normal[2] * curve->direction_z);
    float inv_length = 1 / simd_sqrt(simd_max(x * x + y * y + z * z, 1e-12f));
    normal[0] = x * inv_length;
    normal[1] = y * inv_length;
    normal[2] = z * inv_length;
}

void sward_bend(sward_vertex *vertices, size_t count, float height, float bend_x, float bend_z) {
    DEFAULT_FLOAT_ENV;
    double bend = square_root((double)bend_x * bend_x + (double)bend_z * bend_z);
    if (!(bend > 1e-9 && bend <= FLT_MAX && height > 0))
        return;
    BendCurve curve = {(float)mind(bend, 1), (float)clamp(1 / bend, 1, 2), (float)(bend_x / bend),
                       .direction_z = (float)(bend_z / bend)};
    for (size_t i = 0; i < GAUSS_POINTS; i++)
        curve.slope_ratio[i] = fast_pow(gauss_nodes[i], curve.exponent - 1);
    for (size_t i = 0; i < count; i++)
        if (vertices[i].position[1] > 0)
            bend_vertex(&vertices[i], &curve, height);
}
