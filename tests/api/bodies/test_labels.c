// Names, tags, user data, and the lists of what a world and a body hold.
#include "support/fixture.h"

#include <stdio.h>

static void labels_are_copied(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_empty_body(world, ED_DYNAMIC, place(0, 0, 0));
    char text[] = "eider";
    edn_body_set_name(world, body, text);
    text[0] = 'c';
    edn_body_set_tag(world, body, text);
    text[0] = 'r';
    assert_string_equal(edn_body_get_name(world, body), "eider");
    assert_string_equal(edn_body_get_tag(world, body), "cider");
    edn_body_set_name(world, body, NULL);
    assert_string_equal(edn_body_get_name(world, body), "");
}

static void a_returned_label_can_be_passed_back(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body first = add_empty_body(world, ED_DYNAMIC, place(0, 0, 0));
    edn_body_set_name(world, first, "a name that is copied while its store grows");
    for (int i = 0; i < 200; ++i) {
        edn_body_def def;
        edn_body_def_init(&def);
        def.name = def.tag = edn_body_get_name(world, first);
        const edn_body copy = edn_body_create(world, &def);
        edn_body_set_name(world, first, edn_body_get_tag(world, copy));
        assert_string_equal(edn_body_get_name(world, copy), "a name that is copied while its store grows");
    }
}

static void renaming_does_not_use_up_memory(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body kept = add_empty_body(world, ED_STATIC, place(0, 0, 0));
    const edn_body renamed = add_empty_body(world, ED_STATIC, place(0, 0, 0));
    edn_body_set_tag(world, kept, "kept");
    const uint64_t before = edn_world_get_stats(world).memory_bytes;
    for (int i = 0; i < 20000; ++i) {
        char name[32];
        snprintf(name, sizeof name, "score %d", i);
        edn_body_set_name(world, renamed, name);
    }
    assert_at_most(edn_world_get_stats(world).memory_bytes, before + 20000);
    assert_string_equal(edn_body_get_name(world, renamed), "score 19999");
    assert_string_equal(edn_body_get_tag(world, kept), "kept");
}

static void a_body_is_found_by_name_while_it_exists(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body duck = add_empty_body(world, ED_DYNAMIC, place(0, 0, 0));
    const edn_body pond = add_empty_body(world, ED_STATIC, place(0, 0, 0));
    edn_body_set_name(world, duck, "duck");
    edn_body_set_name(world, pond, "duck pond");
    edn_body_set_tag(world, pond, "water");
    assert_same(edn_world_find_body(world, "duck"), duck);
    assert_same(edn_world_find_body(world, "duck pond"), pond);
    assert_int_equal(edn_world_find_body(world, "water").id, 0);
    edn_body_destroy(world, duck);
    assert_int_equal(edn_world_find_body(world, "duck").id, 0);
}

static void user_data_is_kept_whole(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_body(world, ED_DYNAMIC, ball(1), place(0, 0, 0));
    const edn_shape shape = first_shape(world, body);
    const edn_joint joint = add_pin(world, body, (edn_body){0}, place(0, 0, 0));
    edn_body_set_user_data(world, body, UINT64_MAX - 1);
    edn_shape_set_user_data(world, shape, UINT64_MAX - 2);
    edn_joint_set_user_data(world, joint, UINT64_MAX - 3);
    assert_int_equal(edn_body_get_user_data(world, body), UINT64_MAX - 1);
    assert_int_equal(edn_shape_get_user_data(world, shape), UINT64_MAX - 2);
    assert_int_equal(edn_joint_get_user_data(world, joint), UINT64_MAX - 3);
}

static void parts_are_listed_oldest_first_up_to_the_capacity(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_empty_body(world, ED_DYNAMIC, place(0, 0, 0));
    edn_shape shapes[4];
    edn_joint joints[4];
    for (int i = 0; i < 4; ++i) {
        // The last takes the first one's slot.
        if (i == 3) edn_shape_destroy(world, shapes[0]);
        if (i == 3) edn_joint_destroy(world, joints[0]);
        shapes[i] = add_shape(world, body, ball(1), xyz(i, 0, 0));
        joints[i] = add_pin(world, body, (edn_body){0}, place(i, 0, 0));
    }
    edn_shape listed_shapes[3] = {0};
    edn_joint listed_joints[3] = {0};
    assert_int_equal(edn_body_get_shapes(world, body, listed_shapes, 2), 3);
    assert_int_equal(edn_body_get_joints(world, body, listed_joints, 2), 3);
    assert_memory_equal(listed_shapes, shapes + 1, 2 * sizeof *shapes);
    assert_memory_equal(listed_joints, joints + 1, 2 * sizeof *joints);
    assert_int_equal(listed_shapes[2].id | listed_joints[2].id, 0);
    assert_same(edn_shape_get_body(world, shapes[3]), body);
}

static void destroying_a_body_takes_its_parts(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_body(world, ED_DYNAMIC, ball(1), place(0, 0, 0));
    const edn_body other = add_body(world, ED_DYNAMIC, ball(1), place(3, 0, 0));
    const edn_shape shape = first_shape(world, body);
    const edn_joint joint = add_pin(world, body, other, place(0, 0, 0));
    assert_true(edn_body_is_valid(world, body) && edn_shape_is_valid(world, shape) &&
                edn_joint_is_valid(world, joint));
    edn_body_destroy(world, body);
    assert_false(edn_body_is_valid(world, body) || edn_shape_is_valid(world, shape) ||
                 edn_joint_is_valid(world, joint));
    assert_int_equal(edn_body_get_joints(world, other, NULL, 0), 0);
    edn_body listed[2] = {0};
    assert_int_equal(edn_world_get_bodies(world, listed, 2), 1);
    assert_same(listed[0], other);
}

static void the_stats_count_what_is_there(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    add_body(world, ED_DYNAMIC, cube(1), place(0, 0.5, 0));
    const edn_body hung = add_body(world, ED_DYNAMIC, cube(1), place(0, 9, 0));
    add_shape(world, hung, ball(1), xyz(0, 0, 0));
    add_pin(world, hung, (edn_body){0}, place(0, 10, 0));
    step_world(world, 3);
    const ed_world_stats stats = edn_world_get_stats(world);
    assert_int_equal(stats.step_count, 3);
    assert_int_equal(stats.body_count, 3);
    assert_int_equal(stats.awake_body_count, 2);
    assert_int_equal(stats.shape_count, 4);
    assert_int_equal(stats.joint_count, 1);
    assert_int_equal(stats.pair_count, 1);
    assert_int_equal(stats.contact_count, 1);
    assert_int_equal(edn_world_get_bodies(world, NULL, 0), 3);
}

int test_labels(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(labels_are_copied),
        fixture_test(a_returned_label_can_be_passed_back),
        fixture_test(renaming_does_not_use_up_memory),
        fixture_test(a_body_is_found_by_name_while_it_exists),
        fixture_test(user_data_is_kept_whole),
        fixture_test(parts_are_listed_oldest_first_up_to_the_capacity),
        fixture_test(destroying_a_body_takes_its_parts),
        fixture_test(the_stats_count_what_is_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
