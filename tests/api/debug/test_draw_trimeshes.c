// Static triangle meshes in debug drawing and in explanations.
#include "support/draw_recorder.h"
#include "support/scenes/terrain.h"

#include <string.h>

#define BOTH (ED_DRAW_COLLIDERS | ED_DRAW_COLLIDER_EDGES)

static double flat(double x, double z) {
    (void)x;
    (void)z;
    return 0;
}

// It releases the mesh.
static void draw(edn_mesh *mesh, vec_t scale, point_t origin, float range) {
    const edn_geometry geometry = edn_geometry_scaled_mesh(mesh, scale);
    edn_draw_def def = recorder_begin(BOTH);
    def.origin = origin;
    def.range = range;
    assert_int_equal(edn_geometry_draw(&geometry, pose_at(0, 0, 0), 1, &def, NULL), ED_OK);
    edn_mesh_release(mesh);
}

static void a_scaled_or_mirrored_mesh_still_faces_outwards(void **state) {
    (void)state;
    const vec_t scales[] = {xyz(2, 3, 1), xyz(-2, 3, 1), xyz(2, -3, 1), xyz(-2, -3, 1), xyz(-2, -3, -1)};
    for (size_t i = 0; i < COUNT_OF(scales); ++i) {
        edn_mesh *mesh = blob_mesh(8);
        const edn_mesh_info info = edn_mesh_get_info(mesh);
        const vec_t corner = vec_mul(info.vertices[3], scales[i]);
        draw(mesh, scales[i], place(0, 0, 0), 100);
        assert_close(recorded_volume(), 6 * info.volume, 1e-4);
        assert_non_null(find_recorded(LINES, corner));
    }
}

static void only_the_facets_in_range_are_drawn(void **state) {
    (void)state;
    draw(terrain_mesh(100, 1, flat), xyz(2, 1, 2), place(60, 1, 0), 5);
    const aabb_t bounds = recorded_bounds(LINES);
    assert_between(bounds.low.x, -8, -4);
    assert_between(bounds.high.x, 4, 8);
    assert_int_equal(recorder.counts[TRIANGLES] > 0, DIM == 3);
}

static void the_inside_of_a_large_outline_is_filled_far_from_its_sides(void **state) {
    (void)state;
    if (DIM == 3) return; // only surfaces are drawn
    soup_t soup = {0};
    soup_add_ball(&soup, vec_splat(0), 100, 5000);
    draw(soup_to_mesh(&soup), vec_splat(1), place(0, 0, 0), 5);
    assert_int_equal(recorder.counts[LINES], 0);
    assert_close(recorded_volume(), 10 * 200, 1e-3);
}

static void a_room_is_filled_only_on_a_dynamic_body(void **state) {
    if (DIM == 3) return;
    edn_world *world = fixture_open(state, 0);
    soup_t soup = {0};
    soup_add_box(&soup, vec_splat(0), vec_splat(2));
    soup_flip(&soup, 0, soup_facet_count(&soup));
    const edn_body body = add_static_mesh(world, soup_to_mesh(&soup), place(0, 0, 0));
    assert_int_equal(record_world(world, BOTH), 4);
    edn_body_set_type(world, body, ED_DYNAMIC);
    record_world(world, BOTH);
    assert_close(recorded_volume(), 4, 1e-6);
}

static bool keep_contact(void *context, edn_contact_edit *contact) {
    (void)context;
    (void)contact;
    return true;
}

static bool tells_of(const edn_world *world, edn_body a, edn_body b, const char *words) {
    const edn_explanation explanation = edn_world_explain(world, a, b);
    return strstr(explanation.text, words);
}

static void explanations_tell_of_one_way_materials_and_the_hook(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body ground = add_static_mesh(world, terrain_mesh(4, 1, flat), place(0, 0, 0));
    const edn_body roof = add_static_mesh(world, terrain_mesh(4, 1, flat), place(0, 5, 0));
    const edn_body marble = add_body(world, ED_DYNAMIC, ball(0.5), place(0, 2, 0));
    assert_true(tells_of(world, ground, roof, "Neither is dynamic"));
    assert_false(tells_of(world, ground, roof, "apart"));
    assert_true(tells_of(world, ground, marble, "1.5 m apart"));
    assert_false(tells_of(world, ground, marble, "one-way"));

    const ed_material platform = {.one_way = {0, 1}};
    edn_shape_set_materials(world, first_shape(world, ground), &platform, 1);
    edn_shape_set_calls_hook(world, first_shape(world, marble), true);
    assert_true(tells_of(world, ground, marble, "Body A has a one-way material"));
    assert_false(tells_of(world, ground, marble, "hook"));
    edn_world_set_contact_hook(world, keep_contact, NULL);
    assert_true(tells_of(world, ground, marble, "hook"));
}

int test_draw_trimeshes(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scaled_or_mirrored_mesh_still_faces_outwards),
        cmocka_unit_test(only_the_facets_in_range_are_drawn),
        cmocka_unit_test(the_inside_of_a_large_outline_is_filled_far_from_its_sides),
        fixture_test(a_room_is_filled_only_on_a_dynamic_body),
        fixture_test(explanations_tell_of_one_way_materials_and_the_hook),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
