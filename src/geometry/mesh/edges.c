// Finding where a mesh's facets meet, by sorting their sides.
#include "base/sort.h"
#include "geometry/mesh/builder.h"

// By the low vertex and then by the high one. Each key is left as the low vertex and the side.
static void sort_sides(const draft_t *draft, uint64_t *keys, uint64_t *spare) {
    const uint32_t count = draft->indices.count;
    for (uint32_t side = 0; side < count; ++side)
        keys[side] = side;
    for (int pass = 0; pass < DIM - 1; ++pass) {
        for (uint32_t i = 0; i < count; ++i) {
            const side_t side = draft_side(draft, key_low(keys[i]));
            keys[i] = make_key(pass == 0 ? side.high : side.low, key_low(keys[i]));
        }
        sort_keys(keys, spare, count, 32);
    }
}

static void group_sides(draft_t *draft, const uint64_t *keys) {
    uint64_t last_ends = UINT64_MAX;
    draft->sides.count = draft->ridges.count = draft->open_count = 0;
    for (uint32_t i = 0; i < draft->indices.count; ++i) {
        const uint32_t side = key_low(keys[i]);
        const uint64_t ends = make_key(key_high(keys[i]), draft_side(draft, side).high);
        if (ends != last_ends) PUSH(draft->ridges) = i;
        last_ends = ends;
        PUSH(draft->sides) = side;
    }
    draft->ridge_count = draft->ridges.count;
    PUSH(draft->ridges) = draft->sides.count;
    for (uint32_t ridge = 0; ridge < draft->ridge_count; ++ridge)
        draft->open_count += draft_ridge(draft, ridge).count % 2;
}

bool draft_find_ridges(draft_t *draft) {
    heap_t *heap = &draft->heap;
    const size_t count = draft->indices.count;
    keys_t keys = {0};
    const bool has_room = RESERVE(heap, keys, 2 * count) && RESERVE(heap, draft->sides, count) &&
                          RESERVE(heap, draft->ridges, count + 1);
    if (has_room) {
        sort_sides(draft, keys.data, keys.data + count);
        group_sides(draft, keys.data);
    }
    RELEASE(heap, keys);
    return has_room;
}
