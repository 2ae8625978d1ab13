#include "plants/flutter.h"

/* The waves' frequencies over the natural one. They have no simple ratio, so a tip's path does not
 * repeat. */
#define ALONG_FREQUENCY 0.87
#define ACROSS_FREQUENCY 0.61

#define ACROSS_AMPLITUDE 0.5 /* over that along the wind */

/* An undamped spring that is stepped once a cycle does not respond at all, whatever drives it. */
#define MAX_GAIN 8

typedef struct Complex {
    double re, im;
} Complex;

static Complex multiply(Complex a, Complex b) {
    return (Complex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

static double magnitude(Complex value) {
    return square_root(value.re * value.re + value.im * value.im);
}

static double degrees_of(Complex value) {
    return sward_yaw_from_direction((sward_vec2){value.re, -value.im});
}

static uint64_t phase_of(double cycles) {
    return (uint64_t)(int64_t)((cycles - (double)floor_to_int(cycles)) * 0x1p62) << 2;
}

static FlutterWave make_wave(const sward_species_desc *desc, const DampedSpring *spring,
                             double rate, double frequency_ratio, double amplitude) {
    /* With g, c and h the spring's offset gain, coupling and velocity gain, the z-transform of its
     * step gives  target / bend = ((z - g) (z - h) + c^2) / (z ((1 - g) (z - h) + c^2)). */
    double cycles_per_step = frequency_ratio * desc->frequency / rate;
    SinCos turn = sward_sin_cos(360 * cycles_per_step);
    double g = spring->offset_gain, c = spring->coupling, h = spring->velocity_gain;
    Complex target = multiply((Complex){turn.cos - g, turn.sin}, (Complex){turn.cos - h, turn.sin});
    target.re += c * c;
    Complex bend = multiply((Complex){turn.cos, turn.sin},
                            (Complex){(1 - g) * (turn.cos - h) + c * c, (1 - g) * turn.sin});

    /* The same ratio in continuous time. Over 1, the plant is sluggish and moves less. */
    Complex exact = {1 - frequency_ratio * frequency_ratio, 2 * desc->damping * frequency_ratio};
    double gain = magnitude(target) / maxd(magnitude(bend) * maxd(magnitude(exact), 1), 1e-100);
    return (FlutterWave){phase_of(cycles_per_step),
                         (uint32_t)(phase_of((degrees_of(target) - degrees_of(bend)) / 360) >> 32),
                         to_float(amplitude * mind(gain, MAX_GAIN))};
}

Flutter sward_flutter(const sward_species_desc *desc, const DampedSpring *spring, double rate) {
    if (desc->flutter == 0 || desc->wind_response == 0 || desc->max_bend == 0)
        return (Flutter){0};
    return (Flutter){
        make_wave(desc, spring, rate, ALONG_FREQUENCY, desc->flutter),
        make_wave(desc, spring, rate, ACROSS_FREQUENCY, desc->flutter * ACROSS_AMPLITUDE),
        (float)(1 / desc->max_bend)};
}
