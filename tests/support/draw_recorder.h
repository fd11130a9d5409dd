// Keeps what debug drawing draws, and measures it.
#pragma once

#include "support/check.h"

typedef struct primitive {
    vec_t corners[3];
    uint32_t color;
} primitive_t;

enum { MAX_PRIMITIVES = 10000 };

// Indexed by the number of corners, less one.
typedef enum primitive_kind { POINTS, LINES, TRIANGLES, PRIMITIVE_KINDS } primitive_kind_t;

typedef struct draw_recorder {
    int counts[PRIMITIVE_KINDS];
    primitive_t primitives[PRIMITIVE_KINDS][MAX_PRIMITIVES];
} draw_recorder_t;

extern draw_recorder_t recorder;

// Empties the sketch, and gives a definition that draws in it.
edn_draw_def recorder_begin(uint32_t switches);

// Draws anew, and returns how many strokes there are of all kinds.
int record_world(const edn_world *world, uint32_t switches);

// The volume that the triangles enclose, or in 2D the area that they cover. Clockwise ones count against it.
double recorded_volume(void);

// The length of all the lines.
double recorded_length(void);

// Of all the corners of one kind.
aabb_t recorded_bounds(primitive_kind_t kind);

// A stroke with a corner within 1 cm of this place, or null.
const primitive_t *find_recorded(primitive_kind_t kind, vec_t place);

#define FOR_EACH_PRIMITIVE(primitive, kind)                                                                  \
    for (const primitive_t *(primitive) = recorder.primitives[kind];                                         \
         (primitive) < recorder.primitives[kind] + recorder.counts[kind]; ++(primitive))
