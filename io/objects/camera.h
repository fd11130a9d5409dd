// The keys of a view's "camera" that depend on the dimension: orthographic in 2D, and perspective in 3D.
#pragma once

#include "io/json/keys.h"
#include "io/objects/names.h"
#include "io/scene/writer.h"
#include "math/math.h"

// Reads the camera by `shared` and by the dimension's own keys.
bool read_camera_keys(const reader_t *reader, const node_t *node, const json_key_t *shared,
                      ed_scene_view *view);

// Writes "target" and the dimension's own keys.
void write_camera_keys(writer_t *writer, json_object *camera, const ed_scene_view *view);
