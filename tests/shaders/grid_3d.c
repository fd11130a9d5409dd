#include "grid.h"

ed3_water_grid square_grid(ed3_point origin, float side) {
    return (ed3_water_grid){.origin = origin, .size = {side, 0, side}, .columns = COLUMNS, .rows = ROWS};
}
