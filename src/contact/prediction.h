// The predicted relative motion of a pair over a step, from which its speculative contacts are made.
#pragma once

#include "collide/speculative.h"
#include "contact/narrow_context.h"

// Predicts b's motion relative to a over the step. The result's `collide_at` and `context` are left null.
void narrow_predict_motion(const narrow_context_t *narrow, speculative_t *speculative);

// Returns a bound on how far any point of b's core moves relative to a, for less work than the prediction.
float narrow_motion_bound(const narrow_context_t *narrow);

// Returns the farthest that a rotation about b's origin moves any point of its core.
static inline float narrow_rotation_bound(const narrow_context_t *narrow, angular_t angle) {
    return geometry_swing(&narrow->b->geometry,
                          rot_apply_angular(rot_inverse(narrow->b_in_a.rotation), angle));
}

// Returns how far beyond the margin the points of a contact with this normal must be found, for none to be
// missed in this step. When one end of a plank is stopped, the other comes down up to twice as fast.
static inline float narrow_extra_margin(const narrow_context_t *narrow, const speculative_t *speculative,
                                        vec_t normal) {
    if (is_ball(&narrow->b->geometry)) return 0;
    const angular_t tilt = vec_cross(normal, angular_cross(speculative->delta_angle, normal));
    const float closing =
        2 * max_float(-vec_dot(normal, speculative->translation), 0) + narrow_rotation_bound(narrow, tilt);
    return closing > narrow->margin ? closing : 0;
}

// Whether another shape blocks b's centre before it has moved by the fraction `time` of `translation`. A
// speculative contact with what lies beyond would be an infinite plane, which b might hit after being
// deflected.
bool narrow_is_occluded(const narrow_context_t *narrow, vec_t translation, float time);

static inline bool shapes_need_speculation(const shape_collision_t *a, const shape_collision_t *b) {
    return (int)shape_speculates(a) | (int)shape_speculates(b);
}

// A quick, conservative test of whether any point could close `gap` in this step, along a normal in shape a's
// axes. Rotation moves a surface only as far as it moves the core.
static inline bool pair_may_close(const world_t *world, const shape_collision_t *a,
                                  const shape_collision_t *b, const pair_pose_t *pose, vec_t normal,
                                  float gap) {
    const twist_t *of_a = &world->bodies.dynamics.data[a->body].velocity;
    const twist_t *of_b = &world->bodies.dynamics.data[b->body].velocity;
    const body_transform_t *transforms = world->bodies.transforms.data;
    const float time_step = world->scratch.time_step;
    if (a->is_rotated) normal = rot_apply(a->local.rotation, normal);
    normal = rot_apply(pose->rotation_a, normal);
    const float closing = vec_dot(normal, vec_sub(of_a->linear, of_b->linear)) +
                          angular_length(of_a->angular) * transforms[a->body].reach +
                          angular_length(of_b->angular) * transforms[b->body].reach +
                          fabsf(vec_dot(normal, world->settings.gravity)) * time_step;
    return SPECULATIVE_HORIZON * closing * time_step > gap;
}
