// The debug drawing of gears and pulleys.
#include "world/couplings.h"

#include "draw/draw.h"
#include "world/joint_frames.h"

enum { GEAR_TEETH = 16, SLACK_SEGMENTS = 8 };

#define LEAST_DRAWN_SLACK 0.01 // m

// ---- Gears

static void draw_cog(const draw_context_t *draw, float radius) {
    draw_circle_outline(draw, radius);
    for (uint32_t tooth = 0; tooth < GEAR_TEETH; ++tooth) {
        const vec_t out = circle_corner(tooth * CIRCLE_SIDES / GEAR_TEETH);
        draw_line(draw, vec_scale(out, radius), vec_scale(out, radius + MARK_SIZE / 2));
    }
}

static void draw_rack(const draw_context_t *draw) {
    const vec_t pitch = vec_scale(vec_axis(1), MARK_SIZE / 2);
    draw_line(draw, vec_scale(pitch, -GEAR_TEETH / 2.0F), vec_scale(pitch, GEAR_TEETH / 2.0F));
    for (int tooth = -GEAR_TEETH / 2; tooth <= GEAR_TEETH / 2; ++tooth) {
        const vec_t root = vec_scale(pitch, (float)tooth);
        draw_line(draw, root, vec_add_scaled(root, vec_axis(0), MARK_SIZE / 2));
    }
}

// Returns the radius of a hinge's pitch circle. Two wheels share the distance between them, and a pinion's is
// the rack's travel for each radian.
static float pitch_radius(const coupling_t *gear, int side, float distance) {
    const float other_motion = side ? 1 / fabsf(gear->ratio) : fabsf(gear->ratio);
    if (gear->gear.axes[1 - side] == ED_AXIS_TRAVEL) return other_motion;
    return distance * other_motion / (1 + other_motion);
}

// Each wheel or rack is drawn on its geared body, and so moves with it.
static void draw_gear(const world_t *world, const edn_draw_def *def, const coupling_t *gear) {
    const point_t anchors[2] = {joint_anchor(world, gear->joint, 0), joint_anchor(world, gear->joint, 1)};
    const float distance = vec_length(point_sub(anchors[1], anchors[0]));
    for (int side = 0; side < 2; ++side) {
        const pose_t frame = joint_frame(world, gear->joint, side);
        const draw_context_t draw = draw_context_at(def, frame, COLOR_JOINT);
        if (!draw_is_in_range(&draw, distance)) continue;
        if (side == 0) draw_line(&draw, vec_splat(0), pose_unapply(frame, anchors[1]));
        if (gear->gear.axes[side] == ED_AXIS_TRAVEL) {
            draw_rack(&draw);
        } else {
            draw_cog(&draw, clamp_float(pitch_radius(gear, side, distance), MARK_SIZE / 2,
                                        max_float(distance, MARK_SIZE)));
        }
    }
}

// ---- Pulleys

// Draws a span from the frame's origin. A parabola that bows out by d is longer than its chord l by
// 8 d^2 / (3 l).
static void draw_span(const draw_context_t *draw, vec_t end, float slack) {
    const vec_t across = vec_normalize_or(vec_perp(end), vec_axis(0));
    const float bow = min_float(sqrtf(3 * vec_length(end) * slack / 8), vec_length(end) / 4);
    const int count = slack > 0 ? SLACK_SEGMENTS : 1;
    vec_t from = vec_splat(0);
    for (int i = 1; i <= count; ++i) {
        const float t = (float)i / (float)count;
        const vec_t to = vec_add_scaled(vec_scale(end, t), across, 4 * bow * t * (1 - t));
        draw_line(draw, from, to);
        from = to;
    }
}

static void draw_pulley(const world_t *world, const edn_draw_def *def, const coupling_t *pulley) {
    const double slack = pulley->pulley.length - pulley_taut_length(world, pulley);
    for (int side = 0; side < 2; ++side) {
        const point_t point = pulley_position(world, pulley, side);
        const draw_context_t draw = draw_context_at_point(def, point, COLOR_JOINT);
        const vec_t anchor = point_sub(joint_anchor(world, pulley->joint, side), point);
        const vec_t other = point_sub(pulley_position(world, pulley, 1 - side), point);
        if (!draw_is_in_range(&draw, max_float(vec_length(anchor), vec_length(other)))) continue;
        draw_circle_outline(&draw, MARK_SIZE);
        draw_point(&draw, anchor);
        draw_span(&draw, anchor, slack > LEAST_DRAWN_SLACK ? (float)slack / (1 + pulley->ratio) : 0);
        if (side == 0) draw_line(&draw, vec_splat(0), other);
    }
}

void draw_coupling(const world_t *world, const edn_draw_def *def, const coupling_t *coupling) {
    for (uint32_t end = 0; end < COUPLING_BODIES; ++end) {
        if (!world->bodies.statuses.data[coupling->bodies[end]].enabled) return;
    }
    (coupling->is_gear ? draw_gear : draw_pulley)(world, def, coupling);
}
