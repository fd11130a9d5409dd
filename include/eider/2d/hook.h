// The contact hook: a pre-solve or contact modification callback, which edits or drops contacts before they
// are solved.
#ifndef EIDER_2D_HOOK_H
#define EIDER_2D_HOOK_H

#include "types.h"

ED_BEGIN_DECLS

// The contact manifold of two shapes that touch, or are about to (a speculative contact).
typedef struct ed2_contact_edit {
    ed2_collider a;
    ed2_collider b;
    uint32_t point_count;
    ed2_point points[4];

    // The hook may change the fields from here on.
    float separations[4]; // of each point; negative in an overlap
    ed2_vec normal;       // from a towards b
    float static_friction, dynamic_friction, restitution;
    ed2_vec surface_velocity; // friction acts as if b's surface moved over a's at this velocity
    uint32_t reserved[8];
} ed2_contact_edit;

// A pre-solve callback, which returns whether to keep the contact. A dropped contact pushes nothing and has
// no events. The hook may query the world; a call that would change the world fails with ED_ERROR_BUSY.
typedef bool ed2_contact_hook_fn(void *context, ed2_contact_edit *contact);

// Sets the hook, or with null takes it away. In every step the hook is called for each contact between awake
// bodies in which a shape has `calls_hook`. The hook runs on the thread that called the step, in the same
// order on every machine. An edit with a value out of range is ignored, and the step, which is still taken,
// gives ED_ERROR_OUT_OF_RANGE.
ED_API ed_status ed2_world_set_contact_hook(ed2_world *world, ed2_contact_hook_fn *hook, void *context);

ED_END_DECLS

#endif
