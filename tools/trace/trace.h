// A ray tracer that sees a scene only through the public queries, so it shows what the engine collides with.
// It takes scenes of both dimensions. Link the target eider_trace.
#pragma once

#include "tools/trace/types.h"

// Returns a look's options. Those of the reference look are quick enough for an inset in every frame.
trace_options_t trace_default_options(trace_look_t look);

// Widens the box to the moving bodies as they are now, and to the static ones that are not much larger.
void trace_extend_bounds(trace_bounds_t *bounds, const ed_scene *scene);

// A camera that has all of the box in a picture whose width over its height is `aspect`.
trace_camera_t trace_frame_bounds(const trace_bounds_t *bounds, float aspect);

// Returns a camera that frames the scene as it is now.
trace_camera_t trace_frame_scene(const ed_scene *scene, float aspect);

// Finds the position of the body with this name, with a z of 0 in 2D. Returns false if there is none.
bool trace_locate(const ed_scene *scene, const char *name, double position[3]);

// Fills the image, on the world's threads. `error` may be null.
ed_status trace_scene(const ed_scene *scene, const trace_camera_t *camera, const trace_options_t *options,
                      const trace_image_t *image, ed_error *error);
