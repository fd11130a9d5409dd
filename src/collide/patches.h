// Contact clustering, the first half of manifold reduction (contact reduction): merges the manifolds of many
// facets into a few contact patches, each with one normal and one material.
#pragma once

#include "collide/collide.h"

#include DIM_HEADER(collide, manifold_limits.h)

enum { MAX_PATCH_POINTS = 4 * MAX_POINTS };

typedef struct contact_patch {
    manifold_t manifold; // patches_finish sets its points; its gap is their least separation
    uint32_t facet, material;
    uint32_t count;
    manifold_point_t points[MAX_PATCH_POINTS];
} contact_patch_t;

typedef struct patches {
    uint32_t count;
    float slack;
    bool has_ball;      // b is a ball
    float max_angle_sq; // the squared distance within which normals share a patch
    contact_patch_t list[MAX_PATCHES];
} patches_t;

void patches_begin(patches_t *patches, const geometry_t *b, float margin);

// Adds a manifold, which must have points, to the patch with the most similar normal, or to a new patch.
void patches_add(patches_t *patches, const manifold_t *manifold, uint32_t facet, uint32_t material);

// Adds a speculative manifold, for a plane that b has yet to reach. Such a plane is useless unless it keeps
// its own normal, so it merges only with a nearly identical one.
void patches_add_speculative(patches_t *patches, const manifold_t *manifold, uint32_t facet,
                             uint32_t material);

// Reduces each patch's points to a manifold.
void patches_finish(patches_t *patches);

// Lowers the planes whose normals are like the deepest patch's by that patch's depth. A shape that has sunk
// in by d already penetrates the planes up to sqrt(2 d R) ahead on a curve of radius R, and they would brake
// it. The patches must be finished.
void patches_offset_by_depth(patches_t *patches);
