// A group whose sub-steps are over, and of which nothing has been stored. jams.h and divergence.h review it.
#pragma once

#include "solver/context.h"

typedef struct solved_group {
    const solver_t *solver;
    const plan_group_t *group;
    const group_view_t *view;
    slot_mass_t *own_masses; // for force generators
} solved_group_t;

// Returns about the velocity that a body would have reached with no constraints. Force generators are left
// out, since they have answered the speeds that the constraints gave.
twist_t velocity_without_constraints(const group_view_t *view, uint32_t slot);

// `kind` is the constraint's, or KIND_IN_TREE for any joint of a tree.
typedef void entry_visitor_fn(const solved_group_t *solved, plan_entry_t *entry, uint32_t kind);

enum { KIND_IN_TREE = KIND_COUNT, KIND_FREE_ROOT }; // the second is the entry of a node with no joint

// Visits the entries of the group's constraints and nodes, but not their padding.
void visit_entries(const solved_group_t *solved, entry_visitor_fn *visit);

// Keeps the constraints of the bodies whose outcome is not SOLVED from being stored. It edits the plan, which
// must then be rebuilt.
void skip_failed_constraints(const solved_group_t *solved);
