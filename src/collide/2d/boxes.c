// Box against box, by the separating axis test (SAT) on their four face axes, and then clipping.
#include "collide/2d/sides.h"

// Sides are numbered anticlockwise from the one that faces +x.
static const vec_t side_normals[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

static inline uint32_t side_towards(bool along_y, vec_t direction) {
    const uint32_t negative = (uint32_t)(direction.x < 0) | (uint32_t)(direction.y < 0) << 1U;
    return (uint32_t)along_y + 2 * (negative >> (uint32_t)along_y & 1U);
}

static inline uint32_t side_most_towards(vec_t direction) {
    return side_towards(fabsf(direction.y) > fabsf(direction.x), direction);
}

static inline side_t box_side(vec_t half, uint32_t index) {
    const vec_t middle = vec_mul(side_normals[index], half);
    const vec_t along = vec_mul(side_normals[(index + 1) % 4], half);
    return (side_t){vec_sub(middle, along), vec_add(middle, along), index, (index + 1) % 4};
}

void collide_boxes(const pair_t *pair, manifold_t *manifold) {
    ASSERT(pair->a->type == ED_GEOMETRY_BOX && pair->b->type == ED_GEOMETRY_BOX);
    const vec_t half_a = pair->a->half;
    const vec_t half_b = pair->b->half;
    const rot_t rotation = pair->b_in_a.rotation;
    const vec_t offset = pair->b_in_a.position;
    const vec_t back = vec_neg(rot_unapply(rotation, offset));
    const vec_t straight = {fabsf(rotation.cos), fabsf(rotation.sin)};
    const vec_t crossed = {straight.y, straight.x};
    const vec_t reach_b = {vec_dot(straight, half_b), vec_dot(crossed, half_b)};
    const vec_t reach_a = {vec_dot(straight, half_a), vec_dot(crossed, half_a)};
    const vec_t gaps_a = vec_sub(vec_sub(vec_abs(offset), half_a), reach_b);
    const vec_t gaps_b = vec_sub(vec_sub(vec_abs(back), half_b), reach_a);
    const float gap_a = vec_largest(gaps_a);
    const float gap_b = vec_largest(gaps_b);
    manifold->gap = max_float(gap_a, gap_b);
    if (manifold->gap > pair->margin) return;

    side_pair_t sides = {.reference_is_b = gap_b > gap_a + pair_slack(pair)};
    uint32_t index_a;
    uint32_t index_b;
    if (sides.reference_is_b) {
        index_b = side_towards(gaps_b.y > gaps_b.x, back);
        sides.normal = rot_apply(rotation, side_normals[index_b]);
        index_a = side_most_towards(vec_neg(sides.normal));
    } else {
        index_a = side_towards(gaps_a.y > gaps_a.x, offset);
        sides.normal = side_normals[index_a];
        index_b = side_most_towards(rot_unapply(rotation, vec_neg(sides.normal)));
    }
    side_t side_a = box_side(half_a, index_a);
    side_a.from = vec_sub(side_a.from, offset);
    side_a.to = vec_sub(side_a.to, offset);
    side_t side_b = box_side(half_b, index_b);
    side_b.from = rot_apply(rotation, side_b.from);
    side_b.to = rot_apply(rotation, side_b.to);
    sides.reference = sides.reference_is_b ? side_b : side_a;
    sides.incident = sides.reference_is_b ? side_a : side_b;
    const span_t span = clip_side(&sides, pair_slack(pair));
    if (span.has_lowest || manifold->gap <= 0) {
        span_contact(pair, &sides, &span, manifold);
    } else {
        collide_corners(pair, sides, manifold);
    }
}
