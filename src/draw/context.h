// A pen draws in a frame of its own, through the host's callbacks.
#pragma once

#include "draw/names.h"
#include "math/math.h"

typedef struct context {
    const edn_draw_def *def;
    transform_t frame; // from the definition's origin
    uint32_t color;    // of points and lines
    uint32_t fill;     // of triangles
    bool draws_lines, draws_triangles;
    bool fills_rooms; // on a dynamic body, a closed mesh is solid whichever way it faces
} draw_context_t;

// A pen for points and lines.
static inline draw_context_t draw_context_at(const edn_draw_def *def, pose_t pose, uint32_t color) {
    return (draw_context_t){
        def, {point_sub(pose.position, def->origin), pose.rotation}, color, 0, true, false, false};
}

// The same, with the world's axes.
static inline draw_context_t draw_context_at_point(const edn_draw_def *def, point_t point, uint32_t color) {
    return draw_context_at(def, (pose_t){point, rot_identity()}, color);
}

// Whether any of a ball about the pen's place is in range.
static inline bool draw_is_in_range(const draw_context_t *context, float radius) {
    return vec_length(context->frame.position) - radius <= context->def->range;
}

static inline void draw_point(const draw_context_t *context, vec_t at) {
    const edn_draw_def *def = context->def;
    if (def->point) def->point(def->context, transform_apply(context->frame, at), context->color);
}

static inline void draw_line(const draw_context_t *context, vec_t a, vec_t b) {
    const edn_draw_def *def = context->def;
    if (context->draws_lines && def->line)
        def->line(def->context, transform_apply(context->frame, a), transform_apply(context->frame, b),
                  context->color);
}

static inline void draw_triangle(const draw_context_t *context, vec_t a, vec_t b, vec_t c) {
    const edn_draw_def *def = context->def;
    if (context->draws_triangles && def->triangle) {
        def->triangle(def->context, transform_apply(context->frame, a), transform_apply(context->frame, b),
                      transform_apply(context->frame, c), context->fill);
    }
}

static inline void draw_quad(const draw_context_t *context, vec_t a, vec_t b, vec_t c, vec_t d) {
    draw_triangle(context, a, b, c);
    draw_triangle(context, a, c, d);
}

// A box's edges.
void draw_box_edges(const draw_context_t *context, aabb_t box);

// About the pen's place, in its xy plane.
void draw_circle_outline(const draw_context_t *context, float radius);

// A line along each of the pen's axes, through its place.
void draw_cross(const draw_context_t *context, float radius);

enum { CIRCLE_SIDES = 32 };

// A corner of the polygon that stands for the unit circle of the xy plane, counted anticlockwise from x.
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
