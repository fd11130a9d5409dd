#include "features/water/mesh/clip.h"

piece_t piece_from_facet(const facet_t *facet) {
    piece_t piece = {.count = DIM};
    FOR_EACH_AXIS piece.corners[axis] = dvec_from(facet->corners[axis]);
    return piece;
}

aabb_t piece_bounds(const piece_t *piece) {
    aabb_t bounds = aabb_empty();
    for (uint32_t i = 0; i < piece->count; ++i) {
        const vec_t corner = dvec_round(piece->corners[i]);
        bounds = aabb_union(bounds, (aabb_t){corner, corner});
    }
    return bounds;
}

static void add_corner(piece_t *piece, dvec_t corner) {
    if (piece->count < MAX_CORNERS) piece->corners[piece->count++] = corner;
}

// What is on one side, 1 or -1, of the blade.
static piece_t keep_side(const piece_t *piece, const double *heights, double side) {
    piece_t kept = {.progress = piece->progress};
    for (uint32_t i = 0; i < piece->count; ++i) {
        const uint32_t next = (i + 1) % piece->count;
        if (side * heights[i] >= 0) add_corner(&kept, piece->corners[i]);
        if (heights[i] * heights[next] >= 0 || (DIM == 2 && next == 0)) continue;
        add_corner(&kept,
                   dvec_add_scaled(piece->corners[i], dvec_sub(piece->corners[next], piece->corners[i]),
                                   heights[i] / (heights[i] - heights[next])));
    }
    return kept;
}

// The corners from `first` to `last`, round the end if need be.
static piece_t keep_corners(const piece_t *piece, uint32_t first, uint32_t last) {
    piece_t kept = {.progress = piece->progress};
    for (uint32_t i = first; i <= last; ++i)
        add_corner(&kept, piece->corners[i % piece->count]);
    return kept;
}

bool piece_cut(const piece_t *piece, blade_t blade, pieces_t *stack) {
    double heights[MAX_CORNERS] = {0};
    bool above = false;
    bool below = false;
    for (uint32_t i = 0; i < piece->count; ++i) {
        const double height = dvec_dot(blade.normal, piece->corners[i]) - blade.offset;
        heights[i] = fabs(height) > blade.width ? height : 0;
        above |= heights[i] > 0;
        below |= heights[i] < 0;
    }
    if (!above || !below) return false;
    // A cut can add a corner, so a polygon with no room for one is halved first.
    const bool is_full = DIM == 3 && piece->count == MAX_CORNERS;
    PUSH(*stack) = is_full ? keep_corners(piece, 0, MAX_CORNERS / 2) : keep_side(piece, heights, 1);
    PUSH(*stack) =
        is_full ? keep_corners(piece, MAX_CORNERS / 2, MAX_CORNERS) : keep_side(piece, heights, -1);
    return true;
}

bool piece_emit(heap_t *heap, const piece_t *piece, facets_t *facets) {
    for (uint32_t fan = 0; fan + DIM <= piece->count; ++fan) {
        facet_t facet = {0};
        FOR_EACH_AXIS facet.corners[axis] = dvec_round(piece->corners[axis ? fan + (uint32_t)axis : 0]);
        if (!facets_add(heap, facets, facet)) return false;
    }
    return true;
}

// ---- Dicing

// By the grid's plane that is nearest to the piece's middle, along any axis.
static bool cut_along_grid(const piece_t *piece, double cell, pieces_t *stack) {
    const aabb_t bounds = piece_bounds(piece);
    for (int axis = 0; axis < DIM; ++axis) {
        const double low = (double)vec_at(bounds.low, axis);
        const double high = (double)vec_at(bounds.high, axis);
        const blade_t blade = {dvec_on_axis(axis, 1), cell * floor((low + high) / 2 / cell + 0.5), cell / 8};
        if (high - low > cell && piece_cut(piece, blade, stack)) return true;
    }
    return false;
}

static bool dice_facet(heap_t *heap, const facet_t *facet, double cell, pieces_t *stack, facets_t *diced) {
    for (piece_t piece = piece_from_facet(facet);; piece = stack->data[--stack->count]) {
        if (!RESERVE_MORE(heap, *stack, 2)) return false;
        if (!cut_along_grid(&piece, cell, stack) && !piece_emit(heap, &piece, diced)) return false;
        if (!stack->count) return true;
    }
}

bool facets_dice(heap_t *heap, facets_t *facets, float cell) {
    pieces_t stack = {0};
    facets_t diced = {0};
    bool allocated = true;
    for (uint32_t i = 0; allocated && i < facets->count; ++i)
        allocated = dice_facet(heap, &facets->data[i], (double)cell, &stack, &diced);
    RELEASE(heap, stack);
    RELEASE(heap, *facets);
    *facets = diced;
    return allocated;
}
