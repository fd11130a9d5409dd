// The primitives of debug drawing: points, lines and triangles in a local frame, sent to the host's
// callbacks.
#pragma once

#include "draw/names.h"
#include "math/math.h"

typedef struct draw_context {
    const edn_draw_def *def;
    transform_t frame; // relative to the draw definition's origin
    uint32_t color;    // of points and lines
    uint32_t fill;     // of triangles
    bool draws_lines, draws_triangles;
    bool fills_inverted_meshes; // fill a closed mesh whichever way it faces, as it is solid on a dynamic body
} draw_context_t;

// Returns a context for drawing points and lines in the frame `pose`.
static inline draw_context_t draw_context_at(const edn_draw_def *def, pose_t pose, uint32_t color) {
    return (draw_context_t){
        def, {point_sub(pose.position, def->origin), pose.rotation}, color, 0, true, false, false};
}

// Returns a context for drawing points and lines about `point`, with the world's axes.
static inline draw_context_t draw_context_at_point(const edn_draw_def *def, point_t point, uint32_t color) {
    return draw_context_at(def, (pose_t){point, rot_identity()}, color);
}

// Returns whether any of a sphere about the frame's origin is in range.
static inline bool draw_is_in_range(const draw_context_t *draw, float radius) {
    return vec_length(draw->frame.position) - radius <= draw->def->range;
}

static inline void draw_point(const draw_context_t *draw, vec_t at) {
    const edn_draw_def *def = draw->def;
    if (def->point) def->point(def->context, transform_apply(draw->frame, at), draw->color);
}

static inline void draw_line(const draw_context_t *draw, vec_t a, vec_t b) {
    const edn_draw_def *def = draw->def;
    if (draw->draws_lines && def->line)
        def->line(def->context, transform_apply(draw->frame, a), transform_apply(draw->frame, b),
                  draw->color);
}

static inline void draw_triangle(const draw_context_t *draw, vec_t a, vec_t b, vec_t c) {
    const edn_draw_def *def = draw->def;
    if (draw->draws_triangles && def->triangle) {
        def->triangle(def->context, transform_apply(draw->frame, a), transform_apply(draw->frame, b),
                      transform_apply(draw->frame, c), draw->fill);
    }
}

static inline void draw_quad(const draw_context_t *draw, vec_t a, vec_t b, vec_t c, vec_t d) {
    draw_triangle(draw, a, b, c);
    draw_triangle(draw, a, c, d);
}

void draw_box_edges(const draw_context_t *draw, aabb_t box);

// Draws a circle about the frame's origin, in its xy plane.
void draw_circle_outline(const draw_context_t *draw, float radius);

// Draws a line along each of the frame's axes, through its origin.
void draw_cross(const draw_context_t *draw, float radius);

enum { CIRCLE_SIDES = 32 };

// Returns a corner of the polygon that stands for the unit circle of the xy plane, counted anticlockwise from
// x.
vec_t circle_corner(uint32_t corner);

// The size of a mark that stands for a point or a direction, in metres.
#define MARK_SIZE 0.1F

// docs/debugging.md lists these.
#define COLOR_STATIC 0x9AA3ADFFU
#define COLOR_KINEMATIC 0x4D9DF0FFU
#define COLOR_DYNAMIC 0xF5B83DFFU
#define COLOR_ASLEEP 0x9C7BC4FFU
#define COLOR_TRIGGER 0x3DD6B0FFU
#define COLOR_BOX 0xE667C8FFU
#define COLOR_TREE 0x7F8CFFFFU
#define COLOR_MASS 0xFFFFFFFFU
#define COLOR_CONTACT 0xFF7A29FFU
#define COLOR_ENTER 0x4CE64CFFU
#define COLOR_EXIT 0xF03C3CFFU
#define COLOR_JOINT 0x33E0F0FFU
#define COLOR_GRAB 0xFFF04DFFU
#define COLOR_CHARACTER 0xB4F05AFFU
#define COLOR_WATER 0x3C8CE6FFU
#define COLOR_WET 0x1F5CFFFFU
#define COLOR_DRY 0xFFE0A0FFU
