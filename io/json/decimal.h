// Numbers as short decimals, whatever the locale. It is inline so that the command can use it too.
#pragma once

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct decimal {
    char text[32];
} decimal_t;

// printf and strtod agree about the locale's decimal point, so this text is only for them.
static inline decimal_t decimal_scientific(double value, int digits) {
    decimal_t decimal;
    (void)snprintf(decimal.text, sizeof decimal.text, "%.*e", digits - 1, value);
    return decimal;
}

static inline double decimal_round(double value, int digits) {
    return strtod(decimal_scientific(value, digits).text, NULL);
}

// The shortest decimal that rounds to this float. One of fewer than FLT_DIG digits shows as trailing zeros.
static inline double decimal_of_float(float value) {
    for (int digits = FLT_DIG; digits < FLT_DECIMAL_DIG; ++digits) {
        const double rounded = decimal_round((double)value, digits);
        if ((float)rounded == value) return rounded;
    }
    return decimal_round((double)value, FLT_DECIMAL_DIG);
}

// The shortest decimal within `tolerance` of a value. That may itself be as near to a shorter one, which is
// then taken, so that a file is written the same again.
static inline double decimal_near(double value, double tolerance) {
    if (fabs(value) <= tolerance) return 0;
    for (int digits = 1; tolerance > 0 && digits <= DBL_DIG; ++digits) {
        const double rounded = decimal_round(value, digits);
        if (fabs(rounded - value) <= tolerance)
            return rounded == value ? value : decimal_near(rounded, tolerance);
    }
    return value;
}

// The fewest digits that bring a finite value back, and the power of ten of the first. Returns their count.
static inline int decimal_digits(double value, char digits[DBL_DECIMAL_DIG], int *power) {
    int precision = DBL_DIG;
    decimal_t shown = decimal_scientific(value, precision);
    while (precision < DBL_DECIMAL_DIG && strtod(shown.text, NULL) != value)
        shown = decimal_scientific(value, ++precision);
    const char *at = shown.text;
    int count = 0;
    for (; *at != 'e'; ++at)
        if (*at >= '0' && *at <= '9') digits[count++] = *at;
    *power = (int)strtol(at + 1, NULL, 10);
    while (count > 1 && digits[count - 1] == '0')
        --count;
    return count;
}

// A finite value as JSON has it, with `point` for the decimal point. Zero has no sign.
static inline decimal_t decimal_text(double value, char point) {
    char digits[DBL_DECIMAL_DIG] = {'0'};
    int power = 0;
    const int count = value == 0 ? 1 : decimal_digits(value, digits, &power);
    const bool is_plain = power >= -5 && power <= DBL_DIG;
    const int units = is_plain ? power : 0; // the place in `digits` that the point follows
    decimal_t decimal = {{0}};
    size_t length = 0;
    if (value < 0) decimal.text[length++] = '-';
    for (int i = units < 0 ? units : 0; i < count || i <= units; ++i) {
        if (i == units + 1) decimal.text[length++] = point;
        decimal.text[length++] = (char)(i >= 0 && i < count ? digits[i] : '0');
    }
    if (!is_plain) (void)snprintf(decimal.text + length, sizeof decimal.text - length, "e%d", power);
    return decimal;
}
