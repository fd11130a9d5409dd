// The contact points of a convex shape on one chain segment, and manifold reduction in 2D. A chain shape
// needs no ghost vertex, since each segment has the angles to its neighbours: see collide/facet.h.
#include "collide/2d/face_cluster.h"
#include "collide/facet.h"
#include "geometry/queries/trimesh_queries.h"

void facet_find_lowest(facet_pair_t *facet_pair) {
    vec_t corners[4];
    const polygon_t b = polygon_of(facet_pair->pair.b, corners);
    facet_pair->lowest_vertex =
        polygon_lowest_vertex(&b, rot_unapply(facet_pair->pair.b_in_a.rotation, facet_pair->up), 0);
    facet_pair->lowest = rot_apply(facet_pair->pair.b_in_a.rotation, b.vertices[facet_pair->lowest_vertex]);
}

closest_t facet_find_closest(const facet_pair_t *facet_pair, float limit) {
    return facet_distance_within(&facet_pair->facet, facet_pair->pair.b,
                                 (transform_t){vec_splat(0), facet_pair->pair.b_in_a.rotation},
                                 facet_pair->up, limit);
}

static side_t incident_side_of_b(const facet_pair_t *facet_pair) {
    if (is_ball(facet_pair->pair.b)) return (side_t){{0, 0}, {0, 0}, 0, 0};
    vec_t corners[4];
    const polygon_t b = polygon_of(facet_pair->pair.b, corners);
    const rot_t rotation = facet_pair->pair.b_in_a.rotation;
    side_t side = rotated_side(
        &b, polygon_incident_side(&b, rot_unapply(rotation, facet_pair->up), facet_pair->lowest_vertex),
        rotation);
    widen_to_cluster(facet_pair->pair.b, rotation, pair_slack(&facet_pair->pair), &side);
    return side;
}

// Clips b's incident side: each end is drawn in until it is over the segment.
void facet_face_contact(const facet_pair_t *facet_pair, bool has_lowest, manifold_t *manifold) {
    (void)has_lowest;
    const side_t side = incident_side_of_b(facet_pair);
    const vec_t start = facet_pair->facet.corners[0];
    const vec_t along =
        vec_normalize_or(vec_sub(facet_pair->facet.corners[1], start), vec_perp(facet_pair->up));
    const float slack = pair_slack(&facet_pair->pair);
    const float length = vec_dot(along, vec_sub(facet_pair->facet.corners[1], start));
    const vec_t ends[2] = {side.from, side.to};
    const float positions[2] = {vec_dot(along, vec_sub(side.from, start)),
                                vec_dot(along, vec_sub(side.to, start))};
    if (max_float(positions[0], positions[1]) < -slack ||
        min_float(positions[0], positions[1]) > length + slack)
        return;
    for (uint32_t i = 0; i < (side.index == side.next ? 1U : 2U); ++i) {
        const float excess = positions[i] - clamp_float(positions[i], 0, length);
        const bool is_cut = fabsf(excess) > slack;
        const vec_t point =
            is_cut ? vec_lerp(ends[i], ends[1 - i], min_float(excess / (positions[i] - positions[1 - i]), 1))
                   : ends[i];
        const uint32_t vertex = facet_pair->pair.a->mesh->indices[2 * facet_pair->facet.index + (excess > 0)];
        const uint32_t feature = is_cut
                                     ? feature_id(vertex_feature(vertex), edge_feature(side.index))
                                     : feature_id(FACE_FEATURE, vertex_feature(i ? side.next : side.index));
        const float radius = facet_pair->pair.b->radius;
        const float separation = vec_dot(facet_pair->up, vec_sub(point, start)) - radius;
        add_if_near(manifold, point_from_b(point, radius, facet_pair->up, separation, feature),
                    facet_pair->pair.margin);
    }
}

void facet_edge_contact(const facet_pair_t *facet_pair, const closest_t *closest, manifold_t *manifold) {
    set_one_point(manifold, closest->normal,
                  point_from_b(closest->point_b, 0, closest->normal, closest->distance, 0),
                  facet_pair->pair.margin);
}

// Keeps the deepest point and the point farthest from it. Of several that tie for deepest, the one at an end
// is taken.
void manifold_reduce(const manifold_point_t *points, uint32_t count, float slack, manifold_t *manifold) {
    ASSERT(count > 0);
    float lowest = FLT_MAX;
    for (uint32_t i = 0; i < count; ++i)
        lowest = min_float(lowest, points[i].separation);
    uint32_t first = NO_INDEX;
    for (uint32_t i = 0; i < count; ++i) {
        if (points[i].separation > lowest + slack) continue;
        if (first == NO_INDEX ||
            vec_cross(manifold->normal, vec_sub(points[i].position, points[first].position)) < 0)
            first = i;
    }
    if (first == NO_INDEX) first = 0;
    uint32_t second = first;
    for (uint32_t i = 0; i < count; ++i) {
        if (vec_length_sq(vec_sub(points[i].position, points[first].position)) >
            vec_length_sq(vec_sub(points[second].position, points[first].position)))
            second = i;
    }
    manifold->points[0] = points[first];
    manifold->points[1] = points[second];
    manifold->point_count = second == first ? 1 : 2;
}
