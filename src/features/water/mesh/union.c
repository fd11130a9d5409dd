// The Boolean union of a compound shape's solids. Each facet is cut wherever another part's surface crosses
// it, so that every polygon is wholly inside or outside that part, and one point of the polygon says which.
#include "base/registry.h"
#include "base/sort.h"
#include "features/water/mesh/clip.h"

// Surfaces that are closer than this fraction of the whole's size count as coincident.
#define COINCIDENT_FRACTION 3e-6

typedef struct union_builder {
    heap_t *heap;
    const tree_kernels_t *tree_kernels;
    const facet_t *facets;
    double tolerance;
    float top; // a height above every facet
    tree_t tree;
    keys_t cutters, spare_keys; // the facets of other parts that may cut the current one
    clip_polygons_t stack;
} union_builder_t;

// ---- Point containment, by the winding number of a ray straight up

typedef struct winding_query {
    const facet_t *facets;
    dvec_t point;
    uint32_t own_part, part_limit;
    uint64_t ignored; // a bit for each part, modulo 64
    int winding;
} winding_query_t;

// Returns 1 or -1, by its facing, if the facet is straight above the point, and otherwise 0. Two facets that
// share an edge get exactly opposite weights for it, so the test is watertight.
static int crossing(const facet_t *facet, dvec_t point) {
    dvec_t arms[DIM];
    FOR_EACH_AXIS arms[axis] = dvec_sub(dvec_from(facet->corners[axis]), point);
    double height = 0;
    int facing = 0;
    FOR_EACH_AXIS {
        const double weight = projected_weight(arms, axis);
        facing += weight > 0 ? 1 : -1;
        height += fabs(weight) * arms[axis].at[AXIS_Y];
    }
    return height > 0 ? facing / DIM : 0;
}

static void count_crossings(void *context, const uint32_t *leaves, uint32_t count) {
    winding_query_t *query = context;
    for (uint32_t i = 0; i < count; ++i) {
        const facet_t *facet = &query->facets[leaves[i]];
        if (facet->part != query->own_part && facet->part < query->part_limit &&
            !(query->ignored >> facet->part % 64 & 1U))
            query->winding += crossing(facet, query->point);
    }
}

static bool is_inside(const union_builder_t *builder, dvec_t point, uint32_t own_part, uint32_t part_limit,
                      uint64_t ignored) {
    winding_query_t query = {builder->facets, point, own_part, part_limit, ignored, 0};
    aabb_t column = aabb_inflate((aabb_t){dvec_round(point), dvec_round(point)}, (float)builder->tolerance);
    column.high.y = builder->top;
    tree_overlap(builder->tree_kernels, &builder->tree, column, count_crossings, &query);
    return query.winding > 0;
}

// Returns a point inside the polygon. The uneven weights keep it off the lines that symmetry would put edges
// on.
static dvec_t inner_point(const clip_polygon_t *polygon) {
    dvec_t point = polygon->corners[0];
    for (uint32_t i = 1; i < polygon->count; ++i)
        point = dvec_add_scaled(point, dvec_sub(polygon->corners[i], point), 1 / (1 + sqrt(i * i + 0.37)));
    return point;
}

// Returns whether a polygon is on the union's surface. Of two coincident faces that face the same way, the
// earlier part's stays.
static bool is_on_surface(const union_builder_t *builder, const clip_polygon_t *polygon, dvec_t normal,
                          uint32_t part) {
    const dvec_t point = inner_point(polygon);
    return !is_inside(builder, dvec_add_scaled(point, normal, builder->tolerance), part, NO_INDEX, 0) &&
           !(part && is_inside(builder, dvec_add_scaled(point, normal, -builder->tolerance), part, part, 0));
}

// Returns whether a facet is in a part that has none of its cutters. It is then wholly inside, and need not
// be cut up.
static bool is_enclosed(const union_builder_t *builder, const clip_polygon_t *whole, uint32_t part) {
    uint64_t cutting = 0;
    for (uint32_t i = 0; i < builder->cutters.count; ++i)
        cutting |= (uint64_t)1 << builder->facets[key_low(builder->cutters.data[i])].part % 64;
    return cutting && is_inside(builder, inner_point(whole), part, NO_INDEX, cutting);
}

// ---- Cutting

static clip_plane_t plane_of(const union_builder_t *builder, const facet_t *facet) {
    const dvec_t normal = dvec_normalize_or(facet_area(facet), dvec_zero());
    return (clip_plane_t){normal, dvec_dot(normal, dvec_from(facet->corners[0])), builder->tolerance / 2};
}

static bool reaches(const facet_t *facet, clip_plane_t plane) {
    double low = DBL_MAX;
    double high = -DBL_MAX;
    FOR_EACH_AXIS {
        const double height = dvec_dot(plane.normal, dvec_from(facet->corners[axis])) - plane.offset;
        low = min_double(low, height);
        high = max_double(high, height);
    }
    return low <= 2 * plane.width && high >= -2 * plane.width;
}

static void collect_leaves(void *context, const uint32_t *leaves, uint32_t count) {
    keys_t *found = context;
    ASSERT(found->count + count <= found->capacity);
    for (uint32_t i = 0; i < count; ++i)
        PUSH(*found) = leaves[i];
}

static void find_cutters(union_builder_t *builder, const facet_t *facet, clip_plane_t plane) {
    keys_t *cutters = &builder->cutters;
    cutters->count = 0;
    tree_overlap(builder->tree_kernels, &builder->tree, facet_bounds(facet), collect_leaves, cutters);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cutters->count; ++i) {
        const facet_t *other = &builder->facets[cutters->data[i]];
        if (other->part != facet->part && reaches(other, plane)) cutters->data[kept++] = cutters->data[i];
    }
    cutters->count = kept;
    sort_keys(cutters->data, builder->spare_keys.data, kept, 0);
}

// Splits a polygon by the next cutter that passes through it, if any. A polygon's `progress` is the first
// cutter that still may.
static bool cut_once(union_builder_t *builder, clip_polygon_t *polygon) {
    const aabb_t bounds = clip_polygon_bounds(polygon);
    for (; polygon->progress < builder->cutters.count; ++polygon->progress) {
        const uint32_t cutter = key_low(builder->cutters.data[polygon->progress]);
        if (aabb_overlaps(bounds, tree_leaf_box(&builder->tree, cutter)) &&
            clip_polygon_split(polygon, plane_of(builder, &builder->facets[cutter]), &builder->stack))
            return true;
    }
    return false;
}

static bool keep_surface(union_builder_t *builder, const facet_t *facet, facets_t *kept) {
    const clip_plane_t plane = plane_of(builder, facet);
    clip_polygons_t *stack = &builder->stack;
    find_cutters(builder, facet, plane);
    const clip_polygon_t whole = clip_polygon_from_facet(facet);
    if (is_enclosed(builder, &whole, facet->part)) return true;
    for (clip_polygon_t polygon = whole;; polygon = stack->data[--stack->count]) {
        if (!RESERVE_MORE(builder->heap, *stack, 2)) return false;
        if (!cut_once(builder, &polygon) && is_on_surface(builder, &polygon, plane.normal, facet->part) &&
            !clip_polygon_emit(builder->heap, &polygon, kept))
            return false;
        if (!stack->count) return true;
    }
}

static bool build_union(union_builder_t *builder, uint32_t count, facets_t *kept) {
    heap_t *heap = builder->heap;
    if (!RESERVE(heap, builder->cutters, count) || !RESERVE(heap, builder->spare_keys, count)) return false;
    for (uint32_t i = 0; i < count; ++i) {
        if (!tree_reserve(heap, &builder->tree, 1, count)) return false;
        tree_insert(&builder->tree, i,
                    aabb_inflate(facet_bounds(&builder->facets[i]), (float)builder->tolerance));
    }
    for (uint32_t i = 0; i < count; ++i) {
        if (!keep_surface(builder, &builder->facets[i], kept)) return false;
    }
    return true;
}

bool facets_union(heap_t *heap, facets_t *facets, const tree_kernels_t *tree_kernels) {
    const aabb_t bounds = facets_measure(facets->data, facets->count).bounds;
    const float size = vec_largest(vec_max(vec_abs(bounds.low), vec_abs(bounds.high)));
    union_builder_t builder = {.heap = heap,
                               .tree_kernels = tree_kernels,
                               .facets = facets->data,
                               .tolerance = COINCIDENT_FRACTION * (double)size,
                               .top = 2 * size};
    registry_t scratch = LOCAL_REGISTRY(3 + TREE_REGISTRY_ENTRIES);
    tree_register(&builder.tree, &scratch);
    REGISTER(&scratch, builder.cutters);
    REGISTER(&scratch, builder.spare_keys);
    REGISTER(&scratch, builder.stack);
    facets_t kept = {0};
    const bool allocated = build_union(&builder, facets->count, &kept);
    registry_release(heap, &scratch);
    RELEASE(heap, *facets);
    *facets = kept;
    return allocated;
}
