// Clipping facets against planes. A clip polygon is convex, and in 2D it is a segment.
#pragma once

#include "features/water/mesh/facets.h"
#include "features/water/mesh/names.h"

typedef struct clip_polygon {
    dvec_t corners[MAX_CLIP_CORNERS];
    uint32_t count;
    uint32_t progress; // for the caller's use; both sides of a split inherit it
} clip_polygon_t;

typedef ARRAY(clip_polygon_t) clip_polygons_t;

// The points x with normal . x = offset.
typedef struct clip_plane {
    dvec_t normal;
    double offset;
    double width; // a corner as near as this is on the plane
} clip_plane_t;

clip_polygon_t clip_polygon_from_facet(const facet_t *facet);
aabb_t clip_polygon_bounds(const clip_polygon_t *polygon);

// If the plane passes through the polygon, pushes two smaller polygons that make it up, and returns true.
// They may need the same plane again. `stack` must have room for two.
bool clip_polygon_split(const clip_polygon_t *polygon, clip_plane_t plane, clip_polygons_t *stack);

// Adds the polygon to `facets` as a fan. Returns false when out of memory.
bool clip_polygon_emit(heap_t *heap, const clip_polygon_t *polygon, facets_t *facets);
