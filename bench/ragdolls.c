// Times 300 ragdolls that fall in heaps, and their joints against plain ball joints.
#include "io/clock.h"
#include "math/math.h"

#include <stdio.h>
#include <stdlib.h>

enum { DOLLS = 300, DOLLS_IN_HEAP = 3, HEAPS_IN_ROW = 10, PARTS = 11, STEPS = 240, ROUNDS = 5 };

typedef enum joining { UNJOINED, PLAIN_BALLS, RAGDOLL, JOININGS } joining_t;

// A capsule from its joint to its tip. With a cone it is on a ball joint, and otherwise on a hinge about
// `bend`.
typedef struct part {
    int parent;
    vec_t joint, tip;
    float radius, cone, twist;
    vec_t bend;
} part_t;

static const part_t parts[PARTS] = {
    {0, {-0.06F, 1, 0}, {0.06F, 1, 0}, 0.12F, 0, 0, {0, 0, 0}},
    {0, {0, 1.2F, 0}, {0, 1.4F, 0}, 0.15F, 0.5F, 0.4F, {0, 0, 0}},
    {1, {0, 1.62F, 0}, {0, 1.7F, 0}, 0.11F, 0.6F, 0.9F, {0, 0, 0}},
    {1, {0.2F, 1.44F, 0}, {0.42F, 1.44F, 0}, 0.06F, 1.4F, 0.8F, {0, 0, 0}},
    {3, {0.45F, 1.44F, 0}, {0.73F, 1.44F, 0}, 0.05F, 0, 0, {0, -1, 0}},
    {1, {-0.2F, 1.44F, 0}, {-0.42F, 1.44F, 0}, 0.06F, 1.4F, 0.8F, {0, 0, 0}},
    {5, {-0.45F, 1.44F, 0}, {-0.73F, 1.44F, 0}, 0.05F, 0, 0, {0, 1, 0}},
    {0, {0.1F, 0.9F, 0}, {0.1F, 0.54F, 0}, 0.08F, 1.1F, 0.4F, {0, 0, 0}},
    {7, {0.1F, 0.5F, 0}, {0.1F, 0.07F, 0}, 0.065F, 0, 0, {1, 0, 0}},
    {0, {-0.1F, 0.9F, 0}, {-0.1F, 0.54F, 0}, 0.08F, 1.1F, 0.4F, {0, 0, 0}},
    {9, {-0.1F, 0.5F, 0}, {-0.1F, 0.07F, 0}, 0.065F, 0, 0, {1, 0, 0}},
};

static ed3_body add_part(ed3_world *world, const part_t *part, pose_t doll, ed_response response) {
    const vec_t along = vec_sub(part->tip, part->joint);
    ed3_body_def body;
    ed3_body_def_init(&body);
    body.position = pose_apply(doll, vec_lerp(part->joint, part->tip, 0.5F));
    body.rotation = doll.rotation;
    body.angular_velocity = (vec_t){part->tip.y, 2 * part->tip.x, 1};
    ed3_shape_def shape;
    ed3_shape_def_init(&shape);
    shape.geometry = ed3_geometry_capsule(part->radius, vec_length(along) + 2 * part->radius);
    shape.rotation = ed3_rot_from_axis_angle(vec_axis(2), along.y == 0 ? PI / 2 : 0);
    shape.response = response;
    const ed3_body made = ed3_body_create(world, &body);
    ed3_shape_create(world, made, &shape);
    return made;
}

static void join(ed3_world *world, const ed3_body *bodies, int index, pose_t doll, joining_t joining) {
    const part_t *part = &parts[index];
    const bool bends = part->cone == 0;
    ed3_joint_def def;
    ed3_joint_def_init(&def);
    def.type = joining == RAGDOLL && bends ? ED_JOINT_HINGE : ED_JOINT_BALL;
    def.body_a = bodies[part->parent];
    def.body_b = bodies[index];
    def.anchor = pose_apply(doll, part->joint);
    def.axis = rot_apply(doll.rotation, bends ? part->bend : vec_sub(part->tip, part->joint));
    const ed3_joint joint = ed3_joint_create(world, &def);
    if (joining != RAGDOLL) return;
    const ed_joint_limit angle = {.min = -part->twist, .max = bends ? 2.3F : part->twist};
    ed3_joint_set_limit(world, joint, ED_AXIS_ANGLE, angle);
    if (!bends) ed3_joint_set_limit(world, joint, ED_AXIS_SWING, (ed_joint_limit){.max = part->cone});
}

static void add_doll(ed3_world *world, int index, joining_t joining, ed_response response) {
    const int heap = index / DOLLS_IN_HEAP;
    const int row = heap / HEAPS_IN_ROW;
    const pose_t doll = {{4.0 * (heap % HEAPS_IN_ROW), 0.3 + 2.0 * (index % DOLLS_IN_HEAP), 4.0 * row},
                         ed3_rot_from_axis_angle((vec_t){0.1F, 1, 0}, (float)index)};
    ed3_body bodies[PARTS];
    for (int i = 0; i < PARTS; ++i) {
        bodies[i] = add_part(world, &parts[i], doll, response);
        if (i > 0 && joining != UNJOINED) join(world, bodies, i, doll, joining);
    }
}

// Without contacts the dolls tumble in space. Nothing sleeps.
static ed3_world *make_world(joining_t joining, bool has_contacts) {
    ed3_world_def def;
    ed3_world_def_init(&def);
    def.allow_sleep = false;
    def.thread_count = 1;
    if (!has_contacts) def.gravity = vec_splat(0);
    ed3_world *world = ed3_world_create(&def, NULL);
    if (!world) exit(1);
    ed3_body_def ground;
    ed3_body_def_init(&ground);
    ground.type = ED_STATIC;
    ed3_shape_def plane;
    ed3_shape_def_init(&plane);
    plane.geometry = ed3_geometry_plane();
    ed3_shape_create(world, ed3_body_create(world, &ground), &plane);
    for (int i = 0; i < DOLLS; ++i)
        add_doll(world, i, joining, has_contacts ? ED_RESPONSE_COLLIDE : ED_RESPONSE_NONE);
    return world;
}

// Milliseconds for each step.
static double time_steps(joining_t joining, bool has_contacts) {
    ed3_world *world = make_world(joining, has_contacts);
    const double start = clock_seconds();
    for (int step = 0; step < STEPS; ++step)
        ed3_world_step(world, 1.0F / 60);
    const double seconds = clock_seconds() - start;
    ed3_world_destroy(world);
    return 1e3 * seconds / STEPS;
}

// The best of several rounds. A joint's cost is what it adds to a step without contacts.
int main(void) {
    double heaped[JOININGS] = {INFINITY, INFINITY, INFINITY};
    double alone[JOININGS] = {INFINITY, INFINITY, INFINITY};
    for (int round = 0; round < ROUNDS; ++round) {
        for (joining_t joining = UNJOINED; joining < JOININGS; ++joining) {
            alone[joining] = fmin(alone[joining], time_steps(joining, false));
            if (joining != UNJOINED) heaped[joining] = fmin(heaped[joining], time_steps(joining, true));
        }
    }
    const double joints = DOLLS * (PARTS - 1);
    const double ball = 1e6 * (alone[PLAIN_BALLS] - alone[UNJOINED]) / joints;
    const double ragdoll = 1e6 * (alone[RAGDOLL] - alone[UNJOINED]) / joints;
    printf("%d ragdolls, with %d bodies and %.0f joints, on one thread\n", DOLLS, DOLLS * PARTS, joints);
    printf("%-20s %18s %14s\n", "joints", "ms a step, heaped", "ns a joint");
    printf("%-20s %18.2f %14.0f\n", "plain ball joints", heaped[PLAIN_BALLS], ball);
    printf("%-20s %18.2f %14.0f\n", "a ragdoll's", heaped[RAGDOLL], ragdoll);
    printf("%-20s %18.2f %14.2f\n", "ratio", heaped[RAGDOLL] / heaped[PLAIN_BALLS], ragdoll / ball);
    return 0;
}
