#include "support/scenes/save_scene.h"

// The tile map has two chunks, and its second material is one-way.
static ed2_tile_map add_map(ed2_world *world) {
    ed_material materials[2] = {ed_material_make(0.25F, 0), ed_material_make(0.5F, 0)};
    materials[1].one_way[1] = 1;
    ed2_tile_map_def def;
    ed2_tile_map_def_init(&def);
    def.columns = 40;
    def.rows = 3;
    def.tile_size = xyz(0.5, 1, 0);
    def.materials = materials;
    def.material_count = 2;
    def.user_data = 66;
    return ed2_tile_map_create(world, save_scene_body(world, "tiles"), &def);
}

static ed2_tile_map the_map(const ed2_world *world) {
    ed2_tile_map map;
    assert_int_equal(ed2_body_get_tile_maps(world, save_scene_body(world, "tiles"), &map, 1), 1);
    return map;
}

void save_scene_add_specific(ed2_world *world) {
    ed2_mesh *mesh = ed2_mesh_create_segment(xyz(-3, 4, 0), xyz(-1, 4, 0), NULL, NULL);
    save_scene_add(world, "tiles", ED_STATIC, place(70, 0, 0), ed2_geometry_mesh(mesh));
    ed2_mesh_release(mesh);
    const ed2_tile_map lost = add_map(world);
    const ed2_tile_map map = add_map(world);
    ed2_tile_map_destroy(world, lost);
    const ed2_tile tiles[] = {
        {ED_TILE_LOWER_RIGHT, 0}, {ED_TILE_FULL, 0}, {ED_TILE_FULL, 0}, {ED_TILE_FULL, 1}};
    ed2_tile_map_set_tiles(world, map, 1, 1, 4, 1, tiles);
    save_scene_add(world, "barrel", ED_DYNAMIC, place(71.5, 2.25, 0), ball(0.25F));
}

uint64_t save_scene_change_specific(ed2_world *world) {
    const ed2_tile_map map = the_map(world);
    ed2_tile_map_set_tiles(world, map, 2, 1, 2, 1, NULL);
    ed2_tile_map_set_tile(world, map, 35, 0, (ed2_tile){ED_TILE_FULL, 1});
    return add_map(world).id;
}

void save_scene_check_specific(const ed2_world *world) {
    const ed2_tile_map map = the_map(world);
    assert_int_equal(ed2_tile_map_get_tile(world, map, 1, 1).form, ED_TILE_LOWER_RIGHT);
    assert_int_equal(ed2_tile_map_get_tile(world, map, 4, 1).material, 1);
    assert_int_equal(ed2_tile_map_get_tile(world, map, 35, 0).form, ED_TILE_EMPTY);
    assert_int_equal(ed2_tile_map_get_shapes(world, map, NULL, 0), 2);
    ed2_hit hit;
    assert_true(ed2_world_raycast(world, place(70.75, 3, 0), xyz(0, -9, 0), NULL, &hit));
    assert_near(hit.point.y, 1.5, 1e-5); // halfway up the slope
    assert_int_equal(hit.collider.shape_user_data, 66);
    assert_true(ed2_world_raycast(world, place(68, 9, 0), xyz(0, -9, 0), NULL, &hit));
    assert_near(hit.point.y, 4, 1e-5);
    assert_near(ed2_body_get_position(world, save_scene_body(world, "barrel")).y, 2.25, 0.01);
}
