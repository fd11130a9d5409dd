#include "solver/solved_group.h"

twist_t velocity_without_constraints(const group_view_t *view, uint32_t slot) {
    const body_dynamics_t *dynamics = &view->world.dynamics[body_in_slot(view, slot)];
    const body_mass_t *mass = &view->world.masses[body_in_slot(view, slot)];
    const twist_t acceleration = {vec_add_scaled(vec_mul(dynamics->force.linear, mass->inverse_mass),
                                                 view->step.gravity, mass->gravity_scale),
                                  inertia_apply(view->masses[slot].inverse_inertia, dynamics->force.angular)};
    return twist_add_scaled(dynamics->velocity, acceleration, view->step.time_step);
}

static void visit_batches(const solved_group_t *solved, entry_visitor_fn *visit, uint32_t first,
                          uint32_t batch_count, uint32_t kind) {
    for (uint32_t i = 0; i < batch_count * solved->solver->kernels->lanes; ++i) {
        plan_entry_t *entry = &solved->solver->plan.entries.data[first + i];
        if (entry_is_used(entry)) visit(solved, entry, kind);
    }
}

void visit_entries(const solved_group_t *solved, entry_visitor_fn *visit) {
    const plan_t *plan = &solved->solver->plan;
    const plan_group_t *group = solved->group;
    for (uint32_t r = group->first_run; r < group->first_run + group->run_count; ++r) {
        const plan_run_t *run = &plan->runs.data[r];
        visit_batches(solved, visit, run->first_entry, run->batch_count, run->kind);
    }
    for (uint32_t r = group->first_node_run; r < group->first_node_run + group->node_run_count; ++r)
        visit_batches(solved, visit, plan->trees.first_entry + r * solved->solver->kernels->lanes, 1,
                      plan->trees.runs.data[r].kind == NODE_FREE ? KIND_FREE_ROOT : KIND_IN_TREE);
}

// The entry becomes a padding lane, and its joint does not break. A tree's joints have no outcome until they
// are stored.
static void skip_if_failed(const solved_group_t *solved, plan_entry_t *entry, uint32_t kind) {
    const group_view_t *view = solved->view;
    if (!slot_has_failed(view, entry->slot[0]) && !slot_has_failed(view, entry->slot[1])) return;
    entry->slot[0] = entry->slot[1] = STILL_SLOT;
    if (JOINT_KINDS >> kind & 1U) view->world.joints[entry->index].breaking.outcome = JOINT_HOLDS;
}

void skip_failed_constraints(const solved_group_t *solved) {
    visit_entries(solved, skip_if_failed);
}
