// The occlusion rays for one 2D shape are a single row.
#pragma once

enum { CELLS_ACROSS = 16, CELL_COUNT = CELLS_ACROSS };
