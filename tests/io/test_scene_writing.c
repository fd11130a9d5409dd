// Worlds that were made in C, written as scenes and loaded again. `io_3d test_scene_writing COUNT` tries more
// random ones, and `FIRST-LAST` tries those seeds.
#include "likeness.h"
#include "scene_text.h"
#include "support/api_fuzzer/fuzzer.h"
#include "support/gameplay.h"
#include "support/runner.h"

#include <locale.h>
#include <stdlib.h>

#define edn_world_write_scene DIM_PUBLIC(world_write_scene)

#define PATH (DIM == 2 ? "written-2d.json" : "written-3d.json")

static uint64_t first_seed = 1, last_seed = 12;

// Those of the last write, a line each.
static char warnings[4096];

static void keep_warning(void *context, const char *text) {
    (void)context;
    const size_t used = strlen(warnings);
    (void)snprintf(warnings + used, sizeof warnings - used, "%s\n", text);
}

static ed_scene_write_def write_def(void) {
    ed_scene_write_def def;
    ed_scene_write_def_init(&def);
    def.warn = keep_warning;
    warnings[0] = '\0';
    return def;
}

static ed_scene *load_written(const ed_error *written) {
    assert_string_equal(written->message, "");
    ed_error error;
    ed_scene *scene = ed_scene_load(PATH, NULL, &error);
    assert_string_equal(error.message, "");
    assert_int_equal(remove(PATH), 0);
    return scene;
}

static ed_scene *write_and_load(const edn_world *world) {
    const ed_scene_write_def def = write_def();
    ed_error error;
    edn_world_write_scene(world, PATH, &def, &error);
    return load_written(&error);
}

#define assert_warned(cause) assert_non_null(strstr(warnings, cause))

// Steps both, and compares where the bodies get to.
static void assert_same_future(edn_world *world, int steps, double tolerance) {
    ed_scene *scene = write_and_load(world);
    assert_same_worlds(world, edn_scene_get_world(scene));
    edn_body bodies[MOST_LISTED];
    const size_t count = edn_world_get_bodies(world, bodies, MOST_LISTED);
    for (int step = 1; step <= steps; ++step) {
        step_world(world, 1);
        run_steps(scene, step, step);
        for (size_t i = 0; i < count; ++i) {
            assert_point_near(edn_body_get_position(BODY(scene, i)), edn_body_get_position(world, bodies[i]),
                              tolerance);
            assert_rot_near(edn_body_get_rotation(BODY(scene, i)), edn_body_get_rotation(world, bodies[i]),
                            tolerance);
        }
    }
    ed_scene_destroy(scene);
}

static void worlds_from_random_calls_come_back(void **state) {
    (void)state;
    static api_fuzzer_t fuzzer;
    for (uint64_t seed = first_seed; seed <= last_seed; ++seed) {
        error_log_t log = {0};
        const edn_world_def def = make_world_def(NULL, &log);
        edn_hull *hull = lumpy_hull(seed, NULL, NULL);
        fuzzer = (api_fuzzer_t){
            .world = edn_world_create(&def, NULL), .hull = hull, .random = {seed}, .extreme = seed % 3 == 0};
        for (int round = 0; round < 3; ++round) {
            for (int i = 0; i < 200; ++i)
                fuzzer_act(&fuzzer);
            log.count = 0;
            ed_scene *scene = write_and_load(fuzzer.world);
            // A map is written as its tiles, so its patches do not come back one for one.
            if (destroy_tile_maps(fuzzer.world)) {
                ed_scene_destroy(scene);
                scene = write_and_load(fuzzer.world);
            }
            assert_int_equal(log.count, 0);
            if (!strstr(warnings, "beyond the limits"))
                assert_same_worlds(fuzzer.world, edn_scene_get_world(scene));
            ed_scene_destroy(scene);
        }
        edn_world_destroy(fuzzer.world);
        edn_hull_release(hull);
    }
}

static void a_flight_is_taken_up_on_the_way_out_and_on_the_way_back(void **state) {
    for (int i = 0; i < 4; ++i) {
        edn_world *world = fixture_open(state, 0);
        const edn_body stick = add_body(world, ED_DYNAMIC, ball(0.1), place(0, 0, 0));
        edn_boomerang_def def =
            throw_from(add_body(world, ED_STATIC, ball(0.5), place(0, 0, 0)), xyz(1, 0, 0));
        def.curve = xyz(0, 4, 0);
        def.slowing = i % 2 ? ED_SLOW_BY_PULSES : ED_SLOW_EVENLY;
        def.pulse = 10;
        edn_boomerang_throw(world, stick, &def);
        step_world(world, i < 2 ? 20 : 70);
        assert_int_equal(edn_boomerang_get_phase(world, stick),
                         i < 2 ? ED_BOOMERANG_OUTBOUND : ED_BOOMERANG_RETURNING);
        assert_same_future(world, 100, 1e-4);
        assert_false(edn_boomerang_get_flight(world, stick, NULL));
    }
}

static void pushes_moves_grabs_and_walks_go_on(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    const edn_body pushed = add_body(world, ED_DYNAMIC, cube(1), place(0, 20, 0));
    const edn_body moved = add_body(world, ED_KINEMATIC, cube(1), place(5, 5, 0));
    const edn_body held = add_body(world, ED_DYNAMIC, cube(1), place(10, 5, 0));
    const edn_body character = add_empty_body(world, ED_KINEMATIC, place(15, 0, 0));
    edn_character_def character_def;
    edn_character_def_init(&character_def);
    edn_body_set_character(world, character, &character_def);
    edn_character_move(world, character, xyz(2, 0, 0));
    edn_character_crouch(world, character, true);
    const edn_grab_def grab = make_grab_def(held, place(10.5, 5.5, 0));
    edn_grab_set_target(world, edn_grab_create(world, &grab), place(11, 7, 0));
    add_plain_wing(world, pushed, (transform_t){xyz(0, 1, 0), tilt(0.1)}, 30);
    step_world(world, 10);
    edn_body_add_force_at_position(world, pushed, xyz(100, 0, 0), place(0, 21, 0), ED_ACCELERATION);
    edn_body_move_position(world, moved, place(6, 5, 0));
    edn_body_move_rotation(world, moved, tilt(1));
    assert_same_future(world, 30, 0.01);
    assert_string_equal(warnings, "");
}

static void what_sleeps_stays_where_it_is(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    for (int i = 0; i < 3; ++i)
        add_body(world, ED_DYNAMIC, cube(1), place(0, 0.5 + i, 0));
    edn_body_sleep(world, add_body(world, ED_DYNAMIC, cube(1), place(5, 5, 0)));
    step_world(world, 90);
    assert_int_equal(edn_world_get_stats(world).awake_body_count, 0);
    assert_same_future(world, 10, 1e-3);
}

static void a_held_axis_is_still_freed_by_its_first_setting(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    for (int i = 0; i < 3; ++i) {
        const edn_body wheel = add_body(world, ED_DYNAMIC, ball(0.3), place(i, 0, 0));
        const edn_joint_def def = make_joint_def(ED_JOINT_WHEEL, (edn_body){0}, wheel, place(i, 0, 0));
        const edn_joint joint = edn_joint_create(world, &def);
        if (i == 1) edn_joint_set_limit(world, joint, ED_AXIS_TRAVEL, (ed_joint_limit){0});
        if (i == 2) edn_joint_set_motor(world, joint, ED_AXIS_TRAVEL, (ed_joint_motor){0});
    }
    step_world(world, 5);
    ed_scene *scene = write_and_load(world);
    edn_world *loaded = edn_scene_get_world(scene);
    for (int i = 0; i < 3; ++i) {
        const edn_joint joint = DIM_PUBLIC(scene_get_joint)(scene, i);
        assert_int_equal(edn_joint_is_axis_held(loaded, joint, ED_AXIS_TRAVEL), i == 0);
        assert_int_equal(isfinite(edn_joint_get_limit(loaded, joint, ED_AXIS_TRAVEL).max) != 0, i < 2);
    }
    ed_scene_destroy(scene);
}

// The origin is rounded by centimetres, so loading would hold the travel somewhere else.
static void a_held_axis_keeps_its_bound_on_a_body_with_a_far_center(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body wheel = add_body(world, ED_DYNAMIC, ball(0.3), place(0, 0.125, 0));
    edn_body_set_center_of_mass(world, wheel, xyz(0, 786432, 0));
    const edn_joint_def def = make_joint_def(ED_JOINT_WHEEL, (edn_body){0}, wheel, place(0, 0.125, 0));
    edn_joint_create(world, &def);
    ed_scene *scene = write_and_load(world);
    const ed_joint_limit limit = edn_joint_get_limit(edn_scene_get_world(scene),
                                                     DIM_PUBLIC(scene_get_joint)(scene, 0), ED_AXIS_TRAVEL);
    assert_true(limit.min == 0 && limit.max == 0);
    ed_scene_destroy(scene);
}

static void a_rope_that_has_turned_out_of_reach_is_brought_within_it(void **state) {
    edn_world *world = fixture_open(state, 0);
    edn_pulley_def def;
    edn_pulley_def_init(&def);
    def.body_b = def.carrier = add_body(world, ED_DYNAMIC, ball(0.3), place(0, 0, 0));
    def.anchor_b = def.pulley_a = def.pulley_b = place(9e5, 9e5, 0);
    def.length = 1;
    edn_pulley_create(world, &def);
    edn_body_teleport(world, def.body_b, place(0, 0, 0), tilt(PI / 4));
    ed_scene_destroy(write_and_load(world));
    assert_warned("beyond the limits");
}

static void a_rod_that_is_longer_than_any_limit_is_shortened(void **state) {
    edn_world *world = fixture_open(state, 0);
    edn_joint_def def =
        make_joint_def(ED_JOINT_DISTANCE, add_body(world, ED_DYNAMIC, ball(1), place(-9e8, 0, 0)),
                       add_body(world, ED_DYNAMIC, ball(1), place(9e8, 0, 0)), place(0, 0, 0));
    def.use_frames = true;
    edn_joint_create(world, &def);
    ed_scene_destroy(write_and_load(world));
    assert_warned("beyond the limits");
}

// Returns whether the file that has been written gives its first body this position.
static bool has_written_position(const char *position) {
    static char text[8192];
    FILE *file = fopen(PATH, "rb");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    assert_int_equal(fclose(file), 0);
    assert_int_equal(remove(PATH), 0);
    return strstr(text, position);
}

// Each shape moves the centre of mass, and the last brings it back to the origin.
static void an_origin_is_written_as_it_was_given(void **state) {
    random_t random = {7};
    for (int trial = 0; trial < 200; ++trial) {
        edn_world *world = fixture_open(state, 0);
        const double x = trial % 2 ? 0.1 : 987654321.1;
        const edn_body body = add_empty_body(world, ED_DYNAMIC, place(0, 0, 0));
        edn_body_teleport(world, body, place(x, 0.2, 0), random_rot(&random));
        const double size = trial % 4 < 2 ? 0.01 : 10;
        vec_t sum = vec_splat(0);
        for (int i = trial % 7; i >= 0; --i) {
            const vec_t offset = random_vec(&random, -size, size);
            add_shape(world, body, ball(0.2), offset);
            sum = vec_add(sum, offset);
        }
        add_shape(world, body, ball(0.2), vec_neg(sum));
        assert_int_equal(edn_world_write_scene(world, PATH, NULL, NULL), ED_OK);
        char position[64];
        (void)snprintf(position, sizeof position, "\"position\": [%s, 0.2%s]",
                       trial % 2 ? "0.1" : "987654321.1", DIM == 3 ? ", 0" : "");
        assert_true(has_written_position(position));
    }
}

static void a_room_stays_a_room(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const vec_t corners[] = {xyz(0, 0, 0), xyz(4, 0, 0), xyz(0, 4, 0), xyz(0, 0, 4)};
    const uint32_t inwards[2][12] = {{1, 0, 2, 1, 0, 2}, {0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2}};
    edn_mesh_def def;
    edn_mesh_def_init(&def);
    def.vertices = corners;
    def.vertex_count = DIM + 1;
    def.indices = inwards[DIM - 2];
    def.index_count = (size_t)DIM * (DIM + 1);
    edn_mesh *room = edn_mesh_create(&def, NULL);
    assert_false(edn_mesh_get_info(room).is_solid);
    add_body(world, ED_STATIC, edn_geometry_mesh(room), place(0, 0, 0));
    add_body(world, ED_DYNAMIC, ball(0.2), place(0.5, 0.5, 0.5));
    edn_mesh_release(room);
    assert_same_future(world, 30, 1e-6);
}

static void names_are_made_unique_and_the_rest_is_reported(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const char *const names[] = {"", "body0", "duck", "duck", "duck 2", "caf\xE9"};
    const char *const written[] = {"body0 2", "body0", "duck", "duck 3", "duck 2", "caf?"};
    for (size_t i = 0; i < COUNT_OF(names); ++i)
        edn_body_set_name(world, add_body(world, ED_DYNAMIC, ball(0.5), place(2.0 * (double)i, 0, 0)),
                          names[i]);
    const edn_body duck = edn_world_find_body(world, "duck");
    const edn_shape shape = first_shape(world, duck);
    const edn_field_def field = field_of(xyz(1, 0, 0), 0, 0);
    edn_body_set_user_data(world, duck, 99);
    edn_shape_set_calls_hook(world, shape, true);
    edn_shape_set_response(world, shape, ED_RESPONSE_TRIGGER);
    edn_shape_set_field(world, shape, &field);
    edn_shape_set_response(world, shape, ED_RESPONSE_COLLIDE);
    ed_scene *scene = write_and_load(world);
    for (size_t i = 0; i < COUNT_OF(names); ++i)
        assert_string_equal(ed_scene_get_body_name(scene, i), written[i]);
    assert_warned("is changed: \"duck 3\" and 1 more\n");
    assert_warned("user data is left out: \"duck\"\n");
    assert_warned("contact hook: \"duck\"\n");
    assert_warned("no trigger is left out: \"duck\"\n");
    ed_scene_destroy(scene);
}

static void actions_and_colors_follow_what_the_host_has_changed(void **state) {
    (void)state;
    ed_scene *scene =
        load("'bodies': [{'name': 'a', 'type': 'static', 'shapes': [{'type': 'plane'},"
             " {'type': 'sphere', 'radius': 1, 'trigger': true, 'color': '#102030'}]}],"
             "'actions': [{'step': 3, 'do': 'set_field', 'body': 'a', 'shape': 1, 'field': {}}]");
    run_steps(scene, 1, 2);
    edn_body_set_name(BODY(scene, 0), "renamed");
    edn_shape_destroy(edn_scene_get_world(scene), first_shape(BODY(scene, 0)));
    const ed_scene_write_def def = write_def();
    ed_error error;
    ed_scene_write(scene, PATH, &def, &error);
    ed_scene_destroy(scene);
    scene = load_written(&error);
    play(scene, 1);
    assert_string_equal(ed_scene_get_body_name(scene, 0), "renamed");
    assert_int_equal(ed_scene_get_color(scene, 0, 0), 0x102030FF);
    assert_true(edn_shape_get_field(edn_scene_get_world(scene), first_shape(BODY(scene, 0)), NULL));
    ed_scene_destroy(scene);
}

static void a_decimal_comma_in_the_locale_changes_nothing(void **state) {
    edn_world *world = fixture_open(state, 1.25);
    add_body(world, ED_DYNAMIC, ball(0.1), place(1.0 / 3, 1e-9, 0));
    if (!setlocale(LC_ALL, "de_DE.UTF-8") && !setlocale(LC_ALL, "fr_FR.UTF-8")) skip();
    assert_same_future(world, 1, 0);
    assert_non_null(setlocale(LC_ALL, "C"));
}

static void the_definition_is_checked_and_gives_the_step(void **state) {
    const edn_world *world = fixture_open(state, GRAVITY);
    ed_scene_write_def def = {0};
    assert_int_equal(edn_world_write_scene(world, PATH, &def, NULL), ED_ERROR_DEF_NOT_INITIALIZED);
    assert_int_equal(edn_world_write_scene(NULL, PATH, NULL, NULL), ED_ERROR_NULL);
    assert_int_equal(edn_world_write_scene(world, NULL, NULL, NULL), ED_ERROR_NULL);
    assert_int_equal(ed_scene_write(NULL, PATH, NULL, NULL), ED_ERROR_NULL);
    assert_int_equal(edn_world_write_scene(world, "no such folder/a.json", NULL, NULL), ED_ERROR_FILE);
    def = write_def();
    def.time_step = NAN;
    assert_int_equal(edn_world_write_scene(world, PATH, &def, NULL), ED_ERROR_OUT_OF_RANGE);
    def.time_step = 0.01F;
    ed_error error;
    edn_world_write_scene(world, PATH, &def, &error);
    ed_scene *scene = load_written(&error);
    assert_same_value(ed_scene_get_time_step(scene), 0.01F);
    ed_scene_destroy(scene);
}

static void choose_seeds(const char *text) {
    char *end = NULL;
    last_seed = strtoull(text, &end, 10);
    if (*end != '-') return;
    first_seed = last_seed;
    last_seed = strtoull(end + 1, NULL, 10);
}

int test_scene_writing(void) {
    if (test_argument) choose_seeds(test_argument);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(worlds_from_random_calls_come_back),
        fixture_test(a_flight_is_taken_up_on_the_way_out_and_on_the_way_back),
        fixture_test(pushes_moves_grabs_and_walks_go_on),
        fixture_test(what_sleeps_stays_where_it_is),
        fixture_test(a_held_axis_is_still_freed_by_its_first_setting),
        fixture_test(a_held_axis_keeps_its_bound_on_a_body_with_a_far_center),
        fixture_test(a_rope_that_has_turned_out_of_reach_is_brought_within_it),
        fixture_test(a_rod_that_is_longer_than_any_limit_is_shortened),
        fixture_test(an_origin_is_written_as_it_was_given),
        fixture_test(a_room_stays_a_room),
        fixture_test(names_are_made_unique_and_the_rest_is_reported),
        cmocka_unit_test(actions_and_colors_follow_what_the_host_has_changed),
        fixture_test(a_decimal_comma_in_the_locale_changes_nothing),
        fixture_test(the_definition_is_checked_and_gives_the_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
