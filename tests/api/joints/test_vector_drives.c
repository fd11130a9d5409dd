// Rotation drives, position drives and friction, against closed forms.
#include "joint_rig.h"

static double angular_speed_of(const edn_world *world, edn_body body) {
    return angular_length(edn_body_get_angular_velocity(world, body));
}

// ---- Rotation drives

// From rest, a critically damped spring has (1 + w t) exp(-w t) of its angle left.
static void a_rotation_drive_has_its_frequency_and_its_damping(void **state) {
    static const int rates[] = {30, 60, 144};
    FOR_EACH_RIG(count) {
        for (size_t i = 0; i < 2 * COUNT_OF(rates); ++i) {
            edn_world *world = fixture_open(state, 0);
            const rig_t rig = rig_make(world, i % 2 ? ED_JOINT_HINGE : ED_JOINT_BALL, add_bar(world), count);
            rig_turn(&rig,
                     (edn_rotation_drive){.rotation = tilt(2.5), .frequency = 0.5F, .damping_ratio = 1});
            run_at(world, rates[i / 2], 0.5);
            assert_near(angle_of(world, rig.joints[0]), 2.5 * (1 - (1 + PI / 2) * expf(-PI / 2)), 0.02);
        }
    }
}

// Two equal wheels on one axle turn against each other with half of the moment of one.
static void a_frequency_is_that_of_both_bodies_together(void **state) {
    edn_world *world = fixture_open_sleepless(state, 0);
    const edn_body a = add_bob(world, 3, place(0, 0, 0));
    const edn_joint joint =
        add_joint(world, ED_JOINT_BALL, a, add_bob(world, 3, place(0, 0, 0)), place(0, 0, 0));
    edn_joint_set_rotation_drive(world, joint, (edn_rotation_drive){.rotation = tilt(1), .frequency = 1});
    step_world(world, 30);
    assert_near(angle_of(world, joint), 2, 0.02);
    assert_rot_near(edn_body_get_rotation(world, a), tilt(-1), 0.01);
}

static void a_rotation_drive_comes_to_any_target_at_any_stiffness(void **state) {
    static const float frequencies[] = {3, 30, 300, 1e5F};
    random_t random = {3};
    FOR_EACH_RIG(count) {
        for (size_t i = 0; i < 4 * COUNT_OF(frequencies); ++i) {
            edn_world *world = fixture_open_sleepless(state, 0);
            const rig_t rig = rig_make(world, ED_JOINT_BALL, add_bar(world), count);
            const angular_t axis = random_angular(&random, 1);
            const rot_t target =
                rot_from_angular(angular_scale(axis, (i < 4 ? PI : 2.5F) / angular_length(axis)));
            rig_turn(&rig, (edn_rotation_drive){
                               .rotation = target, .frequency = frequencies[i % 4], .damping_ratio = 1});
            step_world(world, 90);
            assert_rot_near(edn_body_get_rotation(world, rig.body), target, 0.002);
            assert_at_most(angular_speed_of(world, rig.body), 0.01);
        }
    }
}

static void a_rotation_drive_goes_the_short_way_round_and_a_hinge_keeps_count(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_joint hinge = hang(world, ED_JOINT_HINGE, add_bar(world));
    for (int i = 1; i <= 4; ++i) {
        edn_joint_set_rotation_drive(
            world, hinge, (edn_rotation_drive){.rotation = tilt(4 * i), .frequency = 4, .damping_ratio = 1});
        step_world(world, 60);
        assert_near(angle_of(world, hinge), (4 - 2 * PI) * i, 0.002);
    }
    edn_joint_set_rotation_drive(world, hinge, (edn_rotation_drive){0});
    step_world(world, 5);
    assert_near(angle_of(world, hinge), (4 - 2 * PI) * 4, 0.002);
}

// The second stiffness is as great as a sub-step of 1/240 s leaves to a joint that closes a loop. The
// damping is critical, since in 3D a torque of fixed direction makes a lightly damped spring flutter.
static void a_rotation_drive_bears_its_stiffness_times_its_angle(void **state) {
    FOR_EACH_RIG(count) {
        for (int i = 0; i < 2; ++i) {
            edn_world *world = fixture_open_sleepless(state, 0);
            const rig_t rig = rig_make(world, ED_JOINT_BALL, add_bob(world, 2, place(0, 0, 0)), count);
            const float stiffness = i ? (float)(2 * BOB_GYRATION * 240 * 240 / ANGULAR_DIM) : 2;
            const angular_t turn = about(0.6, -0.8, 1);
            rig_turn(&rig, (edn_rotation_drive){.rotation = rot_identity(),
                                                .stiffness = stiffness,
                                                .damping = 2 * sqrtf(stiffness * 2 * (float)BOB_GYRATION)});
            for (int step = 0; step < 120; ++step) {
                edn_body_add_torque(world, rig.body,
                                    angular_scale(turn, stiffness * min_float((float)step / 30, 1)),
                                    ED_FORCE);
                step_world(world, 1);
            }
            assert_rot_near(edn_body_get_rotation(world, rig.body), rot_from_angular(turn), 0.005);
        }
    }
}

static void a_torque_limit_bounds_the_whole_vector(void **state) {
    FOR_EACH_RIG(count) {
        edn_world *world = fixture_open(state, 0);
        const rig_t rig = rig_make(world, ED_JOINT_BALL, add_bar(world), count);
        const angular_t turn = about(1, 1, 1);
        rig_turn(&rig, (edn_rotation_drive){
                           .rotation = rot_from_angular(turn), .stiffness = 1e4F, .max_torque = 0.03F});
        step_world(world, 2);
        assert_angular_near(rig_torque(&rig), angular_scale(turn, 0.03F / angular_length(turn)), 3e-4);
    }
}

// In 3D the target is out of the hinge's reach, and has the twist of 0.7 about it.
static void a_hinge_turns_as_near_to_its_target_as_it_can(void **state) {
    FOR_EACH_RIG(count) {
        edn_world *world = fixture_open(state, 0);
        const rig_t rig = rig_make(world, ED_JOINT_HINGE, add_bar(world), count);
        const rot_t target = rot_mul(rot_from_angular(about(1, 0.5, 0)), tilt(0.7));
        rig_turn(&rig, (edn_rotation_drive){.rotation = target, .stiffness = 1e12F});
        step_world(world, 60);
        assert_rot_near(edn_body_get_rotation(world, rig.body), tilt(0.7), 0.002);
    }
}

static void a_limit_holds_against_a_drive(void **state) {
    FOR_EACH_RIG(count) {
        edn_world *world = fixture_open_sleepless(state, 0);
        const rig_t rig = rig_make(world, ED_JOINT_BALL, add_bar(world), count);
        rig_limit(&rig, ED_AXIS_ANGLE, between(-1, 0.5));
        rig_turn(&rig, (edn_rotation_drive){.rotation = tilt(1.5), .frequency = 3, .damping_ratio = 1});
        step_world(world, 120);
        assert_near(angle_of(world, rig.joints[0]), 0.5, 0.005);
        assert_at_most(angular_speed_of(world, rig.body), 0.01);
    }
}

// The spin is below that at which a body may sleep, and is in a's frame.
static void a_target_spin_is_held_and_keeps_the_body_awake(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body bob = add_bob(world, 2, place(0, 0, 0));
    edn_joint_def def = make_joint_def(ED_JOINT_BALL, THE_WORLD, bob, place(0, 0, 0));
    def.use_frames = true;
    def.frame_a.rotation = rot_from_angular(about(1, 2, 0.5));
    const angular_t spin = about(0.002, 0, 0.004);
    edn_joint_set_rotation_drive(world, edn_joint_create(world, &def),
                                 (edn_rotation_drive){.angular_velocity = spin, .damping = 1});
    step_world(world, 120);
    assert_false(edn_body_is_asleep(world, bob));
    assert_angular_near(edn_body_get_angular_velocity(world, bob),
                        rot_apply_angular(def.frame_a.rotation, spin), 1e-6);
}

static void a_wheel_turns_to_its_target(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body wheel = add_bob(world, 2, place(0, 0, 0));
    edn_joint_set_rotation_drive(
        world, hang(world, ED_JOINT_WHEEL, wheel),
        (edn_rotation_drive){.rotation = tilt(3), .frequency = 5, .damping_ratio = 1});
    step_world(world, 60);
    assert_rot_near(edn_body_get_rotation(world, wheel), tilt(3), 0.002);
}

// Each pair of links has two joints, so that there are loops. The last two frequencies are far too high for
// the sub-step.
static void a_chain_of_stiff_drives_or_springs_comes_to_rest(void **state) {
    static const float frequencies[] = {30, 100, 1e4F};
    for (int trial = 0; trial < 6; ++trial) {
        edn_world *world = fixture_open_sleepless(state, GRAVITY);
        const float rate = 2 * PI * frequencies[trial / 2];
        const ed_joint_spring spring = {
            .stiffness = rate * rate, .damping = 4 * rate, .mode = ED_ACCELERATION};
        const edn_rotation_drive drive = {
            .rotation = rot_identity(), .frequency = frequencies[trial / 2], .damping_ratio = 2};
        edn_body links[4] = {THE_WORLD};
        for (int i = 0; i < 6; ++i) {
            const int link = 1 + i / 2;
            if (i % 2 == 0)
                links[link] = add_body(world, ED_DYNAMIC, box(0.5, 0.1, 0.1), place(0.5 * link - 0.25, 0, 0));
            const edn_joint joint = add_joint(world, trial % 2 ? ED_JOINT_HINGE : ED_JOINT_BALL,
                                              links[link - 1], links[link], place(0.5 * link - 0.5, 0, 0));
            if (trial % 2) edn_joint_set_spring(world, joint, ED_AXIS_ANGLE, spring);
            if (trial % 2 == 0) edn_joint_set_rotation_drive(world, joint, drive);
        }
        step_world(world, 240);
        for (int step = 0; step < 30; ++step) {
            step_world(world, 1);
            assert_at_most(angular_speed_of(world, links[1]), 0.01);
        }
    }
}

// ---- Position drives, and soft welds

// Under its weight a spring of the angular frequency w stretches by g / w^2, whatever the mass.
static void a_position_drive_has_its_target_and_its_frequency(void **state) {
    static const ed_joint_type types[] = {ED_JOINT_FIXED, ED_JOINT_CONFIGURABLE, ED_JOINT_SLIDER};
    FOR_EACH_RIG(count) {
        for (size_t i = 0; i < COUNT_OF(types); ++i) {
            edn_world *world = fixture_open_sleepless(state, GRAVITY);
            const rig_t rig = rig_make(world, types[i], add_bob(world, 7, place(0, 0, 0)), count);
            rig_pull(&rig,
                     (edn_position_drive){.position = xyz(1, 2, -1), .frequency = 1, .damping_ratio = 1});
            step_world(world, 180);
            const double across = types[i] != ED_JOINT_SLIDER;
            assert_point_near(edn_body_get_position(world, rig.body),
                              place(across, 2 - GRAVITY / (4 * PI * PI), -across), 0.002);
        }
    }
}

static void a_position_drive_has_a_target_velocity_and_a_greatest_force(void **state) {
    FOR_EACH_RIG(count) {
        edn_world *world = fixture_open(state, 0);
        const rig_t rig = rig_make(world, ED_JOINT_FIXED, add_bob(world, 2, place(0, 0, 0)), count);
        rig_pull(&rig, (edn_position_drive){.velocity = xyz(3, 4, 0), .damping = 1e5F, .max_force = 10});
        step_world(world, 30);
        assert_vec_near(edn_body_get_velocity(world, rig.body), xyz(1.5, 2, 0), 0.002);
        step_world(world, 60);
        assert_vec_near(edn_body_get_velocity(world, rig.body), xyz(3, 4, 0), 0.002);
    }
}

// The bar droops by the angle t with k t = m g r cos t, and its end by m g / k.
static void a_fixed_joints_drives_replace_its_locks_until_they_are_taken_away(void **state) {
    FOR_EACH_RIG(count) {
        edn_world *world = fixture_open_sleepless(state, GRAVITY);
        const rig_t rig = rig_make(world, ED_JOINT_FIXED, add_bar(world), count);
        rig_turn(&rig, (edn_rotation_drive){
                           .rotation = rot_identity(), .stiffness = 6 * cosf(0.3F) / 0.3F, .damping = 4});
        step_world(world, 120);
        assert_near(angle_of(world, rig.joints[0]), -0.3, 0.002);
        assert_point_near(edn_joint_get_anchor_b(world, rig.joints[0]), place(0, 0, 0), 0.001);
        rig_pull(&rig, (edn_position_drive){.stiffness = 200, .damping = 40});
        step_world(world, 180);
        assert_near(angle_of(world, rig.joints[0]), -0.3, 0.002);
        assert_point_near(edn_joint_get_anchor_b(world, rig.joints[0]), place(0, -0.1, 0), 0.001);
        rig_turn(&rig, (edn_rotation_drive){0});
        rig_pull(&rig, (edn_position_drive){0});
        step_world(world, 60);
        assert_point_near(edn_body_get_position(world, rig.body), place(0.3, 0, 0), 0.001);
    }
}

static void a_soft_weld_comes_to_rest_from_afar_at_any_stiffness(void **state) {
    static const float frequencies[] = {3, 100, 1e5F};
    FOR_EACH_RIG(count) {
        for (size_t i = 0; i < COUNT_OF(frequencies); ++i) {
            edn_world *world = fixture_open_sleepless(state, 0);
            const rig_t rig = rig_make(world, ED_JOINT_FIXED, add_bar(world), count);
            const rot_t target = rot_from_angular(about(1, -1, 2));
            rig_turn(&rig, (edn_rotation_drive){
                               .rotation = target, .frequency = frequencies[i], .damping_ratio = 1});
            rig_pull(&rig, (edn_position_drive){
                               .position = xyz(-1, 0.5, 1), .frequency = frequencies[i], .damping_ratio = 1});
            step_world(world, 180);
            assert_rot_near(edn_body_get_rotation(world, rig.body), target, 0.002);
            assert_point_near(edn_joint_get_anchor_b(world, rig.joints[0]), place(-1, 0.5, 1), 0.002);
            assert_at_most(angular_speed_of(world, rig.body), 0.01);
        }
    }
}

// ---- Friction

// From 5 m/s, 10 N stop 2 kg in a second and 2.5 m, along any line.
static void friction_is_the_same_in_any_direction(void **state) {
    FOR_EACH_RIG(count) {
        edn_world *world = fixture_open(state, 0);
        const rig_t rig = rig_make(world, ED_JOINT_CONFIGURABLE, add_bob(world, 2, place(0, 0, 0)), count);
        rig_rub(&rig, 10, (float)(2 * BOB_GYRATION * 4));
        edn_body_set_velocity(world, rig.body, xyz(3, -4, 0));
        const angular_t spin = angular_scale(about(2, 1, 2), DIM == 3 ? 4.0F / 3 : 2);
        edn_body_set_angular_velocity(world, rig.body, spin);
        step_world(world, 30);
        assert_vec_near(edn_body_get_velocity(world, rig.body), xyz(1.5, -2, 0), 0.002);
        assert_angular_near(edn_body_get_angular_velocity(world, rig.body), angular_scale(spin, 0.5F), 0.002);
        step_world(world, 90);
        assert_point_near(edn_body_get_position(world, rig.body), place(1.5, -2, 0), 0.015);
        assert_true(edn_body_is_asleep(world, rig.body));
    }
}

// The bar's end is four times as easy to push sideways as lengthwise, and fifty times as easy to twist as to
// swing. So the push that would stop the slip is not along the slip.
static void friction_opposes_the_slip_exactly(void **state) {
    FOR_EACH_RIG(count) {
        edn_world *world = fixture_open(state, 0);
        rig_t rig = rig_make(world, ED_JOINT_CONFIGURABLE, add_bar(world), count);
        rig_rub(&rig, 0.1F * (float)count, 0);
        edn_body_set_velocity(world, rig.body, xyz(0.3, 0.4, 0));
        step_world(world, 1);
        assert_vec_near(edn_joint_get_force(world, rig.joints[count - 1]), xyz(-0.06, -0.08, 0), 0.001);

        world = fixture_open(state, 0);
        rig = rig_make(world, ED_JOINT_BALL, add_bar(world), count);
        rig_rub(&rig, 0, 0.001F);
        const angular_t spin = about(0.3, 0, 0.4);
        swing_about_origin(world, rig.body, spin);
        step_world(world, 1);
        assert_angular_near(rig_torque(&rig), angular_scale(spin, -0.001F / angular_length(spin)), 2e-5);
    }
}

// The weight's torque is 6 cos t.
static void friction_holds_a_limb_up_to_its_torque(void **state) {
    FOR_EACH_RIG(count) {
        for (ed_joint_type type = ED_JOINT_BALL; type <= ED_JOINT_HINGE; ++type) {
            edn_world *world = fixture_open_sleepless(state, GRAVITY);
            const rig_t rig = rig_make(world, type, add_bar(world), count);
            rig_rub(&rig, 0, 6.1F);
            step_world(world, 60);
            assert_near(angle_of(world, rig.joints[0]), 0, 0.002);
            rig_rub(&rig, 0, 5);
            step_world(world, 6);
            assert_close(spin_of(world, rig.body), -0.1 / BAR_MOMENT, 0.02);
        }
    }
}

// ---- Settings

static void a_change_to_a_drive_wakes_the_bodies_and_no_change_does_not(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body bob = add_bob(world, 2, place(0, 0, 0));
    const edn_joint joint = hang(world, ED_JOINT_CONFIGURABLE, bob);
    for (int i = 0; i < 6; ++i) {
        const float amount = 1 + floorf((float)i / 2);
        edn_body_sleep(world, bob);
        edn_joint_set_rotation_drive(world, joint,
                                     (edn_rotation_drive){.rotation = tilt(amount), .frequency = 1});
        assert_true(edn_body_is_asleep(world, bob) == i % 2);
        edn_body_sleep(world, bob);
        edn_joint_set_position_drive(world, joint, (edn_position_drive){.damping = amount});
        assert_true(edn_body_is_asleep(world, bob) == i % 2);
        edn_body_sleep(world, bob);
        edn_joint_set_friction(world, joint, (ed_joint_friction){.max_torque = amount});
        assert_true(edn_body_is_asleep(world, bob) == i % 2);
    }
}

static void drives_read_back_as_they_were_set(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_joint joint = hang(world, ED_JOINT_CONFIGURABLE, add_bar(world));
    assert_rot_near(edn_joint_get_rotation_drive(world, joint).rotation, rot_identity(), 0);
    const edn_rotation_drive rotation = {.rotation = tilt(1),
                                         .angular_velocity = about(1, 2, 3),
                                         .frequency = 4,
                                         .damping_ratio = 5,
                                         .max_torque = 6};
    const edn_position_drive position = {
        .position = xyz(1, 2, 3), .velocity = xyz(4, 5, 6), .stiffness = 7, .damping = 8, .max_force = 9};
    const ed_joint_friction friction = {.max_force = 1, .max_torque = INFINITY};
    edn_joint_set_friction(world, joint, friction);
    edn_joint_set_rotation_drive(world, joint, rotation);
    edn_joint_set_position_drive(world, joint, position);
    const edn_rotation_drive rotation_read = edn_joint_get_rotation_drive(world, joint);
    const edn_position_drive position_read = edn_joint_get_position_drive(world, joint);
    const ed_joint_friction friction_read = edn_joint_get_friction(world, joint);
    assert_memory_equal(&rotation_read, &rotation, sizeof rotation);
    assert_memory_equal(&position_read, &position, sizeof position);
    assert_memory_equal(&friction_read, &friction, sizeof friction);
}

int test_vector_drives(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_rotation_drive_has_its_frequency_and_its_damping),
        fixture_test(a_frequency_is_that_of_both_bodies_together),
        fixture_test(a_rotation_drive_comes_to_any_target_at_any_stiffness),
        fixture_test(a_rotation_drive_goes_the_short_way_round_and_a_hinge_keeps_count),
        fixture_test(a_rotation_drive_bears_its_stiffness_times_its_angle),
        fixture_test(a_torque_limit_bounds_the_whole_vector),
        fixture_test(a_hinge_turns_as_near_to_its_target_as_it_can),
        fixture_test(a_limit_holds_against_a_drive),
        fixture_test(a_target_spin_is_held_and_keeps_the_body_awake),
        fixture_test(a_wheel_turns_to_its_target),
        fixture_test(a_chain_of_stiff_drives_or_springs_comes_to_rest),
        fixture_test(a_position_drive_has_its_target_and_its_frequency),
        fixture_test(a_position_drive_has_a_target_velocity_and_a_greatest_force),
        fixture_test(a_fixed_joints_drives_replace_its_locks_until_they_are_taken_away),
        fixture_test(a_soft_weld_comes_to_rest_from_afar_at_any_stiffness),
        fixture_test(friction_is_the_same_in_any_direction),
        fixture_test(friction_opposes_the_slip_exactly),
        fixture_test(friction_holds_a_limb_up_to_its_torque),
        fixture_test(a_change_to_a_drive_wakes_the_bodies_and_no_change_does_not),
        fixture_test(drives_read_back_as_they_were_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
