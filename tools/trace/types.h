// The ray tracer's camera, options and image.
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

// A box in the world. It is empty when zeroed.
typedef struct trace_bounds {
    double low[3], high[3];
    bool is_set;
} trace_bounds_t;
