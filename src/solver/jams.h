// Jams: keeps constraints that cannot all be met from flinging their bodies.
//
// Rows that nearly contradict each other are met only at a vast speed, which then leaves them far from met.
// An island with joints is *jammed* if it begins the step with a contact crushed, or begins or ends it with a
// joint, a gear or a rope far apart. It has *leapt* if it ends the step much faster than its forces and the
// kinematic bodies on it explain. A motor or a lever may well do that, and leave no jam. An island that has
// both keeps only a fraction of the step's motion and velocity. Its constraints store nothing, and its joints
// and contacts start the next step cold.
//
// kernels/tree_energy.c and mechanisms/strain.c stop a slow gain, which this would let pass.
#pragma once

#include "solver/solved_group.h"

// Returns whether any of the group's bodies from `begin` up to `end`, which count from 0, has leapt.
bool jams_find_leap(const group_view_t *view, uint32_t begin, uint32_t end);

// Slows the jammed islands that have leapt, and gives their bodies the outcome JAMMED. Returns whether there
// are any.
bool jams_slow(const solved_group_t *solved);

// Gives those bodies their slowed motion, after the store passes.
void jams_report(const solved_group_t *solved);
