// The effect of each flag of debug drawing.
#include "api/joints/coupling_builders.h"
#include "support/draw_recorder.h"
#include "support/errors.h"
#include "support/fixture.h"
#include "support/scenes/meshes.h"

enum {
    ALL = 2 * ED_DRAW_CHARACTERS - 1,
    OF_SHAPES = ED_DRAW_COLLIDERS | ED_DRAW_COLLIDER_EDGES | ED_DRAW_COLLIDER_BOXES | ED_DRAW_BROAD_PHASE
};

// The switches that draw anything.
static uint32_t shown(const edn_world *world) {
    uint32_t switches = 0;
    for (uint32_t one = 1; one < ALL; one *= 2)
        switches |= record_world(world, one) ? one : 0;
    return switches;
}

static edn_water add_water(edn_world *world, vec_t size, float amplitude) {
    const edn_wave wave = {
        .amplitude = amplitude, .wavelength = 5, .direction = xyz(1, 0, 1), .steepness = 1};
    edn_water_def def;
    edn_water_def_init(&def);
    def.size = size;
    def.waves = &wave;
    def.wave_count = amplitude > 0;
    return edn_water_create(world, &def);
}

static void each_switch_draws_only_when_it_has_something(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    assert_int_equal(shown(world), 0);
    const edn_body floor = add_floor(world);
    assert_int_equal(shown(world), OF_SHAPES);
    const edn_body crate = add_body(world, ED_DYNAMIC, cube(1), place(0, 0.5, 0));
    const uint32_t resting = OF_SHAPES | ED_DRAW_MASS_PROPERTIES | ED_DRAW_CONTACTS;
    assert_int_equal(shown(world), OF_SHAPES | ED_DRAW_MASS_PROPERTIES);
    step_world(world, 1);
    assert_int_equal(shown(world), resting | ED_DRAW_COLLISION_EVENTS);
    step_world(world, 1);
    assert_int_equal(shown(world), resting);
    const edn_body zone = add_trigger(world, ball(1), place(0, 1, 0));
    add_pin(world, crate, (edn_body){0}, place(0, 1, 0));
    step_world(world, 2);
    assert_int_equal(shown(world), resting | ED_DRAW_TRIGGER_EVENTS | ED_DRAW_JOINTS);
    assert_int_equal(record_world(world, 0), 0);

    edn_body_set_enabled(world, crate, false);
    edn_body_destroy(world, floor);
    edn_body_destroy(world, zone);
    assert_int_equal(shown(world), 0);
    step_world(world, 1);
    assert_int_equal(shown(world), ED_DRAW_COLLISION_EVENTS);
    step_world(world, 1);
    add_water(world, vec_splat(0), 0);
    assert_int_equal(shown(world), ED_DRAW_WATER);
}

static void each_state_has_its_own_color(void **state) {
    edn_world *world = fixture_open(state, 0);
    for (ed_body_type type = ED_DYNAMIC; type <= ED_STATIC; ++type)
        add_body(world, type, cube(1), place(2 * type, 0, 0));
    edn_body_sleep(world, add_body(world, ED_DYNAMIC, cube(1), place(6, 0, 0)));
    add_trigger(world, cube(1), place(8, 0, 0));
    record_world(world, ED_DRAW_COLLIDER_EDGES);
    uint32_t colors[5];
    for (int i = 0; i < 5; ++i) {
        const primitive_t *edge = find_recorded(LINES, xyz(2 * i + 0.5, 0.5, 0.5));
        assert_non_null(edge);
        colors[i] = edge->color;
        for (int j = 0; j < i; ++j)
            assert_int_not_equal(colors[i], colors[j]);
    }
}

static void places_are_from_the_origin_and_within_the_range(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_empty_body(world, ED_DYNAMIC, place(1e8, 0, 0));
    add_shape(world, body, cube(0.5), xyz(0.125, 1, 0));
    add_body(world, ED_DYNAMIC, cube(1), place(1e8 + 200, 0, 0));
    edn_draw_def def = recorder_begin(ED_DRAW_COLLIDERS);
    def.origin = place(1e8, 0, 0);
    edn_world_draw(world, &def);
    assert_vec_near(recorded_bounds(TRIANGLES).low, xyz(-0.125, 0.75, -0.25), 1e-6);
    assert_vec_near(recorded_bounds(TRIANGLES).high, xyz(0.375, 1.25, 0.25), 1e-6);
    assert_int_equal(shown(world), 0);
}

static void boxes_hold_their_shapes(void **state) {
    edn_world *world = fixture_open(state, 0);
    set_rotation(world, add_body(world, ED_DYNAMIC, cube(2), place(3, 0, 0)), tilt(PI / 4));
    record_world(world, ED_DRAW_COLLIDER_BOXES);
    const aabb_t tight = recorded_bounds(LINES);
    assert_vec_near(tight.low, xyz(3 - sqrt(2), -sqrt(2), -1), 1e-4);
    assert_vec_near(tight.high, xyz(3 + sqrt(2), sqrt(2), 1), 1e-4);
    record_world(world, ED_DRAW_BROAD_PHASE);
    assert_at_least(aabb_clearance(recorded_bounds(LINES), tight), 0);

    // More leaves than a node holds need nodes above them.
    const int edges = recorder.counts[LINES];
    for (int i = 1; i < 30; ++i)
        add_body(world, ED_DYNAMIC, cube(1), place(0, 2 * i, 0));
    assert_between(record_world(world, ED_DRAW_BROAD_PHASE), 34 * edges, 60 * edges);
}

// A box in 3D, and a disc in 2D, is the solid with its own inertia.
static void a_plain_solid_shows_the_inertia(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_empty_body(world, ED_DYNAMIC, place(0, 5, 0));
    add_shape(world, body, DIM == 3 ? box(1, 3, 2) : ball(1.5), xyz(2, 0, 0));
    set_rotation(world, body, tilt(PI / 2));
    record_world(world, ED_DRAW_MASS_PROPERTIES);
    assert_non_null(find_recorded(POINTS, xyz(0, 7, 0)));
    assert_vec_near(recorded_bounds(LINES).high, xyz(1.5, DIM == 3 ? 7.5 : 8.5, 1), 1e-3);
}

static void a_crate_has_contacts_at_its_corners(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    const edn_body crate = add_body(world, ED_DYNAMIC, cube(1), place(2, 0.5, 0));
    step_world(world, 90);
    assert_true(edn_body_is_asleep(world, crate));
    record_world(world, ED_DRAW_CONTACTS);
    assert_int_equal(recorder.counts[POINTS], 2 * (DIM - 1));
    FOR_EACH_PRIMITIVE(line, LINES) {
        assert_vec_near(vec_abs(vec_sub(line->corners[0], xyz(2, 0, 0))), xyz(0.5, 0, 0.5), 0.01);
        assert_vec_near(vec_abs(vec_sub(line->corners[1], line->corners[0])), xyz(0, 0.2, 0), 1e-3);
    }
}

static uint32_t last_line_color(const edn_world *world, uint32_t switches, vec_t through) {
    record_world(world, switches);
    assert_non_null(find_recorded(LINES, through));
    return recorder.primitives[LINES][recorder.counts[LINES] - 1].color;
}

static void enters_are_green_and_exits_red(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    add_trigger(world, ball(1), place(3, 1, 0));
    const edn_body body = add_body(world, ED_DYNAMIC, ball(0.5), place(3, 0.5, 0));
    for (int has_left = 0; has_left < 2; ++has_left) {
        step_world(world, 1);
        const uint32_t color = last_line_color(world, ED_DRAW_COLLISION_EVENTS, xyz(3, 0, 0));
        assert_int_equal(color >> 24 > (color >> 16 & 0xFFU), has_left);
        assert_int_equal(last_line_color(world, ED_DRAW_TRIGGER_EVENTS, xyz(3, 1, 0)), color);
        edn_body_teleport(world, body, place(3, 9, 0), rot_identity());
    }
}

static void joints_and_grabs_show_their_points(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(1, 2, 0));
    const edn_joint hinge = add_hinge(world, (edn_body){0}, body, place(1, 4, 0), about(1, 0, 0));
    record_world(world, ED_DRAW_JOINTS);
    assert_non_null(find_recorded(POINTS, xyz(1, 4, 0)));
    assert_non_null(find_recorded(LINES, xyz(1, 2, 0)));
    assert_vec_near(recorded_bounds(LINES).high, xyz(DIM == 3 ? 1.2 : 1.1, 4.1, 0.1), 1e-3);
    edn_joint_destroy(world, hinge);

    edn_grab_def def;
    edn_grab_def_init(&def);
    def.body = body;
    def.point = place(1.5, 2, 0);
    const edn_grab grab = edn_grab_create(world, &def);
    edn_grab_set_target(world, grab, place(5, 5, 0));
    record_world(world, ED_DRAW_JOINTS);
    assert_int_equal(recorder.counts[LINES], 1);
    assert_true(find_recorded(LINES, xyz(1.5, 2, 0)) && find_recorded(LINES, xyz(5, 5, 0)));
    edn_grab_destroy(world, grab);
    assert_int_equal(record_world(world, ED_DRAW_JOINTS), 0);
}

// Wheels 4 m apart at three to one have pitch circles of 1 m and 3 m, with teeth of 5 cm.
static void gears_show_their_pitch_circles_and_a_slack_rope_bows(void **state) {
    edn_world *world = fixture_open(state, 0);
    const wheel_t small = add_wheel(world, 1, 0);
    add_gear(world, small, add_wheel(world, 1, 4), -1.0 / 3);
    record_world(world, ED_DRAW_JOINTS);
    assert_near(recorded_bounds(LINES).low.x, -1.05, 1e-3);
    assert_near(recorded_bounds(LINES).high.x, 7.05, 1e-3);

    world = fixture_open(state, 0);
    const edn_joint rope =
        add_pulley(world, add_bob(world, 1, place(-1, 0, 0)), add_bob(world, 1, place(1, 0, 0)));
    record_world(world, ED_DRAW_JOINTS);
    assert_true(find_recorded(LINES, xyz(-1, 0, 0)) && find_recorded(LINES, xyz(1, 5, 0)));
    const double taut = recorded_length();
    edn_pulley_set_length(world, rope, 10.2F);
    record_world(world, ED_DRAW_JOINTS);
    assert_near(recorded_length() - taut, 0.2, 0.02);
}

static void a_joints_limits_show_where_they_end(void **state) {
    static const struct {
        ed_joint_type type;
        ed_joint_axis axis;
        float max, x, y, z;
    } limits[] = {{ED_JOINT_SLIDER, ED_AXIS_TRAVEL, 3, 0, 3, 0},
                  {ED_JOINT_HINGE, ED_AXIS_ANGLE, 2 * PI / 3, -0.1F, 0.173F, 0},
                  {ED_JOINT_BALL, ED_AXIS_SWING, PI / 3, 0.173F, 0, 0.1F},
                  {ED_JOINT_WHEEL, ED_AXIS_STEERING, PI / 6, 0.1F, 0, 0.173F}};
    for (int i = 0; i < 2 * (DIM - 1); ++i) {
        edn_world *world = fixture_open(state, 0);
        const edn_joint joint = hang(world, limits[i].type, add_bob(world, 1, place(0, -1, 0)));
        const vec_t end = xyz(limits[i].x, limits[i].y, limits[i].z);
        record_world(world, ED_DRAW_JOINTS);
        assert_null(find_recorded(LINES, end));
        edn_joint_set_limit(world, joint, limits[i].axis, between(0, limits[i].max));
        record_world(world, ED_DRAW_JOINTS);
        assert_non_null(find_recorded(LINES, end));
    }
}

static void drives_show_their_targets_and_a_cone_both_of_its_angles(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_joint joint = hang(world, ED_JOINT_CONFIGURABLE, add_bob(world, 1, place(0, -1, 0)));
    edn_joint_set_rotation_drive(world, joint,
                                 (edn_rotation_drive){.rotation = tilt(PI / 6), .frequency = 1});
    edn_joint_set_position_drive(world, joint,
                                 (edn_position_drive){.position = xyz(2, 3, 0), .frequency = 1});
    if (DIM == 3)
        edn_joint_set_limit(world, joint, ED_AXIS_SWING,
                            (ed_joint_limit){.max = PI / 6, .second_max = PI / 3});
    record_world(world, ED_DRAW_JOINTS);
    assert_true(find_recorded(LINES, xyz(0.173, 0.1, 0)) && find_recorded(LINES, xyz(2.05, 3, 0)));
    if (DIM == 3)
        assert_true(find_recorded(LINES, xyz(0, 0.1, 0.173)) && find_recorded(LINES, xyz(0.173, 0, 0.1)));
}

static void water_is_drawn_on_its_surface_and_within_its_bounds(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_water sea = add_water(world, vec_splat(0), 0.3F);
    step_world(world, 10);
    record_world(world, ED_DRAW_WATER);
    assert_vec_near(recorded_bounds(LINES).high, xyz(100, 0.3, 100), 0.02);
    FOR_EACH_PRIMITIVE(line, LINES) {
        const point_t knot = point_add(place(0, 0, 0), line->corners[1]);
        assert_near(knot.y, edn_water_get_height(world, sea, knot), 1e-3);
    }
    edn_water_destroy(world, sea);
    add_water(world, xyz(8, 2, 6), 0);
    record_world(world, ED_DRAW_WATER);
    assert_vec_near(recorded_bounds(LINES).low, xyz(-4, -2, -3), 1e-5);
    assert_vec_near(recorded_bounds(LINES).high, xyz(4, 0, 3), 1e-5);
}

static void floats_show_where_they_are_and_whether_they_are_wet(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_water(world, vec_splat(0), 0);
    const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(3, 0, 0));
    edn_body_set_center_of_mass(world, body, xyz(0.25, 0, 0));
    assert_int_equal(record_world(world, ED_DRAW_FLOAT_POINTS), 0);
    const vec_t points[] = {xyz(0, -1, 0), xyz(0, 1, 0)};
    edn_floats_def def;
    edn_floats_def_init(&def);
    def.points = points;
    def.point_count = 2;
    def.stiffness = 1;
    edn_body_set_floats(world, body, &def);
    record_world(world, ED_DRAW_FLOAT_POINTS);
    const primitive_t *wet = find_recorded(POINTS, xyz(3, -1, 0));
    const primitive_t *dry = find_recorded(POINTS, xyz(3, 1, 0));
    assert_true(wet && dry && wet->color != dry->color);

    edn_mesh *mesh = box_mesh(xyz(4, 2, 2));
    edn_floats_def_init(&def);
    def.mesh = mesh;
    edn_body_set_floats(world, body, &def);
    edn_mesh_release(mesh);
    record_world(world, ED_DRAW_FLOAT_POINTS);
    assert_vec_near(recorded_bounds(LINES).high, xyz(5, 1, 1), 1e-5);
}

static void meddle(void *context, vec_t a, vec_t b, uint32_t color) {
    (void)a, (void)b, (void)color;
    if ((*(int *)context)++) return;
    assert_int_equal(edn_body_destroy(error_fixture.world, error_fixture.body), ED_ERROR_BUSY);
    assert_reported(ED_ERROR_BUSY, "");
    assert_true(edn_body_get_mass(error_fixture.world, error_fixture.body) > 0);
}

// The other callbacks are null, and the fixture checks that the world is as it was.
static void a_callback_may_read_the_world_but_not_change_it(void **state) {
    (void)state;
    int calls = 0;
    edn_draw_def def;
    edn_draw_def_init(&def);
    def.switches = ALL;
    def.line = meddle;
    def.context = &calls;
    const uint64_t bytes = edn_world_get_stats(error_fixture.world).memory_bytes;
    assert_int_equal(edn_world_draw(error_fixture.world, &def), ED_OK);
    assert_at_least(calls, 1);
    assert_int_equal(edn_world_get_stats(error_fixture.world).memory_bytes, bytes);
}

static void a_bad_definition_is_refused(void **state) {
    (void)state;
    assert_refused(edn_world_draw(error_fixture.world, NULL), ED_ERROR_NULL, "def");
    edn_draw_def def = recorder_begin(ALL + 1);
    assert_refused(edn_world_draw(error_fixture.world, &def), ED_ERROR_OUT_OF_RANGE, "switches");
    def = recorder_begin(ALL);
    def.range = NAN;
    assert_refused(edn_world_draw(error_fixture.world, &def), ED_ERROR_NOT_FINITE, "range");
    def.origin.x = NAN;
    assert_refused(edn_world_draw(error_fixture.world, &def), ED_ERROR_NOT_FINITE, "origin");
    assert_int_equal(recorder.counts[LINES], 0);
}

int test_draw_world(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(each_switch_draws_only_when_it_has_something),
        fixture_test(each_state_has_its_own_color),
        fixture_test(places_are_from_the_origin_and_within_the_range),
        fixture_test(boxes_hold_their_shapes),
        fixture_test(a_plain_solid_shows_the_inertia),
        fixture_test(a_crate_has_contacts_at_its_corners),
        fixture_test(enters_are_green_and_exits_red),
        fixture_test(joints_and_grabs_show_their_points),
        fixture_test(gears_show_their_pitch_circles_and_a_slack_rope_bows),
        fixture_test(a_joints_limits_show_where_they_end),
        fixture_test(drives_show_their_targets_and_a_cone_both_of_its_angles),
        fixture_test(water_is_drawn_on_its_surface_and_within_its_bounds),
        fixture_test(floats_show_where_they_are_and_whether_they_are_wet),
        ERROR_TEST(a_callback_may_read_the_world_but_not_change_it),
        ERROR_TEST(a_bad_definition_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
