/* The wavelet of Huygens' principle: the ground that a fire covers in a second from one point. It
 * is an ellipse with that point at its rear focus, which a slope then stretches uphill. */
#ifndef SWARD_FIRE_WAVELET_H
#define SWARD_FIRE_WAVELET_H

#include "math/vec2.h"

/* The members are floats, so that a stored wavelet equals the one that the same wind gives. */
typedef struct Wavelet {
    float head_speed; /* m/s */
    float x, z;       /* the eccentricity vector, which points downwind; 0 for a circle */
} Wavelet;

static inline bool wavelet_equal(Wavelet a, Wavelet b) {
    return a.head_speed == b.head_speed && a.x == b.x && a.z == b.z;
}

static inline sward_vec2 wavelet_eccentricity(Wavelet wavelet) {
    return (sward_vec2){wavelet.x, wavelet.z};
}

/* Returns the length over the breadth. */
static inline double wavelet_shape(Wavelet wavelet) {
    sward_vec2 eccentricity = wavelet_eccentricity(wavelet);
    return 1 / square_root(1 - vec2_dot(eccentricity, eccentricity));
}

/* Returns about how far a wavelet that has turned must shrink to fit inside the old one, wherever
 * the two touch. That factor is the least ratio of their radii of curvature. */
static inline double wavelet_rolling_share(Wavelet a, Wavelet b) {
    double turn = vec2_distance(wavelet_eccentricity(a), wavelet_eccentricity(b));
    double root = 1 + maxd(wavelet_shape(a), wavelet_shape(b)) * turn / 2;
    return 1 / (root * root * root);
}

/* What a change of wavelet does to a piece of the front. */
typedef struct Refraction {
    sward_vec2 ray; /* from the point that it now seems to come from */
    /* The factor on the run that the head makes while this piece advances a metre. */
    double run_ratio;
    double share; /* of the ray's run that is kept */
} Refraction;

/* A piece of the front keeps its normal when the wind changes. For a unit ray u and an eccentricity
 * vector e, that normal is along u - e, so the new ray is along the unit vector e' + s (u - e).
 *
 * A ray claims that the whole wavelet round its start has burnt. So the new one is shortened until
 * its wavelet fits inside the old, or the fire would race over ground that it had never reached. */
static inline Refraction wavelet_refract(Wavelet from, Wavelet to, sward_vec2 ray) {
    double length = vec2_length(ray), share = wavelet_rolling_share(from, to);
    if (length == 0)
        return (Refraction){ray, 1, share};
    sward_vec2 old = wavelet_eccentricity(from), next = wavelet_eccentricity(to);
    sward_vec2 normal = vec2_sub(vec2_scale(ray, 1 / length), old);
    double squared = vec2_dot(normal, normal), along = vec2_dot(normal, next);
    double s =
        (square_root(along * along + squared * (1 - vec2_dot(next, next))) - along) / squared;
    sward_vec2 direction = vec2_mul_add(next, normal, s);
    double scale_ratio = (1 - vec2_length(old)) / (1 - vec2_length(next));
    double new_length =
        share * (length - vec2_dot(old, ray)) / (scale_ratio * (1 - vec2_dot(next, direction)));
    return (Refraction){vec2_scale(direction, new_length), s * scale_ratio, share};
}

#endif
