// The box round a form, in the form's own axes, at the two ends of a short move. It rules out most of the
// facets that are near a long or a tilted form.
#pragma once

#include "geometry/trimesh/trimesh.h"

typedef struct box_path {
    vec_t middle, half; // in the form's frame
    vec_t centers[2];
    basis_t bases[2];
    aabb_t bounds; // of the form, at both ends, about its origin
} box_path_t;

// `turned` is its rotation at the end, or null if it keeps the first.
void box_path_init(box_path_t *path, const geometry_t *geometry, transform_t start, vec_t translation,
                   const rot_t *turned);

typedef struct path_search {
    const geometry_t *level;
    const box_path_t *path;
    aabb_t box; // that holds all that matters of the form as it starts
    vec_t translation;
    // A facet is left out if it is beyond a face of the box by the first, or the box is clear of its plane by
    // the second, at both ends. Either may be a little below zero.
    float face_clearance, plane_clearance;
} path_search_t;

// What `visit` returns is ignored.
void trimesh_near_path(const path_search_t *search, facet_fn *visit, void *context);

// Lists the facets of some leaves that the search does not leave out, in order, and returns how many.
enum { MOST_SIFTED_LEAVES = 32 };
typedef uint32_t path_sieve_fn(const path_search_t *search, const uint32_t *leaves, uint32_t count,
                               uint32_t *facets);

#define DECLARE_PATH_SIEVE(id, path) path_sieve_fn DIM_SYMBOL(path_sieve_##path);
FOR_EACH_PATH(DECLARE_PATH_SIEVE)
