// Finds the islands that have diverged, restores them, and chooses the bodies to disable.
#include "solver/divergence.h"

#include <string.h>

// In m/s or rad/s: a hundred times what a game may set.
#define DIVERGED_SPEED 1e9F

// What becomes of a body.
enum {
    SOLVED,
    HELD,    // its island has diverged, so it does not move in this step
    SUSPECT, // held, and it may be the cause
    BLAMED
};

FORCE_INLINE float size_sq(twist_t twist) {
    return vec_length_sq(twist.linear) + angular_dot(twist.angular, twist.angular);
}

// A NaN counts as diverged. A speed that has come and gone within the step shows in the translation.
FORCE_INLINE bool has_diverged(const group_view_t *view, uint32_t slot) {
    return !(size_sq(view->velocities[slot]) + size_sq(view->translations[slot]) <
             DIVERGED_SPEED * DIVERGED_SPEED);
}

bool divergence_is_found(const group_view_t *view, uint32_t begin, uint32_t end) {
    ASSERT(begin <= end && end <= view->dynamic_count);
    bool is_found = false;
    for (uint32_t i = begin; i < end; ++i)
        is_found |= has_diverged(view, FIRST_SLOT + i);
    return is_found;
}

// ---- Islands

// Visits the slots of an island's bodies.
#define FOR_EACH_MEMBER(slot, plan, island)                                                                  \
    for (uint32_t awake_index = 0, (slot) = 0; awake_index < (plan)->islands.of_body.count; ++awake_index)   \
        if ((plan)->islands.of_body.data[awake_index] == (island) &&                                         \
            ((slot) = (plan)->slot_of_body.data[awake_index]))

// Returns whether an awake body is in this group, and has a joint or shares its island.
static bool is_entangled(const divergence_t *divergence, uint32_t awake) {
    const plan_t *plan = &divergence->solver->plan;
    const uint32_t island = plan->islands.of_body.data[awake];
    return island != NO_INDEX &&
           &plan->groups.data[plan->group_of_island.data[island]] == divergence->group &&
           (plan->islands.list.data[island].body_count > 1 || plan->islands.list.data[island].has_joints);
}

static uint32_t body_in(const divergence_t *divergence, uint32_t slot) {
    return divergence->view->bodies[slot - FIRST_SLOT];
}

static bool is_jointed(const divergence_t *divergence, uint32_t slot) {
    return divergence->view->world.joint_lists[body_in(divergence, slot)].count;
}

// How far a NaN gets through a tree depends on the other lanes of its batches. So once one jointed body has
// diverged, the jointed bodies are the suspects, and no others.
static void hold_island(const divergence_t *divergence, uint32_t island) {
    const group_view_t *view = divergence->view;
    bool is_in_joints = false;
    FOR_EACH_MEMBER(slot, &divergence->solver->plan, island)
    is_in_joints |= is_jointed(divergence, slot) && has_diverged(view, slot);
    FOR_EACH_MEMBER(slot, &divergence->solver->plan, island) {
        const bool is_suspect = is_in_joints ? is_jointed(divergence, slot) : has_diverged(view, slot);
        divergence->outcomes[slot] = is_suspect ? SUSPECT : HELD;
        view->velocities[slot] = view->world.dynamics[body_in(divergence, slot)].velocity;
        view->translations[slot] = (twist_t){0};
        if (view->rotations) view->rotations[slot].rotation = rot_identity();
    }
}

// ---- Blame

// Returns about the speed that the body would have reached with no constraints.
static float unconstrained_speed(const divergence_t *divergence, uint32_t slot) {
    const group_view_t *view = divergence->view;
    const body_dynamics_t *dynamics = &view->world.dynamics[body_in(divergence, slot)];
    const body_mass_t *mass = &view->world.masses[body_in(divergence, slot)];
    const twist_t acceleration = {
        vec_add_scaled(vec_mul(dynamics->force.linear, mass->inverse_mass), view->step.gravity,
                       mass->gravity_scale),
        angular_scale(dynamics->force.angular, angular_length(mass->inverse_moments))};
    twist_t velocity = twist_add_scaled(dynamics->velocity, acceleration, view->step.time_step);
    if (view->accelerations)
        velocity = twist_add_scaled(velocity, view->accelerations[slot], view->step.time_step);
    return sqrtf(size_sq(velocity));
}

// Blames each body that would have diverged with no constraints. If there is none, the constraints have
// failed, which mostly shows a few steps ahead. Then it blames the suspect that was fastest.
static void blame(const divergence_t *divergence, uint32_t island) {
    uint32_t suspect = STILL_SLOT;
    float fastest = -1;
    bool has_culprit = false;
    FOR_EACH_MEMBER(slot, &divergence->solver->plan, island) {
        const float speed = unconstrained_speed(divergence, slot);
        if (!(speed < DIVERGED_SPEED)) {
            divergence->outcomes[slot] = BLAMED;
            has_culprit = true;
        } else if (divergence->outcomes[slot] == SUSPECT) {
            divergence->outcomes[slot] = HELD;
            suspect = speed > fastest ? slot : suspect;
            fastest = max_float(speed, fastest);
        }
    }
    if (!has_culprit && suspect != STILL_SLOT) divergence->outcomes[suspect] = BLAMED;
}

// ---- Storing

static void skip_entries(const divergence_t *divergence, uint32_t first, uint32_t batch_count,
                         bool has_outcomes) {
    for (uint32_t i = 0; i < batch_count * divergence->solver->kernels->lanes; ++i) {
        plan_entry_t *entry = &divergence->solver->plan.entries.data[first + i];
        uint32_t *slots = entry->slot;
        if (divergence->outcomes[slots[0]] == SOLVED && divergence->outcomes[slots[1]] == SOLVED) continue;
        slots[0] = slots[1] = STILL_SLOT;
        if (has_outcomes) divergence->view->world.joints[entry->index].breaking.outcome = JOINT_HOLDS;
    }
}

// Keeps the held bodies' constraints from being stored, by making them padding lanes. Their joints do not
// break. A tree's joints have no outcome until they are stored.
static void skip_constraints(const divergence_t *divergence) {
    const plan_t *plan = &divergence->solver->plan;
    const plan_group_t *group = divergence->group;
    for (uint32_t r = group->first_run; r < group->first_run + group->run_count; ++r) {
        const plan_run_t *run = &plan->runs.data[r];
        skip_entries(divergence, run->first_entry, run->batch_count, JOINT_KINDS >> run->kind & 1U);
    }
    skip_entries(divergence,
                 plan->trees.first_entry + group->first_node_run * divergence->solver->kernels->lanes,
                 group->node_run_count, false);
}

void divergence_isolate(const divergence_t *divergence) {
    const plan_t *plan = &divergence->solver->plan;
    const uint32_t *islands = plan->islands.of_body.data;
    const uint32_t *slots = plan->slot_of_body.data;
    memset(divergence->outcomes, SOLVED, FIRST_SLOT + divergence->group->body_count);
    for (uint32_t awake = 0; awake < plan->islands.of_body.count; ++awake) {
        if (is_entangled(divergence, awake) && divergence->outcomes[slots[awake]] == SOLVED &&
            has_diverged(divergence->view, slots[awake]))
            hold_island(divergence, islands[awake]);
    }
    if (divergence->view->accelerations) {
        group_view_t own_view = *divergence->view;
        own_view.masses = divergence->own_masses;
        external_forces_evaluate(&divergence->solver->external_forces, &own_view, divergence->group, 0,
                                 divergence->group->dynamic_count, 0);
    }
    for (uint32_t awake = 0; awake < plan->islands.of_body.count; ++awake) {
        if (is_entangled(divergence, awake) && divergence->outcomes[slots[awake]] == SUSPECT)
            blame(divergence, islands[awake]);
    }
    skip_constraints(divergence);
}

// The world disables a body whose body_delta_t has a rotation of all zeros.
void divergence_report(const divergence_t *divergence) {
    const solver_arrays_t *world = &divergence->view->world;
    for (uint32_t slot = FIRST_SLOT; slot < FIRST_SLOT + divergence->group->dynamic_count; ++slot) {
        const uint32_t body = body_in(divergence, slot);
        if (divergence->outcomes[slot] == SOLVED) continue;
        world->deltas[body] = (body_delta_t){0};
        if (divergence->outcomes[slot] != BLAMED)
            world->deltas[body].rotation = world->transforms[body].rotation;
    }
}
