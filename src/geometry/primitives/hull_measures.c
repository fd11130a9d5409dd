// Point containment and reach of a convex hull.
#include "geometry/primitives/hull.h"

#include DIM_HEADER(geometry/primitives, hull_planes.h)

bool hull_contains(const hull_t *hull, vec_t point, float slack) {
    for (uint32_t plane = 0; plane < hull_plane_count(hull); ++plane) {
        if (hull_plane_height(hull, plane, dvec_from(point)) > (double)slack) return false;
    }
    return true;
}

float hull_reach(const hull_t *hull, vec_t pivot) {
    float reach_sq = 0;
    for (uint32_t i = 0; i < hull->vertex_count; ++i)
        reach_sq = max_float(reach_sq, vec_length_sq(vec_sub(hull->vertices[i], pivot)));
    return sqrtf(reach_sq);
}
