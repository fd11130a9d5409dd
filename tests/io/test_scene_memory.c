// Each allocation that loading and playing a scene or a model asks of the host may fail.
#include "scene_text.h"
#include "support/builders.h"

enum { STEPS_PLAYED = 12 };

static test_heap_t heap;

// Stops at the first failure, with the world still valid.
static ed_status play_on(ed_scene *scene, ed_error *error) {
    edn_world *world = edn_scene_get_world(scene);
    ed_status status = ED_OK;
    for (uint64_t step = 1; step <= STEPS_PLAYED && status == ED_OK; ++step) {
        status = ed_scene_play(scene, step, error);
        if (status == ED_OK) status = edn_world_step(world, ed_scene_get_time_step(scene));
    }
    assert_int_equal(edn_world_validate(world), ED_OK);
    return status;
}

// Returns the hash at the end, or 0 if a call has reported the refusal.
static uint64_t load_and_play(const char *path, uint64_t refused) {
    heap = (test_heap_t){.first_refused = refused, .last_refused = refused, .poison = (uint8_t)refused};
    ed_scene_def def;
    ed_scene_def_init(&def);
    def.allocator = heap_allocator(&heap);
    def.diagnostic = NULL;
    ed_error error;
    ed_scene *scene = ed_scene_load(path, &def, &error);
    const ed_status status = scene ? play_on(scene, &error) : error.status;
    if (status != ED_OK && (status != ED_ERROR_OUT_OF_MEMORY || !heap.refusals))
        fail_msg("with request %llu refused: %s", (unsigned long long)refused, error.message);
    const uint64_t hash = status == ED_OK ? edn_world_hash(edn_scene_get_world(scene)) : 0;
    ed_scene_destroy(scene);
    assert_int_equal(heap.bytes_held, 0);
    return hash;
}

// A refusal that is not reported must make no difference.
static void check_file(const char *path) {
    const uint64_t hash = load_and_play(path, UINT64_MAX);
    const uint64_t requests = heap.requests;
    assert_at_least(requests, 20);
    for (uint64_t refused = 1; refused <= requests; ++refused) {
        const uint64_t outcome = load_and_play(path, refused);
        if (outcome && outcome != hash)
            fail_msg("%s: request %llu failed in silence", path, (unsigned long long)refused);
    }
}

static void a_scene_with_every_key(void **state) {
    (void)state;
    check_file(DIM == 2 ? TESTS "/fuzz/seeds/every_key_2d.json" : TESTS "/fuzz/seeds/every_key_3d.json");
}

static void models(void **state) {
    (void)state;
    if (DIM == 2) skip();
    check_file(TESTS "/io/formats/1/models.json");
    check_file(TESTS "/fuzz/seeds/model_khr.gltf");
    check_file(TESTS "/fuzz/seeds/model_omi.gltf");
    check_file(TESTS "/fuzz/seeds/model_plain.glb");
    check_file(TESTS "/fuzz/seeds/model_binary.stl");
}

int test_scene_memory(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_scene_with_every_key), cmocka_unit_test(models)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
