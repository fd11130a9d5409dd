// Contact, trigger (sensor) and move events from the last step, and the contacts and overlaps that hold now.
// The game polls these arrays, where Jolt has a contact listener.
//
// An event array has the same order on every machine, and each pair's events are in the order of happening.
// An array lasts until the next step, restore or load, whatever else is called meanwhile, so its handles may
// be stale. Every enter (begin touch) gets exactly one exit (end touch), whatever the cause; an exit caused
// between steps, as by destroying a body, comes with the next step. Falling asleep causes no exit.
#ifndef EIDER_3D_EVENTS_H
#define EIDER_3D_EVENTS_H

#include "types.h"

ED_BEGIN_DECLS

// A contact: two shapes that touch.
typedef struct ed3_contact {
    ed3_collider a;
    ed3_collider b;
    ed3_point point; // the middle of the touching area
    ed3_vec normal;  // from a towards b
    float impulse;   // N s along the normal, over the last step in which the bodies were awake
    uint32_t reserved[8];
} ed3_contact;

// Two shapes have begun or ceased to touch. An exit has the point and the normal where the two last touched,
// and no impulse.
typedef struct ed3_collision_event {
    ed_event_type type;
    ed3_contact contact;
} ed3_collision_event;

// A shape inside a trigger, or sensor. One of the two bodies must be dynamic or kinematic. When two triggers
// overlap, each is a visitor of the other.
typedef struct ed3_overlap {
    ed3_collider trigger;
    ed3_collider visitor; // the other shape
    uint32_t reserved[4];
} ed3_overlap;

// A shape has entered or left a trigger: a sensor event.
typedef struct ed3_trigger_event {
    ed_event_type type;
    ed3_overlap overlap;
} ed3_trigger_event;

// A body's new pose. A step has one move event for each body that was awake in it.
typedef struct ed3_move_event {
    ed3_body body;
    uint64_t user_data;
    ed3_pose pose;
    bool fell_asleep; // this is the body's last event until it wakes
    uint32_t reserved[3];
} ed3_move_event;

// Returns the last step's events, and sets `count` to their number.
ED_API const ed3_collision_event *ed3_world_get_collision_events(const ed3_world *world, size_t *count);
ED_API const ed3_trigger_event *ed3_world_get_trigger_events(const ed3_world *world, size_t *count);
ED_API const ed3_move_event *ed3_world_get_move_events(const ed3_world *world, size_t *count);

// The lists of contacts and overlaps agree with the events, so they do not see a teleport until the next
// step. Each function copies up to `capacity` records, and returns how many there are.

// Lists the body's contacts, whether or not its shapes ask for events. The body is `a` in each. Level
// geometry (a static mesh) has one contact for each direction from which it touches, though its events are
// for the whole shape.
ED_API size_t ed3_body_get_contacts(const ed3_world *world, ed3_body body, ed3_contact *contacts,
                                    size_t capacity);

// Lists the overlaps that have entered and not exited, in which the body is the trigger or the visitor.
ED_API size_t ed3_body_get_overlaps(const ed3_world *world, ed3_body body, ed3_overlap *overlaps,
                                    size_t capacity);

ED_END_DECLS

#endif
