// A conveyor carries a crate into a magnet's field, which lifts it and holds it.
#include <eider/eider.h>
#include <stdio.h>

static ed2_shape add_shape(ed2_world *world, ed_body_type type, ed2_point position,
                           const ed2_shape_def *def) {
    ed2_body_def body_def;
    ed2_body_def_init(&body_def);
    body_def.type = type;
    body_def.position = position;
    return ed2_shape_create(world, ed2_body_create(world, &body_def), def);
}

static void add_conveyor(ed2_world *world) {
    ed2_shape_def def;
    ed2_shape_def_init(&def);
    def.geometry = ed2_geometry_box((ed2_vec){20, 1});
    def.material.surface_velocity[0] = 2;
    add_shape(world, ED_STATIC, (ed2_point){0, -0.5}, &def);
}

static void add_magnet(ed2_world *world) {
    ed2_shape_def def;
    ed2_shape_def_init(&def);
    def.geometry = ed2_geometry_circle(3);
    def.response = ED_RESPONSE_TRIGGER;
    ed2_shape zone = add_shape(world, ED_STATIC, (ed2_point){8, 3}, &def);

    ed2_field_def field;
    ed2_field_def_init(&field);
    field.pull = 40;
    field.core_radius = 1;
    field.drag = 4; // or the crate would swing for ever
    ed2_shape_set_field(world, zone, &field);
}

static ed2_body add_crate(ed2_world *world) {
    ed2_shape_def def;
    ed2_shape_def_init(&def);
    def.geometry = ed2_geometry_box((ed2_vec){0.5F, 0.5F});
    return ed2_shape_get_body(world, add_shape(world, ED_DYNAMIC, (ed2_point){0, 0.25}, &def));
}

static void run(ed2_world *world, int seconds) {
    for (int step = 0; step < 60 * seconds; ++step)
        ed2_world_step(world, 1.0F / 60);
}

int main(void) {
    ed2_world *world = ed2_world_create(NULL, NULL);
    if (!world) return 1;
    add_conveyor(world);
    add_magnet(world);
    ed2_body crate = add_crate(world);

    run(world, 2);
    printf("The belt carries the crate at %.1f m/s.\n", ed2_body_get_velocity(world, crate).x);
    run(world, 8);
    const ed2_point held = ed2_body_get_position(world, crate);
    printf("The magnet holds it %.0f m along and %.0f m up.\n", held.x, held.y);
    ed2_world_destroy(world);
    return 0;
}
