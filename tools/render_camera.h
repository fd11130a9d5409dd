// The camera of `eider render`: the scene's own, or one that frames it, with what the user has asked for.
#pragma once

#include "tools/options.h"
#include "tools/trace/trace.h"

typedef struct camera_wishes {
    reals_t eye, target, degrees, view_height;
} camera_wishes_t;

typedef struct tripod {
    const camera_wishes_t *wishes;
    bool has_scene_camera;
    double start[3];       // of the body that the scene's camera follows
    double translation[3]; // how far that had gone when it was last seen
    trace_bounds_t bounds; // all that has been taken in
} tripod_t;

// Sets up the camera before the first step, and reports any options that do not suit the scene.
exit_status_t tripod_set_up(tripod_t *tripod, const ed_scene *scene, const camera_wishes_t *wishes);

// Whether the camera depends on the scene's bounds.
static inline bool tripod_needs_bounds(const tripod_t *tripod) {
    const camera_wishes_t *wishes = tripod->wishes;
    return !tripod->has_scene_camera &&
           !(wishes->target.count && (wishes->eye.count || wishes->view_height.count));
}

trace_camera_t tripod_aim(tripod_t *tripod, const ed_scene *scene, float aspect);
