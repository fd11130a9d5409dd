// The definitions that a body and a shape give back.
#include "support/fixture.h"

static edn_body add_odd_body(edn_world *world) {
    edn_body_def def;
    edn_body_def_init(&def);
    def.position = place(1, 2, 3);
    def.velocity = xyz(3, 2, 1);
    def.angular_velocity = angular_splat(2);
    def.gravity_scale = 0.5F;
    def.allow_sleep = false;
    def.name = "crate";
    def.user_data = 7;
    const edn_body body = edn_body_create(world, &def);
    edn_shape_def shape;
    edn_shape_def_init(&shape);
    shape.geometry = sample_geometry(ED_GEOMETRY_HULL);
    shape.density = 20;
    shape.filter.group = -1;
    edn_shape_create(world, body, &shape);
    return body;
}

static void a_copy_has_the_changed_settings_and_moves_alike(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body body = add_odd_body(world);
    edn_body_set_drag(world, body, 0.25F);
    edn_body_set_tag(world, body, "loot");
    edn_shape_set_material(world, first_shape(world, body), ed_material_make(0.125F, 0.5F));
    step_world(world, 10);

    edn_body_def def;
    edn_body_def_init(&def);
    edn_body_get_def(world, body, &def);
    const edn_body copy = edn_body_create(world, &def);
    edn_shape_def shape;
    edn_shape_def_init(&shape);
    edn_shape_get_def(world, first_shape(world, body), &shape);
    edn_shape_create(world, copy, &shape);

    assert_string_equal(edn_body_get_name(world, copy), "crate");
    assert_string_equal(edn_body_get_tag(world, copy), "loot");
    assert_int_equal(edn_body_get_user_data(world, copy), 7);
    assert_false(edn_body_get_allow_sleep(world, copy));
    assert_near(edn_body_get_mass(world, copy), 20, 1e-4);
    assert_near(edn_shape_get_material(world, first_shape(world, copy)).restitution, 0.5, 0);
    step_world(world, 30);
    assert_point_near(edn_body_get_position(world, copy), edn_body_get_position(world, body), 1e-5);
    assert_rot_near(edn_body_get_rotation(world, copy), edn_body_get_rotation(world, body), 1e-5);
}

static void an_older_programs_shorter_definition_is_not_overrun(void **state) {
    edn_world *world = fixture_open(state, 0);
    edn_body_def def = {.user_data = 99};
    edn_body_def_init_sized(&def, offsetof(edn_body_def, user_data));
    edn_body_get_def(world, add_odd_body(world), &def);
    assert_near(def.gravity_scale, 0.5, 0);
    assert_int_equal(def.user_data, 99);
}

int test_definitions(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_copy_has_the_changed_settings_and_moves_alike),
        fixture_test(an_older_programs_shorter_definition_is_not_overrun),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
