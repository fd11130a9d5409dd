// Gathering the manifolds of many facets into a few, each with one normal and one material.
#pragma once

#include "collide/collide.h"

enum { MAX_PATCHES = DIM == 3 ? 8 : 6, PATCH_ROOM = 4 * MAX_POINTS };

typedef struct contact_patch {
    manifold_t manifold; // its points are set by patches_finish, and its gap is their least separation
    uint32_t facet, material;
    uint32_t count;
    manifold_point_t points[PATCH_ROOM];
} contact_patch_t;

typedef struct patches {
    uint32_t count;
    float slack;
    bool is_round;      // b is a ball or a capsule
    float most_bend_sq; // of the difference between normals that share a patch
    contact_patch_t list[MAX_PATCHES];
} patches_t;

void patches_begin(patches_t *patches, const geometry_t *b, float margin);

// The manifold has points.
void patches_add(patches_t *patches, const manifold_t *manifold, uint32_t facet, uint32_t material);

// The same for a plane that b has yet to reach, which is of no use unless it keeps its own normal.
void patches_add_speculative(patches_t *patches, const manifold_t *manifold, uint32_t facet,
                             uint32_t material);

void patches_finish(patches_t *patches);

// A form that has sunk in by d is already in the planes up to sqrt(2 d R) ahead on a bend of radius R, and
// they would brake it. This lowers the planes that are like the deepest by its depth. The patches are
// finished.
void patches_follow_sink(patches_t *patches);
