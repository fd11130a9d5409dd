// The settings of a mesh's convex decomposition: "max_pieces" and "piece_tolerance".
#pragma once

#include "io/json/reader.h"
#include "io/objects/names.h"
#include "math/math.h"

typedef struct decomposition {
    uint32_t max_pieces;
    float tolerance;
} decomposition_t;

// Reads the two keys from an object that has others too. A key that is absent gets its default.
bool read_decomposition(const reader_t *reader, const node_t *node, decomposition_t *to);
