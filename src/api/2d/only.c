// The calls that only 2D has, or has under its own name.
#include "api/joint.h"
#include "api/query.h"
#include "api/rotation.h"

ed2_rot ed2_rot_from_angle(float angle) {
    RETURN_IN_MODE(rot_t, rot_from_angular(angle));
}

float ed2_rot_to_angle(ed2_rot rotation) {
    RETURN_IN_MODE(float, rot_to_angular(rotation));
}

ed2_geometry ed2_geometry_circle(float radius) {
    return (ed2_geometry){.type = ED_GEOMETRY_CIRCLE, .radius = radius};
}

size_t ed2_world_overlap_circle(const ed2_world *world, ed2_point center, float radius,
                                const ed2_query_def *def, ed2_collider *colliders, size_t capacity) {
    return overlap_ball(__func__, world, center, radius, def, colliders, capacity);
}

rot_t check_joint_rotation(call_t *call, const ed2_joint_def *def) {
    vec_t direction = def->direction;
    return check_direction(call, &direction, "direction") ? rot_towards(direction) : rot_identity();
}
