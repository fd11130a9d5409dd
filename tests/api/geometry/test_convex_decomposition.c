// Convex decomposition of meshes. The pieces are measured against the same solids as static shapes.
#include "support/errors.h"
#include "support/fixture.h"
#include "support/scenes/concave_meshes.h"

#include <stdlib.h>
#include <string.h>

enum { SAMPLES = 150, MOST_CORNERS = 4096, DEFAULT_PIECES = DIM == 3 ? 32 : 128 };

#define DEFAULT_SHARE (DIM == 3 ? 1e-2 : 1e-4)

static double size_of(const edn_mesh *mesh) {
    const edn_mesh_info info = edn_mesh_get_info(mesh);
    aabb_t box = aabb_empty();
    for (size_t i = 0; i < info.vertex_count; ++i)
        box = aabb_union(box, (aabb_t){info.vertices[i], info.vertices[i]});
    return vec_length(vec_sub(box.high, box.low));
}

static double distance_to_solid(const edn_world *world, vec_t point) {
    const edn_probe probe = edn_probe_closest_point(point_add(place(0, 0, 0), point), 1000);
    edn_hit hit;
    assert_true(edn_world_query_closest(world, &probe, NULL, &hit));
    return hit.distance;
}

static double distance_to_pieces(const edn_mesh_pieces *pieces, vec_t point) {
    const edn_geometry speck = ball(ED_MIN_SIZE);
    const pose_t at = {point_add(place(0, 0, 0), point), rot_identity()};
    double least = INFINITY;
    for (size_t i = 0; i < pieces->count && least > 0; ++i) {
        const edn_geometry piece = edn_geometry_hull(pieces->hulls[i]);
        least = fmin(least, edn_geometry_distance(&piece, pose_at(0, 0, 0), &speck, at, NULL) + ED_MIN_SIZE);
    }
    return least;
}

static vec_t random_mix(random_t *random, vec_t a, vec_t b, vec_t c) {
    return vec_lerp(vec_lerp(a, b, random_between(random, 0, 1)), c, random_between(random, 0, 0.7));
}

// Points of the surface, and points between its vertices that are inside.
static void check_cover(const edn_world *world, const edn_mesh *mesh, const edn_mesh_pieces *pieces) {
    const edn_mesh_info info = edn_mesh_get_info(mesh);
    const double slack = 2e-4 * size_of(mesh);
    random_t random = {7};
    for (int i = 0; i < SAMPLES; ++i) {
        const uint32_t *facet = &info.indices[(size_t)DIM * random_below(&random, info.index_count / DIM)];
        const vec_t on = random_mix(&random, info.vertices[facet[0]], info.vertices[facet[1]],
                                    info.vertices[facet[DIM - 1]]);
        assert_at_most(distance_to_pieces(pieces, on), slack);
        const vec_t other = info.vertices[random_below(&random, info.vertex_count)];
        const vec_t within = vec_lerp(on, other, random_between(&random, 0, i % 2 ? 0.1 : 1));
        if (distance_to_solid(world, within) < 0) assert_at_most(distance_to_pieces(pieces, within), slack);
    }
}

static void check_fit(const edn_world *world, const edn_mesh_pieces *pieces) {
    static vec_t corners[MOST_CORNERS];
    random_t random = {8};
    for (size_t i = 0; i < (size_t)2 * SAMPLES; ++i) {
        const uint32_t count = edn_hull_get_vertices(pieces->hulls[i % pieces->count], corners, MOST_CORNERS);
        vec_t three[3];
        for (int k = 0; k < 3; ++k)
            three[k] = corners[random_below(&random, count)];
        assert_at_most(distance_to_solid(world, random_mix(&random, three[0], three[1], three[2])),
                       pieces->tolerance);
    }
}

// Against what the world holds. It releases the mesh, and the result has no hulls.
static edn_mesh_pieces check_against(const edn_world *world, edn_mesh *mesh) {
    edn_mesh_pieces pieces = edn_mesh_get_pieces(mesh, NULL);
    assert_at_least(pieces.count, 1);
    check_cover(world, mesh, &pieces);
    check_fit(world, &pieces);
    edn_mesh_release(mesh);
    pieces.hulls = NULL;
    return pieces;
}

static edn_mesh_pieces check_soup(void **state, soup_t soup, uint32_t max_pieces, double tolerance) {
    edn_world *world = fixture_open(state, 0);
    edn_mesh *mesh = soup_to_pieces(&soup, max_pieces, tolerance);
    add_body(world, ED_STATIC, edn_geometry_mesh(mesh), place(0, 0, 0));
    return check_against(world, mesh);
}

static void a_convex_mesh_is_one_piece(void **state) {
    soup_t soup = {0};
    soup_add_ball(&soup, xyz(1, 2, 3), 0.5, 8);
    assert_int_equal(check_soup(state, soup, 0, 0).count, 1);
}

// A floor and its walls, however it is turned.
static void a_tray_is_cut_along_its_faces(void **state) {
    random_t random = {1};
    for (int i = 0; i < 4; ++i) {
        soup_t soup = soup_tray(1, 0.4, i % 2 ? 0.1 : 0.002);
        const rot_t rotation = i < 2 ? rot_identity() : random_rot(&random);
        for (uint32_t k = 0; k < soup.count; ++k)
            soup.corners[k] = rot_apply(rotation, soup.corners[k]);
        const edn_mesh_pieces pieces = check_soup(state, soup, 0, 0.005);
        assert_between(pieces.count, 2 * DIM - 1, 2 * DIM + 2);
        assert_near(pieces.tolerance, 0.005, 1e-9);
    }
}

// A piece that spans an angle a of the hole stands out by 0.9 (1 - cos(a / 2)), so 0.03 needs 13.
static void a_ring_takes_at_most_twice_the_fewest_pieces(void **state) {
    const edn_mesh_pieces pieces = check_soup(state, soup_ring(1, 0.1, 48), 0, 0.03);
    assert_between(pieces.count, 12, 26);
    assert_near(pieces.tolerance, 0.03, 1e-9);
}

static void too_few_pieces_tell_how_far_they_stand_out(void **state) {
    const edn_mesh_pieces four = check_soup(state, soup_ring(1, 0.1, 48), 4, 0.01);
    assert_int_equal(four.count, 4);
    assert_between(four.tolerance, 0.9 * (1 - sqrt(0.5)), 0.6);

    // The hull spans the hole.
    const edn_mesh_pieces one = check_soup(state, soup_ring(1, 0.1, 48), 1, 0.01);
    assert_int_equal(one.count, 1);
    assert_between(one.tolerance, 0.89, 1.2);
}

static void a_thin_bowl_is_followed_closely(void **state) {
    const edn_mesh_pieces pieces = check_soup(state, soup_bowl(0.999, 1, 8), 0, 0);
    assert_at_most(pieces.count, DEFAULT_PIECES);
    assert_at_most(pieces.tolerance, DIM == 3 ? 0.12 : 3e-4);
}

static void a_closed_cavity_is_left_empty(void **state) {
    soup_t soup = {0};
    soup_add_box(&soup, xyz(0.2, 0, 0), vec_splat(0.5F));
    soup_flip(&soup, 0, soup_facet_count(&soup));
    soup_add_box(&soup, vec_splat(0), vec_splat(2));
    assert_at_most(check_soup(state, soup, 0, 0).tolerance, DEFAULT_SHARE * 2 * sqrt(3) * 1.001);
}

// Each point of a ball moves along its radius, by waves or by noise.
static void random_blobs_are_covered_within_the_tolerance(void **state) {
    for (uint64_t seed = 0; seed < 6; ++seed) {
        random_t random = {seed};
        const vec_t waves[2] = {random_vec(&random, -4, 4), random_vec(&random, seed % 2 ? -40 : -4, 4)};
        const vec_t stretch = random_vec(&random, 0.05, 2);
        const vec_t offset = random_vec(&random, -20, 20);
        soup_t soup = {0};
        soup_add_ball(&soup, vec_splat(0), 1, 8);
        for (vec_t *corner = soup.corners; corner < soup.corners + soup.count; ++corner) {
            const float radius =
                1 + 0.5F * sinf(vec_dot(waves[0], *corner)) + 0.2F * sinf(vec_dot(waves[1], *corner));
            *corner = vec_add(offset, vec_mul(stretch, vec_scale(*corner, radius)));
        }
        const edn_mesh_pieces pieces = check_soup(state, soup, 0, 0);
        assert_at_most(pieces.count, DEFAULT_PIECES);
        assert_at_most(pieces.tolerance, (DIM == 3 ? 0.06 : 1.01e-4) * 3.4 * vec_length(stretch));
    }
}

// As models are often made: closed parts that pass through each other, or lie apart. Some are very thin.
static void random_heaps_of_boxes_are_covered_within_the_tolerance(void **state) {
    for (uint64_t seed = 0; seed < 8; ++seed) {
        edn_world *world = fixture_open(state, 0);
        random_t random = {seed};
        soup_t soup = {0};
        for (int i = 0; i < 4; ++i) {
            const vec_t size = vec_mul(random_vec(&random, 0.8, 1.6), xyz(1, i == 3 ? 0.002 : 0.3, 0.5));
            const transform_t at = {random_vec(&random, -0.6, 0.6),
                                    seed % 2 ? random_rot(&random) : rot_identity()};
            const uint32_t first = soup.count;
            soup_add_box(&soup, vec_splat(0), size);
            for (uint32_t k = first; k < soup.count; ++k)
                soup.corners[k] = transform_apply(at, soup.corners[k]);
            set_rotation(
                world,
                add_body(world, ED_STATIC, edn_geometry_box(size), point_add(place(0, 0, 0), at.position)),
                at.rotation);
        }
        edn_mesh *mesh = soup_to_mesh(&soup);
        const double size = size_of(mesh);
        assert_at_most(check_against(world, mesh).tolerance, 1.01 * DEFAULT_SHARE * size);
    }
}

// ---- Memory, and refusals

typedef struct budget {
    long left, held;
} budget_t;

static void *allocate_within(void *context, size_t size, size_t alignment) {
    budget_t *budget = context;
    if (budget->left-- == 0) return NULL;
    ++budget->held;
    return aligned_alloc(alignment, round_up(size, alignment));
}

static void release_within(void *context, void *memory, size_t size) {
    (void)size;
    --((budget_t *)context)->held;
    free(memory);
}

static void assert_same_pieces(const edn_mesh_pieces *a, const edn_mesh_pieces *b) {
    assert_int_equal(a->count, b->count);
    for (size_t i = 0; i < a->count; ++i) {
        vec_t corners[2][64] = {0};
        edn_hull_get_vertices(a->hulls[i], corners[0], 64);
        edn_hull_get_vertices(b->hulls[i], corners[1], 64);
        assert_memory_equal(corners[0], corners[1], sizeof corners[0]);
    }
}

static void only_a_dynamic_body_pays_and_any_allocation_may_fail(void **state) {
    edn_world *world = fixture_open(state, 0);
    budget_t budget = {.left = -1};
    const ed_allocator allocator = {
        .allocate = allocate_within, .release = release_within, .context = &budget};
    soup_t soup = soup_tray(1, 0.4, 0.1);
    edn_mesh *mesh = soup_try_mesh(&soup, &allocator, NULL);
    edn_mesh *twin = soup_to_mesh(&soup);
    const budget_t before = budget;
    add_body(world, ED_STATIC, edn_geometry_mesh(mesh), place(0, 0, 0));
    assert_int_equal(budget.left, before.left);

    edn_mesh_pieces pieces = {0};
    for (long allowed = 0; !pieces.count; ++allowed) {
        assert_int_equal(budget.held, before.held);
        ed_error error;
        budget.left = allowed;
        pieces = edn_mesh_get_pieces(mesh, &error);
        assert_int_equal(error.status, pieces.count ? ED_OK : ED_ERROR_OUT_OF_MEMORY);
    }
    const edn_mesh_pieces others = edn_mesh_get_pieces(twin, NULL);
    assert_same_pieces(&pieces, &others);

    // Instances share them, and a piece may outlive its mesh.
    budget.left = 0;
    const edn_body instance = add_body(world, ED_DYNAMIC, edn_geometry_mesh(mesh), place(5, 0, 0));
    assert_int_equal(budget.left, 0);
    add_body(world, ED_DYNAMIC, edn_geometry_hull(pieces.hulls[1]), place(9, 0, 0));
    edn_body_destroy(world, instance);
    edn_mesh_release(mesh);
    edn_mesh_release(twin);
    step_world(world, 1);
    fixture_open(state, 0);
    assert_int_equal(budget.held, 0);
}

static void bad_settings_and_open_meshes_are_refused(void **state) {
    (void)state;
    const vec_t corners[] = {xyz(0, 0, 0), xyz(1, 0, 0), xyz(0, 1, 0)};
    const uint32_t indices[] = {0, 1, 2};
    ed_error error;
    edn_mesh_def def;
    edn_mesh_def_init(&def);
    def.vertices = corners;
    def.vertex_count = 3;
    def.indices = indices;
    def.index_count = DIM;
    edn_mesh *open = edn_mesh_create(&def, NULL);
    assert_int_equal(edn_mesh_get_pieces(open, &error).count, 0);
    assert_error(error, ED_ERROR_OPEN_MESH, "mesh");
    edn_mesh_release(open);
    assert_null(edn_mesh_get_pieces(NULL, &error).hulls);
    assert_error(error, ED_ERROR_NULL, "mesh");

    for (def.max_pieces = 0; def.max_pieces <= 257; def.max_pieces += 257) {
        assert_null(edn_mesh_create(&def, &error));
        assert_error(error, ED_ERROR_OUT_OF_RANGE, "max_pieces");
    }
    def.max_pieces = 256;
    def.piece_tolerance = -1;
    assert_null(edn_mesh_create(&def, &error));
    assert_error(error, ED_ERROR_OUT_OF_RANGE, "piece_tolerance");
}

int test_convex_decomposition(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_convex_mesh_is_one_piece),
        fixture_test(a_tray_is_cut_along_its_faces),
        fixture_test(a_ring_takes_at_most_twice_the_fewest_pieces),
        fixture_test(too_few_pieces_tell_how_far_they_stand_out),
        fixture_test(a_thin_bowl_is_followed_closely),
        fixture_test(a_closed_cavity_is_left_empty),
        fixture_test(random_blobs_are_covered_within_the_tolerance),
        fixture_test(random_heaps_of_boxes_are_covered_within_the_tolerance),
        fixture_test(only_a_dynamic_body_pays_and_any_allocation_may_fail),
        cmocka_unit_test(bad_settings_and_open_meshes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
