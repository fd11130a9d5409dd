// The point cloud that a hull is built from, and the stages of building that each dimension provides.
//
// The points are put on an integer grid, so that every orientation predicate is exact and no input can break
// the topology. Tolerance comes in only afterwards, to drop vertices and merge faces.
#pragma once

#include "geometry/primitives/support.h"

// Along each axis, two points of a cloud are at most 2^GRID_BITS cells apart.
enum { GRID_BITS = 30 };

typedef struct cloud_point {
    vec_t position; // exactly on the grid
    int32_t cell[DIM];
} cloud_point_t;

typedef struct cloud {
    cloud_point_t *points;
    uint32_t count;
    double tolerance; // a feature lower than this is noise
} cloud_t;

static inline dvec_t cloud_at(const cloud_t *cloud, uint32_t point) {
    ASSERT(point < cloud->count);
    return dvec_from(cloud->points[point].position);
}

// Fills the cloud's `count` points from `points`, which `bounds` holds, rounding each to the grid.
void cloud_snap_to_grid(cloud_t *cloud, const vec_t *points, aabb_t bounds);

// A large simplex of the cloud's points, which starts Quickhull and shows whether the cloud is flat.
typedef struct cloud_span {
    uint32_t corners[DIM + 1];
    double length;    // of its first side
    double thickness; // of the cloud, at right angles to its first facet
} cloud_span_t;

cloud_span_t cloud_find_span(const cloud_t *cloud);

// Builds the vertices and planes of the hull, but not its mass or radii. The cloud's points may be reordered
// or dropped. Each dimension defines this and hull_measure.
ed_status hull_from_cloud(cloud_t *cloud, heap_t *scratch, hull_t **hull);

// Sets the volume, centroid and inertia.
void hull_measure(hull_t *hull);

// Returns a zeroed hull with one reference, followed by `array_bytes` for its arrays. Null when out of
// memory.
static inline hull_t *hull_allocate(const ed_allocator *allocator, size_t array_bytes) {
    return shared_allocate(allocator, sizeof(hull_t), sizeof(hull_t) + array_bytes);
}
