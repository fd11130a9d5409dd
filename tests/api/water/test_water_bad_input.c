// Calls on water that must be refused by name, and change nothing.
#include "support/digest.h"
#include "support/errors.h"
#include "support/scenes/meshes.h"
#include "support/water.h"

static edn_water water; // far below the fixture's bodies
static uint64_t water_digest;

static uint64_t digest_now(void) {
    uint64_t digest = 0;
    digest_water(&digest, error_fixture.world);
    return digest;
}

static int open_with_water(void **state) {
    error_fixture_open(state);
    const edn_wave wave = wave_along_x(0.1, 5);
    edn_water_def def = water_with(&wave, 1);
    def.position.y = -100;
    water = edn_water_create(error_fixture.world, &def);
    water_digest = digest_now();
    error_fixture_accept();
    return 0;
}

static int close_with_water(void **state) {
    assert_int_equal(digest_now(), water_digest);
    return error_fixture_close(state);
}

#define WATER_TEST(test) cmocka_unit_test_setup_teardown(test, open_with_water, close_with_water)

static void refuse_def(const edn_water_def *def, ed_status status, const char *argument) {
    assert_zero_result(edn_water_create(error_fixture.world, def).id, status, argument);
    assert_refused(edn_water_set_def(error_fixture.world, water, def), status, argument);
}

#define REFUSE_MEMBER(member, value, status, argument)                                                       \
    do {                                                                                                     \
        edn_wave waves[] = {wave_along_x(0.1, 5), wave_along_x(0.1, 5)};                                     \
        edn_water_def def = water_with(waves, COUNT_OF(waves));                                              \
        (member) = (value);                                                                                  \
        refuse_def(&def, status, argument);                                                                  \
    } while (0)

static void bad_waters(void **state) {
    (void)state;
    refuse_def(NULL, ED_ERROR_NULL, "def");
    refuse_def(&(edn_water_def){.density = 1000}, ED_ERROR_DEF_NOT_INITIALIZED, "water_def_init");
    REFUSE_MEMBER(def.position.y, NAN, ED_ERROR_NOT_FINITE, "position");
    REFUSE_MEMBER(def.position.x, 1e30, ED_ERROR_OUT_OF_RANGE, "position");
    REFUSE_MEMBER(def.size.y, -1, ED_ERROR_OUT_OF_RANGE, "size.y");
    REFUSE_MEMBER(def.size.x, INFINITY, ED_ERROR_NOT_FINITE, "size.x");
    REFUSE_MEMBER(def.density, 0, ED_ERROR_NOT_POSITIVE, "density");
    REFUSE_MEMBER(def.flow.x, NAN, ED_ERROR_NOT_FINITE, "flow");
    REFUSE_MEMBER(def.drag, -1, ED_ERROR_OUT_OF_RANGE, "drag");
    REFUSE_MEMBER(def.waves, NULL, ED_ERROR_NULL, "waves");
    REFUSE_MEMBER(def.wave_count, ED_MAX_WAVES + 1, ED_ERROR_OUT_OF_RANGE, "wave_count");
}

static void bad_waves(void **state) {
    (void)state;
    REFUSE_MEMBER(waves[1].wavelength, 0, ED_ERROR_NOT_POSITIVE, "waves[1].wavelength");
    REFUSE_MEMBER(waves[0].wavelength, -3, ED_ERROR_NOT_POSITIVE, "waves[0].wavelength");
    REFUSE_MEMBER(waves[1].wavelength, NAN, ED_ERROR_NOT_FINITE, "waves[1].wavelength");
    REFUSE_MEMBER(waves[1].amplitude, -1, ED_ERROR_OUT_OF_RANGE, "waves[1].amplitude");
    REFUSE_MEMBER(waves[1].direction.x, 0, ED_ERROR_ZERO_VECTOR, "waves[1].direction");
    REFUSE_MEMBER(waves[1].direction.y, 0.5F, ED_ERROR_OUT_OF_RANGE, "waves[1].direction must be level");
    REFUSE_MEMBER(waves[1].phase, INFINITY, ED_ERROR_NOT_FINITE, "waves[1].phase");
    REFUSE_MEMBER(waves[1].steepness, -1, ED_ERROR_OUT_OF_RANGE, "waves[1].steepness");
    REFUSE_MEMBER(waves[1].speed, 2, ED_ERROR_OUT_OF_RANGE, "has_speed");
    REFUSE_MEMBER(waves[1].reserved[2], 1, ED_ERROR_OUT_OF_RANGE, "waves[1].reserved");
}

// Each of the pair squeezes the surface by 0.6, whichever way it runs.
static void waves_that_loop(void **state) {
    (void)state;
    REFUSE_MEMBER(waves[1].steepness, 8, ED_ERROR_WAVES_LOOP, "steepness");
    edn_wave pair[] = {wave_along_x(0.6, 2 * PI), wave_along_x(0.6, 2 * PI)};
    pair[0].steepness = pair[1].steepness = 1;
    pair[1].direction.x = -1;
    const edn_water_def def = water_with(pair, 2);
    refuse_def(&def, ED_ERROR_WAVES_LOOP, "1.2");
}

static void refuse_handle(edn_water bad, ed_status status) {
    edn_world *world = error_fixture.world;
    edn_water_def def = water_with(NULL, 0);
    const point_t point = place(0, 0, 0);
    const edn_water_grid grid = grid_over(point, xyz(1, 0, 1), 2, 2);
    double height = 0;
    edn_water_sample sample;
    vec_t vertices[4];
    ed_water_uniforms uniforms;
    assert_false(edn_water_is_valid(world, bad));
    assert_refused(edn_water_destroy(world, bad), status, "water");
    assert_refused(edn_water_get_def(world, bad, &def), status, "water");
    assert_refused(edn_water_set_def(world, bad, &def), status, "water");
    assert_zero_result(edn_water_get_height(world, bad, point), status, "water");
    assert_zero_result(edn_water_get_sample(world, bad, point).height, status, "water");
    assert_refused(edn_water_get_heights(world, bad, &point, 1, &height), status, "water");
    assert_refused(edn_water_get_samples(world, bad, &point, 1, &sample), status, "water");
    assert_refused(edn_water_fill_grid(world, bad, &grid, vertices, NULL), status, "water");
    assert_refused(edn_water_get_uniforms(world, bad, point, 0, &uniforms), status, "water");
}

static void bad_handles(void **state) {
    (void)state;
    const edn_water_def def = def_of_water(error_fixture.world, water);
    const edn_water gone = edn_water_create(error_fixture.world, &def);
    edn_water_destroy(error_fixture.world, gone);
    error_fixture_accept();
    refuse_handle(gone, ED_ERROR_STALE_HANDLE);
    refuse_handle((edn_water){0}, ED_ERROR_NULL);
    assert_refused(edn_body_set_floats(error_fixture.world, (edn_body){0}, NULL), ED_ERROR_NULL, "body");
    assert_zero_result(edn_body_get_floats(error_fixture.world, (edn_body){0}, NULL), ED_ERROR_NULL, "body");
    assert_zero_result(edn_body_get_immersion(error_fixture.world, (edn_body){0}).water.id, ED_ERROR_NULL,
                       "body");
    assert_false(edn_water_is_valid(NULL, water));
}

static void bad_queries(void **state) {
    (void)state;
    edn_world *world = error_fixture.world;
    const point_t points[] = {place(0, 0, 0), place(NAN, 0, 0)};
    double heights[2] = {0};
    edn_water_sample samples[2];
    assert_zero_result(edn_world_find_water(world, points[1], 1).id, ED_ERROR_NOT_FINITE, "point");
    assert_zero_result(edn_water_get_height(world, water, points[1]), ED_ERROR_NOT_FINITE, "point");
    assert_zero_result(edn_water_get_sample(world, water, points[1]).height, ED_ERROR_NOT_FINITE, "point");
    assert_refused(edn_water_get_heights(world, water, points, 2, heights), ED_ERROR_NOT_FINITE, "points[1]");
    assert_near(heights[0], 0, 0);
    assert_refused(edn_water_get_samples(world, water, points, 2, samples), ED_ERROR_NOT_FINITE, "points[1]");
    assert_refused(edn_water_get_heights(world, water, NULL, 1, heights), ED_ERROR_NULL, "points");
    assert_refused(edn_water_get_heights(world, water, points, 1, NULL), ED_ERROR_NULL, "heights");
    assert_refused(edn_water_get_samples(world, water, points, 1, NULL), ED_ERROR_NULL, "samples");
    assert_zero_result(edn_world_get_waters(world, NULL, 1), ED_ERROR_NULL, "waters");
    assert_refused(edn_water_get_def(world, water, NULL), ED_ERROR_NULL, "def");
    assert_refused(edn_world_set_water_time(world, NAN), ED_ERROR_NOT_FINITE, "time");
    assert_refused(edn_world_set_water_time(world, 1e15), ED_ERROR_OUT_OF_RANGE, "time");
}

#define REFUSE_GRID(member, value, status, argument)                                                         \
    do {                                                                                                     \
        edn_water_grid grid = good;                                                                          \
        (member) = (value);                                                                                  \
        assert_refused(edn_water_fill_grid(world, water, &grid, vertices, NULL), status, argument);          \
    } while (0)

static void bad_drawing(void **state) {
    (void)state;
    edn_world *world = error_fixture.world;
    const point_t origin = place(0, 0, 0);
    const edn_water_grid good = grid_over(origin, xyz(1, 0, 1), 2, 2);
    vec_t vertices[4];
    ed_water_uniforms uniforms;
    REFUSE_GRID(grid.columns, 1, ED_ERROR_OUT_OF_RANGE, "grid.columns");
    REFUSE_GRID(grid.size.x, NAN, ED_ERROR_NOT_FINITE, "grid.size");
    REFUSE_GRID(grid.origin.x, INFINITY, ED_ERROR_NOT_FINITE, "grid.origin");
    REFUSE_GRID(grid.time_offset, NAN, ED_ERROR_NOT_FINITE, "grid.time_offset");
    REFUSE_GRID(grid.reserved[0], 1, ED_ERROR_OUT_OF_RANGE, "grid.reserved");
    assert_refused(edn_water_fill_grid(world, water, NULL, vertices, NULL), ED_ERROR_NULL, "grid");
    assert_refused(edn_water_fill_grid(world, water, &good, NULL, NULL), ED_ERROR_NULL, "vertices");
    assert_refused(edn_water_get_uniforms(world, water, origin, 0, NULL), ED_ERROR_NULL, "uniforms");
    assert_refused(edn_water_get_uniforms(world, water, origin, NAN, &uniforms), ED_ERROR_NOT_FINITE,
                   "time_offset");
}

#define REFUSE_FLOATS(member, value, status, argument)                                                       \
    do {                                                                                                     \
        vec_t points[] = {xyz(1, 0, 0), xyz(-1, 0, 0)};                                                      \
        edn_floats_def def = floats_at(points, COUNT_OF(points), 100);                                       \
        (member) = (value);                                                                                  \
        assert_refused(edn_body_set_floats(error_fixture.world, error_fixture.body, &def), status,           \
                       argument);                                                                            \
    } while (0)

static void bad_floats(void **state) {
    (void)state;
    edn_mesh *mesh = box_mesh(xyz(1, 1, 1));
    REFUSE_FLOATS(def.mesh, mesh, ED_ERROR_OUT_OF_RANGE, "both");
    edn_mesh_release(mesh);
    REFUSE_FLOATS(def.point_count, 0, ED_ERROR_NULL, "neither");
    REFUSE_FLOATS(def.points, NULL, ED_ERROR_NULL, "points");
    REFUSE_FLOATS(points[1].y, NAN, ED_ERROR_NOT_FINITE, "points[1]");
    REFUSE_FLOATS(def.stiffness, 0, ED_ERROR_NOT_POSITIVE, "stiffness");
    REFUSE_FLOATS(def.water_drag, -1, ED_ERROR_OUT_OF_RANGE, "water_drag");
    REFUSE_FLOATS(def.water_angular_drag, NAN, ED_ERROR_NOT_FINITE, "water_angular_drag");
    REFUSE_FLOATS(def.header, (ed_def_header){0}, ED_ERROR_DEF_NOT_INITIALIZED, "floats_def_init");
}

// A box with no lid has four open edges, or two loose ends.
static void an_open_float_mesh(void **state) {
    (void)state;
    soup_t soup = {0};
    for (int face = 1; face < 2 * DIM; ++face)
        soup_add_box_face(&soup, vec_splat(0), vec_splat(1), face / 2, face % 2);
    edn_mesh *mesh = soup_to_mesh(&soup);
    const edn_floats_def def = floats_of_mesh(mesh);
    assert_refused(edn_body_set_floats(error_fixture.world, error_fixture.body, &def), ED_ERROR_OPEN_MESH,
                   DIM == 3 ? "4 open edges" : "2 loose ends");
    edn_mesh_release(mesh);
}

int test_water_bad_input(void) {
    const struct CMUnitTest tests[] = {
        WATER_TEST(bad_waters),  WATER_TEST(bad_waves),          WATER_TEST(waves_that_loop),
        WATER_TEST(bad_handles), WATER_TEST(bad_queries),        WATER_TEST(bad_drawing),
        WATER_TEST(bad_floats),  WATER_TEST(an_open_float_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
