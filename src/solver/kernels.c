#include "solver/kernels.h"

const solver_kernels_t *solver_kernels_for(ed_simd path) {
#define TABLE_ROW(id, name) [id] = &DIM_SYMBOL(solver_kernels_##name),
    static const solver_kernels_t *const tables[] = {FOR_EACH_PATH(TABLE_ROW)};
    return tables[path];
}
