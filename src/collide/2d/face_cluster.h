// Face clusters in 2D. A cluster touches with its two ends, so its middle sinks in by as much as they rise.
#pragma once

#include "collide/2d/polygon.h"
#include "collide/face_cluster.h"

// How far a cluster's ends may rise, in slacks. With a full margin, a slack is a millimetre.
#define MAX_CLUSTER_RISE 2.5F

// Whether a side, out to its vertex `end`, is in the cluster of the side `middle`.
static inline bool is_in_cluster(const polygon_t *polygon, uint32_t middle, uint32_t side, uint32_t end,
                                 float slope, float slack) {
    const vec_t normal = polygon->normals[middle];
    return fabsf(vec_cross(normal, polygon->normals[side])) < slope &&
           vec_dot(normal, polygon->normals[side]) > 0 &&
           vec_dot(normal, vec_sub(polygon->vertices[middle], polygon->vertices[end])) <
               MAX_CLUSTER_RISE * slack;
}

// Moves the ends of a side out to those of its cluster, and returns whether it has one. The side has already
// been rotated by `rotation`.
static inline bool widen_to_cluster(const geometry_t *geometry, rot_t rotation, float slack, side_t *side) {
    if (geometry->type != ED_GEOMETRY_HULL) return false;
    const polygon_t polygon = polygon_of(geometry, NULL);
    const float slope = cluster_slope(geometry->hull, slack);
    uint32_t first = side->index;
    uint32_t last = side->next;
    for (uint32_t end = polygon_previous(&polygon, first);
         is_in_cluster(&polygon, side->index, end, end, slope, slack); end = polygon_previous(&polygon, end))
        first = end;
    for (uint32_t end = polygon_next(&polygon, last);
         is_in_cluster(&polygon, side->index, last, end, slope, slack); end = polygon_next(&polygon, end))
        last = end;
    if (first == side->index && last == side->next) return false;

    const vec_t *vertices = polygon.vertices;
    if (!is_wide_cluster(geometry->hull, slope, vec_length(vec_sub(vertices[last], vertices[first]))))
        return false;
    *side = (side_t){
        vec_add(side->from, rot_apply(rotation, vec_sub(vertices[first], vertices[side->index]))),
        vec_add(side->to, rot_apply(rotation, vec_sub(vertices[last], vertices[side->next]))), first, last};
    return true;
}

// Widens both the incident and the reference side to their clusters, and returns whether either grew. The
// reference side grows only along its own line, from which heights are measured.
static inline bool widen_to_clusters(const pair_t *pair, side_pair_t *sides) {
    const geometry_t *geometries[2] = {pair->a, pair->b};
    const rot_t rotations[2] = {rot_identity(), pair->b_in_a.rotation};
    const bool owner = sides->reference_is_b;
    const float slack = pair_slack(pair);
    const bool is_widened = widen_to_cluster(geometries[!owner], rotations[!owner], slack, &sides->incident);
    side_t cluster = sides->reference;
    if (!widen_to_cluster(geometries[owner], rotations[owner], slack, &cluster)) return is_widened;
    const vec_t normal = sides->normal;
    side_t *side = &sides->reference;
    side->from = vec_add_scaled(cluster.from, normal, vec_dot(normal, vec_sub(side->from, cluster.from)));
    side->to = vec_add_scaled(cluster.to, normal, vec_dot(normal, vec_sub(side->to, cluster.to)));
    return true;
}
