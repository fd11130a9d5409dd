// The limits of docs/limits.md: the last value within each is taken, and the first beyond it is refused.
#include "support/errors.h"
#include "support/water.h"
#include "world/world.h"

#include <stdio.h>

#define WORLD error_fixture.world
#define BODY error_fixture.world, error_fixture.body

// Whether a handle was made, as a status.
#define MADE(handle) ((handle).id ? ED_OK : error_fixture.log.last.status)

static void forget_call(void) {
    assert_int_equal(error_fixture.log.count, 0);
    assert_int_equal(edn_world_restore(WORLD, error_fixture.start), ED_OK);
}

// `call` uses `value`, and gives a status.
#define assert_last_taken(call, last, beyond, argument)                                                      \
    do {                                                                                                     \
        double value = (last);                                                                               \
        assert_int_equal(call, ED_OK);                                                                       \
        forget_call();                                                                                       \
        value = (beyond);                                                                                    \
        assert_refused(call, ED_ERROR_OUT_OF_RANGE, argument);                                               \
    } while (0)

// A limit that is no float may be met to the nearest one.
#define assert_range(call, low, high, argument)                                                              \
    do {                                                                                                     \
        assert_last_taken(call, (low) + 1e-6 * fabs(low), (low)-1e-6 * fabs(low) - 1e-30, argument);         \
        assert_last_taken(call, (high) * (1 - 1e-6), (high) * (1 + 1e-6), argument);                         \
    } while (0)

static ed_status try_shape(edn_geometry geometry, double offset) {
    edn_shape_def def = make_shape_def(geometry);
    def.offset.x = (float)offset;
    return MADE(edn_shape_create(BODY, &def));
}

static void magnitudes_of_bodies(void **state) {
    (void)state;
    assert_range(edn_body_teleport(BODY, place(value, 0, 0), rot_identity()), -1e9, 1e9, "position");
    assert_range(try_shape(ball(value), 0), 1e-4, 1e6, "radius");
    assert_range(try_shape(ball(1), value), -1e6, 1e6, "offset");
    assert_range(edn_body_set_velocity(BODY, xyz(value, 0, 0)), -1e7, 1e7, "velocity");
    assert_range(edn_body_set_angular_velocity(BODY, about_z(value)), -1e7, 1e7, "angular_velocity");
    assert_range(edn_body_set_mass(BODY, value), 1e-9, 1e15, "mass");
    assert_range(edn_shape_set_density(WORLD, error_fixture.shape, value), 1e-9, 1e15, "density");
    assert_range(edn_body_set_inertia(BODY, inertia_diagonal(angular_splat(value))), 1e-20, 1e27, "inertia");
    assert_range(edn_body_add_force(BODY, xyz(value, 0, 0), ED_FORCE), -1e25, 1e25, "force");
    assert_range(edn_body_add_torque(BODY, about_z(value), ED_FORCE), -1e25, 1e25, "torque");
    assert_range(edn_body_set_gravity_scale(BODY, value), -1e6, 1e6, "gravity_scale");
    assert_range(edn_body_set_drag(BODY, value), 0.0, 1e6, "drag");
    assert_range(edn_shape_set_material(WORLD, error_fixture.shape, ed_material_make(value, 0)), 0.0, 1e6,
                 "friction");
    assert_range(edn_world_set_gravity(WORLD, xyz(0, value, 0)), -1e6, 1e6, "gravity");
    assert_range(edn_world_step(WORLD, value), 1e-6, 10.0, "time_step");
}

static ed_status set_spring(double stiffness, ed_force_mode mode) {
    const ed_joint_spring spring = {.stiffness = (float)stiffness, .mode = mode};
    return edn_joint_set_spring(WORLD, error_fixture.joint, ED_AXIS_ANGLE, spring);
}

static ed_status add_grab(double frequency) {
    edn_grab_def def = make_grab_def(error_fixture.body, place(0, 0, 0));
    def.frequency = (float)frequency;
    return MADE(edn_grab_create(WORLD, &def));
}

static ed_status set_character(double radius, double slope_limit) {
    edn_character_def def;
    edn_character_def_init(&def);
    def.radius = (float)radius;
    def.height = 1000;
    def.slope_limit = (float)slope_limit;
    edn_body_set_type(BODY, ED_KINEMATIC);
    const ed_status status = edn_body_set_character(BODY, &def);
    edn_world_restore(WORLD, error_fixture.start);
    return status;
}

static ed_status add_water(double density, double flow, double wavelength, size_t wave_count) {
    edn_wave waves[ED_MAX_WAVES + 1];
    for (size_t i = 0; i < wave_count; ++i)
        waves[i] = wave_along_x(0, wavelength);
    edn_water_def def = water_with(waves, wave_count);
    def.density = (float)density;
    def.flow.x = (float)flow;
    return MADE(edn_water_create(WORLD, &def));
}

static ed_status set_floats(size_t count, double stiffness) {
    static vec_t points[(1 << 20) + 1];
    const edn_floats_def def = floats_at(points, count, stiffness);
    return edn_body_set_floats(BODY, &def);
}

static void magnitudes_of_features(void **state) {
    (void)state;
    assert_range(set_spring(value, ED_FORCE), 0.0, 1e15, "stiffness");
    assert_range(set_spring(value, ED_ACCELERATION), 0.0, 1e12, "stiffness");
    assert_range(add_grab(value), 1e-3, 1e4, "frequency");
    assert_range(set_character(value, 1), 0.01, 500.0, "radius");
    assert_range(set_character(1, value), 0.0, 1.5, "slope_limit");
    assert_range(add_water(value, 0, 1, 0), 1e-9, 1e9, "density");
    assert_range(add_water(1, value, 1, 0), -1e4, 1e4, "flow");
    assert_range(add_water(1, 0, value, 1), 1e-3, 1e6, "wavelength");
    assert_range(edn_world_set_water_time(WORLD, value), -1e10, 1e10, "time");
    assert_range(set_floats(1, value), 1e-9, 1e18, "stiffness");
}

static ed_status fill_grid(uint32_t columns) {
    static vec_t vertices[2 * 32769];
    const edn_water_grid grid = grid_over(place(0, 0, 0), vec_splat(1), columns, 2);
    const ed_status status = edn_water_fill_grid(WORLD, add_sea(WORLD, NULL, 0), &grid, vertices, NULL);
    edn_world_restore(WORLD, error_fixture.start);
    return status;
}

static void counts(void **state) {
    (void)state;
    static const ed_material materials[257];
    assert_last_taken(edn_world_set_sub_steps(WORLD, value), 64, 65, "sub_steps");
    assert_last_taken(edn_world_set_thread_count(WORLD, value), 64, 65, "thread_count");
    assert_last_taken(add_water(1, 0, 1, value), 64, 65, "wave_count");
    assert_last_taken(edn_shape_set_materials(WORLD, error_fixture.shape, materials, value), 256, 257,
                      "count");
    assert_last_taken(set_floats(value, 1), 1 << 20, (1 << 20) + 1, "point_count");
    assert_last_taken(fill_grid(value), 32768, 32769, "columns");
}

// It is refused before a point is read.
static void points_for_a_hull(void **state) {
    (void)state;
    ed_error error;
    assert_null(edn_hull_create(&(vec_t){0}, (1 << 26) + 1, NULL, &error));
    assert_error(error, ED_ERROR_OUT_OF_RANGE, "67108864");
}

// To fill a world would take gigabytes, so its pools only say that they are full.
static void handles(void **state) {
    (void)state;
    pool_t *const pools[] = {&WORLD->bodies.pool, &WORLD->shapes.pool, &WORLD->joints.graph.pool};
    const edn_body_def body = make_body_def(ED_DYNAMIC, place(0, 0, 0));
    const edn_joint_def joint =
        make_joint_def(ED_JOINT_BALL, error_fixture.body, error_fixture.other, place(0, 0, 0));
    for (size_t i = 0; i < COUNT_OF(pools); ++i) {
        const uint32_t count = pools[i]->slots.count;
        pools[i]->slots.count = MAX_HANDLES;
        const ed_status status = i == 0   ? MADE(edn_body_create(WORLD, &body))
                                 : i == 1 ? try_shape(ball(1), 0)
                                          : MADE(edn_joint_create(WORLD, &joint));
        pools[i]->slots.count = count;
        assert_refused(status, ED_ERROR_LIMIT, "at most 16777215");
    }
}

// The file is a hole, which takes no room.
static void size_of_a_save(void **state) {
    (void)state;
#ifdef _WIN32
    skip(); // there it would
#endif
    const char *path = DIM == 2 ? "too-large-2d.eider" : "too-large-3d.eider";
    FILE *file = fopen(path, "wb");
    assert_true(file && fseek(file, INT32_MAX, SEEK_SET) == 0 && fputc(0, file) == 0 && fclose(file) == 0);
    const ed_status status = edn_world_load_file(WORLD, path);
    remove(path);
    assert_refused(status, ED_ERROR_LIMIT, "2 GiB");
}

int test_limits(void) {
    const struct CMUnitTest tests[] = {
        ERROR_TEST(magnitudes_of_bodies),
        ERROR_TEST(magnitudes_of_features),
        ERROR_TEST(counts),
        cmocka_unit_test(points_for_a_hull),
        ERROR_TEST(handles),
        ERROR_TEST(size_of_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
