// Regression cases, found by the API fuzzer, in which the solver could add energy.
#include "support/builders.h"

static edn_world *world;
static edn_body body;

// A box with three different moments, on a ball joint 1 m from its centre, with no gravity.
static int set_up(void **state) {
    (void)state;
    edn_world_def def = make_world_def(NULL, NULL);
    def.gravity = vec_splat(0);
    world = edn_world_create(&def, NULL);
    body =
        add_body_with(world, make_body_def(ED_DYNAMIC, place(0, 0, 0)), edn_geometry_box(xyz(1, 0.5, 0.7)));
    const edn_joint_def joint = make_joint_def(ED_JOINT_BALL, body, (edn_body){0}, place(0.6, 0.64, 0.48));
    edn_joint_create(world, &joint);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    edn_world_destroy(world);
    return 0;
}

static float energy_per_kilogram(void) {
    const angular_t spin = edn_body_get_angular_velocity(world, body);
    const inertia_t inertia =
        inertia_rotate(edn_body_get_rotation(world, body), edn_body_get_inertia(world, body));
    const float turning = angular_dot(spin, inertia_apply(inertia, spin)) / edn_body_get_mass(world, body);
    return (vec_length_sq(edn_body_get_velocity(world, body)) + turning) / 2;
}

static void assert_energy_stays_below(float limit) {
    for (int i = 0; i < 240; ++i) {
        assert_int_equal(edn_world_step(world, STEP), ED_OK);
        assert_at_most(energy_per_kilogram(), limit);
    }
}

static void a_fast_spin_on_a_joint_gains_no_energy(void **state) {
    (void)state;
    edn_body_set_angular_velocity(world, body, about_z(50));
    assert_energy_stays_below(energy_per_kilogram());
}

static void a_stretched_joint_closes_without_flinging_its_body(void **state) {
    (void)state;
    const float speed = 10;
    edn_body_teleport(world, body, place(3, -1.5, 0), rot_identity());
    assert_energy_stays_below(speed * speed / 2);
    edn_joint joint;
    edn_body_get_joints(world, body, &joint, 1);
    const vec_t gap = point_sub(edn_joint_get_anchor_a(world, joint), edn_joint_get_anchor_b(world, joint));
    assert_at_most(vec_length(gap), 0.01);
}

int test_stability(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_fast_spin_on_a_joint_gains_no_energy, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_stretched_joint_closes_without_flinging_its_body, set_up,
                                        tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
