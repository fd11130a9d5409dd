// The calls that only 3D has, or has under its own name.
#include "api/check.h"
#include "api/rotation.h"

static rot_t from_axis_angle(vec_t axis, float angle) {
    call_t unheard = {.name = ""};
    if (!check_direction(&unheard, &axis, "axis")) return (rot_t){0};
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

void init_hinge_axis(ed3_joint_def *def) {
    def->axis = vec_axis(2);
}

rot_t check_hinge_axis(call_t *call, const ed3_joint_def *def) {
    vec_t axis = def->axis;
    return check_direction(call, &axis, "axis") ? rot_towards(axis) : rot_identity();
}
