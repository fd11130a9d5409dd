// A speed here is that at which an island's mass would have its kinetic energy.
#include "solver/jams.h"

#include "solver/joint_gaps.h"

#include <string.h>

// An island has leapt if it has gained this much more speed than a bounce off what pushes it would give.
#define LEAP_SPEED (1.5F * MAX_STRAINED_SPEED)

// A contact is crushed if it is this deep, and as deep as this share of each dynamic body's reach.
#define CRUSHED_DEPTH (STRAINED_CLOSING_TIME * MAX_CLOSING_SPEED)
#define CRUSHED_SHARE 0.04F

#define FOR_EACH_DYNAMIC_SLOT(slot, view)                                                                    \
    for (uint32_t slot = FIRST_SLOT; (slot) < FIRST_SLOT + (view)->dynamic_count; ++(slot))

static bool is_dynamic(const group_view_t *view, uint32_t slot) {
    return slot - FIRST_SLOT < view->dynamic_count;
}

static float point_speed(twist_t velocity, float reach) {
    return sqrtf(twist_size_sq((twist_t){velocity.linear, angular_scale(velocity.angular, reach)}));
}

static twist_t mean_velocity(const group_view_t *view, uint32_t slot) {
    return twist_scale(view->translations[slot], 1 / view->step.time_step);
}

// A speed that has come and gone within the step shows in the mean. A NaN counts as a leap.
FORCE_INLINE bool has_leapt(const group_view_t *view, uint32_t slot) {
    const float least = LEAP_SPEED * LEAP_SPEED;
    const twist_t mean = mean_velocity(view, slot);
    if (twist_size_sq(view->velocities[slot]) < least && twist_size_sq(mean) < least) return false;
    const float reach = reach_of_slot(view, slot);
    const twist_t first = view->world.dynamics[body_in_slot(view, slot)].velocity;
    const float most = LEAP_SPEED + point_speed(first, reach);
    return !(point_speed(view->velocities[slot], reach) < most && point_speed(mean, reach) < most);
}

bool jams_find_leap(const group_view_t *view, uint32_t begin, uint32_t end) {
    ASSERT(begin <= end && end <= view->dynamic_count);
    for (uint32_t i = begin; i < end; ++i) {
        if (has_leapt(view, FIRST_SLOT + i)) return true;
    }
    return false;
}

// ---- An island's energies

static jam_t *jam_of(const solved_group_t *solved, uint32_t slot) {
    const uint32_t awake = solved->view->world.awake_of_body[body_in_slot(solved->view, slot)];
    return &solved->solver->jams.data[island_at(&solved->solver->plan.islands, awake)];
}

// Returns the pose of a slot's centre of mass as the step began, or as it ends.
static pose_t pose_of(const group_view_t *view, uint32_t slot, bool is_last) {
    const body_transform_t *first = &view->world.transforms[body_in_slot(view, slot)];
    if (!is_last) return (pose_t){first->center, first->rotation};
    return (pose_t){point_add(first->center, view->translations[slot].linear),
                    rot_normalize(rot_mul(view->rotations[slot].rotation, first->rotation))};
}

// Returns v . M v, in which a speed along a locked axis counts as well.
static float twice_energy(const body_mass_t *mass, rot_t rotation, twist_t velocity) {
    float spins[ANGULAR_DIM];
    float inverses[ANGULAR_DIM];
    angular_store(spins, rot_apply_angular(rot_inverse(rot_mul(rotation, mass->axes)), velocity.angular));
    angular_store(inverses, mass->inverse_moments);
    const float inverse_mass = vec_largest(mass->inverse_mass);
    float sum = inverse_mass > 0 ? vec_length_sq(velocity.linear) / inverse_mass : 0;
    for (int i = 0; i < ANGULAR_DIM; ++i)
        sum += spins[i] * spins[i] / inverses[i];
    return sum;
}

static void add_body(const solved_group_t *solved, uint32_t slot) {
    const group_view_t *view = solved->view;
    const body_mass_t *mass = &view->world.masses[body_in_slot(view, slot)];
    const rot_t first = pose_of(view, slot, false).rotation;
    const twist_t free = velocity_without_constraints(view, slot);
    jam_t *jam = jam_of(solved, slot);
    jam->mass += moving_mass_of_slot(view, slot);
    jam->free += twice_energy(mass, first, free);
    jam->last += twice_energy(mass, pose_of(view, slot, true).rotation, view->velocities[slot]);
    jam->mean += twice_energy(mass, first, mean_velocity(view, slot));
    jam->has_culprit |= !(twist_size_sq(free) < DIVERGED_SPEED * DIVERGED_SPEED);
}

static float speed_for(const jam_t *jam, float twice_energy) {
    return sqrtf(twice_energy / jam->mass);
}

static bool is_leap(const jam_t *jam) {
    const float most = LEAP_SPEED + speed_for(jam, jam->free) + 2 * jam->push_speed;
    return jam->is_suspect && !jam->has_culprit &&
           !(speed_for(jam, jam->last) <= most && speed_for(jam, jam->mean) <= most);
}

// The slots of an island are in the order of its bodies in any group, and so are these sums.
static void measure_islands(const solved_group_t *solved) {
    const group_view_t *view = solved->view;
    FOR_EACH_DYNAMIC_SLOT(slot, view) {
        *jam_of(solved, slot) = (jam_t){0};
    }
    FOR_EACH_DYNAMIC_SLOT(slot, view) jam_of(solved, slot)->is_suspect |= has_leapt(view, slot);
    FOR_EACH_DYNAMIC_SLOT(slot, view) {
        if (jam_of(solved, slot)->is_suspect) add_body(solved, slot);
    }
}

// ---- Its constraints

static bool is_crushed(const group_view_t *view, const plan_entry_t *entry, uint32_t points) {
    float reach = FLT_MAX;
    for (int side = 0; side < 2; ++side) {
        if (is_dynamic(view, entry->slot[side]))
            reach = min_float(reach, reach_of_slot(view, entry->slot[side]));
    }
    const float depth = max_float(CRUSHED_DEPTH, CRUSHED_SHARE * reach);
    for (uint32_t k = 0; k < points; ++k) {
        if (contact_of_entry(view, entry)->points[k].separation < -depth) return true;
    }
    return false;
}

static bool is_far_apart(const solved_group_t *solved, const plan_entry_t *entry, bool is_last) {
    const group_view_t *view = solved->view;
    pose_t poses[2];
    for (int side = 0; side < 2; ++side) {
        const uint32_t body = view->world.joint_edges[entry->index].body[side];
        const body_transform_t *still = body == WORLD_BODY ? &view->world.joints[entry->index].world_transform
                                                           : &view->world.transforms[body];
        poses[side] = (pose_t){still->center, still->rotation};
        for (int end = 0; end < 2; ++end) {
            if (entry->slot[end] != STILL_SLOT && body_in_slot(view, entry->slot[end]) == body)
                poses[side] = pose_of(view, entry->slot[end], is_last);
        }
    }
    return joint_is_far_apart(solved->solver->kernels, &view->world, entry->index, poses);
}

// Returns the greatest speed of a kinematic body's points that a dynamic one reaches.
static float push_speed(const group_view_t *view, uint32_t kinematic, uint32_t dynamic) {
    const twist_t velocity = view->velocities[kinematic];
    const vec_t between =
        point_sub(pose_of(view, dynamic, false).position, pose_of(view, kinematic, false).position);
    return vec_length(velocity.linear) +
           angular_length(velocity.angular) * (vec_length(between) + reach_of_slot(view, dynamic));
}

static bool has_stayed_finite(const jam_t *jam) {
    return speed_for(jam, jam->last + jam->mean) < DIVERGED_SPEED;
}

static bool is_joint(uint32_t kind) {
    return kind == KIND_IN_TREE || JOINT_KINDS >> kind & 1U;
}

// A joint that can break may have come apart by breaking.
static bool is_jammed_joint(const solved_group_t *solved, const plan_entry_t *entry, const jam_t *jam) {
    const bool can_break = joint_can_break(&solved->view->world.joints[entry->index]);
    return is_far_apart(solved, entry, false) ||
           (!can_break && has_stayed_finite(jam) && is_far_apart(solved, entry, true));
}

static void review_constraint(const solved_group_t *solved, plan_entry_t *entry, uint32_t kind) {
    const group_view_t *view = solved->view;
    const int side = !is_dynamic(view, entry->slot[0]);
    const uint32_t other = entry->slot[!side];
    jam_t *jam = jam_of(solved, entry->slot[side]);
    if (!is_leap(jam)) return;
    if (other != STILL_SLOT && !is_dynamic(view, other))
        jam->push_speed = max_float(jam->push_speed, push_speed(view, other, entry->slot[side]));
    jam->has_joints |= is_joint(kind) || kind == KIND_COUPLING;
    if (CONTACT_KINDS >> kind & 1U) jam->is_jammed |= is_crushed(view, entry, kind);
    if (is_joint(kind) && !jam->is_jammed) jam->is_jammed = is_jammed_joint(solved, entry, jam);
}

static void review_mechanism(const void *solved, const mechanism_review_t *review) {
    jam_t *jam = jam_of(solved, review->slot);
    if (!is_leap(jam)) return;
    jam->push_speed = max_float(jam->push_speed, review->ground_speed);
    jam->is_jammed |= review->began_strained || (review->ends_strained && has_stayed_finite(jam));
}

static void clear_joint(const solver_arrays_t *world, joint_t *joint) {
    memset(joint->cache.forces, 0, sizeof joint->cache.forces);
    for (uint32_t i = joint->setup.first_axis; i != NO_INDEX; i = world->joint_axes[i].next)
        memset(world->joint_axes[i].cache.forces, 0, sizeof world->joint_axes[i].cache.forces);
    for (uint32_t i = joint->setup.first_drive; i != NO_INDEX; i = world->joint_drives[i].next)
        memset(world->joint_drives[i].force, 0, sizeof world->joint_drives[i].force);
}

static void clear_warm_start(const solved_group_t *solved, plan_entry_t *entry, uint32_t kind) {
    const group_view_t *view = solved->view;
    if (view->outcomes[entry->slot[0]] != JAMMED && view->outcomes[entry->slot[1]] != JAMMED) return;
    if (is_joint(kind)) clear_joint(&view->world, &view->world.joints[entry->index]);
    if (CONTACT_KINDS >> kind & 1U) contact_of_entry(view, entry)->forces = (contact_forces_t){0};
}

// ---- Slowing

// Scaling all the velocities by one factor keeps J v = 0, but for a moving ground. The island may gain the
// speed at which a joint closes.
static twist_t slowed(const jam_t *jam, twist_t motion, float twice_energy) {
    if (!has_stayed_finite(jam)) return (twist_t){0};
    const float most = speed_for(jam, jam->free) + jam->push_speed + MAX_CLOSING_SPEED;
    return twist_scale(motion, most / max_float(speed_for(jam, twice_energy), most));
}

bool jams_slow(const solved_group_t *solved) {
    const group_view_t *view = solved->view;
    bool has_any = false;
    measure_islands(solved);
    visit_entries(solved, review_constraint);
    mechanisms_review(&solved->solver->mechanisms, view, solved->group, review_mechanism, solved);
    FOR_EACH_DYNAMIC_SLOT(slot, view) {
        const jam_t *jam = jam_of(solved, slot);
        if (!jam->has_joints || !jam->is_jammed || !is_leap(jam)) continue;
        view->velocities[slot] = slowed(jam, view->velocities[slot], jam->last);
        view->translations[slot] = slowed(jam, view->translations[slot], jam->mean);
        view->outcomes[slot] = JAMMED;
        has_any = true;
    }
    if (has_any) visit_entries(solved, clear_warm_start);
    return has_any;
}

void jams_report(const solved_group_t *solved) {
    const group_view_t *view = solved->view;
    FOR_EACH_DYNAMIC_SLOT(slot, view) {
        if (view->outcomes[slot] != JAMMED) continue;
        body_delta_t *delta = &view->world.deltas[body_in_slot(view, slot)];
        const twist_t motion = view->translations[slot];
        *delta =
            (body_delta_t){.displacement = motion,
                           .rotation = rot_integrate(pose_of(view, slot, false).rotation, motion.angular),
                           .first_velocity = delta->first_velocity};
    }
}
