// Debug drawing of each geometry, as triangles and edges.
#include "support/draw_recorder.h"
#include "support/oracles/convex.h"
#include "support/scenes/meshes.h"

#define BOTH (ED_DRAW_COLLIDERS | ED_DRAW_COLLIDER_EDGES)
#define COLOR 0x12345678U

static void draw(edn_geometry geometry, pose_t pose, uint32_t switches) {
    const edn_draw_def def = recorder_begin(switches);
    assert_int_equal(edn_geometry_draw(&geometry, pose, COLOR, &def, NULL), ED_OK);
}

static pose_t at_origin(void) {
    return (pose_t){place(0, 0, 0), rot_identity()};
}

static double implicit_at(const geometry_t *convex, pose_t pose, vec_t drawn) {
    return oracle_implicit(convex, point_of(pose_unapply(pose, point_of(drawn))));
}

// In 3D, a triangle's normal leads out of the geometry. In 2D it runs anticlockwise.
static void check_facing(const geometry_t *convex, pose_t pose, const vec_t corners[3]) {
    float turn[3] = {0};
    angular_store(turn, vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0])));
    const vec_t middle = vec_scale(vec_add(vec_add(corners[0], corners[1]), corners[2]), 1.0F / 3);
    const vec_t outside = vec_add_scaled(middle, vec_normalize_or(vec_load(turn), vec_splat(0)), 0.02F);
    const double measures[] = {turn[0], implicit_at(convex, pose, outside)};
    assert_true(measures[DIM - 2] > 0);
}

// `shortfall` is the share of the volume that flat facets may cut off.
static void check_convex(edn_geometry geometry, geometry_t convex, double volume, double shortfall) {
    random_t random = {5};
    const pose_t pose = {place(1, -2, 0.5), random_rot(&random)};
    draw(geometry, pose, BOTH);
    assert_between(recorded_volume() / volume, 1 - shortfall - 1e-5, 1 + 1e-5);
    FOR_EACH_PRIMITIVE(triangle, TRIANGLES) {
        check_facing(&convex, pose, triangle->corners);
        assert_int_equal(triangle->color, COLOR);
        for (int i = 0; i < 3; ++i)
            assert_near(implicit_at(&convex, pose, triangle->corners[i]), 0, 1e-5);
    }
    assert_at_least(recorder.counts[LINES], 4);
    FOR_EACH_PRIMITIVE(line, LINES) assert_near(implicit_at(&convex, pose, line->corners[1]), 0, 1e-5);
}

static edn_geometry round_geometry(ed_geometry_type type, float radius, float height) {
    return (edn_geometry){.type = type, .radius = radius, .height = height};
}

static void round_geometries_enclose_their_volumes(void **state) {
    (void)state;
    const double ball = DIM == 3 ? PI / 6 : PI / 4;
    const double section = DIM == 3 ? PI / 4 : 1;
    check_convex(round_geometry(ED_GEOMETRY_SPHERE, 0.5F, 0), make_sphere(0.5), ball, 0.02);
    check_convex(round_geometry(ED_GEOMETRY_CAPSULE, 0.5F, 1), make_sphere(0.5), ball, 0.02);
    check_convex(round_geometry(ED_GEOMETRY_CAPSULE, 0.5F, 3), make_capsule(0.5, 1), ball + 2 * section,
                 0.02);
    for (ed_geometry_type type = ED_GEOMETRY_CYLINDER; (int)type <= LAST_BOUNDED_TYPE; ++type) {
        check_convex(round_geometry(type, 0.5F, 3), make_revolved(type, 0.5, 1.5),
                     type == ED_GEOMETRY_CONE ? section : 3 * section, 0.01);
    }
}

// The hull has the box's corners, so its faces must be merged to give the same edges.
static void a_box_and_its_hull_are_drawn_exactly(void **state) {
    (void)state;
    const vec_t half = xyz(0.5, 1, 1.5);
    vec_t corners[1 << DIM];
    box_corners(half, (transform_t){vec_splat(0), rot_identity()}, corners);
    edn_hull *hull = edn_hull_create(corners, COUNT_OF(corners), NULL, NULL);
    const edn_geometry geometries[] = {edn_geometry_box(xyz(1, 2, 3)), edn_geometry_hull(hull)};
    for (size_t i = 0; i < COUNT_OF(geometries); ++i) {
        check_convex(geometries[i], make_box(half), DIM == 3 ? 6 : 2, 0);
        assert_near(recorded_length(), DIM == 3 ? 24 : 6, 1e-4);
    }
    edn_hull_release(hull);
}

static void a_mesh_is_drawn_by_its_own_facets(void **state) {
    (void)state;
    edn_mesh *mesh = blob_mesh(8);
    const edn_mesh_info info = edn_mesh_get_info(mesh);
    draw(edn_geometry_mesh(mesh), at_origin(), BOTH);
    assert_near(recorded_volume(), info.volume, 1e-5);
    assert_int_equal(recorder.counts[LINES], info.index_count / 2);
    for (size_t i = 0; i < info.vertex_count; ++i)
        assert_non_null(find_recorded(LINES, info.vertices[i]));
    edn_mesh_release(mesh);
}

static void a_hollow_is_left_empty(void **state) {
    (void)state;
    soup_t soup = {0};
    soup_add_box(&soup, xyz(0.5, 0.25, 0), vec_splat(1));
    soup_flip(&soup, 0, soup_facet_count(&soup));
    soup_add_box(&soup, vec_splat(0), vec_splat(3));
    edn_mesh *mesh = soup_to_mesh(&soup);
    draw(edn_geometry_mesh(mesh), at_origin(), ED_DRAW_COLLIDERS);
    assert_near(recorded_volume(), DIM == 3 ? 26 : 8, 1e-4);
    edn_mesh_release(mesh);
}

static void a_plane_lies_under_the_origin_and_ends_at_the_range(void **state) {
    (void)state;
    const edn_geometry plane = edn_geometry_plane();
    edn_draw_def def = recorder_begin(BOTH);
    def.origin = place(1e6, 3, -50.3);
    def.range = 10;
    edn_geometry_draw(&plane, at_origin(), COLOR, &def, NULL);
    assert_vec_near(recorded_bounds(LINES).low, xyz(-10, -3, -10), 1e-4);
    assert_vec_near(recorded_bounds(LINES).high, xyz(10, -3, 10), 1e-4);
    // In 3D, a pyramid whose tip is the origin, and whose base faces it.
    assert_near(recorded_volume(), DIM == 3 ? -400 : 200, 1e-2);

    def = recorder_begin(BOTH);
    def.origin = place(0, 101, 0);
    edn_geometry_draw(&plane, at_origin(), COLOR, &def, NULL);
    assert_int_equal(recorder.counts[LINES] + recorder.counts[TRIANGLES], 0);
}

static void the_switches_choose_between_faces_and_edges(void **state) {
    (void)state;
    draw(edn_geometry_box(vec_splat(1)), at_origin(), ED_DRAW_COLLIDERS);
    assert_true(recorder.counts[TRIANGLES] && !recorder.counts[LINES]);
    draw(edn_geometry_box(vec_splat(1)), at_origin(), ED_DRAW_COLLIDER_EDGES);
    assert_true(!recorder.counts[TRIANGLES] && recorder.counts[LINES]);
}

static void a_bad_geometry_draws_nothing(void **state) {
    (void)state;
    const edn_draw_def def = recorder_begin(BOTH);
    const edn_geometry hull = edn_geometry_hull(NULL);
    const edn_geometry box = edn_geometry_box(vec_splat(1));
    ed_error error;
    assert_int_equal(edn_geometry_draw(&hull, at_origin(), COLOR, &def, &error), ED_ERROR_NULL);
    assert_int_equal(edn_geometry_draw(&box, at_origin(), COLOR, NULL, &error), ED_ERROR_NULL);
    assert_int_not_equal(edn_geometry_draw(&box, (pose_t){0}, COLOR, &def, &error), ED_OK);
    assert_int_equal(recorder.counts[LINES], 0);
}

int test_draw_geometry(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(round_geometries_enclose_their_volumes),
        cmocka_unit_test(a_box_and_its_hull_are_drawn_exactly),
        cmocka_unit_test(a_mesh_is_drawn_by_its_own_facets),
        cmocka_unit_test(a_hollow_is_left_empty),
        cmocka_unit_test(a_plane_lies_under_the_origin_and_ends_at_the_range),
        cmocka_unit_test(the_switches_choose_between_faces_and_edges),
        cmocka_unit_test(a_bad_geometry_draws_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
