// Scenes written once for both dimensions: ' stands for ", <this> is kept in 3D only, and (this) in 2D only.
#pragma once

#include "support/check.h"

#include <eider/io.h>
#include <stdio.h>
#include <string.h>

#define edn_scene_get_world DIM_PUBLIC(scene_get_world)
#define edn_scene_get_body DIM_PUBLIC(scene_get_body)
#define edn_scene_get_water DIM_PUBLIC(scene_get_water)

#define BALL "'shapes': [{'type': 'sphere', 'radius': 0.5}]"

// The keys of a closed mesh: the corner that is cut off at `length` along x, and at 1 along the other axes.
#define WEDGE(length)                                                                                        \
    "'vertices': [[0, 0<, 0>], [" length ", 0<, 0>], [0, 1<, 0>]<, [0, 0, 1]>],"                             \
    "('segments': [[0, 1], [1, 2], [2, 0]])<'triangles': [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]>"

// A quarter turn about z.
#define QUARTER_TURN "(1.5707963)<[0, 0, 0.7071068, 0.7071068]>"

// `keys` are all of the scene's but "dimensions".
static inline ed_scene *try_load(const char *keys, const ed_scene_def *def, ed_error *error) {
    char text[4096];
    size_t length = (size_t)snprintf(text, sizeof text, "{\"dimensions\": %d, ", DIM);
    assert_true(length + strlen(keys) < sizeof text);
    const char *dropped = DIM == 2 ? "<>" : "()";
    for (const char *at = keys; *at; ++at) {
        if (*at == dropped[0]) at = strchr(at, dropped[1]);
        if (!strchr("<>()", *at)) text[length++] = (char)(*at == '\'' ? '"' : *at);
    }
    text[length++] = '}';
    return ed_scene_load_memory(text, length, "test.json", def, error);
}

static inline ed_scene *load(const char *keys) {
    ed_error error;
    ed_scene *scene = try_load(keys, NULL, &error);
    assert_string_equal(error.message, "");
    assert_non_null(scene);
    return scene;
}

static inline void play(ed_scene *scene, uint64_t step) {
    ed_error error;
    const ed_status status = ed_scene_play(scene, step, &error);
    assert_string_equal(error.message, "");
    assert_int_equal(status, ED_OK);
}

static inline void run_steps(ed_scene *scene, uint64_t first, uint64_t last) {
    for (uint64_t step = first; step <= last; ++step) {
        play(scene, step);
        assert_int_equal(edn_world_step(edn_scene_get_world(scene), ed_scene_get_time_step(scene)), ED_OK);
    }
}

// The first two arguments of a call on a scene's body.
#define BODY(scene, index) edn_scene_get_world(scene), edn_scene_get_body(scene, index)

#define assert_place(point, x, y, z) assert_at_most(vec_length(point_sub(point, place(x, y, z))), 1e-4)
#define assert_quarter_turn(rotation) assert_vec_near(rot_apply(rotation, xyz(1, 0, 0)), xyz(0, 1, 0), 1e-4)
#define assert_spin(spin, rate) assert_at_most(angular_length(angular_sub(spin, about_z(rate))), 1e-4)
