// Elliptical cones, and limbs that slide round a cone or hang on three springs.
#include "joint_rig.h"

static ed_joint_limit ellipse(double max, double second_max) {
    return (ed_joint_limit){.min = 0, .max = (float)max, .second_max = (float)second_max};
}

// Returns the rotation vector that swings the world's axis i to the body's.
static vec_t swing_vector(const edn_world *world, edn_body body, int i) {
    const vec_t axis = rot_apply(edn_body_get_rotation(world, body), vec_axis(i));
    const vec_t normal = vec_cross(vec_axis(i), axis);
    return vec_scale(normal,
                     atan2f(vec_length(normal), vec_at(axis, i)) / max_float(vec_length(normal), 1e-9F));
}

// Returns 1 on the rim of a cone about axis i.
static double way_to_rim(const edn_world *world, edn_body body, int i, ed_joint_limit cone) {
    const vec_t swing = swing_vector(world, body, i);
    return hypotf(vec_at(swing, (i + 1) % 3) / cone.max, vec_at(swing, (i + 2) % 3) / cone.second_max);
}

static void a_swing_stops_at_the_half_angle_of_its_direction(void **state) {
    FOR_EACH_RIG(count) {
        for (int trial = 0; trial < 6; ++trial) {
            const int i = trial / 2;
            const vec_t across = vec_axis((i + 1 + trial % 2) % 3);
            edn_world *world = fixture_open(state, 0);
            const rig_t rig = rig_make(world, ED_JOINT_BALL, add_bob(world, 2, place(0, 0, 0)), count);
            rig_limit(&rig, ED_AXIS_SWING_X + i, ellipse(0.4, 1.3));
            edn_body_set_angular_velocity(world, rig.body, vec_scale(across, -5));
            step_world(world, 30);
            assert_vec_near(swing_vector(world, rig.body, i), vec_scale(across, trial % 2 ? -1.3F : -0.4F),
                            0.003);
        }
    }
}

static void an_elliptical_swings_speed_is_the_rate_of_its_position(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body bob = add_bob(world, 1, place(0, 0, 0));
    const edn_joint joint = hang(world, ED_JOINT_BALL, bob);
    const ed_joint_limit cone = ellipse(3, 1.5);
    edn_joint_set_limit(world, joint, ED_AXIS_SWING, cone);
    random_t random = {8};
    for (int i = 0; i < 20; ++i) {
        set_rotation(world, bob, rot_mul(rot_from_angular(about(0.4 + 0.1 * i, 0.5, 0)), tilt(i)));
        edn_body_set_angular_velocity(world, bob, random_angular(&random, 1));
        const double before = edn_joint_get_position(world, joint, ED_AXIS_SWING);
        assert_near(before, 3 * way_to_rim(world, bob, 2, cone), 1e-4);
        edn_world_step(world, 0.005F);
        const double speed = edn_joint_get_speed(world, joint, ED_AXIS_SWING);
        edn_world_step(world, 0.005F);
        assert_near((edn_joint_get_position(world, joint, ED_AXIS_SWING) - before) / 0.01, speed, 0.003);
    }
}

// A cone has no friction, so the limb keeps its energy unless the limit pushes along the rim.
static void a_limb_slides_round_a_cone_and_keeps_its_energy(void **state) {
    FOR_EACH_RIG(count) {
        for (int is_round = 0; is_round < 2; ++is_round) {
            edn_world *world = fixture_open(state, 0);
            const rig_t rig = rig_make(world, ED_JOINT_BALL, add_bar(world), count);
            const ed_joint_limit cone = ellipse(0.6, is_round ? 0.6 : 0.9);
            rig_limit(&rig, ED_AXIS_SWING_X, is_round ? between(0, 0.6) : cone);
            const rot_t start = rot_from_angular(about(0, 0.6, 0));
            edn_body_teleport(world, rig.body, point_add(place(0, 0, 0), rot_apply(start, xyz(0.3, 0, 0))),
                              start);
            swing_about_origin(world, rig.body, rot_apply(start, about(0, 0, 4)));
            const double energy = energy_of(world, rig.body);
            for (int step = 0; step < 180; ++step) {
                step_world(world, 1);
                assert_between(way_to_rim(world, rig.body, 0, cone), 0.9, 1.01);
                assert_between(energy_of(world, rig.body) / energy, 0.9, 1.002);
            }
        }
    }
}

static void three_springs_come_to_rest_at_any_stiffness(void **state) {
    static const float springs[][2] = {{30, 4}, {2000, 200}, {1e6F, 1e3F}, {1e12F, 0}};
    random_t random = {4};
    FOR_EACH_RIG(count) {
        for (size_t trial = 0; trial < 3 * COUNT_OF(springs); ++trial) {
            edn_world *world = fixture_open_sleepless(state, 0);
            const rig_t rig = rig_make(world, ED_JOINT_BALL, add_bar(world), count);
            const rot_t pose = rot_from_angular(random_angular(&random, 1.4));
            const vec_t parts = {pose.x, pose.y, pose.z};
            for (int i = 0; i < 3 * count; ++i)
                edn_joint_set_spring(world, rig.joints[i / 3], ED_AXIS_ANGULAR_X + i % 3,
                                     spring_of(springs[trial % 4][0], springs[trial % 4][1],
                                               2 * atan2f(vec_at(parts, i % 3), pose.w)));
            step_world(world, 240);
            assert_rot_near(edn_body_get_rotation(world, rig.body), pose, 0.005);
            assert_at_most(vec_length(edn_body_get_angular_velocity(world, rig.body)), 0.02);
        }
    }
}

int test_joint_cones(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_swing_stops_at_the_half_angle_of_its_direction),
        fixture_test(an_elliptical_swings_speed_is_the_rate_of_its_position),
        fixture_test(a_limb_slides_round_a_cone_and_keeps_its_energy),
        fixture_test(three_springs_come_to_rest_at_any_stiffness),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
