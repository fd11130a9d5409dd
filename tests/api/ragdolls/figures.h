// Humanoids, poses for them, and measures of how well they keep a pose.
#pragma once

#include "support/fixture.h"

#define DEGREES (180 / (double)PI)

typedef struct figure {
    edn_world *world;
    edn_ragdoll ragdoll;
    double height;
    edn_bone bones[ED_MAX_BONES];
    size_t count;
} figure_t;

typedef struct figure_pose {
    pose_t root;
    transform_t bones[ED_MAX_BONES];
} figure_pose_t;

edn_ragdoll_def make_ragdoll_def(const edn_bone *bones, size_t count);

// Creates the ragdoll of a figure whose bones have been filled in, at the origin.
void figure_create(figure_t *figure, edn_world *world);
figure_t add_humanoid(edn_world *world, double height, double mass);

// Returns a random tree of bones about 0.3 m long, with its parents in any order.
figure_t random_skeleton(random_t *random, size_t count);

edn_body figure_body(const figure_t *figure, size_t bone);
edn_joint figure_joint(const figure_t *figure, size_t bone);

// ---- Poses. The humanoid's have the feet on y = 0.

figure_pose_t rest_pose(const figure_t *figure);
figure_pose_t arms_out_pose(const figure_t *figure);
figure_pose_t crouch_pose(const figure_t *figure);

// A walk along x, at about 1 m/s for an adult. A foot does not slide while it is on the ground.
figure_pose_t walk_pose(const figure_t *figure, double time);

// Forward kinematics, independent of the engine's.
pose_t place_bone(const figure_t *figure, const figure_pose_t *pose, size_t bone);

// ---- Calls, which must succeed

void figure_teleport(const figure_t *figure, const figure_pose_t *pose);
void figure_follow(const figure_t *figure, const figure_pose_t *pose, double time);

// Every bone but the root has the same strength.
void figure_drive(const figure_t *figure, const figure_pose_t *pose, double strength, double root_strength,
                  double time);

void run_seconds(edn_world *world, double seconds, int hertz);

// ---- The worst of all bones

// The angle between a body's rotation in the world and the pose's, in degrees.
double worst_angle(const figure_t *figure, const figure_pose_t *pose);
double worst_distance(const figure_t *figure, const figure_pose_t *pose);

// How far a joint is beyond a limit, in degrees.
double worst_excess(const figure_t *figure);
