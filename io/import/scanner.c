// Words and numbers in the text of OBJ and STL files. Nothing here follows the locale.
#include "io/import/import.h"

#include <stdlib.h>
#include <string.h>

static bool is_blank(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\f' || letter == '\v';
}

// A backslash at the end of a line joins it to the next.
static bool is_join(const char *at) {
    return at[0] == '\\' && at[1] == '\n' && at[2];
}

static void skip_blanks(scanner_t *scanner) {
    while (is_blank(*scanner->at) || is_join(scanner->at))
        scanner->at += is_join(scanner->at) ? 2 : 1;
}

word_t scan_word(scanner_t *scanner) {
    skip_blanks(scanner);
    const char *start = scanner->at;
    const char *at = start;
    while (*at && *at != '\n' && *at != '#' && !is_blank(*at) && !is_join(at))
        ++at;
    scanner->at = at;
    return (word_t){start, (size_t)(at - start)};
}

word_t scan_rest_of_line(scanner_t *scanner) {
    skip_blanks(scanner);
    word_t rest = {scanner->at, strcspn(scanner->at, "\n")};
    scanner->at += rest.length;
    while (rest.length > 0 && is_blank(rest.start[rest.length - 1]))
        --rest.length;
    return rest;
}

bool scan_next_line(scanner_t *scanner) {
    scanner->at += strcspn(scanner->at, "\n");
    if (!scanner->at[0] || !scanner->at[1]) return false;
    ++scanner->at;
    return true;
}

bool word_is(word_t word, const char *text) {
    for (size_t i = 0; i < word.length; ++i) {
        const char letter = word.start[i];
        if (!text[i] || text[i] != (letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter))
            return false;
    }
    return !text[word.length];
}

bool refuse_scanned(const scanner_t *scanner, word_t word, const char *cause) {
    const source_t *source = scanner->reader->source;
    const size_t offset = (size_t)(word.start - source->text);
    if (word.length == 0) return fail_at_offset(source, offset, "%s", cause);
    return fail_at_offset(source, offset, "`%.*s` %s", word.length < 40 ? (int)word.length : 40, word.start,
                          cause);
}

// ---- Numbers

typedef struct decimal {
    double digits;
    int exponent; // of ten
    bool has_digits;
} decimal_t;

// Appends a run of digits to a number. Each adds `step` to the exponent, and 1 more if it is beyond a
// double's precision.
static const char *take_digits(const char *at, int step, decimal_t *number) {
    for (; *at >= '0' && *at <= '9'; ++at) {
        const bool is_kept = number->digits < 1e17;
        if (is_kept) number->digits = 10 * number->digits + (*at - '0');
        if (abs(number->exponent) < 10000) number->exponent += step + !is_kept;
        number->has_digits = true;
    }
    return at;
}

static const char *take_sign(const char *at, double *sign) {
    *sign = *at == '-' ? -1 : 1;
    return at + (*at == '-' || *at == '+');
}

static double power_of_ten(int exponent) {
    double power = 1;
    double square = 10;
    for (; exponent > 0; exponent /= 2) {
        if (exponent % 2) power *= square;
        square *= square;
    }
    return power;
}

// The decimal mark may be a comma, as programs write it under many locales.
static bool parse_number(word_t word, double *to) {
    decimal_t number = {0};
    double sign = 1;
    const char *at = take_digits(take_sign(word.start, &sign), 0, &number);
    if (*at == '.' || *at == ',') at = take_digits(at + 1, -1, &number);
    if (*at == 'e' || *at == 'E') {
        decimal_t power = {0};
        double power_sign = 1;
        at = take_digits(take_sign(at + 1, &power_sign), 0, &power);
        if (!power.has_digits) return false;
        number.exponent += (int)(power_sign * fmin(power.digits, 100000));
    }
    const double scale = number.digits > 0 ? power_of_ten(abs(number.exponent)) : 1;
    *to = sign * (number.exponent < 0 ? number.digits / scale : number.digits * scale);
    return number.has_digits && at == word.start + word.length && fabs(*to) <= FLT_MAX;
}

bool scan_point(scanner_t *scanner, point_t *to) {
    double parts[3];
    for (int i = 0; i < 3; ++i) {
        const word_t word = scan_word(scanner);
        if (word.length == 0) return refuse_scanned(scanner, word, "a vertex needs three numbers");
        if (!parse_number(word, &parts[i])) return refuse_scanned(scanner, word, "is not a finite number");
    }
    *to = point_load(parts);
    return true;
}
