// What each dimension's camera shares.
#pragma once

#include "api/names.h"
#include "api/query.h"

// Checks the pose, which it copies to `pose`, the screen, and a place on it. Gives that place from the
// screen's middle, with y up, in units of the screen's height.
vec_t check_screen_place(call_t *call, const edn_camera *camera, float x, float y, pose_t *pose);

// The filter for picking.
query_filter_t check_pick_def(call_t *call, const world_t *world, const edn_query_def *def);
