// Choosing a camera.
#include "tools/trace/job.h"
#include "tools/trace/trace.h"

#define FIELD_OF_VIEW 0.6
#define MARGIN 1.15    // the picture over what must be in it
#define LEAST_HALF 0.1 // m
#define AZIMUTH 0.35   // from z towards x
#define ELEVATION 0.42

static const surveyor_t *surveyor_for(const ed_scene *scene) {
    return ed_scene_get_dimensions(scene) == 2 ? &ed2__surveyor : &ed3__surveyor;
}

void trace_extend_bounds(trace_bounds_t *bounds, const ed_scene *scene) {
    if (scene) surveyor_for(scene)->extend_bounds(bounds, scene);
}

bool trace_locate(const ed_scene *scene, const char *name, double position[3]) {
    return scene && name && surveyor_for(scene)->locate(scene, name, position);
}

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// The least distance from a box's middle at which each corner is in view.
static double fitting_distance(const double half[3], const double back[3], double aspect) {
    const double right[3] = {cos(AZIMUTH), 0, -sin(AZIMUTH)};
    const double up[3] = {-sin(AZIMUTH) * sin(ELEVATION), cos(ELEVATION), -cos(AZIMUTH) * sin(ELEVATION)};
    const double slope = tan(FIELD_OF_VIEW / 2) / MARGIN;
    double distance = 0;
    for (unsigned i = 0; i < 8; ++i) {
        const double corner[3] = {i & 1U ? half[0] : -half[0], i & 2U ? half[1] : -half[1],
                                  i & 4U ? half[2] : -half[2]};
        const double aside = fmax(fabs(dot(corner, right)) / aspect, fabs(dot(corner, up)));
        distance = fmax(distance, dot(corner, back) + aside / slope);
    }
    return distance;
}

trace_camera_t trace_frame_bounds(const trace_bounds_t *bounds, float aspect) {
    trace_camera_t camera = {.field_of_view = (float)FIELD_OF_VIEW};
    double half[3] = {2, 2, 2};
    for (int axis = 0; axis < 3 && bounds->is_set; ++axis) {
        camera.target[axis] = (bounds->low[axis] + bounds->high[axis]) / 2;
        half[axis] = fmax((bounds->high[axis] - bounds->low[axis]) / 2, LEAST_HALF);
    }
    const double back[3] = {sin(AZIMUTH) * cos(ELEVATION), sin(ELEVATION), cos(AZIMUTH) * cos(ELEVATION)};
    const double distance = fmin(fitting_distance(half, back, aspect), MAX_VIEW / 2);
    for (int axis = 0; axis < 3; ++axis)
        camera.eye[axis] = camera.target[axis] + distance * back[axis];
    camera.view_height = (float)fmin(2 * MARGIN * fmax(half[1], half[0] / aspect), MAX_VIEW_HEIGHT);
    return camera;
}

trace_camera_t trace_frame_scene(const ed_scene *scene, float aspect) {
    trace_bounds_t bounds = {0};
    trace_extend_bounds(&bounds, scene);
    return trace_frame_bounds(&bounds, aspect);
}
