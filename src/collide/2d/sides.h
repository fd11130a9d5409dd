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
    vec_t normal;     // out of the reference side
    float separation; // of the cores along the normal, which is the best of any side's
    bool reference_is_b;
} facing_t;

// The manifold of cores that are apart, and nearest at an end of one of the sides.
void collide_corners(const pair_t *pair, const facing_t *facing, manifold_t *manifold);

// Cuts the incident side down to the length of the reference side.
FORCE_INLINE void collide_sides(const pair_t *pair, const facing_t *facing, manifold_t *manifold) {
    const side_t *reference = &facing->reference;
    const side_t *incident = &facing->incident;
    const bool flip = facing->reference_is_b;
    const vec_t normal = facing->normal;
    const float slack = pair_slack(pair);

    // The incident side runs against the tangent, so it can stick out only at `from` above and `to` below.
    const vec_t tangent = vec_perp(normal);
    const float start = vec_dot(tangent, incident->from);
    const float end = vec_dot(tangent, incident->to);
    const float above = start - vec_dot(tangent, reference->to);
    const float below = vec_dot(tangent, reference->from) - end;
    const float length = start - end;
    const float inverse = 1 / max_float(length, 1e-20F);
    const vec_t along = vec_sub(incident->to, incident->from);
    const vec_t first =
        vec_add_scaled(incident->from, along, above > slack ? min_float(above * inverse, 1) : 0);
    const vec_t last =
        vec_add_scaled(incident->to, along, below > slack ? -min_float(below * inverse, 1) : 0);

    const float level = vec_dot(normal, reference->from);
    const float first_height = vec_dot(normal, first) - level;
    const float last_height = vec_dot(normal, last) - level;
    const bool missed = max_float(above, below) > length + slack;
    if (facing->separation > 0 &&
        (missed || min_float(first_height, last_height) > facing->separation + slack)) {
        collide_corners(pair, facing, manifold);
        return;
    }

    // An end keeps its feature when it is cut, since it carries on bearing the same load.
    const float radii = pair->a->radius + pair->b->radius;
    const float radius = flip ? pair->a->radius : pair->b->radius;
    const uint32_t part = edge_part(reference->index);
    const uint32_t first_feature = feature_from(flip, part, vertex_part(incident->index));
    const uint32_t last_feature = feature_from(flip, part, vertex_part(incident->next));
    manifold->normal = flip ? vec_neg(normal) : normal;
    add_if_near(manifold, point_from_b(first, radius, normal, first_height - radii, first_feature),
                pair->margin);
    add_if_near(manifold, point_from_b(last, radius, normal, last_height - radii, last_feature),
                pair->margin);
}
