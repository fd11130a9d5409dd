// Moving a joint's frames.
#include "joint_rig.h"

static void a_fixed_joint_carries_its_body_to_a_new_frame_on_either_side(void **state) {
    FOR_EACH_RIG(count) {
        edn_world *world = fixture_open(state, GRAVITY);
        const rig_t rig = rig_make(world, ED_JOINT_FIXED, add_bar(world), count);
        const rot_t turn = rot_from_angular(about(0.4, -0.3, 1));
        step_world(world, 60);
        for (int i = 0; i < count; ++i)
            edn_joint_set_frame_a(world, rig.joints[i], (pose_t){place(1, 2, 0), turn});
        step_world(world, 120);
        assert_rot_near(edn_body_get_rotation(world, rig.body), turn, 0.003);
        assert_point_near(edn_body_get_position(world, rig.body),
                          point_add(place(1, 2, 0), rot_apply(turn, xyz(0.3, 0, 0))), 0.003);
        for (int i = 0; i < count; ++i)
            edn_joint_set_frame_b(world, rig.joints[i], (pose_t){place(0, 0.5, 0), turn});
        step_world(world, 120);
        assert_rot_near(edn_body_get_rotation(world, rig.body), rot_identity(), 0.003);
        assert_point_near(edn_body_get_position(world, rig.body), place(1, 1.5, 0), 0.003);
    }
}

static void a_frame_on_the_world_is_exact_far_from_the_origin(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body bob = add_bob(world, 2, place(1e8, 0, 0));
    const edn_joint joint = add_pin(world, bob, THE_WORLD, place(1e8, 0, 0));
    edn_joint_set_frame_b(world, joint, pose_at(1e8 + 0.25, 0, 0));
    step_world(world, 60);
    assert_point_near(edn_body_get_position(world, bob), place(1e8 + 0.25, 0, 0), 1e-3);
}

static void a_rod_keeps_its_length_when_its_end_is_moved(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body bob = add_bob(world, 2, place(0, -1, 0));
    edn_joint_set_frame_a(world, hang(world, ED_JOINT_DISTANCE, bob), pose_at(0, 0.5, 0));
    step_world(world, 60);
    assert_point_near(edn_body_get_position(world, bob), place(0, -0.5, 0), 0.002);
}

static void a_new_frame_wakes_the_bodies_and_the_same_one_does_not(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body bar = add_bar(world);
    const edn_joint joint = hang(world, ED_JOINT_HINGE, bar);
    const pose_t frames[] = {pose_at(0.1, 0.2, 0), {place(0.1, 0.2, 0), tilt(1)}};
    for (int i = 0; i < 8; ++i) {
        edn_body_sleep(world, bar);
        (i < 4 ? edn_joint_set_frame_a : edn_joint_set_frame_b)(world, joint, frames[i / 2 % 2]);
        assert_true(edn_body_is_asleep(world, bar) == i % 2);
    }
    edn_joint_def def;
    edn_joint_def_init(&def);
    edn_joint_get_def(world, joint, &def);
    assert_point_near(def.anchor, frames[1].position, 0);
    assert_vec_near(def.frame_b.position, xyz(0.1, 0.2, 0), 0);
    assert_rot_near(def.frame_b.rotation, tilt(1), 1e-6);
}

int test_joint_frames(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_fixed_joint_carries_its_body_to_a_new_frame_on_either_side),
        fixture_test(a_frame_on_the_world_is_exact_far_from_the_origin),
        fixture_test(a_rod_keeps_its_length_when_its_end_is_moved),
        fixture_test(a_new_frame_wakes_the_bodies_and_the_same_one_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
