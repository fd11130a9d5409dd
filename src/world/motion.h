// The ways in which a user moves a body: forces, and targets for the next step.
#pragma once

#include "world/names.h"
#include "world/world.h"

// A force and a torque in a mode, as what they would add to a dynamic body's force or velocity.
twist_t body_scale_push(const world_t *world, uint32_t body, twist_t push, ed_force_mode mode);

// What `force` at `position` amounts to at the centre of mass, in the same way.
twist_t body_scale_push_at(const world_t *world, uint32_t body, vec_t force, point_t position,
                           ed_force_mode mode);

static inline bool mode_is_instant(ed_force_mode mode) {
    return mode == ED_IMPULSE || mode == ED_VELOCITY_CHANGE;
}

static inline bool mode_ignores_mass(ed_force_mode mode) {
    return mode == ED_ACCELERATION || mode == ED_VELOCITY_CHANGE;
}

// A boomerang in flight goes its own way.
static inline bool body_takes_pushes(const world_t *world, uint32_t body) {
    const body_status_t *status = &world->bodies.statuses.data[body];
    return body_is_dynamic(world, body) && status->enabled && status->ignored_body == WORLD_BODY;
}

// The body's velocity or force, whichever the mode changes, with a scaled push added.
twist_t body_pushed(const world_t *world, uint32_t body, twist_t push, ed_force_mode mode);

// Makes it so, and wakes the body unless the push is zero.
void body_push(world_t *world, uint32_t body, twist_t push, ed_force_mode mode);

// The body's move for the next step, made if need be. Null when out of memory.
body_move_t *body_plan_move(world_t *world, uint32_t body);
void body_cancel_move(world_t *world, uint32_t body);

// Before and after the solver.
void moves_begin(world_t *world, float time_step);
void moves_end(world_t *world);

// For a step that is given up: the moves wait for the next.
void moves_postpone(world_t *world);
