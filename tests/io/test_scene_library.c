// libeider-io as a host sees it: its definition, its memory, and its answers to bad calls.
#include "scene_text.h"

#include <locale.h>
#include <stdlib.h>

// clang-format off
#define FULL_SCENE                                                                                           \
    "'water': {'name': 'pond', 'waves': [{'type': 'duck_pond'}]}, 'meshes': {'wedge': {" WEDGE("1") "}},"    \
    "'bodies': [{'name': 'a', 'floats': {'points': [[0, 0<, 0>]], 'stiffness': 1}, " BALL "},"               \
    " {'name': 'b', 'floats': {'mesh': 'wedge'}, 'shapes': [{'type': 'mesh', " WEDGE("2") "},"               \
    "  {'type': 'hull', 'points': [[0, 0<, 0>], [1, 0<, 0>], [0, 1<, 0>]<, [0, 0, 1]>]}]}],"                 \
    "'joints': [{'type': 'ball', 'a': 'a', 'b': 'b', 'anchor': [0, 0<, 0>]}],"                               \
    "'actions': [{'step': 1, 'do': 'save'}, {'step': 1, 'do': 'water_height', 'points': [[0<, 0>]]},"        \
    " {'step': 1, 'do': 'raycast', 'rays': [[0, 9<, 0>, 0, -9<, 0>]]}]"
// clang-format on

static void getters(void **state) {
    (void)state;
    ed_scene *scene = load(FULL_SCENE);
    assert_int_equal(ed_scene_get_dimensions(scene), DIM);
    assert_int_equal(ed2_scene_get_world(scene) != NULL, DIM == 2);
    assert_int_equal(ed3_scene_get_world(scene) != NULL, DIM == 3);
    assert_int_equal(ed2_scene_get_body(scene, 0).id != 0, DIM == 2);
    assert_int_equal(ed3_scene_get_body(scene, 0).id != 0, DIM == 3);
    assert_int_equal(ed_scene_get_body_count(scene), 2);
    assert_string_equal(ed_scene_get_body_name(scene, 1), "b");
    assert_null(ed_scene_get_body_name(scene, 2));
    assert_int_equal(edn_scene_get_body(scene, 2).id, 0);
    assert_int_equal(ed2_scene_get_water(scene, 0).id != 0, DIM == 2);
    assert_int_equal(ed3_scene_get_water(scene, 0).id != 0, DIM == 3);
    assert_null(ed_scene_get_water_name(scene, 1));
    assert_int_equal(edn_scene_get_water(scene, 1).id, 0);
    assert_int_equal(ed_scene_play(scene, 0, NULL), ED_ERROR_OUT_OF_RANGE);
    ed_scene_destroy(scene);
}

static void null_arguments(void **state) {
    (void)state;
    ed_error error;
    assert_null(ed_scene_load(NULL, NULL, NULL));
    assert_null(ed_scene_load_memory(NULL, 0, NULL, NULL, &error));
    assert_int_equal(error.status, ED_ERROR_NULL);
    assert_int_equal(ed_scene_play(NULL, 1, &error), ED_ERROR_NULL);
    assert_int_equal(ed_scene_get_dimensions(NULL), 0);
    assert_int_equal(ed_scene_get_body_count(NULL), 0);
    assert_int_equal(ed_scene_get_water_count(NULL), 0);
    assert_int_equal(edn_scene_get_water(NULL, 0).id, 0);
    assert_null(edn_scene_get_world(NULL));
    assert_null(ed_scene_get_queries(NULL, NULL));
    ed_scene_destroy(NULL);
}

static ed_status status_of_loading(const char *keys, const ed_scene_def *def) {
    ed_error error;
    ed_scene_destroy(try_load(keys, def, &error));
    return error.status;
}

static void a_later_header_works_until_its_new_fields_are_used(void **state) {
    (void)state;
    struct {
        ed_scene_def def;
        uint64_t new_field;
    } later;
    ed_scene_def_init_sized(&later.def, sizeof later);
    assert_int_equal(status_of_loading("", &later.def), ED_OK);
    later.new_field = 1;
    assert_int_equal(status_of_loading("", &later.def), ED_ERROR_UNSUPPORTED);
}

static void each_failure_has_its_status(void **state) {
    (void)state;
    ed_error error;
    assert_null(ed_scene_load("no such folder/scene.json", NULL, &error));
    assert_int_equal(error.status, ED_ERROR_FILE);
    assert_int_equal(status_of_loading("'sleep': 1", NULL), ED_ERROR_FORMAT);
    assert_int_equal(status_of_loading("'version': 2", NULL), ED_ERROR_UNSUPPORTED);

    ed_scene_def def = {0};
    assert_int_equal(status_of_loading("", &def), ED_ERROR_DEF_NOT_INITIALIZED);
    ed_scene_def_init(&def);
    def.thread_count = ED_MAX_THREADS + 1;
    assert_int_equal(status_of_loading("", &def), ED_ERROR_OUT_OF_RANGE);
}

// Under a sanitizer this also shows that no cut makes the reader overrun or leak.
static void every_cut_of_a_file_is_refused(void **state) {
    (void)state;
    const char text[] = "/* a */ {\"dimensions\": 2, // b\r\n'bodies': [{\"name\": \"\\\"\xEC\x98\xA4\"},],}";
    for (size_t size = 0; size < sizeof text; ++size) {
        char *bytes = malloc(size + !size);
        assert_non_null(bytes);
        memcpy(bytes, text, size);
        ed_error error;
        ed_scene_destroy(ed_scene_load_memory(bytes, size, NULL, NULL, &error));
        assert_int_equal(error.status, size == sizeof text - 1 ? ED_OK : ED_ERROR_FORMAT);
        free(bytes);
    }
}

static void count_diagnostic(void *context, const ed_error *error) {
    *(int *)context += error->status != ED_OK;
}

static void the_hosts_choices_reach_the_world(void **state) {
    (void)state;
    int diagnostics = 0;
    ed_scene_def def;
    ed_scene_def_init(&def);
    def.world_id = 7;
    def.simd = ED_SIMD_SCALAR;
    def.diagnostic = count_diagnostic;
    def.diagnostic_context = &diagnostics;
    assert_int_equal(status_of_loading("'bodies': [{'shapes': [{'type': 'plane'}]}]", &def), ED_ERROR_FORMAT);
    assert_int_equal(diagnostics, 0);

    ed_scene *scene = try_load(FULL_SCENE, &def, NULL);
    ed_scene *other = load(FULL_SCENE);
    assert_int_equal(edn_world_get_simd(edn_scene_get_world(scene)), ED_SIMD_SCALAR);
    assert_int_equal(edn_body_wake(edn_scene_get_world(scene), edn_scene_get_body(other, 0)),
                     ED_ERROR_WRONG_WORLD);
    assert_int_equal(diagnostics, 1);
    ed_scene_destroy(scene);
    ed_scene_destroy(other);
}

typedef struct ration {
    int allocations_left;
    size_t bytes_held;
} ration_t;

static void *allocate_from_ration(void *context, size_t size, size_t alignment) {
    ration_t *ration = context;
    if (ration->allocations_left-- <= 0) return NULL;
    ration->bytes_held += size;
    return aligned_alloc(alignment, round_up(size, alignment));
}

static void release_to_ration(void *context, void *memory, size_t size) {
    ((ration_t *)context)->bytes_held -= size;
    free(memory);
}

static void running_out_of_memory_at_any_point_leaks_nothing(void **state) {
    (void)state;
    ed_error error = {.status = ED_ERROR_OUT_OF_MEMORY};
    int allowed = 0;
    for (; error.status == ED_ERROR_OUT_OF_MEMORY; ++allowed) {
        ration_t ration = {.allocations_left = allowed};
        ed_scene_def def;
        ed_scene_def_init(&def);
        def.allocator = (ed_allocator){allocate_from_ration, release_to_ration, &ration};
        ed_scene *scene = try_load(FULL_SCENE, &def, &error);
        if (scene) ed_scene_play(scene, 1, &error);
        ed_scene_destroy(scene);
        assert_int_equal(ration.bytes_held, 0);
    }
    assert_string_equal(error.message, "");
    assert_at_least(allowed, 10);
}

static void a_decimal_comma_in_the_locale_changes_nothing(void **state) {
    (void)state;
    if (!setlocale(LC_ALL, "de_DE.UTF-8") && !setlocale(LC_ALL, "fr_FR.UTF-8")) skip();
    ed_scene *scene = load("'time_step': 0.25");
    assert_string_equal(localeconv()->decimal_point, ",");
    assert_non_null(setlocale(LC_ALL, "C"));
    assert_near(ed_scene_get_time_step(scene), 0.25, 0);
    ed_scene_destroy(scene);
}

int test_scene_library(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(getters),
        cmocka_unit_test(null_arguments),
        cmocka_unit_test(a_later_header_works_until_its_new_fields_are_used),
        cmocka_unit_test(each_failure_has_its_status),
        cmocka_unit_test(every_cut_of_a_file_is_refused),
        cmocka_unit_test(the_hosts_choices_reach_the_world),
        cmocka_unit_test(running_out_of_memory_at_any_point_leaks_nothing),
        cmocka_unit_test(a_decimal_comma_in_the_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
