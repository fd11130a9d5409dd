// Wings, against their formulas, a spinning rotor's closed forms and a glider's trim.
#include "support/digest.h"
#include "support/errors.h"
#include "support/fixture.h"

#define AIR 1.225

static ed3_wing_def wing_of(double span, double chord, vec_t offset, rot_t rotation) {
    ed3_wing_def def;
    ed3_wing_def_init(&def);
    def.span = (float)span;
    def.chord = (float)chord;
    def.offset = offset;
    def.rotation = rotation;
    return def;
}

static ed3_body add_frame(ed3_world *world, double mass, angular_t moments) {
    const ed3_body body = add_empty_body(world, ED_DYNAMIC, place(0, 0, 0));
    ed3_body_set_mass(world, body, (float)mass);
    ed3_body_set_inertia(world, body, inertia_diagonal(moments));
    return body;
}

// Drag in x and lift in y, as coefficients, in a wind along -x that has a part along the span too.
static vec_t tunnel(void **state, ed3_wing_def def) {
    ed3_world *world = fixture_open(state, 0);
    const ed3_body body = add_frame(world, 1e5, about(1e5, 1e5, 1e5));
    ed3_wing_create(world, body, &def);
    ed3_world_set_wind(world, xyz(-10, 0, 3));
    ed3_world_set_air_density(world, 0.9F);
    step_world(world, 1);
    const vec_t force = vec_scale(ed3_body_get_velocity(world, body), 1e5F / STEP);
    return vec_scale(xyz(-force.x, force.y, force.z), 1 / (0.45F * 100 * def.span * def.chord));
}

static void lift_and_drag_follow_the_formulas_with_either_edge_leading(void **state) {
    for (int i = -10; i <= 10; ++i) {
        const double attack = 0.025 * i;
        const rot_t half_turn = rot_from_angular(about(0, i % 2 ? PI : 0, 0));
        ed3_wing_def def = wing_of(2, 0.3, xyz(0, 0, 0), rot_mul(tilt(attack), half_turn));
        def.camber_lift = 0.2F;
        const double lift = 0.2 + 4.5 * sin(attack) * cos(attack);
        assert_vec_near(tunnel(state, def), xyz(0.02 + 0.06 * lift * lift, lift, 0), 1e-4);
    }
}

static void past_the_stall_it_is_a_flat_plate(void **state) {
    const double peak = 4.5 * sin(0.26) * cos(0.26);
    for (int i = 0; i <= 4; ++i) {
        const double attack = 0.46 + i * (PI / 2 - 0.46) / 4;
        ed3_wing_def def = wing_of(2, 0.3, xyz(0, 0, 0), tilt(attack));
        def.base_drag = 0;
        const vec_t force = tunnel(state, def);
        assert_near(atan2f(force.x, force.y), attack, 1e-3);
        assert_at_most(force.y, 0.7 * peak);
        if (i == 4) assert_between(force.x, 1.1, 2); // from a square plate's to an endless one's
    }
}

static void wind_is_the_same_as_motion(void **state) {
    const vec_t motion = xyz(12, -1, 2);
    vec_t changes[2];
    angular_t spins[2];
    for (int is_wind = 0; is_wind < 2; ++is_wind) {
        ed3_world *world = fixture_open(state, 0);
        const ed3_body body = add_frame(world, 1, about(0.3, 0.4, 0.2));
        const ed3_wing_def def = wing_of(1, 0.2, xyz(-0.3, 0, 0.1), tilt(0.1));
        ed3_wing_create(world, body, &def);
        if (is_wind) ed3_world_set_wind(world, vec_neg(motion));
        if (!is_wind) ed3_body_set_velocity(world, body, motion);
        step_world(world, 30);
        changes[is_wind] = vec_add_scaled(ed3_body_get_velocity(world, body), motion, is_wind ? 0 : -1);
        spins[is_wind] = ed3_body_get_angular_velocity(world, body);
    }
    assert_at_least(vec_length(changes[0]), 0.1);
    assert_vec_near(changes[0], changes[1], 1e-3);
    assert_angular_near(spins[0], spins[1], 1e-3);
}

// ---- A rotor that spins about y ten times a second, held in a wind along -x

#define ARM 0.3
#define CHORD 0.0488
#define LIFT 0.2
#define SPIN (20 * PI)
#define WIND 25.0

static ed3_body add_rotor(ed3_world *world, int arms, double inertia) {
    const ed3_body body = add_frame(world, 0.13, about(inertia / 2, inertia, inertia / 2));
    for (int i = 0; i < arms; ++i) {
        const rot_t turn = rot_from_angular(about(0, 2.0 * PI * i / arms, 0));
        ed3_wing_def def = wing_of(ARM, CHORD, rot_apply(turn, xyz(0, 0, ARM / 2)), turn);
        def.camber_lift = (float)LIFT;
        def.lift_slope = def.base_drag = def.induced_drag = 0;
        def.stall_angle = 1.2F;
        ed3_wing_create(world, body, &def);
    }
    ed3_body_set_locks(world, body, ED_LOCK_POSITION);
    ed3_body_set_angular_velocity(world, body, about(0, SPIN, 0));
    ed3_world_set_wind(world, xyz(-WIND, 0, 0));
    return body;
}

// The arm at +z advances and lifts more, so it is about -x.
static double rolling_moment(int arms) {
    return arms * AIR * CHORD * LIFT * SPIN * WIND * pow(ARM, 3) / 6;
}

static void a_rotor_has_the_mean_rolling_moment_of_the_closed_form(void **state) {
    for (int arms = 2; arms <= 4; ++arms) {
        ed3_world *world = fixture_open(state, 0);
        const ed3_body rotor = add_rotor(world, arms, 1);
        step_world(world, 12);
        const angular_t momentum = angular_momentum_of(world, rotor);
        assert_close(-momentum.x / 0.2, rolling_moment(arms), 0.02);
        if (arms > 2) assert_near(momentum.z / 0.2, 0, 0.01 * rolling_moment(arms));
    }
}

// Two arms in line shake it at the rate of its own wobble, so only its momentum turns evenly.
static void a_rotors_axis_precesses_at_the_moment_over_its_momentum(void **state) {
    const double inertia = 0.13 * ARM * ARM / 3;
    for (int arms = 2; arms <= 4; ++arms) {
        ed3_world *world = fixture_open(state, 0);
        const ed3_body rotor = add_rotor(world, arms, inertia);
        step_world(world, 6);
        const vec_t axis = arms == 2 ? angular_momentum_of(world, rotor)
                                     : rot_apply(ed3_body_get_rotation(world, rotor), xyz(0, 1, 0));
        assert_close(atan2f(-axis.x, axis.y) / 0.1, rolling_moment(arms) / (inertia * SPIN), 0.03);
    }
}

// ---- A paper glider of 5 g

// The wing's quarter chord is at the centre of mass, so it trims where the tail has no lift: at 0.1 radians.
static ed3_body add_glider(ed3_world *world) {
    const ed3_body body = add_frame(world, 0.005, about(1.5e-5, 2e-5, 0.6e-5));
    const ed3_wing_def surfaces[] = {wing_of(0.2, 0.06, xyz(-0.015, 0, 0), rot_identity()),
                                     wing_of(0.1, 0.03, xyz(-0.12, 0, 0), tilt(-0.1))};
    for (size_t i = 0; i < COUNT_OF(surfaces); ++i)
        ed3_wing_create(world, body, &surfaces[i]);
    return body;
}

static void a_paper_glider_settles_into_its_steady_glide_even_at_30_hz(void **state) {
    const double lift = 4.5 * sin(0.1) * cos(0.1);
    const double lift_area = 0.012 * lift;
    const double drag_area = 0.012 * (0.02 + 0.06 * lift * lift) + 0.003 * 0.02;
    for (int rate = 30; rate <= 120; rate *= 2) {
        ed3_world *world = fixture_open(state, GRAVITY);
        const ed3_body glider = add_glider(world);
        ed3_body_set_velocity(world, glider, xyz(5, 0, 0));
        for (int i = 0; i < 30 * rate; ++i)
            ed3_world_step(world, 1.0F / (float)rate);
        const vec_t velocity = ed3_body_get_velocity(world, glider);
        assert_close(vec_length(velocity), sqrt(2 * 0.005 * GRAVITY / (AIR * hypot(lift_area, drag_area))),
                     0.01);
        assert_close(velocity.x / -velocity.y, lift_area / drag_area, 0.02);
        assert_near(spin_of(world, glider), 0, 0.01);
    }
}

static double energy_of(const ed3_world *world, ed3_body body) {
    const double turning =
        angular_dot(ed3_body_get_angular_velocity(world, body), angular_momentum_of(world, body));
    return (ed3_body_get_mass(world, body) * pow(speed_of(world, body), 2) + turning) / 2;
}

// Paper at up to 50 m/s and 30 Hz: the air turns it round many times faster than a sub-step.
static void the_forces_of_still_air_give_no_energy(void **state) {
    for (uint64_t seed = 1; seed <= 30; ++seed) {
        random_t random = {seed};
        ed3_world *world = fixture_open(state, 0);
        const ed3_body glider = add_glider(world);

        ed3_body_set_velocity(world, glider, random_vec(&random, -30, 30));
        ed3_body_set_angular_velocity(world, glider, random_angular(&random, 30));
        const double start = energy_of(world, glider);
        for (int i = 0; i < 60; ++i) {
            const double before = energy_of(world, glider);
            ed3_world_step(world, 1.0F / 30);
            assert_at_most(energy_of(world, glider), fmin(start, before) * 1.001);
        }
    }
}

// ---- Handles

static void a_wing_can_be_turned_saved_and_destroyed_and_goes_with_its_body(void **state) {
    ed3_world *world = fixture_open(state, 0);
    const ed3_body body = add_frame(world, 100, about(1e3, 1e3, 1e3));
    const ed3_wing_def def = wing_of(1, 1, xyz(0, 0, 0), rot_identity());
    const ed3_wing wing = ed3_wing_create(world, body, &def);
    assert_same(ed3_wing_get_body(world, wing), body);
    ed3_body_sleep(world, body);
    ed3_world_set_wind(world, xyz(-10, 0, 0));
    assert_false(ed3_body_is_asleep(world, body));
    ed3_body_sleep(world, body);
    ed3_wing_set_transform(world, wing, (transform_t){xyz(0, 0, 0), tilt(-0.1)});
    assert_rot_near(ed3_wing_get_transform(world, wing).rotation, tilt(-0.1), 1e-6);
    ed3_snapshot *snapshot = ed3_snapshot_create(world);
    ed3_wing_destroy(world, wing);
    assert_false(ed3_wing_is_valid(world, wing));
    step_world(world, 1);
    assert_near(speed_of(world, body), 0, 0);
    ed3_world_set_wind(world, xyz(0, 0, 0));
    ed3_world_restore(world, snapshot);
    ed3_snapshot_destroy(snapshot);
    step_world(world, 1);
    assert_close(ed3_body_get_velocity(world, body).y, -AIR / 2 * 4.5 * sin(0.1) * cos(0.1) * STEP, 0.01);
    ed3_body_destroy(world, body);
    assert_false(ed3_wing_is_valid(world, wing));
}

#define assert_wing_refused(field, value, status)                                                            \
    do {                                                                                                     \
        ed3_wing_def bad = def;                                                                              \
        bad.field = value;                                                                                   \
        assert_zero_result(ed3_wing_create(world, error_fixture.body, &bad).id, status, #field);             \
    } while (0)

static void bad_input_changes_nothing(void **state) {
    (void)state;
    ed3_world *world = error_fixture.world;
    const ed3_wing_def def = wing_of(1, 1, xyz(0, 0, 0), rot_identity());
    assert_wing_refused(span, 0, ED_ERROR_NOT_POSITIVE);
    assert_wing_refused(chord, NAN, ED_ERROR_NOT_FINITE);
    assert_wing_refused(rotation, (rot_t){0}, ED_ERROR_BAD_ROTATION);
    assert_wing_refused(stall_angle, 1.3F, ED_ERROR_OUT_OF_RANGE);
    assert_wing_refused(base_drag, -1, ED_ERROR_OUT_OF_RANGE);
    assert_zero_result(ed3_wing_create(world, (ed3_body){0}, &def).id, ED_ERROR_NULL, "body");
    assert_refused(ed3_world_set_wind(world, xyz(NAN, 0, 0)), ED_ERROR_NOT_FINITE, "velocity");
    assert_refused(ed3_world_set_air_density(world, -1), ED_ERROR_OUT_OF_RANGE, "density");
    assert_near(ed3_world_get_air_density(world), AIR, 1e-6);
    assert_vec_near(ed3_world_get_wind(world), xyz(0, 0, 0), 0);
    const ed3_wing wing = ed3_wing_create(world, error_fixture.body, &def);
    ed3_wing_destroy(world, wing);
    error_fixture.fingerprint = world_fingerprint(world);
    assert_refused(ed3_wing_destroy(world, wing), ED_ERROR_STALE_HANDLE, "wing");
    assert_zero_result(ed3_wing_get_body(world, wing).id, ED_ERROR_STALE_HANDLE, "wing");
    ed3_world_restore(world, error_fixture.start);
}

int test_wings(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(lift_and_drag_follow_the_formulas_with_either_edge_leading),
        fixture_test(past_the_stall_it_is_a_flat_plate),
        fixture_test(wind_is_the_same_as_motion),
        fixture_test(a_rotor_has_the_mean_rolling_moment_of_the_closed_form),
        fixture_test(a_rotors_axis_precesses_at_the_moment_over_its_momentum),
        fixture_test(a_paper_glider_settles_into_its_steady_glide_even_at_30_hz),
        fixture_test(the_forces_of_still_air_give_no_energy),
        fixture_test(a_wing_can_be_turned_saved_and_destroyed_and_goes_with_its_body),
        ERROR_TEST(bad_input_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
