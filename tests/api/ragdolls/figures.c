#include "api/ragdolls/figures.h"

edn_ragdoll_def make_ragdoll_def(const edn_bone *bones, size_t count) {
    edn_ragdoll_def def;
    edn_ragdoll_def_init(&def);
    def.bones = bones;
    def.bone_count = count;
    return def;
}

void figure_create(figure_t *figure, edn_world *world) {
    const edn_ragdoll_def def = make_ragdoll_def(figure->bones, figure->count);
    figure->world = world;
    figure->ragdoll = edn_ragdoll_create(world, &def);
    assert_true(edn_ragdoll_is_valid(world, figure->ragdoll));
}

figure_t add_humanoid(edn_world *world, double height, double mass) {
    figure_t figure = {.height = height};
    figure.count = edn_bones_humanoid((float)height, (float)mass, figure.bones, ED_MAX_BONES, NULL);
    figure_create(&figure, world);
    return figure;
}

figure_t random_skeleton(random_t *random, size_t count) {
    figure_t figure = {.count = count};
    int order[ED_MAX_BONES] = {0};
    for (uint32_t i = 1; i < count; ++i) {
        const uint32_t other = random_below(random, i + 1);
        order[i] = order[other];
        order[other] = (int)i;
    }
    for (uint32_t i = 0; i < count; ++i) {
        edn_bone *bone = &figure.bones[order[i]];
        const int parent = i ? order[random_below(random, i)] : -1;
        *bone = edn_bone_make(parent, random_vec(random, -0.3, 0.3), edn_geometry_capsule(0.04F, 0.3F), 1);
        bone->mass = random_between(random, 0.5, 10);
        bone->rotation = random_rot(random);
        bone->shape_offset = xyz(0, 0.15, 0);
        bone->self_collision = false;
    }
    return figure;
}

edn_body figure_body(const figure_t *figure, size_t bone) {
    return edn_ragdoll_get_bone(figure->world, figure->ragdoll, bone).body;
}

edn_joint figure_joint(const figure_t *figure, size_t bone) {
    return edn_ragdoll_get_bone(figure->world, figure->ragdoll, bone).joint;
}

// ---- Poses

figure_pose_t rest_pose(const figure_t *figure) {
    figure_pose_t pose = {.root = pose_at(0, 0, 0)};
    for (size_t i = 0; i < figure->count; ++i)
        pose.bones[i] = (transform_t){figure->bones[i].position, figure->bones[i].rotation};
    return pose;
}

// The arms point to the sides in 3D, and forwards in 2D.
figure_pose_t arms_out_pose(const figure_t *figure) {
    figure_pose_t pose = rest_pose(figure);
    const double forwards = DIM == 2 ? PI / 2 : 0;
    pose.bones[ED_BONE_LEFT_UPPER_ARM].rotation = rot_from_angular(about(PI / 2, 0, forwards));
    pose.bones[ED_BONE_RIGHT_UPPER_ARM].rotation = rot_from_angular(about(-PI / 2, 0, forwards));
    return pose;
}

// Bends a leg so that its ankle is at (x, y) from the hip, in heights, with the foot at a pitch.
static void reach_with_leg(figure_pose_t *pose, size_t thigh, double x, double y, double pitch) {
    const double bend = acos(fmin(hypot(x, y) / 0.49, 1));
    const double lean = atan2(x, -y);
    pose->bones[thigh].rotation = tilt(lean + bend);
    pose->bones[thigh + 1].rotation = tilt(-2 * bend);
    pose->bones[thigh + 2].rotation = tilt(pitch - lean + bend);
}

// The trunk leans forwards and the arms reach out, which puts the centre of mass over the feet.
figure_pose_t crouch_pose(const figure_t *figure) {
    figure_pose_t pose = rest_pose(figure);
    pose.bones[ED_BONE_HIPS].position = vec_scale(xyz(-0.07, 0.39, 0), (float)figure->height);
    pose.bones[ED_BONE_SPINE].rotation = tilt(-0.55);
    pose.bones[ED_BONE_CHEST].rotation = tilt(-0.2);
    pose.bones[ED_BONE_HEAD].rotation = tilt(0.5);
    pose.bones[ED_BONE_LEFT_UPPER_ARM].rotation = pose.bones[ED_BONE_RIGHT_UPPER_ARM].rotation = tilt(2);
    reach_with_leg(&pose, ED_BONE_LEFT_UPPER_LEG, 0.07, -0.34, 0);
    reach_with_leg(&pose, ED_BONE_RIGHT_UPPER_LEG, 0.07, -0.34, 0);
    return pose;
}

#define STRIDE 0.62 // heights
#define STANCE 0.6  // the share of a cycle for which a foot is down

// Rises smoothly from 0 to 1 and back, over a part of the cycle.
static double bump(double phase, double start, double length) {
    const double share = (phase - start - floor(phase - start)) / length;
    return share < 1 ? pow(sin((double)PI * share), 2) : 0;
}

// The foot rolls about its heel as it lands, and about its toe as it leaves.
static void walk_with_leg(figure_pose_t *pose, size_t thigh, double phase, double hip_height) {
    phase -= floor(phase);
    const double swing = fmax(phase - STANCE, 0) / (1 - STANCE);
    const double advance = swing - sin(2 * (double)PI * swing) / (2 * (double)PI);
    const double pitch = 0.25 * bump(phase, 0.8, 0.3) - 0.7 * bump(phase, 0.35, 0.55);
    const double pivot = pitch > 0 ? -0.06 : 0.1;
    const double x = STRIDE * (0.25 + advance - phase) + pivot * (1 - cos(pitch)) - 0.04 * sin(pitch);
    const double y = 0.03 * bump(phase, STANCE, 1 - STANCE) + 0.04 * cos(pitch) - pivot * sin(pitch);
    reach_with_leg(pose, thigh, x, y - hip_height, pitch);
}

figure_pose_t walk_pose(const figure_t *figure, double time) {
    const double phase = time / (1.1 * sqrt(figure->height / 1.75));
    const double hip_height = 0.51 - 0.01 * cos(4 * (double)PI * (phase - 0.03));
    const double sway = cos(2 * (double)PI * phase);
    figure_pose_t pose = rest_pose(figure);
    pose.root.position.x = STRIDE * phase * figure->height;
    pose.bones[ED_BONE_HIPS].position.y = (float)((hip_height + 0.01) * figure->height);
    pose.bones[ED_BONE_CHEST].rotation = rot_from_angular(about(0, 0.12 * sway, -0.05));
    pose.bones[ED_BONE_LEFT_UPPER_ARM].rotation = rot_from_angular(about(0.1, 0, -0.4 * sway));
    pose.bones[ED_BONE_RIGHT_UPPER_ARM].rotation = rot_from_angular(about(-0.1, 0, 0.4 * sway));
    pose.bones[ED_BONE_LEFT_LOWER_ARM].rotation = tilt(0.4 - 0.2 * sway);
    pose.bones[ED_BONE_RIGHT_LOWER_ARM].rotation = tilt(0.4 + 0.2 * sway);
    walk_with_leg(&pose, ED_BONE_LEFT_UPPER_LEG, phase, hip_height);
    walk_with_leg(&pose, ED_BONE_RIGHT_UPPER_LEG, phase + 0.5, hip_height);
    return pose;
}

pose_t place_bone(const figure_t *figure, const figure_pose_t *pose, size_t bone) {
    const int parent = figure->bones[bone].parent;
    return pose_mul(parent < 0 ? pose->root : place_bone(figure, pose, (size_t)parent), pose->bones[bone]);
}

// ---- Calls

void figure_teleport(const figure_t *figure, const figure_pose_t *pose) {
    assert_int_equal(
        edn_ragdoll_teleport(figure->world, figure->ragdoll, pose->root, pose->bones, figure->count), ED_OK);
}

void figure_follow(const figure_t *figure, const figure_pose_t *pose, double time) {
    assert_int_equal(edn_ragdoll_follow(figure->world, figure->ragdoll, pose->root, pose->bones,
                                        figure->count, (float)time),
                     ED_OK);
}

void figure_drive(const figure_t *figure, const figure_pose_t *pose, double strength, double root_strength,
                  double time) {
    float strengths[ED_MAX_BONES];
    for (size_t i = 0; i < figure->count; ++i)
        strengths[i] = (float)(figure->bones[i].parent < 0 ? root_strength : strength);
    assert_int_equal(edn_ragdoll_drive(figure->world, figure->ragdoll, pose->root, pose->bones, strengths,
                                       figure->count, (float)time),
                     ED_OK);
}

void run_seconds(edn_world *world, double seconds, int hertz) {
    for (long step = 0; step < lround(seconds * hertz); ++step)
        edn_world_step(world, 1.0F / (float)hertz);
}

// ---- Measures

double worst_angle(const figure_t *figure, const figure_pose_t *pose) {
    double worst = 0;
    for (size_t i = 0; i < figure->count; ++i) {
        if (!edn_ragdoll_get_bone(figure->world, figure->ragdoll, i).is_attached) continue;
        const rot_t rotation = edn_body_get_rotation(figure->world, figure_body(figure, i));
        worst = fmax(worst, angular_length(rot_difference(rotation, place_bone(figure, pose, i).rotation)));
    }
    return worst * DEGREES;
}

double worst_distance(const figure_t *figure, const figure_pose_t *pose) {
    double worst = 0;
    for (size_t i = 0; i < figure->count; ++i) {
        if (!edn_ragdoll_get_bone(figure->world, figure->ragdoll, i).is_attached) continue;
        const point_t position = edn_body_get_position(figure->world, figure_body(figure, i));
        worst = fmax(worst, vec_length(point_sub(position, place_bone(figure, pose, i).position)));
    }
    return worst;
}

double worst_excess(const figure_t *figure) {
    const ed_joint_axis axes[] = {ED_AXIS_ANGLE, ED_AXIS_SWING};
    double worst = 0;
    for (size_t i = 0; i < figure->count * COUNT_OF(axes); ++i) {
        const edn_joint joint = figure_joint(figure, i / COUNT_OF(axes));
        const ed_joint_axis axis = axes[i % COUNT_OF(axes)];
        if (!joint.id || !edn_joint_is_axis_free(figure->world, joint, axis)) continue;
        const ed_joint_limit limit = edn_joint_get_limit(figure->world, joint, axis);
        const float position = edn_joint_get_position(figure->world, joint, axis);
        worst = fmax(worst, fmaxf(limit.min - position, position - limit.max));
    }
    return worst * DEGREES;
}
