// The manifold of two sides that face each other.
#pragma once

#include "collide/pair.h"

// Anticlockwise about its form, in a's axes about b's origin.
typedef struct side {
    vec_t from, to;
    uint32_t index, next; // of those two vertices; the side has the first as its own
} side_t;

typedef struct facing {
    side_t reference, incident;
    vec_t normal; // out of the reference side
    bool reference_is_b;
} facing_t;

// The part of the incident side that is over the reference side.
typedef struct span {
    vec_t ends[2];
    float heights[2];
    bool has_lowest; // point of the whole incident side, give or take the slack
} span_t;

FORCE_INLINE span_t clip_side(const facing_t *facing, float slack) {
    const side_t *reference = &facing->reference;
    const side_t *incident = &facing->incident;
    const vec_t normal = facing->normal;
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

// An end keeps its feature when it is cut, since it carries on bearing the same load.
FORCE_INLINE void touch_span(const pair_t *pair, const facing_t *facing, const span_t *span,
                             manifold_t *manifold) {
    const bool flip = facing->reference_is_b;
    const float margin = pair->margin;
    const float radii = pair->a->radius + pair->b->radius;
    const float radius = (flip ? pair->a : pair->b)->radius;
    const uint32_t vertices[2] = {facing->incident.index, facing->incident.next};
    manifold->normal = vec_scale(facing->normal, flip ? -1.0F : 1.0F);
    UNROLL
    for (int i = 0; i < 2; ++i) {
        const uint32_t feature =
            feature_from(flip, edge_part(facing->reference.index), vertex_part(vertices[i]));
        add_if_near(manifold,
                    point_from_b(span->ends[i], radius, facing->normal, span->heights[i] - radii, feature),
                    margin);
    }
}

// The manifold of cores that are apart, where the span lacks the lowest point: they are nearest at corners.
void collide_corners(const pair_t *pair, facing_t facing, manifold_t *manifold);
