// Selects the BVH kernels for an instruction set.
#include "tree/search.h"

#include "tree/box_batch.h"
#include "tree/ray_stream.h"

const tree_kernels_t *tree_kernels_for(ed_simd path) {
#define TABLE_ROW(id, name) [id] = &DIM_SYMBOL(tree_kernels_##name),
    static const tree_kernels_t *const tables[] = {FOR_EACH_PATH(TABLE_ROW)};
    return tables[path];
}

tree_trace_fn *tree_trace_for(ed_simd path) {
#define TRACE_ROW(id, name) [id] = DIM_SYMBOL(tree_trace_##name),
    static tree_trace_fn *const tracers[] = {FOR_EACH_PATH(TRACE_ROW)};
    return tracers[path];
}

tree_overlap_batch_fn *tree_overlap_batch_for(ed_simd path) {
#define BATCH_ROW(id, name) [id] = DIM_SYMBOL(tree_overlap_batch_##name),
    static tree_overlap_batch_fn *const kernels[] = {FOR_EACH_PATH(BATCH_ROW)};
    return kernels[path];
}
