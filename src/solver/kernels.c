// Run-time dispatch to the solver's kernels for one SIMD path.
#include "solver/kernels.h"

const solver_kernels_t *solver_kernels_for(ed_simd path) {
#define TABLE_ROW(id, name) [id] = &DIM_SYMBOL(solver_kernels_##name),
    static const solver_kernels_t *const tables[] = {FOR_EACH_PATH(TABLE_ROW)};
    ASSERT((size_t)path < COUNT_OF(tables) && tables[path]);
    return tables[path];
}
