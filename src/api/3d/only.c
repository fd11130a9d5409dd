// The calls that only 3D has, or has under its own name.
#include "api/joint.h"
#include "api/query.h"
#include "api/rotation.h"

static rot_t from_axis_angle(vec_t axis, float angle) {
    call_t silent = {.name = ""};
    if (!check_direction(&silent, &axis, "axis")) return (rot_t){0};
    const sine_cosine_t half = sine_cosine((double)angle / 2);
    const vec_t u = vec_scale(axis, (float)half.sine);
    return (rot_t){u.x, u.y, u.z, (float)half.cosine};
}

ed3_rot ed3_rot_from_axis_angle(ed3_vec axis, float angle) {
    RETURN_IN_MODE(rot_t, from_axis_angle(axis, angle));
}

ed3_geometry ed3_geometry_sphere(float radius) {
    return (ed3_geometry){.type = ED_GEOMETRY_SPHERE, .radius = radius};
}

ed3_geometry ed3_geometry_cylinder(float radius, float height) {
    return (ed3_geometry){.type = ED_GEOMETRY_CYLINDER, .radius = radius, .height = height};
}

ed3_geometry ed3_geometry_cone(float radius, float height) {
    return (ed3_geometry){.type = ED_GEOMETRY_CONE, .radius = radius, .height = height};
}

size_t ed3_world_overlap_sphere(const ed3_world *world, ed3_point center, float radius,
                                const ed3_query_def *def, ed3_collider *colliders, size_t capacity) {
    return overlap_ball(__func__, world, center, radius, def, colliders, capacity);
}

// z is along the axis and y as near the direction as can be, but for a slider, whose direction comes first.
rot_t check_joint_rotation(call_t *call, const ed3_joint_def *def) {
    vec_t axis = def->axis;
    vec_t direction = def->direction;
    if (!check_direction(call, &axis, "axis") || !check_direction(call, &direction, "direction"))
        return rot_identity();
    const vec_t across = vec_cross(direction, axis);
    const bool in_line = vec_length(across) < 1e-3F;
    if (in_line && def->type == ED_JOINT_WHEEL)
        call_fail(call, ED_ERROR_ZERO_VECTOR, "a wheel's direction has no part across its axis");
    if (def->type == ED_JOINT_SLIDER)
        axis = vec_normalize_or(in_line ? vec_perp(direction) : vec_cross(across, direction), axis);
    const rot_t towards = rot_towards(axis);
    const vec_t seen = rot_unapply(towards, direction);
    const float roll = (float)arc_tangent(-(double)seen.x, (double)seen.y);
    return in_line && def->type != ED_JOINT_SLIDER ? towards : rot_integrate(towards, vec_scale(axis, roll));
}
