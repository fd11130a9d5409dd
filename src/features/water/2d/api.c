// The checks of water that differ in 2D.
#include "features/water/api.h"

rot_t water_rotation(const edn_water_def *def) {
    (void)def;
    return rot_identity();
}

uint32_t check_grid_rows(call_t *call, const edn_water_grid *grid) {
    (void)call;
    (void)grid;
    return 1;
}
