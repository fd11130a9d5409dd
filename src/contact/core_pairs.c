// Selects the kernels of core pairs for an instruction set.
#include "contact/core_pairs.h"

core_gaps_fn *core_gaps_for(ed_simd path) {
#define CORE_GAPS_ROW(id, name) [id] = DIM_SYMBOL(core_gaps_##name),
    static core_gaps_fn *const kernels[] = {FOR_EACH_PATH(CORE_GAPS_ROW)};
    return kernels[path];
}

core_manifolds_fn *core_manifolds_for(ed_simd path) {
#define CORE_MANIFOLDS_ROW(id, name) [id] = DIM_SYMBOL(core_manifolds_##name),
    static core_manifolds_fn *const kernels[] = {FOR_EACH_PATH(CORE_MANIFOLDS_ROW)};
    return kernels[path];
}
