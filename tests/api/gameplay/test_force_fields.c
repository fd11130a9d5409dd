// Force fields, against closed forms.
#include "support/errors.h"
#include "support/fixture.h"
#include "support/gameplay.h"

typedef struct lab {
    edn_world *world;
    edn_body zone, probe;
    edn_shape field;
} lab_t;

// A field 100 m across about the origin, and a ball of 2 kg at (x, 0).
static lab_t open_lab(void **state, double gravity, edn_field_def def, double x) {
    lab_t lab = {.world = fixture_open(state, gravity)};
    lab.zone = add_trigger(lab.world, ball(50), place(0, 0, 0));
    lab.field = first_shape(lab.world, lab.zone);
    lab.probe = add_body(lab.world, ED_DYNAMIC, ball(0.25), place(x, 0, 0));
    edn_body_set_mass(lab.world, lab.probe, 2);
    edn_shape_set_field(lab.world, lab.field, &def);
    return lab;
}

static vec_t velocity_after(const lab_t *lab, int steps) {
    step_world(lab->world, steps);
    return edn_body_get_velocity(lab->world, lab->probe);
}

static void set_moving(const lab_t *lab, vec_t velocity, double spin) {
    edn_body_set_type(lab->world, lab->zone, ED_KINEMATIC);
    edn_body_set_velocity(lab->world, lab->zone, velocity);
    edn_body_set_angular_velocity(lab->world, lab->zone, about_z(spin));
}

static void a_push_acts_from_the_first_step_in_either_mode_and_once_on_a_compound(void **state) {
    for (int i = 0; i < 4; ++i) {
        edn_field_def def = field_of(xyz(6, 0, 0), 0, 0);
        def.mode = i % 2 ? ED_FORCE : ED_ACCELERATION;
        const lab_t lab = open_lab(state, 0, def, 0);
        if (i >= 2) add_shape(lab.world, lab.probe, cube(1), xyz(0, 2, 0));
        const double acceleration = i % 2 ? 3 : 6;
        assert_vec_near(velocity_after(&lab, 1), xyz(acceleration * STEP, 0, 0), 1e-6);
        assert_vec_near(velocity_after(&lab, 59), xyz(acceleration, 0, 0), 1e-4);
        assert_near(spin_of(lab.world, lab.probe), 0, 1e-6);
    }
}

static void a_push_turns_with_its_shape_and_its_body(void **state) {
    const lab_t lab = open_lab(state, 0, field_of(xyz(6, 0, 0), 0, 0), 0);
    edn_shape_set_transform(lab.world, lab.field, (transform_t){xyz(1, 0, 0), tilt(0.5)});
    set_rotation(lab.world, lab.zone, tilt(0.7));
    assert_vec_near(velocity_after(&lab, 60), xyz(6 * cos(1.2), 6 * sin(1.2), 0), 1e-4);
}

static void fields_add_up_and_spare_their_own_body_and_what_is_outside(void **state) {
    const lab_t lab = open_lab(state, 0, field_of(xyz(6, 0, 0), 0, 0), 0);
    const edn_body outsider = add_body(lab.world, ED_DYNAMIC, ball(0.25), place(40, 40, 0));
    const edn_body second = add_trigger(lab.world, cube(20), place(0, 0, 0));
    const edn_field_def lift = field_of(xyz(0, 2, 0), 0, 0);
    edn_shape_set_field(lab.world, first_shape(lab.world, second), &lift);
    const edn_shape own = add_shape(lab.world, outsider, ball(1), xyz(0, 0, 0));
    edn_shape_set_response(lab.world, own, ED_RESPONSE_TRIGGER);
    edn_shape_set_field(lab.world, own, &lift);
    assert_vec_near(velocity_after(&lab, 60), xyz(6, 2, 0), 1e-4);
    assert_near(speed_of(lab.world, outsider), 0, 0);
}

// GM = pull core^2, so the speed is sqrt(GM / r) and the period 2 pi sqrt(r^3 / GM).
static void a_circular_orbit_has_keplers_period(void **state) {
    for (int radius = 3; radius <= 12; radius *= 2) {
        edn_field_def def = field_of(xyz(0, 0, 0), 25, 0);
        def.core_radius = 2;
        def.falloff = ED_FALLOFF_INVERSE_SQUARE;
        def.center = xyz(5, 0, 0);
        const lab_t lab = open_lab(state, 0, def, 5 + radius);
        edn_body_set_velocity(lab.world, lab.probe, xyz(0, sqrt(100.0 / radius), 0));
        const double period = 2 * PI * sqrt(pow(radius, 3) / 100);
        const int steps = (int)(period / STEP);
        for (int i = 0; i < steps; ++i) {
            step_world(lab.world, 1);
            assert_close(hypot(x_of(lab.world, lab.probe) - 5, y_of(lab.world, lab.probe)), radius, 0.005);
        }
        const double angle = 2 * PI + atan2(y_of(lab.world, lab.probe), x_of(lab.world, lab.probe) - 5);
        assert_close(steps * STEP * 2 * PI / angle, period, 2e-4);
    }
}

// The core is a spring of pull / core_radius, which the weight stretches.
static void a_body_settles_at_a_magnet_and_sleeps(void **state) {
    for (int pull = 40; pull <= 4000; pull *= 10) {
        const lab_t lab = open_lab(state, GRAVITY, field_of(xyz(0, 0, 0), pull, 4), 2);
        step_world(lab.world, 600);
        assert_point_near(edn_body_get_position(lab.world, lab.probe), place(0, -GRAVITY * 0.1 / pull, 0),
                          2e-3);
        assert_true(edn_body_is_asleep(lab.world, lab.probe));
    }
}

static void a_negative_pull_repels_and_does_nothing_at_the_very_centre(void **state) {
    for (int x = 0; x < 2; ++x) {
        const lab_t lab = open_lab(state, 0, field_of(xyz(0, 0, 0), -3, 0), x);
        assert_vec_near(velocity_after(&lab, 60), xyz(3 * x, 0, 0), 1e-4);
    }
}

static void a_moving_magnet_carries_a_body_at_its_centre(void **state) {
    const lab_t lab = open_lab(state, 0, field_of(xyz(0, 0, 0), 100, 5), 0);
    set_moving(&lab, xyz(15, 0, 0), 0);
    edn_body_set_velocity(lab.world, lab.probe, xyz(15, 0, 0));
    step_world(lab.world, 120);
    assert_near(x_of(lab.world, lab.probe), 30, 2e-3);
}

static void drag_decays_motion_relative_to_the_zone(void **state) {
    for (int speed = 0; speed <= 5; speed += 5) {
        edn_field_def def = field_of(xyz(0, 0, 0), 0, 2);
        def.angular_drag = 1;
        const lab_t lab = open_lab(state, 0, def, 0);
        if (speed) set_moving(&lab, xyz(speed, 0, 0), 0);
        edn_body_set_velocity(lab.world, lab.probe, xyz(8, 0, 0));
        edn_body_set_angular_velocity(lab.world, lab.probe, about_z(3));
        assert_close(velocity_after(&lab, 60).x - speed, (8 - speed) * exp(-2), 0.01);
        assert_close(spin_of(lab.world, lab.probe), 3 * exp(-1), 0.005);
    }
}

static void any_drag_gives_the_terminal_speed_without_overshoot(void **state) {
    for (int drag = 10; drag <= 1000000; drag *= 10) {
        const lab_t lab = open_lab(state, GRAVITY, field_of(xyz(0, 0, 0), 0, drag), 0);
        edn_body_set_allow_sleep(lab.world, lab.probe, false);
        edn_body_set_velocity(lab.world, lab.probe, xyz(8, 0, 0));
        assert_between(velocity_after(&lab, 1).x, -1e-5, 8 / (1 + drag * STEP));
        assert_close(velocity_after(&lab, 90).y, -GRAVITY / drag, 0.01);
    }
}

// A tilted slab's inertia couples all its axes, and a strong drag then outweighs the locked one's row.
static void drag_leaves_a_locked_axis_exactly_still(void **state) {
    random_t random = {5};
    for (int trial = 0; trial < 20; ++trial) {
        edn_field_def def = field_of(xyz(0, 0, 0), 0, 1e4);
        def.angular_drag = 1e4F;
        const lab_t lab = open_lab(state, 0, def, 0);
        set_moving(&lab, xyz(1, 0, 0), 3);
        add_shape(lab.world, lab.probe, box(3, 0.5, 0.1), random_vec(&random, -1, 1));
        set_rotation(lab.world, lab.probe, random_rot(&random));
        edn_body_set_locks(lab.world, lab.probe, DIM == 3 ? ED_LOCK_ROTATION_X : ED_LOCK_POSITION_X);
        step_world(lab.world, 5);
        const angular_t spin = edn_body_get_angular_velocity(lab.world, lab.probe);
        assert_true((DIM == 3 ? angular_dot(spin, about(1, 0, 0)) : velocity_after(&lab, 0).x) == 0);
    }
}

static void the_eye_of_a_travelling_whirl_is_calm(void **state) {
    const lab_t lab = open_lab(state, 0, field_of(xyz(0, 0, 0), 0, 5), 0);
    set_moving(&lab, xyz(10, 0, 0), 2);
    edn_body_set_velocity(lab.world, lab.probe, xyz(10, 0, 0));
    assert_vec_near(velocity_after(&lab, 60), xyz(10, 0, 0), 1e-3);
}

static lab_t open_with_floating_sleeper(void **state) {
    const lab_t lab = open_lab(state, GRAVITY, field_of(xyz(0, GRAVITY, 0), 0, 0), 0);
    step_world(lab.world, 40);
    assert_true(edn_body_is_asleep(lab.world, lab.probe));
    return lab;
}

static void a_sleeper_falls_when_its_field_goes_in_any_way(void **state) {
    const edn_field_def weak = field_of(xyz(0, 0, 0), 0, 0);
    for (int way = 0; way < 8; ++way) {
        const lab_t lab = open_with_floating_sleeper(state);
        switch (way) {
        case 0: edn_shape_set_field(lab.world, lab.field, NULL); break;
        case 1: edn_shape_set_field(lab.world, lab.field, &weak); break;
        case 2: edn_shape_destroy(lab.world, lab.field); break;
        case 3: edn_body_destroy(lab.world, lab.zone); break;
        case 4: edn_body_set_enabled(lab.world, lab.zone, false); break;
        case 5: edn_shape_set_response(lab.world, lab.field, ED_RESPONSE_NONE); break;
        case 6: edn_shape_set_filter(lab.world, lab.field, (ed_filter){0}); break;
        default: edn_body_teleport(lab.world, lab.zone, place(200, 0, 0), rot_identity());
        }
        assert_near(velocity_after(&lab, 30).y, -GRAVITY / 2, 1.01 * GRAVITY * STEP);
    }
}

static void a_sleeper_wakes_when_its_field_turns(void **state) {
    for (int way = 0; way < 2; ++way) {
        const lab_t lab = open_with_floating_sleeper(state);
        if (way == 0) set_rotation(lab.world, lab.zone, tilt(PI / 2));
        if (way == 1) set_moving(&lab, xyz(0, 0, 0), 0.5);
        assert_close(velocity_after(&lab, 60).x, way ? -GRAVITY * (1 - cos(0.5)) / 0.5 : -GRAVITY, 0.02);
    }
}

static void a_new_shape_has_nothing_to_do_with_a_destroyed_ones_field(void **state) {
    const lab_t lab = open_with_floating_sleeper(state);
    edn_body_destroy(lab.world, lab.zone);
    const edn_shape heir = first_shape(lab.world, add_trigger(lab.world, cube(1), place(9, 0, 0)));
    assert_false(edn_shape_get_field(lab.world, heir, NULL));
    edn_shape_set_field(lab.world, heir, NULL);
    assert_near(velocity_after(&lab, 30).y, -GRAVITY / 2, 1e-3);
}

static void a_snapshot_brings_a_field_back(void **state) {
    const lab_t lab = open_lab(state, 0, field_of(xyz(6, 0, 0), 2, 1), 3);
    step_world(lab.world, 5);
    edn_snapshot *snapshot = edn_snapshot_create(lab.world);
    const vec_t velocity = velocity_after(&lab, 20);
    edn_shape_set_field(lab.world, lab.field, NULL);
    assert_false(edn_shape_get_field(lab.world, lab.field, NULL));
    assert_vec_near(velocity_after(&lab, 5), velocity, 0);
    edn_world_restore(lab.world, snapshot);
    edn_snapshot_destroy(snapshot);
    edn_field_def def = field_of(xyz(0, 0, 0), 0, 0);
    assert_true(edn_shape_get_field(lab.world, lab.field, &def));
    assert_true(def.push.x == 6 && def.pull == 2 && def.drag == 1);
    assert_vec_near(velocity_after(&lab, 20), velocity, 0);
}

#define assert_field_refused(field, value, status)                                                           \
    do {                                                                                                     \
        edn_field_def bad = def;                                                                             \
        bad.field = value;                                                                                   \
        assert_refused(edn_shape_set_field(error_fixture.world, error_fixture.shape, &bad), status, #field); \
    } while (0)

static void bad_input_changes_nothing(void **state) {
    (void)state;
    const edn_field_def def = field_of(xyz(1, 0, 0), 0, 0);
    assert_field_refused(mode, ED_IMPULSE, ED_ERROR_OUT_OF_RANGE);
    assert_field_refused(push, xyz(NAN, 0, 0), ED_ERROR_NOT_FINITE);
    assert_field_refused(pull, INFINITY, ED_ERROR_NOT_FINITE);
    assert_field_refused(core_radius, 0, ED_ERROR_NOT_POSITIVE);
    assert_field_refused(drag, -1, ED_ERROR_OUT_OF_RANGE);
    assert_field_refused(angular_drag, -1, ED_ERROR_OUT_OF_RANGE);
    assert_refused(edn_shape_set_field(error_fixture.world, error_fixture.shape, &def),
                   ED_ERROR_NOT_A_TRIGGER, "shape");
    assert_refused(edn_shape_set_field(error_fixture.world, (edn_shape){0}, &def), ED_ERROR_NULL, "shape");
    assert_false(edn_shape_get_field(error_fixture.world, error_fixture.shape, NULL));
}

static void a_sensor_that_reaches_into_a_field_does_not_push_its_body(void **state) {
    const lab_t lab = open_lab(state, 0, field_of(xyz(6, 0, 0), 0, 0), 55);
    const edn_shape sensor = add_shape(lab.world, lab.probe, ball(10), xyz(0, 0, 0));
    edn_shape_set_response(lab.world, sensor, ED_RESPONSE_TRIGGER);
    assert_vec_near(velocity_after(&lab, 10), xyz(0, 0, 0), 0);
    edn_shape_destroy(lab.world, first_shape(lab.world, lab.probe));
    assert_vec_near(velocity_after(&lab, 10), xyz(1, 0, 0), 1e-4);
}

static void move_position_arrives_through_a_zone_of_drag(void **state) {
    const lab_t lab = open_lab(state, 0, field_of(xyz(0, 30, 0), 0, 20), 0);
    edn_body_move_position(lab.world, lab.probe, place(1, 0, 0));
    step_world(lab.world, 1);
    assert_point_near(edn_body_get_position(lab.world, lab.probe), place(1, 0, 0), 1e-5);
}

int test_force_fields(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(move_position_arrives_through_a_zone_of_drag),
        fixture_test(a_sensor_that_reaches_into_a_field_does_not_push_its_body),
        fixture_test(a_push_acts_from_the_first_step_in_either_mode_and_once_on_a_compound),
        fixture_test(a_push_turns_with_its_shape_and_its_body),
        fixture_test(fields_add_up_and_spare_their_own_body_and_what_is_outside),
        fixture_test(a_circular_orbit_has_keplers_period),
        fixture_test(a_body_settles_at_a_magnet_and_sleeps),
        fixture_test(a_negative_pull_repels_and_does_nothing_at_the_very_centre),
        fixture_test(a_moving_magnet_carries_a_body_at_its_centre),
        fixture_test(drag_decays_motion_relative_to_the_zone),
        fixture_test(any_drag_gives_the_terminal_speed_without_overshoot),
        fixture_test(drag_leaves_a_locked_axis_exactly_still),
        fixture_test(the_eye_of_a_travelling_whirl_is_calm),
        fixture_test(a_sleeper_falls_when_its_field_goes_in_any_way),
        fixture_test(a_sleeper_wakes_when_its_field_turns),
        fixture_test(a_new_shape_has_nothing_to_do_with_a_destroyed_ones_field),
        fixture_test(a_snapshot_brings_a_field_back),
        ERROR_TEST(bad_input_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
