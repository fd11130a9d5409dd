// The routines that `collide` chooses from, and what they share.
//
// They work in a's axes about b's origin, as the manifold does. A small b on a huge a then has small
// coordinates, and a's face is one exact subtraction away.
#pragma once

#include "collide/collide.h"

// Each routine gets a manifold with no points.
typedef struct pair {
    const geometry_t *a, *b;
    transform_t b_in_a;
    float margin;
    collide_cache_t *cache;
    float spread; // how much of the margin is there for points that a fast motion may bring in
} pair_t;

// a is a box or a capsule, and b is a ball or is taken as one.
void collide_ball(const pair_t *pair, manifold_t *manifold);

// a is a box or a capsule, and b is a capsule.
void collide_capsule(const pair_t *pair, manifold_t *manifold);

void collide_boxes(const pair_t *pair, manifold_t *manifold);

// a is a plane, and b has no radius.
void collide_plane(const pair_t *pair, manifold_t *manifold);

// Any two bounded forms, of which a is no ball.
void collide_convex(const pair_t *pair, manifold_t *manifold);

// Lengths that differ by less than this count as equal, and the tie goes the same way each time. It is far
// above the jitter of a resting body, so features hold still, and far below what can be seen.
static inline float pair_slack(const pair_t *pair) {
    return 0.05F * (pair->margin - pair->spread);
}

// Normals that agree this well (within 6 degrees) may share a manifold.
#define SAME_DIRECTION 0.995F

// Where the surfaces part more steeply than this all round the closest point, it is the only one. Others
// might be within the margin, but the pair would have to turn by 7 degrees to need them, and they cost the
// solver time.
#define STEEP_SLOPE 0.12F

// An axis that is better than its neighbours is taken if no other can overlap by less than this, since
// proving it the very best costs several times more. For bodies at rest this is negative, unless their cores
// are so thin that the overlap could be from the wrong side.
static inline float least_other_depth(const pair_t *pair, float depth, float inner_radii) {
    return 0.85F * depth - 0.5F * min_float(pair->margin - pair->spread, inner_radii);
}

// A capsule of no length is one too.
static inline bool is_ball(const geometry_t *form) {
    return form->type == ED_GEOMETRY_SPHERE || (form->type == ED_GEOMETRY_CAPSULE && form->half.y == 0);
}

// ---- Features. One names the part of a and the part of b that meet. On a hull with more than 32,000 parts
// two may be alike, which costs only a worse warm start.

enum { FACE_PART = 0 };

static inline uint32_t vertex_part(uint32_t index) {
    return 2 * index + 1;
}

static inline uint32_t edge_part(uint32_t index) {
    return 2 * index + 2;
}

static inline uint32_t feature_of(uint32_t part_a, uint32_t part_b) {
    return (part_a << 16U | part_a >> 16U) ^ part_b;
}

// The same, where either form may hold the reference face.
static inline uint32_t feature_from(bool reference_is_b, uint32_t reference, uint32_t incident) {
    return reference_is_b ? feature_of(incident, reference) : feature_of(reference, incident);
}

// ---- Points

// The contact at a point of b's core, which is grown by `radius`.
static inline manifold_point_t point_from_b(vec_t core, float radius, vec_t normal, float separation,
                                            uint32_t feature) {
    return (manifold_point_t){vec_add_scaled(core, normal, -radius - 0.5F * separation), separation, feature};
}

static inline void add_if_near(manifold_t *manifold, manifold_point_t point, float margin) {
    manifold->points[manifold->point_count] = point;
    manifold->point_count += point.separation <= margin;
}

// The manifold of forms that are closest at just one point.
static inline void set_one_point(manifold_t *manifold, vec_t normal, manifold_point_t point, float margin) {
    manifold->normal = normal;
    manifold->gap = point.separation;
    manifold->point_count = 0;
    add_if_near(manifold, point, margin);
}
