// The convex hull of a 2D point cloud, by Andrew's monotone chain.
#include "geometry/hull/cloud.h"
#include "geometry/primitives/keyed_sort.h"
#include "geometry/primitives/simplex.h"

enum { MAX_PRUNING_ROUNDS = 64 };

static bool turns_left(const cloud_t *cloud, uint32_t from, uint32_t via, uint32_t to) {
    const int32_t *a = cloud->points[from].cell;
    const int32_t *b = cloud->points[via].cell;
    const int32_t *c = cloud->points[to].cell;
    return (int64_t)(b[0] - a[0]) * (c[1] - a[1]) > (int64_t)(b[1] - a[1]) * (c[0] - a[0]);
}

// Lists the hull's vertices, left to right along the bottom and back along the top, and returns their count.
// `ring` has room for twice the cloud.
static uint32_t monotone_chain(const cloud_t *cloud, keyed_t *order, uint32_t *ring) {
    for (uint32_t i = 0; i < cloud->count; ++i) {
        const int32_t *cell = cloud->points[i].cell;
        order[i] = (keyed_t){(uint64_t)cell[0] << 32U | (uint64_t)cell[1], i};
    }
    sort_keyed(order, cloud->count);
    uint32_t count = 0;
    for (int pass = 0; pass < 2; ++pass) {
        const uint32_t start = count;
        for (uint32_t i = 0; i < cloud->count; ++i) {
            const uint32_t point = order[pass == 0 ? i : cloud->count - 1 - i].index;
            while (count >= start + 2 && !turns_left(cloud, ring[count - 2], ring[count - 1], point))
                --count;
            ring[count++] = point;
        }
        --count; // the other chain starts with this point
    }
    ASSERT(count <= cloud->count);
    return count;
}

static bool is_corner(const cloud_t *cloud, uint32_t before, uint32_t point, uint32_t after) {
    const dvec_t ends[2] = {dvec_sub(cloud_at(cloud, before), cloud_at(cloud, point)),
                            dvec_sub(cloud_at(cloud, after), cloud_at(cloud, point))};
    return nearest_on_segment(ends, 0, 1).distance_sq > cloud->tolerance * cloud->tolerance;
}

// Drops vertices within tolerance of the side that would replace them, and returns the new count. No two in a
// row are dropped, so a round moves the boundary by no more than the tolerance.
static uint32_t prune(const cloud_t *cloud, uint32_t *ring, uint32_t count) {
    const uint32_t first = ring[0];
    uint32_t before = ring[count - 1];
    uint32_t kept = 0;
    bool dropped = false;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t point = ring[i];
        const bool is_last = i + 1 == count;
        const bool needed = dropped || (is_last && ring[0] != first) || kept + count - i <= 3;
        dropped = !needed && !is_corner(cloud, before, point, is_last ? first : ring[i + 1]);
        if (!dropped) ring[kept++] = point;
        before = point;
    }
    return kept;
}

static hull_t *make_polygon(const cloud_t *cloud, const uint32_t *ring, uint32_t count,
                            const ed_allocator *allocator) {
    hull_t *hull = hull_allocate(allocator, 2 * sizeof(vec_t) * count);
    if (!hull) return NULL;
    vec_t *vertices = (vec_t *)(hull + 1);
    vec_t *normals = vertices + count;
    for (uint32_t i = 0; i < count; ++i) {
        const dvec_t side[2] = {cloud_at(cloud, ring[i]), cloud_at(cloud, ring[(i + 1) % count])};
        vertices[i] = cloud->points[ring[i]].position;
        normals[i] = dvec_round(dvec_normalize_or(facet_normal(side), dvec_zero()));
    }
    hull->vertices = vertices;
    hull->normals = normals;
    hull->vertex_count = count;
    return hull;
}

ed_status hull_from_cloud(cloud_t *cloud, heap_t *scratch, hull_t **hull) {
    const size_t bytes = cloud->count * (sizeof(keyed_t) + 2 * sizeof(uint32_t));
    keyed_t *order = heap_allocate(scratch, bytes);
    if (!order) return ED_ERROR_OUT_OF_MEMORY;
    uint32_t *ring = (uint32_t *)(order + cloud->count);
    uint32_t count = monotone_chain(cloud, order, ring);
    for (int round = 0; round < MAX_PRUNING_ROUNDS; ++round) {
        const uint32_t before = count;
        count = prune(cloud, ring, count);
        if (count == before) break;
    }
    *hull = make_polygon(cloud, ring, count, &scratch->allocator);
    heap_release(scratch, order, bytes);
    return *hull ? ED_OK : ED_ERROR_OUT_OF_MEMORY;
}
