// The axis that best separates two cores with vertices, whether they are apart or overlap.
#pragma once

#include "collide/3d/form.h"

// Starts from the cache, and updates it. Beyond the margin, the witness has only its normal and a lower bound
// on the distance.
witness_t search_axis(const pair_t *pair, const forms_t *forms);
