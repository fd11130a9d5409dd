// The surface of the volume that a body displaces, as a list of facets: triangles, or in 2D segments. A
// function here that returns false has run out of memory.
#pragma once

#include "features/water/mesh/names.h"
#include "geometry/mesh/mesh.h"
#include "geometry/primitives/precise.h"
#include "tree/search.h"

#include DIM_HEADER(features/water/mesh, dimension.h)

// One solid of a body.
typedef struct part {
    geometry_t geometry;
    const mesh_t *mesh; // if it is not null, it stands in for the geometry
    transform_t transform;
} part_t;

typedef struct facet {
    vec_t corners[DIM]; // in the order for which facet_normal points out
    uint32_t part;
} facet_t;

typedef ARRAY(facet_t) facets_t;

// Returns the facet's area vector: its outward normal times its area.
static inline dvec_t facet_area(const facet_t *facet) {
    dvec_t corners[DIM];
    FOR_EACH_AXIS corners[axis] = dvec_from(facet->corners[axis]);
    return dvec_scale(facet_normal(corners), 1.0 / (DIM - 1));
}

static inline aabb_t facet_bounds(const facet_t *facet) {
    aabb_t bounds = aabb_empty();
    FOR_EACH_AXIS bounds = aabb_union(bounds, (aabb_t){facet->corners[axis], facet->corners[axis]});
    return bounds;
}

// Adds a facet, unless it has no area.
bool facets_add(heap_t *heap, facets_t *facets, facet_t facet);

// Adds a part's facets. A round part is given flat facets that enclose its exact volume.
bool facets_add_part(heap_t *heap, facets_t *facets, const part_t *part, uint32_t index);

// Replaces the facets with the surface of the Boolean union of their parts.
bool facets_union(heap_t *heap, facets_t *facets, const tree_kernels_t *tree_kernels);

// Cuts the facets along a grid of cubes whose side is `cell`.
bool facets_subdivide(heap_t *heap, facets_t *facets, float cell);

typedef struct solid_measures {
    double volume, area;
    vec_t centroid;
    aabb_t bounds;
} solid_measures_t;

solid_measures_t facets_measure(const facet_t *facets, uint32_t count);

// ---- Each dimension has its own of these, which work in the part's own frame

bool facets_add_box(heap_t *heap, facets_t *facets, vec_t half);
bool facets_add_hull(heap_t *heap, facets_t *facets, const hull_t *hull);

typedef struct profile_point {
    float radius, y;
} profile_point_t;

// Adds the surface of revolution of a profile about y. The profile rises from the axis and comes back to it.
bool facets_add_revolved(heap_t *heap, facets_t *facets, const profile_point_t *profile, uint32_t count);
