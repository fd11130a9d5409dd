// The contact of two convex shapes.
#pragma once

#include "contact/narrow_context.h"

// Runs the later stages on the manifold that collide_shapes has found for two convex shapes.
void collide_convex_pair(narrow_context_t *narrow, collide_cache_t *cache, manifold_t *manifold);
