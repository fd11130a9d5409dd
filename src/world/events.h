// Contact events and trigger (sensor) events: enter (begin touch) and exit (end touch). An enter carries the
// impulse, and so serves as a hit event. A pair's `touching` changes only together with its event, so enters
// and exits always match. Move events (body events) give the poses that have changed.
#pragma once

#include "world/names.h"
#include "world/world.h"

// Reserves room among the pending events for an exit from everything that a body touches.
bool events_reserve_exits(world_t *world, uint32_t body);

// Reserves room among the step's events for what one pair can report.
bool events_reserve_for_pair(world_t *world, uint32_t pair);

// Sets whether a record touches, and adds any event to `events`, which must have room. A pair with several
// records touches while any of them does.
void pair_set_touching(world_t *world, uint32_t pair, bool touching, event_lists_t *events);

// shape_overlaps writes an overlap for each of the two shapes that is a trigger, and returns their number.
// events_add_overlap adds an event for each such overlap.
uint32_t shape_overlaps(const world_t *world, const uint32_t shapes[2], edn_overlap overlaps[2]);
void events_add_overlap(world_t *world, const uint32_t shapes[2], ed_event_type type, event_lists_t *events);

// Drops the last step's events.
void events_clear(world_t *world);

// Starts a step's events with the pending ones.
void events_begin_step(world_t *world);

// Emits events for the pairs that the solver has found to have begun or ceased to touch.
void events_report_touches(world_t *world);

edn_collider shape_collider(const world_t *world, uint32_t shape);

// Does what shape_collider does, in place. `collider` must be zeroed.
static inline void fill_collider(const world_t *world, uint32_t shape, edn_collider *collider) {
    const uint32_t body = world->shapes.collision.data[shape].body;
    collider->body = body_handle(world, body);
    collider->shape = shape_handle(world, shape);
    collider->body_user_data = world->bodies.statuses.data[body].user_data;
    collider->shape_user_data = world->shapes.infos.data[shape].user_data;
}

// Returns the collider at one of a pair's ends.
edn_collider pair_collider(const world_t *world, uint32_t end);

// Returns a pair's contact in its public form, with the shape at `end` as a.
edn_contact pair_contact(const world_t *world, uint32_t end);

// Writes the move event of the body at an index in `scratch.awake_bodies`.
FORCE_INLINE void events_write_move(world_t *world, uint32_t awake) {
    ASSERT(awake < world->move_events.count);
    const uint32_t body = world->scratch.awake_bodies.data[awake];
    world->move_events.data[awake] =
        (edn_move_event){.body = body_handle(world, body),
                         .user_data = world->bodies.statuses.data[body].user_data,
                         .pose = body_origin_pose(world, body, body_center_pose(world, body))};
}
