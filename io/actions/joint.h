// The action "set_joint", which changes a joint's frames, its drives, or the settings of one of its axes.
#pragma once

#include "io/actions/action.h"
#include "io/actions/names.h"

read_fn read_joint_name; // const scene_item_t *

extern const json_key_t set_joint_keys[];

finish_fn finish_set_joint;

play_fn play_set_joint;
