// What a joint may give: no torque of its own on a free pair, and no more than it can bear as it breaks.
#include "joint_rig.h"

static double moment_of_momentum(const edn_world *world, edn_body body) {
    const vec_t momentum = vec_scale(edn_body_get_velocity(world, body), edn_body_get_mass(world, body));
    const angular_t orbital = vec_cross(point_to_vec(edn_body_get_position(world, body)), momentum);
    return angular_dot(angular_add(orbital, angular_momentum_of(world, body)), about_z(1));
}

static point_t on_ring(double quarter_turns) {
    return place(cos(quarter_turns * PI / 2), sin(quarter_turns * PI / 2), 0);
}

// A ring of four balls is stretched by its spin. One of its joints closes a loop.
static void a_whirled_ring_keeps_its_angular_momentum(void **state) {
    for (ed_joint_type type = ED_JOINT_BALL; type <= ED_JOINT_FIXED; ++type) {
        edn_world *world = fixture_open(state, 0);
        edn_body balls[4];
        double before = 0;
        for (int i = 0; i < 4; ++i) {
            balls[i] = add_body(world, ED_DYNAMIC, ball(0.3), on_ring(i));
            edn_body_set_mass(world, balls[i], (float)(1 + 2 * (i % 2)));
            swing_about_origin(world, balls[i], about_z(20));
            before += moment_of_momentum(world, balls[i]);
        }
        for (int i = 0; i < 4; ++i)
            add_joint(world, type, balls[i], balls[(i + 1) % 4], on_ring(i + 0.5));
        step_world(world, 300);
        double after = 0;
        for (int i = 0; i < 4; ++i)
            after += moment_of_momentum(world, balls[i]);
        assert_close(after, before, 0.001);
    }
}

// A motor's torque comes with a force at the hinge, which turns with the bar.
static void a_motors_torque_is_the_rate_of_the_angular_momentum(void **state) {
    FOR_EACH_RIG(count) {
        edn_world *world = fixture_open(state, 0);
        const rig_t rig = rig_make(world, ED_JOINT_HINGE, add_bar(world), count);
        edn_joint_set_motor(world, rig.joints[count - 1], ED_AXIS_ANGLE, motor_of(1000, 4));
        edn_joint_set_motor(world, rig.joints[0], ED_AXIS_ANGLE, motor_of(1000, 4));
        step_world(world, 30);
        assert_close(moment_of_momentum(world, rig.body), 2 * count, 0.001);
    }
}

static void a_wheel_on_a_loaded_hinge_is_not_braked(void **state) {
    FOR_EACH_RIG(count) {
        edn_world *world = fixture_open(state, GRAVITY);
        const rig_t rig = rig_make(world, ED_JOINT_HINGE, add_bob(world, 2, place(0, 0, 0)), count);
        edn_body_set_angular_velocity(world, rig.body, about_z(300));
        step_world(world, 120);
        assert_close(spin_of(world, rig.body), 300, 1e-4);
    }
}

static void assert_all_broken(const rig_t *rig, ed_joint_event_type cause) {
    size_t count = 0;
    const edn_joint_event *events = edn_world_get_joint_events(rig->world, &count);
    assert_int_equal(count, rig->count);
    for (size_t i = 0; i < count; ++i)
        assert_int_equal(events[i].type, cause);
}

// Each joint takes 120 N s / 60 from the body, along its motion.
static void a_breaking_joint_takes_only_its_force_for_one_step(void **state) {
    FOR_EACH_RIG(count) {
        for (ed_joint_type type = ED_JOINT_BALL; type <= ED_JOINT_CONFIGURABLE; ++type) {
            edn_world *world = fixture_open(state, 0);
            const rig_t rig =
                rig_make(world, type, add_bob(world, 2, place(type == ED_JOINT_DISTANCE, 0, 0)), count);
            if (type == ED_JOINT_CONFIGURABLE) rig_rub(&rig, INFINITY, 0);
            for (int i = 0; i < count; ++i)
                edn_joint_set_break_force(world, rig.joints[i], 120);
            edn_body_set_velocity(world, rig.body, xyz(30, 0, 0));
            step_world(world, 1);
            assert_all_broken(&rig, ED_JOINT_BROKEN_BY_FORCE);
            assert_vec_near(edn_body_get_velocity(world, rig.body), xyz(30 - count, 0, 0), 0.001);
        }
    }
}

static void a_breaking_joint_takes_only_its_torque_for_one_step(void **state) {
    FOR_EACH_RIG(count) {
        for (ed_joint_type type = ED_JOINT_HINGE; type <= ED_JOINT_FIXED; ++type) {
            edn_world *world = fixture_open(state, 0);
            const rig_t rig = rig_make(world, type, add_bob(world, 2, place(0, 0, 0)), count);
            for (int i = 0; i < count; ++i) {
                if (type == ED_JOINT_HINGE)
                    edn_joint_set_motor(world, rig.joints[i], ED_AXIS_ANGLE, motor_of(0, INFINITY));
                edn_joint_set_break_torque(world, rig.joints[i], (float)(60 * 2 * BOB_GYRATION));
            }
            edn_body_set_angular_velocity(world, rig.body, about_z(30));
            step_world(world, 1);
            assert_all_broken(&rig, ED_JOINT_BROKEN_BY_TORQUE);
            assert_near(spin_of(world, rig.body), 30 - count, 0.001);
        }
    }
}

// The two bodies keep the ball's 600 N s, less 2 N s for each joint, whether they bounce or not.
static void a_weak_joint_passes_on_no_more_of_an_impact(void **state) {
    FOR_EACH_RIG(count) {
        for (int bounces = 0; bounces < 2; ++bounces) {
            edn_world *world = fixture_open(state, 0);
            const edn_body pane = add_body(world, ED_DYNAMIC, cube(0.5), place(-6, 0, 0));
            edn_body_set_mass(world, pane, 2);
            const rig_t rig = rig_make(world, ED_JOINT_FIXED, pane, count);
            const edn_body shot = add_bob(world, 20, place(-7.1, 0, 0));
            edn_body_set_velocity(world, shot, xyz(30, 0, 0));
            edn_body_set_continuous(world, shot, true);
            set_surface(world, pane, 0, bounces);
            set_surface(world, shot, 0, bounces);
            for (int i = 0; i < count; ++i)
                edn_joint_set_break_force(world, rig.joints[i], 120);
            for (int step = 0; step < 3 && edn_joint_is_valid(world, rig.joints[0]); ++step)
                step_world(world, 1);
            assert_all_broken(&rig, ED_JOINT_BROKEN_BY_FORCE);
            const double momentum =
                20 * edn_body_get_velocity(world, shot).x + 2 * edn_body_get_velocity(world, pane).x;
            assert_near(momentum, 600 - 2 * count, 0.01);
        }
    }
}

int test_joint_momentum(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_whirled_ring_keeps_its_angular_momentum),
        fixture_test(a_motors_torque_is_the_rate_of_the_angular_momentum),
        fixture_test(a_wheel_on_a_loaded_hinge_is_not_braked),
        fixture_test(a_breaking_joint_takes_only_its_force_for_one_step),
        fixture_test(a_breaking_joint_takes_only_its_torque_for_one_step),
        fixture_test(a_weak_joint_passes_on_no_more_of_an_impact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
