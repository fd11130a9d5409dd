// One facet of a static triangle mesh, scaled into the shape's frame: its corners, normal and edges. See
// trimesh.h.
#pragma once

#include "geometry/mesh/mesh.h"
#include "geometry/primitives/precise.h"

typedef struct trimesh_facet {
    vec_t corners[DIM];
    vec_t normal; // of unit length, and outward if the mesh is solid
    uint32_t index;
} trimesh_facet_t;

// Gets a facet's scaled corners, and leaves its normal unset.
static inline void trimesh_corners(const geometry_t *trimesh, uint32_t index, trimesh_facet_t *facet) {
    ASSERT(index < trimesh->mesh->facet_count);
    const uint32_t *corners = &trimesh->mesh->indices[(size_t)DIM * index];
    FOR_EACH_AXIS facet->corners[axis] = vec_mul(trimesh->mesh->vertices[corners[axis]], trimesh->half);
    facet->index = index;
}

static inline bool trimesh_is_mirrored(const geometry_t *trimesh) {
    bool mirrored = false;
    FOR_EACH_AXIS mirrored ^= vec_at(trimesh->half, axis) < 0;
    return mirrored;
}

// Sets the normal of a facet that has its corners.
void trimesh_find_normal(const geometry_t *trimesh, trimesh_facet_t *facet);

static inline uint32_t trimesh_material(const geometry_t *trimesh, uint32_t facet) {
    return trimesh->mesh->materials ? trimesh->mesh->materials[facet] : 0;
}

// The edge opposite a corner, which in 2D is the segment's other end.
typedef struct trimesh_edge {
    vec_t point;
    vec_t out; // of the facet, in its plane
} trimesh_edge_t;

FORCE_INLINE trimesh_edge_t trimesh_edge(const trimesh_facet_t *facet, int corner) {
    const vec_t point = facet->corners[(corner + 1) % DIM];
    const vec_t inward = vec_sub(facet->corners[corner], point);
    const vec_t across =
        facet_across_edge(vec_sub(facet->corners[(corner + DIM - 1) % DIM], point), facet->normal);
    return (trimesh_edge_t){point, vec_scale(across, -copysignf(1, vec_dot(across, inward)) /
                                                         sqrtf(max_float(vec_length_sq(across), TINY)))};
}

// Returns the unit direction from the edge opposite `corner` into the neighbouring facet, or zero if there is
// not exactly one. `out` is that edge's, from trimesh_edge.
vec_t trimesh_beyond(const geometry_t *trimesh, const trimesh_facet_t *facet, int corner, vec_t out);

// Finds where a ray hits a facet that trimesh_trace has visited, and sets the facet's normal on a hit. A
// solid mesh is hit only from outside, unless `from_inside_too`.
bool facet_raycast(const geometry_t *trimesh, trimesh_facet_t *facet, vec_t origin, vec_t translation,
                   float limit, bool from_inside_too, cast_hit_t *hit);
