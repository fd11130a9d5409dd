// Triangle meshes, and in 2D meshes of segments (chains): welded, immutable and reference-counted. A facet
// has DIM corners. An edge is where facets join, and in 2D is a vertex.
#pragma once

#include "fields/limits.h"
#include "geometry/primitives/geometry.h"
#include "tree/search.h"

// Why a mesh is not a solid. Saves hold these values.
typedef enum mesh_defect {
    MESH_SOUND,
    MESH_OPEN,
    MESH_TANGLED, // neither side of it is the inside
    MESH_EMPTY    // it encloses nothing, or is too thin for a hull
} mesh_defect_t;

// An edge angle encodes the dihedral angle at which the neighbouring facet leaves an edge. 0 is flat, and a
// positive angle is concave: it rises towards this facet's normal. The code grows with the angle, though not
// linearly. An edge that does not have exactly two facets is open.
enum { EDGE_ANGLE_RIGHT = 16000, EDGE_ANGLE_OPEN = INT16_MIN };

// Rounding of the vertices gives a flat mesh edge angles below this.
enum { FLAT_EDGE_ANGLE = EDGE_ANGLE_RIGHT / 2000 };

// The direction of an edge angle: out of the facet in its plane, and along its normal. It is not of unit
// length.
typedef struct edge_direction {
    float out, up;
} edge_direction_t;

static inline edge_direction_t edge_angle_direction(int16_t edge_angle) {
    const float right_angles = (float)edge_angle / EDGE_ANGLE_RIGHT;
    return (edge_direction_t){1 - fabsf(right_angles),
                              copysignf(1 - fabsf(1 - fabsf(right_angles)), right_angles)};
}

enum { FACETS_PER_LEAF = 4 };

// A run of facets with consecutive keys, from `facet` up to the next run's.
typedef struct key_run {
    uint32_t facet, key;
} key_run_t;

// The settings of convex decomposition, as in the definition. A mesh's pieces follow from these and its
// facets, bit for bit, so a save keeps the settings and never the pieces.
typedef struct piece_settings {
    uint32_t max_pieces;
    float tolerance;
} piece_settings_t;

typedef struct edn_mesh {
    shared_t shared; // holds `hull`
    const vec_t *vertices;
    const uint32_t *indices; // DIM for each facet, in the order for which facet_normal points out
    uint32_t vertex_count, facet_count;
    uint32_t dropped_count, open_count;
    mesh_defect_t defect;
    uint64_t fingerprint;    // a hash of the vertices, the indices and `is_solid`
    uint64_t attribute_hash; // a hash of the facets' materials and keys

    // For collision as a static triangle mesh
    const int16_t *edge_angles; // DIM for each facet, at the edge opposite each corner
    const uint8_t *materials;   // by facet; may be null
    const uint32_t *order;      // of the facets; leaf i of the BVH has those from FACETS_PER_LEAF i on
    const key_run_t *runs;      // in order; before the first, each facet is its own key
    uint32_t run_count;
    tree_t tree;
    const tree_kernels_t *kernels;
    ed_simd path; // the instruction set of `kernels`
    aabb_t bounds;
    bool is_solid;        // closed, and given facing outwards; a mesh that faces inwards is a room
    bool is_level_only;   // for static use only, so it has no hull
    bool is_height_field; // see mesh_is_grid

    // Only for a mesh that is closed and encloses something. Otherwise null, and zeros.
    const hull_t *hull;
    mass_shape_t mass;
    bool is_convex;

    piece_settings_t piece_settings;
    _Atomic(const struct concave *) concave; // null until mesh_decompose; `hull` holds it; keep it last
} mesh_t;

// Returns the index by which the user knows a facet: its place in the definition, before any were dropped.
static inline uint32_t mesh_facet_key(const mesh_t *mesh, uint32_t facet) {
    uint32_t low = 0; // the count of runs that start at or before the facet
    for (uint32_t high = mesh->run_count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (mesh->runs[middle].facet <= facet) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low ? mesh->runs[low - 1].key + (facet - mesh->runs[low - 1].facet) : facet;
}

// Whether the facets are just those of a height field, cell by cell. A height field is kept only as its mesh,
// in the engine and in a save. Always false in 2D.
bool mesh_is_grid(const mesh_t *mesh);

// More would overflow a 32-bit size.
enum { MAX_MESH_VERTICES = 3 * MAX_MESH_FACETS };

typedef enum mesh_inside {
    INSIDE_UNKNOWN,  // the inside is to be found, and the winding repaired to suit
    INSIDE_AS_WOUND, // each facet is known to face out of a solid
    INSIDE_NOWHERE   // the mesh is a surface, even if it is closed
} mesh_inside_t;

// The input of mesh_build. It must have a facet, counts and indices in range, and vertices within ED_MAX_SIZE
// of the origin.
typedef struct mesh_source {
    const vec_t *vertices;
    const uint32_t *indices; // if null, each three vertices are a facet, or in 2D each leads to the next
    uint32_t vertex_count, facet_count;
    const uint8_t *materials; // by facet; may be null
    const uint32_t *keys;     // by facet; if null, they count from 0
    mesh_inside_t inside;
    bool is_level_only;
    piece_settings_t piece_settings;
} mesh_source_t;

// Builds a mesh. `allocator` may be null. Returns ED_ERROR_OUT_OF_RANGE if every facet is degenerate,
// ED_ERROR_OUT_OF_MEMORY, or ED_OK and a mesh with one reference.
ed_status mesh_build(const mesh_source_t *source, const ed_allocator *allocator, mesh_t **mesh);

// Rebuilds a saved mesh, without welding or repair. From `saved` it reads the vertices, indices, materials,
// runs, counts, defect, `is_solid`, `is_level_only`, hull, mass and `piece_settings`. The indices must be in
// range. Returns as mesh_build does, with ED_ERROR_OUT_OF_RANGE if any facet is degenerate.
ed_status mesh_rebuild(const mesh_t *saved, const ed_allocator *allocator, mesh_t **mesh);
