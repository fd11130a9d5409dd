#include "world/joint_frames.h"

void joint_update_arm(world_t *world, uint32_t end) {
    const uint32_t body = world->joints.graph.edges.data[end / 2].body[end % 2];
    const vec_t anchor = world->joints.infos.data[end / 2].anchors[end % 2];
    world->joints.records.data[end / 2].frames.arms[end % 2] =
        vec_sub(anchor, world->bodies.infos.data[body].center);
}

void joints_update_arms(world_t *world, uint32_t body) {
    FOR_EACH_END(end, &world->joints.graph, body) joint_update_arm(world, end);
    FOR_EACH_COUPLING(coupling, &world->joints.couplings, body) {
        if (!coupling->is_gear)
            coupling->pulley.center = world->bodies.infos.data[coupling->bodies[CARRIER]].center;
    }
}

point_t joint_anchor(const world_t *world, uint32_t joint, int side) {
    const joint_t *record = &world->joints.records.data[joint];
    const uint32_t body = world->joints.graph.edges.data[joint].body[side];
    return body == WORLD_BODY ? record->world_transform.center
                              : pose_apply(body_center_pose(world, body), record->frames.arms[side]);
}

pose_t joint_frame(const world_t *world, uint32_t joint, int side) {
    const uint32_t body = world->joints.graph.edges.data[joint].body[side];
    const rot_t local = world->joints.records.data[joint].frames.rotations[side];
    return (pose_t){joint_anchor(world, joint, side),
                    rot_mul(world->bodies.transforms.data[body].rotation, local)};
}
