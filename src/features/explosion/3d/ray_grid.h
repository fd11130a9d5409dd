// The occlusion rays for one 3D shape are a square grid.
#pragma once

enum { CELLS_ACROSS = 6, CELL_COUNT = CELLS_ACROSS * CELLS_ACROSS };
