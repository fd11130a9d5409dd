// The manifold routines that collide_shapes dispatches to, and their shared tolerances and helpers.
//
// The routines work in a's axes about b's origin, as the manifold does. A small b on a huge a then has small
// coordinates, and a's face is one exact subtraction away.
#pragma once

#include "collide/manifold.h"

// The input of a manifold routine. Each routine is given a manifold with no points.
typedef struct pair {
    const geometry_t *a, *b;
    transform_t b_in_a;
    float margin;
    collide_cache_t *cache;
    float extra_margin; // the part of `margin` that is only for points that fast motion may bring in
} pair_t;

// Collides the box or capsule a with b, which is a ball or is treated as one.
void collide_ball(const pair_t *pair, manifold_t *manifold);

// Collides the box or capsule a with the capsule b.
void collide_capsule(const pair_t *pair, manifold_t *manifold);

void collide_boxes(const pair_t *pair, manifold_t *manifold);

// Collides the plane a with b, which has no radius.
void collide_plane(const pair_t *pair, manifold_t *manifold);

// Collides any two bounded convex shapes. Shape a must not be a ball.
void collide_convex(const pair_t *pair, manifold_t *manifold);

// Returns the slack: the tolerance within which two lengths count as equal, so that a tie goes the same way
// each time. The slack is far above the jitter of a resting body, so features persist, and far below what can
// be seen.
static inline float pair_slack(const pair_t *pair) {
    return 0.05F * (pair->margin - pair->extra_margin);
}

// Normals that agree this well (within 6 degrees) may share a manifold.
#define SAME_DIRECTION 0.995F

// Where the surfaces diverge more steeply than this all round the closest point, that is the only contact
// point. Others might be within the margin, but the pair would have to rotate by 7 degrees to need them, and
// they cost the solver time.
#define STEEP_SLOPE 0.12F

// Returns the depth that all other axes must be shown to reach for a locally best axis to be accepted.
// Proving an axis the global minimum would cost several times more. For bodies at rest the result is
// negative, so no proof is needed, unless their cores are so thin that the overlap could be from the wrong
// side.
static inline float required_axis_depth(const pair_t *pair, float depth, float inner_radii) {
    return 0.85F * depth - 0.5F * min_float(pair->margin - pair->extra_margin, inner_radii);
}

// Whether a shape is a sphere, or a capsule of no length.
static inline bool is_ball(const geometry_t *geometry) {
    return geometry->type == ED_GEOMETRY_SPHERE ||
           (geometry->type == ED_GEOMETRY_CAPSULE && geometry->half.y == 0);
}

// ---- Contact feature ids. An id combines the feature of a (a vertex, an edge or a face) with the feature of
// b that it touches. On a hull with more than 32,000 features two ids may coincide, which only makes warm
// starting worse.

enum { FACE_FEATURE = 0 };

static inline uint32_t vertex_feature(uint32_t index) {
    return 2 * index + 1;
}

static inline uint32_t edge_feature(uint32_t index) {
    return 2 * index + 2;
}

static inline uint32_t feature_id(uint32_t feature_a, uint32_t feature_b) {
    return (feature_a << 16U | feature_a >> 16U) ^ feature_b;
}

// Returns the id of a reference feature and an incident one, where either shape may hold the reference face.
static inline uint32_t clip_feature_id(bool reference_is_b, uint32_t reference, uint32_t incident) {
    return reference_is_b ? feature_id(incident, reference) : feature_id(reference, incident);
}

// ---- Points

// Returns the contact point for a point of b's core, which is grown by `radius`.
static inline manifold_point_t point_from_b(vec_t core, float radius, vec_t normal, float separation,
                                            uint32_t feature) {
    return (manifold_point_t){vec_add_scaled(core, normal, -radius - 0.5F * separation), separation, feature};
}

static inline void add_if_near(manifold_t *manifold, manifold_point_t point, float margin) {
    ASSERT(manifold->point_count < MAX_POINTS);
    manifold->points[manifold->point_count] = point;
    manifold->point_count += point.separation <= margin;
}

// Sets the manifold of shapes that are closest at a single point.
static inline void set_one_point(manifold_t *manifold, vec_t normal, manifold_point_t point, float margin) {
    manifold->normal = normal;
    manifold->gap = point.separation;
    manifold->point_count = 0;
    add_if_near(manifold, point, margin);
}
