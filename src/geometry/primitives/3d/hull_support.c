// The support vertex of a convex polyhedron, by hill climbing.
#include "geometry/primitives/support.h"

enum { MAX_VERTICES_TO_SCAN = 24 };

// The triangulation is exactly convex, so a vertex with no higher neighbour is the highest of all.
uint32_t hull_top_vertex(const hull_t *hull, dvec_t direction, uint32_t start) {
    if (hull->vertex_count <= MAX_VERTICES_TO_SCAN) return hull_scan(hull, direction);
    ASSERT(start < hull->vertex_count);
    uint32_t best = start;
    double top = hull_height(hull, best, direction);
    for (uint32_t vertex = NO_INDEX; vertex != best;) {
        vertex = best;
        for (uint32_t i = hull->vertex_neighbors[vertex]; i < hull->vertex_neighbors[vertex + 1]; ++i) {
            const double height = hull_height(hull, hull->neighbors[i], direction);
            best = height > top ? hull->neighbors[i] : best;
            top = max_double(height, top);
        }
    }
    return best;
}
