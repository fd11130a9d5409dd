// Facets: which are dropped, the names and materials of the rest, and the memory that they take.
#include "support/builders.h"
#include "support/scenes/terrain.h"

#include <stdlib.h>

enum { BOX_FACETS = DIM == 3 ? 12 : 4 };

static soup_t unit_box(void) {
    soup_t soup = {0};
    soup_add_box(&soup, vec_splat(0.5F), vec_splat(1));
    return soup;
}

static void repeat_facet(soup_t *soup, uint32_t facet, bool is_turned) {
    vec_t corners[DIM];
    for (int k = 0; k < DIM; ++k)
        corners[k] = soup->corners[DIM * facet + (DIM == 3 ? (k + 1) % DIM : k)];
    soup_add_facet(soup, corners);
    if (is_turned) soup_flip(soup, soup_facet_count(soup) - 1, soup_facet_count(soup));
}

// It frees the soup.
static void check_solid(soup_t *soup, size_t dropped, double volume) {
    const size_t given = soup->count;
    edn_mesh *mesh = soup_to_mesh(soup);
    const edn_mesh_info info = edn_mesh_get_info(mesh);
    assert_int_equal(info.dropped_count, dropped);
    assert_int_equal(info.index_count, given - DIM * dropped);
    assert_int_equal(info.open_count, 0);
    assert_true(info.is_solid);
    assert_close(info.volume, volume, 1e-5);
    edn_mesh_release(mesh);
}

static void repeats_are_dropped_whichever_way_they_face(void **state) {
    (void)state;
    for (int count = 1; count <= BOX_FACETS; ++count) {
        for (int turned = 0; turned < 2; ++turned) {
            soup_t soup = unit_box();
            for (int facet = 0; facet < count; ++facet)
                repeat_facet(&soup, facet, turned);
            repeat_facet(&soup, 0, false);
            check_solid(&soup, count + 1, 1);
        }
    }
}

static void a_shared_wall_is_kept_while_a_repeat_is_dropped(void **state) {
    (void)state;
    soup_t soup = unit_box();
    soup_add_box(&soup, xyz(1.5, 0.5, 0.5), vec_splat(1));
    repeat_facet(&soup, 0, false);
    check_solid(&soup, 1, 2);
}

// Splits a triangle at a point on an edge, and seals the crack with a sliver.
static void split_with_sliver(soup_t *soup, uint32_t facet, float share) {
    vec_t *corners = &soup->corners[(size_t)DIM * facet];
    const vec_t a = corners[0];
    const vec_t b = corners[1];
    const vec_t c = corners[DIM - 1];
    const vec_t middle = corners[1] = vec_lerp(a, b, share);
    soup_add_facet(soup, (vec_t[]){middle, b, c});
    soup_add_facet(soup, (vec_t[]){a, b, middle});
}

static void slivers_are_dropped_and_the_mesh_stays_closed(void **state) {
    (void)state;
    if (DIM == 2) return; // a segment with two ends has a length
    random_t random = {1};
    for (int trial = 0; trial < 40; ++trial) {
        soup_t soup = unit_box();
        const rot_t rotation = trial ? random_rot(&random) : rot_identity();
        for (uint32_t i = 0; i < soup.count; ++i)
            soup.corners[i] = rot_apply(rotation, soup.corners[i]);
        split_with_sliver(&soup, trial % BOX_FACETS, random_between(&random, 0.1, 0.9));
        if (trial % 2) soup_add_facet(&soup, (vec_t[]){xyz(2, 2, 2), xyz(3, 3, 3), xyz(5, 5, 5)});
        check_solid(&soup, 1 + trial % 2, 1);
    }
}

static void a_thin_facet_is_no_sliver(void **state) {
    (void)state;
    soup_t soup = {0};
    soup_add_facet(&soup, (vec_t[]){xyz(0, 0, 0), xyz(100, 0, 0), xyz(50, 0, 1e-4)});
    edn_mesh *mesh = soup_to_mesh(&soup);
    assert_int_equal(edn_mesh_get_info(mesh).dropped_count, 0);
    edn_mesh_release(mesh);
}

// Facet i lies at x = i, unless it has no size or repeats facet 0.
static void facets_keep_their_given_indices_and_materials(void **state) {
    enum { COUNT = 200 };
    edn_world *world = fixture_open(state, 0);
    random_t random = {2};
    vec_t vertices[DIM * COUNT];
    uint32_t indices[DIM * COUNT];
    uint8_t materials[COUNT];
    bool is_kept[COUNT];
    for (int i = 0; i < COUNT; ++i) {
        const uint32_t fate = i ? random_below(&random, 4) : 3;
        const double x = fate == 0 ? 0 : i;
        const vec_t corners[] = {xyz(x - 0.4, 0, -1), xyz(x + 0.4, 0, -1), xyz(x, 0, 1)};
        for (int k = 0; k < DIM; ++k) {
            vertices[DIM * i + k] = corners[fate == 1 ? 0 : k];
            indices[DIM * i + k] = DIM * i + k;
        }
        is_kept[i] = fate > 1;
        materials[i] = (uint8_t)(i + 7);
    }
    edn_mesh_def def;
    edn_mesh_def_init(&def);
    def.vertices = vertices;
    def.indices = indices;
    def.vertex_count = def.index_count = COUNT_OF(indices);
    def.materials = materials;
    edn_mesh *mesh = edn_mesh_create(&def, NULL);
    const edn_mesh_info info = edn_mesh_get_info(mesh);
    add_static_mesh(world, mesh, place(0, 0, 0));
    size_t kept = 0;
    for (int i = 0; i < COUNT; ++i) {
        edn_hit hit;
        assert_int_equal(edn_world_raycast(world, place(i, 1, 0), xyz(0, -2, 0), NULL, &hit), is_kept[i]);
        if (!is_kept[i]) continue;
        assert_int_equal(hit.collider.child, i);
        assert_int_equal(info.materials[kept++], materials[i]);
    }
    assert_int_equal(info.dropped_count, COUNT - kept);
}

static void the_hash_tells_geometries_apart(void **state) {
    (void)state;
    edn_mesh *meshes[] = {box_mesh(vec_splat(1)), box_mesh(vec_splat(1)), box_mesh(xyz(1, 2, 1))};
    assert_true(edn_mesh_get_info(meshes[0]).hash == edn_mesh_get_info(meshes[1]).hash);
    assert_true(edn_mesh_get_info(meshes[0]).hash != edn_mesh_get_info(meshes[2]).hash);
    for (size_t i = 0; i < COUNT_OF(meshes); ++i)
        edn_mesh_release(meshes[i]);
}

static void a_trimesh_takes_at_most_40_bytes_a_facet(void **state) {
    (void)state;
    soup_t soup = {0};
    soup_add_ball(&soup, vec_splat(0), 1, DIM == 3 ? 50 : 2500);
    uint8_t *materials = calloc(soup.count, 1);
    test_heap_t heap = {0};
    edn_mesh_def def;
    edn_mesh_def_init(&def);
    def.vertices = soup.corners;
    def.vertex_count = soup.count;
    def.materials = materials;
    def.level_only = true;
    def.allocator = heap_allocator(&heap);
    edn_mesh *mesh = edn_mesh_create(&def, NULL);
    assert_true(edn_mesh_get_info(mesh).index_count > 9000 * (size_t)DIM);
    assert_at_most(heap.bytes_held, 40.0 * edn_mesh_get_info(mesh).index_count / DIM);
    edn_mesh_release(mesh);
    free(materials);
    soup_free(&soup);
}

int test_meshes_facets(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(repeats_are_dropped_whichever_way_they_face),
        cmocka_unit_test(a_shared_wall_is_kept_while_a_repeat_is_dropped),
        cmocka_unit_test(slivers_are_dropped_and_the_mesh_stays_closed),
        cmocka_unit_test(a_thin_facet_is_no_sliver),
        fixture_test(facets_keep_their_given_indices_and_materials),
        cmocka_unit_test(the_hash_tells_geometries_apart),
        cmocka_unit_test(a_trimesh_takes_at_most_40_bytes_a_facet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
