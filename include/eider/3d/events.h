// What happened in the last step, and what touches what now.
//
// An event array has the same order on every machine, and each pair's events are in the order of happening.
// It lasts until the next step, restore or load, whatever else is called meanwhile, so its handles may be
// stale. Every enter gets exactly one exit, whatever the cause; one caused between steps, as by destroying a
// body, comes with the next step. Sleep is no exit.
#ifndef EIDER_3D_EVENTS_H
#define EIDER_3D_EVENTS_H

#include "types.h"

ED_BEGIN_DECLS

// Two shapes that touch.
typedef struct ed3_contact {
    ed3_collider a;
    ed3_collider b;
    ed3_point point; // the middle of the touching area
    ed3_vec normal;  // from a towards b
    float impulse;   // N s along the normal, over the last step in which they were awake
    uint32_t reserved[8];
} ed3_contact;

// An exit has the point and the normal where the two last touched, and no impulse.
typedef struct ed3_collision_event {
    ed_event_type type;
    ed3_contact contact;
} ed3_collision_event;

// A shape inside a trigger. One of the two bodies must be dynamic or kinematic. Two triggers each visit the
// other.
typedef struct ed3_overlap {
    ed3_collider trigger;
    ed3_collider visitor;
    uint32_t reserved[4];
} ed3_overlap;

typedef struct ed3_trigger_event {
    ed_event_type type;
    ed3_overlap overlap;
} ed3_trigger_event;

// One for each body that was awake in the step.
typedef struct ed3_move_event {
    ed3_body body;
    uint64_t user_data;
    ed3_pose pose;
    bool fell_asleep; // this is its last event until it wakes
    uint32_t reserved[3];
} ed3_move_event;

ED_API const ed3_collision_event *ed3_world_get_collision_events(const ed3_world *world, size_t *count);
ED_API const ed3_trigger_event *ed3_world_get_trigger_events(const ed3_world *world, size_t *count);
ED_API const ed3_move_event *ed3_world_get_move_events(const ed3_world *world, size_t *count);

// These two copy up to `capacity` records, and return how many there are. They agree with the events, so they
// do not see a teleport until the next step.

// What the body touches, whether or not its shapes ask for events. The body is `a` in each. Level geometry
// has one for each direction from which it touches, though its events are for the whole shape.
ED_API size_t ed3_body_get_contacts(const ed3_world *world, ed3_body body, ed3_contact *contacts,
                                    size_t capacity);

// The overlaps that have entered and not exited, in which the body is the trigger or the visitor.
ED_API size_t ed3_body_get_overlaps(const ed3_world *world, ed3_body body, ed3_overlap *overlaps,
                                    size_t capacity);

ED_END_DECLS

#endif
