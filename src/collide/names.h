// The linker names of this module.
#pragma once

#define collide DIM_SYMBOL(collide)
#define collide_ball DIM_SYMBOL(collide_ball)
#define collide_capsule DIM_SYMBOL(collide_capsule)
#define collide_boxes DIM_SYMBOL(collide_boxes)
#define collide_convex DIM_SYMBOL(collide_convex)
#define collide_plane DIM_SYMBOL(collide_plane)

// 2D only.
#define collide_corners DIM_SYMBOL(collide_corners)

// 3D only.
#define search_axis DIM_SYMBOL(search_axis)
#define patch_facing DIM_SYMBOL(patch_facing)
#define clip_patches DIM_SYMBOL(clip_patches)
#define clip_box_faces DIM_SYMBOL(clip_box_faces)
#define reduce_points DIM_SYMBOL(reduce_points)
#define clip_to_face DIM_SYMBOL(clip_to_face)
#define facet_pair_init DIM_SYMBOL(facet_pair_init)
#define collide_facet DIM_SYMBOL(collide_facet)
#define facet_find_lowest DIM_SYMBOL(facet_find_lowest)
#define facet_touch_face DIM_SYMBOL(facet_touch_face)
#define facet_touch_ridge DIM_SYMBOL(facet_touch_ridge)
#define manifold_choose DIM_SYMBOL(manifold_choose)
#define patches_begin DIM_SYMBOL(patches_begin)
#define patches_add DIM_SYMBOL(patches_add)
#define patches_finish DIM_SYMBOL(patches_finish)
#define manifold_arrival DIM_SYMBOL(manifold_arrival)
#define manifold_speculate DIM_SYMBOL(manifold_speculate)
#define manifold_take_back DIM_SYMBOL(manifold_take_back)
#define facet_has_real_edge DIM_SYMBOL(facet_has_real_edge)
#define collide_round_facet DIM_SYMBOL(collide_round_facet)
#define collide_widely DIM_SYMBOL(collide_widely)
#define facet_find_arrival DIM_SYMBOL(facet_find_arrival)
#define patches_add_speculative DIM_SYMBOL(patches_add_speculative)
#define facet_find_closest DIM_SYMBOL(facet_find_closest)
#define patches_follow_sink DIM_SYMBOL(patches_follow_sink)
