// Scalar maths that gives the same bits everywhere: only + - * / and square roots, which IEEE 754 fixes.
#pragma once

#include "base/compiler.h"
#include "math/names.h"

#include <float.h>
#include <math.h>

// Unoptimised code would call MinGW's library, whose roots come from the x87 unit. That rounds twice, and in
// a mode of its own.
#ifdef __MINGW32__
#define sqrt(x) __builtin_sqrt(x)
#define sqrtf(x) __builtin_sqrtf(x)
#endif

#define PI 3.14159265358979323846F

static inline float min_float(float a, float b) {
    return a < b ? a : b;
}

static inline float max_float(float a, float b) {
    return a > b ? a : b;
}

static inline float clamp_float(float value, float low, float high) {
    return min_float(max_float(value, low), high);
}

// A decaying value is zeroed below this, before it reaches denormals, which are slow.
#define TINY 1e-15F

typedef struct sine_cosine_pair {
    double sine, cosine;
} sine_cosine_t;

// To 1e-15, plus 2e-16 of the angle. Beyond 1e15 radians, or for NaN, both are 0.
sine_cosine_t sine_cosine(double angle);

// The angle of (x, y), from -pi to pi, to 1e-14.
double arc_tangent(double y, double x);
