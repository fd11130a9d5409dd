// Hollow solids, as triangle soups. In 2D each is its cross-section. Their winding is arbitrary, since the
// mesh builder corrects it.
#pragma once

#include "support/scenes/meshes.h"

// A profile is a closed loop of (radius, y), which is revolved about y. Two sides are square to x if `sides`
// is a multiple of 4, and the radius is measured to those.
soup_t soup_lathe(const double (*profile)[2], int count, int sides);

// The lower half of a shell about the origin, of these radii. It has `detail` rows, and four times as many
// sides.
soup_t soup_bowl(double inner, double outer, int detail);

// A square tray, with its base at y = 0.
soup_t soup_tray(double half_width, double height, double wall);

// A torus about z, or in 2D a disc with a hole. Its nearest and farthest corners are at radius -+ wire.
soup_t soup_ring(double radius, double wire, int sides);

// Builds a mesh with a convex decomposition, and frees the soup. A `max_pieces` of 0 leaves the default.
edn_mesh *soup_to_pieces(soup_t *soup, uint32_t max_pieces, double tolerance);
