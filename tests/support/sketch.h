// Keeps what debug drawing draws, and measures it.
#pragma once

#include "support/check.h"

typedef struct stroke {
    vec_t corners[3];
    uint32_t color;
} stroke_t;

enum { MAX_STROKES = 10000 };

// Indexed by the number of corners, less one.
typedef enum stroke_kind { POINTS, LINES, TRIANGLES, STROKE_KINDS } stroke_kind_t;

typedef struct sketch {
    int counts[STROKE_KINDS];
    stroke_t strokes[STROKE_KINDS][MAX_STROKES];
} sketch_t;

extern sketch_t sketch;

// Empties the sketch, and gives a definition that draws in it.
edn_draw_def sketch_begin(uint32_t switches);

// Draws anew, and returns how many strokes there are of all kinds.
int sketch_world(const edn_world *world, uint32_t switches);

// The volume that the triangles enclose, or in 2D the area that they cover. Clockwise ones count against it.
double sketch_volume(void);

// The length of all the lines.
double sketch_length(void);

// Of all the corners of one kind.
aabb_t sketch_bounds(stroke_kind_t kind);

// A stroke with a corner within 1 cm of this place, or null.
const stroke_t *sketch_find(stroke_kind_t kind, vec_t place);

#define FOR_EACH_STROKE(stroke, kind)                                                                        \
    for (const stroke_t *(stroke) = sketch.strokes[kind];                                                    \
         (stroke) < sketch.strokes[kind] + sketch.counts[kind]; ++(stroke))
