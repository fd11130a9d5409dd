// The keys "file", "object" and "scale", with which a 3D scene takes a mesh or a hull from a model file.
#pragma once

#include "io/json/reader.h"
#include "io/objects/names.h"
#include "math/math.h"

// Each reads from an object that has other keys too.
read_fn read_hull_file; // const edn_hull *
read_fn read_mesh_file; // const edn_mesh *

// Each replaces an imported mesh that encloses no volume with its convex hull, and warns.
read_fn close_mesh_shape; // edn_geometry
read_fn close_float_mesh; // const edn_mesh *
