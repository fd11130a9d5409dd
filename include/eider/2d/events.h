// What happened in the last step, and what touches what now.
//
// An event array has the same order on every machine, and each pair's events are in the order of happening.
// It lasts until the next step, restore or load, whatever else is called meanwhile, so its handles may be
// stale. Every enter gets exactly one exit, whatever the cause; one caused between steps, as by destroying a
// body, comes with the next step. Sleep is no exit.
#ifndef EIDER_2D_EVENTS_H
#define EIDER_2D_EVENTS_H

#include "types.h"

ED_BEGIN_DECLS

// Two shapes that touch.
typedef struct ed2_contact {
    ed2_collider a;
    ed2_collider b;
    ed2_point point; // the middle of the touching area
    ed2_vec normal;  // from a towards b
    float impulse;   // N s along the normal, over the last step in which they were awake
    uint32_t reserved[8];
} ed2_contact;

// An exit has the point and the normal where the two last touched, and no impulse.
typedef struct ed2_collision_event {
    ed_event_type type;
    ed2_contact contact;
} ed2_collision_event;

// A shape inside a trigger. One of the two bodies must be dynamic or kinematic. Two triggers each visit the
// other.
typedef struct ed2_overlap {
    ed2_collider trigger;
    ed2_collider visitor;
    uint32_t reserved[4];
} ed2_overlap;

typedef struct ed2_trigger_event {
    ed_event_type type;
    ed2_overlap overlap;
} ed2_trigger_event;

// One for each body that was awake in the step.
typedef struct ed2_move_event {
    ed2_body body;
    uint64_t user_data;
    ed2_pose pose;
    bool fell_asleep; // this is its last event until it wakes
    uint32_t reserved[3];
} ed2_move_event;

ED_API const ed2_collision_event *ed2_world_get_collision_events(const ed2_world *world, size_t *count);
ED_API const ed2_trigger_event *ed2_world_get_trigger_events(const ed2_world *world, size_t *count);
ED_API const ed2_move_event *ed2_world_get_move_events(const ed2_world *world, size_t *count);

// These two copy up to `capacity` records, and return how many there are. They agree with the events, so they
// do not see a teleport until the next step.

// What the body touches, whether or not its shapes ask for events. The body is `a` in each. Level geometry
// has one for each direction from which it touches, though its events are for the whole shape.
ED_API size_t ed2_body_get_contacts(const ed2_world *world, ed2_body body, ed2_contact *contacts,
                                    size_t capacity);

// The overlaps that have entered and not exited, in which the body is the trigger or the visitor.
ED_API size_t ed2_body_get_overlaps(const ed2_world *world, ed2_body body, ed2_overlap *overlaps,
                                    size_t capacity);

ED_END_DECLS

#endif
