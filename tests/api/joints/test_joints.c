// Ball (spherical) and hinge (revolute) joints.
#include "support/fixture.h"

static const edn_body the_world = {0};

static edn_joint join(edn_world *world, bool is_hinge, edn_body a, edn_body b, point_t anchor) {
    return is_hinge ? add_hinge(world, a, b, anchor, about_z(1)) : add_pin(world, a, b, anchor);
}

static double stretch_of(const edn_world *world, edn_joint joint) {
    return vec_length(point_sub(edn_joint_get_anchor_a(world, joint), edn_joint_get_anchor_b(world, joint)));
}

typedef struct swing {
    double period, last_reach;
} swing_t;

// Times five swings about x = `middle`, between leftward crossings.
static swing_t measure_swing(edn_world *world, edn_body bob, double middle) {
    double crossings[6] = {0};
    double reach = 0;
    for (int step = 0, count = 0; count < 6 && step < 2000; ++step) {
        const double before = x_of(world, bob) - middle;
        step_world(world, 1);
        const double after = x_of(world, bob) - middle;
        if (before > 0 && after <= 0) crossings[count++] = (step + before / (before - after)) * STEP;
        if (count == 5) reach = fmax(reach, after);
    }
    return (swing_t){(crossings[5] - crossings[0]) / 5, reach};
}

// The period is 2 pi sqrt(I / (m g l)), with I about the pivot, and a^2 / 16 more for a swing of a.
static void a_pendulum_keeps_its_period_on_any_hook_and_far_away(void **state) {
    for (int trial = 0; trial < 12; ++trial) {
        edn_world *world = fixture_open(state, GRAVITY);
        const double x = trial < 6 ? 0 : 5e6;
        const edn_body hook =
            trial % 3 == 2 ? add_empty_body(world, ED_STATIC, place(x + 3, 1, 0)) : the_world;
        const edn_body bob =
            add_body(world, ED_DYNAMIC, ball(0.4), place(x + 1.5 * sin(0.15), -1.5 * cos(0.15), 0));
        join(world, trial % 2, trial % 3 ? hook : bob, trial % 3 ? bob : hook, place(x, 0, 0));
        const double gyration = 2.25 + (DIM == 3 ? 0.4 : 0.5) * 0.16;
        const swing_t swing = measure_swing(world, bob, x);
        assert_near(swing.period, 2 * PI * sqrt(gyration / (1.5 * GRAVITY)) * (1 + 0.0225 / 16), 0.005);
        assert_close(swing.last_reach, 1.5 * sin(0.15), 0.05);
    }
}

// Let go from level, it passes the bottom with I w^2 / 2 = m g l.
static void a_rod_swings_down_with_the_energy_of_its_fall(void **state) {
    for (int is_hinge = 0; is_hinge < 2; ++is_hinge) {
        edn_world *world = fixture_open(state, GRAVITY);
        const edn_body rod = add_empty_body(world, ED_DYNAMIC, place(0, 0, 0));
        const edn_joint joint = join(world, is_hinge, the_world, rod, place(0, 0, 0));
        add_shape(world, rod, box(2, 0.1, 0.1), xyz(1, 0, 0)); // moves the centre under the joint
        double fastest = 0;
        for (int i = 0; i < 60; ++i) {
            step_world(world, 1);
            fastest = fmax(fastest, -spin_of(world, rod));
            assert_at_most(stretch_of(world, joint), 0.005);
        }
        assert_close(fastest, sqrt(2 * GRAVITY / (4.01 / 12 + 1)), 0.02);
        assert_point_near(edn_body_get_position(world, rod), place(0, 0, 0), 0.005);
    }
}

static void a_free_pair_keeps_its_momentum_and_angular_momentum(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body bodies[] = {add_body(world, ED_DYNAMIC, cube(1), place(-1, 0, 0)),
                               add_body(world, ED_DYNAMIC, cube(1), place(1, 0, 0))};
    add_pin(world, bodies[0], bodies[1], place(0, 0, 0));
    edn_body_add_force(world, bodies[1], xyz(0, 2000, 0), ED_IMPULSE);
    step_world(world, 120);
    vec_t momentum = vec_splat(0);
    angular_t turning = angular_splat(0);
    for (int i = 0; i < 2; ++i) {
        const vec_t own = vec_scale(edn_body_get_velocity(world, bodies[i]), 1000);
        momentum = vec_add(momentum, own);
        turning = angular_add(
            turning, angular_add(angular_momentum_of(world, bodies[i]),
                                 vec_cross(point_to_vec(edn_body_get_position(world, bodies[i])), own)));
    }
    assert_vec_near(momentum, xyz(0, 2000, 0), 1);
    assert_angular_near(turning, about_z(2000), 40);
}

static void a_hanging_chain_keeps_its_length_and_sleeps(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    edn_body last = the_world;
    for (int i = 0; i < 10; ++i) {
        const edn_body link =
            add_body(world, ED_DYNAMIC, edn_geometry_capsule(0.05F, 0.5F), place(0, -0.25 - 0.5 * i, 0));
        join(world, i % 2, last, link, place(0, -0.5 * i, 0));
        last = link;
    }
    step_world(world, 120);
    assert_point_near(edn_body_get_position(world, last), place(0, -4.75, 0), 0.02);
    assert_true(edn_body_is_asleep(world, last));
}

static void a_joint_reports_its_parts_and_its_stretch(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(1, 0, 0));
    const edn_joint joint = join(world, true, the_world, body, place(0, 0, 0));
    assert_int_equal(edn_joint_get_type(world, joint), ED_JOINT_HINGE);
    assert_same(edn_joint_get_body_a(world, joint), the_world);
    assert_same(edn_joint_get_body_b(world, joint), body);
    edn_body_teleport(world, body, place(1, 0, 0), tilt(PI / 2));
    assert_point_near(edn_joint_get_anchor_a(world, joint), place(0, 0, 0), 0);
    assert_point_near(edn_joint_get_anchor_b(world, joint), place(1, -1, 0), 1e-5);
    step_world(world, 120);
    assert_at_most(stretch_of(world, joint), 0.01);
}

static void a_sleeper_follows_its_hook(void **state) {
    for (int is_static = 0; is_static < 2; ++is_static) {
        edn_world *world = fixture_open(state, 0);
        const edn_body hook = add_empty_body(world, is_static ? ED_STATIC : ED_KINEMATIC, place(0, 0, 0));
        const edn_body body = add_body(world, ED_DYNAMIC, ball(0.5), place(0, -1, 0));
        add_pin(world, hook, body, place(0, 0, 0));
        step_world(world, 60);
        assert_true(edn_body_is_asleep(world, body));
        if (is_static)
            edn_body_teleport(world, hook, place(0, 1, 0), rot_identity());
        else
            edn_body_set_velocity(world, hook, xyz(0, 1, 0));
        step_world(world, 60);
        assert_point_near(edn_body_get_position(world, body), place(0, 0, 0), 0.02);
    }
}

static void a_sleeper_falls_when_its_joint_lets_go(void **state) {
    for (int way = 0; way < 3; ++way) {
        edn_world *world = fixture_open(state, GRAVITY);
        const edn_body hook = add_empty_body(world, ED_STATIC, place(0, 0, 0));
        const edn_body body = add_body(world, ED_DYNAMIC, ball(0.5), place(0, -1, 0));
        const edn_joint joint = add_pin(world, hook, body, place(0, 0, 0));
        step_world(world, 60);
        assert_true(edn_body_is_asleep(world, body));
        if (way == 0) edn_joint_destroy(world, joint);
        if (way == 1) edn_body_destroy(world, hook);
        if (way == 2) edn_body_set_enabled(world, hook, false);
        step_world(world, 6);
        assert_near(edn_body_get_velocity(world, body).y, -GRAVITY / 10, 1e-3);
        if (way != 2) continue;
        edn_body_set_enabled(world, hook, true);
        step_world(world, 60);
        assert_near(y_of(world, body), -1, 0.01);
    }
}

static void jointed_bodies_collide_only_if_asked_or_once_parted(void **state) {
    for (int collide = 0; collide < 2; ++collide) {
        edn_world *world = fixture_open(state, GRAVITY);
        edn_joint_def def;
        edn_joint_def_init(&def);
        def.body_a = add_floor(world);
        def.body_b = add_body(world, ED_DYNAMIC, ball(0.5), place(2, 0.5, 0));
        def.anchor = place(0, 0.5, 0);
        def.collide_connected = collide;
        const edn_joint joint = edn_joint_create(world, &def);
        assert_int_equal(step_world(world, 15).collision_enters, collide);
        assert_near(y_of(world, def.body_b), collide ? 0.5 : 0.2, 0.03);
        edn_joint_destroy(world, joint);
        step_world(world, 90);
        assert_near(y_of(world, def.body_b), 0.5, 0.01);
    }
}

// Each wheel of mass m adds k m to the mass that the slope must speed up, with k its moment over m r^2.
static void a_cart_rolls_downhill_on_hinged_wheels(void **state) {
    edn_world *world = fixture_open(state, 0);
    edn_world_set_gravity(world, xyz(1, -GRAVITY, 0));
    add_floor(world);
    const edn_body cart = add_body(world, ED_DYNAMIC, box(3, 0.2, 2), place(0, 0.5, 0));
    const int wheels = 1 << (DIM - 1);
    edn_body_set_mass(world, cart, 40);
    for (int i = 0; i < wheels; ++i) {
        const point_t axle = place(i % 2 ? 1 : -1, 0.5, i / 2 ? 1 : -1);
        const edn_body wheel = add_body(world, ED_DYNAMIC, ball(0.5), axle);
        edn_body_set_mass(world, wheel, 10);
        join(world, true, cart, wheel, axle);
    }
    step_world(world, 180);
    const double mass = 40 + 10 * wheels;
    assert_vec_near(edn_body_get_velocity(world, cart),
                    xyz(3 * mass / (mass + 10 * wheels * (DIM == 3 ? 0.4 : 0.5)), 0, 0), 0.04);
}

int test_joints(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_pendulum_keeps_its_period_on_any_hook_and_far_away),
        fixture_test(a_rod_swings_down_with_the_energy_of_its_fall),
        fixture_test(a_free_pair_keeps_its_momentum_and_angular_momentum),
        fixture_test(a_hanging_chain_keeps_its_length_and_sleeps),
        fixture_test(a_joint_reports_its_parts_and_its_stretch),
        fixture_test(a_sleeper_follows_its_hook),
        fixture_test(a_sleeper_falls_when_its_joint_lets_go),
        fixture_test(jointed_bodies_collide_only_if_asked_or_once_parted),
        fixture_test(a_cart_rolls_downhill_on_hinged_wheels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
