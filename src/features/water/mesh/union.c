// The outside of several solids together. Each facet is cut wherever another part's surface crosses it, so
// that every piece is wholly inside or outside, and one point of the piece says which.
#include "base/registry.h"
#include "base/sort.h"
#include "features/water/mesh/clip.h"

// Surfaces closer than this share of the whole are flush.
#define FLUSH_SHARE 3e-6

typedef struct uniting {
    heap_t *heap;
    const tree_kernels_t *tree_kernels;
    const facet_t *facets;
    double flush;
    float top;
    tree_t tree;
    keys_t cutters, spare_keys;
    pieces_t stack;
} uniting_t;

// ---- Whether a point is in other parts, by the facets straight above it

typedef struct probe {
    const facet_t *facets;
    dvec_t point;
    uint32_t own_part, part_limit;
    uint64_t ignored; // a bit for each part, modulo 64
    int winding;
} probe_t;

// Two facets that share an edge get exactly opposite numbers for it, so a point slips between none.
static int crossing(const facet_t *facet, dvec_t point) {
    dvec_t arms[DIM];
    FOR_EACH_AXIS arms[axis] = dvec_sub(dvec_from(facet->corners[axis]), point);
    double height = 0;
    int facing = 0;
    FOR_EACH_AXIS {
        const dvec_t a = arms[(axis + 1) % DIM];
        const dvec_t b = arms[(axis + DIM - 1) % DIM];
        const double weights[] = {
            [2] = axis ? a.at[0] : -a.at[0], [3] = a.at[DIM - 1] * b.at[0] - a.at[0] * b.at[DIM - 1]};
        const double weight = weights[DIM];
        facing += weight > 0 ? 1 : -1;
        height += fabs(weight) * arms[axis].at[AXIS_Y];
    }
    return height > 0 ? facing / DIM : 0;
}

static void count_crossings(void *context, const uint32_t *leaves, uint32_t count) {
    probe_t *probe = context;
    for (uint32_t i = 0; i < count; ++i) {
        const facet_t *facet = &probe->facets[leaves[i]];
        if (facet->part != probe->own_part && facet->part < probe->part_limit &&
            !(probe->ignored >> facet->part % 64 & 1U))
            probe->winding += crossing(facet, probe->point);
    }
}

static bool is_inside(const uniting_t *uniting, dvec_t point, uint32_t own_part, uint32_t part_limit,
                      uint64_t ignored) {
    probe_t probe = {uniting->facets, point, own_part, part_limit, ignored, 0};
    aabb_t column = aabb_inflate((aabb_t){dvec_round(point), dvec_round(point)}, (float)uniting->flush);
    column.high.y = uniting->top;
    uniting->tree_kernels->overlap(&uniting->tree, column, count_crossings, &probe);
    return probe.winding > 0;
}

// The uneven weights keep it off the lines that symmetry would put edges on.
static dvec_t inner_point(const piece_t *piece) {
    dvec_t point = piece->corners[0];
    for (uint32_t i = 1; i < piece->count; ++i)
        point = dvec_add_scaled(point, dvec_sub(piece->corners[i], point), 1 / (1 + sqrt(i * i + 0.37)));
    return point;
}

// Of two faces that are flush and face the same way, the earlier part's stays.
static bool is_exposed(const uniting_t *uniting, const piece_t *piece, dvec_t normal, uint32_t part) {
    const dvec_t point = inner_point(piece);
    return !is_inside(uniting, dvec_add_scaled(point, normal, uniting->flush), part, NO_INDEX, 0) &&
           !(part && is_inside(uniting, dvec_add_scaled(point, normal, -uniting->flush), part, part, 0));
}

// Whether it is in a part that has none of its cutters. It is then wholly inside, and need not be cut up.
static bool is_buried(const uniting_t *uniting, const piece_t *whole, uint32_t part) {
    uint64_t cutting = 0;
    for (uint32_t i = 0; i < uniting->cutters.count; ++i)
        cutting |= (uint64_t)1 << uniting->facets[key_low(uniting->cutters.data[i])].part % 64;
    return cutting && is_inside(uniting, inner_point(whole), part, NO_INDEX, cutting);
}

// ---- Cutting

static blade_t blade_along(const uniting_t *uniting, const facet_t *facet) {
    const dvec_t normal = dvec_normalize_or(facet_area(facet), dvec_zero());
    return (blade_t){normal, dvec_dot(normal, dvec_from(facet->corners[0])), uniting->flush / 2};
}

static bool reaches(const facet_t *facet, blade_t blade) {
    double low = DBL_MAX;
    double high = -DBL_MAX;
    FOR_EACH_AXIS {
        const double height = dvec_dot(blade.normal, dvec_from(facet->corners[axis])) - blade.offset;
        low = min_double(low, height);
        high = max_double(high, height);
    }
    return low <= 2 * blade.width && high >= -2 * blade.width;
}

static void note_found(void *context, const uint32_t *leaves, uint32_t count) {
    keys_t *found = context;
    for (uint32_t i = 0; i < count; ++i)
        PUSH(*found) = leaves[i];
}

static void find_cutters(uniting_t *uniting, const facet_t *facet, blade_t plane) {
    keys_t *cutters = &uniting->cutters;
    cutters->count = 0;
    uniting->tree_kernels->overlap(&uniting->tree, facet_bounds(facet), note_found, cutters);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cutters->count; ++i) {
        const facet_t *other = &uniting->facets[cutters->data[i]];
        if (other->part != facet->part && reaches(other, plane)) cutters->data[kept++] = cutters->data[i];
    }
    cutters->count = kept;
    sort_keys(cutters->data, uniting->spare_keys.data, kept, 0);
}

// A piece's progress is the first cutter that may still pass through it.
static bool cut_once(uniting_t *uniting, piece_t *piece) {
    const aabb_t bounds = piece_bounds(piece);
    for (; piece->progress < uniting->cutters.count; ++piece->progress) {
        const uint32_t cutter = key_low(uniting->cutters.data[piece->progress]);
        if (aabb_overlaps(bounds, tree_leaf_box(&uniting->tree, cutter)) &&
            piece_cut(piece, blade_along(uniting, &uniting->facets[cutter]), &uniting->stack))
            return true;
    }
    return false;
}

static bool keep_exposed(uniting_t *uniting, const facet_t *facet, facets_t *kept) {
    const blade_t plane = blade_along(uniting, facet);
    pieces_t *stack = &uniting->stack;
    find_cutters(uniting, facet, plane);
    const piece_t whole = piece_from_facet(facet);
    if (is_buried(uniting, &whole, facet->part)) return true;
    for (piece_t piece = whole;; piece = stack->data[--stack->count]) {
        if (!RESERVE_MORE(uniting->heap, *stack, 2)) return false;
        if (!cut_once(uniting, &piece) && is_exposed(uniting, &piece, plane.normal, facet->part) &&
            !piece_emit(uniting->heap, &piece, kept))
            return false;
        if (!stack->count) return true;
    }
}

static bool unite(uniting_t *uniting, uint32_t count, facets_t *kept) {
    heap_t *heap = uniting->heap;
    if (!RESERVE(heap, uniting->cutters, count) || !RESERVE(heap, uniting->spare_keys, count)) return false;
    for (uint32_t i = 0; i < count; ++i) {
        if (!tree_reserve(heap, &uniting->tree, 1, count)) return false;
        tree_insert(&uniting->tree, i,
                    aabb_inflate(facet_bounds(&uniting->facets[i]), (float)uniting->flush));
    }
    for (uint32_t i = 0; i < count; ++i) {
        if (!keep_exposed(uniting, &uniting->facets[i], kept)) return false;
    }
    return true;
}

bool facets_unite(heap_t *heap, facets_t *facets, const tree_kernels_t *tree_kernels) {
    const aabb_t bounds = facets_measure(facets->data, facets->count).bounds;
    const float size = vec_largest(vec_max(vec_abs(bounds.low), vec_abs(bounds.high)));
    uniting_t uniting = {.heap = heap,
                         .tree_kernels = tree_kernels,
                         .facets = facets->data,
                         .flush = FLUSH_SHARE * (double)size,
                         .top = 2 * size};
    registry_t scratch = LOCAL_REGISTRY(3 + TREE_REGISTRY_ENTRIES);
    tree_register(&uniting.tree, &scratch);
    REGISTER(&scratch, uniting.cutters);
    REGISTER(&scratch, uniting.spare_keys);
    REGISTER(&scratch, uniting.stack);
    facets_t kept = {0};
    const bool allocated = unite(&uniting, facets->count, &kept);
    registry_release(heap, &scratch);
    RELEASE(heap, *facets);
    *facets = kept;
    return allocated;
}
