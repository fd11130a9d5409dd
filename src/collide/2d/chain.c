// The points at which a form touches a segment of a chain.
#include "collide/2d/face_cluster.h"
#include "collide/facet.h"
#include "geometry/queries/trimesh_queries.h"

void facet_find_lowest(facet_pair_t *own) {
    vec_t corners[4];
    const polygon_t b = polygon_of(own->pair.b, corners);
    own->lowest_vertex = polygon_lowest_vertex(&b, rot_unapply(own->pair.b_in_a.rotation, own->up), 0);
    own->lowest = rot_apply(own->pair.b_in_a.rotation, b.vertices[own->lowest_vertex]);
}

closest_t facet_find_closest(const facet_pair_t *own) {
    return facet_distance(&own->facet, own->pair.b, (transform_t){vec_splat(0), own->pair.b_in_a.rotation});
}

static side_t underside_of_b(const facet_pair_t *own) {
    if (is_ball(own->pair.b)) return (side_t){{0, 0}, {0, 0}, 0, 0};
    vec_t corners[4];
    const polygon_t b = polygon_of(own->pair.b, corners);
    const rot_t turn = own->pair.b_in_a.rotation;
    side_t side =
        turned_side(&b, polygon_underside(&b, rot_unapply(turn, own->up), own->lowest_vertex), turn);
    widen_to_sole(own->pair.b, turn, pair_slack(&own->pair), &side);
    return side;
}

// Each end of b's underside is drawn in until it is over the segment.
void facet_touch_face(const facet_pair_t *own, bool has_lowest, manifold_t *manifold) {
    (void)has_lowest;
    const side_t side = underside_of_b(own);
    const vec_t start = own->facet.corners[0];
    const vec_t along = vec_normalize_or(vec_sub(own->facet.corners[1], start), vec_perp(own->up));
    const float slack = pair_slack(&own->pair);
    const float length = vec_dot(along, vec_sub(own->facet.corners[1], start));
    const vec_t ends[2] = {side.from, side.to};
    const float places[2] = {vec_dot(along, vec_sub(side.from, start)),
                             vec_dot(along, vec_sub(side.to, start))};
    if (max_float(places[0], places[1]) < -slack || min_float(places[0], places[1]) > length + slack) return;
    for (uint32_t i = 0; i < (side.index == side.next ? 1U : 2U); ++i) {
        const float excess = places[i] - clamp_float(places[i], 0, length);
        const bool is_cut = fabsf(excess) > slack;
        const vec_t point =
            is_cut ? vec_lerp(ends[i], ends[1 - i], min_float(excess / (places[i] - places[1 - i]), 1))
                   : ends[i];
        const uint32_t vertex = own->pair.a->mesh->indices[2 * own->facet.index + (excess > 0)];
        const uint32_t feature = is_cut ? feature_of(vertex_part(vertex), edge_part(side.index))
                                        : feature_of(FACE_PART, vertex_part(i ? side.next : side.index));
        const float radius = own->pair.b->radius;
        const float separation = vec_dot(own->up, vec_sub(point, start)) - radius;
        add_if_near(manifold, point_from_b(point, radius, own->up, separation, feature), own->pair.margin);
    }
}

void facet_touch_ridge(const facet_pair_t *own, const closest_t *closest, manifold_t *manifold) {
    set_one_point(manifold, closest->normal,
                  point_from_b(closest->point_b, 0, closest->normal, closest->distance, 0), own->pair.margin);
}

// The deepest, and the farthest from that. Of several that tie for deepest, it starts from an end.
void manifold_choose(const manifold_point_t *points, uint32_t count, float slack, manifold_t *manifold) {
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
