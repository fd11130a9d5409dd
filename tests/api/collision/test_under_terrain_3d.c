// Bodies under a height field are pushed out on top of it.
#include "support/scenes/terrain.h"

enum { SIDE = 9 };

// Level at y = `height`, from -4 to 4 along x and z.
static edn_body add_field(edn_world *world, double height) {
    static const float heights[SIDE * SIDE];
    ed3_height_field_def def;
    ed3_height_field_def_init(&def);
    def.heights = heights;
    def.columns = def.rows = SIDE;
    return add_static_mesh(world, ed3_mesh_create_height_field(&def, NULL), place(-4, height, -4));
}

static void every_geometry_comes_out_on_top_when_the_ground_is_raised(void **state) {
    for (int type = ED_GEOMETRY_SPHERE; type <= LAST_SOLID_TYPE; ++type) {
        edn_world *world = fixture_open(state, GRAVITY);
        const edn_body ground = add_field(world, 0);
        const edn_body body =
            add_body(world, ED_DYNAMIC, sample_geometry((ed_geometry_type)type), place(0.3, 0.5, 0.2));
        step_world(world, 60);
        edn_body_teleport(world, ground, place(-4, 3, -4), rot_identity());
        for (int i = 0; i < 180; ++i) {
            step_world(world, 1);
            assert_at_most(y_of(world, body), 3.6);
        }
        assert_between(y_of(world, body), 3.2, 3.51);
    }
}

static void a_body_made_under_the_ground_comes_out_on_top(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_field(world, 0);
    const edn_body body = add_body(world, ED_DYNAMIC, cube(0.2), place(1, -2, 1));
    step_world(world, 180);
    assert_point_near(edn_body_get_position(world, body), place(1, 0.1, 1), 0.01);
}

static void a_body_in_a_cave_stays_there(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_field(world, 5);
    add_floor(world);
    add_body(world, ED_STATIC, box(6, 0.5, 6), place(0, 3, 0));
    const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(0, 0.5, 0));
    step_world(world, 120);
    assert_near(y_of(world, body), 0.5, 0.01);
}

static void a_body_that_flies_in_under_the_edge_goes_on_its_way(void **state) {
    edn_world *world = fixture_open(state, 0);
    add_field(world, 0);
    const edn_body body = add_body(world, ED_DYNAMIC, ball(0.2), place(-8, -1, 0));
    edn_body_set_velocity(world, body, xyz(8, 0, 0));
    step_world(world, 120);
    assert_point_near(edn_body_get_position(world, body), place(8, -1, 0), 0.001);
}

int test_under_terrain(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(every_geometry_comes_out_on_top_when_the_ground_is_raised),
        fixture_test(a_body_made_under_the_ground_comes_out_on_top),
        fixture_test(a_body_in_a_cave_stays_there),
        fixture_test(a_body_that_flies_in_under_the_edge_goes_on_its_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
