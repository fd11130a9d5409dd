#include "step/joint_events.h"

#include "step/couplings.h"
#include "world/couplings.h"
#include "world/joint_axes.h"
#include "world/joints.h"

static void keep_running(world_t *world, uint32_t joint) {
    const uint32_t *bodies = world->joints.graph.edges.data[joint].body;
    const uint32_t moved = bodies[body_is_dynamic(world, bodies[1])];
    float *sleep_time = &world->bodies.statuses.data[moved].sleep_time;
    if (*sleep_time > 0 && body_is_awake(world, moved) && joint_is_running(world, joint)) *sleep_time = 0;
}

// If there is no memory for its event, a joint holds for another step.
static void check_joint(world_t *world, uint32_t joint) {
    const joint_info_t *info = &world->joints.infos.data[joint];
    const twist_t *reaction = &world->joints.records.data[joint].reaction;
    const uint32_t outcome = world->joints.records.data[joint].breaking.outcome;
    world->joints.records.data[joint].breaking.outcome = JOINT_HOLDS;
    const bool by_force = outcome == JOINT_HOLDS ? vec_length(reaction->linear) > info->break_force
                                                 : outcome == JOINT_BROKEN_BY_FORCE;
    if (outcome == JOINT_HOLDS && !by_force && !(angular_length(reaction->angular) > info->break_torque))
        keep_running(world, joint);
    else if (world_note_allocation(
                 world, RESERVE_MORE(&world->heap, world->events.joints, 1 + joint_gear_count(world, joint))))
        joint_destroy_with_event(
            world, joint, by_force ? ED_JOINT_BROKEN_BY_FORCE : ED_JOINT_BROKEN_BY_TORQUE, &world->events);
}

void joints_after_solve(world_t *world) {
    const joint_store_t *joints = &world->joints;
    couplings_after_solve(world);
    for (uint32_t word = 0; word < joints->monitored.count; ++word) {
        for (uint64_t bits = joints->monitored.data[word] & joints->active.data[word]; bits;
             bits &= bits - 1) {
            const uint32_t joint = 64 * word + lowest_bit(bits);
            // A gear may just have gone with its joint.
            if (bitset_has(&joints->monitored, joint)) check_joint(world, joint);
        }
    }
}
