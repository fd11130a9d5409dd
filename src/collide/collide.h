// Narrow-phase collision detection: the contact manifold of two convex shapes. That is a contact normal and
// up to MAX_POINTS contact points.
//
// Throughout this folder, a shape is a core (a point, a segment or a solid) grown by a radius, and a ball is
// a sphere or a circle.
#pragma once

#include "collide/manifold.h"

// Finds the contact points whose separation is at most `margin`, the speculative distance. The shapes may be
// of any two types in either order, but not two planes.
void collide_shapes(const geometry_t *a, const geometry_t *b, transform_t b_in_a, float margin,
                    collide_cache_t *cache, manifold_t *manifold);

// The limit on an extra margin, in margins. More would round the margin itself away.
#define MAX_EXTRA_MARGIN 1e4F

// Collides as collide_shapes does, and also finds the other points of the touching faces, up to
// `extra_margin` beyond the margin.
void collide_extended(const geometry_t *a, const geometry_t *b, transform_t b_in_a, float margin,
                      float extra_margin, collide_cache_t *cache, manifold_t *manifold);
