// Static, dynamic and twist friction, and how two materials mix.
#include "support/fixture.h"

// A flat puck that cannot tip, on a floor.
static edn_body add_puck(edn_world *world, ed_material floor, ed_material own) {
    edn_shape_set_material(world, first_shape(world, add_floor(world)), floor);
    const edn_body puck = add_body(world, ED_DYNAMIC, box(1, 0.2, 1), place(0, 0.1, 0));
    edn_shape_set_material(world, first_shape(world, puck), own);
    step_world(world, 10);
    return puck;
}

static void lean_gravity(edn_world *world, double tangent) {
    edn_world_set_gravity(world, xyz(GRAVITY * tangent, -GRAVITY, 0));
}

// Sliding loses mu g of speed each second.
static double measure_friction(edn_world *world, edn_body puck) {
    edn_body_set_velocity(world, puck, xyz(10, 0, 0));
    step_world(world, 30);
    return (10 - speed_of(world, puck)) / (0.5 * GRAVITY);
}

static void a_box_on_a_rough_slope_does_not_creep(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    const edn_body slope = add_body(world, ED_STATIC, box(50, 1, 10), place(0, 0, 0));
    const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(-sin(0.45), cos(0.45), 0));
    set_rotation(world, slope, tilt(0.45));
    set_rotation(world, body, tilt(0.45));
    step_world(world, 60);
    const point_t start = edn_body_get_position(world, body);
    step_world(world, 3000);
    assert_point_near(edn_body_get_position(world, body), start, 0.002);
}

static void static_friction_holds_until_the_pull_passes_it(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    const ed_material material = {.static_friction = 0.8F, .dynamic_friction = 0.3F};
    const edn_body puck = add_puck(world, material, material);
    for (int i = 1; i <= 75; ++i) {
        lean_gravity(world, 0.01 * i);
        step_world(world, 2);
    }
    assert_near(x_of(world, puck), 0, 0.002);
    lean_gravity(world, 0.85);
    step_world(world, 30);
    const double speed = speed_of(world, puck);
    step_world(world, 60);
    assert_close(speed_of(world, puck) - speed, (0.85 - 0.3) * GRAVITY, 0.02);
}

static void between_the_two_frictions_a_nudge_starts_a_slide(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    const ed_material material = {.static_friction = 0.8F, .dynamic_friction = 0.3F};
    const edn_body puck = add_puck(world, material, material);
    lean_gravity(world, 0.5);
    step_world(world, 60);
    assert_near(x_of(world, puck), 0, 0.002);
    edn_body_set_velocity(world, puck, xyz(1, 0, 0));
    step_world(world, 60);
    assert_close(speed_of(world, puck), 1 + (0.5 - 0.3) * GRAVITY, 0.03);
}

static void a_static_friction_below_the_dynamic_acts_as_that(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    const ed_material material = {.static_friction = 0.1F, .dynamic_friction = 0.5F};
    const edn_body puck = add_puck(world, material, material);
    lean_gravity(world, 0.4);
    step_world(world, 60);
    assert_near(x_of(world, puck), 0, 0.002);
}

static void a_slide_stops_in_a_straight_line_in_any_direction(void **state) {
    for (int i = 0; i < (DIM == 3 ? 7 : 1); ++i) {
        edn_world *world = fixture_open(state, GRAVITY);
        const edn_body puck = add_puck(world, ed_material_make(0.4F, 0), ed_material_make(0.4F, 0));
        const double distance = 16 / (2 * 0.4 * GRAVITY);
        edn_body_set_velocity(world, puck, xyz(4 * cos(i), 0, 4 * sin(i)));
        step_world(world, 90);
        assert_point_near(edn_body_get_position(world, puck),
                          place(distance * cos(i), 0.1, distance * sin(i)), 0.02);
        assert_rot_near(edn_body_get_rotation(world, puck), rot_identity(), 0.02);
    }
}

// Angular momentum about the contact stays, so it ends at v / (1 + k), with k the moment over m r^2.
static void a_skidding_ball_ends_up_rolling(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    const edn_body body = add_body(world, ED_DYNAMIC, ball(0.3), place(0, 0.3, 0));
    edn_body_set_velocity(world, body, xyz(4, 0, 3));
    step_world(world, 90);
    assert_vec_near(edn_body_get_velocity(world, body),
                    vec_scale(xyz(4, 0, 3), DIM == 3 ? 1 / 1.4F : 1 / 1.5F), 0.03);
}

static void a_new_material_acts_on_a_contact_that_exists(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body puck = add_puck(world, ed_material_make(0.6F, 0), ed_material_make(0.6F, 0));
    lean_gravity(world, 0.4);
    step_world(world, 60);
    assert_true(edn_body_is_asleep(world, puck));
    set_surface(world, puck, 0, 0);
    assert_near(edn_shape_get_material(world, first_shape(world, puck)).dynamic_friction, 0, 0);
    step_world(world, 60);
    assert_close(speed_of(world, puck), (0.4 - 0.3) * GRAVITY, 0.03);
}

// What each mode makes of 0.2 and 0.8.
static const double mixed[] = {
    [ED_MIX_UNSET] = 0.5,   [ED_MIX_AVERAGE] = 0.5,   [ED_MIX_GEOMETRIC_MEAN] = 0.4,
    [ED_MIX_MINIMUM] = 0.2, [ED_MIX_MULTIPLY] = 0.16, [ED_MIX_MAXIMUM] = 0.8};

static double mix_frictions(void **state, const edn_world_def *def, ed_mix floor_mode, ed_mix own_mode) {
    edn_world *world = fixture_open_with(state, def);
    ed_material floor = ed_material_make(0.2F, 0);
    ed_material own = ed_material_make(0.8F, 0);
    floor.friction_mix = floor_mode;
    own.friction_mix = own_mode;
    return measure_friction(world, add_puck(world, floor, own));
}

// The enumerators are in the default order of rank.
static void the_higher_ranked_mode_mixes_the_frictions(void **state) {
    const edn_world_def def = fixture_def(GRAVITY);
    for (ed_mix a = ED_MIX_UNSET; a <= ED_MIX_MAXIMUM; ++a) {
        for (ed_mix b = ED_MIX_UNSET; b <= ED_MIX_MAXIMUM; ++b)
            assert_near(mix_frictions(state, &def, a, b), mixed[a > b ? a : b], 0.01);
    }
}

static void a_world_can_rank_the_modes_its_own_way(void **state) {
    edn_world_def def = fixture_def(GRAVITY);
    for (int mode = ED_MIX_AVERAGE; mode <= ED_MIX_MAXIMUM; ++mode)
        def.mix_priority[mode] = 10 - mode;
    for (ed_mix mode = ED_MIX_AVERAGE; mode <= ED_MIX_MAXIMUM; ++mode) {
        assert_near(mix_frictions(state, &def, mode, ED_MIX_MAXIMUM), mixed[mode], 0.01);
        assert_near(mix_frictions(state, &def, ED_MIX_UNSET, mode), mixed[mode], 0.01);
    }
}

static void restitutions_mix_by_their_own_mode(void **state) {
    for (ed_mix mode = ED_MIX_UNSET; mode <= ED_MIX_MAXIMUM; ++mode) {
        edn_world *world = fixture_open(state, 0);
        const edn_body body = add_body(world, ED_DYNAMIC, ball(0.5), place(0, 1, 0));
        set_surface(world, add_floor(world), 0, 0.2);
        edn_shape_set_material(
            world, first_shape(world, body),
            (ed_material){.restitution = 0.8F, .friction_mix = ED_MIX_MAXIMUM, .restitution_mix = mode});
        edn_body_set_velocity(world, body, xyz(0, -5, 0));
        step_world(world, 20);
        assert_near(edn_body_get_velocity(world, body).y, 5 * mixed[mode], 0.03);
    }
}

int test_friction(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_box_on_a_rough_slope_does_not_creep),
        fixture_test(static_friction_holds_until_the_pull_passes_it),
        fixture_test(between_the_two_frictions_a_nudge_starts_a_slide),
        fixture_test(a_static_friction_below_the_dynamic_acts_as_that),
        fixture_test(a_slide_stops_in_a_straight_line_in_any_direction),
        fixture_test(a_skidding_ball_ends_up_rolling),
        fixture_test(a_new_material_acts_on_a_contact_that_exists),
        fixture_test(the_higher_ranked_mode_mixes_the_frictions),
        fixture_test(a_world_can_rank_the_modes_its_own_way),
        fixture_test(restitutions_mix_by_their_own_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
