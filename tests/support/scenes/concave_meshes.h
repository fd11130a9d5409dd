// Hollow solids for tests. In 2D each is its section. They face whichever way they come out, as either will
// do.
#pragma once

#include "support/scenes/meshes.h"

// A profile is a closed loop of (radius, y), which is turned about y. Two sides are square to x if `sides` is
// a multiple of 4, and the radius is measured to those.
soup_t soup_lathe(const double (*profile)[2], int count, int sides);

// The lower half of a shell about the origin, of these radii. It has `detail` rows, and four times as many
// sides.
soup_t soup_bowl(double inner, double outer, int detail);

// Square, with its base at y = 0.
soup_t soup_tray(double half_width, double height, double wall);

// About z; in 2D a disc with a hole. Its nearest and farthest corners are at radius -+ wire.
soup_t soup_ring(double radius, double wire, int sides);

// Frees the soup. A `max_pieces` of 0 leaves the default.
edn_mesh *soup_to_pieces(soup_t *soup, uint32_t max_pieces, double tolerance);
