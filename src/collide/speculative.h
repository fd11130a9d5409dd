// Contacts that are made ahead of touching.
//
// Such a manifold stands for a plane without end, so it would stop a form that is only passing a corner.
// Where the plane says that the two will meet in this step, they are compared again there.
#pragma once

#include "collide/collide.h"

typedef void collide_at_fn(const void *context, transform_t b_in_a, manifold_t *manifold);

typedef struct speculative {
    transform_t b_in_a;
    vec_t translation;     // of b's origin over the step, in a's frame
    angular_t delta_angle; // likewise
    float margin;
    collide_at_fn *collide_at;
    const void *context;
} speculative_t;

// In steps. A point that arrives just as the step ends is pushed too.
#define HORIZON 1.1F

// In steps. A manifold whose plane will be reached sooner is not recycled, or the look would be skipped.
#define NOTICE 32.0F

// How far a point moves as its arm turns. Along a short arc, the tangent will do.
static inline vec_t chord_of(angular_t turn, vec_t arm) {
    return angular_dot(turn, turn) < 0.0025F || vec_length_sq(arm) == 0
               ? angular_cross(turn, arm)
               : vec_sub(rot_apply(rot_from_angular(turn), arm), arm);
}

// A gap this small is a touch.
static inline float touch_gap(float margin) {
    return margin / 40;
}

// Takes a manifold that is for `time` of the way through the step back to its start, and undoes a `lift`
// along its normal.
void manifold_take_back(const speculative_t *speculative, float time, float lift, manifold_t *manifold);

// The part of the step after which the first point arrives at the plane; NOTICE at the most.
float manifold_arrival(const speculative_t *speculative, const manifold_t *manifold);

// For forms that do not touch yet. A miss loses its points, and a hit farther on gets the manifold that it
// will have. Returns whether the result holds for this step only.
bool manifold_speculate(const speculative_t *speculative, manifold_t *manifold);
