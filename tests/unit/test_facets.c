// The fast tests on a triangle mesh's facets, against GJK on each facet.
#include "collide/round_facet.h"
#include "geometry/primitives/rot_advance.h"
#include "geometry/queries/trimesh_queries.h"
#include "geometry/trimesh/box_path.h"
#include "support/oracles/convex.h"
#include "support/scenes/terrain.h"

static double hills(double x, double z) {
    return 0.4 * sin(2.1 * x) * cos(1.7 * z);
}

static geometry_t random_trimesh(random_t *random, edn_mesh *mesh) {
    vec_t scale = random_vec(random, 0.5, 2);
    if (random_between(random, 0, 1) < 0.3) scale.x = -scale.x;
    return (geometry_t){.type = ED_GEOMETRY_MESH, .half = scale, .mesh = mesh};
}

static float mark(void *context, trimesh_facet_t *facet) {
    ((bool *)context)[facet->index] = true;
    return 1;
}

enum { CELLS = 12, MOST_FACETS = 2 * CELLS * CELLS };

static void the_cull_keeps_every_facet_near_the_path_and_few_others(void **state) {
    (void)state;
    random_t random = {1};
    edn_mesh *mesh = terrain_mesh(CELLS, 0.5, hills);
    int near = 0;
    int kept = 0;
    for (int trial = 0; trial < 400; ++trial) {
        const geometry_t trimesh = random_trimesh(&random, mesh);
        geometry_t geometry =
            random_geometry(&random, random_bounded_type(&random), random_between(&random, 0.1, 1.5));
        const transform_t start = {random_vec(&random, -1.5, 1.5), random_rot(&random)};
        const vec_t translation = vec_scale(random_direction(&random), trial % 4 ? 0.1F : 2.0F);
        box_path_t path;
        box_path_init(&path, &geometry, start, translation, NULL);
        const aabb_t box = aabb_to_world(aabb_inflate(path.bounds, 0.02F), point_of(start.position));
        bool is_kept[MOST_FACETS] = {0};
        trimesh_near_path(&(path_search_t){&trimesh, &path, box, translation, 0.02F, 0.02F}, mark, is_kept);
        for (uint32_t index = 0; index < mesh->facet_count; ++index) {
            trimesh_facet_t facet;
            trimesh_corners(&trimesh, index, &facet);
            float least = FLT_MAX;
            for (int i = 0; i <= 8; ++i) {
                const transform_t then = {vec_add_scaled(start.position, translation, (float)i / 8),
                                          start.rotation};
                least = min_float(least, facet_distance(&facet, &geometry, then).distance);
            }
            assert_true(is_kept[index] || least > 0.019F);
            near += least < 0.02F;
            kept += is_kept[index];
        }
        release_geometry(&geometry);
    }
    assert_at_least(near, 200);
    assert_at_most(kept, 2 * near);
    edn_mesh_release(mesh);
}

// The clearance is below zero for CCD, which looks only for facets that the shape enters.
static void the_cull_of_a_turning_capsule_is_safe_at_both_ends_and_tight(void **state) {
    (void)state;
    random_t random = {3};
    edn_mesh *mesh = terrain_mesh(CELLS, 0.5, hills);
    int near = 0;
    int kept = 0;
    for (int trial = 0; trial < 1000; ++trial) {
        const geometry_t trimesh = random_trimesh(&random, mesh);
        const geometry_t capsule =
            random_geometry(&random, ED_GEOMETRY_CAPSULE, random_between(&random, 0.1, 1.5));
        const float clearance = trial % 2 ? 0.02F : -capsule.radius / 5;
        const transform_t start = {random_vec(&random, -1, 1), random_rot(&random)};
        const vec_t translation = vec_scale(random_direction(&random), 0.05F);
        const angular_t turn = angular_scale(rot_to_angular(random_rot(&random)), 0.1F);
        const transform_t end = {vec_add(start.position, translation), rot_integrate(start.rotation, turn)};
        box_path_t path;
        box_path_init(&path, &capsule, start, translation, &end.rotation);
        const aabb_t box = aabb_to_world(aabb_inflate(path.bounds, 0.02F), point_of(start.position));
        bool is_kept[MOST_FACETS] = {0};
        trimesh_near_path(&(path_search_t){&trimesh, &path, box, translation, clearance, clearance}, mark,
                          is_kept);
        for (uint32_t index = 0; index < mesh->facet_count; ++index) {
            trimesh_facet_t facet;
            trimesh_corners(&trimesh, index, &facet);
            const float least = min_float(facet_distance(&facet, &capsule, start).distance,
                                          facet_distance(&facet, &capsule, end).distance);
            assert_true(is_kept[index] || least > clearance - 1e-5F);
            near += least < clearance;
            kept += is_kept[index];
        }
    }
    assert_at_least(near, 500);
    assert_at_most(kept, 1.4 * near);
    edn_mesh_release(mesh);
}

static void a_box_is_as_far_from_a_facet_or_as_deep_in_it_as_gjk_says(void **state) {
    (void)state;
    random_t random = {2};
    edn_mesh *mesh = terrain_mesh(2, 0.5, hills);
    int overlaps = 0;
    for (uint32_t trial = 0; trial < 20000; ++trial) {
        const geometry_t trimesh = random_trimesh(&random, mesh);
        const geometry_t geometry = make_box(random_vec(&random, 0.05, 0.8));
        const transform_t pose = {random_vec(&random, -1, 1),
                                  trial % 5 ? random_rot(&random) : random_aligned_rot(&random)};
        trimesh_facet_t facet;
        trimesh_corners(&trimesh, trial % mesh->facet_count, &facet);
        trimesh_find_normal(&trimesh, &facet);
        facet_pair_t pair;
        facet_pair_init(&pair, &(pair_t){&trimesh, &geometry, pose, 0.02F, NULL, 0}, &facet,
                        &(inner_ball_t){vec_splat(0), vec_smallest(geometry.half)});
        const closest_t closest = facet_find_closest(&pair, FLT_MAX);
        assert_near(closest.distance, facet_distance(&facet, &geometry, pose).distance, 2e-5);
        assert_near(oracle_implicit(&geometry, point_of(rot_unapply(pose.rotation, closest.point_b))), 0,
                    1e-4);
        assert_near(vec_dot(pair.facet.normal, vec_sub(closest.point_a, pair.facet.corners[0])), 0, 1e-4);
        overlaps += closest.distance < 0;
    }
    assert_at_least(overlaps, 2000);
    edn_mesh_release(mesh);
}

static void a_search_that_stops_beyond_a_limit_is_exact_within_it(void **state) {
    (void)state;
    random_t random = {4};
    edn_mesh *mesh = terrain_mesh(2, 0.5, hills);
    const float limit = 0.1F;
    for (uint32_t trial = 0; trial < 5000; ++trial) {
        const geometry_t trimesh = random_trimesh(&random, mesh);
        const geometry_t geometry = make_box(random_vec(&random, 0.05, 0.8));
        const transform_t pose = {random_vec(&random, -1, 1), random_rot(&random)};
        trimesh_facet_t facet;
        trimesh_corners(&trimesh, trial % mesh->facet_count, &facet);
        const float exact = facet_distance(&facet, &geometry, pose).distance;
        const float found = facet_distance_within(&facet, &geometry, pose, vec_axis(AXIS_Y), limit).distance;
        assert_at_most(found, exact + 1e-5);
        assert_at_least(found, fminf(exact, limit) - 1e-5);
    }
    edn_mesh_release(mesh);
}

static void check_round_contact(const facet_pair_t *pair, const trimesh_facet_t *facet) {
    const float radius = pair->pair.b->radius;
    float least = sqrtf(pair->round.edge.distance_sq) - radius;
    for (int i = 0; i < 2; ++i)
        least = min_float(least, pair->round.face[i].separation);
    assert_near(least, facet_distance(facet, pair->pair.b, pair->pair.b_in_a).distance, 2e-3);
}

// Checks that each instruction set gives the scalar one's bits.
static void collide_on_every_path(edn_mesh *mesh, facet_pair_t *pairs, uint32_t count) {
    round_contact_t expected[MAX_ROUND_FACETS];
    for (ed_simd path = ED_SIMD_SCALAR; path <= ED_SIMD_WASM; ++path) {
        if (!ed_simd_available(path)) continue;
        mesh->path = path;
        round_facets_collide(pairs, count);
        for (uint32_t i = 0; i < count; ++i) {
            if (path == ED_SIMD_SCALAR) expected[i] = pairs[i].round;
            for (int end = 0; end < 2; ++end)
                assert_memory_equal(&pairs[i].round.face[end], &expected[i].face[end],
                                    sizeof(vec_t) + sizeof(float));
            assert_memory_equal(&pairs[i].round.edge, &expected[i].edge, sizeof(vec_t) + sizeof(float));
            assert_memory_equal(&pairs[i].round.edge.offset, &expected[i].edge.offset, sizeof(vec_t));
        }
    }
}

static void a_capsule_over_a_lone_facet_is_as_far_from_it_as_gjk_says(void **state) {
    (void)state;
    random_t random = {5};
    edn_mesh *mesh = terrain_mesh(2, 0.5, hills);
    const geometry_t trimesh = random_trimesh(&random, mesh);
    for (uint32_t trial = 0; trial < 200; ++trial) {
        geometry_t shapes[MAX_ROUND_FACETS];
        trimesh_facet_t facets[MAX_ROUND_FACETS];
        facet_pair_t pairs[MAX_ROUND_FACETS];
        const uint32_t count = 1 + trial % MAX_ROUND_FACETS;
        for (uint32_t i = 0; i < count; ++i) {
            shapes[i] = random_geometry(&random, i % 4 ? ED_GEOMETRY_CAPSULE : ED_GEOMETRY_SPHERE, 0.3F);
            const transform_t pose = {random_vec(&random, -1, 1), random_rot(&random)};
            trimesh_corners(&trimesh, i % mesh->facet_count, &facets[i]);
            trimesh_find_normal(&trimesh, &facets[i]);
            facet_pair_init(&pairs[i], &(pair_t){&trimesh, &shapes[i], pose, 0.02F, NULL, 0}, &facets[i],
                            &(inner_ball_t){vec_splat(0), shapes[i].radius});
            FOR_EACH_AXIS pairs[i].bends[axis] = FLT_MAX;
        }
        collide_on_every_path(mesh, pairs, count);
        for (uint32_t i = 0; i < count; ++i) {
            if (facet_pair_height(&pairs[i]) > -shapes[i].radius) check_round_contact(&pairs[i], &facets[i]);
        }
    }
    edn_mesh_release(mesh);
}

static void a_predicted_rotation_is_as_good_as_an_integrated_one(void **state) {
    (void)state;
    random_t random = {6};
    for (int trial = 0; trial < 2000; ++trial) {
        const rot_t start = random_rot(&random);
        const angular_t rotation = angular_scale(rot_to_angular(random_rot(&random)), 0.5F);
        const vec_t arm = random_vec(&random, -1, 1);
        assert_at_most(vec_length(vec_sub(rot_apply(rot_advance(start, rotation), arm),
                                          rot_apply(rot_integrate(start, rotation), arm))),
                       2e-6);
    }
}

int test_facets(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cull_keeps_every_facet_near_the_path_and_few_others),
        cmocka_unit_test(the_cull_of_a_turning_capsule_is_safe_at_both_ends_and_tight),
        cmocka_unit_test(a_box_is_as_far_from_a_facet_or_as_deep_in_it_as_gjk_says),
        cmocka_unit_test(a_search_that_stops_beyond_a_limit_is_exact_within_it),
        cmocka_unit_test(a_capsule_over_a_lone_facet_is_as_far_from_it_as_gjk_says),
        cmocka_unit_test(a_predicted_rotation_is_as_good_as_an_integrated_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
