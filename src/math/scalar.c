// Deterministic sine, cosine and arc tangent, by range reduction and Taylor series.
#include "math/scalar.h"

#define HALF_TURN 3.14159265358979323846

// The Taylor series by Horner's rule, for |x| <= pi / 4.
static sine_cosine_t small_sine_cosine(double x) {
    double sine = 1;
    double cosine = 1;
    UNROLL for (int n = 16; n > 0; n -= 2) {
        sine = 1 - sine * (x * x * (1.0 / (n * (n + 1))));
        cosine = 1 - cosine * (x * x * (1.0 / (n * (n - 1))));
    }
    return (sine_cosine_t){sine * x, cosine};
}

sine_cosine_t sine_cosine(double angle) {
    if (fabs(angle) < HALF_TURN / 4) return small_sine_cosine(angle);
    if (!(fabs(angle) < 1e15)) return (sine_cosine_t){0, 0};
    const int64_t quarters = (int64_t)(angle / (HALF_TURN / 2) + (angle < 0 ? -0.5 : 0.5));
    const sine_cosine_t rest = small_sine_cosine(angle - (double)quarters * (HALF_TURN / 2));
    switch ((uint64_t)quarters % 4) {
    case 0: return rest;
    case 1: return (sine_cosine_t){rest.cosine, -rest.sine};
    case 2: return (sine_cosine_t){-rest.sine, -rest.cosine};
    default: return (sine_cosine_t){-rest.cosine, rest.sine};
    }
}

// For 0 <= t <= 1. Two halvings, tan(a / 2) = t / (1 + sqrt(1 + t^2)), bring t below 0.2 for the series.
static double small_arc_tangent(double t) {
    t = t / (1 + sqrt(1 + t * t));
    t = t / (1 + sqrt(1 + t * t));
    double sum = 0;
    UNROLL for (int n = 19; n > 0; n -= 2) sum = 1.0 / n - sum * t * t;
    return 4 * t * sum;
}

double arc_tangent(double y, double x) {
    const double across = fabs(x);
    const double up = fabs(y);
    if (across == 0 && up == 0) return 0;
    double angle =
        up <= across ? small_arc_tangent(up / across) : HALF_TURN / 2 - small_arc_tangent(across / up);
    if (x < 0) angle = HALF_TURN - angle;
    return y < 0 ? -angle : angle;
}
