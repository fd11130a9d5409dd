// Manifold reduction for a contact patch in 3D. On a plane the four outermost points support the rest, but on
// rough ground a point between them may be deeper than they imply, and would sink in unseen.
#include "collide/3d/reduce.h"
#include "collide/facet.h"

static float area_of(vec_t normal, vec_t a, vec_t b, vec_t c) {
    return vec_dot(normal, vec_cross(vec_sub(b, a), vec_sub(c, a)));
}

// Returns the gradient of the separation over the largest triangle of a manifold's four points.
static vec_t find_gradient(const manifold_t *manifold, const manifold_point_t **origin) {
    vec_t gradient = vec_splat(0);
    float largest = TINY;
    for (uint32_t i = 0; i < MAX_POINTS; ++i) {
        const manifold_point_t *a = &manifold->points[i];
        const manifold_point_t *b = &manifold->points[(i + 1) % MAX_POINTS];
        const manifold_point_t *c = &manifold->points[(i + 2) % MAX_POINTS];
        const float area = area_of(manifold->normal, a->position, b->position, c->position);
        if (fabsf(area) <= largest) continue;
        largest = fabsf(area);
        *origin = a;
        const vec_t rise =
            vec_sub(vec_scale(vec_sub(b->position, a->position), c->separation - a->separation),
                    vec_scale(vec_sub(c->position, a->position), b->separation - a->separation));
        gradient = vec_scale(vec_cross(manifold->normal, rise), 1 / area);
    }
    return gradient;
}

static bool is_chosen(const manifold_t *manifold, const manifold_point_t *point) {
    bool is_chosen = false;
    for (uint32_t i = 0; i < manifold->point_count; ++i)
        is_chosen |= vec_length_sq(vec_sub(manifold->points[i].position, point->position)) == 0;
    return is_chosen;
}

// Returns the deepest point that touches, and is deeper than the manifold's points imply, or null.
static const manifold_point_t *find_hidden(const manifold_point_t *points, uint32_t count, float slack,
                                           const manifold_t *manifold) {
    const manifold_point_t *origin = manifold->points;
    const manifold_point_t *hidden = NULL;
    const vec_t gradient =
        manifold->point_count == MAX_POINTS ? find_gradient(manifold, &origin) : vec_splat(0);
    for (const manifold_point_t *point = points; point < points + count; ++point) {
        const float implied =
            origin->separation + vec_dot(gradient, vec_sub(point->position, origin->position));
        const bool is_held = manifold->point_count == MAX_POINTS && point->separation > implied - slack / 2;
        if (!is_held && point->separation < (hidden ? hidden->separation : slack) &&
            !is_chosen(manifold, point))
            hidden = point;
    }
    return hidden;
}

void manifold_reduce(const manifold_point_t *points, uint32_t count, float slack, manifold_t *manifold) {
    reduce_points(points, count, slack, manifold);
    for (uint32_t round = 0; round < 2 && count > MAX_POINTS; ++round) {
        const manifold_point_t *hidden = find_hidden(points, count, slack, manifold);
        if (!hidden) return;
        manifold_point_t *highest = manifold->points;
        for (uint32_t i = 1; i < manifold->point_count; ++i)
            highest = manifold->points[i].separation > highest->separation ? &manifold->points[i] : highest;
        if (highest->separation <= hidden->separation + slack / 2) return;
        *(manifold->point_count < MAX_POINTS ? &manifold->points[manifold->point_count++] : highest) =
            *hidden;
    }
}
