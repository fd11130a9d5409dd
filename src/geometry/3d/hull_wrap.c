// The exact hull of points on a grid, by the Quickhull of Barber, Dobkin and Huhdanpaa.
//
// A point sees a triangle only if it is strictly above it. With exact tests, the triangles that it sees form
// a disc, and no new triangle is degenerate. A vertex's `next` links the lists of outside points.
#include "geometry/3d/hull_mesh.h"

// A triangle's mark. Otherwise it is free, and its `outside` is the next free one.
enum { LIVE, FREE };

typedef struct wrapper {
    mesh_t *mesh;
    uint32_t first_free;
    uint32_t orphans; // a list of the points that were above removed triangles
} wrapper_t;

// Six times the volume between a triangle and a point; rounded, but with the exact sign. The normal has 62
// bits and an offset 31, so a small product is summed again in two halves.
static double height_above(const mesh_t *mesh, const triangle_t *triangle, uint32_t point) {
    const int64_t split = INT64_C(1) << 31U;
    const int32_t *from = mesh->cloud->points[triangle->corners[0]].cell;
    const int32_t *to = mesh->cloud->points[point].cell;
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

static triangle_t make_triangle(const mesh_t *mesh, uint32_t a, uint32_t b, uint32_t c) {
    const cloud_point_t *points = mesh->cloud->points;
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

static void join(mesh_t *mesh, uint32_t edge, uint32_t twin) {
    mesh->triangles[edge / 3].twins[edge % 3] = twin;
    mesh->triangles[twin / 3].twins[twin % 3] = edge;
}

// Gives a point to the first of the triangles that it sees. If it sees none, it is inside for good.
static void assign(mesh_t *mesh, uint32_t point, const uint32_t *triangles, uint32_t count) {
    for (uint32_t i = 0; i < count; ++i) {
        triangle_t *triangle = &mesh->triangles[triangles[i]];
        const double height = height_above(mesh, triangle, point);
        if (height <= 0) continue;
        uint32_t *link = &triangle->outside;
        if (*link != NO_INDEX && height <= height_above(mesh, triangle, *link))
            link = &mesh->vertices[*link].next;
        mesh->vertices[point].next = *link;
        *link = point;
        return;
    }
}

static bool start_tetrahedron(mesh_t *mesh) {
    const cloud_span_t span = cloud_find_span(mesh->cloud);
    const uint32_t apex = span.corners[3];
    const triangle_t trial = make_triangle(mesh, span.corners[0], span.corners[1], span.corners[2]);
    const double height = height_above(mesh, &trial, apex);
    if (height == 0) return false;
    const uint32_t base[3] = {span.corners[0], span.corners[height < 0 ? 1 : 2],
                              span.corners[height < 0 ? 2 : 1]};
    mesh->triangle_count = 4;
    mesh->triangles[3] = make_triangle(mesh, base[0], base[1], base[2]);
    for (uint32_t i = 0; i < 3; ++i)
        mesh->triangles[i] = make_triangle(mesh, base[(i + 1) % 3], base[i], apex);
    for (uint32_t i = 0; i < 3; ++i) {
        join(mesh, 3 * i, 9 + i);
        join(mesh, 3 * i + 2, 3 * ((i + 1) % 3) + 1);
    }
    const uint32_t all[4] = {0, 1, 2, 3};
    for (uint32_t point = 0; point < mesh->cloud->count; ++point)
        assign(mesh, point, all, 4);
    return true;
}

static void remove_triangle(wrapper_t *wrapper, uint32_t index) {
    mesh_t *mesh = wrapper->mesh;
    triangle_t *triangle = &mesh->triangles[index];
    for (uint32_t point = triangle->outside; point != NO_INDEX;) {
        const uint32_t next = mesh->vertices[point].next;
        mesh->vertices[point].next = wrapper->orphans;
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
    mesh_t *mesh = wrapper->mesh;
    uint32_t on_rim = 0;
    uint32_t pending = 0;
    remove_triangle(wrapper, seen);
    mesh->work[pending++] = seen;
    while (pending > 0) {
        const triangle_t *triangle = &mesh->triangles[mesh->work[--pending]];
        for (int k = 0; k < 3; ++k) {
            const uint32_t neighbor = triangle->twins[k] / 3;
            if (mesh->triangles[neighbor].mark == FREE) continue;
            if (height_above(mesh, &mesh->triangles[neighbor], apex) > 0) {
                remove_triangle(wrapper, neighbor);
                mesh->work[pending++] = neighbor;
            } else {
                on_rim = triangle->corners[k];
                mesh->vertices[on_rim].edge = triangle->twins[k];
            }
        }
    }
    return on_rim;
}

static uint32_t take_triangle(wrapper_t *wrapper) {
    const uint32_t index = wrapper->first_free;
    if (index == NO_INDEX) return wrapper->mesh->triangle_count++;
    wrapper->first_free = wrapper->mesh->triangles[index].outside;
    return index;
}

// Fills the hole with a fan from the apex. Leaves its triangles in `work`, and returns how many there are.
static uint32_t close_hole(wrapper_t *wrapper, uint32_t on_rim, uint32_t apex) {
    mesh_t *mesh = wrapper->mesh;
    uint32_t count = 0;
    uint32_t from = on_rim;
    do {
        const uint32_t outer = mesh->vertices[from].edge;
        const uint32_t to = edge_origin(mesh, outer);
        const uint32_t index = take_triangle(wrapper);
        mesh->triangles[index] = make_triangle(mesh, from, to, apex);
        join(mesh, 3 * index, outer);
        mesh->work[count++] = index;
        from = to;
    } while (from != on_rim);
    for (uint32_t i = 0; i < count; ++i)
        join(mesh, 3 * mesh->work[i] + 1, 3 * mesh->work[(i + 1) % count] + 2);
    return count;
}

static void add_highest_point(wrapper_t *wrapper, uint32_t triangle) {
    mesh_t *mesh = wrapper->mesh;
    const uint32_t apex = mesh->triangles[triangle].outside;
    wrapper->orphans = NO_INDEX;
    const uint32_t count = close_hole(wrapper, open_hole(wrapper, triangle, apex), apex);
    for (uint32_t point = wrapper->orphans; point != NO_INDEX;) {
        const uint32_t next = mesh->vertices[point].next;
        if (point != apex) assign(mesh, point, mesh->work, count);
        point = next;
    }
}

// Moves the last triangles into the free places, and points each vertex at an edge.
static void tidy(mesh_t *mesh) {
    for (uint32_t i = mesh->triangle_count; i-- > 0;) {
        if (mesh->triangles[i].mark == LIVE) continue;
        const triangle_t last = mesh->triangles[--mesh->triangle_count];
        if (i == mesh->triangle_count) continue;
        mesh->triangles[i] = last;
        for (uint32_t k = 0; k < 3; ++k)
            join(mesh, 3 * i + k, last.twins[k]);
    }
    for (uint32_t i = 0; i < mesh->cloud->count; ++i)
        mesh->vertices[i] = (mesh_vertex_t){NO_INDEX, 0, 0};
    for (uint32_t edge = 0; edge < 3 * mesh->triangle_count; ++edge)
        mesh->vertices[edge_origin(mesh, edge)].edge = edge;
}

// Sweeps over all triangles refine the hull evenly, which keeps the holes small.
bool mesh_wrap(mesh_t *mesh) {
    if (!start_tetrahedron(mesh)) return false;
    wrapper_t wrapper = {mesh, NO_INDEX, NO_INDEX};
    for (bool grew = true; grew;) {
        grew = false;
        for (uint32_t i = mesh->triangle_count; i-- > 0;) {
            if (mesh->triangles[i].mark == FREE || mesh->triangles[i].outside == NO_INDEX) continue;
            add_highest_point(&wrapper, i);
            grew = true;
        }
    }
    tidy(mesh);
    return true;
}
