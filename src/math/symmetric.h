// Small symmetric matrices, whose lower triangle is stored row by row.
#pragma once

#include "base/compiler.h"

#define TRIANGLE(size) ((size) * ((size) + 1) / 2)

// For a column that is not beyond the row.
FORCE_INLINE int triangle_at(int row, int column) {
    return TRIANGLE(row) + column;
}

FORCE_INLINE int symmetric_at(int i, int j) {
    return i < j ? triangle_at(j, i) : triangle_at(i, j);
}
