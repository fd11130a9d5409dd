// Colours. Daylight is worked out in linear light, and the reference look in the picture's own values.
#pragma once

#include <math.h>
#include <stdint.h>

typedef struct rgb {
    float r, g, b;
} rgb_t;

static inline rgb_t rgb_grey(float level) {
    return (rgb_t){level, level, level};
}

static inline rgb_t rgb_add(rgb_t a, rgb_t b) {
    return (rgb_t){a.r + b.r, a.g + b.g, a.b + b.b};
}

static inline rgb_t rgb_mul(rgb_t a, rgb_t b) {
    return (rgb_t){a.r * b.r, a.g * b.g, a.b * b.b};
}

static inline rgb_t rgb_scale(rgb_t a, float s) {
    return rgb_mul(a, rgb_grey(s));
}

static inline rgb_t rgb_mix(rgb_t a, rgb_t b, float share_of_b) {
    return rgb_add(rgb_scale(a, 1 - share_of_b), rgb_scale(b, share_of_b));
}

static inline float saturate(float value) {
    return value > 0 ? (value < 1 ? value : 1) : 0;
}

static inline rgb_t rgb_saturate(rgb_t a) {
    return (rgb_t){saturate(a.r), saturate(a.g), saturate(a.b)};
}

static inline float linear_from_srgb(uint32_t byte) {
    const float value = (float)(byte & 0xFFU) / 255;
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

static inline float srgb_from_linear(float value) {
    return value <= 0.0031308F ? value * 12.92F : 1.055F * powf(value, 1 / 2.4F) - 0.055F;
}

// Converts a colour from 0xRRGGBB.
static inline rgb_t rgb_from_srgb(uint32_t color) {
    return (rgb_t){linear_from_srgb(color >> 16), linear_from_srgb(color >> 8), linear_from_srgb(color)};
}
