#include "support/gameplay.h"
#include "support/scenes/save_scene.h"

static ed3_wing add_wing(ed3_world *world, float span) {
    ed3_wing_def def;
    ed3_wing_def_init(&def);
    def.span = span;
    def.chord = 0.25F;
    return ed3_wing_create(world, save_scene_body(world, "kite"), &def);
}

void save_scene_add_specific(ed3_world *world) {
    ed3_world_set_wind(world, xyz(3, 0, 1));
    ed3_world_set_air_density(world, 2);
    save_scene_add(world, "kite", ED_DYNAMIC, place(60, 60, 0), ed3_geometry_cone(0.125F, 0.5F));
    const ed3_wing lost[2] = {add_wing(world, 1), add_wing(world, 1)};
    add_wing(world, 4);
    ed3_wing_destroy(world, lost[0]);
    ed3_wing_destroy(world, lost[1]);
    add_wing(world, 2);

    ed3_height_field_def def;
    ed3_height_field_def_init(&def);
    def.heights = (const float[]){1, 1, 1, 1, 1, 1, 1, 1, 1};
    def.holes = (const bool[]){true, false, false, false};
    def.columns = def.rows = 3;
    def.column_spacing = def.row_spacing = 2;
    ed3_mesh *mesh = ed3_mesh_create_height_field(&def, NULL);
    save_scene_add(world, "plateau", ED_STATIC, place(70, 0, -3), ed3_geometry_mesh(mesh));
    ed3_mesh_release(mesh);
    save_scene_add(world, "barrel", ED_DYNAMIC, place(73, 1.5, 0), ed3_geometry_cylinder(0.25F, 1));
}

uint64_t save_scene_change_specific(ed3_world *world) {
    ed3_world_set_wind(world, xyz(-3, 0, 0));
    return add_wing(world, 3).id;
}

void save_scene_check_specific(const ed3_world *world) {
    assert_vec_near(ed3_world_get_wind(world), xyz(3, 0, 1), 0);
    assert_near(ed3_world_get_air_density(world), 2, 0);
    ed3_wing wings[2];
    assert_int_equal(ed3_body_get_wings(world, save_scene_body(world, "kite"), wings, 2), 2);
    for (int i = 0; i < 2; ++i) {
        ed3_wing_def def;
        ed3_wing_def_init(&def);
        ed3_wing_get_def(world, wings[i], &def);
        assert_true(def.span == (i ? 2 : 4) && def.chord == 0.25F);
    }
    ed3_hit hit;
    assert_true(ed3_world_raycast(world, place(71, 5, -2), xyz(0, -9, 0), NULL, &hit));
    assert_near(hit.point.y, 0, 1e-5); // through the hole
    assert_true(ed3_world_raycast(world, place(73.8, 5, 0.8), xyz(0, -9, 0), NULL, &hit));
    assert_near(hit.point.y, 1, 1e-5);
    assert_int_equal(hit.collider.child, 7);
    assert_near(ed3_body_get_mass(world, save_scene_body(world, "barrel")), 1000 * PI / 16, 0.01);
}
