// The linker names of this folder.
#pragma once

#define world_overlap DIM_SYMBOL(world_overlap)
#define world_probe DIM_SYMBOL(world_probe)
#define probe_describe DIM_SYMBOL(probe_describe)
#define world_closest DIM_SYMBOL(world_closest)
#define world_all DIM_SYMBOL(world_all)
#define world_cast_batch DIM_SYMBOL(world_cast_batch)
#define find_collider DIM_SYMBOL(find_collider)
#define describe_cast DIM_SYMBOL(describe_cast)
#define leg_pose DIM_SYMBOL(leg_pose)
#define body_straight_leg DIM_SYMBOL(body_straight_leg)
#define body_path DIM_SYMBOL(body_path)
#define leg_sweep DIM_SYMBOL(leg_sweep)
#define leg_search DIM_SYMBOL(leg_search)
#define body_has_legs DIM_SYMBOL(body_has_legs)
#define body_keep_path DIM_SYMBOL(body_keep_path)
#define leg_distance DIM_SYMBOL(leg_distance)
