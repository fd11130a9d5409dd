// The cone and the twist of a bone's ball joint.
#include "api/ragdolls/figures.h"
#include "support/errors.h"

// A bone along its x, turned at rest, whose cone leans 0.3 rad towards its y.
static figure_t make_limb(void) {
    figure_t figure = {.count = 2};
    figure.bones[0] = edn_bone_make(-1, xyz(0, 0, 0), ball(0.3), 50);
    edn_bone *limb = &figure.bones[1];
    *limb = edn_bone_make(0, xyz(0, 0, 0), box(1, 0.3, 0.3), 2);
    limb->rotation = rot_from_angular(about(0.4, -0.7, 1.1));
    limb->axis = xyz(2, 0, 0);
    limb->cone_axis = xyz(cos(0.3), sin(0.3), 0);
    limb->min_angle = -0.2F;
    limb->max_angle = 0.6F;
    limb->max_swing = 0.9F;
    limb->max_torque = 5;
    return figure;
}

// Drives the limb far about an axis of its own, and returns the angle from rest at which it stops.
static double reach_about(void **state, figure_t figure, vec_t axis) {
    figure_create(&figure, fixture_open(state, 0));
    figure_pose_t pose = rest_pose(&figure);
    pose.bones[1].rotation = rot_mul(pose.bones[1].rotation, rot_from_angular(vec_scale(axis, 1.5F)));
    figure_drive(&figure, &pose, 1, 1, 0.5);
    step_world(figure.world, 120);
    edn_ragdoll_get_pose(figure.world, figure.ragdoll, pose.root, 1, pose.bones, figure.count);
    return vec_dot(axis, rot_to_angular(rot_relative(figure.bones[1].rotation, pose.bones[1].rotation)));
}

static void the_limits_are_measured_from_the_rest_pose(void **state) {
    figure_t figure = make_limb();
    assert_near(reach_about(state, figure, xyz(0, 0, 1)), 0.9 + 0.3, 0.01);
    assert_near(reach_about(state, figure, xyz(0, 0, -1)), 0.9 - 0.3, 0.01);
    figure.bones[1].cone_axis = vec_splat(0);
    assert_near(reach_about(state, figure, xyz(1, 0, 0)), 0.6, 0.01);
    assert_near(reach_about(state, figure, xyz(-1, 0, 0)), 0.2, 0.01);
}

static void an_elliptical_cone_has_its_first_angle_about_the_swing_axis(void **state) {
    figure_t figure = make_limb();
    figure.bones[1].cone_axis = vec_splat(0);
    figure.bones[1].swing_axis = xyz(1, 3, 4);
    figure.bones[1].second_max_swing = 0.7F;
    assert_near(reach_about(state, figure, xyz(0, 0.6, 0.8)), 0.9, 0.01);
    assert_near(reach_about(state, figure, xyz(0, 0.8, -0.6)), 0.7, 0.01);
}

static void assert_limb_refused(const figure_t *figure, ed_status status, const char *text) {
    const edn_ragdoll_def def = make_ragdoll_def(figure->bones, figure->count);
    assert_zero_result(edn_ragdoll_create(error_fixture.world, &def).id, status, text);
}

static void a_bad_cone_is_named(void **state) {
    (void)state;
    figure_t figure = make_limb();
    figure.bones[1].second_max_swing = 1e-4F;
    assert_limb_refused(&figure, ED_ERROR_OUT_OF_RANGE, "bones[1].second_max_swing");
    figure.bones[1].second_max_swing = 1;
    figure.bones[1].swing_axis = xyz(-1, 0, 0);
    assert_limb_refused(&figure, ED_ERROR_ZERO_VECTOR, "bones[1].swing_axis");
    figure.bones[1].joint_type = ED_JOINT_HINGE;
    assert_limb_refused(&figure, ED_ERROR_WRONG_AXIS, "a hinge does not swing");
    figure.bones[1].axis = vec_splat(0);
    assert_limb_refused(&figure, ED_ERROR_ZERO_VECTOR, "bones[1].axis");
}

int test_ragdoll_cones(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(the_limits_are_measured_from_the_rest_pose),
        fixture_test(an_elliptical_cone_has_its_first_angle_about_the_swing_axis),
        ERROR_TEST(a_bad_cone_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
