// The ways in which a user moves a body: pushes (forces, torques, impulses, accelerations and velocity
// changes), and target poses for the next step, such as a kinematic target.
#pragma once

#include "world/names.h"
#include "world/world.h"

// Returns whether a step may leave a centre of mass here. A NaN is out of range.
static inline bool center_is_in_range(point_t center) {
    return vec_largest(vec_abs(point_to_vec(center))) <= 2 * (float)ED_MAX_COORDINATE;
}

// Converts a linear and an angular push, in a mode, to what they add to a dynamic body's force or velocity.
twist_t body_scale_push(const world_t *world, uint32_t body, twist_t push, ed_force_mode mode);

// Does the same conversion as body_scale_push, for a push at a point in the world.
twist_t body_scale_push_at(const world_t *world, uint32_t body, vec_t force, point_t position,
                           ed_force_mode mode);

static inline bool mode_is_instant(ed_force_mode mode) {
    return mode == ED_IMPULSE || mode == ED_VELOCITY_CHANGE;
}

static inline bool mode_ignores_mass(ed_force_mode mode) {
    return mode == ED_ACCELERATION || mode == ED_VELOCITY_CHANGE;
}

// Returns whether pushes act on a body. A boomerang in flight, which has an ignored body, takes none.
static inline bool body_takes_pushes(const world_t *world, uint32_t body) {
    const body_status_t *status = &world->bodies.statuses.data[body];
    return body_is_dynamic(world, body) && status->enabled && status->ignored_body == WORLD_BODY;
}

// Returns the body's velocity or force, whichever the mode changes, with a converted push added.
twist_t body_pushed(const world_t *world, uint32_t body, twist_t push, ed_force_mode mode);

// Stores the result of body_pushed and wakes the body, unless the push is zero.
void body_push(world_t *world, uint32_t body, twist_t push, ed_force_mode mode);

// Returns the body's move for the next step, which is added if need be, or null when out of memory.
body_move_t *body_plan_move(world_t *world, uint32_t body);
void body_cancel_move(world_t *world, uint32_t body);

// moves_begin turns the moves into velocities before the solver, and moves_end clears both after it.
void moves_begin(world_t *world, float time_step);
void moves_end(world_t *world);

// Undoes moves_begin in a step that is abandoned, so that the moves wait for the next.
void moves_postpone(world_t *world);
