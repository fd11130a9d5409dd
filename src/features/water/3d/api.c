// The checks of water that differ in 3D.
#include "features/water/api.h"

rot_t water_rotation(const edn_water_def *def) {
    return rot_from_angular((vec_t){0, def->heading, 0});
}

uint32_t check_grid_rows(call_t *call, const edn_water_grid *grid) {
    check_range(call, grid->rows, 2, MAX_GRID_SIDE, "grid.rows");
    return grid->rows;
}
