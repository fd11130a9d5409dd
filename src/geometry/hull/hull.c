// A hull's life: from a cloud of points to its last reference.
#include "base/hash.h"
#include "geometry/hull/hull_build.h"

#include DIM_HEADER(geometry/primitives, hull_planes.h)

// Shares of a cloud's length: what is too thin to be a hull, and what is too low to be a corner.
#define FLAT_SHARE 1e-5
#define NOISE_SHARE 2e-6

// More points than this would overflow an index or, with their scratch, a 32-bit size.
#define MAX_POINTS_IN_CLOUD (SIZE_MAX / 512 < (1U << 28U) ? SIZE_MAX / 512 : (1U << 28U))

enum { MAX_REBUILDS = 16 };

static aabb_t bounds_of(const vec_t *points, size_t count) {
    aabb_t bounds = aabb_empty();
    for (size_t i = 0; i < count; ++i)
        bounds = aabb_union(bounds, (aabb_t){points[i], points[i]});
    return bounds;
}

static int64_t nearest_integer(double value) {
    return (int64_t)(value + copysign(0.5, value));
}

// A cell is a power of two, so a coordinate either stays as it is or loses low bits, and is still a float.
// Each axis has its own, as stretching changes no orientation.
static void snap_to_grid(cloud_t *cloud, const vec_t *points, aabb_t bounds) {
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

// The point farthest from the flat through `base` along `count` orthonormal directions, and its offset.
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

static void measure_radii(hull_t *hull) {
    const dvec_t center = dvec_from(hull->centroid);
    double inner = DBL_MAX;
    for (uint32_t plane = 0; plane < hull_plane_count(hull); ++plane)
        inner = min_double(inner, -hull_plane_height(hull, plane, center));
    hull->inner_radius = (float)max_double(inner, 0);
    const geometry_t geometry = {.type = ED_GEOMETRY_HULL, .hull = hull};
    hull->outer_radius = geometry_extent(&geometry, hull->centroid).core_reach;
}

static ed_status build_from_cloud(cloud_t *cloud, aabb_t bounds, heap_t *scratch, hull_t **hull) {
    const cloud_span_t span = cloud_find_span(cloud);
    if (span.thickness < max_double(FLAT_SHARE * span.length, (double)ED_MIN_SIZE / 2))
        return ED_ERROR_FLAT_HULL;
    const float rounding = 4 * FLT_EPSILON * vec_largest(vec_max(vec_abs(bounds.low), vec_abs(bounds.high)));
    cloud->tolerance = min_double(NOISE_SHARE * span.length + (double)rounding, span.thickness / 32);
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
    snap_to_grid(&cloud, points, bounds);
    const ed_status status = build_from_cloud(&cloud, bounds, &scratch, hull);
    heap_release(&scratch, cloud.points, bytes);
    return status;
}

static bool has_vertices(const hull_t *hull, const vec_t *points, size_t count) {
    return hull->vertex_count == count &&
           memcmp((const void *)hull->vertices, points, count * sizeof *points) == 0;
}

// Points that end up inside still sway the order of the faces, so it is built again without them. One more
// time is nearly always enough.
ed_status hull_build(const vec_t *points, size_t count, const ed_allocator *allocator, hull_t **hull) {
    ed_status status = build_once(points, count, allocator, hull);
    bool is_settled = status != ED_OK || has_vertices(*hull, points, count);
    for (int round = 0; !is_settled && round < MAX_REBUILDS; ++round) {
        hull_t *draft = *hull;
        status = build_once(draft->vertices, draft->vertex_count, allocator, hull);
        is_settled = status != ED_OK || has_vertices(*hull, draft->vertices, draft->vertex_count);
        shared_release(draft);
    }
    return status;
}

hull_t *hull_allocate(const ed_allocator *allocator, size_t array_bytes) {
    return shared_allocate(allocator, sizeof(hull_t), sizeof(hull_t) + array_bytes);
}
