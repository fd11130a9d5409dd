// Tile maps.
#include "support/digest.h"
#include "support/draw_recorder.h"
#include "support/errors.h"
#include "support/events.h"
#include "support/fixture.h"

enum { COLUMNS = 70, ROWS = 40, PLAIN = 0, UPWARD = 1, SIDEWAYS = 2 };

static const ed2_tile full = {ED_TILE_FULL, PLAIN};
static const ed2_tile platform = {ED_TILE_FULL, UPWARD};
static const ed2_tile empty = {0};

static ed2_tile_map_def def_of(const ed2_tile *tiles) {
    static ed_material materials[3];
    materials[PLAIN] = materials[UPWARD] = materials[SIDEWAYS] = ed_material_make(0, 0);
    materials[UPWARD].one_way[1] = materials[SIDEWAYS].one_way[0] = 1;
    ed2_tile_map_def def;
    ed2_tile_map_def_init(&def);
    def.columns = COLUMNS;
    def.rows = ROWS;
    def.tiles = tiles;
    def.materials = materials;
    def.material_count = COUNT_OF(materials);
    return def;
}

typedef struct level {
    edn_world *world;
    edn_body body;
    ed2_tile_map map;
} level_t;

// Row 0 is a floor.
static level_t add_level(edn_world *world, ed_body_type type) {
    ed2_tile tiles[ROWS][COLUMNS] = {0};
    for (int column = 0; column < COLUMNS; ++column)
        tiles[0][column] = full;
    const ed2_tile_map_def def = def_of(tiles[0]);
    const edn_body body = add_empty_body(world, type, place(0, 0, 0));
    return (level_t){world, body, ed2_tile_map_create(world, body, &def)};
}

static void set(level_t level, uint32_t column, uint32_t row, ed2_tile tile) {
    assert_int_equal(ed2_tile_map_set_tile(level.world, level.map, column, row, tile), ED_OK);
}

static bool is_inside(const edn_world *world, double x, double y) {
    const ed2_probe probe = ed2_probe_point(place(x, y, 0));
    return ed2_world_query_any(world, &probe, NULL);
}

static edn_body add_crate(edn_world *world, double x, double y, vec_t velocity) {
    const edn_body body = add_body(world, ED_DYNAMIC, cube(0.5), place(x, y, 0));
    set_surface(world, body, 0, 0);
    edn_body_set_velocity(world, body, velocity);
    return body;
}

// ---- Against an array of tiles

// At (u, v) in the tile, each from 0 to 1.
static bool tile_covers(uint8_t form, double u, double v) {
    const bool holds[] = {[ED_TILE_FULL] = true,
                          [ED_TILE_LOWER_LEFT] = u + v < 1,
                          [ED_TILE_LOWER_RIGHT] = v < u,
                          [ED_TILE_UPPER_LEFT] = u < v,
                          [ED_TILE_UPPER_RIGHT] = 1 < u + v};
    return holds[form];
}

static void check_tiles(level_t level, ed2_tile tiles[ROWS][COLUMNS], random_t *random) {
    for (uint32_t i = 0; i < ROWS * COLUMNS; ++i) {
        const uint32_t column = i % COLUMNS;
        const uint32_t row = i / COLUMNS;
        const ed2_tile tile = ed2_tile_map_get_tile(level.world, level.map, column, row);
        assert_memory_equal(&tile, &tiles[row][column], sizeof tile);
        const double u = random_below(random, 2) ? 0.1 : 0.8;
        const double v = random_below(random, 2) ? 0.05 : 0.95;
        assert_int_equal(is_inside(level.world, column + u, row + v), tile_covers(tile.form, u, v));
    }
}

static void edit_at_random(level_t level, ed2_tile tiles[ROWS][COLUMNS], random_t *random) {
    static ed2_tile patch[ROWS * COLUMNS];
    const uint32_t column = random_below(random, 40);
    const uint32_t row = random_below(random, 20);
    const uint32_t columns = 1 + random_below(random, COLUMNS - column);
    const uint32_t rows = 1 + random_below(random, ROWS - row);
    const bool clears = random_below(random, 4) == 0;
    for (uint32_t i = 0; i < columns * rows; ++i) {
        const uint8_t form = clears ? 0 : random_below(random, 6);
        patch[i] = (ed2_tile){form, form ? random_below(random, 4) : 0};
        tiles[row + i / columns][column + i % columns] = patch[i];
    }
    ed2_tile_map_set_tiles(level.world, level.map, column, row, columns, rows, clears ? NULL : patch);
}

static void edits_are_solid_where_they_should_be_and_a_restore_undoes_them(void **state) {
    const level_t level = add_level(fixture_open(state, 0), ED_STATIC);
    random_t random = {1};
    struct {
        ed2_tile tiles[ROWS][COLUMNS];
    } now = {0}, saved;
    ed2_tile_map_set_tiles(level.world, level.map, 0, 0, COLUMNS, ROWS, NULL);
    assert_int_equal(ed2_body_get_shapes(level.world, level.body, NULL, 0), 0);
    for (int round = 0; round < 4; ++round) {
        edit_at_random(level, now.tiles, &random);
        edit_at_random(level, now.tiles, &random);
        saved = now;
        ed2_snapshot *snapshot = ed2_snapshot_create(level.world);
        edit_at_random(level, now.tiles, &random);
        check_tiles(level, now.tiles, &random);
        if (round % 2) ed2_tile_map_destroy(level.world, level.map);
        ed2_world_restore(level.world, snapshot);
        ed2_snapshot_destroy(snapshot);
        now = saved;
        check_tiles(level, now.tiles, &random);
    }
}

static void a_hit_names_its_tile_in_a_map_that_is_placed_and_sized(void **state) {
    edn_world *world = fixture_open(state, 0);
    ed2_tile_map_def def = def_of(NULL);
    def.tile_size = (vec_t){0.5F, 2};
    def.offset = (vec_t){-10, 1};
    def.user_data = 9;
    const ed2_tile_map map =
        ed2_tile_map_create(world, add_empty_body(world, ED_STATIC, place(0, 0, 0)), &def);
    ed2_tile_map_set_tile(world, map, 45, 33, (ed2_tile){ED_TILE_LOWER_RIGHT, 0});
    ed2_hit hit;
    assert_true(ed2_world_raycast(world, place(12.75, 100, 0), xyz(0, -100, 0), NULL, &hit));
    assert_near(hit.point.y, 68, 1e-4);
    assert_int_equal(hit.collider.child, 33 * COLUMNS + 45);
    assert_int_equal(hit.collider.shape_user_data, 9);
    record_world(world, ED_DRAW_COLLIDERS);
    assert_close(recorded_volume(), 0.5, 1e-4);
}

// ---- Bodies

static void check_slide(void **state, ed2_tile on_the_way) {
    const level_t level = add_level(fixture_open(state, GRAVITY), ED_STATIC);
    set(level, 40, 0, on_the_way);
    const edn_body crate = add_crate(level.world, 25, 1.25, xyz(10, 0, 0));
    step_world(level.world, 120);
    assert_vec_near(edn_body_get_velocity(level.world, crate), xyz(10, 0, 0), 0.01);
    assert_near(y_of(level.world, crate), 1.25, 0.005);
}

static void a_crate_slides_over_tiles_and_patches_at_one_speed(void **state) {
    check_slide(state, full);
}

static void a_one_way_tile_in_a_floor_leaves_no_internal_edge(void **state) {
    check_slide(state, platform);
}

static void digging_wakes_what_rests_there_and_only_that(void **state) {
    const level_t level = add_level(fixture_open(state, GRAVITY), ED_STATIC);
    set(level, 3, 1, full);
    set(level, 50, 33, full);
    const edn_body near = add_crate(level.world, 3.5, 2.25, xyz(0, 0, 0));
    const edn_body far = add_crate(level.world, 40.5, 1.25, xyz(0, 0, 0));
    const edn_body high = add_crate(level.world, 50.5, 34.25, xyz(0, 0, 0));
    step_world(level.world, 90);
    assert_true(edn_body_is_asleep(level.world, near) && edn_body_is_asleep(level.world, high));
    set(level, 3, 1, empty);
    set(level, 50, 33, empty); // the last of its patch
    assert_true(edn_body_is_asleep(level.world, far));
    step_world(level.world, 60);
    assert_near(y_of(level.world, near), 1.25, 0.01);
    assert_near(y_of(level.world, high), 34.25 - GRAVITY / 2, 0.1);
}

static void a_tile_that_is_built_into_a_sleeper_pushes_it_out(void **state) {
    const level_t level = add_level(fixture_open(state, GRAVITY), ED_STATIC);
    set(level, 31, 31, full);
    set(level, 32, 31, full);
    const edn_body crate = add_crate(level.world, 31.8, 32.25, xyz(0, 0, 0));
    step_world(level.world, 90);
    assert_true(edn_body_is_asleep(level.world, crate));
    set(level, 32, 32, full);
    step_world(level.world, 6);
    assert_at_most(x_of(level.world, crate), 31.77);
}

// At 7.5 m/s it rises by 2.8 m, so it clears the second platform and not the third.
static void each_one_way_tile_in_a_pile_is_a_platform(void **state) {
    const level_t level = add_level(fixture_open(state, GRAVITY), ED_STATIC);
    for (uint32_t row = 1; row < 5; ++row)
        set(level, 3, row, platform);
    const edn_body crate = add_crate(level.world, 3.5, 1.25, xyz(0, 7.5, 0));
    step_world(level.world, 120);
    assert_near(y_of(level.world, crate), 3.25, 0.01);
}

static void a_one_way_tile_does_not_hide_a_wall(void **state) {
    const level_t level = add_level(fixture_open(state, GRAVITY), ED_STATIC);
    set(level, 5, 1, platform);
    set(level, 6, 1, full);
    const edn_body crate = add_crate(level.world, 3, 1.25, xyz(4, 0, 0));
    step_world(level.world, 60);
    assert_point_near(edn_body_get_position(level.world, crate), place(5.75, 1.25, 0), 0.01);
}

static void a_kinematic_map_carries_its_load(void **state) {
    const level_t level = add_level(fixture_open(state, GRAVITY), ED_KINEMATIC);
    const edn_body crate = add_crate(level.world, 32, 1.25, xyz(0, 1, 0));
    edn_body_set_velocity(level.world, level.body, xyz(0, 1, 0));
    step_world(level.world, 60);
    assert_near(y_of(level.world, crate), 2.25, 0.01);
}

// ---- Endings

static void a_map_outlives_its_shapes_and_its_neighbours_but_not_its_body(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const level_t first = add_level(world, ED_STATIC);
    const level_t second = add_level(world, ED_STATIC);
    set(second, 69, 39, platform);
    add_crate(world, 3, 1.25, xyz(0, 0, 0));
    static event_checker_t checker;
    step_world(world, 1);
    event_checker_read(&checker, world);
    edn_body_destroy(world, first.body);
    assert_false(ed2_tile_map_is_valid(world, first.map));
    assert_int_equal(ed2_tile_map_get_tile(world, second.map, 69, 39).material, UPWARD);

    edn_shape_destroy(world, first_shape(world, second.body));
    const edn_body heir = add_body(world, ED_STATIC, ball(1), place(-9, 0, 0));
    assert_false(is_inside(world, 3.5, 0.5));
    set(second, 9, 9, platform);
    assert_true(is_inside(world, 3.5, 0.5));
    ed2_tile_map_destroy(world, second.map);
    assert_int_equal(edn_body_get_shapes(world, second.body, NULL, 0), 0);
    assert_int_equal(edn_shape_get_geometry(world, first_shape(world, heir)).type, ED_GEOMETRY_CIRCLE);
    assert_int_equal(checker.collision_enters, 2);
    event_checker_close(&checker, world);
}

static void bad_input_is_named_and_changes_nothing(void **state) {
    (void)state;
    edn_world *world = error_fixture.world;
    const ed_status range = ED_ERROR_OUT_OF_RANGE;
    ed2_tile_map_def def = def_of(NULL);
    assert_zero_result(ed2_tile_map_create(world, error_fixture.body, &def).id, ED_ERROR_WRONG_BODY_TYPE,
                       "static or");
    def.material_count = 257;
    assert_zero_result(ed2_tile_map_create(world, error_fixture.ground, &def).id, range, "material_count");
    def = def_of(NULL);
    def.tile_size.y = 0;
    assert_zero_result(ed2_tile_map_create(world, error_fixture.ground, &def).id, ED_ERROR_NOT_POSITIVE,
                       "tile_size.y");
    def.columns = def.rows = 1 << 16;
    assert_zero_result(ed2_tile_map_create(world, error_fixture.ground, &def).id, range,
                       "columns times rows");

    def = def_of(NULL);
    const ed2_tile_map map = ed2_tile_map_create(world, error_fixture.ground, &def);
    error_fixture_accept();
    const ed2_tile tiles[] = {full, {6, 0}};
    assert_refused(ed2_tile_map_set_tiles(world, map, 4, 7, 2, 1, tiles), range, "column 5 of row 7");
    assert_refused(ed2_tile_map_set_tiles(world, map, 1, 0, UINT32_MAX, 1, tiles), range, "columns");
    assert_refused(ed2_tile_map_set_tile(world, map, COLUMNS, 0, full), range, "column must be from 0 to 69");
    assert_zero_result(ed2_tile_map_get_tile(world, map, 0, ROWS).form, range, "row must be from 0 to 39");
    ed2_tile_map_destroy(world, map);
    error_fixture_accept();
    assert_refused(ed2_tile_map_set_tile(world, map, 0, 0, full), ED_ERROR_STALE_HANDLE, "map");
    assert_refused(ed2_tile_map_destroy(world, map), ED_ERROR_STALE_HANDLE, "map");
}

// The edit empties one patch, changes another and adds shapes to four.
static void a_call_that_runs_out_of_memory_changes_nothing(void **state) {
    (void)state;
    static const ed2_tile tiles[ROWS][COLUMNS] = {
        [1] = {[40] = {1, 0}, {1, 1}}, [35] = {{2, 0}, [40] = {3, 2}, [69] = {4, 1}}};
    const ed2_tile_map_def def = def_of(tiles[0]);
    test_heap_t heap = {0};
    error_log_t log = {0};
    const edn_world_def world_def = make_world_def(&heap, &log);
    const level_t level = add_level(edn_world_create(&world_def, NULL), ED_STATIC);
    add_crate(level.world, 32, 1.25, xyz(0, 0, 0));
    step_world(level.world, 2);
    for (int creates = 0; creates < 2; ++creates) {
        const uint64_t before = world_fingerprint(level.world);
        for (uint64_t delay = 1;; ++delay) {
            const uint64_t refusals = heap.refusals;
            heap.first_refused = heap.last_refused = heap.requests + delay;
            const bool is_done =
                creates ? ed2_tile_map_create(level.world, level.body, &def).id != 0
                        : !ed2_tile_map_set_tiles(level.world, level.map, 0, 0, COLUMNS, ROWS, tiles[0]);
            assert_int_equal(is_done, heap.refusals == refusals);
            if (is_done) break;
            assert_int_equal(log.last.status, ED_ERROR_OUT_OF_MEMORY);
            assert_int_equal(world_fingerprint(level.world), before);
            assert_int_equal(ed2_tile_map_get_tile(level.world, level.map, 0, 0).form, !creates);
        }
        heap.first_refused = heap.last_refused = 0;
        assert_int_equal(edn_body_get_shapes(level.world, level.body, NULL, 0), creates ? 10 : 5);
        assert_world_valid(level.world, &log);
    }
    edn_world_destroy(level.world);
    assert_int_equal(heap.bytes_held, 0);
}

int test_tile_maps(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(edits_are_solid_where_they_should_be_and_a_restore_undoes_them),
        fixture_test(a_hit_names_its_tile_in_a_map_that_is_placed_and_sized),
        fixture_test(a_crate_slides_over_tiles_and_patches_at_one_speed),
        fixture_test(a_one_way_tile_in_a_floor_leaves_no_internal_edge),
        fixture_test(digging_wakes_what_rests_there_and_only_that),
        fixture_test(a_tile_that_is_built_into_a_sleeper_pushes_it_out),
        fixture_test(each_one_way_tile_in_a_pile_is_a_platform),
        fixture_test(a_one_way_tile_does_not_hide_a_wall),
        fixture_test(a_kinematic_map_carries_its_load),
        fixture_test(a_map_outlives_its_shapes_and_its_neighbours_but_not_its_body),
        ERROR_TEST(bad_input_is_named_and_changes_nothing),
        cmocka_unit_test(a_call_that_runs_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
