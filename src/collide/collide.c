// Collision dispatch: chooses the manifold routine for a pair of shape types.
#include "collide/collide.h"

#include "collide/pair.h"

static void collide_balls(const geometry_t *a, const geometry_t *b, vec_t offset, float margin,
                          manifold_t *manifold) {
    const float distance = vec_length(offset);
    const vec_t normal = distance > 1e-15F ? vec_scale(offset, 1 / distance) : vec_axis(1);
    const float separation = distance - a->radius - b->radius;
    set_one_point(manifold, normal, point_from_b(vec_splat(0), b->radius, normal, separation, 0), margin);
}

// Collides the plane a with the ball or capsule b.
static void collide_plane_and_round(const pair_t *pair, manifold_t *manifold) {
    const geometry_t *b = pair->b;
    const float center_gap = pair->b_in_a.position.y - b->radius;
    const uint32_t end_count = is_ball(b) ? 1 : 2;
    vec_t end = vec_splat(0);
    if (end_count == 2) end = rot_apply(pair->b_in_a.rotation, vec_scale(vec_axis(1), b->half.y));
    manifold->gap = center_gap - fabsf(end.y);
    for (uint32_t i = 0; i < end_count; ++i) {
        add_if_near(manifold, point_from_b(end, b->radius, vec_axis(1), center_gap + end.y, i), pair->margin);
        end = vec_neg(end);
    }
}

// The routines take the shape of higher rank as a. Shapes with no radius rank equally, because changing
// frames would cost a huge a its precision.
static int rank_of(const geometry_t *geometry) {
    switch (geometry->type) {
    case ED_GEOMETRY_SPHERE: return 0;
    case ED_GEOMETRY_CAPSULE: return is_ball(geometry) ? 0 : 1;
    case ED_GEOMETRY_PLANE: return 3;
    default: return 2;
    }
}

FORCE_INLINE void collide_in_order(const pair_t *pair, manifold_t *manifold) {
    ASSERT(rank_of(pair->a) >= rank_of(pair->b));
    ASSERT(pair->a->type != ED_GEOMETRY_MESH && pair->b->type != ED_GEOMETRY_MESH);
    const ed_geometry_type a = pair->a->type;
    const ed_geometry_type b = pair->b->type;
    const bool b_is_round = b == ED_GEOMETRY_SPHERE || b == ED_GEOMETRY_CAPSULE;
    if (a == ED_GEOMETRY_BOX && b == ED_GEOMETRY_BOX) {
        collide_boxes(pair, manifold);
    } else if (b_is_round && (a == ED_GEOMETRY_BOX || a == ED_GEOMETRY_CAPSULE)) {
        (is_ball(pair->b) ? collide_ball : collide_capsule)(pair, manifold);
    } else if (a == ED_GEOMETRY_PLANE) {
        (b_is_round ? collide_plane_and_round : collide_plane)(pair, manifold);
    } else {
        collide_convex(pair, manifold);
    }
}

// Collides b with a, and converts the manifold back to a's axes and b's origin.
static void collide_swapped(const pair_t *pair, manifold_t *manifold) {
    const transform_t b_in_a = pair->b_in_a;
    const pair_t swapped = {pair->b,      pair->a,     transform_inverse(b_in_a),
                            pair->margin, pair->cache, pair->extra_margin};
    collide_in_order(&swapped, manifold);
    manifold->normal = vec_neg(rot_apply(b_in_a.rotation, manifold->normal));
    for (uint32_t i = 0; i < manifold->point_count; ++i) {
        vec_t *position = &manifold->points[i].position;
        *position = vec_sub(rot_apply(b_in_a.rotation, *position), b_in_a.position);
    }
}

FORCE_INLINE void collide_pair(const pair_t *pair, manifold_t *manifold) {
    if (is_ball(pair->a) && is_ball(pair->b)) {
        collide_balls(pair->a, pair->b, pair->b_in_a.position, pair->margin, manifold);
        return;
    }
    manifold->normal = vec_axis(1);
    manifold->point_count = 0;
    if (rank_of(pair->a) >= rank_of(pair->b)) {
        collide_in_order(pair, manifold);
    } else {
        collide_swapped(pair, manifold);
    }
}

void collide_shapes(const geometry_t *a, const geometry_t *b, transform_t b_in_a, float margin,
                    collide_cache_t *cache, manifold_t *manifold) {
    collide_pair(&(pair_t){a, b, b_in_a, margin, cache, 0}, manifold);
}

void collide_extended(const geometry_t *a, const geometry_t *b, transform_t b_in_a, float margin,
                      float extra_margin, collide_cache_t *cache, manifold_t *manifold) {
    const float wide = margin + min_float(extra_margin, MAX_EXTRA_MARGIN * margin);
    collide_pair(&(pair_t){a, b, b_in_a, wide, cache, wide - margin}, manifold);
}
