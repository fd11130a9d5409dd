#include "support/water.h"

ed3_water_grid grid_over(ed3_point origin, ed3_vec size, uint32_t columns, uint32_t rows) {
    return (ed3_water_grid){.origin = origin, .size = size, .columns = columns, .rows = rows};
}
