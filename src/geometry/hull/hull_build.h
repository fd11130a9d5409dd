// What the two dimensions share in building a hull.
//
// The points are put on an integer grid, so that every test of orientation is exact and no input can break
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
    return dvec_from(cloud->points[point].position);
}

// A large simplex of the cloud's points.
typedef struct cloud_span {
    uint32_t corners[DIM + 1];
    double length;    // of its first side
    double thickness; // of the cloud, at right angles to its first facet
} cloud_span_t;

cloud_span_t cloud_find_span(const cloud_t *cloud);

// Each dimension's own. It may reorder and drop the cloud's points, and leaves the measures to the caller.
ed_status hull_from_cloud(cloud_t *cloud, heap_t *scratch, hull_t **hull);

// Sets the volume, centroid and inertia.
void hull_measure(hull_t *hull);

// A cleared hull with one reference, followed by `array_bytes` for its arrays. Null when out of memory.
hull_t *hull_allocate(const ed_allocator *allocator, size_t array_bytes);

// Hands out consecutive arrays from a block. Those with stricter alignment must come first.
static inline void *take_array(char **cursor, size_t count, size_t item_size) {
    void *array = *cursor;
    *cursor += count * item_size;
    return array;
}

typedef struct keyed {
    uint64_t key;
    uint32_t index;
} keyed_t;

// By key, and then by index.
void sort_keyed(keyed_t *items, uint32_t count);
