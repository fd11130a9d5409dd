#include "geometry/trimesh/box_batch.h"

typedef struct touched_items {
    const uint8_t *items;
    uint64_t bits;
} touched_items_t;

static void note_touched(void *context, const box_hits_t *hits) {
    touched_items_t *touched = context;
    uint64_t bits = touched->bits;
    for (uint32_t i = 0; i < hits->count; ++i)
        bits |= UINT64_C(1) << touched->items[hits->queries[i]];
    touched->bits = bits;
}

uint64_t mesh_boxes_test(mesh_box_batch_t *batch, ed_simd path) {
    touched_items_t touched = {batch->items, 0};
    if (batch->count) tree_overlap_batch_for(path)(batch->queries, batch->count, note_touched, &touched);
    batch->count = 0;
    return touched.bits;
}
