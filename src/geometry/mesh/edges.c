// Finding a mesh's edges and the facets at each (its adjacency), by sorting the facets' sides.
#include "base/sort.h"
#include "geometry/mesh/builder.h"

// A radix sort by the edge's DIM - 1 vertices, with the low one most significant. Each key is left as the low
// vertex and the side.
static void sort_sides(const mesh_builder_t *builder, uint64_t *keys, uint64_t *spare) {
    const uint32_t count = builder->indices.count;
    for (uint32_t side = 0; side < count; ++side)
        keys[side] = side;
    for (int pass = 0; pass < DIM - 1; ++pass) {
        for (uint32_t i = 0; i < count; ++i) {
            const side_t side = builder_side(builder, key_low(keys[i]));
            keys[i] = make_key(pass == 0 ? side.high : side.low, key_low(keys[i]));
        }
        sort_keys(keys, spare, count, 32);
    }
}

static void group_sides(mesh_builder_t *builder, const uint64_t *keys) {
    uint64_t last_ends = UINT64_MAX;
    builder->sides.count = builder->edges.count = builder->open_count = 0;
    for (uint32_t i = 0; i < builder->indices.count; ++i) {
        const uint32_t side = key_low(keys[i]);
        const uint64_t ends = make_key(key_high(keys[i]), builder_side(builder, side).high);
        if (ends != last_ends) PUSH(builder->edges) = i;
        last_ends = ends;
        PUSH(builder->sides) = side;
    }
    builder->edge_count = builder->edges.count;
    PUSH(builder->edges) = builder->sides.count;
    for (uint32_t edge = 0; edge < builder->edge_count; ++edge)
        builder->open_count += builder_edge(builder, edge).count % 2;
}

bool builder_find_edges(mesh_builder_t *builder) {
    ASSERT(builder->indices.count == DIM * builder->facet_count);
    heap_t *heap = &builder->heap;
    const size_t count = builder->indices.count;
    keys_t keys = {0};
    const bool allocated = RESERVE(heap, keys, 2 * count) && RESERVE(heap, builder->sides, count) &&
                           RESERVE(heap, builder->edges, count + 1);
    if (allocated) {
        sort_sides(builder, keys.data, keys.data + count);
        group_sides(builder, keys.data);
    }
    RELEASE(heap, keys);
    return allocated;
}
