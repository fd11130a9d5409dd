// The contact hook: the host's pre-solve (presolve) callback, or contact listener, for contact modification.
// It may change or disable a contact before that is solved.
#pragma once

#include "contact/names.h"
#include "world/world.h"

// Calls the hook for each of a pair's contacts that has points. A contact that the hook drops loses its
// points.
void pre_solve_pair(world_t *world, uint32_t pair);
