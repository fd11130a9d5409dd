// Speculative contacts: manifolds for shapes that do not touch yet. Any pair has them within the
// speculative distance (speculative margin), and a fast one from farther off.
//
// A speculative manifold stands for an infinite plane, so it would stop a shape that is only passing a
// corner, which is a ghost collision. Where the plane says that the shapes will touch in this step, they are
// collided again at that pose to check.
#pragma once

#include "collide/collide.h"

// Finds the pair's manifold with b at another pose.
typedef void collide_at_fn(const void *context, transform_t b_in_a, manifold_t *manifold);

// The predicted motion of b relative to a, and the means to collide them along it.
typedef struct speculative {
    transform_t b_in_a;
    vec_t translation;     // of b's origin over the step, in a's frame
    angular_t delta_angle; // b's rotation over the step, in a's frame
    float margin;
    collide_at_fn *collide_at;
    const void *context;
} speculative_t;

// How far ahead contacts are predicted, in steps. A point that arrives just as the step ends is pushed too.
#define SPECULATIVE_HORIZON 1.1F

// A manifold whose plane will be reached within this many steps is not recycled, or its check would be
// skipped.
#define RECYCLE_HORIZON 32.0F

// Returns the displacement of the end of `arm` as it rotates by `angle`. Along a short arc, the tangent will
// do.
static inline vec_t rotation_chord(angular_t angle, vec_t arm) {
    return angular_dot(angle, angle) < 0.0025F || vec_length_sq(arm) == 0
               ? angular_cross(angle, arm)
               : vec_sub(rot_apply(rot_from_angular(angle), arm), arm);
}

// Returns the gap within which two shapes count as touching.
static inline float touch_gap(float margin) {
    return margin / 40;
}

// Rewinds a manifold that was found at the fraction `time` of the step to the step's start, and undoes a
// `lift` along its normal.
void manifold_rewind(const speculative_t *speculative, float time, float lift, manifold_t *manifold);

// Returns the time, in steps, at which the first point reaches the manifold's plane, or RECYCLE_HORIZON if
// that is sooner.
float manifold_arrival_time(const speculative_t *speculative, const manifold_t *manifold);

// Checks the manifold of shapes that do not touch yet against their motion. A miss loses its points, and a
// hit farther on gets the manifold that it will have there. Returns whether the result holds for this step
// only.
bool manifold_speculate(const speculative_t *speculative, manifold_t *manifold);
