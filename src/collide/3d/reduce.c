// Reduces a contact area to four points: the deepest, the farthest from that, and two that add the most area.
#include "collide/3d/reduce.h"

// The factor by which a later point must beat an earlier one.
#define HYSTERESIS 1.03F

// Returns the point farthest from `from`, of those whose separation is at most `limit`.
static const manifold_point_t *farthest_from(const manifold_point_t *points, uint32_t count, vec_t from,
                                             float limit) {
    uint32_t best = 0;
    float needed = -1;
    for (uint32_t i = 0; i < count; ++i) {
        const float distance_sq = vec_length_sq(vec_sub(points[i].position, from));
        if (distance_sq <= needed || points[i].separation > limit) continue;
        best = i;
        needed = distance_sq * HYSTERESIS;
    }
    return &points[best];
}

// Returns the deepest point. On parallel faces all tie, and the farthest from their mean, a corner, is the
// best start.
static const manifold_point_t *deepest_of(const manifold_point_t *points, uint32_t count, float slack) {
    float lowest = FLT_MAX;
    float highest = -FLT_MAX;
    vec_t sum = vec_splat(0);
    for (uint32_t i = 0; i < count; ++i) {
        lowest = min_float(lowest, points[i].separation);
        highest = max_float(highest, points[i].separation);
        sum = vec_add(sum, points[i].position);
    }
    const float tie = highest - lowest <= slack ? slack : 0.01F * slack;
    return farthest_from(points, count, vec_scale(sum, 1 / (float)count), lowest + tie);
}

// Inserts the point that adds the largest triangle to a side of the manifold's polygon, and returns whether
// there was one. The polygon runs anticlockwise about the normal.
static bool grow_polygon(const manifold_point_t *points, uint32_t count, float least_area,
                         manifold_t *manifold) {
    ASSERT(manifold->point_count < MAX_POINTS);
    const uint32_t size = manifold->point_count;
    uint32_t best = NO_INDEX;
    uint32_t best_side = 0;
    float needed = least_area;
    for (uint32_t side = 0; side < size; ++side) {
        const vec_t from = manifold->points[side].position;
        const vec_t to = manifold->points[side + 1 < size ? side + 1 : 0].position;
        const vec_t outward = vec_cross(vec_sub(to, from), manifold->normal);
        for (uint32_t i = 0; i < count; ++i) {
            const float area = vec_dot(outward, vec_sub(points[i].position, from));
            if (area <= needed) continue;
            best = i;
            best_side = side;
            needed = area * HYSTERESIS;
        }
    }
    if (best == NO_INDEX) return false;
    for (uint32_t i = size; i > best_side + 1; --i)
        manifold->points[i] = manifold->points[i - 1];
    manifold->points[best_side + 1] = points[best];
    manifold->point_count = size + 1;
    return true;
}

void reduce_points(const manifold_point_t *points, uint32_t count, float slack, manifold_t *manifold) {
    if (count <= MAX_POINTS) {
        for (uint32_t i = 0; i < count; ++i)
            manifold->points[i] = points[i];
        manifold->point_count = count;
        return;
    }
    const manifold_point_t *deepest = deepest_of(points, count, slack);
    const manifold_point_t *farthest = farthest_from(points, count, deepest->position, FLT_MAX);
    manifold->points[0] = *deepest;
    manifold->points[1] = *farthest;
    manifold->point_count = farthest == deepest ? 1 : 2;
    const float least_area = 1e-3F * vec_length_sq(vec_sub(farthest->position, deepest->position));
    if (grow_polygon(points, count, least_area, manifold)) grow_polygon(points, count, least_area, manifold);
}
