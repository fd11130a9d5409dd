// The manifold of one facet of a triangle mesh (a chain segment in 2D) and a bounded convex shape. A facet's
// edges are its two end vertices in 2D.
//
// A contact takes the facet's normal, unless it is at an active edge: one that is convex, and for which the
// contact's normal is not covered by the next facet. So a mesh's internal edges cause no ghost collisions.
#pragma once

#include "collide/pair.h"
#include "geometry/trimesh/trimesh.h"

#include <stdalign.h>

// A ball that lies inside shape b. Its centre is called b's centre below.
typedef struct inner_ball {
    vec_t center; // from b's origin, in the mesh's axes
    float radius;
} inner_ball_t;

// What round_facets_collide finds for a ball or a capsule. Each part is as long as a kernel's store.
typedef struct round_contact {
    struct {
        alignas(16) vec_t position;
        float separation; // FLT_MAX if there is no such point
    } face[2];            // at the ends of the part of the core that is over the facet
    struct {
        alignas(16) vec_t on_core;
        float distance_sq;        // FLT_MAX if the core is beyond no convex edge
        alignas(16) vec_t offset; // from the edge to `on_core`
    } edge;                       // the nearest convex one
} round_contact_t;

typedef struct facet_pair {
    pair_t pair;           // a is the mesh
    trimesh_facet_t facet; // from b's origin, with its normal
    inner_ball_t inner_ball;
    bool is_under;  // b's centre is behind a two-sided facet, which is rare enough to check every time
    bool is_behind; // the mesh is solid, and b's centre is on the inner side of the facet's plane
    vec_t up;       // the facet's normal on b's side
    vec_t lowest;   // the lowest point of b's core along `up`, from b's origin
    uint32_t lowest_vertex;
    float bends[DIM]; // how convex each edge is from b's side, in the units of `edge_angles`; FLT_MAX if open
    vec_t separating_axis; // from the facet to b, once their closest points have been found
    float distance;        // along that axis
    round_contact_t round;
} facet_pair_t;

// Initialises a pair from a facet in the mesh's frame, with its normal. At first, b is taken to be on the
// same side as its centre.
void facet_pair_init(facet_pair_t *facet_pair, const pair_t *pair, const trimesh_facet_t *facet,
                     const inner_ball_t *inner_ball);

// Returns the height of b's surface over the facet's plane.
static inline float facet_pair_height(const facet_pair_t *facet_pair) {
    return vec_dot(facet_pair->up, vec_sub(facet_pair->lowest, facet_pair->facet.corners[0])) -
           facet_pair->pair.b->radius;
}

// Whether the edge opposite `corner` is a boundary of the mesh, or is convex from b's side by more than
// `min_angle`, in the units of the mesh's `edge_angles`.
static inline bool facet_edge_is_convex(const facet_pair_t *facet_pair, int corner, int min_angle) {
    ASSERT(corner >= 0 && corner < DIM);
    return facet_pair->bends[corner] > (float)min_angle;
}

// An edge that bends by less than about 20 degrees is not treated as a corner that a shape could miss, or
// that a neighbouring shape could hide.
enum { SHARP_EDGE_ANGLE = EDGE_ANGLE_RIGHT / 4 };

// How far a normal may lean over the next facet, as a sine. This covers the quantisation of edge angles.
#define LEAN_TOLERANCE 2e-4F

// Whether `closest` is at an active edge, so that its normal is one of the surface's. That requires that no
// facet beyond an edge there rises along the normal.
bool facet_is_at_active_edge(const facet_pair_t *facet_pair, const trimesh_edge_t *edges,
                             const closest_t *closest);

// Finds the manifold of a facet and b. This may find that b is on the other side, and flip `up`. A ball or a
// capsule must have been through round_facets_collide.
void collide_facet(facet_pair_t *facet_pair, manifold_t *manifold);

// Whether b's surface lands on the facet at a `point` of b's core that moves by `translation`. If so, `time`
// is the fraction of the translation at which it lands.
bool facet_find_landing(const facet_pair_t *facet_pair, vec_t point, vec_t translation, float *time);

// The closed-form case of collide_facet, for a ball or a capsule. Does nothing, and returns false, if the
// core reaches the facet's plane.
bool collide_round_facet(const facet_pair_t *facet_pair, manifold_t *manifold);

// ---- Each dimension implements these. A manifold that is passed in has no points.

// Sets `lowest` and `lowest_vertex`, for a b with no radius.
void facet_find_lowest(facet_pair_t *facet_pair);

// Returns the closest points of the facet and b, from b's origin. Beyond `limit`, it may give only a
// separating axis and the distance along it.
closest_t facet_find_closest(const facet_pair_t *facet_pair, float limit);

// Makes a face contact from the points of b that are over the facet. `has_lowest` says that b's lowest point
// is one of them.
void facet_face_contact(const facet_pair_t *facet_pair, bool has_lowest, manifold_t *manifold);

// Makes the contact at an active edge. `closest` is from b's origin.
void facet_edge_contact(const facet_pair_t *facet_pair, const closest_t *closest, manifold_t *manifold);

// Manifold reduction: chooses a manifold's points from more than it can hold. The manifold's normal must be
// set.
void manifold_reduce(const manifold_point_t *points, uint32_t count, float slack, manifold_t *manifold);
