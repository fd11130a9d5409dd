// A lift. A small motor drives its car through a reduction gear and a rack, and a counterweight hangs from
// the car by a pulley. When the rope is cut, the motor is too weak to hold the car.
#include <eider/eider.h>
#include <stdio.h>

static ed3_body add_box(ed3_world *world, ed3_point position, float size, float mass) {
    ed3_body_def body_def;
    ed3_body_def_init(&body_def);
    body_def.position = position;
    body_def.angular_drag = 0;
    const ed3_body body = ed3_body_create(world, &body_def);

    ed3_shape_def shape_def;
    ed3_shape_def_init(&shape_def);
    shape_def.geometry = ed3_geometry_box((ed3_vec){size, size, size});
    ed3_shape_create(world, body, &shape_def);
    ed3_body_set_mass(world, body, mass);
    return body;
}

// A hinge turns about z, and a slider moves along y.
static ed3_joint mount(ed3_world *world, ed3_body body, ed_joint_type type) {
    ed3_joint_def def;
    ed3_joint_def_init(&def);
    def.type = type;
    def.body_b = body; // body_a is left null: the world
    def.anchor = ed3_body_get_position(world, body);
    return ed3_joint_create(world, &def);
}

static void add_gear(ed3_world *world, ed3_joint a, ed3_joint b, float ratio) {
    ed3_gear_def def;
    ed3_gear_def_init(&def);
    def.joint_a = a;
    def.joint_b = b;
    def.ratio = ratio;
    ed3_gear_create(world, &def);
}

static ed3_joint add_rope(ed3_world *world, ed3_body counterweight, ed3_body car) {
    ed3_pulley_def def;
    ed3_pulley_def_init(&def);
    def.body_a = counterweight;
    def.body_b = car;
    def.anchor = ed3_body_get_position(world, counterweight);
    def.anchor_b = ed3_body_get_position(world, car);
    def.pulley_a = (ed3_point){def.anchor.x, 12, 0};
    def.pulley_b = (ed3_point){def.anchor_b.x, 12, 0};
    return ed3_pulley_create(world, &def);
}

static void run(ed3_world *world, int seconds) {
    for (int step = 0; step < 60 * seconds; ++step)
        ed3_world_step(world, 1.0F / 60);
}

int main(void) {
    ed3_world *world = ed3_world_create(NULL, NULL);
    const ed3_body car = add_box(world, (ed3_point){0, 1, 0}, 2, 1000);
    const ed3_joint shaft = mount(world, car, ED_JOINT_SLIDER);
    ed3_joint_set_limit(world, shaft, ED_AXIS_TRAVEL, (ed_joint_limit){.min = 0, .max = 8});
    const ed3_joint motor = mount(world, add_box(world, (ed3_point){-4, 0, 0}, 0.1F, 1), ED_JOINT_HINGE);
    const ed3_joint pinion = mount(world, add_box(world, (ed3_point){-3, 0, 0}, 0.4F, 20), ED_JOINT_HINGE);
    add_gear(world, motor, pinion, -0.05F); // twenty turns of the motor to one, the other way
    add_gear(world, pinion, shaft, -0.2F);  // a rack on a pinion of radius 0.2 m
    const ed3_joint rope = add_rope(world, add_box(world, (ed3_point){3, 10, 0}, 1, 900), car);

    ed3_joint_set_motor(world, motor, ED_AXIS_ANGLE, (ed_joint_motor){.speed = 100, .max_force = 40});
    run(world, 4);
    printf("The car rises at %.2f m/s. The motor gives %.1f N m, and the rope %.2f kN.\n",
           ed3_joint_get_speed(world, shaft, ED_AXIS_TRAVEL), ed3_joint_get_torque(world, motor).z,
           ed3_joint_get_force(world, rope).y / 1000);

    ed3_joint_destroy(world, rope);
    run(world, 4);
    printf("With no counterweight it sinks to %.2f m.\n", ed3_body_get_position(world, car).y);
    ed3_world_destroy(world);
    return 0;
}
