// Joints and grabs.
#include "debug/draw.h"

#include "play/play.h"
#include "world/joint_axes.h"
#include "world/joints.h"

// The size of the arc or the cone that shows a limit.
#define LIMIT_SIZE (2 * MARK_SIZE)

// A vector whose parts along axis i and the two after it are given. 2D drops z.
static vec_t about_axis(uint32_t i, float along, float first, float second) {
    float parts[3];
    parts[i] = along;
    parts[(i + 1) % 3] = first;
    parts[(i + 2) % 3] = second;
    return vec_load(parts);
}

// An arm at an angle about the frame's axis i, from the axis after it.
static vec_t arm_at(uint32_t i, float angle) {
    const sine_cosine_t turn = sine_cosine((double)angle);
    return about_axis(i, 0, LIMIT_SIZE * (float)turn.cosine, LIMIT_SIZE * (float)turn.sine);
}

// ---- Limits, in a's frame

static void draw_sector(const pen_t *pen, uint32_t i, float from, float to) {
    const float sweep = min_float(to - from, 2 * PI);
    pen_line(pen, vec_splat(0), arm_at(i, from));
    pen_line(pen, vec_splat(0), arm_at(i, to));
    for (int side = 0; side < CIRCLE_SIDES; ++side) {
        pen_line(pen, arm_at(i, from + sweep * (float)side / CIRCLE_SIDES),
                 arm_at(i, from + sweep * (float)(side + 1) / CIRCLE_SIDES));
    }
}

// A circle about axis i, with four spokes from the frame's origin.
static void draw_rim(const pen_t *pen, uint32_t i, float along, float radius) {
    for (uint32_t side = 0; side < CIRCLE_SIDES; ++side) {
        const vec_t from = vec_scale(circle_corner(side), radius);
        const vec_t to = vec_scale(circle_corner((side + 1) % CIRCLE_SIDES), radius);
        pen_line(pen, about_axis(i, along, from.x, from.y), about_axis(i, along, to.x, to.y));
        if (side % (CIRCLE_SIDES / 4) == 0) pen_line(pen, vec_splat(0), about_axis(i, along, from.x, from.y));
    }
}

// A line with a bar across each end.
static void draw_range(const pen_t *pen, uint32_t i, float from, float to) {
    const vec_t axis = vec_axis((int)i);
    const vec_t bar = vec_scale(vec_axis((int)(i + 1) % DIM), MARK_SIZE / 2);
    const vec_t ends[2] = {vec_scale(axis, from), vec_scale(axis, to)};
    pen_line(pen, ends[0], ends[1]);
    for (int end = 0; end < 2; ++end)
        pen_line(pen, vec_sub(ends[end], bar), vec_add(ends[end], bar));
}

static void draw_limit(const pen_t *pen, uint32_t axis, float min, float max) {
    if (max == INFINITY || (min == -INFINITY && !axis_is_in(RADIAL_AXES, axis))) return;
    if (axis <= ED_AXIS_Z) {
        draw_range(pen, axis, min, max);
    } else if (axis <= ED_AXIS_RADIAL_Z) {
        draw_rim(pen, axis - ED_AXIS_RADIAL_X, 0, max);
    } else if (axis_is_in(TWIST_AXES, axis)) {
        draw_sector(pen, axis - ED_AXIS_ANGULAR_X, min, max);
    } else if (axis == ED_AXIS_STEERING) {
        draw_sector(pen, 1, min, max);
    } else if (axis >= ED_AXIS_SWING_X && axis <= ED_AXIS_SWING_Z) {
        const vec_t rim = arm_at(2, min_float(max, PI));
        draw_rim(pen, axis - ED_AXIS_SWING_X, rim.x, rim.y);
    }
}

// What b's frame shows against a limit on an angle.
static void draw_pointer(const pen_t *pen, uint32_t axis) {
    if (axis_is_in(TWIST_AXES, axis)) pen_line(pen, vec_splat(0), arm_at(axis - ED_AXIS_ANGULAR_X, 0));
    if (axis >= ED_AXIS_SWING_X && axis <= ED_AXIS_SWING_Z)
        pen_line(pen, vec_splat(0), about_axis(axis - ED_AXIS_SWING_X, LIMIT_SIZE, 0, 0));
}

// ---- Joints

// What shows the joint's type, in its frame.
static void draw_type(const pen_t *pen, ed_joint_type type) {
    const vec_t rail = about_axis(1, 2 * MARK_SIZE, 0, 0);
    const bool has_axle = type == ED_JOINT_HINGE || type == ED_JOINT_WHEEL;
    if (type == ED_JOINT_BALL || type == ED_JOINT_CONFIGURABLE) pen_cross(pen, MARK_SIZE);
    if (type == ED_JOINT_FIXED) pen_box(pen, aabb_inflate((aabb_t){0}, MARK_SIZE / 2));
    if (type == ED_JOINT_SLIDER || type == ED_JOINT_WHEEL) pen_line(pen, vec_neg(rail), rail);
    if (has_axle) pen_circle(pen, MARK_SIZE);
    if (has_axle && DIM == 3)
        pen_line(pen, about_axis(2, -2 * MARK_SIZE, 0, 0), about_axis(2, 2 * MARK_SIZE, 0, 0));
}

// Each side draws its own, so a joint that is pulled apart shows double.
static void draw_joint_side(const world_t *world, const edn_draw_def *def, uint32_t joint, int side) {
    const uint32_t body = world->joints.graph.links.data[joint].body[side];
    const ed_joint_type type = (ed_joint_type)world->joints.infos.data[joint].type;
    const pose_t frame = joint_frame(world, joint, side);
    const pen_t pen = pen_at(def, frame, COLOR_JOINT);
    if (!pen_is_in_range(&pen, 0)) return;
    pen_point(&pen, vec_splat(0));
    draw_type(&pen, type);
    if (body != WORLD_BODY)
        pen_line(&pen, vec_splat(0), pose_unapply(frame, world->bodies.places.data[body].center));
    if (side == 0 && type >= ED_JOINT_DISTANCE)
        pen_line(&pen, vec_splat(0), pose_unapply(frame, joint_anchor(world, joint, 1)));
    FOR_EACH_JOINT_AXIS(axis, world, joint) {
        if (side == 0) draw_limit(&pen, axis->axis, axis->settings.min, axis->settings.max);
        if (side == 1 && axis->settings.max < INFINITY) draw_pointer(&pen, axis->axis);
    }
}

// A line from the point that is held to the target.
static void draw_grabs(const world_t *world, const edn_draw_def *def) {
    const grabs_t *grabs = &world->play->grabs;
    for (uint32_t i = 0; i < grabs->pool.slots.count; ++i) {
        if (!pool_is_live(&grabs->pool, i)) continue;
        const point_t held = grab_point(world, &grabs->list.data[i]);
        const pen_t pen = pen_at_point(def, held, COLOR_GRAB);
        if (!pen_is_in_range(&pen, 0)) continue;
        const vec_t pull = point_sub(grabs->list.data[i].target, held);
        pen_point(&pen, vec_splat(0));
        pen_point(&pen, pull);
        pen_line(&pen, vec_splat(0), pull);
    }
}

void draw_joints(const world_t *world, const edn_draw_def *def) {
    draw_grabs(world, def);
    const graph_t *graph = &world->joints.graph;
    const body_watch_t *watches = world->bodies.watches.data;
    for (uint32_t joint = 0; joint < graph->pool.slots.count; ++joint) {
        const uint32_t *bodies = graph->links.data[joint].body;
        if (!pool_is_live(&graph->pool, joint) || !watches[bodies[0]].enabled || !watches[bodies[1]].enabled)
            continue;
        draw_joint_side(world, def, joint, 0);
        draw_joint_side(world, def, joint, 1);
    }
}
