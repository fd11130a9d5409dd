// The calls that only 3D has, or has under its own name.
#include "api/check.h"
#include "api/rotation.h"

// Zero if it has no direction. Dividing by the largest part first keeps the square from overflowing.
static vec_t direction_of(vec_t v) {
    const float largest = vec_largest(vec_abs(v));
    return largest > 0 ? vec_normalize_or((vec_t){v.x / largest, v.y / largest, v.z / largest}, vec_splat(0))
                       : vec_splat(0);
}

static rot_t from_axis_angle(vec_t axis, float angle) {
    const vec_t direction = direction_of(axis);
    if (vec_length_sq(direction) == 0) return (rot_t){0};
    const sine_cosine_t half = sine_cosine((double)angle / 2);
    const vec_t u = vec_scale(direction, (float)half.sine);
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

void init_hinge_axis(ed3_joint_def *def) {
    def->axis = vec_axis(2);
}

rot_t check_hinge_axis(call_t *call, const ed3_joint_def *def) {
    if (!check_vec(call, def->axis, FLT_MAX, "axis")) return rot_identity();
    const vec_t direction = direction_of(def->axis);
    if (vec_length_sq(direction) > 0) return rot_towards(direction);
    call_fail(call, ED_ERROR_ZERO_VECTOR, "axis has no length");
    return rot_identity();
}
