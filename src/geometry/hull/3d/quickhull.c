// The exact convex hull of points on a grid, by the Quickhull of Barber, Dobkin and Huhdanpaa.
//
// A triangle is visible from a point only if the point is strictly above it. With exact predicates, the
// visible triangles form a disc, and no new triangle is degenerate. A vertex's `next` links the conflict
// lists.
#include "geometry/hull/3d/hull_triangulation.h"

// A triangle's mark. A free triangle's `outside` is the next free one.
enum { LIVE, FREE };

typedef struct quickhull {
    triangulation_t *surface;
    uint32_t first_free;
    uint32_t orphans; // a list of the points that were above removed triangles
} quickhull_t;

// Six times the volume between a triangle and a point; rounded, but with the exact sign. The normal has 62
// bits and an offset 31, so a small product is summed again in two halves.
static double height_above(const triangulation_t *surface, const triangle_t *triangle, uint32_t point) {
    const int64_t split = INT64_C(1) << 31U;
    const int32_t *from = surface->cloud->points[triangle->corners[0]].cell;
    const int32_t *to = surface->cloud->points[point].cell;
    double rough = 0;
    FOR_EACH_AXIS rough += (double)triangle->normal[axis] * (to[axis] - from[axis]);
    if (fabs(rough) > 0x1p44) return rough; // its error is below 2^42

    int64_t high = 0;
    int64_t low = 0;
    FOR_EACH_AXIS {
        high += triangle->normal[axis] / split * (to[axis] - from[axis]);
        low += triangle->normal[axis] % split * (to[axis] - from[axis]);
    }
    const int64_t carried = high + low / split;
    return (double)carried * (double)split + (double)(low % split);
}

static triangle_t make_triangle(const triangulation_t *surface, uint32_t a, uint32_t b, uint32_t c) {
    const cloud_point_t *points = surface->cloud->points;
    int64_t u[3];
    int64_t v[3];
    FOR_EACH_AXIS {
        u[axis] = points[b].cell[axis] - points[a].cell[axis];
        v[axis] = points[c].cell[axis] - points[a].cell[axis];
    }
    return (triangle_t){{u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]},
                        {a, b, c},
                        {NO_INDEX, NO_INDEX, NO_INDEX},
                        NO_INDEX,
                        LIVE};
}

static void join(triangulation_t *surface, uint32_t edge, uint32_t twin) {
    surface->triangles[edge / 3].twins[edge % 3] = twin;
    surface->triangles[twin / 3].twins[twin % 3] = edge;
}

// Puts a point in the conflict list of the first triangle that it is above. If there is none, the point is
// inside for good.
static void assign(triangulation_t *surface, uint32_t point, const uint32_t *triangles, uint32_t count) {
    for (uint32_t i = 0; i < count; ++i) {
        triangle_t *triangle = &surface->triangles[triangles[i]];
        const double height = height_above(surface, triangle, point);
        if (height <= 0) continue;
        uint32_t *link = &triangle->outside;
        if (*link != NO_INDEX && height <= height_above(surface, triangle, *link))
            link = &surface->vertices[*link].next;
        surface->vertices[point].next = *link;
        *link = point;
        return;
    }
}

static bool start_tetrahedron(triangulation_t *surface) {
    const cloud_span_t span = cloud_find_span(surface->cloud);
    const uint32_t apex = span.corners[3];
    const triangle_t trial = make_triangle(surface, span.corners[0], span.corners[1], span.corners[2]);
    const double height = height_above(surface, &trial, apex);
    if (height == 0) return false;
    const uint32_t base[3] = {span.corners[0], span.corners[height < 0 ? 1 : 2],
                              span.corners[height < 0 ? 2 : 1]};
    surface->triangle_count = 4;
    surface->triangles[3] = make_triangle(surface, base[0], base[1], base[2]);
    for (uint32_t i = 0; i < 3; ++i)
        surface->triangles[i] = make_triangle(surface, base[(i + 1) % 3], base[i], apex);
    for (uint32_t i = 0; i < 3; ++i) {
        join(surface, 3 * i, 9 + i);
        join(surface, 3 * i + 2, 3 * ((i + 1) % 3) + 1);
    }
    const uint32_t all[4] = {0, 1, 2, 3};
    for (uint32_t point = 0; point < surface->cloud->count; ++point)
        assign(surface, point, all, 4);
    return true;
}

static void remove_triangle(quickhull_t *state, uint32_t index) {
    triangulation_t *surface = state->surface;
    triangle_t *triangle = &surface->triangles[index];
    for (uint32_t point = triangle->outside; point != NO_INDEX;) {
        const uint32_t next = surface->vertices[point].next;
        surface->vertices[point].next = state->orphans;
        state->orphans = point;
        point = next;
    }
    triangle->mark = FREE;
    triangle->outside = state->first_free;
    state->first_free = index;
}

// Removes the triangles that are visible from the apex. Each vertex on the horizon gets, as its `edge`, the
// surviving half-edge of the horizon that reaches it. Returns one such vertex.
static uint32_t remove_visible(quickhull_t *state, uint32_t visible, uint32_t apex) {
    triangulation_t *surface = state->surface;
    uint32_t on_horizon = 0;
    uint32_t pending = 0;
    remove_triangle(state, visible);
    surface->work[pending++] = visible;
    while (pending > 0) {
        const triangle_t *triangle = &surface->triangles[surface->work[--pending]];
        for (int k = 0; k < 3; ++k) {
            const uint32_t neighbor = triangle->twins[k] / 3;
            if (surface->triangles[neighbor].mark == FREE) continue;
            if (height_above(surface, &surface->triangles[neighbor], apex) > 0) {
                remove_triangle(state, neighbor);
                surface->work[pending++] = neighbor;
            } else {
                on_horizon = triangle->corners[k];
                surface->vertices[on_horizon].edge = triangle->twins[k];
            }
        }
    }
    return on_horizon;
}

static uint32_t take_triangle(quickhull_t *state) {
    const uint32_t index = state->first_free;
    ASSERT(index != NO_INDEX || state->surface->triangle_count < 2 * state->surface->cloud->count);
    if (index == NO_INDEX) return state->surface->triangle_count++;
    state->first_free = state->surface->triangles[index].outside;
    return index;
}

// Fills the hole with a fan from the apex. Leaves its triangles in `work`, and returns how many there are.
static uint32_t add_fan(quickhull_t *state, uint32_t on_horizon, uint32_t apex) {
    triangulation_t *surface = state->surface;
    uint32_t count = 0;
    uint32_t from = on_horizon;
    do {
        const uint32_t outer = surface->vertices[from].edge;
        const uint32_t to = edge_origin(surface, outer);
        const uint32_t index = take_triangle(state);
        surface->triangles[index] = make_triangle(surface, from, to, apex);
        join(surface, 3 * index, outer);
        surface->work[count++] = index;
        from = to;
    } while (from != on_horizon);
    ASSERT(count >= 3);
    for (uint32_t i = 0; i < count; ++i)
        join(surface, 3 * surface->work[i] + 1, 3 * surface->work[(i + 1) % count] + 2);
    return count;
}

static void add_highest_point(quickhull_t *state, uint32_t triangle) {
    triangulation_t *surface = state->surface;
    const uint32_t apex = surface->triangles[triangle].outside;
    state->orphans = NO_INDEX;
    const uint32_t count = add_fan(state, remove_visible(state, triangle, apex), apex);
    for (uint32_t point = state->orphans; point != NO_INDEX;) {
        const uint32_t next = surface->vertices[point].next;
        if (point != apex) assign(surface, point, surface->work, count);
        point = next;
    }
}

// Moves the last triangles into the free slots, and points each vertex at an edge.
static void compact(triangulation_t *surface) {
    for (uint32_t i = surface->triangle_count; i-- > 0;) {
        if (surface->triangles[i].mark == LIVE) continue;
        const triangle_t last = surface->triangles[--surface->triangle_count];
        if (i == surface->triangle_count) continue;
        surface->triangles[i] = last;
        for (uint32_t k = 0; k < 3; ++k)
            join(surface, 3 * i + k, last.twins[k]);
    }
    for (uint32_t i = 0; i < surface->cloud->count; ++i)
        surface->vertices[i] = (triangulation_vertex_t){NO_INDEX, 0, 0};
    for (uint32_t edge = 0; edge < 3 * surface->triangle_count; ++edge)
        surface->vertices[edge_origin(surface, edge)].edge = edge;
}

// Passes over all triangles refine the hull evenly, which keeps the horizons short.
bool triangulation_build(triangulation_t *surface) {
    if (!start_tetrahedron(surface)) return false;
    quickhull_t state = {surface, NO_INDEX, NO_INDEX};
    for (bool grew = true; grew;) {
        grew = false;
        for (uint32_t i = surface->triangle_count; i-- > 0;) {
            if (surface->triangles[i].mark == FREE || surface->triangles[i].outside == NO_INDEX) continue;
            add_highest_point(&state, i);
            grew = true;
        }
    }
    compact(surface);
    return true;
}
