// Dropping the facets that have no area, and those that repeat others.
//
// A closed mesh may need some of them: a sliver seals a vertex that lies on another facet's edge, and two
// solids each have their own copy of a wall that they share. So as many kinds go as leave the mesh closed.
#include "geometry/mesh/builder.h"
#include "geometry/primitives/keyed_sort.h"

#include <string.h>

enum {
    SLIVER = 1,
    STRAY = 2, // a sliver with a ridge to itself, which seals nothing
    COPY = 4,  // of an earlier facet, and wound the same way
    BACK = 8,  // the first to have an earlier facet's corners the other way round
    ANY_DEFECT = 15
};

static bool is_sliver(const draft_t *draft, uint32_t facet) {
    vec_t corners[DIM];
    for (uint32_t k = 0; k < DIM; ++k)
        corners[k] = draft_corner(draft, facet, k);
    return facet_is_sliver(corners);
}

// Facets at one ridge are the same if their far corners are. `fan` has room for the ridge's sides.
static void mark_at_ridge(const draft_t *draft, ridge_t ridge, keyed_t *fan) {
    uint8_t *defects = draft->defects.data;
    if (ridge.count == 1 && defects[ridge.sides[0] / DIM] & SLIVER) defects[ridge.sides[0] / DIM] |= STRAY;
    for (uint32_t i = 0; i < ridge.count; ++i)
        fan[i] = (keyed_t){draft_side(draft, ridge.sides[i]).far, ridge.sides[i]};
    if (ridge.count > 2) sort_keyed(fan, ridge.count);
    bool has_back = false;
    for (uint32_t first = 0, i = 1; i < ridge.count; ++i) {
        if (fan[i].key != fan[first].key) {
            first = i;
            has_back = false;
            continue;
        }
        const bool is_reversed =
            draft_side(draft, fan[i].index).is_forward != draft_side(draft, fan[first].index).is_forward;
        defects[fan[i].index / DIM] |= is_reversed && !has_back ? BACK : COPY;
        has_back |= is_reversed;
    }
}

static bool mark_defects(draft_t *draft) {
    uint32_t most_sides = 0;
    for (uint32_t r = 0; r < draft->ridge_count; ++r)
        most_sides = max_u32(most_sides, draft_ridge(draft, r).count);
    ARRAY(keyed_t) fan = {0};
    if (!RESERVE(&draft->heap, draft->defects, draft->facet_count) || !RESERVE(&draft->heap, fan, most_sides))
        return false;
    for (uint32_t facet = 0; facet < draft->facet_count; ++facet)
        draft->defects.data[facet] = is_sliver(draft, facet) ? SLIVER : 0;
    for (uint32_t r = 0; r < draft->ridge_count; ++r)
        mark_at_ridge(draft, draft_ridge(draft, r), fan.data);
    RELEASE(&draft->heap, fan);
    return true;
}

static uint32_t count_with(const draft_t *draft, uint32_t defects) {
    uint32_t count = 0;
    for (uint32_t facet = 0; facet < draft->facet_count; ++facet)
        count += (draft->defects.data[facet] & defects) != 0;
    return count;
}

static bool is_closed_without(const draft_t *draft, uint32_t defects) {
    for (uint32_t r = 0; r < draft->ridge_count; ++r) {
        const ridge_t ridge = draft_ridge(draft, r);
        uint32_t kept = 0;
        for (uint32_t i = 0; i < ridge.count; ++i)
            kept += !(draft->defects.data[ridge.sides[i] / DIM] & defects);
        if (kept % 2) return false;
    }
    return true;
}

// A mesh in which every facet has a back is a surface that was modelled to be seen from both sides.
static uint32_t choose_defects(const draft_t *draft) {
    static const uint32_t choices[] = {SLIVER | COPY, COPY, SLIVER | COPY | BACK, COPY | BACK, SLIVER, 0};
    const uint32_t slivers = count_with(draft, SLIVER);
    const bool is_two_sided =
        count_with(draft, SLIVER | BACK) - slivers == draft->facet_count - count_with(draft, ANY_DEFECT);
    const uint32_t always = is_two_sided ? STRAY | COPY | BACK : STRAY;
    for (size_t i = 0; i < COUNT_OF(choices); ++i) {
        if (is_closed_without(draft, always | choices[i])) return always | choices[i];
    }
    return ANY_DEFECT;
}

static bool drop_facets(draft_t *draft, uint32_t defects) {
    if (!count_with(draft, defects)) return true;
    uint32_t *indices = draft->indices.data;
    uint32_t count = 0;
    for (uint32_t facet = 0; facet < draft->facet_count; ++facet) {
        if (draft->defects.data[facet] & defects) continue;
        memmove(&indices[(size_t)DIM * count], &indices[(size_t)DIM * facet], DIM * sizeof *indices);
        draft->origins.data[count] = draft->origins.data[facet];
        draft->defects.data[count++] = draft->defects.data[facet];
    }
    draft->facet_count = count;
    draft->indices.count = DIM * count;
    draft->has_turned = false;
    draft_drop_unused(draft, draft->sides.data);
    return !count || draft_find_ridges(draft);
}

bool draft_prune(draft_t *draft) {
    return mark_defects(draft) &&
           (!count_with(draft, ANY_DEFECT) || drop_facets(draft, choose_defects(draft)));
}

bool draft_drop_slivers(draft_t *draft) {
    return drop_facets(draft, SLIVER);
}
