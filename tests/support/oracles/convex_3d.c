#include "geometry/primitives/precise.h"
#include "support/oracles/convex.h"

static void check_face(const hull_t *hull, uint32_t face, double tolerance) {
    const uint32_t first = hull->face_edges[face];
    const uint32_t count = hull->face_edges[face + 1] - first;
    const dvec_t normal = dvec_from(hull->faces[face].normal);
    assert_between(count, 3, hull->vertex_count);
    assert_near(dvec_length(normal), 1, 1e-6);
    double turning = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const half_edge_t edge = hull->edges[first + i];
        const half_edge_t next = hull->edges[first + (i + 1) % count];
        const half_edge_t twin = hull->edges[edge.twin];
        assert_true(edge.face == face && edge.target == next.origin);
        assert_true(twin.twin == first + i && twin.origin == edge.target && twin.face != face);
        const dvec_t corner = dvec_from(hull->vertices[edge.target]);
        const dvec_t in = dvec_reject(dvec_sub(corner, dvec_from(hull->vertices[edge.origin])), normal);
        const dvec_t out = dvec_reject(dvec_sub(dvec_from(hull->vertices[next.target]), corner), normal);
        const double sine = dvec_dot(dvec_cross(in, out), normal);
        assert_true(sine > 0);
        turning += atan2(sine, dvec_dot(in, out));
        assert_near(dvec_dot(normal, corner), hull->faces[face].offset, tolerance);
    }
    assert_near(turning, 2 * PI, 1e-4);
}

void check_hull_structure(const hull_t *hull, double tolerance) {
    assert_int_equal(hull->vertex_count + hull->face_count, hull->edge_count / 2 + 2);
    assert_int_equal(hull->face_edges[hull->face_count], hull->edge_count);
    assert_int_equal(hull->vertex_edges[hull->vertex_count], hull->edge_count);
    for (uint32_t face = 0; face < hull->face_count; ++face)
        check_face(hull, face, tolerance);
    for (uint32_t vertex = 0; vertex < hull->vertex_count; ++vertex) {
        assert_between(hull->vertex_edges[vertex + 1] - hull->vertex_edges[vertex], 3, hull->vertex_count);
        for (uint32_t i = hull->vertex_edges[vertex]; i < hull->vertex_edges[vertex + 1]; ++i)
            assert_int_equal(hull->edges[hull->outgoing_edges[i]].origin, vertex);
    }
}
