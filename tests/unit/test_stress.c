// The stress that a step measures in a body: the force that passes through it, over its mass.
#include "support/builders.h"
#include "world/world.h"

static edn_body add_block(edn_world *world, double y, double mass) {
    const edn_body block = add_body(world, ED_DYNAMIC, box(1, 0.4, 1), place(0, y, 0));
    edn_body_set_mass(world, block, (float)mass);
    edn_body_set_allow_sleep(world, block, false);
    return block;
}

// A load of 20 kg lies on a block of 1 kg, and a slack rope may make them one tree. Returns the greatest
// stress at rest, which is the block's.
static double stress_under_load(bool is_one_tree) {
    edn_world *world = edn_world_create(NULL, NULL);
    edn_world_set_gravity(world, xyz(0, -10, 0));
    add_body(world, ED_STATIC, box(10, 1, 10), place(0, -0.5, 0));
    const edn_body block = add_block(world, 0.2, 1);
    const edn_body load = add_block(world, 0.6, 20);
    if (is_one_tree) {
        edn_joint_def def = make_joint_def(ED_JOINT_DISTANCE, block, load, place(0, 0.2, 0));
        def.anchor_b = place(0, 0.6, 0);
        def.collide_connected = true;
        edn_joint_set_limit(world, edn_joint_create(world, &def), ED_AXIS_DISTANCE,
                            (ed_joint_limit){.max = 5});
    }
    for (int step = 0; step < 240; ++step)
        edn_world_step(world, STEP);
    double most = 0;
    for (uint32_t i = 0; i < world->scratch.awake_bodies.count; ++i)
        most = fmax(most, world->scratch.deltas.data[world->scratch.awake_bodies.data[i]].stress);
    edn_world_destroy(world);
    return most;
}

// The stress is half of the two contacts' forces, 210 N and 200 N, less the block's own weight.
static void a_load_of_its_own_free_tree_counts_for_a_sixteenth(void **state) {
    (void)state;
    assert_close(stress_under_load(false), (210 + 200 - 10) / 2.0, 0.02);
    assert_close(stress_under_load(true), (210 + 200 / 16.0 - 10) / 2, 0.02);
}

int test_stress(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_load_of_its_own_free_tree_counts_for_a_sixteenth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
