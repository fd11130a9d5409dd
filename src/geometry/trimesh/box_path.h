// The mid phase (midphase) of a moving shape against a triangle mesh. The shape's oriented bounding box
// (OBB), at both ends of a short move, culls most of the facets in the AABB of a long or tilted shape. A ball
// or a capsule culls by its own surface.
#pragma once

#include "geometry/trimesh/trimesh.h"

typedef struct box_path {
    vec_t middle, half; // of the OBB, in the geometry's frame
    vec_t centers[2];
    float radius; // above zero for a ball or a capsule
    union {
        basis_t bases[2]; // if there is no radius
        vec_t tips[2];    // otherwise, from the centre to an end of the core
    };
    aabb_t bounds; // of the geometry at both rotations, relative to its origin
} box_path_t;

// `end_rotation` is null if the geometry keeps its first rotation.
void box_path_init(box_path_t *path, const geometry_t *geometry, transform_t start, vec_t translation,
                   const rot_t *end_rotation);

typedef struct path_search {
    const geometry_t *trimesh;
    const box_path_t *path;
    aabb_t box; // holds all of the shape that matters, at the start
    vec_t translation;
    // A facet is culled if, at both ends, it is beyond a face of the OBB by `face_clearance`, or the OBB is
    // clear of its plane by `plane_clearance`. Either may be a little below zero. A ball or a capsule
    // uses only `plane_clearance`, from the facet's plane and from a few other separating planes.
    float face_clearance, plane_clearance;
} path_search_t;

// Visits the facets that the search does not cull. The result of `visit` is ignored.
void trimesh_near_path(const path_search_t *search, facet_fn *visit, void *context);

enum { MAX_BATCHED_LEAVES = 32, MAX_PATH_SEARCHES = 16 };

// The leaves of a mesh's BVH along a search's path. A count above MAX_BATCHED_LEAVES says that they are not
// listed.
typedef struct near_leaves {
    uint32_t count;
    uint32_t leaves[MAX_BATCHED_LEAVES];
} near_leaves_t;

// Receives the indices of facets, several at a time.
typedef void facet_list_fn(void *context, const uint32_t *facets, uint32_t count);

// The two halves of trimesh_near_path. The first takes up to MAX_PATH_SEARCHES at once, and prefetches their
// facets.
#define trimesh_find_leaves DIM_SYMBOL(trimesh_find_leaves)
#define trimesh_cull_leaves DIM_SYMBOL(trimesh_cull_leaves)
void trimesh_find_leaves(const path_search_t *searches, uint32_t count, near_leaves_t *leaves);
void trimesh_cull_leaves(const path_search_t *search, const near_leaves_t *leaves, facet_list_fn *found,
                         void *context);

// A kernel that lists, in order, the facets of some leaves that the search does not cull, and returns their
// count. It may write eight places beyond them.
typedef uint32_t path_cull_fn(const path_search_t *search, const uint32_t *leaves, uint32_t count,
                              uint32_t *facets);

#define DECLARE_PATH_CULL(id, path) path_cull_fn DIM_SYMBOL(path_cull_##path);
FOR_EACH_PATH(DECLARE_PATH_CULL)
