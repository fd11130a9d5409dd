// Segments, chains and polygons.
#include "support/draw_recorder.h"
#include "support/errors.h"
#include "support/scenes/terrain.h"

static const vec_t square[] = {{0, 0}, {4, 0}, {4, 4}, {0, 4}};

static bool is_inside(const edn_world *world, double x, double y) {
    const ed2_probe probe = ed2_probe_point(place(x, y, 0));
    return ed2_world_query_any(world, &probe, NULL);
}

// The side that a ray hits, or -1.
static int side_hit(const edn_world *world, double x, double y, vec_t shift) {
    ed2_hit hit;
    return ed2_world_raycast(world, place(x, y, 0), shift, NULL, &hit) ? (int)hit.collider.child : -1;
}

// ---- Segments and chains

static void a_segment_stops_bodies_on_both_sides(void **state) {
    edn_world *world = fixture_open(state, 0);
    add_static_mesh(world, ed2_mesh_create_segment((vec_t){-3, 0}, (vec_t){3, 0}, NULL, NULL),
                    place(0, 0, 0));
    for (int side = -1; side <= 1; side += 2) {
        const edn_body body = add_body(world, ED_DYNAMIC, ball(0.25), place(side, side, 0));
        edn_body_set_velocity(world, body, xyz(0, -3 * side, 0));
        step_world(world, 40);
        assert_near(y_of(world, body), 0.25 * side, 0.01);
    }
}

static void a_chain_is_hollow_whether_or_not_it_is_closed(void **state) {
    for (int closed = 0; closed < 2; ++closed) {
        edn_world *world = fixture_open(state, 0);
        ed2_chain_def def;
        ed2_chain_def_init(&def);
        def.points = square;
        def.point_count = 4;
        def.closed = closed;
        add_static_mesh(world, ed2_mesh_create_chain(&def, NULL), place(0, 0, 0));
        assert_false(is_inside(world, 2, 2));
        assert_int_equal(side_hit(world, 2, 2, xyz(0, 5, 0)), 2);
        assert_int_equal(side_hit(world, 2, 2, xyz(-5, 0, 0)), closed ? 3 : -1);
    }
}

static void a_bad_chain_is_refused(void **state) {
    (void)state;
    ed_error error;
    assert_null(ed2_mesh_create_segment(square[1], square[1], NULL, &error));
    assert_error(error, ED_ERROR_OUT_OF_RANGE, "no facets with any size");
    assert_null(ed2_mesh_create_segment(square[1], (vec_t){0, NAN}, NULL, &error));
    assert_error(error, ED_ERROR_NOT_FINITE, "to.y");
    ed2_chain_def def;
    ed2_chain_def_init(&def);
    assert_null(ed2_mesh_create_chain(&def, &error));
    assert_error(error, ED_ERROR_NULL, "points");
    def.points = square;
    def.point_count = 1;
    assert_null(ed2_mesh_create_chain(&def, &error));
    assert_error(error, ED_ERROR_OUT_OF_RANGE, "point_count must be from 2");
}

// ---- Polygons

typedef struct figure {
    vec_t points[24];
    size_t count;
    size_t hole_starts[3];
    size_t hole_count;
} figure_t;

static ed2_polygon_def def_of(const figure_t *figure) {
    ed2_polygon_def def;
    ed2_polygon_def_init(&def);
    def.points = figure->points;
    def.point_count = figure->count;
    def.hole_starts = figure->hole_starts;
    def.hole_count = figure->hole_count;
    return def;
}

static void add_square(figure_t *figure, float x, float y, float side) {
    if (figure->count) figure->hole_starts[figure->hole_count++] = figure->count;
    for (int i = 0; i < 4; ++i)
        figure->points[figure->count++] = vec_add_scaled((vec_t){x, y}, square[i], side / 4);
}

static void refuse(const figure_t *figure, ed_status status, const char *words) {
    const ed2_polygon_def def = def_of(figure);
    ed_error error;
    assert_null(ed2_mesh_create_polygon(&def, &error));
    assert_error(error, status, words);
}

// The outer loop runs clockwise, and repeats its first point as its last.
static void sides_keep_their_indices_and_materials(void **state) {
    edn_world *world = fixture_open(state, 0);
    figure_t figure = {.points = {{0, 0}, {0, 4}, {4, 4}, {4, 0}, {0, 0}}, .count = 5};
    add_square(&figure, 1, 1, 2);
    ed2_polygon_def def = def_of(&figure);
    def.materials = (uint8_t[]){0, 1, 2, 3, 4, 5, 6, 7, 8};
    ed2_mesh *mesh = ed2_mesh_create_polygon(&def, NULL);
    assert_int_equal(ed2_mesh_get_info(mesh).dropped_count, 1);
    assert_memory_equal(ed2_mesh_get_info(mesh).materials, ((uint8_t[]){0, 1, 2, 3, 5, 6, 7, 8}), 8);
    assert_close(
        ed2_body_get_mass(world, add_body(world, ED_DYNAMIC, ed2_geometry_mesh(mesh), place(20, 0, 0))),
        12000, 1e-6);
    add_static_mesh(world, mesh, place(0, 0, 0));
    assert_int_equal(side_hit(world, 2, 5, xyz(0, -2, 0)), 1);
    assert_int_equal(side_hit(world, 2, 2, xyz(0, 2, 0)), 7);
}

static void each_fault_is_named(void **state) {
    (void)state;
    const ed_status bad = ED_ERROR_BAD_POLYGON;
    refuse(&(figure_t){.points = {{0, 0}, {2, 2}, {2, 0}, {0, 2}}, .count = 4}, bad, "sides 0 and 2 cross");
    refuse(&(figure_t){.points = {{0, 0}, {2, 2}, {2, 2}}, .count = 3}, bad,
           "the outer loop has fewer than 3");
    refuse(&(figure_t){.points = {{0, 0}, {9, 0}, {4, 1e-6F}}, .count = 3}, bad, "too thin");
    refuse(&(figure_t){.points = {{0, 0}, {9, 0}, {4, NAN}}, .count = 3}, ED_ERROR_NOT_FINITE, "points[2].y");
    figure_t holed = {0};
    add_square(&holed, 0, 0, 9);
    add_square(&holed, 1, 1, 4);
    const struct {
        float x, y;
        const char *words;
    } holes[] = {{2, 2, "hole 1 lies inside hole 0"},
                 {2, 11, "hole 1 lies outside the outer loop"},
                 {-3, 2, "hole 1 lies outside the outer loop"},
                 {-0.5F, 7, "on the outer loop and at"},
                 {4.5F, 2, "on hole 0 and at"}};
    for (size_t i = 0; i < COUNT_OF(holes); ++i) {
        figure_t figure = holed;
        add_square(&figure, holes[i].x, holes[i].y, 1);
        refuse(&figure, bad, holes[i].words);
    }
    holed.hole_starts[0] = 8;
    refuse(&holed, ED_ERROR_OUT_OF_RANGE, "hole_starts[0]");
}

// ---- An oracle that tries every pair of sides. It is exact for small whole coordinates.

static size_t loop_start(const figure_t *figure, size_t loop) {
    if (loop > figure->hole_count) return figure->count;
    return loop ? figure->hole_starts[loop - 1] : 0;
}

static size_t next_of(const figure_t *figure, size_t point) {
    size_t loop = 0;
    while (loop_start(figure, loop + 1) <= point)
        ++loop;
    return point + 1 == loop_start(figure, loop + 1) ? loop_start(figure, loop) : point + 1;
}

static float area(vec_t a, vec_t b, vec_t c) {
    return vec_cross(vec_sub(b, a), vec_sub(c, a));
}

static bool lies_on(vec_t a, vec_t b, vec_t point) {
    return area(a, b, point) == 0 && vec_dot(vec_sub(a, point), vec_sub(b, point)) <= 0;
}

// Whether the side from point j crosses side i, or starts on it without being the next.
static bool sides_meet(const figure_t *figure, size_t i, size_t j) {
    const vec_t a = figure->points[i];
    const vec_t b = figure->points[next_of(figure, i)];
    const vec_t c = figure->points[j];
    const vec_t d = figure->points[next_of(figure, j)];
    return (area(a, b, c) * area(a, b, d) < 0 && area(c, d, a) * area(c, d, b) < 0) ||
           (j != i && j != next_of(figure, i) && lies_on(a, b, c));
}

static bool loop_holds(const figure_t *figure, size_t loop, vec_t point) {
    bool holds = false;
    for (size_t i = loop_start(figure, loop); i < loop_start(figure, loop + 1); ++i) {
        const vec_t a = figure->points[i];
        const vec_t b = figure->points[next_of(figure, i)];
        holds ^= (a.y > point.y) != (b.y > point.y) && (area(a, b, point) > 0) == (b.y > a.y);
    }
    return holds;
}

static bool is_sound(const figure_t *figure) {
    for (size_t i = 0; i < figure->count * figure->count; ++i) {
        if (sides_meet(figure, i / figure->count, i % figure->count)) return false;
    }
    for (size_t hole = 1; hole <= figure->hole_count; ++hole) {
        for (size_t loop = 0; loop <= figure->hole_count; ++loop) {
            if (loop != hole && loop_holds(figure, loop, figure->points[loop_start(figure, hole)]) != !loop)
                return false;
        }
    }
    return true;
}

// Within `spread` of a corner. No point equals the one before it, or the loop's first.
static void add_random_loop(figure_t *figure, random_t *random, uint32_t count, vec_t corner,
                            uint32_t spread) {
    const size_t first = figure->count;
    if (first) figure->hole_starts[figure->hole_count++] = first;
    while (figure->count < first + count) {
        const float x = (float)random_below(random, spread);
        const vec_t point = vec_add(corner, (vec_t){x, (float)random_below(random, spread)});
        if (figure->count == first || (vec_length_sq(vec_sub(point, figure->points[first])) > 0 &&
                                       vec_length_sq(vec_sub(point, figure->points[figure->count - 1])) > 0))
            figure->points[figure->count++] = point;
    }
}

static figure_t random_figure(random_t *random) {
    figure_t figure = {0};
    const uint32_t holes = random_below(random, 3);
    add_random_loop(&figure, random, 3 + random_below(random, holes ? 3 : 7), vec_splat(0), holes ? 24 : 6);
    for (uint32_t i = 0; i < holes; ++i) {
        const float x = (float)(7 + random_below(random, 7));
        add_random_loop(&figure, random, 3, (vec_t){x, (float)(7 + random_below(random, 7))}, 3);
    }
    return figure;
}

static void check_solid(void **state, const figure_t *figure, ed2_mesh *mesh, random_t *random) {
    const ed2_geometry geometry = ed2_geometry_mesh(mesh);
    const ed2_draw_def def = recorder_begin(ED_DRAW_COLLIDERS);
    ed2_geometry_draw(&geometry, pose_at(0, 0, 0), 1, &def, NULL);
    assert_close(recorded_volume(), ed2_mesh_get_info(mesh).volume, 1e-4);
    edn_world *world = fixture_open(state, 0);
    add_static_mesh(world, mesh, place(0, 0, 0));
    for (int i = 0; i < 10; ++i) {
        const vec_t point =
            vec_add(figure->points[random_below(random, figure->count)], random_vec(random, -1, 1));
        bool is_held = false;
        for (size_t loop = 0; loop <= figure->hole_count; ++loop)
            is_held ^= loop_holds(figure, loop, point);
        assert_int_equal(is_inside(world, point.x, point.y), is_held);
    }
}

static void random_figures_are_judged_as_the_oracle_does(void **state) {
    random_t random = {1};
    int sound[3] = {0};
    for (int trial = 0; trial < 8000; ++trial) {
        const figure_t figure = random_figure(&random);
        const ed2_polygon_def def = def_of(&figure);
        ed_error error;
        ed2_mesh *mesh = ed2_mesh_create_polygon(&def, &error);
        assert_int_equal(error.status, is_sound(&figure) ? ED_OK : ED_ERROR_BAD_POLYGON);
        if (mesh) check_solid(state, &figure, mesh, &random);
        sound[figure.hole_count] += mesh != NULL;
    }
    for (int holes = 0; holes < 3; ++holes)
        assert_at_least(sound[holes], 10);
}

// The sweep line cuts all the teeth at once.
static void one_bent_tooth_is_found_in_a_large_comb(void **state) {
    (void)state;
    enum { TEETH = 5000, COUNT = 2 * TEETH + 2 };
    static vec_t points[COUNT] = {[COUNT - 2] = {1, TEETH}, {0, TEETH / 2.0F}};
    for (int i = 0; i < 2 * TEETH; ++i)
        points[i] = (vec_t){i % 2 ? 1001.0F : 1.0F, (float)i / 2};
    ed2_polygon_def def;
    ed2_polygon_def_init(&def);
    def.points = points;
    def.point_count = COUNT;
    ed2_mesh *mesh = ed2_mesh_create_polygon(&def, NULL);
    assert_close(ed2_mesh_get_info(mesh).volume, TEETH * 500.5, 1e-6);
    ed2_mesh_release(mesh);
    points[6001].y += 1.25F;
    ed_error error;
    assert_null(ed2_mesh_create_polygon(&def, &error));
    assert_error(error, ED_ERROR_BAD_POLYGON, "sides 600");
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    figure_t figure = {0};
    add_square(&figure, 0, 0, 9);
    add_square(&figure, 1, 1, 4);
    ed2_polygon_def def = def_of(&figure);
    test_heap_t heap = {.refusals = 1};
    for (uint64_t refused = 1; heap.refusals; ++refused) {
        heap = (test_heap_t){.first_refused = refused, .last_refused = refused, .poison = 0xA5};
        def.allocator = heap_allocator(&heap);
        ed_error error;
        ed2_mesh_release(ed2_mesh_create_polygon(&def, &error));
        assert_int_equal(error.status, heap.refusals ? ED_ERROR_OUT_OF_MEMORY : ED_OK);
        assert_int_equal(heap.bytes_held, 0);
    }
}

int test_outlines(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_segment_stops_bodies_on_both_sides),
        fixture_test(a_chain_is_hollow_whether_or_not_it_is_closed),
        cmocka_unit_test(a_bad_chain_is_refused),
        fixture_test(sides_keep_their_indices_and_materials),
        cmocka_unit_test(each_fault_is_named),
        fixture_test(random_figures_are_judged_as_the_oracle_does),
        cmocka_unit_test(one_bent_tooth_is_found_in_a_large_comb),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
