// Each key of a scene, a body and a joint has its effect.
#include "scene_text.h"

static void defaults_are_the_engines(void **state) {
    (void)state;
    ed_scene *scene = load("'bodies': [{}]");
    assert_near(ed_scene_get_time_step(scene), 1.0 / 60, 1e-9);
    assert_vec_near(edn_world_get_gravity(edn_scene_get_world(scene)), xyz(0, -9.81, 0), 0);
    assert_string_equal(edn_body_get_name(BODY(scene, 0)), "body0");
    assert_int_equal(edn_body_get_type(BODY(scene, 0)), ED_DYNAMIC);
    assert_near(edn_body_get_angular_drag(BODY(scene, 0)), 0.05, 1e-7);
    assert_true(edn_body_is_enabled(BODY(scene, 0)));
    assert_true(edn_body_get_allow_sleep(BODY(scene, 0)));
    assert_false(edn_body_is_continuous(BODY(scene, 0)));
    ed_scene_destroy(scene);
}

static void world_settings(void **state) {
    (void)state;
    ed_scene *scene = load("'version': 1, 'gravity': [1, 2<, 3>], 'time_step': 0.25, 'sub_steps': 7,"
                           "'bounce_threshold': 2.5");
    const edn_world *world = edn_scene_get_world(scene);
    assert_vec_near(edn_world_get_gravity(world), xyz(1, 2, 3), 0);
    assert_near(ed_scene_get_time_step(scene), 0.25, 0);
    assert_int_equal(edn_world_get_sub_steps(world), 7);
    assert_near(edn_world_get_bounce_threshold(world), 2.5, 0);
    ed_scene_destroy(scene);
}

static bool falls_asleep(const char *keys) {
    ed_scene *scene = load(keys);
    run_steps(scene, 1, 90);
    const bool asleep = edn_body_is_asleep(BODY(scene, 0));
    ed_scene_destroy(scene);
    return asleep;
}

#define DRIFTER "'gravity': [0, 0<, 0>], 'bodies': [{'velocity': [0.2, 0<, 0>], " BALL "}]"

static void sleep_settings(void **state) {
    (void)state;
    assert_false(falls_asleep(DRIFTER));
    assert_true(falls_asleep("'sleep_speed': 0.5, " DRIFTER));
    assert_false(falls_asleep("'sleep_speed': 0.5, 'sleep': false, " DRIFTER));
}

static float speed_after_bounce(const char *keys) {
    ed_scene *scene = load(keys);
    run_steps(scene, 1, 30);
    const float speed = edn_body_get_velocity(BODY(scene, 1)).y;
    ed_scene_destroy(scene);
    return speed;
}

#define BOUNCER                                                                                              \
    "'gravity': [0, 0<, 0>], 'bodies': ["                                                                    \
    "{'type': 'static', 'shapes': [{'type': 'plane', 'restitution': 0.2, 'restitution_mix': 'minimum'}]},"   \
    "{'position': [0, 1<, 0>], 'velocity': [0, -5<, 0>], 'shapes': ["                                        \
    "{'type': 'sphere', 'radius': 0.5, 'restitution': 0.8, 'restitution_mix': 'maximum'}]}]"

static void mix_priority(void **state) {
    (void)state;
    assert_near(speed_after_bounce(BOUNCER), 4, 0.1);
    assert_near(speed_after_bounce("'mix_priority': ['minimum', 'maximum'], " BOUNCER), 1, 0.1);
    assert_near(speed_after_bounce("'mix_priority': ['maximum', 'minimum'], " BOUNCER), 4, 0.1);
    assert_near(speed_after_bounce("'mix_priority': ['minimum'], " BOUNCER), 1, 0.1);
}

static void body_motion(void **state) {
    (void)state;
    ed_scene *scene = load("'bodies': [{'position': [1000000.125, 0.1<, 3>], 'rotation': " QUARTER_TURN ","
                           "'velocity': [4, 5<, 6>], 'angular_velocity': <[0, 0, >7<]>,"
                           "'shapes': [{'type': 'sphere', 'radius': 1, 'offset': [2, 0<, 0>]}]},"
                           "{'rotation': (1.5707963)<{'axis': [0, 0, 2], 'angle': 1.5707963}>}]");
    assert_place(edn_body_get_position(BODY(scene, 0)), 1000000.125, 0.1, 3);
    assert_quarter_turn(edn_body_get_rotation(BODY(scene, 0)));
    assert_vec_near(edn_body_get_velocity(BODY(scene, 0)), xyz(4, 5, 6), 0);
    assert_spin(edn_body_get_angular_velocity(BODY(scene, 0)), 7);
    assert_quarter_turn(edn_body_get_rotation(BODY(scene, 1)));
    ed_scene_destroy(scene);
}

static void body_settings(void **state) {
    (void)state;
    ed_scene *scene = load("'bodies': [{'name': 'duck', 'tag': 'Player', 'type': 'KINEMATIC', 'drag': 0.25,"
                           "'angular_drag': 0.5, 'gravity_scale': -2, 'continuous': true, 'sleep': false,"
                           "'enabled': false}, {'type': 'static'}]");
    assert_string_equal(edn_body_get_name(BODY(scene, 0)), "duck");
    assert_string_equal(edn_body_get_tag(BODY(scene, 0)), "Player");
    assert_int_equal(edn_body_get_type(BODY(scene, 0)), ED_KINEMATIC);
    assert_near(edn_body_get_drag(BODY(scene, 0)), 0.25, 0);
    assert_near(edn_body_get_angular_drag(BODY(scene, 0)), 0.5, 0);
    assert_near(edn_body_get_gravity_scale(BODY(scene, 0)), -2, 0);
    assert_true(edn_body_is_continuous(BODY(scene, 0)));
    assert_false(edn_body_get_allow_sleep(BODY(scene, 0)));
    assert_false(edn_body_is_enabled(BODY(scene, 0)));
    assert_int_equal(edn_body_get_type(BODY(scene, 1)), ED_STATIC);
    assert_int_equal(edn_body_get_user_data(BODY(scene, 1)), 2);
    ed_scene_destroy(scene);
}

static void body_locks(void **state) {
    (void)state;
    ed_scene *scene = load("'bodies': [{'locks': ['position_x', 'rotation_z']},"
                           "{'freeze_rotation': true, 'locks': ['position_y']},"
                           "{'locks': ['position_z', 'rotation_x', 'rotation_y']},"
                           "{'locks': ['position', 'rotation']}]");
    assert_int_equal(edn_body_get_locks(BODY(scene, 0)), ED_LOCK_POSITION_X | ED_LOCK_ROTATION_Z);
    assert_int_equal(edn_body_get_locks(BODY(scene, 1)), ED_LOCK_POSITION_Y | ED_LOCK_ROTATION);
    assert_int_equal(edn_body_get_locks(BODY(scene, 2)),
                     ED_LOCK_POSITION_Z | ED_LOCK_ROTATION_X | ED_LOCK_ROTATION_Y);
    assert_int_equal(edn_body_get_locks(BODY(scene, 3)), ED_LOCK_POSITION | ED_LOCK_ROTATION);
    ed_scene_destroy(scene);
}

static void body_mass(void **state) {
    (void)state;
    ed_scene *scene = load("'bodies': [{'mass': 12, 'shapes': [{'type': 'box', 'size': [2, 1<, 1>]}]},"
                           "{'center_of_mass': [1, 2<, 3>], 'inertia': <[2, 3, >4<]>, " BALL "},"
                           "{'inertia': (4)<[4, 5, 6, 0.1, 0.2, 0.3]>}]");
    assert_near(edn_body_get_mass(BODY(scene, 0)), 12, 1e-5);
    assert_spin(inertia_apply(edn_body_get_inertia(BODY(scene, 0)), about_z(1)), 5);
    assert_vec_near(edn_body_get_center_of_mass(BODY(scene, 1)), xyz(1, 2, 3), 0);
    assert_spin(inertia_apply(edn_body_get_inertia(BODY(scene, 1)), about_z(1)), 4);

    const float parts[] = {4, 5, 6, 0.1F, 0.2F, 0.3F};
    float found[INERTIA_SIZE];
    const inertia_t inertia = edn_body_get_inertia(BODY(scene, 2));
    memcpy(found, &inertia, sizeof found);
    for (int i = 0; i < INERTIA_SIZE; ++i)
        assert_near(found[i], parts[i], 1e-4);
    ed_scene_destroy(scene);
}

static edn_joint joint_of(const ed_scene *scene, size_t index) {
    edn_joint joint = {0};
    assert_int_equal(edn_body_get_joints(BODY(scene, index), &joint, 1), 1);
    return joint;
}

static void joints_may_come_before_their_bodies(void **state) {
    (void)state;
    ed_scene *scene = load("'joints': [{'type': 'hinge', 'a': 'a', 'b': 'b', 'anchor': [1, 2<, 3>]},"
                           "{'type': 'ball', 'b': 'c', 'anchor': [0, 0<, 0>]},"
                           "{'type': 'ball', 'a': 'd', 'b': null, 'anchor': [0, 0<, 0>]}],"
                           "'bodies': [{'name': 'a'}, {'name': 'b'}, {'name': 'c'}, {'name': 'd'}]");
    const edn_world *world = edn_scene_get_world(scene);
    const edn_joint hinge = joint_of(scene, 0);
    assert_int_equal(edn_joint_get_type(world, hinge), ED_JOINT_HINGE);
    assert_int_equal(edn_joint_get_body_a(world, hinge).id, edn_scene_get_body(scene, 0).id);
    assert_int_equal(edn_joint_get_body_b(world, hinge).id, edn_scene_get_body(scene, 1).id);
    assert_place(edn_joint_get_anchor_b(world, hinge), 1, 2, 3);
    assert_int_equal(edn_joint_get_type(world, joint_of(scene, 2)), ED_JOINT_BALL);
    assert_int_equal(edn_joint_get_body_a(world, joint_of(scene, 2)).id, 0);
    assert_int_equal(edn_joint_get_body_b(world, joint_of(scene, 3)).id, 0);
    ed_scene_destroy(scene);
}

// In 3D the axis is x, which stops the spin about z that a 2D hinge allows.
static void hinge_axis(void **state) {
    (void)state;
    ed_scene *scene =
        load("'bodies': [{'name': 'a', 'angular_velocity': <[0, 0, >1<]>, 'angular_drag': 0," BALL
             "}], 'joints': [{'type': 'hinge', 'a': 'a', <'axis': [5, 0, 0], >"
             "'anchor': [0, 0<, 0>]}]");
    run_steps(scene, 1, 20);
    assert_near(angular_length(edn_body_get_angular_velocity(BODY(scene, 0))), DIM == 2, 0.01);
    ed_scene_destroy(scene);
}

static size_t contacts_after_a_step(const char *keys) {
    ed_scene *scene = load(keys);
    run_steps(scene, 1, 1);
    const size_t count = edn_body_get_contacts(BODY(scene, 0), NULL, 0);
    ed_scene_destroy(scene);
    return count;
}

#define PINNED_PAIR(more)                                                                                    \
    "'bodies': [{'name': 'a', " BALL "}, {'name': 'b', 'position': [0.8, 0<, 0>], " BALL "}],"               \
    "'joints': [{'type': 'ball', 'a': 'a', 'b': 'b', 'anchor': [0.4, 0<, 0>]" more "}]"

static void collide_connected(void **state) {
    (void)state;
    assert_int_equal(contacts_after_a_step(PINNED_PAIR("")), 0);
    assert_int_equal(contacts_after_a_step(PINNED_PAIR(", 'collide_connected': true")), 1);
}

int test_scene_keys(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_are_the_engines),
        cmocka_unit_test(world_settings),
        cmocka_unit_test(sleep_settings),
        cmocka_unit_test(mix_priority),
        cmocka_unit_test(body_motion),
        cmocka_unit_test(body_settings),
        cmocka_unit_test(body_locks),
        cmocka_unit_test(body_mass),
        cmocka_unit_test(joints_may_come_before_their_bodies),
        cmocka_unit_test(hinge_axis),
        cmocka_unit_test(collide_connected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
