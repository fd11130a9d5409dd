#include "features/water/kernels.h"

const water_kernels_t *water_kernels_for(ed_simd path) {
#define TABLE_ROW(id, name) [id] = &DIM_SYMBOL(water_kernels_##name),
    static const water_kernels_t *const tables[] = {FOR_EACH_PATH(TABLE_ROW)};
    return tables[path];
}
