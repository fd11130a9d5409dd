// A desk lamp. A rotation drive aims its arm, joint friction holds the arm once the power is cut, and an
// elliptical cone catches it when that is loosened.
#include <eider/eider.h>
#include <stdio.h>

// The arm is 0.6 m long and of 2 kg, and points along z from the origin.
static ed3_joint add_arm(ed3_world *world) {
    ed3_body_def body_def;
    ed3_body_def_init(&body_def);
    body_def.position = (ed3_point){0, 0, 0.3};
    const ed3_body arm = ed3_body_create(world, &body_def);

    ed3_shape_def shape_def;
    ed3_shape_def_init(&shape_def);
    shape_def.geometry = ed3_geometry_box((ed3_vec){0.1F, 0.1F, 0.6F});
    ed3_shape_create(world, arm, &shape_def);
    ed3_body_set_mass(world, arm, 2);

    ed3_joint_def def;
    ed3_joint_def_init(&def);
    def.body_b = arm;
    const ed3_joint joint = ed3_joint_create(world, &def);
    // It may swing by 0.8 about x, which is up and down, and by 1.5 about y.
    ed3_joint_set_limit(world, joint, ED_AXIS_SWING, (ed_joint_limit){.max = 0.8F, .second_max = 1.5F});
    return joint;
}

static void run(ed3_world *world, ed3_joint joint, const char *what) {
    for (int step = 0; step < 180; ++step)
        ed3_world_step(world, 1.0F / 60);
    printf("%s, the arm's middle is at a height of %.2f m.\n", what,
           ed3_body_get_position(world, ed3_joint_get_body_b(world, joint)).y);
}

int main(void) {
    ed3_world *world = ed3_world_create(NULL, NULL);
    if (!world) return 1;
    const ed3_joint joint = add_arm(world);

    const ed3_rot raised = ed3_rot_from_axis_angle((ed3_vec){1, 0, 0}, -0.5F);
    ed3_joint_set_rotation_drive(
        world, joint,
        (ed3_rotation_drive){.rotation = raised, .frequency = 10, .damping_ratio = 1, .max_torque = 20});
    run(world, joint, "Driven");

    ed3_joint_set_rotation_drive(world, joint, (ed3_rotation_drive){0});
    ed3_joint_set_friction(world, joint, (ed_joint_friction){.max_torque = 8});
    run(world, joint, "Held by friction");

    ed3_joint_set_friction(world, joint, (ed_joint_friction){.max_torque = 1});
    run(world, joint, "Loosened");
    ed3_world_destroy(world);
    return 0;
}
