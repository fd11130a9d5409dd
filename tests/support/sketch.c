#include "support/sketch.h"

sketch_t sketch;

static void keep(sketch_t *to, stroke_kind_t kind, stroke_t stroke) {
    assert_true(to->counts[kind] < MAX_STROKES);
    to->strokes[kind][to->counts[kind]++] = stroke;
}

static void keep_point(void *context, vec_t at, uint32_t color) {
    keep(context, POINTS, (stroke_t){{at, at, at}, color});
}

static void keep_line(void *context, vec_t a, vec_t b, uint32_t color) {
    keep(context, LINES, (stroke_t){{a, b, b}, color});
}

static void keep_triangle(void *context, vec_t a, vec_t b, vec_t c, uint32_t color) {
    keep(context, TRIANGLES, (stroke_t){{a, b, c}, color});
}

edn_draw_def sketch_begin(uint32_t switches) {
    sketch.counts[POINTS] = sketch.counts[LINES] = sketch.counts[TRIANGLES] = 0;
    edn_draw_def def;
    edn_draw_def_init(&def);
    def.switches = switches;
    def.point = keep_point;
    def.line = keep_line;
    def.triangle = keep_triangle;
    def.context = &sketch;
    return def;
}

int sketch_world(const edn_world *world, uint32_t switches) {
    const edn_draw_def def = sketch_begin(switches);
    assert_int_equal(edn_world_draw(world, &def), ED_OK);
    return sketch.counts[POINTS] + sketch.counts[LINES] + sketch.counts[TRIANGLES];
}

// Each triangle makes a tetrahedron with the origin. A 2D one is lifted to z = 3, so that gives its area.
double sketch_volume(void) {
    double volume = 0;
    FOR_EACH_STROKE(triangle, TRIANGLES) {
        float m[3][3] = {{0, 0, 3}, {0, 0, 3}, {0, 0, 3}};
        for (int i = 0; i < 3; ++i)
            vec_store(m[i], triangle->corners[i]);
        for (int i = 0; i < 3; ++i) {
            const float *b = m[(i + 1) % 3];
            const float *c = m[(i + 2) % 3];
            volume += m[i][2] * ((double)b[0] * c[1] - (double)b[1] * c[0]) / 6;
        }
    }
    return volume;
}

double sketch_length(void) {
    double length = 0;
    FOR_EACH_STROKE(line, LINES) length += vec_length(vec_sub(line->corners[1], line->corners[0]));
    return length;
}

aabb_t sketch_bounds(stroke_kind_t kind) {
    aabb_t bounds = aabb_empty();
    FOR_EACH_STROKE(stroke, kind) {
        for (int i = 0; i < 3; ++i)
            bounds = aabb_union(bounds, (aabb_t){stroke->corners[i], stroke->corners[i]});
    }
    return bounds;
}

const stroke_t *sketch_find(stroke_kind_t kind, vec_t place) {
    FOR_EACH_STROKE(stroke, kind) {
        for (int i = 0; i < 3; ++i) {
            if (vec_length(vec_sub(stroke->corners[i], place)) < 0.01F) return stroke;
        }
    }
    return NULL;
}
