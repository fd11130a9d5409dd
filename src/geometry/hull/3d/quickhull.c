// The exact hull of points on a grid, by the Quickhull of Barber, Dobkin and Huhdanpaa.
//
// A point sees a triangle only if it is strictly above it. With exact tests, the triangles that it sees form
// a disc, and no new triangle is degenerate. A vertex's `next` links the lists of outside points.
#include "geometry/hull/3d/hull_triangulation.h"

// A triangle's mark. Otherwise it is free, and its `outside` is the next free one.
enum { LIVE, FREE };

typedef struct wrapper {
    skin_t *skin;
    uint32_t first_free;
    uint32_t orphans; // a list of the points that were above removed triangles
} wrapper_t;

// Six times the volume between a triangle and a point; rounded, but with the exact sign. The normal has 62
// bits and an offset 31, so a small product is summed again in two halves.
static double height_above(const skin_t *skin, const triangle_t *triangle, uint32_t point) {
    const int64_t split = INT64_C(1) << 31U;
    const int32_t *from = skin->cloud->points[triangle->corners[0]].cell;
    const int32_t *to = skin->cloud->points[point].cell;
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

static triangle_t make_triangle(const skin_t *skin, uint32_t a, uint32_t b, uint32_t c) {
    const cloud_point_t *points = skin->cloud->points;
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

static void join(skin_t *skin, uint32_t edge, uint32_t twin) {
    skin->triangles[edge / 3].twins[edge % 3] = twin;
    skin->triangles[twin / 3].twins[twin % 3] = edge;
}

// Gives a point to the first of the triangles that it sees. If it sees none, it is inside for good.
static void assign(skin_t *skin, uint32_t point, const uint32_t *triangles, uint32_t count) {
    for (uint32_t i = 0; i < count; ++i) {
        triangle_t *triangle = &skin->triangles[triangles[i]];
        const double height = height_above(skin, triangle, point);
        if (height <= 0) continue;
        uint32_t *link = &triangle->outside;
        if (*link != NO_INDEX && height <= height_above(skin, triangle, *link))
            link = &skin->vertices[*link].next;
        skin->vertices[point].next = *link;
        *link = point;
        return;
    }
}

static bool start_tetrahedron(skin_t *skin) {
    const cloud_span_t span = cloud_find_span(skin->cloud);
    const uint32_t apex = span.corners[3];
    const triangle_t trial = make_triangle(skin, span.corners[0], span.corners[1], span.corners[2]);
    const double height = height_above(skin, &trial, apex);
    if (height == 0) return false;
    const uint32_t base[3] = {span.corners[0], span.corners[height < 0 ? 1 : 2],
                              span.corners[height < 0 ? 2 : 1]};
    skin->triangle_count = 4;
    skin->triangles[3] = make_triangle(skin, base[0], base[1], base[2]);
    for (uint32_t i = 0; i < 3; ++i)
        skin->triangles[i] = make_triangle(skin, base[(i + 1) % 3], base[i], apex);
    for (uint32_t i = 0; i < 3; ++i) {
        join(skin, 3 * i, 9 + i);
        join(skin, 3 * i + 2, 3 * ((i + 1) % 3) + 1);
    }
    const uint32_t all[4] = {0, 1, 2, 3};
    for (uint32_t point = 0; point < skin->cloud->count; ++point)
        assign(skin, point, all, 4);
    return true;
}

static void remove_triangle(wrapper_t *wrapper, uint32_t index) {
    skin_t *skin = wrapper->skin;
    triangle_t *triangle = &skin->triangles[index];
    for (uint32_t point = triangle->outside; point != NO_INDEX;) {
        const uint32_t next = skin->vertices[point].next;
        skin->vertices[point].next = wrapper->orphans;
        wrapper->orphans = point;
        point = next;
    }
    triangle->mark = FREE;
    triangle->outside = wrapper->first_free;
    wrapper->first_free = index;
}

// Removes the triangles that the apex sees. Each vertex on the rim of the hole gets, as its `edge`, the
// surviving half-edge of the rim that reaches it. Returns one such vertex.
static uint32_t open_hole(wrapper_t *wrapper, uint32_t seen, uint32_t apex) {
    skin_t *skin = wrapper->skin;
    uint32_t on_rim = 0;
    uint32_t pending = 0;
    remove_triangle(wrapper, seen);
    skin->work[pending++] = seen;
    while (pending > 0) {
        const triangle_t *triangle = &skin->triangles[skin->work[--pending]];
        for (int k = 0; k < 3; ++k) {
            const uint32_t neighbor = triangle->twins[k] / 3;
            if (skin->triangles[neighbor].mark == FREE) continue;
            if (height_above(skin, &skin->triangles[neighbor], apex) > 0) {
                remove_triangle(wrapper, neighbor);
                skin->work[pending++] = neighbor;
            } else {
                on_rim = triangle->corners[k];
                skin->vertices[on_rim].edge = triangle->twins[k];
            }
        }
    }
    return on_rim;
}

static uint32_t take_triangle(wrapper_t *wrapper) {
    const uint32_t index = wrapper->first_free;
    if (index == NO_INDEX) return wrapper->skin->triangle_count++;
    wrapper->first_free = wrapper->skin->triangles[index].outside;
    return index;
}

// Fills the hole with a fan from the apex. Leaves its triangles in `work`, and returns how many there are.
static uint32_t close_hole(wrapper_t *wrapper, uint32_t on_rim, uint32_t apex) {
    skin_t *skin = wrapper->skin;
    uint32_t count = 0;
    uint32_t from = on_rim;
    do {
        const uint32_t outer = skin->vertices[from].edge;
        const uint32_t to = edge_origin(skin, outer);
        const uint32_t index = take_triangle(wrapper);
        skin->triangles[index] = make_triangle(skin, from, to, apex);
        join(skin, 3 * index, outer);
        skin->work[count++] = index;
        from = to;
    } while (from != on_rim);
    for (uint32_t i = 0; i < count; ++i)
        join(skin, 3 * skin->work[i] + 1, 3 * skin->work[(i + 1) % count] + 2);
    return count;
}

static void add_highest_point(wrapper_t *wrapper, uint32_t triangle) {
    skin_t *skin = wrapper->skin;
    const uint32_t apex = skin->triangles[triangle].outside;
    wrapper->orphans = NO_INDEX;
    const uint32_t count = close_hole(wrapper, open_hole(wrapper, triangle, apex), apex);
    for (uint32_t point = wrapper->orphans; point != NO_INDEX;) {
        const uint32_t next = skin->vertices[point].next;
        if (point != apex) assign(skin, point, skin->work, count);
        point = next;
    }
}

// Moves the last triangles into the free places, and points each vertex at an edge.
static void tidy(skin_t *skin) {
    for (uint32_t i = skin->triangle_count; i-- > 0;) {
        if (skin->triangles[i].mark == LIVE) continue;
        const triangle_t last = skin->triangles[--skin->triangle_count];
        if (i == skin->triangle_count) continue;
        skin->triangles[i] = last;
        for (uint32_t k = 0; k < 3; ++k)
            join(skin, 3 * i + k, last.twins[k]);
    }
    for (uint32_t i = 0; i < skin->cloud->count; ++i)
        skin->vertices[i] = (skin_vertex_t){NO_INDEX, 0, 0};
    for (uint32_t edge = 0; edge < 3 * skin->triangle_count; ++edge)
        skin->vertices[edge_origin(skin, edge)].edge = edge;
}

// Sweeps over all triangles refine the hull evenly, which keeps the holes small.
bool skin_wrap(skin_t *skin) {
    if (!start_tetrahedron(skin)) return false;
    wrapper_t wrapper = {skin, NO_INDEX, NO_INDEX};
    for (bool grew = true; grew;) {
        grew = false;
        for (uint32_t i = skin->triangle_count; i-- > 0;) {
            if (skin->triangles[i].mark == FREE || skin->triangles[i].outside == NO_INDEX) continue;
            add_highest_point(&wrapper, i);
            grew = true;
        }
    }
    tidy(skin);
    return true;
}
