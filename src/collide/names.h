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
