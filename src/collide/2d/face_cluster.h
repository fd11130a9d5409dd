// In 2D a sole touches with its two ends, so its middle sinks by as much as they rise.
#pragma once

#include "collide/2d/polygon.h"
#include "collide/face_cluster.h"

// In slacks, of which a full margin has one to the millimetre.
#define MOST_SOLE_RISE 2.5F

// Whether a side, out to its vertex `end`, is in the sole of the side `middle`.
static inline bool is_in_sole(const polygon_t *polygon, uint32_t middle, uint32_t side, uint32_t end,
                              float slope, float slack) {
    const vec_t normal = polygon->normals[middle];
    return fabsf(vec_cross(normal, polygon->normals[side])) < slope &&
           vec_dot(normal, polygon->normals[side]) > 0 &&
           vec_dot(normal, vec_sub(polygon->vertices[middle], polygon->vertices[end])) <
               MOST_SOLE_RISE * slack;
}

// Moves the ends of a side of `form` out to those of its sole, and returns whether it has one. `turn` is the
// one that the side has been given.
static inline bool widen_to_sole(const geometry_t *form, rot_t turn, float slack, side_t *side) {
    if (form->type != ED_GEOMETRY_HULL) return false;
    const polygon_t polygon = polygon_of(form, NULL);
    const float slope = sole_slope(form->hull, slack);
    uint32_t first = side->index;
    uint32_t last = side->next;
    for (uint32_t end = polygon_previous(&polygon, first);
         is_in_sole(&polygon, side->index, end, end, slope, slack); end = polygon_previous(&polygon, end))
        first = end;
    for (uint32_t end = polygon_next(&polygon, last);
         is_in_sole(&polygon, side->index, last, end, slope, slack); end = polygon_next(&polygon, end))
        last = end;
    if (first == side->index && last == side->next) return false;

    const vec_t *vertices = polygon.vertices;
    if (!is_wide_for_sole(form->hull, slope, vec_length(vec_sub(vertices[last], vertices[first]))))
        return false;
    *side = (side_t){vec_add(side->from, rot_apply(turn, vec_sub(vertices[first], vertices[side->index]))),
                     vec_add(side->to, rot_apply(turn, vec_sub(vertices[last], vertices[side->next]))), first,
                     last};
    return true;
}

// The same for both sides. The reference one only grows along its own line, from which heights are measured.
static inline bool widen_to_soles(const pair_t *pair, facing_t *facing) {
    const geometry_t *forms[2] = {pair->a, pair->b};
    const rot_t turns[2] = {rot_identity(), pair->b_in_a.rotation};
    const bool owner = facing->reference_is_b;
    const float slack = pair_slack(pair);
    const bool is_widened = widen_to_sole(forms[!owner], turns[!owner], slack, &facing->incident);
    side_t sole = facing->reference;
    if (!widen_to_sole(forms[owner], turns[owner], slack, &sole)) return is_widened;
    const vec_t normal = facing->normal;
    side_t *side = &facing->reference;
    side->from = vec_add_scaled(sole.from, normal, vec_dot(normal, vec_sub(side->from, sole.from)));
    side->to = vec_add_scaled(sole.to, normal, vec_dot(normal, vec_sub(side->to, sole.to)));
    return true;
}
