// Loose points, lines and triangles, as the engine's debug drawing gives them and as the demos add them.
#pragma once

#include "tools/view/list.h"

#include <eider/eider.h>

typedef struct sketch_vertex {
    ed3_vec at;
    uint8_t color[4];
} sketch_vertex_t;

typedef LIST(sketch_vertex_t) sketch_list_t;

typedef struct sketch {
    sketch_list_t points, lines, triangles;
} sketch_t;

// Colours are 0xRRGGBBAA.
void color_to_bytes(uint32_t color, uint8_t *bytes);
void sketch_add(sketch_list_t *list, ed3_vec at, uint32_t color);
void sketch_line(sketch_t *sketch, ed3_vec a, ed3_vec b, uint32_t color);

// A flat ring that faces z, and shades from one colour inside to the other outside.
void sketch_ring(sketch_t *sketch, ed3_vec center, float inner, float outer, uint32_t inner_color,
                 uint32_t outer_color);

void sketch_clear(sketch_t *sketch);
void sketch_release(sketch_t *sketch);
