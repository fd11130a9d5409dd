// Cutting a cell in two. A half's hull is built from its fragments, and from those corners of its side of the
// old hull that are in the solid. Side 1 is above the cut.
#include "base/hash.h"
#include "geometry/decompose/decompose.h"
#include "geometry/hull/hull_build.h"
#include "geometry/primitives/bounds.h"

#include DIM_HEADER(geometry/primitives, hull_boundary.h)

enum { RECENT_POINTS = 1024, MAX_THICKENINGS = 8 };

// ---- Hulls

static bool thicken(decomposer_t *decomposer, vec_t center, float reach) {
    if (!RESERVE_MORE(&decomposer->heap, decomposer->points, (size_t)2 * DIM)) return false;
    for (int i = 0; i < 2 * DIM; ++i)
        PUSH(decomposer->points) = vec_add_scaled(center, vec_axis(i / 2), i % 2 ? reach : -reach);
    return true;
}

bool decompose_build_hull(decomposer_t *decomposer, cell_t *cell) {
    hull_t *hull = NULL;
    float reach = max_float(decomposer->slack, ED_MIN_SIZE / 2);
    decomposer->work_left -= decomposer->points.count;
    for (int i = 0; i < MAX_THICKENINGS && decomposer->points.count; ++i) {
        const ed_status status =
            hull_build(decomposer->points.data, decomposer->points.count, &decomposer->heap.allocator, &hull);
        if (hull) break;
        if (status == ED_ERROR_OUT_OF_MEMORY || !thicken(decomposer, decomposer->points.data[0], reach))
            return false;
        reach *= 2;
    }
    cell->hull = hull;
    if (hull)
        cell->box = convex_bounds(&(geometry_t){.type = ED_GEOMETRY_HULL, .hull = hull}, rot_identity());
    return true;
}

// ---- Fragments

typedef struct splitter {
    decomposer_t *decomposer;
    const cut_t *cut;
    cell_t *halves;
} splitter_t;

// The side of the cut at a height: -1 below, 0 on it, and 1 above.
static int side_of(const splitter_t *splitter, float height) {
    return (height > splitter->decomposer->slack) - (height < -splitter->decomposer->slack);
}

static vec_t crossing_of(vec_t above, float height, vec_t below, float depth) {
    return vec_lerp(above, below, height / (height + depth));
}

// Gives a fragment to a half. A fragment that lies in the cut goes to the side that its solid is on.
static bool keep_fragment(const splitter_t *splitter, const fragment_t *fragment, int side) {
    if (side == 0) {
        trimesh_facet_t facet;
        trimesh_corners(&splitter->decomposer->solid, fragment->facet, &facet);
        trimesh_find_normal(&splitter->decomposer->solid, &facet);
        side = vec_dot(facet.normal, splitter->cut->normal) > 0 ? -1 : 1;
    }
    cell_t *half = &splitter->halves[side > 0];
    if (!RESERVE_MORE(&splitter->decomposer->heap, half->fragments, 1)) return false;
    PUSH(half->fragments) = *fragment;
    return true;
}

// Clips a fragment, by splitting in turn each of its edges that crosses the cut.
static bool split_fragment(const splitter_t *splitter, const fragment_t *fragment, const float heights[DIM]) {
    int top = 0;
    int bottom = 0;
    FOR_EACH_AXIS {
        top = heights[axis] > heights[top] ? axis : top;
        bottom = heights[axis] < heights[bottom] ? axis : bottom;
    }
    const int highest = side_of(splitter, heights[top]);
    const int lowest = side_of(splitter, heights[bottom]);
    if (highest <= 0 || lowest >= 0) return keep_fragment(splitter, fragment, highest + lowest);
    const vec_t crossing =
        crossing_of(fragment->corners[top], heights[top], fragment->corners[bottom], -heights[bottom]);
    for (int i = 0; i < 2; ++i) {
        const int moved = i ? top : bottom;
        fragment_t part = *fragment;
        float part_heights[DIM];
        FOR_EACH_AXIS part_heights[axis] = axis == moved ? 0 : heights[axis];
        part.corners[moved] = crossing;
        if (!split_fragment(splitter, &part, part_heights)) return false;
    }
    return true;
}

// ---- Corners

// Neighbouring fragments share their corners, and a small hash table of the latest drops most of the
// duplicates.
static void add_fragment_corners(decomposer_t *decomposer, const cell_t *half) {
    uint32_t recent[RECENT_POINTS] = {0}; // indices into `points`, plus 1
    for (uint32_t i = 0; i < half->fragments.count; ++i) {
        for (int k = 0; k < DIM; ++k) {
            const vec_t corner = half->fragments.data[i].corners[k];
            uint32_t *slot = &recent[hash_floats(1, &corner, DIM) % RECENT_POINTS];
            if (*slot && vec_length_sq(vec_sub(decomposer->points.data[*slot - 1], corner)) == 0) continue;
            PUSH(decomposer->points) = corner;
            *slot = decomposer->points.count;
        }
    }
}

// Adds the corners of one side of the old hull. Those that are clear of the cut come first, and their count
// is returned.
static uint32_t add_hull_corners(const splitter_t *splitter, const hull_t *hull, int side) {
    decomposer_t *decomposer = splitter->decomposer;
    uint32_t clear_count = 0;
    for (int pass = 0; pass < 2; ++pass) {
        clear_count = decomposer->points.count;
        for (uint32_t i = 0; i < hull->vertex_count; ++i) {
            if (side_of(splitter, cut_height(splitter->cut, hull->vertices[i])) == (pass ? 0 : side))
                PUSH(decomposer->points) = hull->vertices[i];
        }
    }
    for (uint32_t i = 0; i < hull_boundary_count(hull); ++i) {
        vec_t ends[2];
        if (!hull_boundary_edge(hull, i, ends)) continue;
        const float from = cut_height(splitter->cut, ends[0]);
        const float to = cut_height(splitter->cut, ends[1]);
        if (side_of(splitter, from) * side_of(splitter, to) < 0)
            PUSH(decomposer->points) = crossing_of(ends[0], from, ends[1], -to);
    }
    return clear_count;
}

// Whether a corner is in this half's solid. A point on the surface may belong to the other half, or to
// another cell. It is this half's if the solid goes on from it towards the half's middle.
static bool is_solid_corner(decomposer_t *decomposer, vec_t point, vec_t middle) {
    const bool is_on_surface = decompose_closest_point(decomposer, point).distance <= 2 * decomposer->slack;
    const vec_t inwards = vec_sub(middle, point);
    const float fraction =
        min_float(16 * decomposer->slack / max_float(vec_length(inwards), decomposer->slack), 0.5F);
    return decompose_contains(decomposer, is_on_surface ? vec_add_scaled(point, inwards, fraction) : point);
}

static void drop_corners_outside(decomposer_t *decomposer, uint32_t clear_count) {
    vec_t *points = decomposer->points.data;
    dvec_t sum = dvec_zero();
    for (uint32_t i = 0; i < decomposer->points.count; ++i)
        sum = dvec_add(sum, dvec_from(points[i]));
    const vec_t middle = dvec_round(dvec_scale(sum, 1.0 / decomposer->points.count));
    uint32_t kept = clear_count;
    for (uint32_t i = clear_count; i < decomposer->points.count; ++i) {
        if (is_solid_corner(decomposer, points[i], middle)) points[kept++] = points[i];
    }
    decomposer->points.count = kept;
}

static bool build_half_hull(const splitter_t *splitter, const hull_t *hull, int side) {
    decomposer_t *decomposer = splitter->decomposer;
    cell_t *half = &splitter->halves[side > 0];
    const size_t most = (size_t)DIM * half->fragments.count + hull->vertex_count + hull_boundary_count(hull);
    if (!RENEW(&decomposer->heap, decomposer->points, most)) return false;
    const uint32_t clear_count = add_hull_corners(splitter, hull, side);
    if (!clear_count) return true;
    drop_corners_outside(decomposer, clear_count);
    add_fragment_corners(decomposer, half);
    return decompose_build_hull(decomposer, half);
}

bool decompose_split(decomposer_t *decomposer, const cell_t *cell, const cut_t *cut, cell_t halves[2]) {
    ASSERT(cell->hull && !halves[0].hull && !halves[1].hull);
    const splitter_t splitter = {decomposer, cut, halves};
    decomposer->work_left -= cell->fragments.count;
    for (uint32_t i = 0; i < cell->fragments.count; ++i) {
        const fragment_t *fragment = &cell->fragments.data[i];
        float heights[DIM];
        FOR_EACH_AXIS heights[axis] = cut_height(cut, fragment->corners[axis]);
        if (!split_fragment(&splitter, fragment, heights)) return false;
    }
    return build_half_hull(&splitter, cell->hull, -1) && build_half_hull(&splitter, cell->hull, 1);
}
