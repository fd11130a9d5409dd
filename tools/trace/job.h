// One picture in the making, and what each dimension does towards it.
#pragma once

#include "tools/trace/color.h"
#include "tools/trace/types.h"

// Rays are a hundred times as long as the camera's distance, and must end in the world.
#define MAX_VIEW 1e6
#define MAX_VIEW_HEIGHT 1e4
#define MAX_PLACE (ED_MAX_COORDINATE / 2)

#define PROBE_RADIUS 0.005F // of the sphere that may stand for a ray
#define REFERENCE_SHADOW 0.4F
#define REFERENCE_WATER ((rgb_t){0, 0.4F, 1})

typedef struct job {
    const ed_scene *scene;
    trace_camera_t camera;
    trace_options_t options;
    int width, height;
} job_t;

// A place in the picture, in half heights right and up from the middle.
typedef struct sample {
    float x, y;
    float share; // spread from 0 to 1 over a pixel's samples, so that each can try other light
    float angle; // an angle that is spread likewise
} sample_t;

enum { BATCH_SIZE = 4096 };

typedef struct tracer {
    void *(*open)(const job_t *job); // null when out of memory; close it with free

    // For up to BATCH_SIZE samples.
    void (*shade)(void *state, const sample_t *samples, size_t count, rgb_t *colors);
} tracer_t;

typedef struct surveyor {
    void (*extend_bounds)(trace_bounds_t *bounds, const ed_scene *scene);
    bool (*locate)(const ed_scene *scene, const char *name, double position[3]);
} surveyor_t;

extern const tracer_t ed2__tracer;
extern const tracer_t ed3__tracer;
extern const surveyor_t ed2__surveyor;
extern const surveyor_t ed3__surveyor;
