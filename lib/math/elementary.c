/* Each function reduces its argument to a small range, and evaluates a truncated series there. */
#include "math/elementary.h"

#include <string.h>

SinCos sward_sin_cos(double degrees) {
    int64_t quadrant = round_to_int(degrees / 90);
    double x = (degrees - (double)quadrant * 90) * (PI / 180);

    /* Evaluate the Taylor series by Horner's rule. For |x| <= pi/4, eight steps give full
     * precision. */
    double sine = 1, cosine = 1;
#pragma GCC unroll 8
    for (int n = 16; n > 0; n -= 2) {
        sine = 1 - sine * (x * x * (1.0 / (n * (n + 1))));
        cosine = 1 - cosine * (x * x * (1.0 / (n * (n - 1))));
    }
    sine *= x;

    /* Each quarter turn moves one place along this cycle. It has 0 - v because -v would turn a zero
     * into a negative zero. */
    const double cycle[] = {sine, cosine, 0 - sine, 0 - cosine};
    return (SinCos){cycle[(uint64_t)quadrant % 4], cycle[(uint64_t)(quadrant + 1) % 4]};
}

sward_vec2 sward_direction_from_yaw(double degrees) {
    SinCos angle = sward_sin_cos(degrees);
    return (sward_vec2){angle.cos, 0 - angle.sin};
}

/* Adding a vector's length to its x halves its angle. After 16 halvings the angle is so small
 * that it can be taken as its tangent, and is multiplied back by 2^16. */
double sward_yaw_from_direction(sward_vec2 direction) {
    for (int i = 0; i < 16; i++)
        direction.x += square_root(direction.x * direction.x + direction.z * direction.z);
    return direction.x > 0 ? -direction.z / direction.x * 65536 * (180 / PI) : 180;
}

/* Builds 2^exponent from its bit pattern. The exponent must be from -1022 to 1023. */
static double power_of_two(int64_t exponent) {
    uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Uses e^x = 2^k e^r, where |r| <= ln(2) / 2, and the Taylor series of e^r. */
double sward_exp(double x) {
    if (x < -700)
        return 0;
    int64_t exponent_of_two = round_to_int(x / LN_2);
    double reduced = x - (double)exponent_of_two * LN_2;
    double sum = 1;
    for (int n = 13; n > 0; n--)
        sum = 1 + sum * (reduced / n);
    return sum * power_of_two(exponent_of_two);
}

/* Splits x into 2^k m, with the mantissa m between sqrt(1/2) and sqrt(2). */
double sward_log(double x) {
    uint64_t bits;
    const double sqrt_2 = 1.4142135623730951;
    double centred = x * sqrt_2; /* its exponent is k */
    memcpy(&bits, &centred, sizeof bits);
    int64_t exponent_of_two = (int64_t)(bits >> 52) - 1023;
    double mantissa = x * power_of_two(-exponent_of_two);

    /* Sum the series of log(m) = 2 atanh(s), where s = (m - 1) / (m + 1). */
    double s = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int n = 21; n > 0; n -= 2)
        sum = 1.0 / n + sum * (s * s);
    return 2 * s * sum + (double)exponent_of_two * LN_2;
}

double sward_power(double x, double exponent) {
    return x > 0 ? sward_exp(exponent * sward_log(x)) : 0;
}

double sward_cube_root(double x) {
    double root = sward_power(x, 1.0 / 3);
    return root > 0 ? root - (root - x / (root * root)) / 3 : 0; /* one Newton iteration */
}
