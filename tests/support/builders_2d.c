#include "support/builders.h"

void set_joint_axis(edn_joint_def *def, angular_t axis) {
    (void)def;
    (void)axis;
}

size_t overlap_ball(const edn_world *world, point_t center, float radius, const edn_query_def *def,
                    edn_collider *colliders, size_t capacity) {
    return ed2_world_overlap_circle(world, center, radius, def, colliders, capacity);
}
