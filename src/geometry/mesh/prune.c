// Dropping degenerate facets (slivers) and duplicates.
//
// A closed mesh may need some of them: a sliver seals a T-junction, and two solids each have their own copy
// of a wall that they share. So as many kinds are dropped as leave the mesh closed.
#include "geometry/mesh/builder.h"
#include "geometry/primitives/keyed_sort.h"

#include <string.h>

enum {
    SLIVER = 1,
    STRAY = 2, // a sliver with an open edge, which seals nothing
    COPY = 4,  // of an earlier facet, and wound the same way
    BACK = 8,  // the first to have an earlier facet's corners the other way round
    ANY_DEFECT = 15
};

static bool is_sliver(const mesh_builder_t *builder, uint32_t facet) {
    vec_t corners[DIM];
    for (uint32_t k = 0; k < DIM; ++k)
        corners[k] = builder_corner(builder, facet, k);
    return facet_is_sliver(corners);
}

// Marks strays and duplicates at an edge. Two facets there are duplicates if their far corners are the same.
// `fan` has room for the edge's sides.
static void mark_at_edge(const mesh_builder_t *builder, edge_t edge, keyed_t *fan) {
    uint8_t *defects = builder->defects.data;
    if (edge.count == 1 && defects[edge.sides[0] / DIM] & SLIVER) defects[edge.sides[0] / DIM] |= STRAY;
    for (uint32_t i = 0; i < edge.count; ++i)
        fan[i] = (keyed_t){builder_side(builder, edge.sides[i]).far, edge.sides[i]};
    if (edge.count > 2) sort_keyed(fan, edge.count);
    bool has_back = false;
    for (uint32_t first = 0, i = 1; i < edge.count; ++i) {
        if (fan[i].key != fan[first].key) {
            first = i;
            has_back = false;
            continue;
        }
        const bool is_reversed = builder_side(builder, fan[i].index).is_forward !=
                                 builder_side(builder, fan[first].index).is_forward;
        defects[fan[i].index / DIM] |= is_reversed && !has_back ? BACK : COPY;
        has_back |= is_reversed;
    }
}

static bool mark_defects(mesh_builder_t *builder) {
    uint32_t max_sides = 0;
    for (uint32_t e = 0; e < builder->edge_count; ++e)
        max_sides = max_u32(max_sides, builder_edge(builder, e).count);
    ARRAY(keyed_t) fan = {0};
    if (!RESERVE(&builder->heap, builder->defects, builder->facet_count) ||
        !RESERVE(&builder->heap, fan, max_sides))
        return false;
    for (uint32_t facet = 0; facet < builder->facet_count; ++facet)
        builder->defects.data[facet] = is_sliver(builder, facet) ? SLIVER : 0;
    for (uint32_t e = 0; e < builder->edge_count; ++e)
        mark_at_edge(builder, builder_edge(builder, e), fan.data);
    RELEASE(&builder->heap, fan);
    return true;
}

static uint32_t count_with(const mesh_builder_t *builder, uint32_t defects) {
    uint32_t count = 0;
    for (uint32_t facet = 0; facet < builder->facet_count; ++facet)
        count += (builder->defects.data[facet] & defects) != 0;
    return count;
}

static bool is_closed_without(const mesh_builder_t *builder, uint32_t defects) {
    for (uint32_t e = 0; e < builder->edge_count; ++e) {
        const edge_t edge = builder_edge(builder, e);
        uint32_t kept = 0;
        for (uint32_t i = 0; i < edge.count; ++i)
            kept += !(builder->defects.data[edge.sides[i] / DIM] & defects);
        if (kept % 2) return false;
    }
    return true;
}

// Chooses the kinds of facet to drop. A mesh in which every facet has a back is a surface that was modelled
// to be seen from both sides.
static uint32_t choose_defects(const mesh_builder_t *builder) {
    static const uint32_t choices[] = {SLIVER | COPY, COPY, SLIVER | COPY | BACK, COPY | BACK, SLIVER, 0};
    const uint32_t slivers = count_with(builder, SLIVER);
    const bool is_two_sided = count_with(builder, SLIVER | BACK) - slivers ==
                              builder->facet_count - count_with(builder, ANY_DEFECT);
    const uint32_t always = is_two_sided ? STRAY | COPY | BACK : STRAY;
    for (size_t i = 0; i < COUNT_OF(choices); ++i) {
        if (is_closed_without(builder, always | choices[i])) return always | choices[i];
    }
    return ANY_DEFECT;
}

static bool drop_facets(mesh_builder_t *builder, uint32_t defects) {
    if (!count_with(builder, defects)) return true;
    uint32_t *indices = builder->indices.data;
    uint32_t count = 0;
    for (uint32_t facet = 0; facet < builder->facet_count; ++facet) {
        if (builder->defects.data[facet] & defects) continue;
        memmove(&indices[(size_t)DIM * count], &indices[(size_t)DIM * facet], DIM * sizeof *indices);
        builder->origins.data[count] = builder->origins.data[facet];
        builder->defects.data[count++] = builder->defects.data[facet];
    }
    builder->facet_count = count;
    builder->indices.count = DIM * count;
    builder->has_flipped = false;
    ASSERT(builder->sides.capacity >= builder->vertices.count); // borrowed as scratch
    builder_drop_unused(builder, builder->sides.data);
    return !count || builder_find_edges(builder);
}

bool builder_prune(mesh_builder_t *builder) {
    return mark_defects(builder) &&
           (!count_with(builder, ANY_DEFECT) || drop_facets(builder, choose_defects(builder)));
}

bool builder_drop_slivers(mesh_builder_t *builder) {
    return drop_facets(builder, SLIVER);
}
