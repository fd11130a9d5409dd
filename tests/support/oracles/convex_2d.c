#include "support/oracles/convex.h"

void check_hull_structure(const hull_t *hull, double tolerance) {
    const uint32_t count = hull->vertex_count;
    assert_at_least(count, 3);
    double turning = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const point_t a = point_of(hull->vertices[i]);
        const point_t b = point_of(hull->vertices[(i + 1) % count]);
        const point_t c = point_of(hull->vertices[(i + 2) % count]);
        const double cross = (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
        assert_true(cross > 0);
        turning += atan2(cross, (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y));
        const vec_t normal = hull->normals[i];
        assert_near(vec_length(normal), 1, 1e-6);
        assert_near(normal.x * (b.x - a.x) + normal.y * (b.y - a.y), 0, tolerance);
        assert_true(normal.x * (b.y - a.y) - normal.y * (b.x - a.x) > 0);
    }
    assert_near(turning, 2 * PI, 1e-6);
}
