#include "features/features.h"

// Each stage of a step runs the features in this order. Water is last, so that it sees every body that
// another feature has woken.
// clang-format off
#define FEATURES(X)     \
    X(explosion)        \
    X(boomerang)        \
    X(force_field)      \
    IN_3D(X(wing))      \
    IN_2D(X(tile_map))  \
    X(ragdoll)          \
    X(grab)             \
    X(character)        \
    X(water)
// clang-format on

#define DECLARE(name) extern const feature_t DIM_SYMBOL(name##_feature);
#define ADDRESS(name) &DIM_SYMBOL(name##_feature),

FEATURES(DECLARE)

const feature_t *const all_features[] = {FEATURES(ADDRESS) NULL};
