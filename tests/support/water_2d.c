#include "support/water.h"

ed2_water_grid grid_over(ed2_point origin, ed2_vec size, uint32_t columns, uint32_t rows) {
    (void)rows;
    return (ed2_water_grid){.origin = origin, .size = size, .columns = columns};
}
