// Records the primitives that debug drawing emits, and measures them.
#pragma once

#include "support/check.h"

typedef struct primitive {
    vec_t corners[3];
    uint32_t color;
} primitive_t;

enum { MAX_PRIMITIVES = 10000 };

// A primitive's kind is its number of corners, less one.
typedef enum primitive_kind { POINTS, LINES, TRIANGLES, PRIMITIVE_KINDS } primitive_kind_t;

typedef struct draw_recorder {
    int counts[PRIMITIVE_KINDS];
    primitive_t primitives[PRIMITIVE_KINDS][MAX_PRIMITIVES];
} draw_recorder_t;

extern draw_recorder_t recorder;

// Empties the recorder, and returns a definition that draws into it.
edn_draw_def recorder_begin(uint32_t switches);

// Records a new drawing of the world, and returns the number of primitives.
int record_world(const edn_world *world, uint32_t switches);

// Returns the volume that the triangles enclose, or in 2D the area that they cover. Clockwise ones count
// against it.
double recorded_volume(void);

// Returns the total length of the lines.
double recorded_length(void);

// Returns the AABB of the primitives of one kind.
aabb_t recorded_bounds(primitive_kind_t kind);

// Returns a primitive with a corner within 1 cm of this place, or null.
const primitive_t *find_recorded(primitive_kind_t kind, vec_t place);

#define FOR_EACH_PRIMITIVE(primitive, kind)                                                                  \
    for (const primitive_t *(primitive) = recorder.primitives[kind];                                         \
         (primitive) < recorder.primitives[kind] + recorder.counts[kind]; ++(primitive))
