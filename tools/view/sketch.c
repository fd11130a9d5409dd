#include "tools/view/sketch.h"

#include "math/math.h"

#include <stdlib.h>

enum { RING_SEGMENTS = 64 };

void color_to_bytes(uint32_t color, uint8_t *bytes) {
    for (int i = 0; i < 4; ++i)
        bytes[i] = (uint8_t)(color >> (24 - 8 * i));
}

void sketch_add(sketch_list_t *list, ed3_vec at, uint32_t color) {
    sketch_vertex_t *vertex = list_add(list);
    vertex->at = at;
    color_to_bytes(color, vertex->color);
}

void sketch_line(sketch_t *sketch, ed3_vec a, ed3_vec b, uint32_t color) {
    sketch_add(&sketch->lines, a, color);
    sketch_add(&sketch->lines, b, color);
}

void sketch_ring(sketch_t *sketch, ed3_vec center, float inner, float outer, uint32_t inner_color,
                 uint32_t outer_color) {
    static const struct {
        int ahead;
        bool is_outer;
    } corners[] = {{0, false}, {0, true}, {1, true}, {0, false}, {1, true}, {1, false}};
    for (int segment = 0; segment < RING_SEGMENTS; ++segment)
        for (size_t i = 0; i < COUNT_OF(corners); ++i) {
            const float angle = (float)(segment + corners[i].ahead) * 2 * PI / RING_SEGMENTS;
            const vec_t outwards = {cosf(angle), sinf(angle), 0};
            sketch_add(&sketch->triangles,
                       vec_add_scaled(center, outwards, corners[i].is_outer ? outer : inner),
                       corners[i].is_outer ? outer_color : inner_color);
        }
}

void sketch_clear(sketch_t *sketch) {
    sketch->points.count = sketch->lines.count = sketch->triangles.count = 0;
}

void sketch_release(sketch_t *sketch) {
    free(sketch->points.items);
    free(sketch->lines.items);
    free(sketch->triangles.items);
    *sketch = (sketch_t){0};
}
