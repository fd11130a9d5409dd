// The mesh of a height field.
#pragma once

#include "geometry/mesh/mesh.h"

// The definition has been checked. Gives what mesh_build does.
ed_status height_field_build(const ed3_height_field_def *def, mesh_t **mesh);
