// Clips an incident side against a reference side to make a 2D manifold.
#pragma once

#include "collide/pair.h"

// A polygon's side, which runs anticlockwise, in a's axes about b's origin.
typedef struct side {
    vec_t from, to;
    uint32_t index, next; // the indices of the two vertices; the side has the first as its own
} side_t;

typedef struct side_pair {
    side_t reference, incident;
    vec_t normal; // out of the reference side
    bool reference_is_b;
} side_pair_t;

// The part of the incident side that is over the reference side.
typedef struct span {
    vec_t ends[2];
    float heights[2];
    bool has_lowest; // it includes the incident side's lowest point, to within the slack
} span_t;

FORCE_INLINE span_t clip_side(const side_pair_t *sides, float slack) {
    const side_t *reference = &sides->reference;
    const side_t *incident = &sides->incident;
    const vec_t normal = sides->normal;
    const vec_t along = vec_sub(incident->to, incident->from);

    // The sides run against each other, so the start of each can stick out only past the end of the other.
    const float length = vec_cross(along, normal);
    const float past_start = vec_cross(normal, vec_sub(incident->from, reference->to));
    const float past_end = vec_cross(normal, vec_sub(reference->from, incident->to));
    const float inverse = 1 / max_float(length, 1e-20F);
    const float cut_start = min_float(past_start * (float)(past_start > slack) * inverse, 1);
    const float cut_end = min_float(past_end * (float)(past_end > slack) * inverse, 1);

    const float start_height = vec_dot(normal, vec_sub(incident->from, reference->from));
    const float rise = vec_dot(normal, along);
    const float lost = max_float(cut_start * rise, -cut_end * rise);
    return (span_t){
        {vec_add_scaled(incident->from, along, cut_start), vec_add_scaled(incident->to, along, -cut_end)},
        {start_height + cut_start * rise, start_height + (1 - cut_end) * rise},
        max_float(lost, max_float(past_start, past_end) - length) <= slack};
}

// Adds the span's ends to the manifold. An end keeps its feature id when it is clipped, since it goes on
// bearing the same load.
FORCE_INLINE void span_contact(const pair_t *pair, const side_pair_t *sides, const span_t *span,
                               manifold_t *manifold) {
    const bool flip = sides->reference_is_b;
    const float margin = pair->margin;
    const float radii = pair->a->radius + pair->b->radius;
    const float radius = (flip ? pair->a : pair->b)->radius;
    const uint32_t vertices[2] = {sides->incident.index, sides->incident.next};
    manifold->normal = vec_scale(sides->normal, flip ? -1.0F : 1.0F);
    UNROLL
    for (int i = 0; i < 2; ++i) {
        const uint32_t feature =
            clip_feature_id(flip, edge_feature(sides->reference.index), vertex_feature(vertices[i]));
        add_if_near(manifold,
                    point_from_b(span->ends[i], radius, sides->normal, span->heights[i] - radii, feature),
                    margin);
    }
}

// Makes the manifold of separated cores whose span lacks the lowest point, so that they are nearest at a
// vertex.
void collide_corners(const pair_t *pair, side_pair_t sides, manifold_t *manifold);
