// The list of features.
#pragma once

#include "world/feature.h"

#define all_features DIM_SYMBOL(all_features)

// The features in the order in which they run, ending with a null.
extern const feature_t *const all_features[];
