#include "grid.h"

ed2_water_grid square_grid(ed2_point origin, float side) {
    return (ed2_water_grid){.origin = origin, .size = {side, 0}, .columns = COLUMNS};
}
