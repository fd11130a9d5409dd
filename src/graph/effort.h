// Which islands need shorter sub-steps, and how much shorter.
//
// A constraint is only as stiff as its lighter body's mass over the square of a sub-step, so under a load M a
// body of mass m and size s gives by a part of itself that goes as M h^2 / (m s). An island's effort keeps
// that small. It follows from masses, sizes and links, never from poses or forces, so it lasts as long as the
// plan.
#pragma once

#include "graph/islands.h"

// An effort is a factor and a cushion. Effort 0 is the usual.
enum { FACTOR_COUNT = 10, CUSHION_COUNT = 3, EFFORT_COUNT = FACTOR_COUNT * CUSHION_COUNT };

// How many times shorter than the usual its sub-steps are.
static inline uint32_t effort_factor(uint32_t effort) {
    static const uint8_t factors[FACTOR_COUNT] = {1, 2, 3, 4, 6, 8, 12, 16, 24, 32};
    return factors[effort % FACTOR_COUNT];
}

// How much of the factor goes into damping contacts and not into stiffening them. Warm starting is a spring
// to a body far heavier than its support, and with no cushion that body bounces.
static inline uint32_t effort_cushion(uint32_t effort) {
    return 1U << effort / FACTOR_COUNT;
}

// Of the bodies in a cluster that may be loaded. A body's frailty is 1 / (m s).
typedef struct frailty {
    float least_mass;
    float jointed, loose; // the greatest of each kind
    float loose_sum;
} frailty_t;

// A body, and once others have been merged into it, their cluster.
typedef struct cluster {
    uint32_t parent;
    uint32_t joint_count; // the body's own
    uint32_t first_touch; // of the body's links to lighter ones, in `touches`
    uint32_t outer_count; // links to what is heavier than all of it, or immovable
    uint32_t outer_joint_count;
    bool is_pressed; // the body that is swallowing it has a contact with it
    float mass;      // of all of it
    frailty_t frailty;
} cluster_t;

typedef struct touch {
    uint32_t lighter, next;
    bool is_joint;
} touch_t;

typedef struct island_survey {
    float least_mass, most_mass, total_mass;
    float smallness; // the sum of 1 / length
    uint32_t overlooked_count;
    float need, cushioned_need; // squares of factors: for what does without a cushion, and for what wants one
} island_survey_t;

typedef struct efforts {
    ARRAY(island_survey_t) surveys; // by island
    ARRAY(cluster_t) clusters;      // by place in the awake list
    ARRAY(touch_t) touches;
    keys_t by_mass, spare_keys;
} efforts_t;

void efforts_register(efforts_t *efforts, registry_t *scratch);

// Whether bodies with these extremes, and no joints, can need any effort, however they touch.
bool efforts_may_arise(float least_mass, float most_mass, float least_length);

// Sets each island's `effort`. False when out of memory.
bool efforts_find(heap_t *heap, efforts_t *efforts, islands_t *islands, const workload_t *work);
