// Each key of a water, a wave and "floats" reaches the engine, and "water_height" answers.
#include "scene_text.h"

#define WAVES(list) "'water': {'waves': [" list "]}"
#define WATER(scene, index) edn_scene_get_world(scene), edn_scene_get_water(scene, index)

static edn_water_def def_at(const ed_scene *scene, size_t index) {
    edn_water_def def;
    edn_water_def_init(&def);
    assert_int_equal(edn_water_get_def(WATER(scene, index), &def), ED_OK);
    return def;
}

static void one_water_needs_no_keys(void **state) {
    (void)state;
    ed_scene *scene = load("'water': {}");
    const edn_water_def def = def_at(scene, 0);
    assert_int_equal(ed_scene_get_water_count(scene), 1);
    assert_string_equal(ed_scene_get_water_name(scene, 0), "water0");
    assert_place(def.position, 0, 0, 0);
    assert_vec_near(def.size, xyz(0, 0, 0), 0);
    assert_true(def.density == 1000 && def.drag == 1 && def.wave_count == 0 && def.user_data == 1);
    ed_scene_destroy(scene);
}

static void the_keys_of_a_list_of_waters(void **state) {
    (void)state;
    ed_scene *scene = load("'water_time': 86400.125, 'water': [{'name': 'sea', 'level': 100000000.25},"
                           "{'position': [1, 2<, 3>], 'size': [4, 0<, 6>], <'heading': 0.5,> 'density': 800,"
                           " 'flow': [7, 0<, 9>], 'drag': 0, 'belongs_to': [2], 'collides_with': [0, 3],"
                           " 'group': -4}]");
    assert_int_equal(edn_world_get_waters(edn_scene_get_world(scene), NULL, 0), 2);
    assert_near(edn_world_get_water_time(edn_scene_get_world(scene)), 86400.125, 0);
    assert_string_equal(ed_scene_get_water_name(scene, 0), "sea");
    assert_string_equal(ed_scene_get_water_name(scene, 1), "water1");
    assert_near(def_at(scene, 0).position.y, 100000000.25, 0);

    const edn_water_def def = def_at(scene, 1);
    assert_place(def.position, 1, 2, 3);
    assert_vec_near(def.size, xyz(4, 0, 6), 0);
    assert_vec_near(def.flow, xyz(7, 0, 9), 0);
    assert_true(def.density == 800 && def.drag == 0 && def.user_data == 2);
    assert_true(def.filter.belongs_to == 4 && def.filter.collides_with == 9 && def.filter.group == -4);
    ed_scene_destroy(scene);
}

// A quarter turn lays the long side along z.
static void a_heading_turns_the_bounds(void **state) {
    (void)state;
    ed_scene *scene = load("'water': {'size': [10, 5<, 2>]<, 'heading': 1.5708>}");
    assert_int_equal(edn_water_get_sample(WATER(scene, 0), place(4, -1, 0)).is_inside, DIM == 2);
    assert_true(edn_water_get_sample(WATER(scene, 0), place(0, -1, 4)).is_inside);
    ed_scene_destroy(scene);
}

static void check_wave(edn_wave wave, edn_wave right) {
    assert_near(wave.amplitude, right.amplitude, 0);
    assert_near(wave.wavelength, right.wavelength, 0);
    assert_vec_near(vec_normalize_or(wave.direction, xyz(0, 1, 0)), right.direction, 1e-6);
    assert_near(wave.phase, right.phase, 0);
    assert_near(wave.steepness, right.steepness, 0);
    assert_int_equal(wave.has_speed, right.has_speed);
    if (right.has_speed) assert_near(wave.speed, right.speed, 0);
}

static void single_waves(void **state) {
    (void)state;
    ed_scene *scene = load(WAVES("{'type': 'sine', 'amplitude': 0.25, 'wavelength': 8},"
                                 "{'type': 'gerstner', 'amplitude': 0.5, 'wavelength': 20, 'speed': 0},"
                                 "{'type': 'gerstner', 'amplitude': 1, 'wavelength': 30, 'steepness': 0.5,"
                                 " 'direction': [-3<, 4>], 'phase': 2, 'speed': -1.5}"));
    const edn_water_def def = def_at(scene, 0);
    const vec_t slanted = DIM == 3 ? xyz(-0.6, 0, 0.8) : xyz(-1, 0, 0);
    assert_int_equal(def.wave_count, 3);
    check_wave(def.waves[0], (edn_wave){0.25F, 8, xyz(1, 0, 0), .steepness = 0});
    check_wave(def.waves[1], (edn_wave){0.5F, 20, xyz(1, 0, 0), .steepness = 1, .has_speed = true});
    check_wave(def.waves[2],
               (edn_wave){1, 30, slanted, 2, .steepness = 0.5F, .speed = -1.5F, .has_speed = true});
    ed_scene_destroy(scene);
}

static void presets_follow_each_other(void **state) {
    (void)state;
    ed_scene *scene =
        load(WAVES("{'type': 'duck_pond'}, {'type': 'wind', 'wind': [2, 0<, 1>]},"
                   "{'type': 'duck_pond', 'strength': 2, 'rate': 3},"
                   "{'type': 'wind', 'wind': [-6, 0<, 0>], 'seed': 9007199254740992, 'count': 3}"));
    edn_wave right[ED_MAX_WAVES];
    size_t count = edn_waves_duck_pond(1, 1, right, 4, NULL);
    edn_waves_from_wind(xyz(2, 0, 1), 0, right + count, 16, NULL);
    count += 16;
    count += edn_waves_duck_pond(2, 3, right + count, 4, NULL);
    edn_waves_from_wind(xyz(-6, 0, 0), (uint64_t)1 << 53, right + count, 3, NULL);
    count += 3;

    const edn_water_def def = def_at(scene, 0);
    assert_int_equal(def.wave_count, count);
    for (size_t i = 0; i < count; ++i)
        check_wave(def.waves[i], right[i]);
    ed_scene_destroy(scene);
}

static void float_points(void **state) {
    (void)state;
    ed_scene *scene = load("'bodies': [{" BALL "}, {'floats': {'points': [[1, 2<, 3>]], 'stiffness': 5}},"
                           "{'floats': {'points': [[0, 0<, 0>], [4, 5<, 6>]], 'stiffness': 50,"
                           " 'along_body_up': true, 'water_drag': 7, 'water_angular_drag': 0}}]");
    edn_floats_def def;
    edn_floats_def_init(&def);
    assert_false(edn_body_get_floats(BODY(scene, 0), &def));
    assert_true(edn_body_get_floats(BODY(scene, 1), &def));
    assert_true(def.point_count == 1 && def.stiffness == 5 && !def.along_body_up && !def.mesh);
    assert_true(def.water_drag == 3 && def.water_angular_drag == 1);
    assert_true(edn_body_get_floats(BODY(scene, 2), &def));
    assert_true(def.point_count == 2 && def.stiffness == 50 && def.along_body_up);
    assert_true(def.water_drag == 7 && def.water_angular_drag == 0);
    assert_vec_near(def.points[1], xyz(4, 5, 6), 0);
    ed_scene_destroy(scene);
}

static void heights_are_of_the_named_water_or_else_the_first(void **state) {
    (void)state;
    ed_scene *scene = load(
        "'time_step': 0.25, 'water': [{'level': 100000000.125}, {'name': 'sea', 'level': 2, 'waves':"
        " [{'type': 'sine', 'amplitude': 0.5, 'wavelength': 10, 'speed': 2, 'direction': [(1)<0, 1>]}]}],"
        "'actions': [{'step': 3, 'do': 'water_height', 'points': [[0<, 0>]]},"
        " {'step': 3, 'do': 'water_height', 'points': []},"
        " {'step': 3, 'do': 'water_height', 'water': 'sea', 'points': [[<9, >3.5], [<9, >100000008.5]]}]");
    run_steps(scene, 1, 3);
    size_t count = 0;
    const ed_scene_query *queries = ed_scene_get_queries(scene, &count);
    assert_int_equal(count, 3);
    assert_int_equal(queries[0].type, ED_SCENE_QUERY_WATER_HEIGHT);
    assert_true(queries[0].count == 1 && queries[1].count == 0 && queries[2].count == 2);
    assert_null(queries[0].fractions);
    assert_near(queries[0].heights[0], 100000000.125, 0);

    // After half a second the wave has gone 1 m, so a crest is at 3.5 and a trough at 8.5.
    assert_near(queries[2].heights[0], 2.5, 1e-4);
    assert_near(queries[2].heights[1], 1.5, 1e-4);
    ed_scene_destroy(scene);
}

int test_scene_water(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_water_needs_no_keys),
        cmocka_unit_test(the_keys_of_a_list_of_waters),
        cmocka_unit_test(a_heading_turns_the_bounds),
        cmocka_unit_test(single_waves),
        cmocka_unit_test(presets_follow_each_other),
        cmocka_unit_test(float_points),
        cmocka_unit_test(heights_are_of_the_named_water_or_else_the_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
