// The triangle mesh of a height field (heightfield, or height map), for terrain.
#pragma once

#include "geometry/mesh/mesh.h"

// Builds the mesh of a definition that has been checked. Returns what mesh_build does.
ed_status height_field_build(const ed3_height_field_def *def, mesh_t **mesh);
