#include "solver/divergence.h"

#include <string.h>

// In m/s or rad/s: a hundred times what a game may set.
#define WILD_SPEED 1e9F

typedef enum fate {
    SOLVED,
    HELD, // it sits this step out
    WILD, // likewise, and its own result was wild
    BLAMED
} fate_t;

FORCE_INLINE float size_sq(twist_t twist) {
    return vec_length_sq(twist.linear) + angular_dot(twist.angular, twist.angular);
}

// So is a NaN. A speed that has come and gone within the step shows in the shift.
FORCE_INLINE bool is_wild(const group_view_t *view, uint32_t slot) {
    return !(size_sq(view->velocities[slot]) + size_sq(view->translations[slot]) < WILD_SPEED * WILD_SPEED);
}

bool rescue_is_needed(const group_view_t *view, uint32_t begin, uint32_t end) {
    bool is_needed = false;
    for (uint32_t i = begin; i < end; ++i)
        is_needed |= is_wild(view, FIRST_SLOT + i);
    return is_needed;
}

// ---- Islands

// Visits the slots of an island's bodies.
#define FOR_EACH_MEMBER(slot, plan, island)                                                                  \
    for (uint32_t place = 0, (slot) = 0; place < (plan)->islands.of_body.count; ++place)                     \
        if ((plan)->islands.of_body.data[place] == (island) && ((slot) = (plan)->slot_of_body.data[place]))

// Whether the awake body is in this group, and has others in its island to spoil.
static bool has_company(const rescue_t *rescue, uint32_t awake) {
    const plan_t *plan = &rescue->solver->plan;
    const uint32_t island = plan->islands.of_body.data[awake];
    return island != NO_INDEX && &plan->groups.data[plan->group_of_island.data[island]] == rescue->group &&
           plan->islands.list.data[island].body_count > 1;
}

static uint32_t body_in(const rescue_t *rescue, uint32_t slot) {
    return rescue->view->bodies[slot - FIRST_SLOT];
}

static void hold_island(const rescue_t *rescue, uint32_t island) {
    const group_view_t *view = rescue->view;
    FOR_EACH_MEMBER(slot, &rescue->solver->plan, island) {
        rescue->fates[slot] = is_wild(view, slot) ? WILD : HELD;
        view->velocities[slot] = view->world.dynamics[body_in(rescue, slot)].velocity;
        view->translations[slot] = (twist_t){0};
        if (view->turns) view->turns[slot].rotation = rot_identity();
    }
}

// ---- Blame

// About the speed that the body would have reached alone.
static float own_speed(const rescue_t *rescue, uint32_t slot) {
    const group_view_t *view = rescue->view;
    const body_dynamics_t *dynamics = &view->world.dynamics[body_in(rescue, slot)];
    const body_mass_t *response = &view->world.masses[body_in(rescue, slot)];
    const twist_t pull = {vec_add_scaled(vec_mul(dynamics->force.linear, response->inverse_mass),
                                         view->step.gravity, response->gravity_scale),
                          angular_scale(dynamics->force.angular, angular_length(response->inverse_moments))};
    twist_t velocity = twist_add_scaled(dynamics->velocity, pull, view->step.time_step);
    if (view->accelerations)
        velocity = twist_add_scaled(velocity, view->accelerations[slot], view->step.time_step);
    return sqrtf(size_sq(velocity));
}

// Each body that would have gone wild alone is to blame. If there is none, the constraints have failed, which
// mostly shows a few steps ahead. So it is the one that was fastest, of those that went wild.
static void blame(const rescue_t *rescue, uint32_t island) {
    uint32_t suspect = STILL_SLOT;
    float fastest = -1;
    bool has_culprit = false;
    FOR_EACH_MEMBER(slot, &rescue->solver->plan, island) {
        const float speed = own_speed(rescue, slot);
        if (!(speed < WILD_SPEED)) {
            rescue->fates[slot] = BLAMED;
            has_culprit = true;
        } else if (rescue->fates[slot] == WILD) {
            rescue->fates[slot] = HELD;
            suspect = speed > fastest ? slot : suspect;
            fastest = max_float(speed, fastest);
        }
    }
    if (!has_culprit && suspect != STILL_SLOT) rescue->fates[suspect] = BLAMED;
}

// ---- Storing

// A lane with both slots still stores nothing.
static void strike_out_constraints(const rescue_t *rescue) {
    const plan_t *plan = &rescue->solver->plan;
    const plan_run_t *runs = plan->runs.data;
    for (uint32_t r = 0; r < rescue->group->run_count; ++r) {
        const plan_run_t *run = &runs[rescue->group->first_run + r];
        for (uint32_t i = 0; i < run->batch_count * rescue->solver->kernels->lanes; ++i) {
            uint32_t *slots = plan->entries.data[run->first_entry + i].slot;
            if (rescue->fates[slots[0]] != SOLVED || rescue->fates[slots[1]] != SOLVED)
                slots[0] = slots[1] = STILL_SLOT;
        }
    }
}

void rescue_begin(const rescue_t *rescue) {
    const plan_t *plan = &rescue->solver->plan;
    const uint32_t *islands = plan->islands.of_body.data;
    const uint32_t *slots = plan->slot_of_body.data;
    memset(rescue->fates, SOLVED, FIRST_SLOT + rescue->group->body_count);
    for (uint32_t awake = 0; awake < plan->islands.of_body.count; ++awake) {
        if (has_company(rescue, awake) && rescue->fates[slots[awake]] == SOLVED &&
            is_wild(rescue->view, slots[awake]))
            hold_island(rescue, islands[awake]);
    }
    if (rescue->view->accelerations) {
        group_view_t dry = *rescue->view;
        dry.masses = rescue->own_masses;
        external_forces_evaluate(&rescue->solver->external_forces, &dry, rescue->group, 0,
                                 rescue->group->dynamic_count, 0);
    }
    for (uint32_t awake = 0; awake < plan->islands.of_body.count; ++awake) {
        if (has_company(rescue, awake) && rescue->fates[slots[awake]] == WILD) blame(rescue, islands[awake]);
    }
    strike_out_constraints(rescue);
}

// The world disables a body whose travel has no rotation.
void rescue_end(const rescue_t *rescue) {
    const solver_arrays_t *world = &rescue->view->world;
    for (uint32_t slot = FIRST_SLOT; slot < FIRST_SLOT + rescue->group->dynamic_count; ++slot) {
        const uint32_t body = body_in(rescue, slot);
        if (rescue->fates[slot] == SOLVED) continue;
        world->deltas[body] = (body_delta_t){0};
        if (rescue->fates[slot] != BLAMED) world->deltas[body].rotation = world->transforms[body].rotation;
    }
}
