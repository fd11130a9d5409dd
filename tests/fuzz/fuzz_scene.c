// Loads a scene, and plays its first steps.
#include "fuzz/json_mutator.h"

#include <eider/io.h>

enum { STEPS = 3, MOST_SHAPES_TO_STEP = 60 };

static void play(ed_scene *scene) {
    ed2_world *flat = ed2_scene_get_world(scene);
    ed3_world *solid = ed3_scene_get_world(scene);
    const ed_world_stats stats = flat ? ed2_world_get_stats(flat) : ed3_world_get_stats(solid);
    const float time_step = stats.shape_count <= MOST_SHAPES_TO_STEP ? ed_scene_get_time_step(scene) : 0;
    for (uint64_t step = 1; step <= STEPS; ++step) {
        ed_error error;
        if (ed_scene_play(scene, step, &error) != ED_OK) REQUIRE(error.message[0]);
        const ed_status status = flat ? ed2_world_step(flat, time_step) : ed3_world_step(solid, time_step);
        REQUIRE(status == ED_OK || status == ED_ERROR_DIVERGED || status == ED_ERROR_OUT_OF_MEMORY);
    }
    REQUIRE((flat ? ed2_world_validate(flat) : ed3_world_validate(solid)) == ED_OK);
}

static void show_corruption(void *context, const ed_error *error) {
    (void)context;
    if (error->status == ED_ERROR_CORRUPT) (void)fprintf(stderr, "%s\n", error->message);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    size_t held = 0;
    ed_scene_def def;
    ed_scene_def_init(&def);
    def.allocator = fuzz_allocator(&held);
    def.diagnostic = show_corruption;
    ed_error error;
    ed_scene *scene = ed_scene_load_memory(bytes, size, NULL, &def, &error);
    fuzz_check_outcome(scene, &error);
    if (scene) play(scene);
    ed_scene_destroy(scene);
    REQUIRE(held == 0);
    return 0;
}
