// The host's hook, which may edit or drop a contact before it is solved.
#pragma once

#include "contact/names.h"
#include "world/world.h"

// Calls it for each of the pair's contacts that has points. One that it drops loses them.
void hook_review_pair(world_t *world, uint32_t pair);
