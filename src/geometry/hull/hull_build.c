// Building a convex hull: snaps the points to a grid, rejects flat clouds, and measures the result.
#include "geometry/hull/hull_build.h"

#include "base/hash.h"
#include "geometry/hull/cloud.h"

#include DIM_HEADER(geometry/primitives, hull_planes.h)

// Fractions of a cloud's length: the least thickness of a hull, and the least height of a corner.
#define FLAT_FRACTION 1e-5
#define NOISE_FRACTION 2e-6

// More points than this would overflow an index or, with their scratch, a 32-bit size.
#define MAX_POINTS_IN_CLOUD (SIZE_MAX / 512 < (1U << 28U) ? SIZE_MAX / 512 : (1U << 28U))

enum { MAX_REBUILDS = 16 };

static aabb_t bounds_of(const vec_t *points, size_t count) {
    aabb_t bounds = aabb_empty();
    for (size_t i = 0; i < count; ++i)
        bounds = aabb_union(bounds, (aabb_t){points[i], points[i]});
    return bounds;
}

static void measure_radii(hull_t *hull) {
    const dvec_t center = dvec_from(hull->centroid);
    double inner = DBL_MAX;
    for (uint32_t plane = 0; plane < hull_plane_count(hull); ++plane)
        inner = min_double(inner, -hull_plane_height(hull, plane, center));
    hull->inner_radius = (float)max_double(inner, 0);
    hull->outer_radius = hull_reach(hull, hull->centroid);
}

static ed_status build_from_cloud(cloud_t *cloud, aabb_t bounds, heap_t *scratch, hull_t **hull) {
    const cloud_span_t span = cloud_find_span(cloud);
    if (span.thickness < max_double(FLAT_FRACTION * span.length, (double)ED_MIN_SIZE / 2))
        return ED_ERROR_FLAT_HULL;
    const float rounding = 4 * FLT_EPSILON * vec_largest(vec_max(vec_abs(bounds.low), vec_abs(bounds.high)));
    cloud->tolerance = min_double(NOISE_FRACTION * span.length + (double)rounding, span.thickness / 32);
    const ed_status status = hull_from_cloud(cloud, scratch, hull);
    if (status != ED_OK) return status;
    hull_measure(*hull);
    measure_radii(*hull);
    (*hull)->fingerprint = hash_floats(1, (*hull)->vertices, (size_t)DIM * (*hull)->vertex_count);
    return ED_OK;
}

static ed_status build_once(const vec_t *points, size_t count, const ed_allocator *allocator, hull_t **hull) {
    *hull = NULL;
    if (count <= DIM) return ED_ERROR_FLAT_HULL;
    if (count > MAX_POINTS_IN_CLOUD) return ED_ERROR_OUT_OF_MEMORY;
    const aabb_t bounds = bounds_of(points, count);
    if (vec_smallest(vec_sub(bounds.high, bounds.low)) < ED_MIN_SIZE / 2) return ED_ERROR_FLAT_HULL;

    heap_t scratch;
    heap_init(&scratch, allocator);
    const size_t bytes = count * sizeof(cloud_point_t);
    cloud_t cloud = {heap_allocate(&scratch, bytes), (uint32_t)count, 0};
    if (!cloud.points) return ED_ERROR_OUT_OF_MEMORY;
    cloud_snap_to_grid(&cloud, points, bounds);
    const ed_status status = build_from_cloud(&cloud, bounds, &scratch, hull);
    heap_release(&scratch, cloud.points, bytes);
    return status;
}

static bool has_vertices(const hull_t *hull, const vec_t *points, size_t count) {
    return hull->vertex_count == count &&
           memcmp((const void *)hull->vertices, points, count * sizeof *points) == 0;
}

// Interior points affect the order of the faces, so the hull is rebuilt from its own vertices until it is a
// fixed point. One rebuild is nearly always enough.
ed_status hull_build(const vec_t *points, size_t count, const ed_allocator *allocator, hull_t **hull) {
    ed_status status = build_once(points, count, allocator, hull);
    bool is_fixed_point = status != ED_OK || has_vertices(*hull, points, count);
    for (int round = 0; !is_fixed_point && round < MAX_REBUILDS; ++round) {
        hull_t *previous = *hull;
        status = build_once(previous->vertices, previous->vertex_count, allocator, hull);
        is_fixed_point = status != ED_OK || has_vertices(*hull, previous->vertices, previous->vertex_count);
        shared_release(previous);
    }
    return status;
}
