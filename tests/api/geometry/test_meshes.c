// Making meshes: welding, open edges, refusals and memory.
#include "support/errors.h"
#include "support/fixture.h"
#include "support/scenes/meshes.h"

#include <string.h>

enum { BOX_CORNERS = 1 << DIM, BOX_FACETS = DIM == 3 ? 12 : 4, FACE_FACETS = DIM - 1 };

static edn_mesh_def def_of(const vec_t *vertices, size_t vertex_count, const uint32_t *indices,
                           size_t index_count) {
    edn_mesh_def def;
    edn_mesh_def_init(&def);
    def.vertices = vertices;
    def.vertex_count = vertex_count;
    def.indices = indices;
    def.index_count = index_count;
    return def;
}

// The counts and the volume, without the arrays. It releases the mesh.
static edn_mesh_info summary_of(edn_mesh *mesh) {
    assert_non_null(mesh);
    edn_mesh_info info = edn_mesh_get_info(mesh);
    edn_mesh_release(mesh);
    info.vertices = NULL;
    info.indices = NULL;
    return info;
}

static soup_t unit_box(void) {
    soup_t soup = {0};
    soup_add_box(&soup, vec_splat(0.5F), vec_splat(1));
    return soup;
}

// ---- Welding

static void a_soup_is_welded(void **state) {
    (void)state;
    const edn_mesh_info info = summary_of(box_mesh(xyz(1, 2, 3)));
    assert_int_equal(info.vertex_count, BOX_CORNERS);
    assert_int_equal(info.index_count, DIM * BOX_FACETS);
    assert_int_equal(info.dropped_count + info.open_count, 0);
    assert_close(info.volume, DIM == 3 ? 6 : 2, 1e-7);
}

static void a_sound_mesh_comes_back_as_it_was_given(void **state) {
    (void)state;
    edn_mesh *first = blob_mesh(12);
    const edn_mesh_info given = edn_mesh_get_info(first);
    const edn_mesh_def def = def_of(given.vertices, given.vertex_count, given.indices, given.index_count);
    edn_mesh *second = edn_mesh_create(&def, NULL);
    const edn_mesh_info info = edn_mesh_get_info(second);
    assert_int_equal(info.vertex_count, given.vertex_count);
    assert_int_equal(info.index_count, given.index_count);
    assert_memory_equal(info.vertices, given.vertices, given.vertex_count * sizeof(vec_t));
    assert_memory_equal(info.indices, given.indices, given.index_count * sizeof(uint32_t));
    edn_mesh_release(first);
    edn_mesh_release(second);
}

static void without_indices_the_vertices_are_triangles_or_a_loop(void **state) {
    (void)state;
    soup_t soup = unit_box();
    const vec_t loop[] = {xyz(0, 0, 0), xyz(2, 0, 0), xyz(0, 1, 0)};
    edn_mesh_def def = def_of(loop, 3, NULL, 0);
    if (DIM == 3) def = def_of(soup.corners, soup.count, NULL, 0);
    assert_close(summary_of(edn_mesh_create(&def, NULL)).volume, 1, 1e-7);
    soup_free(&soup);
}

static void minus_zero_is_zero(void **state) {
    (void)state;
    soup_t soup = unit_box();
    for (uint32_t i = 0; i < soup.count; i += 2)
        soup.corners[i].x = soup.corners[i].x == 0 ? -0.0F : 1;
    edn_mesh *mesh = soup_to_mesh(&soup);
    const edn_mesh_info info = edn_mesh_get_info(mesh);
    assert_int_equal(info.vertex_count, BOX_CORNERS);
    for (size_t i = 0; i < info.vertex_count; ++i)
        assert_false(signbit(info.vertices[i].x));
    edn_mesh_release(mesh);
}

// Of so many vertices, plenty have copies on both sides of any grid's borders.
static void edges_that_nearly_meet_are_welded_at_any_scale(void **state) {
    (void)state;
    const int detail = DIM == 3 ? 40 : 800;
    random_t random = {1};
    const double radii[] = {0.01, 1, 1e4};
    for (size_t r = 0; r < COUNT_OF(radii); ++r) {
        soup_t soup = {0};
        soup_add_ball(&soup, vec_splat(0), radii[r], detail);
        for (uint32_t i = 0; i < soup.count; ++i)
            soup.corners[i] =
                vec_add_scaled(soup.corners[i], random_vec(&random, -8e-7, 8e-7), (float)radii[r]);
        const edn_mesh_info info = summary_of(soup_to_mesh(&soup));
        assert_int_equal(info.open_count, 0);
        assert_int_equal(info.vertex_count, DIM == 3 ? 2 * detail * (detail - 1) + 2 : 4 * detail);
    }
}

static void a_gap_of_a_few_millionths_stays_open(void **state) {
    (void)state;
    soup_t soup = unit_box();
    soup.corners[0].x += 3e-6F;
    assert_int_equal(summary_of(soup_to_mesh(&soup)).open_count, DIM == 3 ? 4 : 2);
}

// Each of a row of vertices is near enough to the next to be welded, but the row is far longer than that.
static void a_row_of_near_vertices_does_not_collapse(void **state) {
    (void)state;
    soup_t soup = {0};
    for (int i = 0; i < 999; ++i)
        soup_add_facet(&soup, (vec_t[]){xyz(i * 6e-7, 0, 0), xyz(i % 2, 1, 0), xyz(0, 0, 1)});
    edn_mesh *mesh = soup_to_mesh(&soup);
    const edn_mesh_info info = edn_mesh_get_info(mesh);
    assert_int_equal(info.vertex_count, 500 + DIM);
    for (size_t i = 0; i < 999; ++i)
        assert_near(info.vertices[info.indices[DIM * i]].x, i * 6e-7, 1e-6);
    edn_mesh_release(mesh);
}

// The far vertex would, if it counted towards the size, make the whole box one point.
static void unused_vertices_and_collapsed_facets_are_dropped(void **state) {
    (void)state;
    edn_mesh *block = box_mesh(vec_splat(0.5F));
    const edn_mesh_info given = edn_mesh_get_info(block);
    vec_t vertices[3 + BOX_CORNERS] = {vec_splat(9e5F), xyz(0, 1, 0), xyz(1e-8, 1, 0)};
    uint32_t indices[DIM * (2 + BOX_FACETS)] = {1, 2, 3, 3, 3, 3};
    memcpy(vertices + 3, given.vertices, BOX_CORNERS * sizeof(vec_t));
    for (int i = 0; i < DIM * BOX_FACETS; ++i)
        indices[2 * DIM + i] = given.indices[i] + 3;
    const edn_mesh_def def = def_of(vertices, COUNT_OF(vertices), indices, COUNT_OF(indices));
    edn_mesh *mesh = edn_mesh_create(&def, NULL);
    const edn_mesh_info info = edn_mesh_get_info(mesh);
    assert_int_equal(info.dropped_count, 2);
    assert_int_equal(info.vertex_count, BOX_CORNERS);
    assert_int_equal(info.index_count, given.index_count);
    assert_memory_equal(info.vertices, given.vertices, BOX_CORNERS * sizeof(vec_t));
    assert_memory_equal(info.indices, given.indices, given.index_count * sizeof(uint32_t));
    edn_mesh_release(mesh);
    edn_mesh_release(block);
}

// ---- Open meshes

static void an_open_mesh_is_made_and_keeps_its_winding(void **state) {
    (void)state;
    soup_t soup = unit_box();
    soup.count -= DIM * FACE_FACETS;
    soup_flip(&soup, 1, 2);
    ed_error error;
    edn_mesh *mesh = soup_try_mesh(&soup, NULL, &error);
    const edn_mesh_info info = edn_mesh_get_info(mesh);
    assert_int_equal(error.status, ED_OK);
    assert_int_equal(info.open_count, DIM == 3 ? 4 : 2);
    assert_near(info.volume, 0, 0);
    for (uint32_t i = 0; i < soup.count; ++i)
        assert_vec_near(info.vertices[info.indices[i]], soup.corners[i], 0);
    edn_mesh_release(mesh);
    soup_free(&soup);
}

static void an_edge_of_three_facets_is_open(void **state) {
    (void)state;
    soup_t soup = unit_box();
    soup_add_facet(&soup, (vec_t[]){xyz(1, 1, 0), xyz(2, 2, 0), xyz(1, 1, 1)});
    assert_int_equal(summary_of(soup_to_mesh(&soup)).open_count, DIM);
}

// ---- Refusals

static void refuse(edn_mesh_def def, ed_status status, const char *words) {
    ed_error error;
    assert_null(edn_mesh_create(&def, &error));
    assert_error(error, status, words);
    assert_null(edn_mesh_create(&def, NULL));
}

static void a_definition_must_be_whole(void **state) {
    (void)state;
    const vec_t vertices[] = {xyz(0, 0, 0), xyz(1, 0, 0), xyz(0, 1, 0)};
    ed_error error;
    assert_null(edn_mesh_create(NULL, &error));
    assert_error(error, ED_ERROR_NULL, "def");
    refuse((edn_mesh_def){0}, ED_ERROR_DEF_NOT_INITIALIZED, "mesh_def_init");
    refuse(def_of(NULL, 3, NULL, 0), ED_ERROR_NULL, "vertices is null");
    refuse(def_of(vertices, 3, NULL, DIM), ED_ERROR_NULL, "indices is null");
    edn_mesh_def def = def_of(vertices, 3, NULL, 0);
    def.allocator.allocate = heap_allocator(NULL).allocate;
    refuse(def, ED_ERROR_NULL, "allocator");
}

static void counts_must_make_facets(void **state) {
    (void)state;
    const vec_t vertices[] = {xyz(0, 0, 0), xyz(1, 0, 0), xyz(0, 1, 0), xyz(0, 1, 0)};
    const uint32_t indices[] = {2, 3, 0, 1, 2};
    const ed_status status = ED_ERROR_OUT_OF_RANGE;
    refuse(def_of(vertices, 0, NULL, 0), status, "vertex_count is 0, so the mesh has no facets");
    refuse(def_of(vertices, 4, indices, 0), status, "index_count is 0, so the mesh has no facets");
    refuse(def_of(vertices, 4, indices, 5), status, "index_count must be a multiple of");
    if (DIM == 3) refuse(def_of(vertices, 4, NULL, 0), status, "vertex_count must be a multiple of 3, not 4");
    refuse(def_of(vertices, 4, indices, DIM), status, "no facets with any size");
    refuse(def_of(vertices, 4, indices, (size_t)DIM << 27U), status, "at most 67108864 facets");
    refuse(def_of(vertices, SIZE_MAX, NULL, 0), status, "at most 67108864 facets");
    refuse(def_of(vertices, SIZE_MAX, indices, DIM), status, "at most 201326592 vertices");
}

static void a_bad_item_is_named(void **state) {
    (void)state;
    vec_t vertices[] = {xyz(0, 0, 0), xyz(1, 0, 0), xyz(0, 1, 0)};
    uint32_t indices[18] = {0, 1, 2, [17] = 3};
    const edn_mesh_def def = def_of(vertices, 3, indices, 18);
    refuse(def, ED_ERROR_OUT_OF_RANGE, "indices[17] is 3, but there are only 3 vertices");
    indices[17] = 0;
    vertices[2].y = NAN;
    refuse(def, ED_ERROR_NOT_FINITE, "vertices[2].y is NaN");
    vertices[1].x = -INFINITY;
    refuse(def, ED_ERROR_NOT_FINITE, "vertices[1].x is infinite");
    vertices[0].x = 2 * ED_MAX_SIZE;
    refuse(def, ED_ERROR_OUT_OF_RANGE, "vertices[0].x must be from");
}

static void a_null_mesh_has_no_info(void **state) {
    (void)state;
    const edn_mesh_info info = edn_mesh_get_info(NULL);
    assert_true(!info.vertices && !info.indices && !info.vertex_count && !info.index_count);
    edn_mesh_release(NULL);
}

// ---- Memory

// The cavity and the shared wall make every stage allocate.
static void each_allocation_may_fail(void **state) {
    (void)state;
    soup_t soup = {0};
    soup_add_box(&soup, xyz(0.2, 0, 0), vec_splat(0.5F));
    soup_flip(&soup, 0, BOX_FACETS);
    soup_add_ball(&soup, vec_splat(0), 1, 16);
    soup_add_box(&soup, xyz(3, 0, 0), vec_splat(1));
    soup_add_box(&soup, xyz(4, 0, 0), vec_splat(1));
    const float volume = summary_of(soup_try_mesh(&soup, NULL, NULL)).volume;
    assert_close(volume, 2 + (DIM == 3 ? 4 * PI / 3 - 0.125 : PI - 0.25), 0.02);
    test_heap_t heap;
    uint64_t refused = 0;
    do {
        ++refused;
        heap = (test_heap_t){
            .first_refused = refused, .last_refused = refused, .poison = (uint8_t)(refused * 37)};
        const ed_allocator allocator = heap_allocator(&heap);
        ed_error error;
        edn_mesh *mesh = soup_try_mesh(&soup, &allocator, &error);
        if (heap.refusals) {
            assert_null(mesh);
            assert_error(error, ED_ERROR_OUT_OF_MEMORY, "out of memory");
        } else {
            assert_near(summary_of(mesh).volume, volume, 0);
        }
        assert_int_equal(heap.bytes_held, 0);
    } while (heap.refusals);
    assert_true(refused > 25);
    soup_free(&soup);
}

int test_meshes(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_soup_is_welded),
        cmocka_unit_test(a_sound_mesh_comes_back_as_it_was_given),
        cmocka_unit_test(without_indices_the_vertices_are_triangles_or_a_loop),
        cmocka_unit_test(minus_zero_is_zero),
        cmocka_unit_test(edges_that_nearly_meet_are_welded_at_any_scale),
        cmocka_unit_test(a_gap_of_a_few_millionths_stays_open),
        cmocka_unit_test(a_row_of_near_vertices_does_not_collapse),
        cmocka_unit_test(unused_vertices_and_collapsed_facets_are_dropped),
        cmocka_unit_test(an_open_mesh_is_made_and_keeps_its_winding),
        cmocka_unit_test(an_edge_of_three_facets_is_open),
        cmocka_unit_test(a_definition_must_be_whole),
        cmocka_unit_test(counts_must_make_facets),
        cmocka_unit_test(a_bad_item_is_named),
        cmocka_unit_test(a_null_mesh_has_no_info),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
