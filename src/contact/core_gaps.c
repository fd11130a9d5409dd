// Selects the kernel of core gaps for an instruction set.
#include "contact/core_gaps.h"

core_gaps_fn *core_gaps_for(ed_simd path) {
#define CORE_GAPS_ROW(id, name) [id] = DIM_SYMBOL(core_gaps_##name),
    static core_gaps_fn *const kernels[] = {FOR_EACH_PATH(CORE_GAPS_ROW)};
    return kernels[path];
}
