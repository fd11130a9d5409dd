// A ray tracer that sees a scene only through the public queries, so it shows what the engine collides with.
// It takes scenes of both dimensions. Link the target eider_trace.
#pragma once

#include <eider/io.h>

enum { TRACE_MAX_SIDE = 8192, TRACE_MAX_SAMPLES = 8 };

// The y axis is up the picture. A 2D scene uses only the target's x and y, and `view_height`.
typedef struct trace_camera {
    double eye[3];
    double target[3];    // seen in the middle
    float field_of_view; // from top to bottom, in radians
    float view_height;   // m from top to bottom
} trace_camera_t;

typedef enum trace_look {
    TRACE_DAYLIGHT, // a sky, a colour for each body, and soft light
    TRACE_REFERENCE // a miss is black, a moving body yellow and a static one grey
} trace_look_t;

typedef struct trace_options {
    trace_look_t look;
    bool shadows;
    bool sphere_casts;   // cast a sphere of radius 5 mm in place of each ray from the eye
    bool alternate_keys; // brighten the even-numbered children of static meshes and of compounds
    bool water;
    float ambient; // 0 to 1: the light on a surface that faces away from the sun
    int samples;   // a pixel is the mean of this many squared; 1 to TRACE_MAX_SAMPLES
} trace_options_t;

// Each pixel is four bytes: red, green, blue and 255. The top row comes first.
typedef struct trace_image {
    uint8_t *pixels;
    int width, height; // 1 to TRACE_MAX_SIDE
} trace_image_t;

// Returns a look's options. Those of the reference look are quick enough for an inset in every frame.
trace_options_t trace_default_options(trace_look_t look);

// A box in the world. It is empty when zeroed.
typedef struct trace_bounds {
    double low[3], high[3];
    bool is_set;
} trace_bounds_t;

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
