// The API fuzzer's operations that only 2D has: tile maps, segments, chains and polygons.
#include "support/api_fuzzer/operations.h"

// The tile map is two patches wide.
enum { COLUMNS = 34, ROWS = 3 };

edn_geometry some_round_solid(api_fuzzer_t *fuzzer, float size) {
    (void)fuzzer;
    return ed2_geometry_circle(size / 2);
}

edn_camera some_camera(api_fuzzer_t *fuzzer) {
    ed2_camera camera = {.pose = some_pose(fuzzer), .height = 480};
    camera.width = some_amount(fuzzer, 640, 1e-3F, 1e7F);
    camera.view_height = some_amount(fuzzer, 4, ED_MIN_SIZE, 1e9F);
    return camera;
}

// ---- Outlines

// A notched block, and then a hole in it.
enum { OUTER_POINTS = 5, ALL_POINTS = 8 };

static ed2_mesh *some_chain(api_fuzzer_t *fuzzer, ed2_vec *points) {
    ed2_chain_def def;
    ed2_chain_def_init(&def);
    def.points = some_pointer(fuzzer, points);
    def.point_count = injects_fault(fuzzer) ? below(fuzzer, 3) : OUTER_POINTS;
    def.closed = one_in(fuzzer, 2);
    def.allocator = fuzzer_allocator(fuzzer);
    return ed2_mesh_create_chain(some_def(fuzzer, &def), &fuzzer->error);
}

static ed2_mesh *some_polygon(api_fuzzer_t *fuzzer, ed2_vec *points) {
    static const uint8_t materials[ALL_POINTS] = {0, 1, 2, 0, 1};
    const size_t hole_start = injects_fault(fuzzer) ? some_choice(fuzzer, ALL_POINTS) : OUTER_POINTS;
    ed2_polygon_def def;
    ed2_polygon_def_init(&def);
    def.points = some_pointer(fuzzer, points);
    def.hole_starts = &hole_start;
    def.hole_count = below(fuzzer, 2);
    def.point_count = def.hole_count ? ALL_POINTS : OUTER_POINTS;
    def.materials = materials;
    def.allocator = fuzzer_allocator(fuzzer);
    return ed2_mesh_create_polygon(some_def(fuzzer, &def), &fuzzer->error);
}

edn_mesh *some_static_mesh(api_fuzzer_t *fuzzer) {
    ed2_vec points[ALL_POINTS] = {{0, 0}, {-1, 1},    {-1, -1},       {1, -1},
                                  {1, 1}, {0, -0.4F}, {-0.4F, -0.8F}, {0.4F, -0.8F}};
    const ed_allocator allocator = fuzzer_allocator(fuzzer);
    points[0] = some_vector(fuzzer, 0.1F, 1e3F);
    switch (below(fuzzer, 3)) {
    case 0: return ed2_mesh_create_segment(points[0], points[1], &allocator, &fuzzer->error);
    case 1: return some_chain(fuzzer, points);
    default: return some_polygon(fuzzer, points);
    }
}

// ---- Tile maps

static void some_tiles(api_fuzzer_t *fuzzer, ed2_tile *tiles, size_t count) {
    for (size_t i = 0; i < count; ++i) {
        tiles[i].form = one_in(fuzzer, 2) ? ED_TILE_FULL : below(fuzzer, ED_TILE_UPPER_RIGHT + 1);
        tiles[i].material = (uint8_t)below(fuzzer, 3);
    }
    tiles[0].form = (uint8_t)some_choice(fuzzer, ED_TILE_UPPER_RIGHT + 1);
}

static op_result_t create_tile_map(api_fuzzer_t *fuzzer, ed2_body body) {
    if (ed2_body_get_type(fuzzer->world, body) == ED_DYNAMIC && !injects_fault(fuzzer)) return OP_READ;
    ed2_tile tiles[COLUMNS * ROWS];
    ed_material materials[2];
    some_tiles(fuzzer, tiles, COUNT_OF(tiles));
    for (size_t i = 0; i < COUNT_OF(materials); ++i)
        materials[i] = some_material(fuzzer);
    ed2_tile_map_def def;
    ed2_tile_map_def_init(&def);
    def.columns = injects_fault(fuzzer) ? UINT32_MAX : COLUMNS;
    def.rows = injects_fault(fuzzer) ? 0 : ROWS;
    def.tile_size = vec_splat(some_amount(fuzzer, 0.4F, ED_MIN_SIZE, 1e4F));
    def.tiles = one_in(fuzzer, 4) ? NULL : tiles;
    def.materials = some_pointer(fuzzer, materials);
    def.material_count = below(fuzzer, COUNT_OF(materials) + 1);
    def.offset = vec_add(some_vector(fuzzer, 0.3F, 1e5F), vec_mul(def.tile_size, xyz(2 - COLUMNS, -ROWS, 0)));
    def.rotation = some_rotation(fuzzer);
    def.response = (ed_response)some_choice(fuzzer, 4);
    def.calls_hook = one_in(fuzzer, 5);
    return made(ed2_tile_map_create(fuzzer->world, body, some_def(fuzzer, &def)).id);
}

static op_result_t read_tile_map(api_fuzzer_t *fuzzer, ed2_tile_map map, uint32_t column, uint32_t row) {
    ed2_tile_map_def def;
    ed2_tile_map_def_init(&def);
    ed2_shape shape = {0};
    ed2_tile_map_get_def(fuzzer->world, map, some_def(fuzzer, &def));
    SEE(fuzzer, vec_t, def.tile_size);
    see_whole(fuzzer, ed2_tile_map_is_valid(fuzzer->world, map));
    see_whole(fuzzer, ed2_tile_map_get_shapes(fuzzer->world, map, some_pointer(fuzzer, &shape), 1));
    see_whole(fuzzer, ed2_tile_map_get_tile(fuzzer->world, map, column, row).form);
    return OP_READ;
}

// Edits are where the patches meet, near the other bodies.
static op_result_t use_tile_maps(api_fuzzer_t *fuzzer, ed2_body body) {
    ed2_world *world = fuzzer->world;
    ed2_tile_map map = {0};
    for (int tries = 0; tries < 3 && !ed2_body_get_tile_maps(world, body, &map, 1); ++tries)
        body = some_body(fuzzer);
    map.id = some_handle(fuzzer, map.id);
    if (!map.id) return create_tile_map(fuzzer, body);
    ed2_tile tiles[2 * ROWS];
    some_tiles(fuzzer, tiles, COUNT_OF(tiles));
    const uint32_t column = COLUMNS - 2 - some_choice(fuzzer, 4);
    const uint32_t row = some_choice(fuzzer, ROWS);
    switch (below(fuzzer, 8)) {
    case 0: return did(ed2_tile_map_destroy(world, map));
    case 1: return read_tile_map(fuzzer, map, column, row);
    case 2: return did(ed2_tile_map_set_tiles(world, map, column, row, 2, ROWS - row, NULL));
    case 3:
    case 4: return did(ed2_tile_map_set_tiles(world, map, column, row, 2, ROWS - row, tiles));
    default: return did(ed2_tile_map_set_tile(world, map, column, row, tiles[0]));
    }
}

static op_result_t look_around(api_fuzzer_t *fuzzer, ed2_body body) {
    (void)body;
    const ed2_camera camera = some_camera(fuzzer);
    const point_t point = some_point(fuzzer);
    const float x = some_amount(fuzzer, 300, -1e7F, 1e7F);
    const float radius = some_amount(fuzzer, 1, ED_MIN_SIZE, ED_MAX_SIZE);
    see_point(fuzzer, ed2_camera_get_point(&camera, x, 200, &fuzzer->error));
    SEE(fuzzer, float, ed2_rot_to_angle(ed2_rot_from_angle(x)));
    see_whole(fuzzer, ed2_world_overlap_circle(fuzzer->world, point, radius, NULL, NULL, 0));
    return OP_READ;
}

op_result_t fuzz_specific(api_fuzzer_t *fuzzer, ed2_body body) {
    DO_ONE_OF(fuzzer, body, use_tile_maps, use_tile_maps, use_tile_maps, look_around);
}
