// Picking bodies with a mouse or a finger, and dragging them with a grab: a mouse joint, or target joint.
#ifndef EIDER_2D_GRAB_H
#define EIDER_2D_GRAB_H

#include "query.h"

ED_BEGIN_DECLS

// A camera, for picking. A place on the screen is in pixels, right and down from the top left corner.
typedef struct ed2_camera {
    ed2_pose pose;        // of the screen's middle; its y is up the screen
    float width, height;  // of the screen
    float view_height;    // m from top to bottom
    uint32_t reserved[4]; // keep zero
} ed2_camera;

// Returns the point that is seen at a place on the screen. `error` may be null, and a failure gives zeros.
ED_API ed2_point ed2_camera_get_point(const ed2_camera *camera, float x, float y, ed_error *error);

// Finds the dynamic body at a place on the screen; the hit's point is that place. A null `def` skips
// triggers. `hit` may be null.
ED_API bool ed2_world_pick(const ed2_world *world, const ed2_camera *camera, float x, float y,
                           const ed2_query_def *def, ed2_hit *hit);

// A grab is a mouse joint: a spring in the solver, from a point of a dynamic body to a target. A grab feels
// the same for any mass and any step. A body may have several grabs, as from several fingers.
typedef struct ed2_grab {
    uint64_t id;
} ed2_grab;

typedef struct ed2_grab_def {
    ed_def_header header;
    ed2_body body;          // must be set
    ed2_point point;        // in the world; also the first target
    float frequency;        // 3.6 Hz
    float damping_ratio;    // 0.92
    float max_acceleration; // the force is at most the body's mass times this; 250 m/s^2
    float drag;             // 1/s; damps the body's velocity and spin while it is held; 3.1
} ed2_grab_def;

ED_API void ed2_grab_def_init_sized(ed2_grab_def *def, size_t size);

static inline void ed2_grab_def_init(ed2_grab_def *def) {
    ed2_grab_def_init_sized(def, sizeof *def);
}

ED_API ed2_grab ed2_grab_create(ed2_world *world, const ed2_grab_def *def);

// Lets go of the body, which keeps its velocity and so can be thrown.
ED_API ed_status ed2_grab_destroy(ed2_world *world, ed2_grab grab);

// Returns whether the handle names a grab of this world, and reports no error. A grab ends by itself when its
// body is destroyed, is disabled or changes its type.
ED_API bool ed2_grab_is_valid(const ed2_world *world, ed2_grab grab);

// Fills `def`, which must have been through its init function. Its `point` is where the grabbed point is now.
ED_API ed_status ed2_grab_get_def(const ed2_world *world, ed2_grab grab, ed2_grab_def *def);

// The target is the point in the world towards which the grab pulls.
ED_API ed_status ed2_grab_set_target(ed2_world *world, ed2_grab grab, ed2_point target);
ED_API ed2_point ed2_grab_get_target(const ed2_world *world, ed2_grab grab);

ED_API ed2_body ed2_grab_get_body(const ed2_world *world, ed2_grab grab);

// Returns where the grabbed point is now.
ED_API ed2_point ed2_grab_get_point(const ed2_world *world, ed2_grab grab);

// Returns the force with which the grab pulled the body at the end of the last step.
ED_API ed2_vec ed2_grab_get_force(const ed2_world *world, ed2_grab grab);

// Copies up to `capacity` handles, and returns how many grabs there are.
ED_API size_t ed2_world_get_grabs(const ed2_world *world, ed2_grab *grabs, size_t capacity);

ED_END_DECLS

#endif
