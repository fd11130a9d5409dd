// The debug drawing of joints: their frames, types, limits and drives.
#include "draw/draw.h"

#include "draw/geometry.h"
#include "world/couplings.h"
#include "world/joint_axes.h"
#include "world/joint_drives.h"
#include "world/joints.h"

// The size of the arc or the cone that shows a limit.
#define LIMIT_SIZE (2 * MARK_SIZE)

// Returns the vector with these components along axis i and the two after it. 2D drops z.
static vec_t about_axis(uint32_t i, float along, float first, float second) {
    ASSERT(i < 3);
    float parts[3];
    parts[i] = along;
    parts[(i + 1) % 3] = first;
    parts[(i + 2) % 3] = second;
    return vec_load(parts);
}

// Returns an arm at an angle about the frame's axis i, measured from the axis after it.
static vec_t arm_at(uint32_t i, float angle) {
    const sine_cosine_t rotation = sine_cosine((double)angle);
    return about_axis(i, 0, LIMIT_SIZE * (float)rotation.cosine, LIMIT_SIZE * (float)rotation.sine);
}

// ---- Limits, in the frame of body A

static void draw_sector(const draw_context_t *draw, uint32_t i, float from, float to) {
    const float sweep = min_float(to - from, 2 * PI);
    draw_line(draw, vec_splat(0), arm_at(i, from));
    draw_line(draw, vec_splat(0), arm_at(i, to));
    for (int side = 0; side < CIRCLE_SIDES; ++side) {
        draw_line(draw, arm_at(i, from + sweep * (float)side / CIRCLE_SIDES),
                  arm_at(i, from + sweep * (float)(side + 1) / CIRCLE_SIDES));
    }
}

// Draws a circle about axis i, with four spokes from the frame's origin.
static void draw_rim(const draw_context_t *draw, uint32_t i, float radius) {
    for (uint32_t side = 0; side < CIRCLE_SIDES; ++side) {
        const vec_t from = vec_scale(circle_corner(side), radius);
        const vec_t to = vec_scale(circle_corner((side + 1) % CIRCLE_SIDES), radius);
        draw_line(draw, about_axis(i, 0, from.x, from.y), about_axis(i, 0, to.x, to.y));
        if (side % (CIRCLE_SIDES / 4) == 0) draw_line(draw, vec_splat(0), about_axis(i, 0, from.x, from.y));
    }
}

// Returns a point on the rim of a cone about axis i. Its swing, as a rotation vector, is on an ellipse.
static vec_t cone_corner(uint32_t i, float max, float second_max, uint32_t side) {
    const vec_t round = circle_corner(side % CIRCLE_SIDES);
    const float towards[2] = {second_max * round.x, max * round.y};
    const float swing = sqrtf(towards[0] * towards[0] + towards[1] * towards[1]);
    const vec_t rim = arm_at(2, swing);
    const float scale = swing > 0 ? rim.y / swing : 0;
    return about_axis(i, rim.x, scale * towards[0], scale * towards[1]);
}

// Draws a cone's rim, with four spokes from the frame's origin.
static void draw_cone_limit(const draw_context_t *draw, uint32_t i, float max, float second_max) {
    for (uint32_t side = 0; side < CIRCLE_SIDES; ++side) {
        const vec_t from = cone_corner(i, max, second_max, side);
        draw_line(draw, from, cone_corner(i, max, second_max, side + 1));
        if (side % (CIRCLE_SIDES / 4) == 0) draw_line(draw, vec_splat(0), from);
    }
}

// Draws a line along axis i, with a bar across each end.
static void draw_range(const draw_context_t *draw, uint32_t i, float from, float to) {
    const vec_t axis = vec_axis((int)i);
    const vec_t bar = vec_scale(vec_axis((int)(i + 1) % DIM), MARK_SIZE / 2);
    const vec_t ends[2] = {vec_scale(axis, from), vec_scale(axis, to)};
    draw_line(draw, ends[0], ends[1]);
    for (int end = 0; end < 2; ++end)
        draw_line(draw, vec_sub(ends[end], bar), vec_add(ends[end], bar));
}

static void draw_limit(const draw_context_t *draw, uint32_t axis, const axis_settings_t *settings) {
    const float min = settings->min;
    const float max = settings->max;
    if (max == INFINITY || (min == -INFINITY && !axis_is_in(RADIAL_AXES, axis))) return;
    if (axis <= ED_AXIS_Z) {
        draw_range(draw, axis, min, max);
    } else if (axis <= ED_AXIS_RADIAL_Z) {
        draw_rim(draw, axis - ED_AXIS_RADIAL_X, max);
    } else if (axis_is_in(TWIST_AXES, axis)) {
        draw_sector(draw, axis - ED_AXIS_ANGULAR_X, min, max);
    } else if (axis == ED_AXIS_STEERING) {
        draw_sector(draw, 1, min, max);
    } else if (axis >= ED_AXIS_SWING_X && axis <= ED_AXIS_SWING_Z) {
        const float first = min_float(max, PI);
        draw_cone_limit(draw, axis - ED_AXIS_SWING_X, first,
                        settings->second_max > 0 ? settings->second_max : first);
    }
}

// Draws the pointer, in the frame of body B, that shows where an angle is between its limits.
static void draw_pointer(const draw_context_t *draw, uint32_t axis) {
    if (axis_is_in(TWIST_AXES, axis)) draw_line(draw, vec_splat(0), arm_at(axis - ED_AXIS_ANGULAR_X, 0));
    if (axis >= ED_AXIS_SWING_X && axis <= ED_AXIS_SWING_Z)
        draw_line(draw, vec_splat(0), about_axis(axis - ED_AXIS_SWING_X, LIMIT_SIZE, 0, 0));
}

// ---- Drives

// A position drive shows as a cross at its target. A rotation drive shows as two arms, along x and y, at its
// target in a's frame and again in b's, which meet when the target is reached.
static void draw_drive(const draw_context_t *draw, const joint_drive_t *drive, int side) {
    if (drive_is_friction(drive->drive) || !drive_is_on(drive->drive, &drive->settings)) return;
    for (int i = 0; i < DIM; ++i) {
        if (drive->drive == DRIVE_ROTATION && i < 2) {
            const rot_t target = side ? rot_identity() : rot_load(drive->settings.target);
            draw_line(draw, vec_splat(0),
                      rot_apply(target, vec_scale(vec_axis(i), LIMIT_SIZE / (float)(1 + i))));
        } else if (drive->drive == DRIVE_POSITION && side == 0) {
            const vec_t target = vec_load(drive->settings.target);
            const vec_t bar = vec_scale(vec_axis(i), MARK_SIZE / 2);
            draw_line(draw, vec_sub(target, bar), vec_add(target, bar));
        }
    }
}

// ---- Joints

// Draws the symbol of a joint's type, in its frame.
static void draw_type(const draw_context_t *draw, ed_joint_type type) {
    const vec_t rail = about_axis(1, 2 * MARK_SIZE, 0, 0);
    const bool has_axle = type == ED_JOINT_HINGE || type == ED_JOINT_WHEEL;
    if (type == ED_JOINT_BALL || type == ED_JOINT_CONFIGURABLE) draw_cross(draw, MARK_SIZE);
    if (type == ED_JOINT_FIXED) draw_box_edges(draw, aabb_inflate((aabb_t){0}, MARK_SIZE / 2));
    if (type == ED_JOINT_SLIDER || type == ED_JOINT_WHEEL) draw_line(draw, vec_neg(rail), rail);
    if (has_axle) draw_circle_outline(draw, MARK_SIZE);
    if (has_axle) draw_hinge_axis(draw, 2 * MARK_SIZE);
}

// Draws the joint in one body's frame. Each side is drawn, so a joint that is pulled apart shows double.
static void draw_joint_side(const world_t *world, const edn_draw_def *def, uint32_t joint, int side) {
    const uint32_t body = world->joints.graph.edges.data[joint].body[side];
    const ed_joint_type type = (ed_joint_type)world->joints.infos.data[joint].type;
    const pose_t frame = joint_frame(world, joint, side);
    const draw_context_t draw = draw_context_at(def, frame, COLOR_JOINT);
    if (!draw_is_in_range(&draw, 0)) return;
    draw_point(&draw, vec_splat(0));
    draw_type(&draw, type);
    if (body != WORLD_BODY)
        draw_line(&draw, vec_splat(0), pose_unapply(frame, world->bodies.transforms.data[body].center));
    if (side == 0 && type >= ED_JOINT_DISTANCE)
        draw_line(&draw, vec_splat(0), pose_unapply(frame, joint_anchor(world, joint, 1)));
    FOR_EACH_JOINT_AXIS(axis, world, joint) {
        if (side == 0) draw_limit(&draw, axis->axis, &axis->settings);
        if (side == 1 && axis->settings.max < INFINITY) draw_pointer(&draw, axis->axis);
    }
    FOR_EACH_JOINT_DRIVE(drive, world, joint) draw_drive(&draw, drive, side);
}

void draw_joints(const world_t *world, const edn_draw_def *def) {
    const graph_t *graph = &world->joints.graph;
    const body_status_t *statuses = world->bodies.statuses.data;
    for (uint32_t joint = 0; joint < graph->pool.slots.count; ++joint) {
        const uint32_t *bodies = graph->edges.data[joint].body;
        if (!pool_is_live(&graph->pool, joint) || !statuses[bodies[0]].enabled ||
            !statuses[bodies[1]].enabled)
            continue;
        if (coupling_of(world, joint)) {
            draw_coupling(world, def, coupling_of(world, joint));
            continue;
        }
        draw_joint_side(world, def, joint, 0);
        draw_joint_side(world, def, joint, 1);
    }
}
