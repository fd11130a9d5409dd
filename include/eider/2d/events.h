// Contact, trigger (sensor) and move events from the last step, and the contacts and overlaps that hold now.
// The game polls these arrays, where Jolt has a contact listener.
//
// An event array has the same order on every machine, and each pair's events are in the order of happening.
// An array lasts until the next step, restore or load, whatever else is called meanwhile, so its handles may
// be stale. Every enter (begin touch) gets exactly one exit (end touch), whatever the cause; an exit caused
// between steps, as by destroying a body, comes with the next step. Falling asleep causes no exit.
#ifndef EIDER_2D_EVENTS_H
#define EIDER_2D_EVENTS_H

#include "types.h"

ED_BEGIN_DECLS

// A contact: two shapes that touch.
typedef struct ed2_contact {
    ed2_collider a;
    ed2_collider b;
    ed2_point point; // the middle of the touching area
    ed2_vec normal;  // from a towards b
    float impulse;   // N s along the normal, over the last step in which the bodies were awake
    uint32_t reserved[8];
} ed2_contact;

// Two shapes have begun or ceased to touch. An exit has the point and the normal where the two last touched,
// and no impulse.
typedef struct ed2_collision_event {
    ed_event_type type;
    ed2_contact contact;
} ed2_collision_event;

// A shape inside a trigger, or sensor. One of the two bodies must be dynamic or kinematic. When two triggers
// overlap, each is a visitor of the other.
typedef struct ed2_overlap {
    ed2_collider trigger;
    ed2_collider visitor; // the other shape
    uint32_t reserved[4];
} ed2_overlap;

// A shape has entered or left a trigger: a sensor event.
typedef struct ed2_trigger_event {
    ed_event_type type;
    ed2_overlap overlap;
} ed2_trigger_event;

// A body's new pose. A step has one move event for each body that was awake in it.
typedef struct ed2_move_event {
    ed2_body body;
    uint64_t user_data;
    ed2_pose pose;
    bool fell_asleep; // this is the body's last event until it wakes
    uint32_t reserved[3];
} ed2_move_event;

// Returns the last step's events, and sets `count` to their number.
ED_API const ed2_collision_event *ed2_world_get_collision_events(const ed2_world *world, size_t *count);
ED_API const ed2_trigger_event *ed2_world_get_trigger_events(const ed2_world *world, size_t *count);
ED_API const ed2_move_event *ed2_world_get_move_events(const ed2_world *world, size_t *count);

// The lists of contacts and overlaps agree with the events, so they do not see a teleport until the next
// step. Each function copies up to `capacity` records, and returns how many there are.

// Lists the body's contacts, whether or not its shapes ask for events. The body is `a` in each. Level
// geometry (a static mesh) has one contact for each direction from which it touches, though its events are
// for the whole shape.
ED_API size_t ed2_body_get_contacts(const ed2_world *world, ed2_body body, ed2_contact *contacts,
                                    size_t capacity);

// Lists the overlaps that have entered and not exited, in which the body is the trigger or the visitor.
ED_API size_t ed2_body_get_overlaps(const ed2_world *world, ed2_body body, ed2_overlap *overlaps,
                                    size_t capacity);

ED_END_DECLS

#endif
