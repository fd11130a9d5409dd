// Each type and key of a shape has its effect.
#include "scene_text.h"

#define SHAPES(list) "'bodies': [{'type': 'static', 'shapes': [" list "]}]"
#define CORNER(x) "{'type': 'hull', 'points': [[0, 0<, 0>], [" x ", 0<, 0>], [0, 1<, 0>]<, [0, 0, 1]>]},"

static edn_shape shape_at(const ed_scene *scene, size_t index) {
    edn_shape shapes[8];
    assert_true(index < edn_body_get_shapes(BODY(scene, 0), shapes, COUNT_OF(shapes)));
    return shapes[index];
}

#define SHAPE(scene, index) edn_scene_get_world(scene), shape_at(scene, index)

static void assert_geometry(edn_geometry geometry, ed_geometry_type type, float radius, float height) {
    assert_int_equal(geometry.type, type);
    assert_near(geometry.radius, radius, 0);
    assert_near(geometry.height, height, 0);
}

static void geometry(void **state) {
    (void)state;
    ed_scene *scene = load(SHAPES("{'type': 'Sphere', 'radius': 2}, {'type': 'circle', 'radius': 0.0001},"
                                  "{'type': 'box', 'size': [1, 2<, 3>]}, {'type': 'plane'},"
                                  "{'type': 'capsule', 'radius': 1, 'height': 5},"
                                  "<{'type': 'cylinder', 'radius': 2, 'height': 1},"
                                  "{'type': 'cone', 'radius': 3, 'height': 4}>"));
    assert_geometry(edn_shape_get_geometry(SHAPE(scene, 0)), ED_GEOMETRY_SPHERE, 2, 0);
    assert_geometry(edn_shape_get_geometry(SHAPE(scene, 1)), ED_GEOMETRY_CIRCLE, ED_MIN_SIZE, 0);
    assert_geometry(edn_shape_get_geometry(SHAPE(scene, 2)), ED_GEOMETRY_BOX, 0, 0);
    assert_vec_near(edn_shape_get_geometry(SHAPE(scene, 2)).size, xyz(1, 2, 3), 0);
    assert_geometry(edn_shape_get_geometry(SHAPE(scene, 3)), ED_GEOMETRY_PLANE, 0, 0);
    assert_geometry(edn_shape_get_geometry(SHAPE(scene, 4)), ED_GEOMETRY_CAPSULE, 1, 5);
    if (DIM == 3) {
        assert_geometry(edn_shape_get_geometry(SHAPE(scene, 5)), ED_GEOMETRY_CYLINDER, 2, 1);
        assert_geometry(edn_shape_get_geometry(SHAPE(scene, 6)), ED_GEOMETRY_CONE, 3, 4);
    }
    ed_scene_destroy(scene);
}

static void equal_points_share_a_hull(void **state) {
    (void)state;
    ed_scene *scene = load(SHAPES(CORNER("1") CORNER("2") CORNER("1.0")));
    const edn_hull *first = edn_shape_get_geometry(SHAPE(scene, 0)).hull;
    assert_int_equal(edn_hull_get_vertices(first, NULL, 0), DIM + 1);
    assert_ptr_not_equal(edn_shape_get_geometry(SHAPE(scene, 1)).hull, first);
    assert_ptr_equal(edn_shape_get_geometry(SHAPE(scene, 2)).hull, first);
    ed_scene_destroy(scene);
}

static void placement_and_density(void **state) {
    (void)state;
    ed_scene *scene = load(SHAPES(
        "{'type': 'sphere', 'radius': 1, 'offset': [1, 2<, 3>], 'density': 40, 'rotation': " QUARTER_TURN
        "}"));
    const transform_t transform = edn_shape_get_transform(SHAPE(scene, 0));
    assert_vec_near(transform.position, xyz(1, 2, 3), 0);
    assert_quarter_turn(transform.rotation);
    assert_near(edn_shape_get_density(SHAPE(scene, 0)), 40, 0);
    ed_scene_destroy(scene);
}

static void material(void **state) {
    (void)state;
    ed_scene *scene =
        load(SHAPES("{'type': 'sphere', 'radius': 1, 'friction': 0.25, 'friction_mix': "
                    "'average', 'restitution_mix': 'geometric_mean'},"
                    "{'type': 'sphere', 'radius': 1, 'static_friction': 1, 'friction': 0.5, "
                    "'restitution': 0.75, 'rolling_resistance': 0.125, 'friction_mix': 'Multiply'},"));
    const ed_material plain = edn_shape_get_material(SHAPE(scene, 0));
    assert_near(plain.dynamic_friction, 0.25, 0);
    assert_near(plain.static_friction, 0.25, 0);
    assert_int_equal(plain.friction_mix, ED_MIX_AVERAGE);
    assert_int_equal(plain.restitution_mix, ED_MIX_GEOMETRIC_MEAN);
    const ed_material sticky = edn_shape_get_material(SHAPE(scene, 1));
    assert_near(sticky.dynamic_friction, 0.5, 0);
    assert_near(sticky.static_friction, 1, 0);
    assert_near(sticky.restitution, 0.75, 0);
    assert_near(sticky.rolling_resistance, 0.125, 0);
    assert_int_equal(sticky.friction_mix, ED_MIX_MULTIPLY);
    assert_int_equal(sticky.restitution_mix, ED_MIX_UNSET);
    ed_scene_destroy(scene);
}

static void filter(void **state) {
    (void)state;
    ed_scene *scene = load(
        SHAPES("{'type': 'sphere', 'radius': 1, 'belongs_to': [1, 63], 'collides_with': [], 'group': -3},"
               "{'type': 'sphere', 'radius': 1, 'belongs_to': 'all'},"));
    const ed_filter listed = edn_shape_get_filter(SHAPE(scene, 0));
    assert_int_equal(listed.belongs_to, 0x8000000000000002U);
    assert_int_equal(listed.collides_with, 0);
    assert_int_equal(listed.group, -3);
    assert_int_equal(edn_shape_get_filter(SHAPE(scene, 1)).belongs_to, ED_ALL_LAYERS);
    ed_scene_destroy(scene);
}

static void response(void **state) {
    (void)state;
    ed_scene *scene = load(SHAPES("{'type': 'sphere', 'radius': 1, 'response': 'collide'},"
                                  "{'type': 'sphere', 'radius': 1, 'response': 'collide_with_events'},"
                                  "{'type': 'sphere', 'radius': 1, 'response': 'trigger'},"
                                  "{'type': 'sphere', 'radius': 1, 'response': 'none'},"
                                  "{'type': 'sphere', 'radius': 1, 'trigger': true},"
                                  "{'type': 'sphere', 'radius': 1, 'trigger': false},"));
    const ed_response right[] = {ED_RESPONSE_COLLIDE, ED_RESPONSE_COLLIDE_WITH_EVENTS,
                                 ED_RESPONSE_TRIGGER, ED_RESPONSE_NONE,
                                 ED_RESPONSE_TRIGGER, ED_RESPONSE_COLLIDE_WITH_EVENTS};
    for (size_t i = 0; i < COUNT_OF(right); ++i)
        assert_int_equal(edn_shape_get_response(SHAPE(scene, i)), right[i]);
    ed_scene_destroy(scene);
}

int test_scene_shapes(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(geometry),
        cmocka_unit_test(equal_points_share_a_hull),
        cmocka_unit_test(placement_and_density),
        cmocka_unit_test(material),
        cmocka_unit_test(filter),
        cmocka_unit_test(response),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
