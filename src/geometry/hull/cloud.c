// Point clouds for hull building: snapping points to the integer grid, and finding an initial simplex.
#include "geometry/hull/cloud.h"

static int64_t nearest_integer(double value) {
    return (int64_t)(value + copysign(0.5, value));
}

// A cell's size is a power of two, so a coordinate either stays as it is or loses low bits, and is still a
// float. Each axis has its own size, since stretching changes no orientation.
void cloud_snap_to_grid(cloud_t *cloud, const vec_t *points, aabb_t bounds) {
    const dvec_t low = dvec_from(bounds.low);
    const dvec_t width = dvec_sub(dvec_from(bounds.high), low);
    dvec_t cell;
    for (int axis = 0; axis < DIM; ++axis) {
        cell.at[axis] = 0x1p-60;
        while (cell.at[axis] * ((1U << GRID_BITS) - 2) < width.at[axis])
            cell.at[axis] *= 2;
    }
    for (uint32_t i = 0; i < cloud->count; ++i) {
        dvec_t point = dvec_from(points[i]);
        for (int axis = 0; axis < DIM; ++axis) {
            const int64_t steps = nearest_integer(point.at[axis] / cell.at[axis]);
            point.at[axis] = (double)steps * cell.at[axis];
            cloud->points[i].cell[axis] = (int32_t)(steps - nearest_integer(low.at[axis] / cell.at[axis]));
        }
        cloud->points[i].position = dvec_round(point);
    }
}

// Returns the point farthest from the affine subspace through `base` along `count` orthonormal directions,
// and sets its offset.
static uint32_t farthest_from(const cloud_t *cloud, dvec_t base, const dvec_t *directions, int count,
                              dvec_t *offset) {
    uint32_t farthest = 0;
    *offset = dvec_zero();
    for (uint32_t i = 0; i < cloud->count; ++i) {
        dvec_t rest = dvec_sub(cloud_at(cloud, i), base);
        for (int k = 0; k < count; ++k)
            rest = dvec_reject(rest, directions[k]);
        if (dvec_length_sq(rest) <= dvec_length_sq(*offset)) continue;
        *offset = rest;
        farthest = i;
    }
    return farthest;
}

cloud_span_t cloud_find_span(const cloud_t *cloud) {
    ASSERT(cloud->count > 0);
    cloud_span_t span = {0};
    dvec_t directions[DIM] = {0};
    dvec_t offset;
    span.corners[0] = farthest_from(cloud, cloud_at(cloud, 0), directions, 0, &offset);
    const dvec_t base = cloud_at(cloud, span.corners[0]);
    for (int i = 0; i < DIM; ++i) {
        span.corners[i + 1] = farthest_from(cloud, base, directions, i, &offset);
        directions[i] = dvec_normalize_or(offset, dvec_zero());
        if (i == 0) span.length = dvec_length(offset);
    }
    // Where only rounding is left of the offset, its direction means nothing.
    const double above = dvec_length(offset);
    double below = 0;
    for (uint32_t i = 0; i < cloud->count; ++i)
        below = max_double(below, dvec_dot(dvec_sub(base, cloud_at(cloud, i)), directions[DIM - 1]));
    span.thickness = above + min_double(below, above);
    return span;
}
