// Loads a model as each format that it could be, and takes a step.
#include "fuzz/json_mutator.h"

#include <eider/io.h>

enum { MOST_SHAPES_TO_STEP = 60 };

static void check_scene(const ed_scene *scene) {
    ed3_world *world = ed3_scene_get_world(scene);
    for (size_t i = 0; i < ed_scene_get_warning_count(scene); ++i)
        REQUIRE(ed_scene_get_warning(scene, i)[0]);
    for (size_t i = 0; i < ed_scene_get_body_count(scene); ++i)
        REQUIRE(ed_scene_get_body_name(scene, i)[0] &&
                ed3_body_is_valid(world, ed3_scene_get_body(scene, i)));
    for (size_t i = 0; i < ed_scene_get_joint_count(scene); ++i)
        REQUIRE(ed_scene_get_joint_name(scene, i)[0] &&
                ed3_joint_is_valid(world, ed3_scene_get_joint(scene, i)));
    if (ed3_world_get_stats(world).shape_count <= MOST_SHAPES_TO_STEP) {
        const ed_status status = ed3_world_step(world, ed_scene_get_time_step(scene));
        REQUIRE(status == ED_OK || status == ED_ERROR_DIVERGED || status == ED_ERROR_OUT_OF_MEMORY);
    }
    REQUIRE(ed3_world_validate(world) == ED_OK);
}

static void load_as(const char *name, const uint8_t *bytes, size_t size) {
    size_t held = 0;
    ed_scene_def def;
    ed_scene_def_init(&def);
    def.allocator = fuzz_allocator(&held);
    def.diagnostic = NULL;
    ed_error error;
    ed_scene *scene = ed_scene_load_memory(bytes, size, name, &def, &error);
    fuzz_check_outcome(scene, &error);
    if (scene) check_scene(scene);
    ed_scene_destroy(scene);
    REQUIRE(held == 0);
}

// What is loaded from memory may name no file, so no input reaches the disk.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    load_as("model.gltf", bytes, size);
    if (size >= 4 && memcmp(bytes, "glTF", 4) == 0) return 0;
    load_as("model.obj", bytes, size);
    load_as("model.stl", bytes, size);
    return 0;
}
