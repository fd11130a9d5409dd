// One-way platforms and other one-sided surfaces, which stop a shape from one side only.
#pragma once

#include "contact/narrow_context.h"

// Whether a one-way material on either shape lets the other through. `facet` is the facet of a that made the
// manifold, or NO_INDEX.
bool one_way_lets_through(const narrow_context_t *narrow, uint32_t facet, const manifold_t *manifold);
