// A crane. A winch lifts a crate on a rope, a motor swings the jib to its stop, and then the load breaks the
// rope.
#include <eider/eider.h>
#include <stdio.h>

static ed3_body add_box(ed3_world *world, ed3_point position, ed3_vec size, float mass) {
    ed3_body_def body_def;
    ed3_body_def_init(&body_def);
    body_def.position = position;
    body_def.drag = 1; // or the crate would swing for ever
    const ed3_body body = ed3_body_create(world, &body_def);

    ed3_shape_def shape_def;
    ed3_shape_def_init(&shape_def);
    shape_def.geometry = ed3_geometry_box(size);
    ed3_shape_create(world, body, &shape_def);
    ed3_body_set_mass(world, body, mass);
    return body;
}

static ed3_joint add_pivot(ed3_world *world, ed3_body jib) {
    ed3_joint_def def;
    ed3_joint_def_init(&def);
    def.type = ED_JOINT_HINGE;
    def.body_b = jib; // body_a is left null: the world
    def.anchor = (ed3_point){0, 6, 0};
    def.axis = (ed3_vec){0, 1, 0};
    const ed3_joint pivot = ed3_joint_create(world, &def);
    ed3_joint_set_limit(world, pivot, ED_AXIS_ANGLE, (ed_joint_limit){.min = 0, .max = 4});
    return pivot;
}

static ed3_joint add_rope(ed3_world *world, ed3_body jib, ed3_body crate) {
    ed3_joint_def def;
    ed3_joint_def_init(&def);
    def.type = ED_JOINT_DISTANCE;
    def.body_a = jib;
    def.body_b = crate;
    def.anchor = (ed3_point){4, 6, 0};
    def.anchor_b = (ed3_point){4, 1, 0};
    def.break_force = 5000;
    return ed3_joint_create(world, &def);
}

static void run(ed3_world *world, int seconds) {
    for (int step = 0; step < 60 * seconds; ++step) {
        ed3_world_step(world, 1.0F / 60);
        size_t count = 0;
        const ed3_joint_event *events = ed3_world_get_joint_events(world, &count);
        for (size_t i = 0; i < count; ++i)
            if (events[i].type == ED_JOINT_BROKEN_BY_FORCE) printf("The rope breaks.\n");
    }
}

int main(void) {
    ed3_world *world = ed3_world_create(NULL, NULL);
    if (!world) return 1;
    const ed3_body jib = add_box(world, (ed3_point){2, 6, 0}, (ed3_vec){4, 0.3F, 0.3F}, 400);
    const ed3_body crate = add_box(world, (ed3_point){4, 0.5, 0}, (ed3_vec){1, 1, 1}, 100);
    const ed3_joint pivot = add_pivot(world, jib);
    const ed3_joint rope = add_rope(world, jib, crate);

    ed3_joint_set_motor(world, rope, ED_AXIS_DISTANCE, (ed_joint_motor){.speed = -1, .max_force = 2000});
    run(world, 3);
    ed3_joint_set_motor(world, rope, ED_AXIS_DISTANCE,
                        (ed_joint_motor){.speed = 0, .max_force = 2000}); // a brake
    const float length = ed3_joint_get_position(world, rope, ED_AXIS_DISTANCE);
    ed3_joint_set_limit(world, rope, ED_AXIS_DISTANCE, (ed_joint_limit){.min = 0, .max = length});
    run(world, 4);
    printf("The rope is %.0f m long, and pulls with %.2f kN.\n", length,
           ed3_joint_get_force(world, rope).y / 1000);

    ed3_joint_set_motor(world, pivot, ED_AXIS_ANGLE, (ed_joint_motor){.speed = 0.5F, .max_force = 8000});
    run(world, 12);
    printf("The jib stops at %.1f radians.\n", ed3_joint_get_position(world, pivot, ED_AXIS_ANGLE));

    ed3_body_set_mass(world, crate, 800);
    run(world, 1);
    ed3_world_destroy(world);
    return 0;
}
