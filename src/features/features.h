// The list of features.
#pragma once

#include "world/feature.h"

#define all_features DIM_SYMBOL(all_features)

// It ends with a null.
extern const feature_t *const all_features[];
