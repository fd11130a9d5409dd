// Floors made in each of the ways that a level can be, and rolling ground.
#pragma once

#include "support/models.h"
#include "support/stage.h"

typedef enum paving {
    PAVING_BOXES, // each on a body of its own
    PAVING_HULLS,
    PAVING_KINEMATIC, // boxes on one body
    PAVING_MESH,
    PAVING_SHEETS, // an open mesh for each tile
    PAVING_SOLIDS, // a closed one for each
    PAVING_COUNT
} paving_t;

// Square tiles whose tops are y = 0 in `frame`. There are `count` along x and, in 3D, along z, about the
// origin.
void scenery_pave(edn_world *world, paving_t paving, pose_t frame, int count, double tile,
                  ed_material material);

typedef double height_fn(double x, double z);

// An open mesh of count by count cells about the origin, which faces up.
edn_mesh *scenery_ground(int count, double cell, height_fn *height);

// The same facets, with the materials 0 to `count` - 1 in bands `width` wide along x. Band 0 starts at x = 0.
// It takes over the caller's reference.
edn_mesh *scenery_stripe(edn_mesh *mesh, double width, int count);

// A static body with one shape, which takes over the caller's reference.
edn_body scenery_add(edn_world *world, edn_mesh *mesh, point_t position);
