// Finds the islands that have diverged, restores them, and chooses the bodies to disable.
#include "solver/divergence.h"

// A NaN counts as diverged. A speed that has come and gone within the step shows in the translation.
FORCE_INLINE bool has_diverged(const group_view_t *view, uint32_t slot) {
    return !(twist_size_sq(view->velocities[slot]) + twist_size_sq(view->translations[slot]) <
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
static bool is_entangled(const solved_group_t *solved, uint32_t awake) {
    const plan_t *plan = &solved->solver->plan;
    const uint32_t island = plan->islands.of_body.data[awake];
    return island != NO_INDEX && &plan->groups.data[plan->group_of_island.data[island]] == solved->group &&
           (plan->islands.list.data[island].body_count > 1 || plan->islands.list.data[island].has_joints);
}

static bool is_jointed(const solved_group_t *solved, uint32_t slot) {
    return solved->view->world.joint_lists[body_in_slot(solved->view, slot)].count;
}

// How far a NaN gets through a tree depends on the other lanes of its batches. So once one jointed body has
// diverged, the jointed bodies are the suspects, and no others.
static void hold_island(const solved_group_t *solved, uint32_t island) {
    const group_view_t *view = solved->view;
    bool is_in_joints = false;
    FOR_EACH_MEMBER(slot, &solved->solver->plan, island)
    is_in_joints |= is_jointed(solved, slot) && has_diverged(view, slot);
    FOR_EACH_MEMBER(slot, &solved->solver->plan, island) {
        const bool is_suspect = is_in_joints ? is_jointed(solved, slot) : has_diverged(view, slot);
        solved->view->outcomes[slot] = is_suspect ? SUSPECT : HELD;
        view->velocities[slot] = view->world.dynamics[body_in_slot(solved->view, slot)].velocity;
        view->translations[slot] = (twist_t){0};
        if (view->rotations) view->rotations[slot].rotation = rot_identity();
    }
}

// ---- Blame

// The force generators must have been evaluated again, for the restored bodies.
static float unconstrained_speed(const group_view_t *view, uint32_t slot) {
    twist_t velocity = velocity_without_constraints(view, slot);
    if (view->accelerations)
        velocity = twist_add_scaled(velocity, view->accelerations[slot], view->step.time_step);
    return sqrtf(twist_size_sq(velocity));
}

// Blames each body that would have diverged with no constraints. If there is none, the constraints have
// failed, which mostly shows a few steps ahead. Then it blames the suspect that was fastest.
static void blame(const solved_group_t *solved, uint32_t island) {
    uint32_t suspect = STILL_SLOT;
    float fastest = -1;
    bool has_culprit = false;
    FOR_EACH_MEMBER(slot, &solved->solver->plan, island) {
        const float speed = unconstrained_speed(solved->view, slot);
        if (!(speed < DIVERGED_SPEED)) {
            solved->view->outcomes[slot] = BLAMED;
            has_culprit = true;
        } else if (solved->view->outcomes[slot] == SUSPECT) {
            solved->view->outcomes[slot] = HELD;
            suspect = speed > fastest ? slot : suspect;
            fastest = max_float(speed, fastest);
        }
    }
    if (!has_culprit && suspect != STILL_SLOT) solved->view->outcomes[suspect] = BLAMED;
}

// ---- Isolating and reporting

void divergence_isolate(const solved_group_t *solved) {
    const plan_t *plan = &solved->solver->plan;
    const uint32_t *islands = plan->islands.of_body.data;
    const uint32_t *slots = plan->slot_of_body.data;
    for (uint32_t awake = 0; awake < plan->islands.of_body.count; ++awake) {
        if (is_entangled(solved, awake) && solved->view->outcomes[slots[awake]] == SOLVED &&
            has_diverged(solved->view, slots[awake]))
            hold_island(solved, islands[awake]);
    }
    if (solved->view->accelerations) {
        group_view_t own_view = *solved->view;
        own_view.masses = solved->own_masses;
        external_forces_evaluate(&solved->solver->external_forces, &own_view, solved->group, 0,
                                 solved->group->dynamic_count, 0);
    }
    for (uint32_t awake = 0; awake < plan->islands.of_body.count; ++awake) {
        if (is_entangled(solved, awake) && solved->view->outcomes[slots[awake]] == SUSPECT)
            blame(solved, islands[awake]);
    }
}

// The world disables a body whose body_delta_t has a rotation of all zeros.
void divergence_report(const solved_group_t *solved) {
    const solver_arrays_t *world = &solved->view->world;
    for (uint32_t slot = FIRST_SLOT; slot < FIRST_SLOT + solved->group->dynamic_count; ++slot) {
        const uint32_t body = body_in_slot(solved->view, slot);
        if (solved->view->outcomes[slot] < HELD) continue;
        world->deltas[body] = (body_delta_t){0};
        if (solved->view->outcomes[slot] != BLAMED)
            world->deltas[body].rotation = world->transforms[body].rotation;
    }
}
