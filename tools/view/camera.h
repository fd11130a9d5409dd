// The camera. A 2D scene lies in the plane z = 0, and is seen along -z without perspective.
#pragma once

#include "tools/trace/trace.h"

// Places on the screen are in the window's units, right and down from the top left corner.
typedef struct camera {
    bool is_flat;
    ed3_point target;    // seen in the middle; all that is drawn is relative to it
    float distance;      // from the eye to the target
    float yaw, pitch;    // left from -z, and up
    float field_of_view; // in 3D
    float view_height;   // in 2D
    float width, height; // of the part of the window that shows the scene
} camera_t;

void camera_aim(camera_t *camera, const trace_camera_t *aim);

ed3_rot camera_rotation(const camera_t *camera);
ed3_point camera_eye(const camera_t *camera);

// Metres from the top of the screen to its bottom, at the target.
float camera_span(const camera_t *camera);

// Returns the camera as the engine's functions take it.
ed3_camera camera_for_engine(const camera_t *camera);

// The point that is seen at a place on the screen, at a depth that 2D ignores.
ed3_point camera_point_at(const camera_t *camera, float x, float y, float depth);
float camera_depth_of(const camera_t *camera, ed3_point point);

// Projects a point onto the screen. Returns false if it is behind the eye.
bool camera_project(const camera_t *camera, ed3_point point, float *x, float *y);

// These two take a mouse's motion. Looking turns about the eye, or in 2D pans.
void camera_look(camera_t *camera, float right, float down);
void camera_pan(camera_t *camera, float right, float down);

// Moves the camera, in metres along its own axes.
void camera_move(camera_t *camera, ed3_vec translation);

// Makes what is at the target look this many times as large. In 2D, what is at (x, y) stays there.
void camera_magnify(camera_t *camera, float factor, float x, float y);
