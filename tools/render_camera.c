#include "tools/render_camera.h"

#define RADIANS_PER_DEGREE 0.017453292519943295

exit_status_t tripod_set_up(tripod_t *tripod, const ed_scene *scene, const camera_wishes_t *wishes) {
    const int dimensions = ed_scene_get_dimensions(scene);
    if (dimensions == 2 && (wishes->eye.count || wishes->degrees.count))
        return complain_of_usage("--eye and --fov are for 3D scenes; use --target and --view-height");
    if (dimensions == 3 && wishes->view_height.count)
        return complain_of_usage("--view-height is for 2D scenes; use --eye, --target and --fov");
    if (wishes->eye.count == 2 || (wishes->target.count && wishes->target.count != dimensions)) {
        return complain_of_usage("%s needs %d numbers for this scene",
                                 wishes->eye.count == 2 ? "--eye" : "--target", dimensions);
    }
    const ed_scene_view view = ed_scene_get_view(scene);
    *tripod = (tripod_t){.wishes = wishes, .has_scene_camera = view.has_camera};
    trace_locate(scene, view.follow, tripod->start);
    return STATUS_DONE;
}

static trace_camera_t scene_camera(tripod_t *tripod, const ed_scene *scene) {
    const ed_scene_view view = ed_scene_get_view(scene);
    double *translation = tripod->translation;
    if (trace_locate(scene, view.follow, translation)) {
        for (int axis = 0; axis < 3; ++axis)
            translation[axis] -= tripod->start[axis];
    }
    return (trace_camera_t){
        {view.eye.x + translation[0], view.eye.y + translation[1], view.eye.z + translation[2]},
        {view.target.x + translation[0], view.target.y + translation[1], view.target.z + translation[2]},
        view.field_of_view,
        view.view_height};
}

// A new target alone moves the eye with it.
static trace_camera_t grant(trace_camera_t camera, const camera_wishes_t *wishes) {
    for (int axis = 0; axis < wishes->target.count; ++axis) {
        camera.eye[axis] += wishes->target.parts[axis] - camera.target[axis];
        camera.target[axis] = wishes->target.parts[axis];
    }
    for (int axis = 0; axis < wishes->eye.count; ++axis)
        camera.eye[axis] = wishes->eye.parts[axis];
    if (wishes->degrees.count) camera.field_of_view = (float)(wishes->degrees.parts[0] * RADIANS_PER_DEGREE);
    if (wishes->view_height.count) camera.view_height = (float)wishes->view_height.parts[0];
    return camera;
}

trace_camera_t tripod_aim(tripod_t *tripod, const ed_scene *scene, float aspect) {
    if (tripod->has_scene_camera) return grant(scene_camera(tripod, scene), tripod->wishes);
    trace_extend_bounds(&tripod->bounds, scene);
    return grant(trace_frame_bounds(&tripod->bounds, aspect), tripod->wishes);
}
