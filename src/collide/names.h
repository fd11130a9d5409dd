// The linker names of this folder.
#pragma once

#define collide_shapes DIM_SYMBOL(collide_shapes)
#define collide_ball DIM_SYMBOL(collide_ball)
#define collide_capsule DIM_SYMBOL(collide_capsule)
#define collide_boxes DIM_SYMBOL(collide_boxes)
#define collide_convex DIM_SYMBOL(collide_convex)
#define collide_plane DIM_SYMBOL(collide_plane)
#define facet_pair_init DIM_SYMBOL(facet_pair_init)
#define collide_facet DIM_SYMBOL(collide_facet)
#define facet_find_lowest DIM_SYMBOL(facet_find_lowest)
#define facet_face_contact DIM_SYMBOL(facet_face_contact)
#define facet_edge_contact DIM_SYMBOL(facet_edge_contact)
#define manifold_reduce DIM_SYMBOL(manifold_reduce)
#define patches_begin DIM_SYMBOL(patches_begin)
#define patches_add DIM_SYMBOL(patches_add)
#define patches_finish DIM_SYMBOL(patches_finish)
#define manifold_arrival_time DIM_SYMBOL(manifold_arrival_time)
#define manifold_speculate DIM_SYMBOL(manifold_speculate)
#define manifold_rewind DIM_SYMBOL(manifold_rewind)
#define facet_is_at_active_edge DIM_SYMBOL(facet_is_at_active_edge)
#define collide_round_facet DIM_SYMBOL(collide_round_facet)
#define collide_extended DIM_SYMBOL(collide_extended)
#define facet_find_landing DIM_SYMBOL(facet_find_landing)
#define patches_add_speculative DIM_SYMBOL(patches_add_speculative)
#define facet_find_closest DIM_SYMBOL(facet_find_closest)
#define patches_offset_by_depth DIM_SYMBOL(patches_offset_by_depth)

// 2D only.
#define collide_corners DIM_SYMBOL(collide_corners)

// 3D only.
#define find_separating_axis DIM_SYMBOL(find_separating_axis)
#define find_support_face DIM_SYMBOL(find_support_face)
#define clip_support_faces DIM_SYMBOL(clip_support_faces)
#define clip_box_faces DIM_SYMBOL(clip_box_faces)
#define reduce_points DIM_SYMBOL(reduce_points)
#define clip_to_face DIM_SYMBOL(clip_to_face)
