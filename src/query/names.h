// The linker names of this folder.
#pragma once

#define world_overlap DIM_SYMBOL(world_overlap)
#define world_probe DIM_SYMBOL(world_probe)
#define probe_describe DIM_SYMBOL(probe_describe)
#define world_closest DIM_SYMBOL(world_closest)
#define world_all DIM_SYMBOL(world_all)
#define world_cast_batch DIM_SYMBOL(world_cast_batch)
#define query_hit_collider DIM_SYMBOL(query_hit_collider)
#define describe_cast DIM_SYMBOL(describe_cast)
#define path_segment_pose DIM_SYMBOL(path_segment_pose)
#define body_linear_segment DIM_SYMBOL(body_linear_segment)
#define body_path DIM_SYMBOL(body_path)
#define path_find_candidates DIM_SYMBOL(path_find_candidates)
#define body_is_deflected DIM_SYMBOL(body_is_deflected)
#define body_store_path DIM_SYMBOL(body_store_path)
#define path_segment_may_exceed DIM_SYMBOL(path_segment_may_exceed)
#define world_cast_rays DIM_SYMBOL(world_cast_rays)
