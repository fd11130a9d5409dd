// The grid of water samples, which the two dimensions spell differently.
#pragma once

#include "support/check.h"

enum { COLUMNS = DIM == 3 ? 80 : 6400, ROWS = DIM == 3 ? 80 : 1, POINT_COUNT = COLUMNS * ROWS };

edn_water_grid square_grid(point_t origin, float side);
