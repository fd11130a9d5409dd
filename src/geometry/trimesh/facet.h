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

// Leaves the normal unset.
static inline void trimesh_corners(const geometry_t *level, uint32_t index, trimesh_facet_t *facet) {
    const uint32_t *corners = &level->mesh->indices[(size_t)DIM * index];
    FOR_EACH_AXIS facet->corners[axis] = vec_mul(level->mesh->vertices[corners[axis]], level->half);
    facet->index = index;
}

static inline bool trimesh_is_mirrored(const geometry_t *level) {
    bool mirrored = false;
    FOR_EACH_AXIS mirrored ^= vec_at(level->half, axis) < 0;
    return mirrored;
}

void trimesh_find_normal(const geometry_t *level, trimesh_facet_t *facet);

static inline uint32_t trimesh_material(const geometry_t *level, uint32_t facet) {
    return level->mesh->materials ? level->mesh->materials[facet] : 0;
}

// The ridge opposite a corner: an edge, or in 2D the other end.
typedef struct trimesh_edge {
    vec_t point;
    vec_t out; // of the facet, in its plane
} trimesh_edge_t;

FORCE_INLINE trimesh_edge_t trimesh_edge(const trimesh_facet_t *facet, int corner) {
    const vec_t point = facet->corners[(corner + 1) % DIM];
    const vec_t inward = vec_sub(facet->corners[corner], point);
    const vec_t across =
        facet_across(vec_sub(facet->corners[(corner + DIM - 1) % DIM], point), facet->normal);
    return (trimesh_edge_t){point, vec_scale(across, -copysignf(1, vec_dot(across, inward)) /
                                                         sqrtf(max_float(vec_length_sq(across), TINY)))};
}

// The unit direction from that ridge into the facet beyond, or zero if there is not exactly one.
vec_t trimesh_beyond(const geometry_t *level, const trimesh_facet_t *facet, int corner, vec_t out);

// For a facet that trimesh_trace has found. It sets the facet's normal if it hits. A solid mesh is hit
// only from outside, unless `from_inside_too`.
bool facet_raycast(const geometry_t *level, trimesh_facet_t *facet, vec_t origin, vec_t translation,
                   float limit, bool from_inside_too, cast_hit_t *hit);
