#include "io/objects/camera.h"

#include "io/json/values.h"
#include "io/objects/vectors.h"
#include "io/scene/put.h"

static bool read_field_of_view(const reader_t *reader, const node_t *node, void *to) {
    return read_float(reader, node, 0.01, 3, to);
}

#define AT(member) offsetof(ed_scene_view, member)

static const json_key_t perspective_keys[] = {
    {"eye", read_view_point, AT(eye), KEY_REQUIRED},
    {"field_of_view", read_field_of_view, AT(field_of_view), KEY_OPTIONAL},
    {0},
};

bool read_camera_keys(const reader_t *reader, const node_t *node, const json_key_t *shared,
                      ed_scene_view *view) {
    view->field_of_view = DEFAULT_FIELD_OF_VIEW;
    if (!read_object(reader, node, shared, perspective_keys, view)) return false;
    const double x = view->eye.x - view->target.x;
    const double y = view->eye.y - view->target.y;
    const double z = view->eye.z - view->target.z;
    return sqrt(x * x + y * y + z * z) >= (double)ED_MIN_SIZE ||
           refuse(reader, node, "\"eye\" and \"target\" must be apart");
}

void write_camera_keys(writer_t *writer, json_object *camera, const ed_scene_view *view) {
    put_view_point(writer, camera, "eye", view->eye);
    put_view_point(writer, camera, "target", view->target);
    put_optional_float(writer, camera, "field_of_view", view->field_of_view, DEFAULT_FIELD_OF_VIEW);
}
