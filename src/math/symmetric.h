// Small symmetric matrices, whose lower triangle is stored row by row.
#pragma once

#include "base/compiler.h"

#define TRIANGLE(size) ((size) * ((size) + 1) / 2)

// Returns the index of an entry of the lower triangle.
FORCE_INLINE int triangle_at(int row, int column) {
    ASSERT(column >= 0 && column <= row);
    return TRIANGLE(row) + column;
}

FORCE_INLINE int symmetric_at(int i, int j) {
    return i < j ? triangle_at(j, i) : triangle_at(i, j);
}
