// The bounds and positions of a scene's bodies, for framing it. Compiled once for each dimension.
#include "tools/trace/paint.h"

#include <stdlib.h>

// A static body is included if that makes the view at most this many times as large.
#define MAX_STATIC_GROWTH 2.0

static void add_point(trace_bounds_t *bounds, point_t point) {
    for (int axis = 0; axis < DIM; ++axis) {
        const double at = point_at(point, axis);
        bounds->low[axis] = bounds->is_set ? fmin(bounds->low[axis], at) : at;
        bounds->high[axis] = bounds->is_set ? fmax(bounds->high[axis], at) : at;
    }
    bounds->is_set = true;
}

static trace_bounds_t joined(trace_bounds_t a, trace_bounds_t b) {
    if (b.is_set) {
        add_point(&a, point_load(b.low));
        add_point(&a, point_load(b.high));
    }
    return a;
}

static double diagonal(trace_bounds_t bounds) {
    return vec_length(point_sub(point_load(bounds.high), point_load(bounds.low)));
}

typedef struct outline {
    trace_bounds_t bounds;
    point_t origin;
} outline_t;

static void add_edge(void *context, vec_t a, vec_t b, uint32_t color) {
    (void)color;
    outline_t *outline = context;
    add_point(&outline->bounds, point_add(outline->origin, a));
    add_point(&outline->bounds, point_add(outline->origin, b));
}

// Returns the bounds of a body's shapes' edges, without planes. They are empty for a body that cannot be
// seen, or when out of memory.
static trace_bounds_t body_bounds(const edn_world *world, edn_body body) {
    if (!edn_body_is_valid(world, body) || !edn_body_is_enabled(world, body)) return (trace_bounds_t){0};
    outline_t outline = {.origin = edn_body_get_position(world, body)};
    edn_draw_def def;
    edn_draw_def_init(&def);
    def.origin = outline.origin;
    def.range = (float)ED_MAX_COORDINATE;
    def.line = add_edge;
    def.context = &outline;
    edn_shape *shapes = calloc(edn_body_get_shapes(world, body, NULL, 0) + 1, sizeof *shapes);
    const size_t count = shapes ? edn_body_get_shapes(world, body, NULL, 0) : 0;
    edn_body_get_shapes(world, body, shapes, count);
    for (size_t i = 0; i < count; ++i) {
        const edn_geometry geometry = edn_shape_get_geometry(world, shapes[i]);
        if (geometry.type != ED_GEOMETRY_PLANE)
            edn_geometry_draw(&geometry, edn_shape_get_pose(world, shapes[i]), 0, &def, NULL);
    }
    free(shapes);
    return outline.bounds;
}

static bool is_static(const edn_world *world, edn_body body) {
    return edn_body_is_valid(world, body) && edn_body_get_type(world, body) == ED_STATIC;
}

static void extend_bounds(trace_bounds_t *bounds, const ed_scene *scene) {
    const edn_world *world = edn_scene_get_world(scene);
    trace_bounds_t moving = {0};
    for (size_t i = 0; i < ed_scene_get_body_count(scene); ++i) {
        const edn_body body = edn_scene_get_body(scene, i);
        if (!is_static(world, body)) moving = joined(moving, body_bounds(world, body));
    }
    *bounds = joined(*bounds, moving);
    for (size_t i = 0; i < ed_scene_get_body_count(scene); ++i) {
        const edn_body body = edn_scene_get_body(scene, i);
        if (!is_static(world, body)) continue;
        const trace_bounds_t fixed = body_bounds(world, body);
        if (!moving.is_set || diagonal(joined(moving, fixed)) <= MAX_STATIC_GROWTH * diagonal(moving))
            *bounds = joined(*bounds, fixed);
    }
}

static bool locate(const ed_scene *scene, const char *name, double position[3]) {
    const edn_world *world = edn_scene_get_world(scene);
    const edn_body body = edn_world_find_body(world, name);
    for (int axis = 0; axis < 3 && body.id; ++axis)
        position[axis] = axis < DIM ? point_at(edn_body_get_position(world, body), axis) : 0;
    return body.id;
}

const surveyor_t DIM_SYMBOL(surveyor) = {extend_bounds, locate};
