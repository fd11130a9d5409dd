// The actions on a ragdoll: "pose", "animate", "go_limp" and "destroy_ragdoll".
#pragma once

#include "io/actions/action.h"
#include "io/actions/names.h"

extern const json_key_t ragdoll_action_keys[];
extern const json_key_t pose_ragdoll_keys[];
extern const json_key_t animate_keys[];

finish_fn finish_pose;
finish_fn finish_animate;

play_fn play_pose;
play_fn play_animate;
play_fn play_go_limp;
play_fn play_destroy_ragdoll;

// Returns how far into its animation an "animate" is once a step has been played.
double animation_time_after(const ed_scene *scene, const action_t *action, uint64_t step);

// Writes a "pose" for each of the world's ragdolls that is not limp.
void write_ragdoll_poses(writer_t *writer, json_object *list);
