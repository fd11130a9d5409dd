// A game's loop with a powered ragdoll. A guard marches on the spot, and keeps to his animation when he is
// shot. The third hit cuts his power, and he falls. Frames come at 90 Hz, and steps at 60 Hz.
#include <eider/eider.h>
#include <math.h>
#include <stdio.h>

enum { BONES = ED_HUMANOID_BONES, FRAME_RATE = 90 };

static const ed3_pose post = {{0, 0, 0}, {0, 0, 0, 1}};

static void add_ground(ed3_world *world) {
    ed3_body_def def;
    ed3_body_def_init(&def);
    def.type = ED_STATIC;
    ed3_shape_def shape;
    ed3_shape_def_init(&shape);
    shape.geometry = ed3_geometry_plane();
    ed3_shape_create(world, ed3_body_create(world, &def), &shape);
}

static ed3_ragdoll add_guard(ed3_world *world) {
    ed3_bone bones[BONES];
    ed3_ragdoll_def def;
    ed3_ragdoll_def_init(&def);
    def.bones = bones;
    def.bone_count = ed3_bones_humanoid(1.8F, 80, bones, BONES, NULL);
    return ed3_ragdoll_create(world, &def);
}

static ed3_rot bend(float angle) {
    return ed3_rot_from_axis_angle((ed3_vec){0, 0, 1}, angle);
}

// This stands for the game's animation system, which gives each bone's local rotation.
static void animate(float time, ed3_transform *pose) {
    const float swing = sinf(5 * time);
    const float left = swing > 0 ? swing * swing : 0;
    const float right = swing < 0 ? swing * swing : 0;
    pose[ED_BONE_LEFT_UPPER_LEG].rotation = bend(left);
    pose[ED_BONE_LEFT_LOWER_LEG].rotation = bend(-left);
    pose[ED_BONE_RIGHT_UPPER_LEG].rotation = bend(right);
    pose[ED_BONE_RIGHT_LOWER_LEG].rotation = bend(-right);
    pose[ED_BONE_LEFT_UPPER_ARM].rotation = bend(-0.5F * swing);
    pose[ED_BONE_RIGHT_UPPER_ARM].rotation = bend(0.5F * swing);
}

// Returns whether the shot has hit the guard.
static bool shoot(ed3_world *world, ed3_ragdoll guard, double height) {
    ed3_hit hit;
    if (!ed3_world_raycast(world, (ed3_point){5, height, 0}, (ed3_vec){-10, 0, 0}, NULL, &hit)) return false;
    if (ed3_body_get_ragdoll(world, hit.collider.body).id != guard.id) return false;
    ed3_body_add_force_at_position(world, hit.collider.body, (ed3_vec){-40, 0, 0}, hit.point, ED_IMPULSE);
    printf("He is hit in the %s.\n", ed3_body_get_name(world, hit.collider.body));
    return true;
}

int main(void) {
    ed3_world *world = ed3_world_create(NULL, NULL);
    if (!world) return 1;
    add_ground(world);
    const ed3_ragdoll guard = add_guard(world);
    ed3_transform animated[BONES];
    ed3_transform drawn[BONES];
    ed3_ragdoll_get_pose(world, guard, post, 1, animated, BONES); // the rest pose

    ed_stepper stepper = ed_stepper_make(1.0F / 60);
    int health = 3;
    for (int frame = 1; frame <= 8 * FRAME_RATE; ++frame) {
        const float frame_time = 1.0F / FRAME_RATE;
        animate((float)frame * frame_time, animated);
        if (health) ed3_ragdoll_drive(world, guard, post, animated, NULL, BONES, frame_time);
        if (health && frame % FRAME_RATE == 0 && shoot(world, guard, 0.8 + 0.3 * health) && --health == 0)
            ed3_ragdoll_go_limp(world, guard);
        for (int steps = ed_stepper_advance(&stepper, (double)frame_time, NULL); steps > 0; --steps)
            ed3_world_step(world, 1.0F / 60);

        // A game gives these transforms to its skinned mesh.
        ed3_ragdoll_get_pose(world, guard, post, ed_stepper_blend(&stepper), drawn, BONES);
        if (frame == 3 * FRAME_RATE - 1 || frame == 8 * FRAME_RATE)
            printf("He is %s.\n",
                   drawn[ED_BONE_HIPS].position.y > 0.9F ? "still on his feet" : "on the ground");
    }
    ed3_world_destroy(world);
    return 0;
}
