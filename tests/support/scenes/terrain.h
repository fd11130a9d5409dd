// Static geometry for tests: floors tiled in each way that a level can be, and rolling terrain.
#pragma once

#include "support/fixture.h"
#include "support/scenes/meshes.h"

typedef enum tiling {
    TILING_BOXES, // each on a body of its own
    TILING_HULLS,
    TILING_KINEMATIC, // boxes on one body
    TILING_MESH,
    TILING_SHEETS, // an open mesh for each tile
    TILING_SOLIDS, // a closed one for each
    TILING_COUNT
} tiling_t;

// Adds square tiles whose tops are y = 0 in `frame`. There are `count` along x and, in 3D, along z, about the
// origin.
void add_tiled_floor(edn_world *world, tiling_t tiling, pose_t frame, int count, double tile,
                     ed_material material);

typedef double height_fn(double x, double z);

// Returns an open mesh of count by count cells about the origin, which faces up.
edn_mesh *terrain_mesh(int count, double cell, height_fn *height);

// Returns a copy of the mesh, with the materials 0 to `count` - 1 in bands `width` wide along x. Band 0
// starts at x = 0. It takes over the caller's reference.
edn_mesh *stripe_materials(edn_mesh *mesh, double width, int count);

// Adds a static body with one shape, which takes over the caller's reference.
edn_body add_static_mesh(edn_world *world, edn_mesh *mesh, point_t position);
