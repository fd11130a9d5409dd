// What each of a ragdoll's joints carries, from which its drive is sized.
//
// A limb is a bone with all that is jointed below it. It is measured stretched out straight, which is when it
// loads its joint most, so the result does not depend on the pose.
#pragma once

#include "features/ragdoll/state.h"

typedef struct limb {
    float mass;
    float moment;  // the sum of m r, for the distances r from the limb's joint
    float inertia; // the sum of m r^2
    float reach;   // the greatest r
} limb_t;

// Measures the limb of each bone. The root bone's is all that is attached, about that bone's origin.
void limbs_measure(const world_t *world, const ragdoll_t *ragdoll, limb_t *limbs);
