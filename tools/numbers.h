// A value in a report: one number, or several that make a vector.
#pragma once

typedef struct numbers {
    double parts[4];
    int count;
} numbers_t;
