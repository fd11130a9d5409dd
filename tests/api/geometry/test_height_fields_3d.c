// Height fields.
#include "support/errors.h"
#include "support/scenes/terrain.h"

enum { COLUMNS = 14, ROWS = 9, CELLS = (COLUMNS - 1) * (ROWS - 1) };

typedef struct land {
    float heights[ROWS][COLUMNS];
    uint8_t materials[CELLS];
    bool holes[CELLS];
} land_t;

static ed3_height_field_def def_of(const land_t *land) {
    ed3_height_field_def def;
    ed3_height_field_def_init(&def);
    def.heights = land->heights[0];
    def.columns = COLUMNS;
    def.rows = ROWS;
    def.materials = land->materials;
    def.holes = land->holes;
    return def;
}

// At (u, v) in a cell, each from 0 to 1.
static double height_in(const land_t *land, uint32_t column, uint32_t row, double u, double v) {
    const float *near = &land->heights[row][column];
    const float *far = &land->heights[row + 1][column];
    if (u + v < 1) return near[0] + u * (near[1] - near[0]) + v * (far[0] - near[0]);
    return far[1] + (1 - u) * (far[0] - far[1]) + (1 - v) * (near[1] - far[1]);
}

static void rays_find_the_heights_the_holes_and_the_cells(void **state) {
    edn_world *world = fixture_open(state, 0);
    random_t random = {1};
    land_t land = {0};
    for (int i = 0; i < ROWS * COLUMNS; ++i)
        land.heights[i / COLUMNS][i % COLUMNS] = random_between(&random, -1, 1);
    for (int cell = 0; cell < CELLS; ++cell)
        land.holes[cell] = random_below(&random, 4) == 0;
    ed3_height_field_def def = def_of(&land);
    def.column_spacing = 0.5F;
    def.row_spacing = 2;
    add_static_mesh(world, ed3_mesh_create_height_field(&def, NULL), place(0, 0, 0));
    for (uint32_t i = 0; i < 10 * CELLS; ++i) {
        const uint32_t cell = i % CELLS;
        const uint32_t column = cell % (COLUMNS - 1);
        const uint32_t row = cell / (COLUMNS - 1);
        const double u = random_between(&random, 0.01, 0.99);
        const double v = random_between(&random, 0.01, 0.99);
        ed3_hit hit;
        const point_t start = place(0.5 * (column + u), 2, 2 * (row + v));
        assert_int_equal(ed3_world_raycast(world, start, xyz(0, -4, 0), NULL, &hit), !land.holes[cell]);
        if (land.holes[cell]) continue;
        assert_near(hit.point.y, height_in(&land, column, row, u, v), 1e-5);
        assert_int_equal(hit.collider.child, 2 * cell + (u + v > 1));
    }
}

static void a_cell_has_its_material_and_a_hole_lets_bodies_through(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    land_t land = {.holes = {[0] = true}, .materials = {[2] = 1}};
    const ed3_height_field_def def = def_of(&land);
    const ed3_body ground = add_static_mesh(world, ed3_mesh_create_height_field(&def, NULL), place(0, 0, 0));
    ed_material materials[] = {ed_material_make(0.6F, 0), ed_material_make(0.6F, 1)};
    materials[1].restitution_mix = ED_MIX_MAXIMUM;
    ed3_shape_set_materials(world, first_shape(world, ground), materials, 2);
    ed3_body balls[3];
    for (int i = 0; i < 3; ++i)
        balls[i] = add_body(world, ED_DYNAMIC, ball(0.2), place(0.5 + i, 1.45, 0.4));
    step_world(world, 60); // twice the time of the fall
    assert_at_most(y_of(world, balls[0]), -3);
    assert_near(y_of(world, balls[1]), 0.2, 0.01);
    assert_near(y_of(world, balls[2]), 1.45, 0.05);
}

static void refuse(ed3_height_field_def def, ed_status status, const char *words) {
    ed_error error;
    assert_null(ed3_mesh_create_height_field(&def, &error));
    assert_error(error, status, words);
}

static void bad_input_is_named(void **state) {
    (void)state;
    land_t land = {0};
    const ed3_height_field_def good = def_of(&land);
    refuse((ed3_height_field_def){0}, ED_ERROR_DEF_NOT_INITIALIZED, "ed3_height_field_def_init");
    ed3_height_field_def def = good;
    def.row_spacing = 0;
    refuse(def, ED_ERROR_NOT_POSITIVE, "row_spacing");
    def.column_spacing = 1e5F;
    refuse(def, ED_ERROR_OUT_OF_RANGE, "column_spacing");
    def.columns = def.rows = 1 << 16;
    refuse(def, ED_ERROR_OUT_OF_RANGE, "make more than 67108864 facets");
    def.rows = 1;
    refuse(def, ED_ERROR_OUT_OF_RANGE, "rows must be from 2");
    def.heights = NULL;
    refuse(def, ED_ERROR_NULL, "heights");
    for (int cell = 0; cell < CELLS; ++cell)
        land.holes[cell] = true;
    refuse(good, ED_ERROR_OUT_OF_RANGE, "every cell");
    land.heights[2][3] = NAN;
    refuse(good, ED_ERROR_NOT_FINITE, "heights[31], in column 3 of row 2, is NaN");
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    const land_t land = {.holes = {[5] = true}};
    ed3_height_field_def def = def_of(&land);
    test_heap_t heap = {.refusals = 1};
    for (uint64_t refused = 1; heap.refusals; ++refused) {
        heap = (test_heap_t){.first_refused = refused, .last_refused = refused};
        def.allocator = heap_allocator(&heap);
        ed_error error;
        ed3_mesh_release(ed3_mesh_create_height_field(&def, &error));
        assert_int_equal(error.status, heap.refusals ? ED_ERROR_OUT_OF_MEMORY : ED_OK);
        assert_int_equal(heap.bytes_held, 0);
    }
}

int test_height_fields(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(rays_find_the_heights_the_holes_and_the_cells),
        fixture_test(a_cell_has_its_material_and_a_hole_lets_bodies_through),
        cmocka_unit_test(bad_input_is_named),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
