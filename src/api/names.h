// The linker names of this folder.
#pragma once

#define check_mesh_built DIM_SYMBOL(check_mesh_built)
#define check_query_def DIM_SYMBOL(check_query_def)
#define check_screen_place DIM_SYMBOL(check_screen_place)
#define check_pick_def DIM_SYMBOL(check_pick_def)
#define explain_bodies DIM_SYMBOL(explain_bodies)
#define check_joint_rotation DIM_SYMBOL(check_joint_rotation)
#define overlap_ball DIM_SYMBOL(overlap_ball)
#define check_joint_bodies DIM_SYMBOL(check_joint_bodies)
#define check_placed_end DIM_SYMBOL(check_placed_end)
