// A batch of rays traverses the BVHs differently from a single ray, and must find the same.
#include "support/scenes/meshes.h"
#include "support/scenes/terrain.h"

#include <string.h>

enum { RAYS = 1003, CELLS = 24 };

static edn_ray rays[RAYS];

static double bumps(double x, double z) {
    return 0.6 * sin(1.3 * x) * cos(0.9 * z) - 4;
}

static void add_mesh(edn_world *world, ed_body_type type, const edn_mesh *mesh, random_t *random) {
    const vec_t scale = xyz(random_between(random, -2, -1), random_between(random, 0.5, 1), 1);
    const edn_geometry geometry =
        type == ED_DYNAMIC ? edn_geometry_mesh(mesh) : edn_geometry_scaled_mesh(mesh, scale);
    const point_t position = point_add(place(0, 0, 0), random_vec(random, -5, 5));
    set_rotation(world, add_body(world, type, geometry, position), random_rot(random));
}

static edn_world *open_world(void **state, ed_simd path) {
    edn_world_def def = fixture_def(0);
    def.simd = path;
    edn_world *world = fixture_open_with(state, &def);
    random_t random = {11};
    add_static_mesh(world, terrain_mesh(CELLS, 0.5, bumps), place(0, 0, 0));
    edn_mesh *solid = blob_mesh(2);
    for (int i = 0; i < 6; ++i)
        add_mesh(world, i % 3, solid, &random);
    edn_mesh_release(solid);
    static const ed_geometry_type types[] = {ED_GEOMETRY_SPHERE, ED_GEOMETRY_CAPSULE, ED_GEOMETRY_BOX,
                                             ED_GEOMETRY_HULL};
    for (int i = 0; i < (DIM == 3 ? 90 : 16); ++i) {
        const point_t position = point_add(place(0, 0, 0), random_vec(&random, -6, 6));
        set_rotation(world, add_body(world, i % 3, sample_geometry(types[i % 4]), position),
                     random_rot(&random));
    }
    add_body(world, ED_STATIC, sample_geometry(ED_GEOMETRY_PLANE), place(0, -9, 0));
    return world;
}

// Returns how many hit.
static size_t check_batch(const edn_world *world, const edn_query_def *def) {
    static edn_hit hits[RAYS];
    const size_t found = edn_world_raycast_batch(world, rays, RAYS, def, hits);
    size_t expected = 0;
    for (int i = 0; i < RAYS; ++i) {
        edn_hit hit = {.fraction = 1};
        expected += edn_world_raycast(world, rays[i].origin, rays[i].displacement, def, &hit);
        assert_same(hits[i].collider.shape, hit.collider.shape);
        assert_same(hits[i].collider.body, hit.collider.body);
        assert_int_equal(hits[i].collider.child, hit.collider.child);
        assert_int_equal(hits[i].started_inside, hit.started_inside);
        assert_true(hits[i].fraction == hit.fraction && hits[i].distance == hit.distance);
        assert_memory_equal(&hits[i].point, &hit.point, sizeof hit.point);
        assert_memory_equal(&hits[i].normal, &hit.normal, sizeof hit.normal);
    }
    assert_int_equal(found, expected);
    return found;
}

// Scattered, from a camera, or side by side straight down.
static void aim(int kind, random_t *random) {
    for (int i = 0; i < RAYS; ++i) {
        const double across = DIM == 3 ? i % 64 / 32.0 - 1 : 2.0 * i / RAYS - 1;
        const double along = floor(i / 64.0) / 8 - 1;
        const edn_ray kinds[] = {
            {point_add(place(0, 0, 0), random_vec(random, -6, 6)), random_vec(random, -12, 12)},
            {place(1, 14, 2), xyz(12 * across, -30, 9 * along)},
            {place(6 * across, 8, 6 * along), xyz(0, -20, 0)}};
        rays[i] = kinds[kind];
    }
}

static void every_kind_of_batch_agrees_with_single_rays_on_every_path(void **state) {
    for (ed_simd path = ED_SIMD_SCALAR; path <= ED_SIMD_WASM; ++path) {
        if (!ed_simd_available(path)) continue;
        const edn_world *world = open_world(state, path);
        edn_query_def picky;
        edn_query_def_init(&picky);
        picky.hit_kinematic = false;
        picky.hit_from_inside = true;
        random_t random = {5};
        for (int kind = 0; kind < 3; ++kind) {
            aim(kind, &random);
            assert_true(check_batch(world, NULL) > RAYS / 4);
            assert_true(check_batch(world, &picky) > RAYS / 4);
        }
        fixture_close(state);
    }
}

static void no_ray_of_a_batch_slips_through_a_corner_however_far_it_comes(void **state) {
    edn_world *world = fixture_open(state, 0);
    add_static_mesh(world, terrain_mesh(CELLS, 0.5, bumps), place(0, 0, 0));
    random_t random = {7};
    for (int power = 0; power < 4; ++power) {
        for (int i = 0; i < RAYS; ++i) {
            const double x = 0.5 * (random_below(&random, CELLS / 2) - CELLS / 4.0);
            const double z = DIM == 3 ? 0.5 * (random_below(&random, CELLS / 2) - CELLS / 4.0) : 0;
            const vec_t up =
                vec_scale(vec_add(xyz(0, 3, 0), random_vec(&random, -1, 1)), (float)pow(10, power));
            rays[i] = (edn_ray){point_add(place(x, bumps(x, z), z), up), vec_scale(up, -2)};
        }
        assert_int_equal(check_batch(world, NULL), RAYS);
    }
}

// The rays start inside all the large balls, so they have every branch of a lopsided tree before them at
// once.
static void a_ray_with_more_to_open_than_its_stack_holds_still_finds_the_nearest(void **state) {
    edn_world *world = fixture_open(state, 0);
    for (int level = 0; level < 14; ++level) {
        random_t random = {3};
        for (int i = 0; i < 90; ++i) {
            const vec_t offset = vec_scale(random_vec(&random, 0, 1), 500 * (float)pow(0.4, level));
            add_body(world, ED_STATIC, ball(1000 - 60 * level + 0.1 * i), point_add(place(0, 0, 0), offset));
        }
    }
    random_t random = {9};
    for (int i = 0; i < 50; ++i)
        add_body(world, ED_STATIC, ball(15), point_add(place(0, 0, 0), random_vec(&random, -120, 120)));
    edn_world_step(world, 0.01F);
    for (int i = 0; i < RAYS; ++i)
        rays[i] = (edn_ray){point_add(place(0, 0, 0), random_vec(&random, -90, 90)),
                            random_vec(&random, -900, 900)};
    assert_true(check_batch(world, NULL) > 10);
}

int test_ray_batches(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(every_kind_of_batch_agrees_with_single_rays_on_every_path),
        fixture_test(no_ray_of_a_batch_slips_through_a_corner_however_far_it_comes),
        fixture_test(a_ray_with_more_to_open_than_its_stack_holds_still_finds_the_nearest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
