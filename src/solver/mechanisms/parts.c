#include "solver/mechanisms/parts.h"

#define WHOLE_TURN 6.283185307179586

// In radians a sub-step. A body that spins faster is rotated by too little, so its angle is no guide.
#define MAX_FOLLOWED_TURN 2.0

// ---- Poses

static uint32_t slot_at(const mechanism_job_t *job, const part_t *part, uint32_t end) {
    const uint32_t term = part->term_of_end[end];
    return term == NO_TERM ? STILL_SLOT : job->all->bodies.data[part->terms[term].body].slot;
}

// Returns a body's motion since the step began. One that is not dynamic keeps its velocity.
static twist_t motion_at(const mechanism_job_t *job, const part_t *part, uint32_t end) {
    const uint32_t slot = slot_at(job, part, end);
    if (job->time == 0) return (twist_t){0};
    return slot == STILL_SLOT ? twist_scale(job->view->world.dynamics[part->bodies[end]].velocity, job->time)
                              : job->view->translations[slot];
}

static pose_t present_pose(const mechanism_job_t *job, const part_t *part, uint32_t end) {
    const body_transform_t *transform = &job->view->world.transforms[part->bodies[end]];
    if (job->time == 0) return (pose_t){transform->center, transform->rotation};
    const uint32_t slot = slot_at(job, part, end);
    const twist_t motion = motion_at(job, part, end);
    const rot_t turn =
        slot == STILL_SLOT ? rot_from_angular(motion.angular) : job->view->rotations[slot].rotation;
    return (pose_t){point_add(transform->center, motion.linear),
                    rot_normalize(rot_mul(turn, transform->rotation))};
}

pose_t part_body_pose(const mechanism_job_t *job, const part_t *part, uint32_t end) {
    const pose_t pose = present_pose(job, part, end);
    if (!job->looks_ahead) return pose;
    const uint32_t term = part->term_of_end[end];
    const twist_t velocity = term == NO_TERM
                                 ? job->view->world.dynamics[part->bodies[end]].velocity
                                 : rounded_twist(&job->all->bodies.data[part->terms[term].body].velocity);
    const twist_t motion = twist_scale(velocity, job->view->step.h);
    return (pose_t){point_add(pose.position, motion.linear), rot_integrate(pose.rotation, motion.angular)};
}

joint_geometry_t part_joint_geometry(const mechanism_job_t *job, const part_t *part, uint32_t joint,
                                     uint32_t first_end) {
    const joint_t *record = &job->view->world.joints[joint];
    joint_geometry_t geometry = {.first_end = first_end};
    for (uint32_t side = 0; side < 2; ++side) {
        const pose_t center = part->bodies[first_end + side] == WORLD_BODY
                                  ? (pose_t){record->world_transform.center, rot_identity()}
                                  : part_body_pose(job, part, first_end + side);
        geometry.frames[side] = rot_mul(center.rotation, record->frames.rotations[side]);
        geometry.arms[side] = rot_apply(center.rotation, record->frames.arms[side]);
        geometry.anchors[side] = point_add(center.position, geometry.arms[side]);
    }
    geometry.gap = point_sub(geometry.anchors[1], geometry.anchors[0]);
    return geometry;
}

static twist_t direction_of(const joint_geometry_t *geometry, ed_joint_axis axis) {
    static const float z[] = {0, 0, 1};
    if (axis == ED_AXIS_ANGLE)
        return (twist_t){.angular =
                             rot_apply_angular(geometry->frames[0], angular_load(z + 3 - ANGULAR_DIM))};
    return (twist_t){.linear = axis == ED_AXIS_TRAVEL ? rot_apply(geometry->frames[0], vec_axis(1))
                                                      : vec_normalize_or(geometry->gap, vec_splat(0))};
}

// The bodies' spins tell how many whole turns an angle has made.
double part_track_axis(const mechanism_job_t *job, const part_t *part, const joint_geometry_t *geometry,
                       ed_joint_axis axis, axis_track_t *track) {
    const axis_track_t old = *track;
    track->along = direction_of(geometry, axis);
    track->position = joint_position(geometry->frames, geometry->gap, axis);
    const double change = (double)track->position - (double)old.position;
    if (axis != ED_AXIS_ANGLE) return change;
    track->rotation = angular_sub(motion_at(job, part, geometry->first_end + 1).angular,
                                  motion_at(job, part, geometry->first_end).angular);
    const double turn = (double)angular_dot(track->along.angular, angular_sub(track->rotation, old.rotation));
    if (fabs(turn) > MAX_FOLLOWED_TURN) return turn;
    return change + WHOLE_TURN * floor((turn - change) / WHOLE_TURN + 0.5);
}

// ---- Rows

bool part_begin_row(const mechanism_job_t *job, const part_t *part, uint32_t row, bool is_used) {
    mechanism_row_t *record = part_row(job, part, row);
    record->is_used = is_used;
    record->outside_speed = record->scale = 0;
    if (!is_used) record->impulse = 0;
    jacobian_t *jacobians = part_jacobians(job->all, part, row);
    for (uint32_t term = 0; term < part->term_count && is_used; ++term)
        jacobians[term].along = (long_twist_t){0};
    return is_used;
}

void part_add_to_row(const mechanism_job_t *job, const part_t *part, uint32_t row, uint32_t end,
                     twist_t along, double weight) {
    mechanism_row_t *record = part_row(job, part, row);
    const uint32_t term = part->term_of_end[end];
    if (term == NO_TERM) {
        const twist_t *velocity = &job->view->world.dynamics[part->bodies[end]].velocity;
        record->outside_speed += weight * (double)(vec_dot(along.linear, velocity->linear) +
                                                   angular_dot(along.angular, velocity->angular));
        return;
    }
    const mechanism_body_t *body = &job->all->bodies.data[part->terms[term].body];
    const float inverse_mass =
        vec_dot(along.linear, vec_mul(body->inverse_mass, along.linear)) +
        angular_dot(along.angular, inertia_apply(body->inverse_inertia, along.angular));
    record->scale += weight * weight * fabs((double)inverse_mass);
    float parts[DOFS];
    vec_store(parts, along.linear);
    angular_store(parts + DIM, along.angular);
    for (int i = 0; i < DOFS; ++i)
        part_jacobians(job->all, part, row)[term].along.at[i] += weight * (double)parts[i];
}

void part_add_joint_row(const mechanism_job_t *job, const part_t *part, uint32_t row,
                        const joint_geometry_t *geometry, twist_t along, double weight) {
    const vec_t arms[2] = {vec_add(geometry->arms[0], geometry->gap), geometry->arms[1]};
    for (uint32_t side = 0; side < 2; ++side) {
        const twist_t at_center = {along.linear,
                                   angular_add(along.angular, vec_cross(arms[side], along.linear))};
        part_add_to_row(job, part, row, geometry->first_end + side, at_center, side ? weight : -weight);
    }
}

void part_bound_row(const part_t *part, mechanism_row_t *row, double lower, double upper, double others) {
    const double spent = part->given + others;
    row->lower = part->is_broken ? 0 : clamp_double(-part->break_impulse - spent, lower, 0);
    row->upper = part->is_broken ? 0 : clamp_double(part->break_impulse - spent, 0, upper);
}
