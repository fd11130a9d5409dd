// Joints: their frames, types and limits.
#include "draw/draw.h"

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

static void draw_sector(const draw_context_t *context, uint32_t i, float from, float to) {
    const float sweep = min_float(to - from, 2 * PI);
    draw_line(context, vec_splat(0), arm_at(i, from));
    draw_line(context, vec_splat(0), arm_at(i, to));
    for (int side = 0; side < CIRCLE_SIDES; ++side) {
        draw_line(context, arm_at(i, from + sweep * (float)side / CIRCLE_SIDES),
                  arm_at(i, from + sweep * (float)(side + 1) / CIRCLE_SIDES));
    }
}

// A circle about axis i, with four spokes from the frame's origin.
static void draw_rim(const draw_context_t *context, uint32_t i, float along, float radius) {
    for (uint32_t side = 0; side < CIRCLE_SIDES; ++side) {
        const vec_t from = vec_scale(circle_corner(side), radius);
        const vec_t to = vec_scale(circle_corner((side + 1) % CIRCLE_SIDES), radius);
        draw_line(context, about_axis(i, along, from.x, from.y), about_axis(i, along, to.x, to.y));
        if (side % (CIRCLE_SIDES / 4) == 0)
            draw_line(context, vec_splat(0), about_axis(i, along, from.x, from.y));
    }
}

// A line with a bar across each end.
static void draw_range(const draw_context_t *context, uint32_t i, float from, float to) {
    const vec_t axis = vec_axis((int)i);
    const vec_t bar = vec_scale(vec_axis((int)(i + 1) % DIM), MARK_SIZE / 2);
    const vec_t ends[2] = {vec_scale(axis, from), vec_scale(axis, to)};
    draw_line(context, ends[0], ends[1]);
    for (int end = 0; end < 2; ++end)
        draw_line(context, vec_sub(ends[end], bar), vec_add(ends[end], bar));
}

static void draw_limit(const draw_context_t *context, uint32_t axis, float min, float max) {
    if (max == INFINITY || (min == -INFINITY && !axis_is_in(RADIAL_AXES, axis))) return;
    if (axis <= ED_AXIS_Z) {
        draw_range(context, axis, min, max);
    } else if (axis <= ED_AXIS_RADIAL_Z) {
        draw_rim(context, axis - ED_AXIS_RADIAL_X, 0, max);
    } else if (axis_is_in(TWIST_AXES, axis)) {
        draw_sector(context, axis - ED_AXIS_ANGULAR_X, min, max);
    } else if (axis == ED_AXIS_STEERING) {
        draw_sector(context, 1, min, max);
    } else if (axis >= ED_AXIS_SWING_X && axis <= ED_AXIS_SWING_Z) {
        const vec_t rim = arm_at(2, min_float(max, PI));
        draw_rim(context, axis - ED_AXIS_SWING_X, rim.x, rim.y);
    }
}

// What b's frame shows against a limit on an angle.
static void draw_pointer(const draw_context_t *context, uint32_t axis) {
    if (axis_is_in(TWIST_AXES, axis)) draw_line(context, vec_splat(0), arm_at(axis - ED_AXIS_ANGULAR_X, 0));
    if (axis >= ED_AXIS_SWING_X && axis <= ED_AXIS_SWING_Z)
        draw_line(context, vec_splat(0), about_axis(axis - ED_AXIS_SWING_X, LIMIT_SIZE, 0, 0));
}

// ---- Joints

// What shows the joint's type, in its frame.
static void draw_type(const draw_context_t *context, ed_joint_type type) {
    const vec_t rail = about_axis(1, 2 * MARK_SIZE, 0, 0);
    const bool has_axle = type == ED_JOINT_HINGE || type == ED_JOINT_WHEEL;
    if (type == ED_JOINT_BALL || type == ED_JOINT_CONFIGURABLE) draw_cross(context, MARK_SIZE);
    if (type == ED_JOINT_FIXED) draw_box_edges(context, aabb_inflate((aabb_t){0}, MARK_SIZE / 2));
    if (type == ED_JOINT_SLIDER || type == ED_JOINT_WHEEL) draw_line(context, vec_neg(rail), rail);
    if (has_axle) draw_circle_outline(context, MARK_SIZE);
    if (has_axle && DIM == 3)
        draw_line(context, about_axis(2, -2 * MARK_SIZE, 0, 0), about_axis(2, 2 * MARK_SIZE, 0, 0));
}

// Each side draws its own, so a joint that is pulled apart shows double.
static void draw_joint_side(const world_t *world, const edn_draw_def *def, uint32_t joint, int side) {
    const uint32_t body = world->joints.graph.links.data[joint].body[side];
    const ed_joint_type type = (ed_joint_type)world->joints.infos.data[joint].type;
    const pose_t frame = joint_frame(world, joint, side);
    const draw_context_t context = draw_context_at(def, frame, COLOR_JOINT);
    if (!draw_is_in_range(&context, 0)) return;
    draw_point(&context, vec_splat(0));
    draw_type(&context, type);
    if (body != WORLD_BODY)
        draw_line(&context, vec_splat(0), pose_unapply(frame, world->bodies.transforms.data[body].center));
    if (side == 0 && type >= ED_JOINT_DISTANCE)
        draw_line(&context, vec_splat(0), pose_unapply(frame, joint_anchor(world, joint, 1)));
    FOR_EACH_JOINT_AXIS(axis, world, joint) {
        if (side == 0) draw_limit(&context, axis->axis, axis->settings.min, axis->settings.max);
        if (side == 1 && axis->settings.max < INFINITY) draw_pointer(&context, axis->axis);
    }
}

void draw_joints(const world_t *world, const edn_draw_def *def) {
    const graph_t *graph = &world->joints.graph;
    const body_status_t *statuses = world->bodies.statuses.data;
    for (uint32_t joint = 0; joint < graph->pool.slots.count; ++joint) {
        const uint32_t *bodies = graph->links.data[joint].body;
        if (!pool_is_live(&graph->pool, joint) || !statuses[bodies[0]].enabled ||
            !statuses[bodies[1]].enabled)
            continue;
        draw_joint_side(world, def, joint, 0);
        draw_joint_side(world, def, joint, 1);
    }
}
