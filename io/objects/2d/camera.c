#include "io/objects/camera.h"

#include "io/json/values.h"
#include "io/objects/vectors.h"
#include "io/scene/put.h"

#define AT(member) offsetof(ed_scene_view, member)

static const json_key_t orthographic_keys[] = {
    {"view_height", read_size, AT(view_height), KEY_REQUIRED},
    {"eye", read_only_3d, 0, KEY_OPTIONAL},
    {"field_of_view", read_only_3d, 0, KEY_OPTIONAL},
    {0},
};

bool read_camera_keys(const reader_t *reader, const node_t *node, const json_key_t *shared,
                      ed_scene_view *view) {
    return read_object(reader, node, shared, orthographic_keys, view);
}

void write_camera_keys(writer_t *writer, json_object *camera, const ed_scene_view *view) {
    put_view_point(writer, camera, "target", view->target);
    put_float(writer, camera, "view_height", view->view_height);
}
