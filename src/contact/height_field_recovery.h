// Recovery for shapes that are placed under a height field.
#pragma once

#include "collide/patches.h"
#include "contact/narrow_context.h"

// If b has been put under the height field a, adds the contact that lifts it out, and returns true.
bool recover_from_height_field(narrow_context_t *narrow, patches_t *patches);
