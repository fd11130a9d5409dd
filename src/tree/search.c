#include "tree/search.h"

const tree_kernels_t *tree_kernels_for(ed_simd path) {
#define TABLE_ROW(id, name) [id] = &DIM_SYMBOL(tree_kernels_##name),
    static const tree_kernels_t *const tables[] = {FOR_EACH_PATH(TABLE_ROW)};
    return tables[path];
}
