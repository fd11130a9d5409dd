// Meshes as shapes: their mass, how they collide, what is refused, and how long they last.
#include "support/digest.h"
#include "support/errors.h"
#include "support/fixture.h"
#include "support/scenes/meshes.h"

// It frees the soup, and leaves the body with the only reference to the mesh.
static edn_body add_soup(edn_world *world, soup_t *soup) {
    edn_mesh *mesh = soup_to_mesh(soup);
    const edn_body body = add_body(world, ED_DYNAMIC, edn_geometry_mesh(mesh), place(0, 0, 0));
    edn_mesh_release(mesh);
    return body;
}

// ---- Mass

// The body has the default density; `gyration` is its moment about z for a mass of 1.
static void check_mass(const edn_world *world, edn_body body, double volume, double gyration, double share) {
    assert_close(edn_body_get_mass(world, body), 1000 * volume, share);
    assert_close(moment_of(world, body, about_z(1)), 1000 * volume * gyration, share);
}

static void a_box_far_from_its_origin_matches_the_tables(void **state) {
    edn_world *world = fixture_open(state, 0);
    soup_t soup = {0};
    soup_add_box(&soup, xyz(3000, -2000, 1000), xyz(1, 2, 3));
    const edn_body body = add_soup(world, &soup);
    check_mass(world, body, DIM == 3 ? 6 : 2, 5.0 / 12, 1e-6);
    assert_vec_near(edn_body_get_center_of_mass(world, body), xyz(3000, -2000, 1000), 0);
}

static const double ell_cells[3][2] = {{0.5, 0.5}, {1.5, 0.5}, {0.5, 1.5}};

// The surface of three unit cubes. Face 2 a + 1 of a cube is at the high end of axis a.
static soup_t ell_soup(void) {
    const unsigned hidden_faces[3] = {1U << 1U | 1U << 3U, 1U << 0U, 1U << 2U};
    soup_t soup = {0};
    for (int cell = 0; cell < 3; ++cell) {
        for (int face = 0; face < 2 * DIM; ++face) {
            if (hidden_faces[cell] >> face & 1U) continue;
            soup_add_box_face(&soup, xyz(ell_cells[cell][0], ell_cells[cell][1], 0), vec_splat(1), face / 2,
                              face % 2);
        }
    }
    return soup;
}

// Each cube has 1/6 about its own centre, and those are 2/9, 5/9 and 5/9 from the centroid, squared.
static void an_ell_matches_the_sum_of_its_cubes(void **state) {
    edn_world *world = fixture_open(state, 0);
    soup_t soup = ell_soup();
    const edn_body body = add_soup(world, &soup);
    check_mass(world, body, 3, 1.0 / 6 + 4.0 / 9, 1e-6);
    assert_vec_near(edn_body_get_center_of_mass(world, body), xyz(5.0 / 6, 5.0 / 6, 0), 1e-6);
}

static void a_turned_ell_has_the_whole_inertia_of_a_compound(void **state) {
    edn_world *world = fixture_open(state, 0);
    random_t random = {1};
    const transform_t transform = {xyz(1, 2, 3), random_rot(&random)};
    const rot_t baked = random_rot(&random);
    soup_t soup = ell_soup();
    for (uint32_t i = 0; i < soup.count; ++i)
        soup.corners[i] = rot_apply(baked, soup.corners[i]);
    const edn_body body = add_soup(world, &soup);
    edn_shape_set_transform(world, first_shape(world, body), transform);
    const edn_body compound = add_empty_body(world, ED_DYNAMIC, place(0, 0, 0));
    for (int cell = 0; cell < 3; ++cell) {
        const transform_t own = {rot_apply(baked, xyz(ell_cells[cell][0], ell_cells[cell][1], 0)), baked};
        edn_shape_set_transform(world, add_shape(world, compound, cube(1), vec_splat(0)),
                                transform_mul(transform, own));
    }
    assert_vec_near(edn_body_get_center_of_mass(world, body), edn_body_get_center_of_mass(world, compound),
                    1e-5);
    for (int i = 0; i < 12; ++i) {
        const angular_t axis = random_angular(&random, 1);
        assert_close(moment_of(world, body, axis), moment_of(world, compound, axis), 1e-5);
    }
}

// In 2D it is a ring.
static void a_hollow_ball_matches_the_tables(void **state) {
    edn_world *world = fixture_open(state, 0);
    soup_t soup = {0};
    soup_add_ball(&soup, vec_splat(0), 1, 96);
    soup_flip(&soup, 0, soup_facet_count(&soup));
    soup_add_ball(&soup, vec_splat(0), 2, 96);
    const edn_body body = add_soup(world, &soup);
    check_mass(world, body, DIM == 3 ? 28 * PI / 3 : 3 * PI, DIM == 3 ? 0.4 * 31 / 7 : 2.5, 1e-3);
}

// A tube of radius r = 0.5 round a circle of radius R = 2 has the volume 2 pi^2 R r^2, and the gyration
// R^2 + 3 r^2 / 4 about its axis and R^2 / 2 + 5 r^2 / 8 across it.
static void a_torus_matches_the_tables(void **state) {
    if (DIM == 2) return; // the hollow ball is its counterpart
    enum { STEPS = 128 };
    edn_world *world = fixture_open(state, 0);
    soup_t soup = {0};
    for (int i = 0; i < STEPS * STEPS; ++i) {
        vec_t quad[4];
        for (int k = 0; k < 4; ++k) {
            const double along = (i / STEPS + (k == 1 || k == 2)) % STEPS * 2.0 * PI / STEPS;
            const double around = (i + k / 2) % STEPS * 2.0 * PI / STEPS;
            const double reach = 2 + 0.5 * cos(around);
            quad[k] = xyz(reach * cos(along), reach * sin(along), 0.5 * sin(around));
        }
        soup_add_facet(&soup, quad);
        soup_add_facet(&soup, (vec_t[]){quad[0], quad[2], quad[3]});
    }
    const edn_body body = add_soup(world, &soup);
    check_mass(world, body, PI * PI, 4 + 0.75 / 4, 2e-3);
    assert_close(moment_of(world, body, about(1, 0, 0)), 1000 * PI * PI * (2 + 0.625 / 4), 2e-3);
}

// ---- Collision

// The corner of the ell's notch is at (1, 1).
static void queries_and_tests_see_the_notch(void **state) {
    edn_world *world = fixture_open(state, 0);
    soup_t soup = ell_soup();
    const edn_geometry ell = edn_shape_get_geometry(world, first_shape(world, add_soup(world, &soup)));
    edn_hit hit;
    assert_true(edn_world_raycast(world, place(3, 3.2, 0), xyz(-3, -3, 0), NULL, &hit));
    assert_point_near(hit.point, place(1, 1.2, 0), 1e-5);

    const edn_geometry marble = ball(0.1);
    assert_false(edn_geometry_overlap(&ell, pose_at(0, 0, 0), &marble, pose_at(1.3, 1.3, 0), NULL));
    assert_near(edn_geometry_distance(&marble, pose_at(2, 2, 0), &ell, pose_at(0, 0, 0), NULL), 1 - 0.1,
                1e-5);
    assert_true(edn_world_shape_cast(world, &ell, pose_at(4, 4, 0), xyz(-4, -4, 0), NULL, &hit));
    assert_near(hit.fraction, 3.0 / 4, 1e-3);
}

static void a_concave_mesh_comes_to_rest_on_the_floor(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    edn_mesh *mesh = blob_mesh(32);
    const edn_mesh_info info = edn_mesh_get_info(mesh);
    const edn_body body = add_body(world, ED_DYNAMIC, edn_geometry_mesh(mesh), place(0, 1, 0));
    step_world(world, 600);
    const pose_t pose = edn_shape_get_pose(world, first_shape(world, body));
    double lowest = INFINITY;
    for (size_t i = 0; i < info.vertex_count; ++i)
        lowest = fmin(lowest, pose_apply(pose, info.vertices[i]).y);
    assert_near(lowest, 0, 0.005);
    assert_true(edn_body_is_asleep(world, body));
    edn_mesh_release(mesh);
}

// ---- Changes

static void a_shape_tells_only_of_the_asset_of_its_type(void **state) {
    edn_world *world = fixture_open(state, 0);
    edn_mesh *mesh = box_mesh(vec_splat(2));
    edn_geometry geometry = sample_geometry(ED_GEOMETRY_HULL);
    geometry.mesh = mesh;
    const edn_body body = add_body(world, ED_DYNAMIC, geometry, place(0, 0, 0));
    const edn_shape shape = first_shape(world, body);
    assert_null(edn_shape_get_geometry(world, shape).mesh);
    assert_close(edn_body_get_mass(world, body), 1000, 1e-6);

    geometry.type = ED_GEOMETRY_MESH;
    edn_shape_set_geometry(world, shape, &geometry);
    geometry = edn_shape_get_geometry(world, shape);
    assert_true(geometry.type == ED_GEOMETRY_MESH && geometry.mesh == mesh && !geometry.hull);
    assert_close(edn_body_get_mass(world, body), 1000 << DIM, 1e-6);
    edn_mesh_release(mesh);
}

static void a_body_with_a_mesh_may_change_type(void **state) {
    edn_world *world = fixture_open(state, 0);
    soup_t soup = ell_soup();
    const edn_body body = add_soup(world, &soup);
    const ed_body_type types[] = {ED_STATIC, ED_KINEMATIC, ED_DYNAMIC};
    for (int i = 0; i < 3; ++i) {
        assert_int_equal(edn_body_set_type(world, body, types[i]), ED_OK);
        step_world(world, 1);
        assert_true(edn_world_raycast(world, place(3, 3, 0), xyz(-3, -3, 0), NULL, NULL));
    }
    assert_close(edn_body_get_mass(world, body), 3000, 1e-6);
}

// ---- Lifetime

static edn_body add_counted_ell(edn_world *world, test_heap_t *heap) {
    const ed_allocator allocator = heap_allocator(heap);
    soup_t soup = ell_soup();
    edn_mesh *mesh = soup_try_mesh(&soup, &allocator, NULL);
    const edn_body body = add_body(world, ED_DYNAMIC, edn_geometry_mesh(mesh), place(0, 0, 0));
    edn_mesh_release(mesh);
    soup_free(&soup);
    return body;
}

static void a_mesh_lasts_until_its_last_shape_lets_go(void **state) {
    edn_world *world = fixture_open(state, 0);
    test_heap_t heap = {0};
    const edn_shape shape = first_shape(world, add_counted_ell(world, &heap));
    const size_t held = heap.bytes_held;
    const edn_geometry ell = edn_shape_get_geometry(world, shape);
    const edn_geometry plain = cube(1);
    assert_true(held > 0);
    edn_shape_set_geometry(world, shape, &ell);
    const edn_body other = add_body(world, ED_DYNAMIC, ell, place(5, 0, 0));
    edn_shape_set_geometry(world, shape, &plain);
    assert_int_equal(heap.bytes_held, held);
    edn_body_destroy(world, other);
    assert_int_equal(heap.bytes_held, 0);
}

static void a_snapshot_keeps_a_mesh_alive(void **state) {
    edn_world *world = fixture_open(state, 0);
    test_heap_t heap = {0};
    const edn_body body = add_counted_ell(world, &heap);
    const size_t held = heap.bytes_held;
    edn_snapshot *snapshot = edn_snapshot_create(world);
    world = fixture_open(state, 0);
    assert_int_equal(heap.bytes_held, held);
    assert_int_equal(edn_world_restore(world, snapshot), ED_OK);
    edn_snapshot_destroy(snapshot);
    assert_int_equal(heap.bytes_held, held);
    edn_shape_set_density(world, first_shape(world, body), 10);
    assert_close(edn_body_get_mass(world, body), 30, 1e-6);
    assert_true(edn_world_raycast(world, place(3, 3, 0), xyz(-3, -3, 0), NULL, NULL));
    fixture_open(state, 0);
    assert_int_equal(heap.bytes_held, 0);
}

// ---- Refusals

// Every call that takes a geometry refuses it. It releases the mesh.
static void refuse_mesh(edn_mesh *mesh, ed_status status, const char *words) {
    const edn_shape_def def = make_shape_def(edn_geometry_mesh(mesh));
    const edn_geometry marble = ball(1);
    const pose_t pose = pose_at(0, 0, 0);
    assert_near(edn_mesh_get_info(mesh).volume, 0, 0);
    assert_zero_result(edn_shape_create(error_fixture.world, error_fixture.body, &def).id, status, words);
    assert_refused(edn_shape_set_geometry(error_fixture.world, error_fixture.shape, &def.geometry), status,
                   words);
    assert_zero_result(
        edn_world_shape_cast(error_fixture.world, &def.geometry, pose, vec_axis(0), NULL, NULL), status,
        "geometry.mesh");
    ed_error error;
    assert_false(edn_geometry_overlap(&marble, pose, &def.geometry, pose, &error));
    assert_error(error, status, "b.mesh");
    edn_mesh_release(mesh);
}

static void a_null_or_open_mesh_is_refused(void **state) {
    (void)state;
    refuse_mesh(NULL, ED_ERROR_NULL, "geometry.mesh is null");
    soup_t soup = ell_soup();
    soup.count -= DIM;
    refuse_mesh(soup_to_mesh(&soup), ED_ERROR_OPEN_MESH,
                DIM == 3 ? "it has 3 open edges; close it, or use a hull of its vertices, or float points"
                         : "it has 2 loose ends; close it, or use a hull of its vertices, or float points");
}

// The sheet is bent, so its hull has a volume. In 2D its back only repeats its front, and is dropped.
static void a_mesh_that_encloses_nothing_is_refused(void **state) {
    (void)state;
    random_t random = {2};
    const rot_t rotation = random_rot(&random);
    soup_t soup = {0};
    for (int i = 0; i < 4; ++i)
        soup_add_box_face(&soup, vec_splat(0), xyz(1, 1, i < 2 ? 1 : -1), i % 2, true);
    if (DIM == 2) soup_flip(&soup, 2, 4);
    for (uint32_t i = 0; i < soup.count; ++i)
        soup.corners[i] = rot_apply(rotation, soup.corners[i]);
    refuse_mesh(soup_to_mesh(&soup), ED_ERROR_OPEN_MESH,
                DIM == 3 ? "is closed, but encloses nothing" : "loose ends");
    refuse_mesh(box_mesh(xyz(1, 5e-6, 1)), ED_ERROR_OPEN_MESH, "is closed, but encloses nothing");
    refuse_mesh(box_mesh(vec_splat(ED_MIN_SIZE / 10)), ED_ERROR_OPEN_MESH, "is closed, but encloses nothing");
}

// In 3D it is the projective plane on six vertices, which has one side. In 2D it is a figure of eight with
// unequal lobes, whose inertia would be negative.
static void a_mesh_with_no_inside_is_refused(void **state) {
    (void)state;
    const vec_t vertices[] = {xyz(0, 0, 0), xyz(4, 2.2, 0), xyz(4, 0, 1),
                              xyz(0, 2, 3), xyz(1, 1, -2),  xyz(2, -3, 1)};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 1,
                                1, 2, 4, 2, 3, 5, 3, 4, 1, 4, 5, 2, 5, 1, 3};
    edn_mesh_def def;
    edn_mesh_def_init(&def);
    def.vertices = vertices;
    def.vertex_count = DIM == 3 ? 6 : 4;
    def.indices = DIM == 3 ? indices : NULL;
    def.index_count = DIM == 3 ? COUNT_OF(indices) : 0;
    refuse_mesh(edn_mesh_create(&def, NULL), ED_ERROR_OPEN_MESH, "is closed, but passes through itself");
}

static void a_level_only_mesh_cannot_be_on_a_dynamic_body(void **state) {
    (void)state;
    soup_t soup = ell_soup();
    edn_mesh *whole = soup_to_mesh(&soup);
    const edn_mesh_info given = edn_mesh_get_info(whole);
    edn_mesh_def def;
    edn_mesh_def_init(&def);
    def.vertices = given.vertices;
    def.vertex_count = given.vertex_count;
    def.indices = given.indices;
    def.index_count = given.index_count;
    def.level_only = true;
    edn_mesh *mesh = edn_mesh_create(&def, NULL);
    assert_true(edn_mesh_get_info(mesh).is_solid);
    assert_close(edn_mesh_get_info(mesh).volume, 3, 1e-6);
    const edn_shape_def shape = make_shape_def(edn_geometry_mesh(mesh));
    const char *words = "is level geometry only";
    assert_zero_result(edn_shape_create(error_fixture.world, error_fixture.body, &shape).id,
                       ED_ERROR_UNSUPPORTED, words);

    edn_body_set_type(error_fixture.world, error_fixture.body, ED_KINEMATIC);
    assert_true(edn_shape_create(error_fixture.world, error_fixture.body, &shape).id);
    error_fixture.fingerprint = world_fingerprint(error_fixture.world);
    assert_refused(edn_body_set_type(error_fixture.world, error_fixture.body, ED_DYNAMIC),
                   ED_ERROR_UNSUPPORTED, words);
    edn_world_restore(error_fixture.world, error_fixture.start);
    edn_mesh_release(mesh);
    edn_mesh_release(whole);
}

int test_meshes_shapes(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_box_far_from_its_origin_matches_the_tables),
        fixture_test(an_ell_matches_the_sum_of_its_cubes),
        fixture_test(a_turned_ell_has_the_whole_inertia_of_a_compound),
        fixture_test(a_hollow_ball_matches_the_tables),
        fixture_test(a_torus_matches_the_tables),
        fixture_test(queries_and_tests_see_the_notch),
        fixture_test(a_concave_mesh_comes_to_rest_on_the_floor),
        fixture_test(a_shape_tells_only_of_the_asset_of_its_type),
        fixture_test(a_body_with_a_mesh_may_change_type),
        fixture_test(a_mesh_lasts_until_its_last_shape_lets_go),
        fixture_test(a_snapshot_keeps_a_mesh_alive),
        ERROR_TEST(a_null_or_open_mesh_is_refused),
        ERROR_TEST(a_mesh_that_encloses_nothing_is_refused),
        ERROR_TEST(a_mesh_with_no_inside_is_refused),
        ERROR_TEST(a_level_only_mesh_cannot_be_on_a_dynamic_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
