// The contacts of a pair with a concave solid.
#pragma once

#include "collide/patches.h"
#include "contact/narrow_context.h"

// Finds the patches of a pair in which either shape is a concave solid.
void collide_concave_pair(narrow_context_t *narrow, patches_t *patches);
