// Runs the water's GLSL in a vertex shader, with no window, and reads back what it gives.
#pragma once

#include <eider/shaders.h>

typedef struct gpu_point {
    float x, z;
} gpu_point_t;

// What each of the three functions gives for one point.
typedef struct gpu_answer {
    float position[3];
    float normal[3];
    float height;
} gpu_answer_t;

// False if this machine cannot render without a window.
bool gpu_open(void);
void gpu_close(void);

// cmocka fixtures for a group, which make a context and the program for OpenGL 3.3 or OpenGL ES 3.0.
int gpu_begin_desktop(void **state);
int gpu_begin_embedded(void **state);
int gpu_end(void **state);

void gpu_run(const ed_water_uniforms *uniforms, const gpu_point_t *points, size_t count,
             gpu_answer_t *answers);
