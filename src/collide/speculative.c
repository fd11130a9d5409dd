#include "collide/speculative.h"

enum { MAX_LOOKS = 5 };

static float closing_of(const speculative_t *speculative, const manifold_t *manifold, uint32_t point) {
    return -vec_dot(manifold->normal,
                    vec_add(speculative->translation,
                            angular_cross(speculative->delta_angle, manifold->points[point].position)));
}

void manifold_take_back(const speculative_t *speculative, float time, float lift, manifold_t *manifold) {
    for (uint32_t i = 0; i < manifold->point_count; ++i) {
        manifold_point_t *point = &manifold->points[i];
        const float opening =
            max_float(time * closing_of(speculative, manifold, i) - lift, -point->separation);
        point->separation += opening;
        point->position = vec_add_scaled(point->position, manifold->normal, -opening / 2);
    }
}

float manifold_arrival(const speculative_t *speculative, const manifold_t *manifold) {
    float arrival = NOTICE;
    for (uint32_t i = 0; i < manifold->point_count; ++i) {
        const float closing = closing_of(speculative, manifold, i);
        if (closing > 0 && manifold->points[i].separation < arrival * closing)
            arrival = manifold->points[i].separation / closing;
    }
    return arrival;
}

// Newton's method on the gap, which never passes a first touch.
bool manifold_speculate(const speculative_t *speculative, manifold_t *manifold) {
    float time = manifold_arrival(speculative, manifold);
    if (time > HORIZON) return time < NOTICE;
    manifold_t later;
    for (int look = 1;; ++look) {
        const transform_t then = {
            vec_add_scaled(speculative->b_in_a.position, speculative->translation, time),
            rot_integrate(speculative->b_in_a.rotation, angular_scale(speculative->delta_angle, time))};
        speculative->collide_at(speculative->context, then, &later);
        const bool touches = manifold_least_separation(&later) <= touch_gap(speculative->margin);
        if (touches && look == 1 && vec_dot(later.normal, manifold->normal) > 1 - 1e-5F) return false;
        if (touches || (look == MAX_LOOKS && later.point_count)) break;
        time += manifold_arrival(speculative, &later);
        if (time > HORIZON) {
            manifold->gap = manifold_least_separation(manifold);
            manifold->point_count = 0;
            return true;
        }
    }
    manifold_take_back(speculative, time, 0, &later);
    *manifold = later;
    return true;
}
