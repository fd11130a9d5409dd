// The support vertex of a convex polygon, by hill climbing.
#include "geometry/primitives/support.h"

enum { MAX_VERTICES_TO_SCAN = 12 };

static uint32_t climb(const hull_t *hull, dvec_t direction, uint32_t vertex, uint32_t stride) {
    double top = hull_height(hull, vertex, direction);
    for (;;) {
        uint32_t next = vertex + stride;
        if (next >= hull->vertex_count) next -= hull->vertex_count;
        const double height = hull_height(hull, next, direction);
        if (!(height > top)) return vertex;
        top = height;
        vertex = next;
    }
}

// Climbs in both directions with strides that shrink, so that a distant start on a large polygon costs few
// steps.
uint32_t hull_top_vertex(const hull_t *hull, dvec_t direction, uint32_t start) {
    const uint32_t count = hull->vertex_count;
    if (count <= MAX_VERTICES_TO_SCAN) return hull_scan(hull, direction);
    ASSERT(start < count);
    for (uint32_t stride = count / 4;; stride = max_u32(stride / 4, 1)) {
        start = climb(hull, direction, climb(hull, direction, start, stride), count - stride);
        if (stride == 1) return start;
    }
}
