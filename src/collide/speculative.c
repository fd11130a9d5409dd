// Checks speculative contacts by conservative advancement along the predicted motion.
#include "collide/speculative.h"

enum { MAX_ITERATIONS = 5 };

// Returns how far a point approaches the manifold's plane over the step.
static float closing_distance(const speculative_t *speculative, const manifold_t *manifold, uint32_t point) {
    return -vec_dot(manifold->normal,
                    vec_add(speculative->translation,
                            angular_cross(speculative->delta_angle, manifold->points[point].position)));
}

void manifold_rewind(const speculative_t *speculative, float time, float lift, manifold_t *manifold) {
    for (uint32_t i = 0; i < manifold->point_count; ++i) {
        manifold_point_t *point = &manifold->points[i];
        const float opening =
            max_float(time * closing_distance(speculative, manifold, i) - lift, -point->separation);
        point->separation += opening;
        point->position = vec_add_scaled(point->position, manifold->normal, -opening / 2);
    }
}

float manifold_arrival_time(const speculative_t *speculative, const manifold_t *manifold) {
    float arrival = RECYCLE_HORIZON;
    for (uint32_t i = 0; i < manifold->point_count; ++i) {
        const float closing = closing_distance(speculative, manifold, i);
        if (closing > 0 && manifold->points[i].separation < arrival * closing)
            arrival = manifold->points[i].separation / closing;
    }
    return arrival;
}

// The iteration is Newton's method on the gap, which never passes the first touch.
bool manifold_speculate(const speculative_t *speculative, manifold_t *manifold) {
    ASSERT(speculative->collide_at);
    float time = manifold_arrival_time(speculative, manifold);
    if (time > SPECULATIVE_HORIZON) return time < RECYCLE_HORIZON;
    manifold_t later;
    for (int iteration = 1;; ++iteration) {
        const transform_t pose = {
            vec_add_scaled(speculative->b_in_a.position, speculative->translation, time),
            rot_integrate(speculative->b_in_a.rotation, angular_scale(speculative->delta_angle, time))};
        speculative->collide_at(speculative->context, pose, &later);
        const bool touches = manifold_least_separation(&later) <= touch_gap(speculative->margin);
        if (touches && iteration == 1 && vec_dot(later.normal, manifold->normal) > 1 - 1e-5F) return false;
        if (touches || (iteration == MAX_ITERATIONS && later.point_count)) break;
        time += manifold_arrival_time(speculative, &later);
        if (time > SPECULATIVE_HORIZON) {
            manifold->gap = manifold_least_separation(manifold);
            manifold->point_count = 0;
            return true;
        }
    }
    manifold_rewind(speculative, time, 0, &later);
    *manifold = later;
    return true;
}
