// Picking bodies with a mouse or a finger, and dragging them with a grab: a mouse joint, or target joint.
#ifndef EIDER_3D_GRAB_H
#define EIDER_3D_GRAB_H

#include "query.h"

ED_BEGIN_DECLS

// A camera, for picking. A place on the screen is in pixels, right and down from the top left corner.
typedef struct ed3_camera {
    ed3_pose pose;        // the camera looks along its -z, and its y is up the screen
    float width, height;  // of the screen
    float field_of_view;  // from top to bottom, in radians; 0 is orthographic
    float view_height;    // m from top to bottom, for an orthographic camera
    uint32_t reserved[4]; // keep zero
} ed3_camera;

// In the camera's functions, `error` may be null, and a failure gives zeros.

// Returns the ray through a place on the screen.
ED_API ed3_ray ed3_camera_get_ray(const ed3_camera *camera, float x, float y, float length, ed_error *error);

// Returns how far a point is in front of the camera.
ED_API float ed3_camera_get_depth(const ed3_camera *camera, ed3_point point, ed_error *error);

// Returns the point at this depth that is seen at a place on the screen.
ED_API ed3_point ed3_camera_get_point(const ed3_camera *camera, float x, float y, float depth,
                                      ed_error *error);

// Finds the closest dynamic body within 100 m at a place on the screen, whatever else is in the way. A null
// `def` skips triggers. `hit` may be null.
ED_API bool ed3_world_pick(const ed3_world *world, const ed3_camera *camera, float x, float y,
                           const ed3_query_def *def, ed3_hit *hit);

// A grab is a mouse joint: a spring in the solver, from a point of a dynamic body to a target. A grab feels
// the same for any mass and any step. A body may have several grabs, as from several fingers.
typedef struct ed3_grab {
    uint64_t id;
} ed3_grab;

typedef struct ed3_grab_def {
    ed_def_header header;
    ed3_body body;          // must be set
    ed3_point point;        // in the world; also the first target
    float frequency;        // 3.6 Hz
    float damping_ratio;    // 0.92
    float max_acceleration; // the force is at most the body's mass times this; 250 m/s^2
    float drag;             // 1/s; damps the body's velocity and spin while it is held; 3.1
} ed3_grab_def;

ED_API void ed3_grab_def_init_sized(ed3_grab_def *def, size_t size);

static inline void ed3_grab_def_init(ed3_grab_def *def) {
    ed3_grab_def_init_sized(def, sizeof *def);
}

ED_API ed3_grab ed3_grab_create(ed3_world *world, const ed3_grab_def *def);

// Lets go of the body, which keeps its velocity and so can be thrown.
ED_API ed_status ed3_grab_destroy(ed3_world *world, ed3_grab grab);

// Returns whether the handle names a grab of this world, and reports no error. A grab ends by itself when its
// body is destroyed, is disabled or changes its type.
ED_API bool ed3_grab_is_valid(const ed3_world *world, ed3_grab grab);

// Fills `def`, which must have been through its init function. Its `point` is where the grabbed point is now.
ED_API ed_status ed3_grab_get_def(const ed3_world *world, ed3_grab grab, ed3_grab_def *def);

// The target is the point in the world towards which the grab pulls.
ED_API ed_status ed3_grab_set_target(ed3_world *world, ed3_grab grab, ed3_point target);
ED_API ed3_point ed3_grab_get_target(const ed3_world *world, ed3_grab grab);

ED_API ed3_body ed3_grab_get_body(const ed3_world *world, ed3_grab grab);

// Returns where the grabbed point is now.
ED_API ed3_point ed3_grab_get_point(const ed3_world *world, ed3_grab grab);

// Returns the force with which the grab pulled the body at the end of the last step.
ED_API ed3_vec ed3_grab_get_force(const ed3_world *world, ed3_grab grab);

// Copies up to `capacity` handles, and returns how many grabs there are.
ED_API size_t ed3_world_get_grabs(const ed3_world *world, ed3_grab *grabs, size_t capacity);

ED_END_DECLS

#endif
