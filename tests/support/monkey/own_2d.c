// What only 2D has: tile maps, segments, chains and polygons.
#include "support/monkey/tricks.h"

// Two patches wide.
enum { COLUMNS = 34, ROWS = 3 };

edn_geometry some_round_solid(monkey_t *monkey, float size) {
    (void)monkey;
    return ed2_geometry_circle(size / 2);
}

edn_camera some_camera(monkey_t *monkey) {
    ed2_camera camera = {.pose = some_pose(monkey), .height = 480};
    camera.width = some_amount(monkey, 640, 1e-3F, 1e7F);
    camera.view_height = some_amount(monkey, 4, ED_MIN_SIZE, 1e9F);
    return camera;
}

// ---- Outlines

// A notched block, and then a hole in it.
enum { OUTER_POINTS = 5, ALL_POINTS = 8 };

static ed2_mesh *some_chain(monkey_t *monkey, ed2_vec *points) {
    ed2_chain_def def;
    ed2_chain_def_init(&def);
    def.points = some_pointer(monkey, points);
    def.point_count = slips(monkey) ? below(monkey, 3) : OUTER_POINTS;
    def.closed = one_in(monkey, 2);
    def.allocator = monkey_allocator(monkey);
    return ed2_mesh_create_chain(some_def(monkey, &def), &monkey->error);
}

static ed2_mesh *some_polygon(monkey_t *monkey, ed2_vec *points) {
    static const uint8_t materials[ALL_POINTS] = {0, 1, 2, 0, 1};
    const size_t hole_start = slips(monkey) ? some_choice(monkey, ALL_POINTS) : OUTER_POINTS;
    ed2_polygon_def def;
    ed2_polygon_def_init(&def);
    def.points = some_pointer(monkey, points);
    def.hole_starts = &hole_start;
    def.hole_count = below(monkey, 2);
    def.point_count = def.hole_count ? ALL_POINTS : OUTER_POINTS;
    def.materials = materials;
    def.allocator = monkey_allocator(monkey);
    return ed2_mesh_create_polygon(some_def(monkey, &def), &monkey->error);
}

edn_mesh *some_level_mesh(monkey_t *monkey) {
    ed2_vec points[ALL_POINTS] = {{0, 0}, {-1, 1},    {-1, -1},       {1, -1},
                                  {1, 1}, {0, -0.4F}, {-0.4F, -0.8F}, {0.4F, -0.8F}};
    const ed_allocator allocator = monkey_allocator(monkey);
    points[0] = some_vector(monkey, 0.1F, 1e3F);
    switch (below(monkey, 3)) {
    case 0: return ed2_mesh_create_segment(points[0], points[1], &allocator, &monkey->error);
    case 1: return some_chain(monkey, points);
    default: return some_polygon(monkey, points);
    }
}

// ---- Tile maps

static void some_tiles(monkey_t *monkey, ed2_tile *tiles, size_t count) {
    for (size_t i = 0; i < count; ++i) {
        tiles[i].form = one_in(monkey, 2) ? ED_TILE_FULL : below(monkey, ED_TILE_UPPER_RIGHT + 1);
        tiles[i].material = (uint8_t)below(monkey, 3);
    }
    tiles[0].form = (uint8_t)some_choice(monkey, ED_TILE_UPPER_RIGHT + 1);
}

static deed_t create_tile_map(monkey_t *monkey, ed2_body body) {
    if (ed2_body_get_type(monkey->world, body) == ED_DYNAMIC && !slips(monkey)) return DEED_LOOKED;
    ed2_tile tiles[COLUMNS * ROWS];
    ed_material materials[2];
    some_tiles(monkey, tiles, COUNT_OF(tiles));
    for (size_t i = 0; i < COUNT_OF(materials); ++i)
        materials[i] = some_material(monkey);
    ed2_tile_map_def def;
    ed2_tile_map_def_init(&def);
    def.columns = slips(monkey) ? UINT32_MAX : COLUMNS;
    def.rows = slips(monkey) ? 0 : ROWS;
    def.tile_size = vec_splat(some_amount(monkey, 0.4F, ED_MIN_SIZE, 1e4F));
    def.tiles = one_in(monkey, 4) ? NULL : tiles;
    def.materials = some_pointer(monkey, materials);
    def.material_count = below(monkey, COUNT_OF(materials) + 1);
    def.offset = vec_add(some_vector(monkey, 0.3F, 1e5F), vec_mul(def.tile_size, xyz(2 - COLUMNS, -ROWS, 0)));
    def.rotation = some_rotation(monkey);
    def.response = (ed_response)some_choice(monkey, 4);
    def.calls_hook = one_in(monkey, 5);
    return made(ed2_tile_map_create(monkey->world, body, some_def(monkey, &def)).id);
}

static deed_t read_tile_map(monkey_t *monkey, ed2_tile_map map, uint32_t column, uint32_t row) {
    ed2_tile_map_def def;
    ed2_tile_map_def_init(&def);
    ed2_shape shape = {0};
    ed2_tile_map_get_def(monkey->world, map, some_def(monkey, &def));
    SEE(monkey, vec_t, def.tile_size);
    see_whole(monkey, ed2_tile_map_is_valid(monkey->world, map));
    see_whole(monkey, ed2_tile_map_get_shapes(monkey->world, map, some_pointer(monkey, &shape), 1));
    see_whole(monkey, ed2_tile_map_get_tile(monkey->world, map, column, row).form);
    return DEED_LOOKED;
}

// Edits are where the patches meet, near the other bodies.
static deed_t use_tile_maps(monkey_t *monkey, ed2_body body) {
    ed2_world *world = monkey->world;
    ed2_tile_map map = {0};
    for (int tries = 0; tries < 3 && !ed2_body_get_tile_maps(world, body, &map, 1); ++tries)
        body = some_body(monkey);
    map.id = some_handle(monkey, map.id);
    if (!map.id) return create_tile_map(monkey, body);
    ed2_tile tiles[2 * ROWS];
    some_tiles(monkey, tiles, COUNT_OF(tiles));
    const uint32_t column = COLUMNS - 2 - some_choice(monkey, 4);
    const uint32_t row = some_choice(monkey, ROWS);
    switch (below(monkey, 8)) {
    case 0: return did(ed2_tile_map_destroy(world, map));
    case 1: return read_tile_map(monkey, map, column, row);
    case 2: return did(ed2_tile_map_set_tiles(world, map, column, row, 2, ROWS - row, NULL));
    case 3:
    case 4: return did(ed2_tile_map_set_tiles(world, map, column, row, 2, ROWS - row, tiles));
    default: return did(ed2_tile_map_set_tile(world, map, column, row, tiles[0]));
    }
}

static deed_t look_around(monkey_t *monkey, ed2_body body) {
    (void)body;
    const ed2_camera camera = some_camera(monkey);
    const point_t point = some_point(monkey);
    const float x = some_amount(monkey, 300, -1e7F, 1e7F);
    const float radius = some_amount(monkey, 1, ED_MIN_SIZE, ED_MAX_SIZE);
    see_point(monkey, ed2_camera_get_point(&camera, x, 200, &monkey->error));
    SEE(monkey, float, ed2_rot_to_angle(ed2_rot_from_angle(x)));
    see_whole(monkey, ed2_world_overlap_circle(monkey->world, point, radius, NULL, NULL, 0));
    return DEED_LOOKED;
}

deed_t monkey_use_own(monkey_t *monkey, ed2_body body) {
    DO_ONE_OF(monkey, body, use_tile_maps, use_tile_maps, use_tile_maps, look_around);
}
