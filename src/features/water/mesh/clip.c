#include "features/water/mesh/clip.h"

clip_polygon_t clip_polygon_from_facet(const facet_t *facet) {
    clip_polygon_t polygon = {.count = DIM};
    FOR_EACH_AXIS polygon.corners[axis] = dvec_from(facet->corners[axis]);
    return polygon;
}

aabb_t clip_polygon_bounds(const clip_polygon_t *polygon) {
    aabb_t bounds = aabb_empty();
    for (uint32_t i = 0; i < polygon->count; ++i) {
        const vec_t corner = dvec_round(polygon->corners[i]);
        bounds = aabb_union(bounds, (aabb_t){corner, corner});
    }
    return bounds;
}

static void add_corner(clip_polygon_t *polygon, dvec_t corner) {
    if (polygon->count < MAX_CLIP_CORNERS) polygon->corners[polygon->count++] = corner;
}

// Returns the part of a polygon that is on one side, 1 or -1, of the plane (Sutherland-Hodgman clipping).
static clip_polygon_t keep_side(const clip_polygon_t *polygon, const double *heights, double side) {
    clip_polygon_t kept = {.progress = polygon->progress};
    for (uint32_t i = 0; i < polygon->count; ++i) {
        const uint32_t next = (i + 1) % polygon->count;
        if (side * heights[i] >= 0) add_corner(&kept, polygon->corners[i]);
        if (heights[i] * heights[next] >= 0 || i >= clip_edge_count(polygon->count)) continue;
        add_corner(&kept,
                   dvec_add_scaled(polygon->corners[i], dvec_sub(polygon->corners[next], polygon->corners[i]),
                                   heights[i] / (heights[i] - heights[next])));
    }
    return kept;
}

// Returns the polygon of the corners from `first` to `last`, which may wrap round.
static clip_polygon_t keep_corners(const clip_polygon_t *polygon, uint32_t first, uint32_t last) {
    clip_polygon_t kept = {.progress = polygon->progress};
    for (uint32_t i = first; i <= last; ++i)
        add_corner(&kept, polygon->corners[i % polygon->count]);
    return kept;
}

bool clip_polygon_split(const clip_polygon_t *polygon, clip_plane_t plane, clip_polygons_t *stack) {
    ASSERT(polygon->count <= MAX_CLIP_CORNERS && stack->count + 2 <= stack->capacity);
    double heights[MAX_CLIP_CORNERS] = {0};
    bool above = false;
    bool below = false;
    for (uint32_t i = 0; i < polygon->count; ++i) {
        const double height = dvec_dot(plane.normal, polygon->corners[i]) - plane.offset;
        heights[i] = fabs(height) > plane.width ? height : 0;
        above |= heights[i] > 0;
        below |= heights[i] < 0;
    }
    if (!above || !below) return false;
    // A cut can add a corner, so a polygon with no room for one is halved first.
    const bool is_full = clip_may_overflow(polygon->count);
    PUSH(*stack) = is_full ? keep_corners(polygon, 0, MAX_CLIP_CORNERS / 2) : keep_side(polygon, heights, 1);
    PUSH(*stack) = is_full ? keep_corners(polygon, MAX_CLIP_CORNERS / 2, MAX_CLIP_CORNERS)
                           : keep_side(polygon, heights, -1);
    return true;
}

bool clip_polygon_emit(heap_t *heap, const clip_polygon_t *polygon, facets_t *facets) {
    for (uint32_t fan = 0; fan + DIM <= polygon->count; ++fan) {
        facet_t facet = {0};
        FOR_EACH_AXIS facet.corners[axis] = dvec_round(polygon->corners[axis ? fan + (uint32_t)axis : 0]);
        if (!facets_add(heap, facets, facet)) return false;
    }
    return true;
}

// ---- Subdivision

// Splits a polygon by the plane of the grid that is nearest to its middle, along the first axis on which it
// is longer than a cell.
static bool cut_along_grid(const clip_polygon_t *polygon, double cell, clip_polygons_t *stack) {
    const aabb_t bounds = clip_polygon_bounds(polygon);
    for (int axis = 0; axis < DIM; ++axis) {
        const double low = (double)vec_at(bounds.low, axis);
        const double high = (double)vec_at(bounds.high, axis);
        const clip_plane_t plane = {dvec_on_axis(axis, 1), cell * floor((low + high) / 2 / cell + 0.5),
                                    cell / 8};
        if (high - low > cell && clip_polygon_split(polygon, plane, stack)) return true;
    }
    return false;
}

static bool subdivide_facet(heap_t *heap, const facet_t *facet, double cell, clip_polygons_t *stack,
                            facets_t *subdivided) {
    for (clip_polygon_t polygon = clip_polygon_from_facet(facet);; polygon = stack->data[--stack->count]) {
        if (!RESERVE_MORE(heap, *stack, 2)) return false;
        if (!cut_along_grid(&polygon, cell, stack) && !clip_polygon_emit(heap, &polygon, subdivided))
            return false;
        if (!stack->count) return true;
    }
}

bool facets_subdivide(heap_t *heap, facets_t *facets, float cell) {
    clip_polygons_t stack = {0};
    facets_t subdivided = {0};
    bool allocated = true;
    for (uint32_t i = 0; allocated && i < facets->count; ++i)
        allocated = subdivide_facet(heap, &facets->data[i], (double)cell, &stack, &subdivided);
    RELEASE(heap, stack);
    RELEASE(heap, *facets);
    *facets = subdivided;
    return allocated;
}
