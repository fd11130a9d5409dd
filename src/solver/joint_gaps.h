// Measures how far one joint is from being obeyed, in scalar code that does not depend on who solves it.
#pragma once

#include "solver/kernels.h"

// Returns whether a lock or a hard limit is strained (see STRAINED_CLOSING_TIME), with the centres of mass of
// the joint's bodies a and b at these poses.
bool joint_is_far_apart(const solver_kernels_t *kernels, const solver_arrays_t *world, uint32_t joint,
                        const pose_t bodies[2]);
