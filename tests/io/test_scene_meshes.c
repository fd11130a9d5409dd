// Meshes, wherever a scene can have them.
#include "scene_text.h"

#define SHAPE_OF(keys) "{'shapes': [{'type': 'mesh', " keys "}]},"

// Of a WEDGE.
#define VOLUME(length) ((length) / (DIM == 3 ? 6.0 : 2.0))

static edn_geometry geometry_of(const ed_scene *scene, size_t body) {
    edn_shape shape;
    assert_int_equal(edn_body_get_shapes(BODY(scene, body), &shape, 1), 1);
    return edn_shape_get_geometry(edn_scene_get_world(scene), shape);
}

static const edn_mesh *float_mesh_of(const ed_scene *scene, size_t body) {
    edn_floats_def def;
    edn_floats_def_init(&def);
    assert_true(edn_body_get_floats(BODY(scene, body), &def));
    return def.mesh;
}

static void a_mesh_shape_has_the_mass_of_what_it_encloses(void **state) {
    (void)state;
    ed_scene *scene = load("'bodies': [" SHAPE_OF(WEDGE("3") ", 'density': 40") "]");
    assert_int_equal(geometry_of(scene, 0).type, ED_GEOMETRY_MESH);
    assert_near(edn_body_get_mass(BODY(scene, 0)), 40 * VOLUME(3), 1e-4);
    ed_scene_destroy(scene);
}

static void vertices_alone_are_a_loop_or_loose_triangles(void **state) {
    (void)state;
    ed_scene *scene = load(
        "'bodies': [" SHAPE_OF("'vertices': [([0, 0], [3, 0], [0, 1])<[0, 0, 0], [0, 1, 0], [3, 0, 0], [0, "
                               "0, 0], [3, 0, 0], [0, 0, 1],"
                               " [0, 0, 0], [0, 0, 1], [0, 1, 0], [3, 0, 0], [0, 1, 0], [0, 0, 1]>]") "]");
    assert_near(edn_mesh_get_info(geometry_of(scene, 0).mesh).volume, VOLUME(3), 1e-6);
    ed_scene_destroy(scene);
}

static void equal_meshes_are_one_however_they_are_given(void **state) {
    (void)state;
    // clang-format off
    ed_scene *scene = load("'bodies': ["
                           SHAPE_OF("'mesh': 'short'")
                           SHAPE_OF("'mesh': 'long'")
                           SHAPE_OF(WEDGE("1.0"))
                           SHAPE_OF("'mesh': {" WEDGE("2") "}")
                           "{'floats': {'mesh': 'long'}}, {'floats': {'mesh': {" WEDGE("1") "}}}],"
                           "'meshes': {'short': {" WEDGE("1") "}, 'long': {" WEDGE("2") "}}");
    // clang-format on
    const edn_mesh *shorter = geometry_of(scene, 0).mesh;
    const edn_mesh *longer = geometry_of(scene, 1).mesh;
    assert_near(edn_mesh_get_info(shorter).volume, VOLUME(1), 1e-6);
    assert_near(edn_mesh_get_info(longer).volume, VOLUME(2), 1e-6);
    assert_ptr_equal(geometry_of(scene, 2).mesh, shorter);
    assert_ptr_equal(geometry_of(scene, 3).mesh, longer);
    assert_ptr_equal(float_mesh_of(scene, 4), longer);
    assert_ptr_equal(float_mesh_of(scene, 5), shorter);
    ed_scene_destroy(scene);
}

// The second mesh leaves out the last vertex, which makes it half as long.
static void the_same_vertices_with_other_facets_are_another_mesh(void **state) {
    (void)state;
#define VERTICES "'vertices': [[0, 0<, 0>], [0, 1<, 0>], <[0, 0, 1], >[1, 0<, 0>], [2, 0<, 0>]], "
    // clang-format off
    ed_scene *scene = load("'bodies': ["
        SHAPE_OF(VERTICES "('segments': [[0, 3], [3, 1], [1, 0]])"
                          "<'triangles': [[0, 1, 4], [0, 4, 2], [0, 2, 1], [4, 1, 2]]>")
        SHAPE_OF(VERTICES "('segments': [[0, 2], [2, 1], [1, 0]])"
                          "<'triangles': [[0, 1, 3], [0, 3, 2], [0, 2, 1], [3, 1, 2]]>") "]");
    // clang-format on
    assert_near(edn_mesh_get_info(geometry_of(scene, 0).mesh).volume, VOLUME(2), 1e-6);
    assert_near(edn_mesh_get_info(geometry_of(scene, 1).mesh).volume, VOLUME(1), 1e-6);
    ed_scene_destroy(scene);
}

int test_scene_meshes(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_shape_has_the_mass_of_what_it_encloses),
        cmocka_unit_test(vertices_alone_are_a_loop_or_loose_triangles),
        cmocka_unit_test(equal_meshes_are_one_however_they_are_given),
        cmocka_unit_test(the_same_vertices_with_other_facets_are_another_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
