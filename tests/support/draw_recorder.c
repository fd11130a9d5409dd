#include "support/draw_recorder.h"

draw_recorder_t recorder;

static void keep(draw_recorder_t *to, primitive_kind_t kind, primitive_t primitive) {
    assert_true(to->counts[kind] < MAX_PRIMITIVES);
    to->primitives[kind][to->counts[kind]++] = primitive;
}

static void keep_point(void *context, vec_t at, uint32_t color) {
    keep(context, POINTS, (primitive_t){{at, at, at}, color});
}

static void keep_line(void *context, vec_t a, vec_t b, uint32_t color) {
    keep(context, LINES, (primitive_t){{a, b, b}, color});
}

static void keep_triangle(void *context, vec_t a, vec_t b, vec_t c, uint32_t color) {
    keep(context, TRIANGLES, (primitive_t){{a, b, c}, color});
}

edn_draw_def recorder_begin(uint32_t switches) {
    recorder.counts[POINTS] = recorder.counts[LINES] = recorder.counts[TRIANGLES] = 0;
    edn_draw_def def;
    edn_draw_def_init(&def);
    def.switches = switches;
    def.point = keep_point;
    def.line = keep_line;
    def.triangle = keep_triangle;
    def.context = &recorder;
    return def;
}

int record_world(const edn_world *world, uint32_t switches) {
    const edn_draw_def def = recorder_begin(switches);
    assert_int_equal(edn_world_draw(world, &def), ED_OK);
    return recorder.counts[POINTS] + recorder.counts[LINES] + recorder.counts[TRIANGLES];
}

// Each triangle makes a tetrahedron with the origin. A 2D one is lifted to z = 3, so that gives its area.
double recorded_volume(void) {
    double volume = 0;
    FOR_EACH_PRIMITIVE(triangle, TRIANGLES) {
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

double recorded_length(void) {
    double length = 0;
    FOR_EACH_PRIMITIVE(line, LINES) length += vec_length(vec_sub(line->corners[1], line->corners[0]));
    return length;
}

aabb_t recorded_bounds(primitive_kind_t kind) {
    aabb_t bounds = aabb_empty();
    FOR_EACH_PRIMITIVE(primitive, kind) {
        for (int i = 0; i < 3; ++i)
            bounds = aabb_union(bounds, (aabb_t){primitive->corners[i], primitive->corners[i]});
    }
    return bounds;
}

const primitive_t *find_recorded(primitive_kind_t kind, vec_t place) {
    FOR_EACH_PRIMITIVE(primitive, kind) {
        for (int i = 0; i < 3; ++i) {
            if (vec_length(vec_sub(primitive->corners[i], place)) < 0.01F) return primitive;
        }
    }
    return NULL;
}
