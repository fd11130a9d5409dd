// The manifold of a facet of level geometry and a bounded convex form.
//
// A contact is made along the facet's normal, unless it is at a ridge that really sticks out that way. So
// nothing catches on a mesh's inner edges.
#pragma once

#include "collide/pair.h"
#include "geometry/trimesh/trimesh.h"

// A ball inside b.
typedef struct inner_ball {
    vec_t center; // from b's origin, in the level's axes
    float radius;
} inner_ball_t;

typedef struct facet_pair {
    pair_t pair;           // a is the level
    trimesh_facet_t facet; // from b's origin, with its normal
    inner_ball_t middle;
    bool is_under;  // b's middle is behind a two-sided facet, which is rare enough always to be doubted
    bool is_behind; // the mesh is solid, and b's middle is on the inner side of the facet's plane
    vec_t up;       // the normal on b's side
    vec_t lowest;   // of b's core along that, from its origin
    uint32_t lowest_vertex;
    vec_t parting;  // a direction from the facet to b, once they have been searched
    float distance; // along that
} facet_pair_t;

// Sets the pair up, for a facet in the level's frame. For now, b is taken to be on the side of its middle.
void facet_pair_init(facet_pair_t *own, const pair_t *pair, const trimesh_facet_t *facet,
                     inner_ball_t middle);

// Of b's surface over the facet's plane.
static inline float facet_pair_height(const facet_pair_t *own) {
    return vec_dot(own->up, vec_sub(own->lowest, own->facet.corners[0])) - own->pair.b->radius;
}

// Whether the mesh ends at a ridge, or falls away there from b's side by more than `least`, as a fold counts.
static inline bool facet_falls_away(const facet_pair_t *own, int corner, int least) {
    const int fold = own->pair.a->mesh->edge_angles[(size_t)DIM * own->facet.index + (size_t)corner];
    return fold == EDGE_ANGLE_OPEN || (vec_dot(own->up, own->facet.normal) > 0 ? -fold : fold) > least;
}

// Edges gentler than about 20 degrees are no corners to miss, or to hide behind a neighbour.
enum { SHARP_EDGE_ANGLE = EDGE_ANGLE_RIGHT / 4 };

// How far a normal may lean over the next facet, as a sine. It covers the steps in which folds are kept.
#define LEAN_TOLERANCE 2e-4F

// The surface has the normal of `closest` only if no facet beyond a ridge there rises along it.
bool facet_has_real_edge(const facet_pair_t *own, const trimesh_edge_t *ridges, const closest_t *closest);

// It may find that b is on the other side, and turn `up` round.
void collide_facet(facet_pair_t *own, manifold_t *manifold);

// For a point of b's core that moves by `shift`: whether b's surface there comes down on the facet, and if so
// at what part of the way.
bool facet_find_arrival(const facet_pair_t *own, vec_t point, vec_t translation, float *time);

// Its part for a ball or a capsule. It does nothing, and returns false, if the core reaches the facet's
// plane.
bool collide_round_facet(const facet_pair_t *own, manifold_t *manifold);

// ---- Each dimension has its own of these. They get a manifold with no points.

// Sets `lowest` and `lowest_vertex`, for a b with no radius.
void facet_find_lowest(facet_pair_t *own);

// The nearest points of the facet and b, from b's origin.
closest_t facet_find_closest(const facet_pair_t *own);

// The points of b that are over the facet. `has_lowest` says that the lowest is one of them.
void facet_touch_face(const facet_pair_t *own, bool has_lowest, manifold_t *manifold);

// The contact at a ridge. `closest` is from b's origin.
void facet_touch_ridge(const facet_pair_t *own, const closest_t *closest, manifold_t *manifold);

// Chooses the manifold's points from more than it can hold. It has its normal.
void manifold_choose(const manifold_point_t *points, uint32_t count, float slack, manifold_t *manifold);
